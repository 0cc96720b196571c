// The lives of objects: initialisation, temporaries, new, delete, destructors.

#include "flow/engine/Arithmetic.h"
#include "flow/engine/Naming.h"
#include "flow/engine/Scrutiny.h"
#include "flow/engine/interpreter/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::flow {

/// Of a longer array, the elements stay unknown.
constexpr uint64_t MostElements = 16;

/// Sets every pointer in an object, and with zero every integer too.
void Interpreter::fill(const Place *Into, QualType Type, Value With,
                       unsigned Depth) {
  constexpr unsigned MaxDepth = 3;
  if (Depth == MaxDepth)
    return;
  if (const RecordDecl *Record = Type->getAsRecordDecl()) {
    if (!Record->isUnion() && M.Whole.Unit.isProjectCode(*Record))
      for (const FieldDecl *Field : Record->fields())
        fill(M.Values.member(Into, Field), Field->getType(), With, Depth + 1);
  } else if (Type->isPointerType() || models::isIntegerHandle(Type) ||
             (With.isZero() && Type->isIntegralOrEnumerationType())) {
    M.store(Into, With);
  }
}

/// In `vector<T> items{count}` or `items(count)`, the object is not the number.
static bool isBuiltInTemplate(QualType Type, const Expr &Initializer) {
  return isa<TemplateSpecializationType>(Type.getCanonicalType()) &&
         (isa<InitListExpr>(Initializer) ||
          (!Initializer.getType().isNull() &&
           Initializer.getType()->isIntegerType()));
}

void Interpreter::initialize(const Place *Into, QualType Type,
                             const Expr *Initializer) {
  if (!Initializer)
    return fill(Into, Type, Value());
  if (Type->isReferenceType())
    return M.store(Into, M.Values.pointerTo(place(*Initializer)));
  const Expr &Bare = unwrap(*Initializer);
  if (isAggregate(Type) || isBuiltInTemplate(Type, Bare) ||
      (!Bare.getType().isNull() && Bare.getType()->isRecordType())) {
    const auto *List = dyn_cast<ParenListExpr>(Initializer);
    const auto *Braces = dyn_cast<InitListExpr>(&Bare);
    // In a template, no constructor has been chosen yet.
    if (List)
      return constructFromList(
          Into, Type, const_cast<ParenListExpr *>(List)->exprs(), *List);
    if (Braces && !isAggregate(Braces->getType()))
      return constructFromList(Into, Type, Braces->inits(), *Braces);
    return construct(Into, Bare);
  }
  const Value New = value(*Initializer);
  if (M.Now.isRunning())
    M.store(Into, New);
}

const Place *Interpreter::materialize(const Expr &E, bool IsExtended) {
  const Place *Into = M.Values.place(M.Values.symbol(
      Symbol::Kind::Temporary, M.Where, &E, 0, {1, Range::Max}));
  if (isAggregate(E.getType()))
    construct(Into, E);
  else
    M.store(Into, value(E));
  // One that a reference keeps alive is never ended, so it loses nothing.
  if (!IsExtended)
    M.Temporaries.emplace_back(Into, E.getType());
  return Into;
}

void Interpreter::construct(const Place *Into, const Expr &Wrapped) {
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  const Expr &E = unwrap(Wrapped);
  if (!spend())
    return;
  const auto *Cast = dyn_cast<CastExpr>(&E);
  const std::optional<facts::Call> Viewed = facts::asCall(E);
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&E))
    return constructByCall(Into, *Construct);
  if (const auto *List = dyn_cast<InitListExpr>(&E)) {
    if (List->isSemanticForm() && List->getNumInits() == 1 &&
        List->isTransparent())
      return construct(Into, *List->getInit(0));
    return constructFromList(Into, E.getType(), List->inits(), E);
  }
  if (const auto *List = dyn_cast<CXXParenListInitExpr>(&E))
    return constructFromList(Into, E.getType(), List->getInitExprs(), E);
  if (const auto *List = dyn_cast<CXXUnresolvedConstructExpr>(&E))
    return constructFromList(Into, E.getType(),
                             {List->arg_begin(), List->arg_end()}, E);
  if (const auto *Lambda = dyn_cast<LambdaExpr>(&E))
    return constructLambda(Into, *Lambda);
  if (isa<ImplicitValueInitExpr>(E))
    return fill(Into, E.getType(), M.Values.zero());
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&E))
    return construct(Into, holds(*Choice->getCond()) ? *Choice->getTrueExpr()
                                                     : *Choice->getFalseExpr());
  if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(&E)) {
    const Expr &Array = *List->getSubExpr();
    if (const auto Items =
            Outside.elementsOf(place(Array), Array.getType(), Array)) {
      M.store(M.Values.member(Into, part::Data), Items->First);
      M.store(M.Values.member(Into, part::Size), Items->Count);
    }
  } else if (Cast && !E.isGLValue()) {
    construct(Into, *Cast->getSubExpr());
  } else if (Viewed && !E.isGLValue() && !facts::asBinary(E) &&
             !facts::asUnary(E)) {
    call(*Viewed, Into);
  } else if (E.getType().isNull() || !E.getType()->isRecordType() ||
             isa<RecoveryExpr>(E)) {
    if (!isa<clang::StringLiteral>(E))
      M.escape(isAggregate(E.getType()) ? giveUpOn(E) : value(E));
  } else if (E.isGLValue() || isa<MemberExpr, BinaryOperator>(E)) {
    const Place *From =
        isa<BinaryOperator>(E) ? M.target(value(E), &E) : place(E);
    touch(E, From, false);
    M.copy(Into, From, E.getType());
  } else {
    giveUpOn(E);
  }
}

