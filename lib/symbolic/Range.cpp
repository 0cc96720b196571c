#include "symbolic/Range.h"
#include "llvm/ADT/bit.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/Support/MathExtras.h"
#include <cstdlib>

namespace cudatidy::symbolic {

using Wide = __int128;
constexpr int64_t Limit = Range::Limit;
constexpr int64_t MaxShift = 62;

static int64_t saturate(Wide Value) {
  return static_cast<int64_t>(std::clamp<Wide>(Value, -Limit, Limit));
}

Range IntegerType::range() const {
  if (Width == 0 || isWide())
    return {IsSigned ? -Limit : 0, Limit};
  const int64_t Lowest = IsSigned ? -period() / 2 : 0;
  return {Lowest, Lowest + period() - 1};
}

int64_t IntegerType::wrap(int64_t Exact) const {
  if (Width == 0 || (isWide() && (IsSigned || Exact >= 0)))
    return Exact;
  return IsSigned ? llvm::SignExtend64(Exact, Width) : Exact & (period() - 1);
}

static std::optional<Wide> computeWide(Op Is, int64_t Left, int64_t Right) {
  if (((Is == Op::Div || Is == Op::Rem) && Right == 0) ||
      ((Is == Op::Shl || Is == Op::Shr) && (Right < 0 || Right > MaxShift)))
    return std::nullopt;
  switch (Is) {
  case Op::Add:
    return Wide{Left} + Right;
  case Op::Mul:
    return Wide{Left} * Right;
  case Op::Div:
    return Wide{Left} / Right;
  case Op::Rem:
    return Wide{Left} % Right;
  case Op::Min:
    return std::min(Left, Right);
  case Op::Max:
    return std::max(Left, Right);
  case Op::BitAnd:
  case Op::And:
    return Left & Right;
  case Op::BitOr:
  case Op::Or:
    return Left | Right;
  case Op::BitXor:
    return Left ^ Right;
  case Op::Shl:
    return Left * (Wide{1} << Right);
  case Op::Shr:
    return Left >> Right;
  case Op::Wrap:
    return IntegerType::ofCode(Right).wrap(Left);
  case Op::Equal:
    return Left == Right;
  case Op::NotEqual:
    return Left != Right;
  case Op::Less:
    return Left < Right;
  case Op::LessEqual:
    return Left <= Right;
  default:
    return std::nullopt;
  }
}

std::optional<int64_t> compute(Op Is, int64_t Left, int64_t Right) {
  const std::optional<Wide> Result = computeWide(Is, Left, Right);
  if (!Result || *Result >= Limit || *Result <= -Limit)
    return std::nullopt;
  return static_cast<int64_t>(*Result);
}

// For operations that are monotonic in each operand.
static Range atCorners(Op Is, Range Left, Range Right) {
  Range Result{Limit, -Limit};
  for (const int64_t X : {Left.Low, Left.High}) {
    for (const int64_t Y : {Right.Low, Right.High}) {
      std::optional<Wide> Corner = computeWide(Is, X, Y);
      if (!Corner)
        return {};
      // A part of what has no bound has none either.
      if ((Is == Op::Div || Is == Op::Shr) && std::abs(X) == Limit)
        Corner = Y < 0 ? -X : X;
      Result = Result.join(Range::exactly(saturate(*Corner)));
    }
  }
  return Result;
}

static Range sum(Range Left, Range Right) {
  return {Left.Low == -Limit || Right.Low == -Limit
              ? -Limit
              : Range::exactly(saturate(Wide{Left.Low} + Right.Low)).Low,
          Left.High == Limit || Right.High == Limit
              ? Limit
              : Range::exactly(saturate(Wide{Left.High} + Right.High)).High};
}

static Range negated(Range Of) { return {-Of.High, -Of.Low}; }

static int64_t magnitude(Range Of) {
  return std::max(std::abs(Of.Low), std::abs(Of.High));
}

using llvm::APInt;
using llvm::ConstantRange;

/// An end with no bound becomes the least or the greatest number of 64 bits.
static ConstantRange inLlvm(Range Of) {
  return ConstantRange::getNonEmpty(
      Of.Low <= -Limit ? APInt::getSignedMinValue(64) : APInt(64, Of.Low, true),
      (Of.High >= Limit ? APInt::getSignedMaxValue(64)
                        : APInt(64, Of.High, true)) +
          1);
}

/// For the operations that cannot overflow, and are not monotonic.
static Range
byLlvm(ConstantRange (ConstantRange::*Operation)(const ConstantRange &) const,
       Range Left, Range Right) {
  const ConstantRange Result = (inLlvm(Left).*Operation)(inLlvm(Right));
  if (Result.isEmptySet())
    return {};
  return Range::exactly(Result.getSignedMin().getSExtValue())
      .join(Range::exactly(Result.getSignedMax().getSExtValue()));
}

static Range remainderRange(Range Left, Range Right) {
  // LLVM does not see when all the dividends have one quotient.
  if (Right.isSingle() && Right.Low > 0 && Left.Low >= 0 && Left.High < Limit &&
      Left.Low / Right.Low == Left.High / Right.Low)
    return {Left.Low % Right.Low, Left.High % Right.Low};
  return byLlvm(&ConstantRange::srem, Left, Right);
}

static Range wrappedRange(Range Exact, IntegerType Type) {
  const Range Whole = Type.range();
  if (Whole.contains(Exact))
    return Exact;
  const Range Ends{Type.wrap(Exact.Low), Type.wrap(Exact.High)};
  if (magnitude(Exact) < Limit &&
      Ends.High - Ends.Low == Exact.High - Exact.Low)
    return Ends;
  return Type.isWide() ? Range{0, std::max(Exact.High, Type.period() - 1)}
                       : Whole;
}

Range resultRange(Op Is, Range First, Range Second, Range Third) {
  if (Is == Op::Select)
    return First.is(0) ? Third : First.is(1) ? Second : Second.join(Third);
  if (First.isSingle() && Second.isSingle())
    if (std::optional<int64_t> Exact = compute(Is, First.Low, Second.Low))
      return Range::exactly(*Exact);
  switch (Is) {
  case Op::Add:
    return sum(First, Second);
  case Op::Div:
    if (!Second.contains(0))
      return atCorners(Is, First, Second);
    return {First.Low >= 0 && Second.Low >= 0 ? 0 : -magnitude(First),
            magnitude(First)};
  case Op::Rem:
    return remainderRange(First, Second);
  case Op::BitAnd:
    return byLlvm(&ConstantRange::binaryAnd, First, Second);
  case Op::BitOr:
    return byLlvm(&ConstantRange::binaryOr, First, Second);
  case Op::BitXor:
    return byLlvm(&ConstantRange::binaryXor, First, Second);
  case Op::Shl:
  case Op::Shr:
    return atCorners(Is, First, Second.meet({0, MaxShift}));
  case Op::Wrap:
    return wrappedRange(First, IntegerType::ofCode(Second.Low));
  case Op::Equal:
    return First.meet(Second).isEmpty() ? Range::exactly(0) : Range::truth();
  case Op::NotEqual:
    return First.meet(Second).isEmpty() ? Range::exactly(1) : Range::truth();
  default:
    return atCorners(Is, First, Second);
  }
}

static void narrowFactor(Range Product, Range &Factor, Range Other) {
  if (Other.High < 0) {
    Product = negated(Product);
    Other = negated(Other);
  }
  if (Other.Low <= 0)
    return;
  if (Product.Low > -Limit)
    Factor.Low = std::max(
        Factor.Low, llvm::divideCeilSigned(
                        Product.Low, Product.Low > 0 ? Other.High : Other.Low));
  if (Product.High < Limit)
    Factor.High =
        std::min(Factor.High,
                 llvm::divideFloorSigned(
                     Product.High, Product.High > 0 ? Other.Low : Other.High));
}

// Makes Lower + Gap <= Upper.
static void order(Range &Lower, Range &Upper, int64_t Gap) {
  Lower.High = std::min(Lower.High, Upper.High - Gap);
  Upper.Low = std::max(Upper.Low, Lower.Low + Gap);
}

static void exclude(Range &From, Range Other) {
  if (!Other.isSingle())
    return;
  From.Low += From.Low == Other.Low ? 1 : 0;
  From.High -= From.High == Other.Low ? 1 : 0;
}

static void narrowByTruth(Op Is, bool Holds, Range &First, Range &Second) {
  if (Is == Op::Less || Is == Op::LessEqual) {
    const int64_t Gap = (Is == Op::Less) == Holds ? 1 : 0;
    order(Holds ? First : Second, Holds ? Second : First, Gap);
  } else if (Is == Op::Equal || Is == Op::NotEqual) {
    if ((Is == Op::Equal) == Holds) {
      First = Second = First.meet(Second);
    } else {
      exclude(First, Second);
      exclude(Second, First);
    }
  } else {
    const Range Same = Range::exactly(Holds ? 1 : 0);
    const bool NeedsBoth = (Is == Op::And) == Holds;
    if (NeedsBoth || Second.meet(Same).isEmpty())
      First = First.meet(Same);
    if (NeedsBoth || First.meet(Same).isEmpty())
      Second = Second.meet(Same);
  }
}

static void narrowChoice(Range Result, Range &Test, Range &Then, Range &Else) {
  if (Then.meet(Result).isEmpty())
    Test = Test.meet(Range::exactly(0));
  if (Else.meet(Result).isEmpty())
    Test = Test.meet(Range::exactly(1));
  if (Test.is(1))
    Then = Then.meet(Result);
  if (Test.is(0))
    Else = Else.meet(Result);
}

// Moves each end inwards to the nearest value that wraps into the result.
static void narrowExact(Range Result, Range &Exact, IntegerType Type) {
  const int64_t Period = Type.period();
  if (Type.isWide()) {
    if (Exact.Low >= 0 ||
        (Exact.Low > -Period && Result.High < Exact.Low + Period))
      Exact = Exact.meet(Result);
    return;
  }
  const int64_t Low = Type.wrap(Exact.Low), High = Type.wrap(Exact.High);
  if (Exact.Low > -Limit && !Result.contains(Low))
    Exact.Low += Result.Low - Low + (Low > Result.High ? Period : 0);
  if (Exact.High < Limit && !Result.contains(High))
    Exact.High -= High - Result.High + (High < Result.Low ? Period : 0);
}

void narrowOperands(Op Is, Range Result, Range &First, Range &Second,
                    Range &Third) {
  switch (Is) {
  case Op::Add:
    First = First.meet(sum(Result, negated(Second)));
    Second = Second.meet(sum(Result, negated(First)));
    return;
  case Op::Mul:
    narrowFactor(Result, First, Second);
    if (!First.isEmpty())
      narrowFactor(Result, Second, First);
    return;
  case Op::Div:
    if (First.Low >= 0 && Second.Low > 0)
      First = First.meet({saturate(Wide{Result.Low} * Second.Low),
                          saturate((Wide{Result.High} + 1) * Second.High - 1)});
    return;
  case Op::Min:
  case Op::Max: {
    const Range Side =
        Is == Op::Min ? Range{Result.Low, Limit} : Range{-Limit, Result.High};
    First = First.meet(Side);
    Second = Second.meet(Side);
    return;
  }
  case Op::Wrap:
    narrowExact(Result, First, IntegerType::ofCode(Second.Low));
    return;
  case Op::Equal:
  case Op::NotEqual:
  case Op::Less:
  case Op::LessEqual:
  case Op::And:
  case Op::Or:
    if (Result.isSingle())
      narrowByTruth(Is, Result.Low != 0, First, Second);
    return;
  case Op::Select:
    narrowChoice(Result, First, Second, Third);
    return;
  default:
    return;
  }
}

} // namespace cudatidy::symbolic
