#include "kernel/verify/GenericValues.h"
#include "kernel/verify/Actors.h"
#include "llvm/ADT/STLExtras.h"

namespace cudatidy::kernel {

static std::vector<Formula> offsetsOfEvents(const Trace &Traced) {
  std::vector<Formula> Offsets;
  Offsets.reserve(Traced.Events.size());
  for (const Event &Each : Traced.Events)
    Offsets.push_back(Each.Offset);
  return Offsets;
}

/// Large values are these times a round number, to pass tests of divisibility.
constexpr std::array<int64_t, 13> LargeFactors{17, 19, 23, 29, 31, 37, 41,
                                               43, 47, 53, 59, 61, 67};
constexpr int64_t LargeUnit = 64;
constexpr std::array<int64_t, 4> SmallValues{2, 3, 5, 7};
constexpr int64_t EqualSmallValue = 4, AssumedBlocks = 4;
constexpr unsigned SmallWays = 3;

static bool isHostVariable(Formula F) {
  return F->Is == Op::Variable && F->dependsOn(FromHost);
}

static std::vector<Formula> hostPartsOf(llvm::ArrayRef<Formula> Roots) {
  return partsOf(Roots, [](Formula Part) { return Part->dependsOn(FromHost); });
}

// A divisor or a stride that is itself a quotient of sizes would be zero for
// generic ones.
void nameDerivedDivisors(Trace &Traced) {
  const std::vector<Formula> Offsets = offsetsOfEvents(Traced);
  auto DividesBySize = [](Formula Part) {
    return Part->Is == Op::Div && !Part->Operands[1]->isConstant();
  };
  Replacements Names;
  auto Name = [&](Formula Size) {
    if (!Size->dependsOn(~FromHost) && !Names.contains(Size) &&
        llvm::any_of(hostPartsOf(Size), DividesBySize))
      Names[Size] = Traced.Make.variable(FromOpaque, {1, MaxGrid[0]});
  };
  for (const Formula Part : hostPartsOf(Offsets)) {
    if (DividesBySize(Part) && Part->dependsOn(FromThread | FromBlock))
      Name(Part->Operands[1]);
    else if (Part->Is == Op::Mul && Part->dependsOn(FromBlock))
      llvm::for_each(llvm::ArrayRef(Part->Operands).take_front(2), Name);
  }
  if (Names.empty())
    return;
  for (Event &Each : Traced.Events)
    for (Formula *Part :
         {&Each.Guard, &Each.IsAlive, &Each.Offset, &Each.Stored, &Each.Result})
      *Part = Traced.Make.substitute(*Part, Names, FromHost);
}

GenericValues::GenericValues(Solver &Logic, Trace &Traced, bool HasLaunch)
    : Traced(Traced), Allowed(Logic, Traced), HasLaunch(HasLaunch) {
  std::vector<Formula> Guards, Others;
  for (const Event &Each : Traced.Events) {
    Guards.insert(Guards.end(), {Each.Guard, Each.IsAlive});
    Others.insert(Others.end(), {Each.Offset, Each.Bytes, Each.Stored});
  }
  std::vector<Formula> All = Guards;
  llvm::append_range(All, Others);
  const std::vector<Formula> Indices = variablesOf(All, FromBlock);
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    // Along an axis that the kernel ignores, an open extent may always be one.
    const Formula Extent = Traced.GridShape[Axis];
    SeveralBlocks[Axis] =
        llvm::is_contained(Indices, Traced.Block[Axis]) ||
        (Extent->isConstant()
             ? Extent->Value > 1
             : Axis == 0 && Indices.empty() && Extent->Is == Op::Div);
  }

  std::vector<Formula> Made(Traced.GridShape.begin(), Traced.GridShape.end());
  llvm::append_range(Others, Made);
  llvm::append_range(Made, llvm::make_first_range(Traced.Arguments));
  llvm::erase_if(Made, isHostVariable);
  Factors = variablesOf(Made, FromHost);
  findModes(Guards, Others);
  for (const Formula Part : hostPartsOf(Traced.GridShape))
    if (Part->Is == Op::Div && !Part->Operands[1]->isConstant())
      for (const Formula Variable : variablesOf(Part->Operands[0], FromHost))
        if (!isMadeFrom(Part->Operands[1], Variable))
          Totals.push_back(Variable);
}

