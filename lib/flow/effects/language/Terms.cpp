// Evaluates the expressions of a model.

#include "facts/Syntax.h"
#include "flow/effects/Devices.h"
#include "flow/effects/language/ModelRun.h"
#include "flow/engine/Arithmetic.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy::flow {

using models::Expression;
using models::FieldType;
using ExpressionKind = Expression::Kind;

/// The distance between the values of a ghost field that has several.
constexpr int64_t GhostElementSize = 8;

const Place *currentStreamPlace(const Machine &M) {
  return threadSetting(M, "<stream>");
}

/// What a pointer points to, or what a container holds.
static QualType elementBehind(QualType Type) {
  if (Type.isNull())
    return Type;
  if (!Type->isRecordType())
    return facts::elementOf(Type);
  if (models::classify(Type) != models::Class::None)
    return models::elementTypeOf(Type);
  const QualType Held = models::valueTypeOf(Type);
  // An iterator is often a template of the pointer inside it.
  return !Held.isNull() && Held == models::typeArgument(Type, 0) &&
                 models::isType(Type, "*iterator")
             ? elementBehind(Held)
             : Held;
}

QualType writtenType(const Expr &Given) {
  if (const QualType Typed = Given.IgnoreParenCasts()->getType();
      Given.getType()->isVoidPointerType() && !Typed.isNull() &&
      !Given.isGLValue() && (Typed->isPointerType() || Typed->isArrayType()))
    return Typed;
  const QualType Own = Given.IgnoreParenImpCasts()->getType();
  return Given.getType()->isRecordType() && !Own.isNull() && Own->isRecordType()
             ? Own
             : Given.getType();
}

Term ModelRun::termOf(const Argument &Given) const {
  Term Made{.Type = Given.Source ? writtenType(*Given.Source) : QualType(),
            .Source = Given.Source};
  // The memory of a constant that is passed by reference holds nothing.
  const auto *Constant = dyn_cast_or_null<VarDecl>(
      Given.ByAddress && Given.Source ? facts::namedBy(*Given.Source)
                                      : nullptr);
  if (Expr::EvalResult Known; Constant && Constant->hasGlobalStorage() &&
                              Made.Type->isIntegralOrEnumerationType() &&
                              !Given.Source->isValueDependent() &&
                              Given.Source->EvaluateAsRValue(Known, M.Ast) &&
                              Known.Val.isInt())
    Made.Is = M.Values.number(Known.Val.getInt().extOrTrunc(64).getSExtValue());
  else if (Given.ByAddress)
    Made.At = M.target(Given.Is, Given.Source);
  else
    Made.Is = Given.Is;
  return Made;
}

Value ModelRun::unknown(QualType Type) {
  return M.fresh(Call.key(), Type, NextTag++);
}

Value ModelRun::read(const Term &From) {
  if (!From.At)
    return From.Is;
  if (!From.Type.isNull() && From.Type->isArrayType())
    return M.Values.pointerTo(From.At);
  QualType Type =
      !From.Type.isNull() && From.Type->isScalarType() ? From.Type : QualType();
  // A symbol keeps the bounds with which it was first made.
  if (From.Holds == FieldType::Flag)
    Type = M.Ast.BoolTy;
  else if (From.Holds >= FieldType::Pointer)
    Type = M.Ast.VoidPtrTy;
  else if (From.Holds == FieldType::Length && !M.Now.binding(From.At))
    if (const Symbol *First = M.Values.initial(From.At, {0, Range::Max});
        !First->LengthAt)
      First->LengthAt = Call.Site;
  Value Held = M.load(From.At, Type);
  if (Held.Number && !Held.constant())
    if (const Range Within = M.rangeOf(Held.Number); Within.Low == Within.High)
      Held.Number = M.Values.number(Within.Low);
  return Held;
}

std::optional<bool> ModelRun::truthOf(const Expression &E) {
  const Value Tested = read(E);
  if (Tested.isUndefined())
    return std::nullopt;
  return M.Now.Facts.truthOf(M.Values, M.Values.numberOf(Tested));
}

Term ModelRun::argument(const Expression &E) {
  if (E.Name.empty())
    return static_cast<size_t>(E.Value) < Arguments.size() ? Arguments[E.Value]
                                                           : Term();
  if (Call.Callee)
    for (const auto &[Parameter, Given] :
         llvm::zip(Call.Callee->parameters(), Call.Arguments))
      if (Parameter->getName() == E.Name)
        return termOf(Given);
  return {};
}

