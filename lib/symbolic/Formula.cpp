#include "symbolic/Formula.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/MathExtras.h"
#include <cstdlib>

namespace cudatidy::symbolic {

// Deeper formulas become unknown, which bounds all recursion over them.
constexpr unsigned MaxDepth = 400;

Node *Formulas::allocate() {
  Node *Made = new (Memory) Node;
  Made->Number = All.size();
  All.push_back(Made);
  return Made;
}

static size_t shapeOf(const Node &Made) {
  if (Made.Is == Op::Variable)
    return llvm::hash_combine(Made.Is, Made.Value, Made.Sources);
  size_t Shape = llvm::hash_combine(Made.Is, Made.Value);
  for (const Formula Operand : Made.Operands)
    if (Operand)
      Shape = llvm::hash_combine(Shape, Operand->Shape);
  return Shape;
}

Formula Formulas::restore(const Node &Earlier) {
  Node *Made = allocate();
  const unsigned Number = Made->Number;
  *Made = Earlier;
  Made->Number = Number;
  Made->Shape = shapeOf(*Made);
  return Made;
}

Formula Formulas::intern(Op Is, int64_t Value, std::array<Formula, 3> Operands,
                         Range Bounds) {
  Formula &Slot = Interned[{static_cast<unsigned>(Is), Value, Operands[0],
                            Operands[1], Operands[2]}];
  if (Slot)
    return Slot;
  Node *Made = allocate();
  Made->Is = Is;
  Made->Value = Value;
  Made->Operands = Operands;
  Made->Bounds = Bounds;
  Made->Sources = Is == Op::Data ? FromData : 0;
  Made->Shape = shapeOf(*Made);
  for (const Formula Operand : Operands) {
    if (!Operand)
      continue;
    Made->Sources |= Operand->Sources;

    Made->Depth = std::max<uint16_t>(Made->Depth, Operand->Depth + 1);
  }
  Slot = Made->Depth > MaxDepth ? variable(FromUnknown, Bounds) : Made;
  return Slot;
}

Formula Formulas::constant(int64_t Value) {
  if (Value >= Range::Limit || Value <= -Range::Limit)
    return variable(FromUnknown);
  return intern(Op::Constant, Value, {}, Range::exactly(Value));
}

Formula Formulas::variable(Source From, Range Bounds, int64_t Name) {
  Node *Made = allocate();
  Made->Is = Op::Variable;
  Made->Value = Name;
  Made->Sources = From;
  Made->Shape = shapeOf(*Made);
  Made->Bounds = Bounds;
  return Made;
}

Formula Formulas::data(int64_t Function, Formula First, Formula Second,
                       Range Bounds) {
  // A test and a number made of the same operands are different functions.
  const int64_t Kind = Bounds == Range::truth() ? 1 : 0;
  return intern(Op::Data, Function << 1 | Kind, {First, Second}, Bounds);
}

static bool isCommutative(Op Is) {
  return llvm::is_contained({Op::Add, Op::Mul, Op::Min, Op::Max, Op::BitAnd,
                             Op::BitOr, Op::BitXor, Op::Equal, Op::NotEqual},
                            Is);
}

static bool isTruth(Formula F) {
  return F->Bounds.Low >= 0 && F->Bounds.High <= 1;
}

Formula Formulas::simplifyLogic(Op Is, Formula Left, Formula Right) {
  const int64_t Neutral = Is == Op::And ? 1 : 0;
  if (Left->is(Neutral))
    return Right;
  if (Right->is(Neutral) || Left == Right)
    return Left;
  return Left->Negation == Right ? constant(1 - Neutral) : nullptr;
}

Formula Formulas::simplify(Op Is, Formula Left, Formula Right) {
  if (Is == Op::And || Is == Op::Or)
    return simplifyLogic(Is, Left, Right);
  if (Left == Right && Is >= Op::Equal)
    return constant(Is == Op::Equal || Is == Op::LessEqual ? 1 : 0);
  if ((Is == Op::BitAnd || Is == Op::BitOr) && isTruth(Left) && isTruth(Right))
    return apply(Is == Op::BitAnd ? Op::And : Op::Or, Left, Right);
  if (!Right->isConstant())
    return nullptr;

  const int64_t By = Right->Value;
  const bool IsNatural = Left->Bounds.Low >= 0;
  switch (Is) {
  case Op::Add:
  case Op::Mul:
    if (By == (Is == Op::Mul ? 1 : 0))
      return Left;
    if (Left->Is == Is && Left->Operands[1]->isConstant())
      return apply(Is, Left->Operands[0], apply(Is, Left->Operands[1], Right));
    return nullptr;
  case Op::Div:
    return By == 1 ? Left : nullptr;
  case Op::Rem:
    if (IsNatural && Left->Bounds.High < By)
      return Left;
    if (IsNatural && By > 0 && llvm::isPowerOf2_64(By))
      if (const Formula Exact = beforeWrapping(Left, llvm::Log2_64(By));
          Exact != Left && Exact->Bounds.Low >= 0)
        return apply(Op::Rem, Exact, Right);
    return nullptr;
  case Op::Shl:
  case Op::Shr:
    if (By < 0 || By > 40 || (Is == Op::Shr && !IsNatural))
      return nullptr;
    return apply(Is == Op::Shl ? Op::Mul : Op::Div, Left, int64_t{1} << By);
  case Op::BitAnd:
    if (IsNatural && By > 0 && llvm::isPowerOf2_64(By + 1))
      return apply(Op::Rem, Left, By + 1);
    if (IsNatural && By < 0 && llvm::isPowerOf2_64(-By))
      return apply(Op::Mul, apply(Op::Div, Left, -By), -By);
    return nullptr;
  case Op::Wrap: {
    const IntegerType Type = IntegerType::ofCode(By);
    if (Type.range().contains(Left->Bounds))
      return Left;
    const Formula Exact = beforeWrapping(Left, Type.Width);
    return Exact == Left ? nullptr : apply(Op::Wrap, Exact, Right);
  }
  case Op::NotEqual:
    return By == 0 && isTruth(Left) ? Left : nullptr;
  default:
    return nullptr;
  }
}

Formula Formulas::apply(Op Is, Formula Left, Formula Right) {
  if (isCommutative(Is) && Left->isConstant())
    std::swap(Left, Right);
  const Range Bounds = resultRange(Is, Left->Bounds, Right->Bounds, {});
  if (Bounds.isSingle())
    return constant(Bounds.Low);
  if (Bounds.Low >= Range::Max - 1 || Bounds.High <= Range::Min + 1)
    return variable(FromUnknown);
  if (const Formula Simpler = simplify(Is, Left, Right))
    return Simpler;
  return intern(Is, 0, {Left, Right}, Bounds);
}

Formula Formulas::select(Formula Test, Formula Then, Formula Else) {
  if (Test->isConstant() || Then == Else)
    return Test->is(0) ? Else : Then;
  if (isTruth(Then) && isTruth(Else))
    return either(both(Test, Then), both(negate(Test), Else));
  return intern(Op::Select, 0, {Test, Then, Else},
                Then->Bounds.join(Else->Bounds));
}

Formula Formulas::negate(Formula F) {
  if (F->Negation)
    return F->Negation;
  const auto [Left, Right, Unused] = F->Operands;
  Formula Opposite = nullptr;
  if (F->Is == Op::And || F->Is == Op::Or) {
    const Formula First = negate(Left);
    Opposite = apply(F->Is == Op::And ? Op::Or : Op::And, First, negate(Right));
  } else if (F->Is == Op::Less || F->Is == Op::LessEqual) {
    Opposite = apply(F->Is == Op::Less ? Op::LessEqual : Op::Less, Right, Left);
  } else if (F->Is == Op::Equal || F->Is == Op::NotEqual) {
    Opposite =
        apply(F->Is == Op::Equal ? Op::NotEqual : Op::Equal, Left, Right);
  } else {
    Opposite = apply(Op::Equal, F, int64_t{0});
  }
  F->Negation = Opposite;
  if (!Opposite->Negation && !Opposite->isConstant())
    Opposite->Negation = F;
  return Opposite;
}

Formula Formulas::remake(Formula F, std::array<Formula, 3> Operands) {
  if (F->Is == Op::Data)
    return intern(Op::Data, F->Value, Operands, F->Bounds);
  if (F->Is == Op::Select)
    return select(truth(Operands[0]), Operands[1], Operands[2]);
  return apply(F->Is, Operands[0], Operands[1]);
}

Formula Formulas::substitute(Formula F, Replacements &Known, unsigned Mask) {
  if (!F || !F->dependsOn(Mask))
    return F;
  if (const Formula Done = Known.lookup(F))
    return Done;
  std::array<Formula, 3> New = F->Operands;
  for (Formula &Operand : New)
    Operand = substitute(Operand, Known, Mask);
  const Formula Result = New == F->Operands ? F : remake(F, New);
  Known[F] = Result;
  return Result;
}

Formula Formulas::copy(Formula F, Replacements &Known,
                       llvm::function_ref<Formula(Formula)> Leaf) {
  if (!F || F->isConstant())
    return F ? constant(F->Value) : nullptr;
  if (const Formula Done = Known.lookup(F))
    return Done;
  std::array<Formula, 3> New = F->Operands;
  for (Formula &Operand : New)
    Operand = copy(Operand, Known, Leaf);
  const Formula Result = F->Is == Op::Variable ? Leaf(F) : remake(F, New);
  Known[F] = Result;
  return Result;
}

Formula Formulas::overflows(Formula Exact, IntegerType Type) {
  const Range Fits = Type.range();
  const Formula Below =
      Fits.Low == Range::Min ? constant(0) : apply(Op::Less, Exact, Fits.Low);
  return Fits.High == Range::Max
             ? Below
             : either(Below, apply(Op::Less, constant(Fits.High), Exact));
}

Formula Formulas::withoutOverflow(Formula F) {
  if (!F || !F->Operands[0])
    return F;
  if (const Formula Done = Unwrapped.lookup(F))
    return Done;
  std::array<Formula, 3> New = F->Operands;
  for (Formula &Operand : New)
    Operand = withoutOverflow(Operand);
  Formula Result = nullptr;
  if (beforeWrapping(F, 32) != F && New[0]->Bounds.Low >= 0)
    Result = New[0];
  else
    Result = New == F->Operands ? F : remake(F, New);
  Unwrapped[F] = Result;
  return Result;
}

Formula Formulas::beforeWrapping(Formula F, unsigned Width) const {
  return F->Is == Op::Wrap &&
                 IntegerType::ofCode(F->Operands[1]->Value).Width >= Width
             ? F->Operands[0]
             : F;
}

// Every index in a grid is converted to int, and only a size that nobody means
// makes it wrap. That is a fault of its own, like signed overflow.
bool Formulas::mayIgnoreOverflow(Formula F, IntegerType Type) const {
  return Type.IsSigned && F->dependsOn(~(FromThread | FromData)) &&
         !Type.range().meet(F->Bounds).isEmpty();
}

Formula Formulas::surely(Formula F) {
  if (!F->dependsOn(FromUnsure))
    return F;
  if (F->Is != Op::And && F->Is != Op::Or)
    return constant(0);
  if (const Formula Done = Sure.lookup(F))
    return Done;
  const Formula First = surely(F->Operands[0]);
  const Formula Result = apply(F->Is, First, surely(F->Operands[1]));
  Sure[F] = Result;
  return Result;
}

std::vector<Formula> partsOf(llvm::ArrayRef<Formula> Roots,
                             llvm::function_ref<bool(Formula)> Descend) {
  std::vector<Formula> Parts;
  llvm::SmallPtrSet<Formula, 32> Seen;
  auto Add = [&](llvm::ArrayRef<Formula> More) {
    for (const Formula Each : More)
      if (Each && Seen.insert(Each).second)
        Parts.push_back(Each);
  };
  Add(Roots);
  size_t Visited = 0;
  while (Visited < Parts.size())
    if (const Formula Part = Parts[Visited++]; Descend(Part))
      Add(Part->Operands);
  llvm::sort(Parts, [](Formula A, Formula B) { return A->Number < B->Number; });
  return Parts;
}

std::vector<Formula> variablesOf(llvm::ArrayRef<Formula> Roots, unsigned Mask) {
  std::vector<Formula> Parts =
      partsOf(Roots, [&](Formula Part) { return Part->dependsOn(Mask); });
  llvm::erase_if(Parts, [&](Formula Part) {
    return Part->Is != Op::Variable || !Part->dependsOn(Mask);
  });
  return Parts;
}

bool isSame(Formula A, Formula B) {
  return A && B ? A->Shape == B->Shape : A == B;
}

std::vector<Formula> conjunctsOf(Formula F) {
  auto IsConjunction = [](Formula Part) { return Part->Is == Op::And; };
  std::vector<Formula> Parts = partsOf(F, IsConjunction);
  llvm::erase_if(Parts, IsConjunction);
  return Parts;
}

} // namespace cudatidy::symbolic