// A variable that only picks a branch, as in `if (mode == 2)`, gets no value.
void GenericValues::findModes(llvm::ArrayRef<Formula> Guards,
                              llvm::ArrayRef<Formula> Others) {
  std::vector<Formula> Sizes(Others.begin(), Others.end());
  for (const Formula Part : hostPartsOf(Guards)) {
    const bool Picks = (Part->Is == Op::Equal || Part->Is == Op::NotEqual) &&
                       Part->Operands[1]->isConstant();
    for (const Formula Operand : Part->Operands)
      if (Operand && isHostVariable(Operand) && !Picks &&
          Operand->Bounds != Range::truth())
        Sizes.push_back(Operand);
  }
  Variables = variablesOf(Sizes, FromHost);
}

// Without a quotient, `i % n` may be the last digit of an index, and never
// wrap.
std::vector<Formula>
GenericValues::divisorsIn(llvm::ArrayRef<Formula> Offsets) const {
  auto Divides = [](Formula Part) {
    return (Part->Is == Op::Div || Part->Is == Op::Rem) &&
           Part->Operands[0]->dependsOn(FromThread | FromBlock);
  };
  std::vector<Formula> Sure, Doubtful;
  for (const Formula Part : hostPartsOf(Offsets))
    if (Divides(Part))
      (Part->Is == Op::Div ? Sure : Doubtful).push_back(Part->Operands[1]);
  if (!Doubtful.empty()) {
    const std::vector<Formula> All = offsetsOfEvents(Traced);
    std::vector<Formula> Elsewhere;
    for (const Formula Part : hostPartsOf(All))
      if (Divides(Part) && Part->Is == Op::Div)
        Elsewhere.push_back(Part->Operands[1]);
    Elsewhere = variablesOf(Elsewhere, FromHost);
    for (const Formula Variable : variablesOf(Doubtful, FromHost))
      if (llvm::is_contained(Factors, Variable) ||
          llvm::is_contained(Elsewhere, Variable))
        Sure.push_back(Variable);
  }
  return variablesOf(Sure, FromHost);
}

// The only variable of two accesses, if it is their bound: there is then no
// other size for it to be tied to, as in `if (i < n) a[i] = a[n - 1 - i]`.
Formula GenericValues::soleBound(const Event &Earlier,
                                 const Event &Later) const {
  std::vector<Formula> All = variablesOf(
      {Earlier.Offset, Later.Offset, Earlier.Guard, Later.Guard}, FromHost);
  llvm::erase_if(All, [&](Formula Each) {
    return llvm::is_contained(Traced.GridShape, Each);
  });
  if (All.size() != 1 ||
      !(isMadeFrom(Earlier.Offset, All[0]) || isMadeFrom(Later.Offset, All[0])))
    return nullptr;
  auto IsBounded = [&](const Event &Access) {
    return llvm::any_of(
        conjunctsOf(Traced.Make.both(Access.Guard, Access.IsAlive)),
        [&](Formula Test) {
          return isMadeFrom(Test, All[0]) &&
                 Test->dependsOn(Access.Offset->dependsOn(FromThread)
                                     ? FromThread
                                     : FromCounter);
        });
  };
  auto IsScaled = [&](const Event &Access) {
    return llvm::any_of(hostPartsOf(Access.Offset), [&](Formula Part) {
      return Part->Is == Op::Mul && !Part->Operands[1]->isConstant() &&
             isMadeFrom(Part, All[0]);
    });
  };
  auto IsSafe = [&](const Event &Access) {
    return !IsScaled(Access) &&
           (IsBounded(Access) || isMadeFrom(Access.Offset, All[0]));
  };
  return IsSafe(Earlier) && IsSafe(Later) &&
                 (IsBounded(Earlier) || IsBounded(Later))
             ? All[0]
             : nullptr;
}