Term ModelRun::result() {
  // A reference that no effect has bound leads to an object that we cannot see.
  if (!Result.At && Call.Site && Call.Site->isGLValue() &&
      !Call.Site->isTypeDependent())
    Result.At = M.target(unknown(), Call.Site);
  return Result;
}

Term ModelRun::global(StringRef Name) {
  const NamedDecl *Found = nullptr;
  const DeclContext *Scope = M.Ast.getTranslationUnitDecl();
  for (const StringRef Part : llvm::split(Name, "::")) {
    if (!Scope)
      return {};
    const DeclContextLookupResult Named =
        Scope->lookup(&M.Ast.Idents.get(Part));
    Found = Named.empty() ? nullptr : Named.front()->getUnderlyingDecl();
    Scope = dyn_cast_or_null<DeclContext>(Found);
  }
  if (const auto *Constant = dyn_cast_or_null<EnumConstantDecl>(Found))
    return {.Is = M.Values.number(Constant->getInitVal().getExtValue())};
  if (const auto *Variable = dyn_cast_or_null<VarDecl>(Found))
    return {.At = M.variable(*Variable), .Type = Variable->getType()};
  return {};
}

static const FieldDecl *fieldNamed(const CXXRecordDecl *Class, StringRef Name) {
  if (!Class || !Class->hasDefinition())
    return nullptr;
  for (const FieldDecl *Field : Class->fields())
    if (Field->getName() == Name)
      return Field;
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (const FieldDecl *Field =
            fieldNamed(Base.getType()->getAsCXXRecordDecl(), Name))
      return Field;
  return nullptr;
}

Term ModelRun::member(const Term &Object, StringRef Name) {
  const FieldDecl *Field =
      Object.At && !Object.Type.isNull()
          ? fieldNamed(Object.Type->getAsCXXRecordDecl(), Name)
          : nullptr;
  // Only a library's bodies, which are not read, may have needed the class.
  if (!Field && Object.At && !Object.Type.isNull() &&
      Object.Type->isRecordType() && Object.Type->isIncompleteType())
    return {M.Values.member(Object.At, Name), {}, {}, Object.Source};
  if (!Field)
    return {};
  // The members of a union are one place.
  const RecordDecl *Home = Field->getParent();
  const Place *Inside = M.Values.member(
      Object.At, Home->isUnion() ? *Home->field_begin() : Field);
  if (Field->getType()->isReferenceType())
    Inside = M.target(M.load(Inside, M.Ast.VoidPtrTy), Field);
  return {Inside, {}, Field->getType().getNonReferenceType(), Object.Source};
}

Term ModelRun::ghost(Term Object, const Expression &Field) {
  // A handle has its fields behind it.
  if (!Object.Type.isNull() && Object.Type->isPointerType())
    Object = {M.Values.target(read(Object)), {}, {}, Object.Source};
  if (!Object.At)
    return {};
  const models::ClassModel *Class = Models.classOf(Object.Type);
  if (Class && Class->Wraps && !llvm::is_contained(Class->Fields, Field.Name))
    Class = Models.classOf(models::typeArgument(Object.Type, 0));
  const Place *Fields =
      Class && Class->IsShared ? sharedFieldsOf(M, Object.At) : Object.At;
  const QualType Element = Field.Holds == FieldType::Elements
                               ? elementBehind(Object.Type)
                               : QualType();
  return {ghostOf(M, Fields, Field.Name),
          {},
          Element.isNull() ? Element : M.Ast.getPointerType(Element),
          Object.Source,
          Field.Holds};
}

bool ModelRun::hasType(const Term &Of, StringRef Name) const {
  if (models::isType(Of.Type, Name))
    return true;
  const models::ClassModel *Class = Models.classOf(Of.Type);
  return Class && Class->Wraps &&
         models::isType(models::typeArgument(Of.Type, 0), Name);
}

Term ModelRun::address(const Term &Of) {
  if (!Of.At || Of.Type.isNull() || !Of.Type->isRecordType())
    return {nullptr, read(Of),
            Of.Type.isNull() || Of.Type->isArrayType() ? QualType() : Of.Type,
            Of.Source};
  const models::ClassModel *Class = Models.classOf(Of.Type);
  if (const auto Held = Of.Source && !Class
                            ? elementsOf(M, Of.At, Of.Type, *Of.Source)
                            : std::nullopt)
    return {nullptr, Held->First, {}, Of.Source};
  if (!Class || !llvm::is_contained(Class->Fields, "data"))
    return {};
  Expression Data = Expression().ghost("data");
  Data.Holds = FieldType::Pointer;
  return {nullptr, read(ghost(Of, Data)), {}, Of.Source};
}