void Interpreter::constructFromList(const Place *Into, QualType Type,
                                    ArrayRef<const Expr *> Items,
                                    const Expr &Whole) {
  const RecordDecl *Record = Type->getAsRecordDecl();
  const auto *Class = dyn_cast_or_null<CXXRecordDecl>(Record);
  if (const QualType Element = facts::elementOf(Type); !Element.isNull()) {
    auto At = [&](uint64_t Index) {
      return M.Values.shifted(Into,
                              M.Values.scale(M.sizeOf(Element).Number, Index));
    };
    // A table of numbers can be huge, and holds no resource.
    if (Element->isArithmeticType() && !models::isIntegerHandle(Element) &&
        Items.size() > MostElements)
      return;
    for (const auto &[Index, Item] : llvm::enumerate(Items))
      if (Item && (Index < 4 * MostElements || Element->isPointerType()))
        initialize(At(Index), Element, Item);
    const auto *Array = M.Ast.getAsConstantArrayType(Type);
    if (Array && Array->getZExtSize() <= MostElements &&
        Element->isPointerType())
      for (uint64_t Index = Items.size(); Index < Array->getZExtSize(); ++Index)
        M.store(At(Index), M.Values.zero());
    return;
  }
  if (!Record || !isAggregate(Whole.getType()) ||
      isa<CXXUnresolvedConstructExpr>(Whole)) {
    Invocation Call{.Site = &Whole, .Into = Into};
    evaluateArguments(Items, Call);
    if (M.Now.isRunning() &&
        (!Outside.isPlainValue(Type) || !Outside.construct(Call, Type)))
      Outside.callOpaque(Call);
    return;
  }
  for (unsigned Base = Class && Class->hasDefinition() ? Class->getNumBases()
                                                       : 0;
       Base && !Items.empty(); --Base)
    construct(Into, *Items.consume_front());
  for (const FieldDecl *Field : Record->fields())
    if (!Field->isUnnamedBitField() && !Items.empty())
      if (const Expr *Item = Items.consume_front())
        initialize(M.Values.member(Into, Field),
                   Record->isUnion() ? Item->getType() : Field->getType(),
                   Item);
}

void Interpreter::constructLambda(const Place *Into, const LambdaExpr &Lambda) {
  for (const auto &[Field, Initializer] :
       llvm::zip(Lambda.getLambdaClass()->fields(), Lambda.capture_inits()))
    if (Initializer)
      initialize(M.Values.member(Into, Field), Field->getType(), Initializer);
  // In a template the captures are not known yet.
  if (Lambda.getLambdaClass()->isDependentContext())
    facts::forEachStatement(Lambda.getBody(), [&](const Stmt &S) {
      const auto *Reference = dyn_cast<DeclRefExpr>(&S);
      const auto *Variable =
          Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
      if (Variable && Variable->getDeclContext() == M.Current->Function &&
          Variable->getType()->isPointerType())
        M.edit(M.variable(*Variable)->Root).IsExposed = true;
    });
}

void Interpreter::constructByCall(const Place *Into,
                                  const CXXConstructExpr &E) {
  const CXXConstructorDecl &Constructor = *E.getConstructor();
  const QualType Type = E.getType();
  if (E.isElidable())
    if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E.getArg(0)))
      return construct(Into, *Temporary->getSubExpr());
  if (Type->isArrayType())
    return;
  if (E.requiresZeroInitialization() ||
      (Constructor.isTrivial() && E.getNumArgs() == 0))
    fill(Into, Type,
         E.requiresZeroInitialization() ? M.Values.zero() : Value());
  const bool Copies = Constructor.isCopyOrMoveConstructor();
  const bool IsMemberwise = Copies && Constructor.isDefaulted();
  if (Constructor.isTrivial() && Copies) {
    const Place *From = place(*E.getArg(0));
    touch(*E.getArg(0), From, false);
    M.copy(Into, From, Type);
  } else if (!Constructor.isTrivial()) {
    Invocation Call{.Site = &E, .Callee = &Constructor, .Into = Into};
    evaluateArguments({E.getArgs(), E.getNumArgs()}, Call);
    if (M.Now.isRunning() && !Outside.callModel(Call) &&
        !Outside.construct(Call, Type))
      invoke(Call);
  }
  if (IsMemberwise && Constructor.getParent()->hasUserDeclaredDestructor())
    M.noteOwnerCopied(E, Into);
}

