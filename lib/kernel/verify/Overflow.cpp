#include "kernel/Overflow.h"
#include "kernel/DeviceCall.h"
#include "kernel/trace/HostValues.h"
#include "kernel/verify/LaunchSyntax.h"
#include "kernel/verify/Sizes.h"
#include "kernel/verify/StrideLoops.h"
#include "symbolic/Integers.h"

using namespace clang;

namespace cudatidy::kernel {
namespace {

constexpr Range AnySize{0, int64_t{1} << 40};
/// For sizes that can be large: as several, as two, and as the only factor.
constexpr std::array<int64_t, 3> LargeSizes{2048, 1 << 17, 5000000000};
constexpr int64_t LargeTotal = int64_t{1} << 33;
constexpr int64_t ModestSize = 32, ModestWidth = 256, AmpleBlocks = 1 << 17;
/// A comparison with this much is the host's own care for 32 bits.
constexpr int64_t NearOverflow = 1 << 30;

class OverflowFinder {
public:
  OverflowFinder(Session &Search, Trace &Traced, const Launch *From)
      : Search(Search), Traced(Traced), Make(Traced.Make), From(From),
        Allowed(Search.Logic, Traced) {}

  std::optional<Overflow> check(const NarrowStep &Step);
  std::optional<Overflow> checkCounter(SourceLocation LoopAt);

private:
  bool isWide(Formula Variable) const;
  bool isWideInKernel(Formula Variable) const;
  bool hasWideTwin(const NarrowStep &Step) const;
  bool isMeantWide(const NarrowStep &Step, const Expansion &Terms) const;
  std::optional<Model> witness(Formula Fault, bool AreAllLarge);
  Overflow describe(Formula Exact, const Model &Values) const;