World GenericValues::make(llvm::ArrayRef<Formula> Smalls, unsigned Way,
                          bool IsSecond) {
  World Made{Count++};
  for (auto [Position, Variable] : llvm::enumerate(Variables)) {
    // No variable may keep its value, nor all move alike.
    const size_t Step =
        Position +
        (IsSecond ? 1 + ((5 * Position + 6) % (LargeFactors.size() - 1)) : 0);
    int64_t Wanted = LargeUnit * LargeFactors[Step % LargeFactors.size()];
    if (llvm::is_contained(Totals, Variable))
      Wanted *= LargeUnit * LargeUnit;
    if (const size_t Index = llvm::find(Smalls, Variable) - Smalls.begin();
        Index < Smalls.size()) {
      const size_t Digit = Index % SmallValues.size();
      Wanted = Way == 0   ? EqualSmallValue
               : Way == 1 ? SmallValues[Digit]
                          : SmallValues[SmallValues.size() - 1 - Digit];
    }
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      if (Traced.GridShape[Axis] == Variable &&
          llvm::none_of(Traced.Variables, [&](const auto &Named) {
            return Named.first == Variable;
          }))
        Wanted = SeveralBlocks[Axis] ? AssumedBlocks : 1;
    Made.Values[Variable] = Allowed.nearest(Variable, Wanted);
  }
  return Made;
}

llvm::ArrayRef<GenericValues::Twins>
GenericValues::worldsFor(const Event &Earlier, const Event &Later) {
  std::vector<Formula> Smalls = divisorsIn({Earlier.Offset, Later.Offset});
  if (const Formula Bound =
          Smalls.empty() ? soleBound(Earlier, Later) : nullptr)
    Smalls = {Bound};
  auto [Entry, IsNew] = Known.try_emplace(Smalls);
  for (unsigned Way = 0; IsNew && Way < (Smalls.empty() ? 1 : SmallWays); ++Way)
    Entry->second.push_back(
        {make(Smalls, Way, false), make(Smalls, Way, true), !Smalls.empty()});
  return Entry->second;
}

bool GenericValues::hasBlock(const World &In, const Triple &Block) const {
  for (auto [Index, Extent] : llvm::zip(Block, Traced.GridShape))
    if (Index > 0 && Index >= evaluate(Extent, In.Values).value_or(0))
      return false;
  if (Block == Triple{} || !HasLaunch)
    return true;
  // The host may come to this launch only when one block is enough.
  const std::vector<Formula> InGrid = variablesOf(Traced.GridShape, FromHost);
  return llvm::none_of(Traced.Tested, [&](Formula Test) {
    const bool HasConstant = llvm::any_of(Test->Operands, [](Formula Operand) {
      return Operand && Operand->isConstant();
    });
    return HasConstant && evaluate(Test, In.Values) == 0 &&
           llvm::any_of(InGrid,
                        [&](Formula Each) { return isMadeFrom(Test, Each); });
  });
}

Formula GenericValues::withNumbersForData(Formula Offset, bool IsClashing) {
  constexpr int64_t Modulus = 1000003;
  constexpr unsigned Replaced = FromData | FromUnknown;
  Formulas &Make = Traced.Make;
  Replacements Numbers;
  for (const Formula Part : partsOf(
           Offset, [](Formula Each) { return Each->dependsOn(Replaced); })) {
    const bool IsLost = Part->Is == Op::Variable && Part->dependsOn(Replaced);
    if (Part->Is != Op::Data && !(IsLost && IsClashing))
      continue;
    if (IsClashing && (Part->dependsOn(FromThread | FromBlock | FromCounter) ||
                       isLost(Part))) {
      Numbers[Part] = Make.constant(0);
      continue;
    }
    Formula Mixed = Make.constant(std::abs(Part->Value % Modulus));
    for (const Formula Operand : Part->Operands)
      if (Operand && (isLost(Part) || !Operand->dependsOn(FromUnknown) ||
                      Operand->Is != Op::Variable))
        Mixed = Make.apply(
            Op::Rem,
            Make.apply(
                Op::Mul,
                Make.add(Mixed, Make.substitute(Operand, Numbers, Replaced)),
                7919),
            Modulus);
    Numbers[Part] = Mixed;
  }
  return Make.substitute(Offset, Numbers, Replaced);
}

} // namespace cudatidy::kernel
