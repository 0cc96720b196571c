#include "kernel/verify/Sizes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"

namespace cudatidy::kernel {

/// Values for the variables of a buffer's size, a row for each attempt: uneven
/// ones in either order, equal large ones, and round ones.
constexpr std::array<std::array<int64_t, 4>, 4> SizeSamples{
    {{1000, 600, 50, 20},
     {77, 203, 301, 45},
     {1501, 1501, 1501, 1501},
     {1024, 512, 64, 32}}};
constexpr unsigned LargeRow = 2, RoundRow = 3;
/// Stands in for the large row where there is one variable.
constexpr int64_t HugeSize = 1000003;
constexpr int64_t LargeOffset = 30000;
constexpr size_t MaxNamedValues = 5;
constexpr unsigned OtherRows = 4;
/// For a grid of which nothing is known.
constexpr int64_t AmpleGrid = 1 << 24;
constexpr int64_t MaxBufferBytes = int64_t{1} << 40;

static int64_t roundedUp(int64_t Size) {
  return static_cast<int64_t>(llvm::bit_ceil(static_cast<uint64_t>(Size)));
}

const HostUnknown *sourceOf(const Trace &Traced, const Launch *From,
                            Formula Variable) {
  if (From &&
      llvm::is_contained(llvm::make_first_range(Traced.Variables), Variable))
    for (const HostUnknown &Each : From->Unknowns)
      if (Each.Variable->Value == Variable->Value)
        return &Each;
  return nullptr;
}

Formula AllowedValues::testsOf(Formula Variable) {
  Formula Own = Traced.Make.constant(1);
  for (const Formula Assumed : Traced.Assumptions)
    if (variablesOf(Assumed, FromHost) == std::vector{Variable})
      Own = Traced.Make.both(Own, Assumed);
  return Own;
}

int64_t AllowedValues::uneven(Formula Variable, int64_t Wanted) {
  const Formula Own = testsOf(Variable);
  for (int64_t Unit = 1; Unit <= MaxBlockThreads; Unit *= 2)
    if (const int64_t Value = (Wanted / Unit | 1) * Unit;
        Variable->Bounds.contains(Value) &&
        evaluate(Own, {{Variable, Value}}) == 1)
      return Value;
  return nearest(Variable, Wanted);
}

int64_t AllowedValues::nearest(Formula Variable, int64_t Wanted) {
  Wanted = std::clamp(Wanted, Variable->Bounds.Low, Variable->Bounds.High);
  auto [Entry, IsNew] = Known.try_emplace({Variable, Wanted}, Wanted);
  if (!IsNew)
    return Entry->second;
  const Formula Own = testsOf(Variable);
  // Programs mostly ask for multiples of a power of two.
  for (const int64_t Value : {Wanted, roundedUp(Wanted)})
    if (evaluate(Own, {{Variable, Value}}) == 1)
      return Entry->second = Value;
  // The solver would as soon give the end of the type's range.
  for (int64_t Value = roundedUp(Wanted) * 2; Value <= HugeSize; Value *= 2)
    if (Variable->Bounds.contains(Value) &&
        evaluate(Own, {{Variable, Value}}) == 1)
      return Entry->second = Value;
  if (const std::optional<Model> Found = Logic.solve(Own, {{Variable, Wanted}}))
    Entry->second = Found->lookup(Variable);
  return Entry->second;
}

SizeSampler::SizeSampler(Session &Search, Trace &Traced, const Launch *From)
    : Logic(Search.Logic), Traced(Traced), From(From),
      Allowed(Search.Logic, Traced),
      InBlock(variablesOf(Traced.BlockShape, FromHost)) {
  std::vector<Formula> Given = InBlock;
  llvm::append_range(Given, Traced.GridShape);
  llvm::append_range(Given, llvm::make_first_range(Traced.Arguments));
  Passed = variablesOf(Given, FromHost);

  auto Divides = [](Formula F) { return F && F->Is == Op::Div; };
  for (const Formula Part :
       partsOf(Traced.GridShape, [](Formula) { return true; })) {
    RoundsDown |= Divides(Part);
    RoundsUp |= Divides(Part) ? Part->Operands[0]->Is == Op::Add
                              : Part->Is == Op::Add &&
                                    llvm::any_of(Part->Operands, Divides);
  }
  // The host may also choose between n / size and one more.
  RoundsUp |= llvm::any_of(Traced.Tested, [](Formula Test) {
    return Test->Is == Op::NotEqual && Test->Operands[0]->Is == Op::Rem;
  });
}

// Whether the host refuses large values, and so vouches for all others.
bool SizeSampler::isLimited(Formula Variable) const {
  return llvm::any_of(Traced.Tested, [&](Formula Test) {
    return evaluate(Test, {{Variable, roundedUp(HugeSize)}}) == 0;
  });
}

Unknowns SizeSampler::classify(Formula Fault, const Buffer &In) {
  Formulas &Make = Traced.Make;
  const std::vector<Formula> Variables =
      variablesOf({Fault, In.Bytes, In.Start}, FromHost);
  Unknowns Asked{variablesOf(In.Bytes, FromHost)};
  // A divisor of unknown origin is a unit, such as the warp size, and no size.
  for (const Formula Part : partsOf(In.Bytes, [](Formula) { return true; }))
    if (Part->Is == Op::Div && Part->Operands[1]->dependsOn(FromOpaque))
      llvm::erase(Asked.Sizes, Part->Operands[1]);
  if (Variables.size() == 1 && isLimited(Variables[0]))
    Asked.Sizes = Variables;
  for (const Formula Variable : Variables)
    if (!llvm::is_contained(Asked.Sizes, Variable))
      Asked.Others.push_back(Variable);
  Asked.IsPossible = assumptionsOn(Traced, Variables);
  for (const Formula More :
       {Make.apply(Op::LessEqual, Make.constant(0), In.Start),
        Make.apply(Op::Less, In.Start, In.Bytes),
        Make.apply(Op::Less, In.Bytes, MaxBufferBytes)})
    Asked.IsPossible = Make.both(Asked.IsPossible, More);
  return Asked;
}

Unknowns SizeSampler::classify(Formula Fault, llvm::ArrayRef<Formula> Counts) {
  Unknowns Asked{.Sizes = variablesOf(Counts, FromHost), .AreUneven = true};
  std::vector<Formula> Variables = Asked.Sizes;
  for (const Formula Variable : variablesOf(Fault, FromHost))
    if (!llvm::is_contained(Asked.Sizes, Variable))
      Asked.Others.push_back(Variable);
  llvm::append_range(Variables, Asked.Others);
  Asked.IsPossible = assumptionsOn(Traced, Variables);
  return Asked;
}

// A size that the launch lacks, and one that only the grid has, may be the same
// number under two names.
bool SizeSampler::isToldOf(Formula Size) const {
  const std::vector<Formula> Own = variablesOf(Size, FromHost);
  auto IsPassed = [&](Formula Each) {
    return llvm::is_contained(Passed, Each);
  };
  auto IsOnlyInGrid = [&](Formula Each) {
    return !llvm::is_contained(Own, Each) && !llvm::is_contained(InBlock, Each);
  };
  // No value can be tried for a derived number that only the size has.
  auto IsLost = [&](Formula Each) {
    const HostUnknown *Described = sourceOf(Traced, From, Each);
    return Described && Described->IsDerived && !IsPassed(Each);
  };
  return llvm::all_of(Own, IsPassed) ||
         (llvm::any_of(Own, IsPassed) && llvm::none_of(Own, IsLost) &&
          llvm::none_of(variablesOf(Traced.GridShape, FromOpaque),
                        IsOnlyInGrid));
}

bool SizeSampler::isFree(const Unknowns &Asked) const {
  return From && !Asked.MustAllFail && !From->HasHiddenAssumptions &&
         Asked.Others.empty() && llvm::all_of(Asked.Sizes, [&](Formula Size) {
           return Size->dependsOn(FromInput) &&
                  llvm::is_contained(Passed, Size);
         });
}

std::optional<Model> SizeSampler::world(const Unknowns &Asked, unsigned Row,
                                        unsigned OtherRow) {
  const bool MayBeUneven =
      Asked.AreUneven || RoundsUp || (!RoundsDown && isFree(Asked));
  auto Sample = [&](size_t Position) {
    const int64_t Size =
        Row == LargeRow && Asked.Sizes.size() == 1 && !Asked.AreUneven
            ? HugeSize
            : SizeSamples[Row][Position % SizeSamples[Row].size()];
    if (Asked.AreLarge)
      return Size + LargeOffset;
    return MayBeUneven ? Size : roundedUp(Size);
  };
  Model Values;
  // A block is taken to be whole warps, however uneven the data is.
  for (auto [Position, Size] : llvm::enumerate(Asked.Sizes))
    if (Asked.AreUneven && llvm::is_contained(InBlock, Size) &&
        !llvm::is_contained(Traced.BlockShape, Size))
      Values[Size] = Allowed.uneven(Size, Sample(Position) % MaxBlockThreads);
    else
      Values[Size] = llvm::is_contained(InBlock, Size)
                         ? Allowed.nearest(Size, roundedUp(Sample(Position)))
                     : Asked.AreUneven
                         ? Allowed.uneven(Size, Sample(Position))
                         : Allowed.nearest(Size, Sample(Position));
  // Unless the grid is worked out from it, the block may be as small as any. A
  // launch has no variable for a width that is always one.
  const std::array<int64_t, OtherRows> Plain{Sample(0), 1, 32, HugeSize},
      Width{256, 64, RoundsUp ? 32 : 1 + (From != nullptr), 64},
      Side{16, 8, From ? 4 : 1, 8};
  for (const Formula Other : Asked.Others)
    Values[Other] = Allowed.nearest(
        Other, (!llvm::is_contained(InBlock, Other) ? Plain
                : Traced.BlockShape[1]->is(1)       ? Width
                                                    : Side)[OtherRow]);
  // A test of an index in the grid says that there are blocks enough to fail
  // it.
  for (const Formula Blocks : Traced.GridShape)
    if (Asked.AreUneven && llvm::is_contained(Asked.Others, Blocks) &&
        !llvm::is_contained(llvm::make_first_range(Traced.Arguments), Blocks))
      Values[Blocks] = Allowed.nearest(Blocks, AmpleGrid);
  // What also depends on variables that play no part here is taken to hold.
  if (evaluate(Asked.IsPossible, Values) == 0)
    return std::nullopt;
  return Values;
}

// With the sizes fixed, what is left is nearly always linear.
std::optional<Model> SizeSampler::threadIn(Formula Fault, const Model &World) {
  Replacements Fixed;
  for (const auto &[Variable, Value] : World)
    Fixed[Variable] = Traced.Make.constant(Value);
  auto [Entry, IsNew] =
      Solved.try_emplace(Traced.Make.substitute(Fault, Fixed, FromHost));
  if (IsNew)
    Entry->second = Logic.solve(Entry->first);
  std::optional<Model> Values = Entry->second;
  if (Values)
    Values->insert(World.begin(), World.end());
  return Values;
}

std::optional<Model> SizeSampler::findWitness(const Unknowns &Asked,
                                              Formula Fault) {
  if (Fault->is(0))
    return std::nullopt;
  const bool IsFree = isFree(Asked);
  const unsigned Rows = Asked.Sizes.empty() ? 1
                        : IsFree            ? RoundRow + 1
                                            : RoundRow;
  const unsigned Columns = Asked.Others.empty() ? 1 : OtherRows;
  std::optional<Model> First;
  unsigned Confirmed = 0;
  for (unsigned Index = 0; Index < Rows * Columns; ++Index) {
    const std::optional<Model> World =
        world(Asked, Index / Columns, Index % Columns);
    if (!World)
      continue;
    std::optional<Model> Witness = threadIn(Fault, *World);
    if (Witness.has_value() == IsFree)
      return Witness;
    Confirmed += Witness ? 1 : 0;
    if (!First)
      First = std::move(Witness);
  }
  return 2 * Confirmed > Rows * Columns ? First : std::nullopt;
}

NamedValues namesFor(const Trace &Traced, const Model &Values) {
  NamedValues Named;
  std::vector<Formula> Shown;
  for (const auto &[Variable, Name] : Traced.Variables) {
    if (Name.empty() || !Values.contains(Variable))
      continue;
    Named.emplace_back(Name, Values.lookup(Variable));
    Shown.push_back(Variable);
  }
  for (const auto &[Given, Name] : Traced.Arguments) {
    const std::vector<Formula> Own = variablesOf(Given, FromHost);
    const std::optional<int64_t> Value = evaluate(Given, Values);
    if (!Value || Name.empty() || llvm::all_of(Own, [&](Formula Variable) {
          return llvm::is_contained(Shown, Variable);
        }))
      continue;
    Named.emplace_back(Name, *Value);
    llvm::append_range(Shown, Own);
  }
  if (Named.size() > MaxNamedValues)
    Named.erase(Named.begin(), Named.end() - MaxNamedValues);
  return Named;
}

} // namespace cudatidy::kernel