// Each member is a step of its own, so that paths merge between them.
States Interpreter::destroyMembers(const Place *Object,
                                   const CXXRecordDecl &Class, States In) {
  SmallVector<std::pair<const Place *, QualType>> Parts;
  for (const CXXBaseSpecifier &Base : Class.bases())
    Parts.emplace_back(Object, Base.getType());
  for (const FieldDecl *Field : Class.fields())
    if (!Class.isUnion() &&
        Field->getType()->getBaseElementTypeUnsafe()->isRecordType())
      Parts.emplace_back(M.Values.member(Object, Field), Field->getType());
  for (const auto &[Part, Type] : llvm::reverse(Parts)) {
    In = step(std::move(In), Class.getLocation(), [&] { destroy(Part, Type); });
    mergeStates(In);
  }
  return In;
}

void Interpreter::destroy(const Place *Object, QualType Type) {
  const CXXRecordDecl *Class =
      Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!M.Now.isRunning() || !Class || !Class->hasDefinition() ||
      Class->hasTrivialDestructor() ||
      Outside.destroyModelled(Object, Type, Replaying->At))
    return;
  const CXXDestructorDecl *Destructor = Class->getDestructor();
  const models::Class Kind = models::classify(Type);
  if (Kind == models::Class::Vector) {
    // The first element shows what happens to all.
    const Binding *Data = M.Now.binding(M.Values.member(Object, part::Data));
    const Place *First = Data ? Data->Holds.Pointer : nullptr;
    const QualType Element = models::elementTypeOf(Type);
    if (First && Element->isRecordType() && !Element->isIncompleteType() &&
        Element.isDestructedType() && !M.Now.bindingsOf(First->Root).empty()) {
      destroy(First, Element);
      M.escapeContents(First);
    }
  } else if (Type->isArrayType() || !Destructor ||
             !M.Whole.Unit.isProjectCode(*Class)) {
    Outside.destroy(Object, Type, Replaying->At);
  } else if (Destructor->isDefaulted()) {
    continueWith(Class, [&](States In) {
      return destroyMembers(Object, *Class, std::move(In));
    });
  } else {
    invoke({.Callee = Destructor,
            .Self = {nullptr, M.Values.pointerTo(Object), true},
            .SelfType = Type});
  }
}

Value Interpreter::runNew(const CXXNewExpr &New) {
  const QualType Type = New.getAllocatedType();
  Value Bytes = M.sizeOf(Type);
  if (const Expr *Count = New.getArraySize().value_or(nullptr))
    Bytes = multiply(M, {value(*Count)}, {Bytes});
  const FunctionDecl *Operator = New.getOperatorNew();
  Value Pointer;
  if (Operator && Operator->isReplaceableGlobalAllocationFunction() &&
      !M.Whole.Unit.definition(Operator)) {
    Pointer = M.allocate(New, {.By = Origin::Source::New, .Type = Type},
                         Bytes.Number, Life::Owned);
  } else if (Operator && Operator->isReservedGlobalPlacementOperator()) {
    Pointer = value(*New.getPlacementArg(0));
    Outside.touch(New, {pointerIn(New.getPlacementArg(0)), Pointer}, true,
                  false);
  } else if (Operator && New.getNumPlacementArgs() == 0) {
    // A class may put its objects in memory of another kind.
    Pointer = invoke(
        {.Site = &New, .Callee = Operator, .Arguments = {{&New, Bytes}}});
    M.escape(Pointer);
  } else {
    Pointer = M.fresh(&New, New.getType());
  }
  if (!New.isArray())
    initialize(M.target(Pointer, &New), Type, New.getInitializer());
  return Pointer;
}

void Interpreter::runDelete(const CXXDeleteExpr &Delete) {
  const Argument Pointer{Delete.getArgument(), value(*Delete.getArgument())};
  const Place *Object = M.Values.target(Pointer.Is);
  const FunctionDecl *Operator = Delete.getOperatorDelete();
  if (!Object || !M.Now.isRunning())
    return;
  QualType Type = facts::elementOf(Pointer.Source->getType());
  const Origin *From = M.originOf(Object->Root);
  if (From && !From->Type.isNull())
    Type = From->Type;
  const bool IsOrdinary = Operator && !isa<CXXMethodDecl>(Operator) &&
                          !M.Whole.Unit.definition(Operator);
  const CXXRecordDecl *Class =
      Type.isNull() ? nullptr : Type->getAsCXXRecordDecl();
  if (Type.isNull() || Type->isDependentType() || Type->isIncompleteType() ||
      (Class && Class->hasDefinition() && !Class->hasTrivialDestructor() &&
       (Delete.isArrayForm() || (Class->isPolymorphic() && !From))))
    M.escapeContents(Object);
  else if (!(IsOrdinary && From && M.Around.isScarce(*From)))
    destroy(Object, Type);
  if (IsOrdinary || (!Operator && !Class))
    Outside.deleteMemory(Delete, Pointer);
  else
    M.escape(Pointer.Is);
}

} // namespace cudatidy::flow
