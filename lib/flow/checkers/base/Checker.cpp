#include "flow/checkers/base/Checker.h"
#include "facts/Directives.h"
#include "facts/Linked.h"
#include "facts/Syntax.h"

using namespace clang;

namespace cudatidy::flow {

/// Adds the calls from \p Blamed down to \p In.
static void addCallees(Story &Way, const Frame &In, const Frame &Blamed) {
  if (In.Caller == &Blamed)
    return;
  addCallees(Way, *In.Caller, Blamed);
  Way.push_back(
      {In.Call->getBeginLoc(), step::PassesOn{In.Function->getNameAsString()}});
}

bool Checker::isNew(const Sighting &Key, const Origin *Of) {
  return !Seen.contains(Key) && M.isOnRealPath(Of) && Seen.insert(Key).second;
}

Finding *Checker::report(std::any Fault, const Expr &At,
                         const Argument &Subject, const Expr *Within) {
  if (!M.Now.isRunning())
    return nullptr;
  const Symbol *Root = Subject.Is.root();
  const Expr *Blamed = &At, *Named = Subject.Source;
  const Frame *In = M.Current;
  for (; In->Call; In = In->Caller) {
    const auto *From = llvm::find_if(In->Given, [&](const Passed &Given) {
      return Root ? Given.Is.root() == Root
                  : Given.Is == Subject.Is && Named &&
                        Given.Parameter == facts::namedBy(*Named);
    });
    if (From == In->Given.end() ||
        (Within && contains(In->Function->getSourceRange(),
                            Within->getBeginLoc(), M.Ast.getSourceManager())))
      break;
    Blamed = In->Call;
    Named = pointerIn(From->Source);
  }
  if (!isNew({Fault.type(), &At, Blamed, Subject.Source, 0}, M.originOf(Root)))
    return nullptr;

  Finding &Made = Found.Made.emplace_back(
      std::move(Fault), Blamed->getBeginLoc(), spell(Named, M.Ast));
  const Origin *From = M.originOf(Root);
  Made.blame(In->Function->getLocation(), From ? From->At : SourceLocation());
  if (!From)
    Made.Cause.Subject = Made.Subject;
  // The fault may need what a caller did before.
  addCallers(Made.Way, *In);
  if (!In->Caller)
    addInstantiation(Made.Way, *In->Function);
  if (Blamed != &At) {
    Made.InnerAt = At.getBeginLoc();
    addCallees(Made.Inside, *M.Current, *In);
    Made.Inside.push_back(
        {Made.InnerAt, step::Happens{M.Current->Function->getNameAsString(),
                                     spell(Subject.Source, M.Ast)}});
  }
  return &Made;
}

Finding *Checker::report(std::any Fault, const Access &What,
                         const Expr *Within) {
  Finding *Made = report(std::move(Fault), *What.At, What.Pointer, Within);
  if (!Made)
    return nullptr;
  Made->Source = storyOf(M, What.Pointer.Is.root());
  const auto &[UsedAt, Member, IsArrow, Variable] = What.Route;
  if (!Variable.empty())
    Made->Subject = Variable;
  else if (Member && Member->getIdentifier() && Made->InnerAt.isInvalid())
    Made->Subject += (IsArrow ? "->" : ".") + Member->getNameAsString();
  if (UsedAt.isValid())
    Made->Inside.push_back({UsedAt, step::KernelUses{}});
  return Made;
}

Finding *Checker::reportAt(std::any Fault, SourceLocation At,
                           std::string Subject, uint8_t Rank,
                           const Origin *Of) {
  if (!isNew({Fault.type(), At.getPtrEncoding(), nullptr, nullptr, Rank}, Of))
    return nullptr;
  Finding &Made =
      Found.Made.emplace_back(std::move(Fault), At, std::move(Subject));
  Made.blame(At);
  Made.Rank = Rank;
  return &Made;
}

Finding *Checker::reportHere(std::any Fault, const Expr &At,
                             std::string Subject) {
  Finding *Made =
      reportAt(std::move(Fault), At.getBeginLoc(), std::move(Subject));
  if (Made)
    addCallers(Made->Way, *M.Current);
  return Made;
}

void Checker::need(const Expr &Old, StringRef New) {
  if (const CharSourceRange InFile = fileRangeOf(Old, M.Ast);
      InFile.isValid() && !facts::isLinked(*M.Current->Function))
    Found.need({typeid(*this).name(), InFile.getBegin(), InFile.getEnd()}, New);
}

void Checker::offerFix(Finding &Made, const Expr &Old, StringRef New,
                       bool IsSure) {
  const CharSourceRange InFile = fileRangeOf(Old, M.Ast);
  const FunctionDecl &Function = *M.Current->Function;
  if (InFile.isInvalid() || Made.InnerAt.isValid() ||
      facts::isLinked(Function) || Function.isTemplateInstantiation())
    return;
  // Another instantiation or configuration has paths that we have not seen.
  const bool SawAllPaths =
      !Function.isDependentContext() && !M.Whole.Unparsed.isDamaged(Function) &&
      !facts::hasConditionalCode(Function) &&
      (Made.Source.empty() || llvm::none_of(M.Origins, [&](const Origin &Each) {
         return Each.InnerAt == Made.Source.front().At && Each.MadeIn &&
                facts::hasConditionalCode(*Each.MadeIn);
       }));
  Made.Fix = {InFile, New.str(), typeid(*this).name(), IsSure && SawAllPaths};
}

} // namespace cudatidy::flow
