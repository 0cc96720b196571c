#include "flow/effects/ModelledEffects.h"
#include "flow/effects/Calls.h"
#include "flow/effects/language/Language.h"

using namespace clang;

namespace cudatidy::flow {

Value ModelledEffects::callKnown(const models::Function &Known,
                                 const Invocation &Call) {
  const Value Result = callApi(M, Known, Call);
  // A model may say more of a function than its row can.
  if (M.Now.isRunning())
    flow::callModel(M, Call);
  return Result;
}

std::optional<Value> ModelledEffects::callLibrary(const Invocation &Call) {
  return flow::callLibrary(M, Call);
}

Value ModelledEffects::callOpaque(const Invocation &Call) {
  return flow::callOpaque(M, Call);
}

void ModelledEffects::callConfigured(const Invocation &Call,
                                     const Invocation &Configuration) {
  LaunchShape Shape{.SharedBytes = M.Values.zero()};
  if (Configuration.Arguments.size() >= 2) {
    Shape.Grid = dimensionsOf(M, Configuration.Arguments[0]);
    Shape.Block = dimensionsOf(M, Configuration.Arguments[1]);
  }
  if (const Argument *Shared = Configuration.argument(2))
    Shape.SharedBytes = Shared->Is.Number;
  const Argument *Stream = Configuration.argument(3);
  if (Stream)
    useHandle(M, *Call.Site, *Stream);
  Shape.Stream = streamOf(M, Stream ? Stream->Is : M.Values.zero(), *Call.Site);
  flow::launch(M, Call, Shape);
}

bool ModelledEffects::construct(const Invocation &Call, QualType Type) {
  return constructLibraryObject(M, Call, Type);
}

void ModelledEffects::destroy(const Place *Object, QualType Type,
                              SourceLocation At) {
  M.escapeContents(Object);
  if (models::classify(Type) != models::Class::SmartPointer)
    return;
  disown(M, Object, Type, At);
  waitForEverything(M);
}

void ModelledEffects::deleteMemory(const CXXDeleteExpr &Delete,
                                   const Argument &Pointer) {
  release(M, Delete, Delete.isArrayForm() ? "delete[]" : "delete", false,
          Pointer);
}

std::optional<Elements> ModelledEffects::elementsOf(const Place *Container,
                                                    QualType Type,
                                                    const Expr &Named) {
  return flow::elementsOf(M, Container, Type, Named);
}

std::optional<Value> ModelledEffects::callModel(const Invocation &Call) {
  return flow::callModel(M, Call);
}

bool ModelledEffects::destroyModelled(const Place *Object, QualType Type,
                                      SourceLocation At) {
  return flow::destroyModelled(M, Object, Type, At);
}

bool ModelledEffects::copyModelled(const Place *Into, const Place *From,
                                   QualType Type) {
  return flow::copyModelled(M, Into, From, Type);
}

void ModelledEffects::nameMember(const MemberExpr &Member,
                                 const Place *Object) {
  nameModelledMember(M, Member, Object);
}

void ModelledEffects::enter(const Invocation &Call) {
  enterFromFramework(M, Call);
}

void ModelledEffects::touch(const Expr &At, const Argument &Pointer,
                            bool Writes, bool IsVolatile) {
  access(M, {&At, Pointer, nullptr, Writes, IsVolatile});
}

bool ModelledEffects::isPlainValue(QualType Type) const {
  return models::classify(Type) == models::Class::Dim3;
}

void ModelledEffects::runUnparsed(ArrayRef<const ValueDecl *> Named) {
  waitForEverything(M);
  Dealings &Seen = runtimeOf(M).Seen;
  for (const ValueDecl *Each : Named)
    Seen.Members.of({Each}).Escapes = true;
  Seen.Delegates = true;
}

} // namespace cudatidy::flow
