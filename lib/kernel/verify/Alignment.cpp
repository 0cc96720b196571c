#include "facts/CallSites.h"
#include "kernel/Verifier.h"
#include "kernel/verify/Actors.h"
#include "kernel/verify/Session.h"
#include "kernel/verify/Sizes.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/bit.h"

using namespace clang;

namespace cudatidy::kernel {
namespace {

/// More than any access needs.
constexpr int64_t AnyAlignment = 256;
/// Stands for a size of which nothing says that it is uneven.
constexpr int64_t EvenSize = 4096, UsualWidth = 128;
constexpr size_t MostUnevenSizes = 3;

/// A variable, and the values that the code gives reason to try.
struct Trial {
  Formula Variable;
  std::vector<int64_t> Values;
};

/// Looks for a thread and sizes for which a wide access is off its boundary.
class MisalignmentFinder {
public:
  MisalignmentFinder(Solver &Logic, Trace &Traced, const Launch *From)
      : Traced(Traced), From(From), Allowed(Logic, Traced) {}

  std::optional<MisalignedAccess> faultAt(const Event &Access);

private:
  int64_t factorOf(Formula F);
  bool hasRemainder(Formula Variable, const Event &Access) const;
  bool isDivided(Formula Variable) const;
  std::vector<Trial> trialsFor(const Event &Access) const;
  std::optional<int64_t> misalignedOffset(const Event &Access, Program &Steps,
                                          const Model &Sizes) const;

