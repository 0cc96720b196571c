#include "kernel/trace/State.h"
#include "llvm/ADT/STLExtras.h"

namespace cudatidy::kernel {

Scalar Value::at(int64_t Offset) const {
  for (const auto &[Where, Part] : Parts)
    if (Where == Offset)
      return Part;
  return {};
}

static auto firstFrom(auto &Cells, Cell::Address From) {
  return llvm::partition_point(
      Cells, [&](const Cell &Each) { return Each.At < From; });
}

Scalar State::load(Cell::Address From) const {
  auto Found = firstFrom(Cells, From);
  return Found != Cells.end() && Found->At == From ? Found->Holds : Scalar();
}

void State::store(Cell::Address To, Scalar New) {
  auto Found = firstFrom(Cells, To);
  if (Found != Cells.end() && Found->At == To)
    Found->Holds = New;
  else
    Cells.insert(Found, {To, New});
}

void State::forget(unsigned Object) {
  for (auto Each = firstFrom(Cells, {Object, -Range::Limit});
       Each != Cells.end() && Each->At.first == Object; ++Each)
    Each->Holds = {};
}

void State::dropFrom(unsigned Object) {
  Cells.erase(firstFrom(Cells, {Object, -Range::Limit}), Cells.end());
}

Formula addedSince(Formulas &Make, Formula Chain, Formula Base) {
  if (Chain == Base)
    return Make.constant(1);
  if (Chain->Is != Op::And)
    return Chain;
  return Make.both(addedSince(Make, Chain->Operands[0], Base),
                   Chain->Operands[1]);
}

static Formula commonStart(Formulas &Make, Formula A, Formula B) {
  while (A != B) {
    Formula &Later = A->Number > B->Number ? A : B;
    if (Later->Is != Op::And)
      return Make.constant(1);
    Later = Later->Operands[0];
  }
  return A;
}

static Scalar choose(Formulas &Make, Formula Test, Scalar Then, Scalar Else) {
  if (Then == Else)
    return Then;
  if (Then.Object != Else.Object || !Then.Number || !Else.Number)
    return {Then.Object == Else.Object ? Then.Object : 0, nullptr};
  return {Then.Object, Make.select(Test, Then.Number, Else.Number)};
}

Value choose(Formulas &Make, Formula Test, const Value &Then,
             const Value &Else) {
  if (Test->isConstant())
    return Test->is(0) ? Else : Then;
  Value Result = Then;
  for (auto &[Offset, Part] : Result.Parts)
    Part = choose(Make, Test, Part, Else.at(Offset));
  return Result;
}

Formula merge(Formulas &Make, State &Into, const State &Other) {
  if (Other.isDead())
    return Make.constant(0);
  if (Into.isDead()) {
    Into = Other;
    return Make.constant(1);
  }
  const Formula Common = commonStart(Make, Into.Guard, Other.Guard);
  const Formula ByOther = addedSince(Make, Other.Guard, Common);
  const Formula ByThis = addedSince(Make, Into.Guard, Common);
  // Lets the two ways be recognised as opposites.
  Make.negate(ByOther);
  Into.Guard = Make.both(Common, Make.either(ByOther, ByThis));
  for (const unsigned Test : Other.Tests)
    if (!llvm::is_contained(Into.Tests, Test))
      Into.Tests.push_back(Test);

  // A cell that only one side has is not initialised on the other.
  std::vector<Cell> Merged;
  Merged.reserve(Into.Cells.size());
  auto Theirs = Other.Cells.begin();
  for (Cell Ours : Into.Cells) {
    for (; Theirs != Other.Cells.end() && Theirs->At < Ours.At; ++Theirs)
      Merged.push_back(*Theirs);
    if (Theirs != Other.Cells.end() && Theirs->At == Ours.At)
      Ours.Holds = choose(Make, ByOther, Theirs++->Holds, Ours.Holds);
    Merged.push_back(Ours);
  }
  Merged.insert(Merged.end(), Theirs, Other.Cells.end());
  Into.Cells = std::move(Merged);
  return ByOther;
}

} // namespace cudatidy::kernel
