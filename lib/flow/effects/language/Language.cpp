// Finds the model that applies to a call.

#include "facts/Call.h"
#include "flow/effects/language/ModelRun.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy::flow {

/// In a template a call may not have resolved, and is known by its name.
static const models::Model *modelOfUnresolved(models::Lookup &Models,
                                              const Invocation &Call) {
  const std::optional<facts::Call> Viewed = facts::asCall(*Call.Site);
  if (!Viewed || Viewed->Name.empty())
    return nullptr;
  if (const auto *Overloads = dyn_cast<OverloadExpr>(Viewed->CalleeExpr);
      Overloads && Overloads->getNumDecls() != 0)
    return Models.of(*Overloads->decls_begin()->getUnderlyingDecl(),
                     Call.SelfType, Call.Arguments.size());
  const models::ClassModel *Class = Models.classOf(Call.SelfType);
  return Class ? models::findModel(Class->Methods, Viewed->Name,
                                   Call.Arguments.size())
               : nullptr;
}

/// A copy or a move, by construction or by assignment.
static std::optional<Value> copyOrMove(Machine &M, const Invocation &Call,
                                       const CXXMethodDecl &Method) {
  const QualType Type = M.Ast.getCanonicalTagType(Method.getParent());
  const models::ClassModel *Class = M.Whole.Unit.api().models().classOf(Type);
  if (!Class)
    return std::nullopt;
  const SourceLocation At = Call.Site->getBeginLoc();
  const Place *Into = isa<CXXConstructorDecl>(Method)
                          ? Call.Into
                          : M.target(Call.Self.Is, Call.Site);
  const Place *From = M.target(Call.Arguments[0].Is, Call.Arguments[0].Source);
  if (Method.getParamDecl(0)->getType()->isRValueReferenceType())
    moveObject(M, Into, From, Type, At);
  else if (const models::Model *Own = namedMethod(*Class, "copy-of"))
    ModelRun(M, Call, At).run(*Own);
  else
    copyObject(M, Into, From, Type, At);
  return M.Values.pointerTo(Into);
}

std::optional<Value> callModel(Machine &M, const Invocation &Call) {
  models::Lookup &Models = M.Whole.Unit.api().models();
  const SourceLocation At = Call.Site->getBeginLoc();
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Callee);
  const auto *Constructor = dyn_cast_or_null<CXXConstructorDecl>(Method);
  if (Method && Call.Arguments.size() == 1 &&
      (Constructor ? Constructor->isCopyOrMoveConstructor()
                   : Method->isCopyAssignmentOperator() ||
                         Method->isMoveAssignmentOperator()))
    return copyOrMove(M, Call, *Method);
  const models::Model *Found =
      Call.Callee
          ? Models.of(*Call.Callee,
                      Constructor ? Call.Site->getType() : Call.SelfType,
                      Call.Arguments.size())
          : modelOfUnresolved(Models, Call);
  if (!Found || Found->Enters == models::Entry::Overrides ||
      facts::hasLostArgument(*Call.Site, M.Ast))
    return std::nullopt;
  return ModelRun(M, Call, At).run(*Found);
}

bool constructModelled(Machine &M, const Invocation &Call, const Place *Object,
                       QualType Type) {
  const models::ClassModel *Class = M.Whole.Unit.api().models().classOf(Type);
  const models::Model *Own =
      Class ? namedMethod(*Class, "constructor") : nullptr;
  if (!Own)
    return false;
  Invocation InPlace = Call;
  InPlace.Self.Is = M.Values.pointerTo(Object);
  InPlace.SelfType = Type;
  ModelRun(M, InPlace, Call.Site->getBeginLoc()).run(*Own);
  return true;
}

void nameModelledMember(Machine &M, const MemberExpr &Member,
                        const Place *Object) {
  const auto *Field = dyn_cast<FieldDecl>(Member.getMemberDecl());
  const QualType Type = M.Ast.getCanonicalTagType(Field->getParent());
  if (const models::Model *Found =
          M.Whole.Unit.api().models().of(*Field, Type, 0)) {
    const Invocation Call{
        .Site = &Member,
        .Self = {Member.getBase(), M.Values.pointerTo(Object), true},
        .SelfType = Type};
    ModelRun(M, Call, Member.getBeginLoc()).run(*Found);
  }
}

void enterFromFramework(Machine &M, const Invocation &Entry) {
  if (const models::Model *Caller = M.Whole.Entries.of(*Entry.Callee))
    ModelRun(M, Entry, Entry.Callee->getLocation()).run(Caller->Contract);
}

} // namespace cudatidy::flow