Term ModelRun::product(const Term &List) {
  constexpr int64_t MostFactors = 8;
  const std::optional<Elements> Held =
      List.At && List.Source ? elementsOf(M, List.At, List.Type, *List.Source)
                             : std::nullopt;
  const std::optional<int64_t> Count =
      Held ? Held->Count.constant() : std::nullopt;
  if (!Count || *Count > MostFactors)
    return {};
  const Polynomial *Product = M.Values.number(1);
  for (int64_t Index = 0; Index < *Count; ++Index) {
    const Value Item =
        advance(M, Held->First, M.Values.number(Index), Held->Type);
    Product = M.Values.multiply(
        Product,
        M.Values.numberOf(M.load(M.target(Item, List.Source), Held->Type)));
  }
  return {.Is = Product};
}

Term ModelRun::templateArgument() const {
  const TemplateArgumentList *Given =
      Call.Callee ? Call.Callee->getTemplateSpecializationArgs() : nullptr;
  if (!Given || Given->size() == 0)
    return {};
  const TemplateArgument &First = Given->get(0);
  if (First.getKind() == TemplateArgument::Integral)
    return {.Is = M.Values.number(First.getAsIntegral().getExtValue())};
  return {.Type = First.getKind() == TemplateArgument::Type ? First.getAsType()
                                                            : QualType()};
}

Term ModelRun::builtin(const Expression &E) {
  auto Flag = [&](bool IsSet) {
    return Term{.Is = M.Values.number(int64_t{IsSet})};
  };
  switch (E.Is) {
  case ExpressionKind::Select:
    if (const std::optional<bool> Holds = truthOf(E.Operands[0]))
      return evaluate(E.Operands[*Holds ? 1 : 2]);
    return {.Is = unknown()};
  case ExpressionKind::Known:
    return Flag(truthOf(E.Operands[0]) == true);
  case ExpressionKind::Has: {
    const Term Tested = evaluate(E.Operands[0]);
    return Flag(E.Operands[0].Is == ExpressionKind::Ghost ||
                        E.Operands[0].Is == ExpressionKind::Element
                    ? Tested.At && M.Now.binding(Tested.At)
                    : Tested.hasValue());
  }
  case ExpressionKind::Either: {
    const Term First = evaluate(E.Operands[0]);
    return First.hasValue() ? First : evaluate(E.Operands[1]);
  }
  case ExpressionKind::Is:
    return Flag(hasType(evaluate(E.Operands[0]), E.Operands[1].Name));
  case ExpressionKind::First:
    for (const Argument &Given : Call.Arguments)
      if (const Term Each = termOf(Given); hasType(Each, E.Operands[0].Name))
        return Each;
    return {};
  case ExpressionKind::Address:
    return address(evaluate(E.Operands[0]));
  case ExpressionKind::Count: {
    const Term List = evaluate(E.Operands[0]);
    const std::optional<Elements> Held =
        List.At && List.Source ? elementsOf(M, List.At, List.Type, *List.Source)
                               : std::nullopt;
    return {.Is = Held ? Held->Count : Value()};
  }
  case ExpressionKind::Product:
    return product(evaluate(E.Operands[0]));
  case ExpressionKind::ElementSize: {
    const QualType Element = elementBehind(evaluate(E.Operands[0]).Type);
    return {.Is = Element.isNull() || Element->isVoidType()
                      ? Value()
                      : M.sizeOf(Element)};
  }
  case ExpressionKind::TemplateArgument:
    return templateArgument();
  case ExpressionKind::Lane:
    return lane();
  case ExpressionKind::CurrentDevice:
    return {.Is = currentDevice(M)};
  default:
    return {.Is = unknown()};
  }
}

/// An operand that is absent makes a test false.
Term ModelRun::logic(const Expression &E) {
  auto IsZero = [&](const Expression &Operand) {
    const Value Tested = read(Operand);
    if (Tested.isUndefined())
      return M.Values.number(1);
    const Polynomial *Number = M.Values.numberOf(Tested);
    const std::optional<bool> Holds = M.Now.Facts.truthOf(M.Values, Number);
    return Holds ? M.Values.number(int64_t{!*Holds}) : M.Values.isZero(Number);
  };
  const Polynomial *Left = IsZero(E.Operands[0]);
  if (E.Is == ExpressionKind::Not)
    return {.Is = Left};
  const bool IsAnd = E.Is == ExpressionKind::And;
  if (Left->is(IsAnd))
    return {.Is = M.Values.number(int64_t{!IsAnd})};
  const Polynomial *Right = IsZero(E.Operands[1]);
  if (Left->constant() || Right->is(IsAnd))
    return {.Is = M.Values.logicalNot(Right)};
  return {.Is = Right->constant() ? M.Values.logicalNot(Left)
                                  : unknown(M.Ast.BoolTy).Number};
}

