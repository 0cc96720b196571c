#include "flow/checkers/base/Stories.h"
#include "facts/Syntax.h"
#include "flow/effects/Runtime.h"
#include "flow/effects/Space.h"
#include "flow/engine/Naming.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudatidy::flow {

bool contains(SourceRange Code, SourceLocation At,
              const SourceManager &Sources) {
  const CharSourceRange Body = Sources.getExpansionRange(Code);
  return Sources.isPointWithin(Sources.getExpansionLoc(At), Body.getBegin(),
                               Body.getEnd());
}

static Step branchStep(const IfStmt &Branch, bool Outcome,
                       const ASTContext &Ast) {
  return {Branch.getCond()->getBeginLoc(),
          step::Branches{spell(Branch.getCond(), Ast), Outcome}};
}

Story storyOf(const Origin &From, const ASTContext &Ast) {
  Story Steps;
  const bool IsWrapped = !From.HandedOutBy.empty();
  if (From.Under.Branch)
    Steps.push_back(branchStep(*From.Under.Branch, From.Under.Outcome, Ast));
  Steps.push_back({IsWrapped ? From.InnerAt : From.At,
                   step::Makes{IsWrapped ? "" : From.Name, nounOf(From),
                               From.Allocator ? From.Allocator->Name.str() : "",
                               From.By, From.isMemory(), From.isCuda()}});
  for (const auto &[Wrapper, At] : From.HandedOutBy)
    Steps.push_back({At, step::HandsOut{Wrapper->getNameAsString(),
                                        At == From.At ? From.Name : ""}});
  return Steps;
}

Story storyOf(const Machine &M, const Symbol *Root) {
  const Resource *Known = M.Now.resource(Root);
  if (placementOf(Known).RegisteredAt.isValid())
    return {{placementOf(Known).RegisteredAt, step::Registers{}}};
  if (Known && Known->From)
    return storyOf(*Known->From, M.Ast);
  const VarDecl *Variable = Root ? Root->variable() : nullptr;
  if (!Variable)
    return {};
  using As = step::Declares::As;
  const Space Lives = spaceOf(M, Root);
  return {{Variable->getLocation(),
           step::Declares{Variable->getNameAsString(),
                          Variable->hasLocalStorage()      ? As::Local
                          : Lives == Space::Managed        ? As::Managed
                          : Lives == Space::DeviceVariable ? As::OnDevice
                                                           : As::OnHost}}};
}

static bool names(const Stmt *Code, StringRef Subject, const ASTContext &Ast) {
  bool Found = false;
  facts::forEachStatement(Code, [&](const Stmt &S) {
    if (const ValueDecl *Named = isa<DeclRefExpr, MemberExpr>(S)
                                     ? facts::namedBy(cast<Expr>(S))
                                     : nullptr;
        !Found && Named && Named->getIdentifier() &&
        Subject.ends_with(Named->getName()))
      Found =
          Named->getName() == Subject || spell(cast<Expr>(&S), Ast) == Subject;
  });
  return Found;
}

void addDecisions(const Machine &M, Finding &Made, SourceLocation Outcome) {
  constexpr size_t Most = 2;
  const SourceManager &Sources = M.Ast.getSourceManager();
  Story Latest;
  llvm::SmallPtrSet<const IfStmt *, 8> Told;
  for (const Decision *Taken = M.Now.Trail.get(); Taken && Latest.size() < Most;
       Taken = Taken->Earlier.get()) {
    const IfStmt &Branch = *Taken->Branch;
    // A branch matters if the outcome is in it, or if it skips code that names
    // the resource.
    const Stmt *Skipped = Taken->Outcome ? Branch.getElse() : Branch.getThen();
    if (Told.insert(&Branch).second &&
        contains(M.Current->Function->getSourceRange(), Branch.getBeginLoc(),
                 Sources) &&
        (contains(Branch.getSourceRange(), Outcome, Sources) ||
         names(Skipped, Made.Subject, M.Ast)))
      Latest.push_back(branchStep(Branch, Taken->Outcome, M.Ast));
  }
  llvm::append_range(Made.Way, llvm::reverse(Latest));
}

void retractDecisions(const Machine &M, Finding &Made) {
  llvm::erase_if(Made.Way, [&](const Step &Told) {
    const auto *Chose = std::get_if<step::Branches>(&Told.Does);
    for (const Decision *Taken = M.Now.Trail.get(); Taken && Chose;
         Taken = Taken->Earlier.get())
      if (Taken->Branch->getCond()->getBeginLoc() == Told.At)
        return Taken->Outcome != Chose->Outcome;
    return Chose != nullptr;
  });
}

void addCallers(Story &Way, const Frame &In, const FunctionDecl *From) {
  if (!In.Caller || In.Function == From)
    return;
  addCallers(Way, *In.Caller, From);
  if (In.Call)
    Way.push_back({In.Call->getBeginLoc(), step::CallsHere{}});
}

void addInstantiation(Story &Way, const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (!Function.isTemplateInstantiation() ||
      (Method && Method->getParent()->isLambda()))
    return;
  std::string Name;
  llvm::raw_string_ostream Out(Name);
  Function.getNameForDiagnostic(
      Out, Function.getASTContext().getPrintingPolicy(), Method != nullptr);
  Way.push_back({Function.getPointOfInstantiation(), step::Instantiates{Name}});
}

} // namespace cudatidy::flow
