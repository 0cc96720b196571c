#include "kernel/verify/Session.h"
#include "kernel/trace/HostValues.h"
#include "kernel/verify/Geometry.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/MathExtras.h"

using namespace clang;

namespace cudatidy::kernel {

constexpr int64_t StepsPerTrace = 100000, StepsPerUnusedTemplate = 4000;
/// The search that follows a trace costs something however short that is.
constexpr int64_t StepsPerKernel = 100000, LeastStepsPerTrace = 3000;

Session::~Session() {
  Code.Statistics.KernelSeconds +=
      std::chrono::duration<double>(std::chrono::steady_clock::now() - Start)
          .count();
}

static const FunctionDecl *patternOf(const FunctionDecl &Function) {
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  return (Pattern ? Pattern : &Function)->getCanonicalDecl();
}

std::unique_ptr<Trace> Session::trace(const FunctionDecl &Kernel,
                                      const Setting &Under) {
  auto Traced = std::make_unique<Trace>();
  // Every unit that includes a header would pay again for its unused templates.
  const bool IsUnused = Kernel.isDependentContext() &&
                        !Code.Unit.context().getSourceManager().isInMainFile(
                            Kernel.getLocation());
  int64_t &Spent = SpentOn[patternOf(Kernel)];
  const bool IsSpent = Spent >= StepsPerKernel;
  const int64_t Granted =
      IsSpent ? 0
              : std::min(StepsLeft,
                         IsUnused ? StepsPerUnusedTemplate : StepsPerTrace);
  int64_t Budget = Granted;
  kernel::trace(Code.Unit, Kernel, Under, Budget, *Traced);
  StepsLeft -= Granted - Budget;
  Spent += std::max(Granted - Budget, LeastStepsPerTrace);
  std::vector<std::string> &CutShort = Code.Statistics.CutShort;
  if (IsSpent)
    Code.Statistics.noteLimit("launches and instances of one kernel",
                              Kernel.getNameAsString());
  else if (Traced->WasCutShort && !IsUnused &&
           !llvm::is_contained(CutShort, Kernel.getNameAsString()))
    CutShort.push_back(Kernel.getNameAsString());
  return Traced;
}

bool Session::canHappen(const Launch &Each) {
  Formulas Make;
  HostValues Host(Make, &Each);
  Formula All = Make.constant(1);
  for (const Formula Tested : Each.Assumptions)
    if (Tested)
      All = Make.both(All, Make.truth(Host.read(Tested)));
  return !Logic.isImpossible(All);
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

std::vector<Root> Session::launchedKernels() const {
  llvm::MapVector<const FunctionDecl *, Root> Kernels;
  for (const Launch &Each : Code.Launches) {
    const FunctionDecl *Definition = Code.Unit.definition(Each.Kernel);
    if (!Definition || geometryFault(Each))
      continue;
    Root &Kernel = Kernels[Definition];
    Kernel.Function = Definition;
    if (llvm::none_of(Kernel.Launches, [&](const Launch *Earlier) {
          return isSameLaunch(*Earlier, Each);
        }))
      Kernel.Launches.push_back(&Each);
  }
  std::vector<Root> Roots;
  for (auto &[Definition, Kernel] : Kernels)
    Roots.push_back(std::move(Kernel));
  putNewInstancesFirst(Roots);
  return Roots;
}

std::vector<Root> Session::rootsWith(bool Features::*Wanted) {
  auto Has = [&](const FunctionDecl *F) {
    return Wanted ? Uses.of(*F).*Wanted : F->hasAttr<CUDAGlobalAttr>();
  };
  std::vector<Root> Roots = launchedKernels();
  llvm::erase_if(Roots, [&](const Root &Each) { return !Has(Each.Function); });
  std::set<const FunctionDecl *> Covered, Instantiated;
  for (const Root &Each : Roots)
    Covered.insert(patternOf(*Each.Function));

  std::vector<const FunctionDecl *> Candidates;
  for (const FunctionDecl *F : Code.Unit.functions()) {
    if (!F->hasAttr<CUDAGlobalAttr>() && !F->hasAttr<CUDADeviceAttr>())
      continue;
    if (F->isTemplateInstantiation())
      Instantiated.insert(patternOf(*F));
    if (Has(F) && !isLambdaCallOperator(F))
      Candidates.push_back(F);
  }

  for (const FunctionDecl *F : Candidates) {
    const FunctionDecl *Pattern = patternOf(*F);
    if (!Covered.contains(Pattern) && !Code.Unit.usage().isSwitchedOff(*F) &&
        (F->hasAttr<CUDAGlobalAttr>() || !Uses.isCalled(*F)) &&
        (!F->isDependentContext() || !Instantiated.contains(Pattern)))
      Roots.push_back({F});
  }
  putNewInstancesFirst(Roots);
  return Roots;
}

std::vector<Root> Session::kernels() { return rootsWith(nullptr); }

Setting Session::openSetting(const FunctionDecl &Kernel, const Launch *From) {
  Setting Under{.From = From};
  for (unsigned Axis = 1; !From && Axis < 3; ++Axis)
    Under.Block[Axis] = Uses.of(Kernel).ReadsThread[Axis] ? 0 : 1;
  return Under;
}

// Gives the variables in a launch's block values that make it a valid one.
static std::optional<BlockSetting>
settingFor(const Launch &From, const Triple &Assumed, int64_t Size) {
  BlockSetting Under;
  Under.From = &From;
  for (auto [Extent, Guess] : llvm::zip(From.Block, Assumed)) {
    Under.IsAssumed |= !Extent || !Extent->isConstant();
    for (const Formula Variable : variablesOf(Extent, FromHost))
      Under.Fixed.try_emplace(Variable->Value,
                              Variable == Extent ? Guess : Size);
  }
  Formulas Make;
  HostValues Host(Make, &From, Under.Fixed);
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    const Formula Extent = Host.read(From.Block[Axis]);
    Under.Block[Axis] =
        Extent && Extent->isConstant() ? Extent->Value : Assumed[Axis];
    if (Under.Block[Axis] < 1 || Under.Block[Axis] > MaxBlock[Axis])
      return std::nullopt;
  }
  const int64_t Bound = launchBoundOf(*From.Kernel);
  if (threadsIn(Under.Block) > (Bound > 0 ? Bound : MaxBlockThreads) ||
      llvm::any_of(From.Assumptions, [&](Formula Tested) {
        return Tested && Host.read(Tested)->is(0);
      }))
    return std::nullopt;
  return Under;
}

std::vector<BlockSetting> Session::settingsOf(const Root &Kernel,
                                              bool WholeWarps) {
  Triple Assumed = assumedBlock(*Kernel.Function, Uses.of(*Kernel.Function));
  if (WholeWarps && Assumed[0] > 1 && Assumed[0] < threadsIn(Assumed))
    Assumed = {WarpSize, Assumed[1] > 1 ? 4 : 1, Assumed[2] > 1 ? 4 : 1};
  std::vector<BlockSetting> Settings;
  for (const Launch *Each : Kernel.Launches) {
    std::optional<BlockSetting> Under;
    for (const int64_t Size : {256, 16, 4})
      if (!Under)
        Under = settingFor(*Each, Assumed, Size);
    if (!Under)
      Under = settingFor(*Each, {Assumed[0], 1, 1}, 1);
    // The host may have tested the width, as in a switch over instantiations.
    for (int64_t Width = MaxBlockThreads; !Under && Width > 0; Width /= 2)
      Under = settingFor(*Each, {Width, Assumed[1], Assumed[2]}, Width);
    // Or it has left this kernel the widths that have none of their own.
    for (const int64_t Width : {96, 48, 24})
      if (!Under)
        Under = settingFor(*Each, {Width, Assumed[1], Assumed[2]}, Width);
    if (Under)
      Settings.push_back(std::move(*Under));
  }
  if (Settings.empty())
    Settings.push_back({{.Block = Assumed}, true});
  return Settings;
}

Formula withinLaunch(Trace &Traced, Formula Condition) {
  Formulas &Make = Traced.Make;
  const std::vector<Formula> Used =
      variablesOf(Condition, FromThread | FromBlock);
  auto Bound = [&](const auto &Indices, const auto &Shape) {
    for (auto [Index, Extent] : llvm::zip(Indices, Shape))
      if (llvm::is_contained(Used, Index))
        Condition = Make.both(Condition, Make.apply(Op::Less, Index, Extent));
  };
  Bound(Traced.Thread, Traced.BlockShape);
  Bound(Traced.Block, Traced.GridShape);
  return Condition;
}

Formula assumptionsOn(Trace &Traced, std::vector<Formula> Variables) {
  Formula All = Traced.Make.constant(1);
  std::vector<Formula> Rest = Traced.Assumptions;
  for (size_t Next = 0; Next <= Variables.size(); ++Next) {
    llvm::erase_if(Rest, [&](Formula Assumed) {
      const std::vector<Formula> Own = variablesOf(Assumed, FromHost);
      if (!Own.empty() && (Next == Variables.size() ||
                           !llvm::is_contained(Own, Variables[Next])))
        return false;
      All = Traced.Make.both(All, Assumed);
      for (const Formula Variable : Own)
        if (!llvm::is_contained(Variables, Variable))
          Variables.push_back(Variable);
      return true;
    });
  }
  return All;
}

Triple evaluate(const std::array<Formula, 3> &Axes, const Model &Values) {
  Triple Result{};
  for (auto [Value, Axis] : llvm::zip(Result, Axes))
    Value = evaluate(Axis, Values).value_or(0);
  return Result;
}

std::string spellElement(const Buffer &In, int64_t Byte, const Model &Values) {
  const int64_t Size = evaluate(In.ElementBytes, Values).value_or(0);
  if (Size <= 0 || !In.IsIndexed)
    return In.Name;
  int64_t Index = llvm::divideFloorSigned(
      Byte - evaluate(In.Start, Values).value_or(0), Size);
  std::string Subscripts;
  for (const int64_t Extent : llvm::reverse(In.InnerExtents)) {
    if (Extent <= 0)
      return In.Name;
    Subscripts.insert(0, "[" + std::to_string(Index % Extent) + "]");
    Index /= Extent;
  }
  return In.Name + "[" + std::to_string(Index) + "]" + Subscripts;
}

} // namespace cudatidy::kernel