Term ModelRun::operation(const Expression &E) {
  static constexpr BinaryOperatorKind Opcodes[] = {
      BO_Mul, BO_Div, BO_Rem, BO_Add, BO_Sub, BO_Shl, BO_Shr, BO_LT,
      BO_LE,  BO_GT,  BO_GE,  BO_EQ,  BO_NE,  BO_And, BO_Xor, BO_Or};
  const Term First = evaluate(E.Operands[0]);
  Value Left = read(First);
  const Value Right = read(E.Operands[1]);
  if (Left.isUndefined() || Right.isUndefined())
    return {};
  if (E.Is == ExpressionKind::Min || E.Is == ExpressionKind::Max)
    return {.Is = M.Values.apply(
                E.Is == ExpressionKind::Min ? Op::Min : Op::Max,
                M.Values.numberOf(Left), M.Values.numberOf(Right))};
  const bool IsPointer = Left.Pointer || First.Holds >= FieldType::Pointer ||
                         (!First.Type.isNull() && First.Type->isPointerType());
  if (IsPointer && E.Is == ExpressionKind::Add)
    return {nullptr, advance(M, Left, Right, M.Ast.CharTy), First.Type,
            First.Source};
  if (Left.Pointer && E.Is == ExpressionKind::Multiply)
    Left = M.Values.numberOf(Left);
  const BinaryOperatorKind Opcode =
      Opcodes[llvm::to_underlying(E.Is) -
              llvm::to_underlying(ExpressionKind::Multiply)];
  auto TypeOf = [&](const Value &Operand) -> QualType {
    return Operand.Pointer ? M.Ast.getPointerType(M.Ast.CharTy)
                           : M.Ast.LongLongTy;
  };
  return {.Is =
              compute(M, Opcode, {Left, TypeOf(Left)}, {Right, TypeOf(Right)}),
          .Source = First.Source};
}

Term ModelRun::evaluate(const Expression &E) {
  switch (E.Is) {
  case ExpressionKind::Absent:
    return {};
  case ExpressionKind::Number:
    return {.Is = M.Values.number(E.Value)};
  case ExpressionKind::Argument:
    return argument(E);
  case ExpressionKind::This:
    if (isa_and_present<CXXConstructorDecl>(Call.Callee))
      return result();
    return {M.Values.target(Call.Self.Is), {}, Call.SelfType, Call.Self.Source};
  case ExpressionKind::Result:
    return result();
  case ExpressionKind::Global:
    return global(E.Name);
  case ExpressionKind::Local:
    return Locals.lookup(E.Name);
  case ExpressionKind::Member:
    return member(evaluate(E.Operands[0]), E.Name);
  case ExpressionKind::Ghost:
    return ghost(evaluate(E.Operands[0]), E);
  case ExpressionKind::Element: {
    Term Field = evaluate(E.Operands[0]);
    const Value Index = read(E.Operands[1]);
    if (!Field.At || !Index.Number)
      return {};
    Field.At = M.Values.shifted(Field.At,
                                M.Values.scale(Index.Number, GhostElementSize));
    return Field;
  }
  case ExpressionKind::Dereference: {
    const Term Pointer = evaluate(E.Operands[0]);
    return {M.Values.target(read(Pointer)),
            {},
            Pointer.Type.isNull() ? QualType() : facts::elementOf(Pointer.Type),
            Pointer.Source};
  }
  case ExpressionKind::CurrentStream: {
    const Term Current{.At = currentStreamPlace(M),
                       .Holds = FieldType::Pointer};
    if (Call.Site)
      M.raise(
          FrameworkStream{*Call.Site, streamOf(M, read(Current), *Call.Site)});
    return Current;
  }
  case ExpressionKind::AddressOf: {
    const Term Of = evaluate(E.Operands[0]);
    return {
        nullptr, Of.At ? M.Values.pointerTo(Of.At) : Value(), {}, Of.Source};
  }
  case ExpressionKind::Not:
  case ExpressionKind::And:
  case ExpressionKind::Or:
    return logic(E);
  default:
    return E.Is <= ExpressionKind::Max ? operation(E) : builtin(E);
  }
}

} // namespace cudatidy::flow