  Session &Search;
  Trace &Traced;
  Formulas &Make;
  const Launch *From;
  AllowedValues Allowed;
};

} // namespace

bool OverflowFinder::isWideInKernel(Formula Variable) const {
  return llvm::any_of(Traced.TypedArguments, [&](const auto &Each) {
    return Each.second.isWide() &&
           llvm::is_contained(variablesOf(Each.first, FromHost), Variable);
  });
}

bool OverflowFinder::isWide(Formula Variable) const {
  const HostUnknown *Source = sourceOf(Traced, From, Variable);
  return Source ? Source->Type.isWide() : isWideInKernel(Variable);
}

// Sizes that do not fit the kernel's parameters are a fault of the host's.
std::optional<Model> OverflowFinder::witness(Formula Fault, bool AreAllLarge) {
  Fault = withinLaunch(Traced, Make.surely(Make.withoutOverflow(Fault)));
  if (Fault->is(0))
    return std::nullopt;
  const std::vector<Formula> Variables = variablesOf(Fault, FromHost);
  Formula Possible = assumptionsOn(Traced, Variables);
  for (const auto &[Given, Type] : Traced.TypedArguments)
    Possible = Make.both(Possible, Make.negate(Make.overflows(Given, Type)));
  // What is divided by a size is a product of sizes itself.
  std::vector<Formula> Totals;
  for (const Formula Part :
       partsOf(Fault, [](Formula Each) { return Each->dependsOn(FromHost); }))
    if (Part->Is == Op::Div && Part->Operands[0]->Is == Op::Variable &&
        Part->Operands[1]->Is == Op::Variable && isWide(Part->Operands[1]))
      Totals.push_back(Part->Operands[0]);
  const bool HasOneWide = llvm::count_if(Variables, [&](Formula Each) {
                            return isWide(Each);
                          }) == 1;
  for (const int64_t Large : ArrayRef(LargeSizes)
                                 .take_front(Variables.empty() ? 1
                                             : HasOneWide      ? 3
                                                               : 2)) {
    Model Values;
    Replacements Fixed;
    for (const Formula Each : Variables) {
      const int64_t Wanted =
          llvm::is_contained(Traced.BlockShape, Each)
              ? (Each == Traced.BlockShape[0] ? ModestWidth : 1)
          : !From && llvm::is_contained(Traced.GridShape, Each) ? AmpleBlocks
          : isWide(Each) && llvm::is_contained(Totals, Each)    ? LargeTotal
          : AreAllLarge || isWide(Each)                         ? Large
                                                                : ModestSize;
      Values[Each] = Allowed.nearest(Each, Wanted);
      Fixed[Each] = Make.constant(Values[Each]);
    }
    if (evaluate(Make.withoutOverflow(Possible), Values) == 0 ||
        llvm::any_of(Variables, [&](Formula Each) {
          return Values[Each] > (isWide(Each) ? LargeTotal : AmpleBlocks);
        }))
      continue;
    if (std::optional<Model> Found =
            Search.Logic.solve(Make.substitute(Fault, Fixed, FromHost))) {
      Found->insert(Values.begin(), Values.end());
      return Found;
    }
  }
  return std::nullopt;
}

Overflow OverflowFinder::describe(Formula Exact, const Model &Values) const {
  Overflow Found{
      .Value = evaluate(Make.withoutOverflow(Exact), Values).value_or(0),
      .With = namesFor(Traced, Values),
      .Block = evaluate(Traced.Block, Values),
      .GridShape = evaluate(Traced.GridShape, Values),
      .IsCertain =
          llvm::none_of(llvm::make_first_range(Values),
                        [](Formula Each) { return Each->dependsOn(FromHost); }),
      .LaunchAt = From ? From->Site->getBeginLoc() : SourceLocation()};
  for (const auto &[Variable, Name] : Traced.Variables) {
    if (!Found.WideName.empty() || !Values.contains(Variable))
      continue;
    if (const HostUnknown *Source = sourceOf(Traced, From, Variable);
        Source && Source->Type.isWide()) {
      Found.WideName = Name;
      Found.WideAt = Source->At;
    }
  }
  return Found;
}

// Whether some term is an index of blocks, rows or loaded values times a size.
static bool scalesIndex(const Trace &Traced, const Expansion &Offset,
                        unsigned Index) {
  return llvm::any_of(Offset.terms(), [&](const Expansion::Term &Each) {
    return llvm::any_of(Each.Atoms,
                        [&](Formula Atom) {
                          return Atom->dependsOn(Index) &&
                                 (Atom->Is == Op::Variable || isLoad(Atom));
                        }) &&
           llvm::any_of(Each.Atoms, [&](Formula Atom) {
             return !Atom->dependsOn(~FromHost) &&
                    !llvm::is_contained(Traced.BlockShape, Atom);
           });
  });
}

// Whether the kernel takes care to widen the same block's index: for the same
// size, or for another stride of one struct of arguments.
bool OverflowFinder::hasWideTwin(const NarrowStep &Step) const {
  auto StructOf = [&](Formula Size) {
    for (const auto &[Given, Name] : Traced.Arguments)
      if (Given == Size && StringRef(Name).contains('.'))
        return StringRef(Name).rsplit('.').first;
    return StringRef();
  };
  const Expansion Own(Step.Exact);
  for (const NarrowStep &Other : Traced.NarrowSteps) {
    if (!Other.Type.isWide())
      continue;
    const Expansion Wide(Other.Exact);
    // An offset that is wide in its outer part says that one slice is small.
    const Expansion Outer = Wide - Own;
    if (Outer.dependsOn(FromBlock) &&
        llvm::none_of(variablesOf(Step.Exact, FromPosition),
                      [&](Formula Each) { return Outer.has(Each); }))
      continue;
    for (const Formula Block : Traced.Block) {
      const Expansion Size = Own.coefficientOf(Block);
      const Expansion Twin = Wide.coefficientOf(Block);
      if (!Size.dependsOn(FromHost) || !Twin.dependsOn(FromHost))
        continue;
      const StringRef Struct = StructOf(Size.formula(Make));
      if (Size == Twin ||
          (!Struct.empty() && Struct == StructOf(Twin.formula(Make)) &&
           Traced.Buffers[Step.In].Element == Traced.Buffers[Other.In].Element))
        return true;
    }
  }
  return false;
}

// Whether 64 bits elsewhere in the kernel say that the offset can be large.
bool OverflowFinder::isMeantWide(const NarrowStep &Step,
                                 const Expansion &Terms) const {
  if (Step.IsConverted)
    return scalesIndex(Traced, Terms, FromBlock | FromData) &&
           llvm::any_of(variablesOf(Step.Exact, FromHost),
                        [&](Formula Each) { return isWide(Each); });
  auto IsFactor = [&](Formula Given) {
    return Terms.has(Given) && !llvm::is_contained(Traced.GridShape, Given);
  };
  return scalesIndex(Traced, Terms, FromBlock) &&
         (hasWideTwin(Step) ||
          (Step.IsWidened &&
           llvm::any_of(llvm::make_first_range(Traced.TypedArguments),
                        IsFactor)));
}

std::optional<Overflow> OverflowFinder::check(const NarrowStep &Step) {
  const Buffer &In = Traced.Buffers[Step.In];
  const Expansion Terms(Step.Exact);
  Formula Exact = Step.Exact;
  Formula Fault = Make.both(
      Step.Guard,
      Make.apply(Op::Less, Make.constant(Step.Type.range().High), Exact));
  const bool IsSized = In.Bytes && In.Bytes->isConstant();
  if (IsSized)
    Fault = Make.both(
        Fault, Make.apply(Op::Less, Exact,
                          Make.apply(Op::Div, In.Bytes, In.ElementBytes)));
  // A loaded index may be that of any row.
  if (IsSized || (Step.IsConverted && scalesIndex(Traced, Terms, FromData))) {
    Replacements Rows;
    for (const Expansion::Term &Each : Terms.terms())
      for (const Formula Atom : Each.Atoms)
        if (isLoad(Atom))
          Rows.try_emplace(
              Atom, Make.variable(FromCounter, {0, IsSized ? Atom->Bounds.High
                                                           : AmpleBlocks}));
    Fault = Make.substitute(Fault, Rows, FromData);
    Exact = Make.substitute(Exact, Rows, FromData);
  }

  const std::vector<Formula> Sizes =
      variablesOf(withinLaunch(Traced, Fault), FromHost);
  const bool IsScaled = scalesIndex(Traced, Terms, FromBlock);
  const bool IsMeantWide = isMeantWide(Step, Terms);
  const bool HasWideBound =
      Step.Type.IsSigned && Traced.GridShape[1]->is(1) &&
      llvm::any_of(limitsDemandedBy(Step.Guard), [&](const Limit &Guard) {
        return Guard.Index == Terms &&
               llvm::any_of(variablesOf(Guard.Count.formula(Make), FromHost),
                            [&](Formula Each) { return isWideInKernel(Each); });
      });
  // A thread for each pixel is no sign of size, whatever type the sides have.
  const bool IsImage =
      !Traced.GridShape[1]->is(1) && scalesIndex(Traced, Terms, FromThread);
  auto IsWide = [&](Formula Each) { return isWide(Each); };
  const bool HasWideFactors =
      IsScaled &&
      (IsImage ? llvm::count_if(Traced.GridShape,
                                [&](Formula Blocks) {
                                  return llvm::any_of(
                                      variablesOf(Blocks, FromHost), IsWide);
                                }) == 3
               : llvm::count_if(Sizes, IsWide) > 1);
  if (!Sizes.empty() && !IsMeantWide &&
      (!From || (!HasWideFactors && !HasWideBound) || Step.IsConverted))
    return std::nullopt;
  const std::optional<Model> Values = witness(Fault, IsMeantWide);
  if (!Values)
    return std::nullopt;
  Overflow Found = describe(Exact, *Values);
  if (Found.Value <= Step.Type.range().High)
    return std::nullopt;
  Found.Is =
      Step.IsConverted ? Overflow::Kind::Offset : Overflow::Kind::Arithmetic;
  Found.Where = Step.Where;
  Found.Type = Step.Type;
  Found.Buffer = In.Name;
  return Found;
}

std::optional<Overflow> OverflowFinder::checkCounter(SourceLocation LoopAt) {
  for (const CountedLoop &Loop : Traced.Loops) {
    if (Loop.At != LoopAt)
      continue;
    for (const Limit &Bound : limitsDemandedBy(Loop.Condition)) {
      const Formula Count = Bound.Count.formula(Make);
      const std::optional<Model> Values =
          witness(Make.apply(Op::Less,
                             Make.constant(Loop.IndexType.range().High), Count),
                  false);
      if (!Values)
        continue;
      Overflow Found = describe(Count, *Values);
      Found.Is = Overflow::Kind::Counter;
      Found.Where = {Loop.At};
      Found.Type = Loop.IndexType;
      return Found;
    }
  }
  return std::nullopt;
}

// The loops in which the grid strides to a 64-bit bound with a 32-bit counter.
static std::vector<SourceLocation> narrowLoopsOf(Session &Search,
                                                 const FunctionDecl &Kernel) {
  std::vector<SourceLocation> Found;
  if (!llvm::is_contained(Search.Uses.of(Kernel).ReadsGrid, true))
    return Found;
  const std::unique_ptr<Trace> Open = Search.trace(Kernel, {});
  for (const CountedLoop &Loop : Open->Loops)
    if (Loop.IndexType.Width == 32 && Loop.BoundType.isWide())
      if (const std::optional<Stride> Each = strideOf(*Open, Loop);
          Each && Each->Bound.Index.dependsOn(FromThread))
        Found.push_back(Loop.At);
  return Found;
}

// The host's test may be of a total that the launch does not show.
static bool caresForWidth(const facts::Unit &Unit, const Launch &From) {
  const LaunchSyntax Around(Unit, From);
  return Around.mentions("canUse32BitIndexMath") ||
         Around.find([&](const Expr &E) {
           const std::optional<facts::Binary> Test = facts::asBinary(E);
           return Test && BinaryOperator::isRelationalOp(Test->Opcode) &&
                  (Unit.constantOf(*Test->Left) >= NearOverflow ||
                   Unit.constantOf(*Test->Right) >= NearOverflow);
         });
}

// One for the kernel: its offsets are all cured in the same way.
static std::optional<Overflow> checkKernel(Session &Search,
                                           const FunctionDecl &Kernel,
                                           const Launch *From,
                                           ArrayRef<SourceLocation> Loops) {
  Setting Under = Search.openSetting(Kernel, From);
  Under.FollowsLoadedPointers = Under.RecordsNarrowSteps = true;
  Under.Sizes = AnySize;
  const std::unique_ptr<Trace> Traced = Search.trace(Kernel, Under);
  OverflowFinder Finder(Search, *Traced, From);
  std::optional<Overflow> Found;
  for (const SourceLocation LoopAt : Loops)
    if (!Found)
      Found = Finder.checkCounter(LoopAt);
  std::set<std::pair<Formula, Formula>> Seen;
  for (const NarrowStep &Step : Traced->NarrowSteps)
    if (!Found && !Step.Type.isWide() &&
        Seen.emplace(Step.Exact, Step.Guard).second)
      Found = Finder.check(Step);
  if (Found && From &&
      (!Search.canHappen(*From) ||
       (!Found->IsCertain && caresForWidth(Search.Code.Unit, *From))))
    return std::nullopt;
  return Found;
}

// A size that the host narrows and then hands over in 64 bits again is meant to
// be large.
static std::optional<Overflow> checkHost(Session &Search, const Launch &From,
                                         const Narrowing &Each,
                                         bool ReportsNarrowing) {
  const bool IsWidenedAgain =
      From.Kernel && Each.ReachesArgument &&
      llvm::any_of(From.Arguments, [&](const Argument &Given) {
        return Given.Value == Each.Reaches && Given.Members.empty() &&
               Given.Parameter < From.Kernel->getNumParams() &&
               integerTypeOf(
                   From.Kernel->getParamDecl(Given.Parameter)->getType(),
                   Search.Code.Unit.context())
                   .isWide();
      });
  if (Each.To.Width != 32 ||
      (!Each.Exact->isConstant() && !ReportsNarrowing && !IsWidenedAgain))
    return std::nullopt;
  Formulas Make;
  HostValues Host(Make, &From, {}, AnySize);
  const Formula Exact = Host.read(Each.Exact);
  Formula Fault =
      Make.apply(Op::Less, Make.constant(Each.To.range().High), Exact);
  for (const Formula Tested : From.Assumptions)
    Fault = Make.both(Fault, Make.truth(Host.read(Tested)));
  // A size that also makes the block is a small one.
  for (const Formula Width : From.Block)
    if (Width)
      Fault = Make.both(
          Fault, Make.apply(Op::LessEqual, Host.read(Width), MaxBlockThreads));
  Model Hints;
  const std::vector<Formula> Sizes = variablesOf(Each.Exact, FromHost);
  const bool HasWideSize = llvm::all_of(Sizes, [&](Formula Size) {
    return From.unknown(Size) && From.unknown(Size)->Type.isWide();
  });
  for (const Formula Size : Sizes)
    Hints[Host.read(Size)] = LargeSizes[Sizes.size() == 1 ? 2 : 1];
  const std::optional<Model> Values =
      HasWideSize ? Search.Logic.solve(Fault, Hints) : std::nullopt;
  if (!Values || (!Sizes.empty() && caresForWidth(Search.Code.Unit, From)))
    return std::nullopt;
  Overflow Found{.Is = Overflow::Kind::Size,
                 .Where = {Each.At->getBeginLoc()},
                 .Type = Each.To,
                 .Value = evaluate(Exact, *Values).value_or(0),
                 .IsCertain = Sizes.empty(),
                 .LaunchAt = From.Site->getBeginLoc()};
  for (const Formula Size : Sizes)
    if (const std::string &Name = From.unknown(Size)->Name; !Name.empty())
      Found.With.emplace_back(Name, Values->lookup(Host.read(Size)));
  return Found;
}

static std::vector<Overflow> overflowsIn(Session &Search) {
  for (const Root &Kernel : Search.Instances) {
    const std::vector<SourceLocation> Loops =
        narrowLoopsOf(Search, *Kernel.Function);
    std::vector<const Launch *> Launches = Kernel.Launches;
    if (Launches.empty())
      Launches.push_back(nullptr);
    for (const Launch *From : Launches)
      if (std::optional<Overflow> Fault =
              checkKernel(Search, *Kernel.Function, From, Loops))
        return {std::move(*Fault)};
  }
  return {};
}

template <bool ReportsNarrowing>
static std::vector<Overflow> narrowedSizesIn(Session &Search) {
  std::vector<Overflow> Found;
  std::set<SourceLocation> Reported;
  for (const Launch *From : Search.launches())
    for (const Narrowing &Each : From->Narrowings) {
      if (Reported.contains(Each.At->getBeginLoc()))
        continue;
      if (std::optional<Overflow> Fault =
              checkHost(Search, *From, Each, ReportsNarrowing)) {
        Reported.insert(Fault->Where.At);
        Found.push_back(std::move(*Fault));
      }
    }
  return Found;
}

std::vector<Overflow> findOverflows(const Subject &Code,
                                    bool ReportsNarrowing) {
  std::vector<Overflow> Found =
      searchEach(Code, "overflows", Code.kernels(), overflowsIn);
  llvm::append_range(Found,
                     searchEach(Code, "narrowed sizes", Code.eachLaunch(),
                                ReportsNarrowing ? narrowedSizesIn<true>
                                                 : narrowedSizesIn<false>));
  return firstOfEach(std::move(Found),
                     [](const Overflow &Each) { return Each.Where.At; });
}

} // namespace cudatidy::kernel
