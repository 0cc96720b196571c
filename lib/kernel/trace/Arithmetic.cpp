// Integers are kept as mathematical ones, and are right only modulo their
// type's size. They get their unsigned reading where it makes a difference: in
// comparisons, in divisions and when they are widened.

#include "kernel/trace/Tracer.h"

using namespace clang;

namespace cudatidy::kernel {

// Functions for Op::Data. Positive numbers stand for loads from objects.
constexpr int64_t Conversion = -1, AddressOf = -2, FirstOperator = -3;
/// Stands in for 2^64, which formulas cannot hold.
constexpr unsigned WidestWrap = 48;

static bool isFloating(QualType Type) {
  return !Type.isNull() && Type->isRealFloatingType();
}

static bool isPointer(Scalar Of, QualType Type) {
  return Of.Object != 0 || !elementOf(Type).isNull();
}

Formula Tracer::unknown(QualType Type) {
  return Make.variable(FromUnknown, Layout.rangeOf(Type));
}

Formula Tracer::number(Scalar Of, QualType Type) {
  return Of.Number ? Of.Number : unknown(Type);
}

// What is computed from data is as free as the data. What is computed from the
// thread's index alone has values that we must not guess.
Formula Tracer::opaque(int64_t Function, Formula First, Formula Second,
                       Range Bounds) {
  for (const Formula Operand : {First, Second})
    if (Operand && Operand->dependsOn(FromThread) &&
        !Operand->dependsOn(FromData))
      return Make.variable(FromUnknown, Bounds);
  return Make.data(Function, First, Second, Bounds);
}

Formula Tracer::truth(Scalar Of, QualType Type) {
  if (Of.Object != 0)
    return Of.isLocal() ? Make.constant(1)
                        : Out.Buffers[Of.Object - 1].IsPresent;
  return Make.truth(number(Of, Type));
}

Formula Tracer::unwrapped(Formula Number, QualType Type) {
  const unsigned Width = Layout.widthOf(Type);
  if (Width < 32 || !Type->isUnsignedIntegerOrEnumerationType())
    return Number;
  return Make.apply(Op::Wrap, Number,
                    int64_t{1} << std::min(Width, WidestWrap));
}

Scalar Tracer::convert(Scalar Of, QualType From, QualType To) {
  if (From.isNull() || To.isNull() || From == To)
    return Of;
  if (To->isBooleanType())
    return {0, truth(Of, From)};
  const unsigned Width = Layout.widthOf(To);
  if (Width != 0 && Of.Object != 0)
    return {0, opaque(AddressOf, Make.constant(Of.Object), number(Of),
                      Layout.rangeOf(To))};
  if (!Of.Number || To->isDependentType())
    return Of;
  if (isFloating(From) != isFloating(To))
    return {0, opaque(Conversion, Of.Number, nullptr, Layout.rangeOf(To))};
  if (Width == 0)
    return Of;
  if (Width > Layout.widthOf(From))
    return {0, unwrapped(Of.Number, From)};

  const Range Fits = Layout.rangeOf(To), Has = Of.Number->Bounds;
  if (Width > 32 || Fits.meet(Has) == Has)
    return Of;
  if (Width < 32 && Fits.Low == 0)
    return {0, Make.apply(Op::BitAnd, Of.Number, Fits.High)};
  if (Has.isSingle())
    return {0, Make.constant(llvm::SignExtend64(Has.Low, Width))};
  return Of;
}

Formula Tracer::combineIntegers(BinaryOperatorKind Is, Formula Left,
                                Formula Right, QualType Type) {
  switch (Is) {
  case BO_Add:
    return Make.add(Left, Right);
  case BO_Sub:
    return Make.subtract(Left, Right);
  case BO_Mul:
    return Make.multiply(Left, Right);
  case BO_And:
    return Make.apply(Op::BitAnd, Left, Right);
  case BO_Or:
    return Make.apply(Op::BitOr, Left, Right);
  case BO_Xor:
    return Make.apply(Op::BitXor, Left, Right);
  case BO_Shl:
    return Make.apply(Op::Shl, Left, Right);
  case BO_Shr:
    return Make.apply(Op::Shr, unwrapped(Left, Type), Right);
  default:
    break;
  }
  Left = unwrapped(Left, Type);
  Right = unwrapped(Right, Type);
  switch (Is) {
  case BO_Div:
    return Make.apply(Op::Div, Left, Right);
  case BO_Rem:
    return Make.apply(Op::Rem, Left, Right);
  case BO_EQ:
    return Make.apply(Op::Equal, Left, Right);
  case BO_NE:
    return Make.apply(Op::NotEqual, Left, Right);
  case BO_LT:
    return Make.apply(Op::Less, Left, Right);
  case BO_GT:
    return Make.apply(Op::Less, Right, Left);
  case BO_LE:
    return Make.apply(Op::LessEqual, Left, Right);
  case BO_GE:
    return Make.apply(Op::LessEqual, Right, Left);
  default:
    return unknown(Type);
  }
}

Scalar Tracer::combinePointers(BinaryOperatorKind Is, Scalar Left,
                               QualType LeftType, Scalar Right,
                               QualType RightType) {
  if (Is == BO_Add && !isPointer(Left, LeftType)) {
    std::swap(Left, Right);
    std::swap(LeftType, RightType);
  }
  if (BinaryOperator::isAdditiveOp(Is) && !isPointer(Right, RightType)) {
    const Formula Bytes = Make.multiply(number(Right, RightType),
                                        sizeOf(elementOf(LeftType), Left));
    return offset(Left, Is == BO_Add ? Bytes : Make.apply(Op::Mul, Bytes, -1));
  }
  if (Left.Object == Right.Object) {
    const Formula First = number(Left);
    const Formula Result = combineIntegers(Is, First, number(Right), {});
    return {0, Is != BO_Sub ? Result
                            : Make.apply(Op::Div, Result,
                                         sizeOf(elementOf(LeftType), Left))};
  }
  if (Left.Object == 0)
    std::swap(Left, Right);
  if (!BinaryOperator::isEqualityOp(Is) || Right != Scalar{0, Make.constant(0)})
    return {};
  const Formula IsPresent = truth(Left, {});
  return {0, Is == BO_NE ? IsPresent : Make.negate(IsPresent)};
}

Scalar Tracer::combine(BinaryOperatorKind Is, Scalar Left, QualType LeftType,
                       Scalar Right, QualType RightType) {
  if (isPointer(Left, LeftType) || isPointer(Right, RightType))
    return combinePointers(Is, Left, LeftType, Right, RightType);
  const Formula First = number(Left, LeftType);
  const Formula Second = number(Right, RightType);
  if (!isFloating(LeftType) && !isFloating(RightType))
    return {0, combineIntegers(Is, First, Second, LeftType)};
  // Opposite comparisons are one function, so that they exclude each other.
  const bool IsTest = BinaryOperator::isComparisonOp(Is);
  const bool IsNegated = Is == BO_GE || Is == BO_GT || Is == BO_NE;
  const Formula Result = opaque(
      FirstOperator - (IsNegated ? BinaryOperator::negateComparisonOp(Is) : Is),
      First, Second, IsTest ? Range::truth() : Layout.rangeOf({}));
  return {0, IsNegated ? Make.negate(Result) : Result};
}

} // namespace cudatidy::kernel