  Trace &Traced;
  const Launch *From;
  AllowedValues Allowed;
  llvm::DenseMap<Formula, int64_t> Factors;
};

} // namespace

// A power of two that surely divides the number.
int64_t MisalignmentFinder::factorOf(Formula F) {
  if (F->isConstant())
    return F->is(0) ? AnyAlignment
                    : std::min(AnyAlignment, F->Value & -F->Value);
  if (const int64_t Known = Factors.lookup(F))
    return Known;
  const auto [First, Second, Third] = F->Operands;
  int64_t Factor = 1;
  if (F->Is == Op::Add)
    Factor = std::min(factorOf(First), factorOf(Second));
  else if (F->Is == Op::Mul)
    Factor = std::min(AnyAlignment, factorOf(First) * factorOf(Second));
  else if (F->Is == Op::Select)
    Factor = std::min(factorOf(Second), factorOf(Third));
  else if (F->Is == Op::Wrap)
    Factor = factorOf(First);
  return Factors[F] = Factor;
}

static bool isSmallPowerOfTwo(Formula F) {
  return F->isConstant() && F->Value > 1 && F->Value <= 16 &&
         llvm::isPowerOf2_64(F->Value);
}

// `n % 4` or `n / 4 * 4`, of a number that the variable is part of.
static bool splitsRemainder(ArrayRef<Formula> Roots, Formula Variable) {
  auto HasHost = [](Formula Part) { return Part->dependsOn(FromHost); };
  return llvm::any_of(partsOf(Roots, HasHost), [&](Formula Part) {
    if (Part->dependsOn(~FromHost) || !isMadeFrom(Part, Variable))
      return false;
    if (Part->Is == Op::Rem)
      return isSmallPowerOfTwo(Part->Operands[1]);
    if (Part->Is == Op::BitAnd)
      return Part->Operands[1]->isConstant();
    const Formula Quotient = Part->Is == Op::Mul ? Part->Operands[0] : nullptr;
    return Quotient && Quotient->Is == Op::Div &&
           isSmallPowerOfTwo(Quotient->Operands[1]) &&
           Quotient->Operands[1] == Part->Operands[1] &&
           Quotient->Operands[0]->Is != Op::Add;
  });
}

// The host's test of a remainder is its whole word on what may be uneven.
// Single elements that the kernel takes after the wide ones say that the count
// may be.
bool MisalignmentFinder::hasRemainder(Formula Variable,
                                      const Event &Access) const {
  if (From && From->HasHiddenAssumptions)
    return false;
  if (splitsRemainder(Traced.Tested, Variable))
    return true;
  return llvm::any_of(Traced.Events, [&](const Event &Narrow) {
    return Narrow.isAccess() && Narrow.In == Access.In &&
           Narrow.Alignment < Access.Alignment &&
           splitsRemainder(Narrow.Guard, Variable);
  });
}

// Code that counts a size in fours expects it to divide.
bool MisalignmentFinder::isDivided(Formula Variable) const {
  std::vector<Formula> All(Traced.GridShape.begin(), Traced.GridShape.end());
  llvm::append_range(All, Traced.BlockShape);
  llvm::append_range(All, llvm::make_first_range(Traced.Arguments));
  for (const Event &Each : Traced.Events)
    All.insert(All.end(), {Each.Guard, Each.Offset});
  auto HasHost = [](Formula Part) { return Part->dependsOn(FromHost); };
  return llvm::any_of(partsOf(All, HasHost), [&](Formula Part) {
    return (Part->Is == Op::Div || Part->Is == Op::Shr) &&
           Part->Operands[1]->isConstant() &&
           !Part->Operands[0]->dependsOn(~FromHost) &&
           isMadeFrom(Part->Operands[0], Variable);
  });
}

// The addends of an offset that are the same for all threads.
static void addFixedTerms(Formula Sum, std::vector<Formula> &Terms) {
  if (!Sum->dependsOn(~FromHost)) {
    Terms.push_back(Sum);
  } else if (Sum->Is == Op::Add) {
    for (const Formula Term : ArrayRef(Sum->Operands).take_front(2))
      if (Term->dependsOn(FromHost))
        addFixedTerms(Term, Terms);
  } else if (Sum->Is == Op::Wrap ||
             (Sum->Is == Op::Mul && Sum->Operands[1]->isConstant())) {
    addFixedTerms(Sum->Operands[0], Terms);
  }
}

std::vector<Trial> MisalignmentFinder::trialsFor(const Event &Access) const {
  const Buffer &In = Traced.Buffers[Access.In];
  // An array that follows another in one piece of memory starts where that
  // ends.
  std::vector<Formula> Carved;
  if (In.Is == Buffer::Kind::DynamicShared)
    addFixedTerms(Access.Offset, Carved);
  else if (Access.Bytes == In.ElementBytes && !In.Element.isNull() &&
           In.Element->isScalarType())
    Carved.push_back(In.Start);
  Carved = variablesOf(Carved, FromHost);

  std::vector<Trial> Trials;
  for (const Formula Variable : variablesOf(Access.Offset, FromHost)) {
    if (Trials.size() == MostUnevenSizes)
      break;
    // A block is as wide as whole warps, but may have any number of rows.
    if (Traced.BlockShape[0] == Variable)
      continue;
    if (hasRemainder(Variable, Access))
      Trials.push_back({Variable, {1024, 1025, 1026, 1028}});
    else if (llvm::is_contained(Carved, Variable))
      Trials.push_back({Variable, isDivided(Variable)
                                      ? std::vector<int64_t>{1024, 768, 384}
                                      : std::vector<int64_t>{32, 3}});
  }
  return Trials;
}

std::optional<int64_t>
MisalignmentFinder::misalignedOffset(const Event &Access, Program &Steps,
                                     const Model &Sizes) const {
  Steps.set(Sizes);
  const std::vector<Formula> Indices =
      variablesOf({Access.Offset, Access.Guard, Access.IsAlive},
                  FromThread | FromBlock | FromCounter);
  auto Extent = [&](Formula Index) -> Formula {
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      if (Index == Traced.Thread[Axis] || Index == Traced.Block[Axis])
        return Index == Traced.Thread[Axis] ? Traced.BlockShape[Axis]
                                            : Traced.GridShape[Axis];
    return nullptr;
  };
  // An array of its own is there to be used, whatever data decides when. Other
  // tests that have no value here may be of the address.
  const Buffer &In = Traced.Buffers[Access.In];
  const bool IsAnyDataFine =
      In.isShared() && Access.Bytes == In.ElementBytes &&
      evaluate(In.Start, Sizes).value_or(0) % Access.Alignment != 0;
  // The first thread, and then each index in turn at one.
  for (size_t Raised = 0; Raised <= Indices.size(); ++Raised) {
    for (auto [Position, Index] : llvm::enumerate(Indices))
      Steps.set(Index, Position + 1 == Raised ? 1 : 0);
    if (const Formula Count =
            Raised > 0 ? Extent(Indices[Raised - 1]) : nullptr;
        Count && evaluate(Count, Sizes).value_or(2) < 2)
      continue;
    Steps.run();
    const std::optional<int64_t> Offset = Steps.valueOf(Access.Offset);
    if (Offset && *Offset % Access.Alignment != 0 && *Offset >= 0 &&
        Steps.valueOf(Access.Guard).value_or(IsAnyDataFine) != 0 &&
        Steps.valueOf(Access.IsAlive).value_or(IsAnyDataFine) != 0)
      return Offset;
  }
  return std::nullopt;
}

// A quotient of sizes that were only made up may come out as anything.
static bool dividesSizes(Formula Offset, ArrayRef<Trial> Trials) {
  auto HasHost = [](Formula Part) { return Part->dependsOn(FromHost); };
  auto IsTried = [&](Formula Variable) {
    return llvm::any_of(
        Trials, [&](const Trial &Each) { return Each.Variable == Variable; });
  };
  return llvm::any_of(partsOf(Offset, HasHost), [&](Formula Part) {
    return (Part->Is == Op::Div || Part->Is == Op::Shr) && HasHost(Part) &&
           (!Part->Operands[1]->isConstant() ||
            !llvm::all_of(variablesOf(Part, FromHost), IsTried));
  });
}

std::optional<MisalignedAccess>
MisalignmentFinder::faultAt(const Event &Access) {
  const Buffer &In = Traced.Buffers[Access.In];
  if (factorOf(Access.Offset) >= Access.Alignment || In.HasMixedUnits ||
      In.IsPacked || In.IsElementGuessed ||
      Access.Offset->dependsOn(FromUnsure))
    return std::nullopt;
  // The host may have looked at the address.
  if (From && !In.Start->is(0) && !In.isShared() && From->HasHiddenAssumptions)
    return std::nullopt;

  const std::vector<Trial> Trials = trialsFor(Access);
  if ((Trials.empty() || !In.isShared()) && dividesSizes(Access.Offset, Trials))
    return std::nullopt;
  std::vector<Formula> Roots{Access.Offset, Access.Guard, Access.IsAlive};
  Program Steps(Roots);
  llvm::append_range(Roots, Traced.BlockShape);
  Model Sizes;
  for (const Formula Variable : variablesOf(Roots, FromHost))
    Sizes[Variable] = Allowed.nearest(
        Variable, llvm::is_contained(Traced.BlockShape, Variable) ? UsualWidth
                                                                  : EvenSize);
  size_t Combinations = 1;
  for (const Trial &Each : Trials)
    Combinations *= Each.Values.size();
  for (size_t Number = 0; Number < Combinations; ++Number) {
    size_t Digits = Number;
    for (const auto &[Variable, Values] : Trials)
      Sizes[Variable] = Allowed.nearest(
          Variable, Values[std::exchange(Digits, Digits / Values.size()) %
                           Values.size()]);
    if (llvm::any_of(Traced.Tested,
                     [&](Formula Test) { return evaluate(Test, Sizes) == 0; }))
      continue;
    const std::optional<int64_t> Offset =
        misalignedOffset(Access, Steps, Sizes);
    if (!Offset)
      continue;
    return MisalignedAccess{
        .Where = {Access.At, Access.CalledAt},
        .Writes = Access.Is != Event::Kind::Read,
        .IsShared = In.isShared(),
        .Buffer = In.Name,
        .Alignment = Access.Alignment,
        .Offset = *Offset,
        .With = Trials.empty() ? NamedValues()
                               : namedValues(Traced, Access.Offset, Sizes),
        .IsCertain = Trials.empty(),
        .MadeAt = In.Start->is(0) ? SourceLocation() : In.MadeAt};
  }
  return std::nullopt;
}

// A host that takes addresses for numbers may pick its launches by them.
static bool hostLooksAtAddresses(const facts::Unit &Unit) {
  SmallVector<const Stmt *, 32> Pending;
  for (const FunctionDecl *Each : facts::functionsWithLinked(Unit))
    if (!Each->hasAttr<CUDAGlobalAttr>())
      Pending.push_back(Each->getBody());
  while (!Pending.empty()) {
    const Stmt *Next = Pending.pop_back_val();
    if (const auto *Cast = dyn_cast_or_null<CastExpr>(Next);
        Cast && Cast->getCastKind() == CK_PointerToIntegral)
      return true;
    if (Next)
      llvm::append_range(Pending, Next->children());
  }
  return false;
}

static std::vector<MisalignedAccess> misalignedAccessesIn(Session &Search) {
  std::vector<MisalignedAccess> Found;
  llvm::DenseSet<std::pair<SourceLocation, SourceLocation>> Reported;
  for (Root Kernel : Search.Instances) {
    if (Kernel.Launches.empty())
      Kernel.Launches.push_back(nullptr);
    for (const Launch *From : Kernel.Launches) {
      // A pointer is on its own type's boundary, unless the host has moved it.
      if (!Search.Uses.of(*Kernel.Function).Reinterprets &&
          (!From || llvm::all_of(From->Arguments, [](const Argument &Each) {
            return !Each.OffsetBytes || Each.OffsetBytes->is(0);
          })))
        continue;
      Setting Under = Search.openSetting(*Kernel.Function, From);
      Under.SeparatesCarvedArrays = true;
      const std::unique_ptr<Trace> Traced =
          Search.trace(*Kernel.Function, Under);
      MisalignmentFinder Finder(Search.Logic, *Traced, From);
      std::set<unsigned> Faulty;
      std::set<std::array<Formula, 2>> Tried;
      for (const Event &Access : Traced->Events) {
        if (!Access.isAccess() || Access.Alignment <= 1 ||
            Faulty.contains(Access.In) ||
            !Tried.insert({Access.Offset, Access.Guard}).second)
          continue;
        std::optional<MisalignedAccess> Each = Finder.faultAt(Access);
        if (!Each || (From && !Search.canHappen(*From)))
          continue;
        Faulty.insert(Access.In);
        if (!Each->IsShared && Each->MadeAt.isValid() &&
            hostLooksAtAddresses(Search.Code.Unit))
          continue;
        Each->KernelAt = Kernel.Function->getLocation();
        if (From)
          Each->LaunchAt = From->Site->getBeginLoc();
        if (Reported.insert({Access.At, Each->KernelAt}).second)
          Found.push_back(std::move(*Each));
      }
    }
  }
  return Found;
}

std::vector<MisalignedAccess> findMisalignedAccesses(const Subject &Code) {
  return searchEach(Code, "misaligned accesses", Code.kernels(),
                    misalignedAccessesIn);
}

} // namespace cudatidy::kernel
