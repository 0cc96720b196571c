#include "kernel/Subject.h"
#include "kernel/verify/Geometry.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace cudatidy::kernel {

static const FunctionDecl *patternOf(const FunctionDecl &Function) {
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  return (Pattern ? Pattern : &Function)->getCanonicalDecl();
}

std::vector<std::vector<Root>> groupByKernel(ArrayRef<Root> Roots) {
  llvm::MapVector<const FunctionDecl *, std::vector<Root>> Groups;
  for (const Root &Each : Roots)
    Groups[Each.Function ? patternOf(*Each.Function) : nullptr].push_back(Each);
  std::vector<std::vector<Root>> All;
  llvm::move(llvm::make_second_range(Groups), std::back_inserter(All));
  return All;
}

// If a kernel's budget runs out, each value of each of its template arguments
// has been tried before any further combination of them.
static void putNewInstancesFirst(std::vector<Root> &Roots) {
  std::set<llvm::FoldingSetNodeID> Seen;
  std::vector<Root> New, Familiar;
  for (const Root &Each : Roots) {
    const TemplateArgumentList *Given =
        Each.Function->getTemplateSpecializationArgs();
    bool IsNew = !Given;
    for (unsigned Position = 0; Given && Position < Given->size(); ++Position) {
      llvm::FoldingSetNodeID Value;
      Value.AddPointer(patternOf(*Each.Function));
      Value.AddInteger(Position);
      Given->get(Position).Profile(Value, Each.Function->getASTContext());
      IsNew |= Seen.insert(Value).second;
    }
    (IsNew ? New : Familiar).push_back(Each);
  }
  llvm::append_range(New, Familiar);
  Roots = std::move(New);
}

const std::vector<Root> &Subject::launchedKernels() const {
  if (Launched)
    return *Launched;
  llvm::MapVector<const FunctionDecl *, Root> ByDefinition;
  for (const Launch &Each : Launches) {
    const FunctionDecl *Definition = Unit.definition(Each.Kernel);
    if (!Definition || geometryFault(Each))
      continue;
    Root &Kernel = ByDefinition[Definition];
    Kernel.Function = Definition;
    if (llvm::none_of(Kernel.Launches, [&](const Launch *Earlier) {
          return isSameLaunch(*Earlier, Each);
        }))
      Kernel.Launches.push_back(&Each);
  }
  std::vector<Root> &Roots = Launched.emplace();
  for (auto &[Definition, Kernel] : ByDefinition)
    Roots.push_back(std::move(Kernel));
  putNewInstancesFirst(Roots);
  return Roots;
}

std::vector<Root> Subject::rootsWith(bool Features::*Wanted) const {
  auto Has = [&](const FunctionDecl *F) {
    return Wanted ? Uses.of(*F).*Wanted : F->hasAttr<CUDAGlobalAttr>();
  };
  std::vector<Root> Roots = launchedKernels();
  llvm::erase_if(Roots, [&](const Root &Each) { return !Has(Each.Function); });
  std::set<const FunctionDecl *> Covered, Instantiated;
  for (const Root &Each : Roots)
    Covered.insert(patternOf(*Each.Function));

  std::vector<const FunctionDecl *> Candidates;
  for (const FunctionDecl *F : Unit.functions()) {
    if (!F->hasAttr<CUDAGlobalAttr>() && !F->hasAttr<CUDADeviceAttr>())
      continue;
    if (F->isTemplateInstantiation())
      Instantiated.insert(patternOf(*F));
    if (Has(F) && !isLambdaCallOperator(F))
      Candidates.push_back(F);
  }

  for (const FunctionDecl *F : Candidates) {
    const FunctionDecl *Pattern = patternOf(*F);
    if (!Covered.contains(Pattern) && !Unit.usage().isSwitchedOff(*F) &&
        (F->hasAttr<CUDAGlobalAttr>() || !Uses.isCalled(*F)) &&
        (!F->isDependentContext() || !Instantiated.contains(Pattern)))
      Roots.push_back({F});
  }
  putNewInstancesFirst(Roots);
  return Roots;
}

const std::vector<Root> &Subject::kernels() const {
  return Kernels ? *Kernels : Kernels.emplace(rootsWith(nullptr));
}

std::vector<Root> Subject::eachLaunch() const {
  std::vector<Root> Roots;
  for (const Launch &Each : Launches)
    Roots.push_back({Each.Kernel, {&Each}});
  return Roots;
}

memo::Digest Subject::digestOf(ArrayRef<Root> Instances) const {
  std::vector<std::pair<memo::Closure, std::vector<memo::Digest>>> All;
  for (const Root &Each : Instances) {
    All.push_back({{Each.Function}, {}});
    for (const Launch *From : Each.Launches) {
      const auto [Known, IsNew] = Digests.try_emplace(From);
      if (IsNew)
        Known->second = Earlier.hashOf(const_cast<Launch &>(*From));
      All.back().second.push_back(Known->second);
    }
  }
  return Earlier.hashOf(All);
}

} // namespace cudatidy::kernel
