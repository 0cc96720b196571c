// Holds accesses against the sizes that are in view.

#include "kernel/verify/Bounds.h"
#include "kernel/Verifier.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudatidy::kernel {

constexpr size_t MaxNamedArguments = 3;
constexpr int64_t PlainValue = 16;

// An array's size is fixed, but the host may ask for more memory where it gives
// an optional pointer.
static bool asksForOneSize(const Launch &From, ArrayRef<const Launch *> All) {
  return llvm::all_of(llvm::make_pointee_range(All), [&](const Launch &Other) {
    return Other.Site != From.Site || Other.Kernel != From.Kernel ||
           isSame(Other.SharedBytes, From.SharedBytes);
  });
}

BoundsFinder::BoundsFinder(Session &Search, Trace &Traced, const Launch *From)
    : Search(Search), Traced(Traced), Make(Traced.Make), From(From),
      Samples(Search, Traced, From), Limits(limitsTestedIn(Traced)) {
  for (unsigned Axis = 0; From && Axis < 3; ++Axis)
    Roundings[Axis] = roundingOf(Traced, Axis);
  if (!From || asksForOneSize(*From, Search.launches()))
    for (const Buffer &Each : Traced.Buffers)
      if (Each.IsPresent->Is == Op::Data)
        AllPresent[Each.IsPresent] = Make.constant(1);
}

bool BoundsFinder::knowsSizeOf(const Buffer &In) const {
  return In.IsStatic || In.Is != Buffer::Kind::Global ||
         (In.Bytes && !In.IsElementGuessed && Samples.isToldOf(In.Bytes));
}

Formula BoundsFinder::happens(const Event &Access, Formula Condition) {
  Formula Fault = Make.both(isMade(Traced, Access), Condition);
  if (const Buffer &In = Traced.Buffers[Access.In];
      In.Is != Buffer::Kind::Global || !knowsSizeOf(In))
    Fault = Make.substitute(Fault, AllPresent, FromData);
  Fault = withinLaunch(Traced, Make.surely(Fault));
  // A block beyond __launch_bounds__ does not start.
  if (const int64_t Most = From ? From->MostThreads : 0; Most > 0) {
    const auto [X, Y, Z] = Traced.BlockShape;
    Fault = Make.both(
        Fault,
        Make.apply(Op::LessEqual, Make.multiply(Make.multiply(X, Y), Z), Most));
  }
  return Fault;
}

// Gives a loaded index the highest value that the tests before the access
// admit.
Event BoundsFinder::withTestedData(const Event &Access) {
  if (!Access.Offset->dependsOn(FromData))
    return Access;
  const Expansion Offset(Access.Offset);
  Replacements Highest;
  for (const Formula Part : conjunctsOf(isMade(Traced, Access))) {
    if (Part->Is != Op::Less && Part->Is != Op::LessEqual)
      continue;
    const Formula Loaded = Make.beforeWrapping(Part->Operands[0], 32);
    const Formula Bound = Part->Operands[1];
    if (!isLoad(Loaded) || !Offset.has(Loaded) || Bound->dependsOn(~FromHost))
      continue;
    Formula &Most = Highest[Loaded];
    const Formula Admitted =
        Make.apply(Op::Add, Bound, Part->Is == Op::Less ? -1 : 0);
    Most = Most ? Make.apply(Op::Min, Most, Admitted) : Admitted;
  }
  // Two loaded values may well not be at their highest together.
  if (Highest.size() != 1)
    return Access;
  Event Result = Access;
  for (Formula *Part : {&Result.Guard, &Result.IsAlive, &Result.Offset})
    *Part = Make.substitute(*Part, Highest, FromData);
  return Result;
}

OutOfBounds BoundsFinder::describe(const Event &Access,
                                   const Model &Values) const {
  const Buffer &In = Traced.Buffers[Access.In];
  Model All = Values;
  for (const Formula Free : variablesOf(Access.Offset, FromPosition))
    All.try_emplace(Free, 0);
  const std::optional<int64_t> Offset = evaluate(Access.Offset, All);
  return {.Where = {Access.At, Access.CalledAt},
          .Writes = Access.Is != Event::Kind::Read,
          .Element = Offset ? spellElement(In, *Offset, Values) : In.Name,
          .IsShared = In.isShared(),
          .IsDynamic = In.Is == Buffer::Kind::DynamicShared,
          .IsLocal = In.Is == Buffer::Kind::Local,
          .With = namesFor(Traced, Values),
          .Thread = evaluate(Traced.Thread, Values),
          .Block = evaluate(Traced.Block, Values),
          .BlockShape = evaluate(Traced.BlockShape, Values),
          .GridShape = evaluate(Traced.GridShape, Values),
          .LaunchAt = From ? From->Site->getBeginLoc() : SourceLocation()};
}

// Whether the host's variables only decide that an access is made, while
// constants say how far it goes.
static bool isSpannedByConstants(Trace &Traced, const Event &Access) {
  if (Access.Offset->dependsOn(FromHost))
    return false;
  const std::vector<Formula> Own = variablesOf(Access.Offset, FromPosition);
  auto IsUnclamped = [](Formula Part) {
    return Part->Is != Op::Min || !Part->Operands[1]->isConstant();
  };
  return llvm::all_of(conjunctsOf(isMade(Traced, Access)), [&](Formula Test) {
    const std::vector<Formula> Parts = partsOf(Test, IsUnclamped);
    return llvm::none_of(
               Parts,
               [&](Formula Part) { return llvm::is_contained(Own, Part); }) ||
           llvm::none_of(Parts, [](Formula Part) {
             return Part->Is == Op::Variable && Part->dependsOn(FromHost);
           });
  });
}

// Such an access to an array of fixed size is wrong whenever it is made.
std::optional<Model> BoundsFinder::wheneverMade(const Event &Access,
                                                Formula Fault) {
  const Buffer &In = Traced.Buffers[Access.In];
  if (!In.IsStatic || !In.Bytes->isConstant() || !Fault->dependsOn(FromHost) ||
      In.Is == Buffer::Kind::DynamicShared ||
      !isSpannedByConstants(Traced, Access) ||
      Access.Offset->dependsOn(FromBlock))
    return std::nullopt;
  const std::vector<Formula> Threads = variablesOf(Access.Offset, FromThread);
  if (!From && !Threads.empty())
    return std::nullopt;
  const std::vector<Formula> Variables = variablesOf(Fault, FromHost);
  const Formula Possible = assumptionsOn(Traced, Variables);
  Model Hints;
  for (const Formula Each : Variables)
    Hints[Each] = PlainValue;
  std::optional<Model> Values =
      Search.Logic.solve(Make.both(Fault, Possible), Hints);
  for (auto [Thread, Width] : llvm::zip(Traced.Thread, Traced.BlockShape))
    if (Values && llvm::is_contained(Threads, Thread) &&
        !Search.Logic.isImpossible(
            Make.both(Possible, Make.apply(Op::LessEqual, Width,
                                           Values->lookup(Thread)))))
      return std::nullopt;
  return Values;
}

std::optional<OutOfBounds> BoundsFinder::checkSize(const Event &Made,
                                                   bool BeforeStart) {
  const Buffer &In = Traced.Buffers[Made.In];
  if (!In.Bytes || In.HasMixedUnits ||
      (In.IsElementGuessed && In.Is == Buffer::Kind::DynamicShared))
    return std::nullopt;
  const Event Access = BeforeStart ? Made : withTestedData(Made);
  const Formula Fault = happens(
      Access, BeforeStart ? Make.apply(Op::Less, Access.Offset, int64_t{0})
                          : Make.apply(Op::Less, In.Bytes,
                                       Make.add(Access.Offset, Access.Bytes)));
  if (Fault->is(0))
    return std::nullopt;
  const Unknowns Asked = Samples.classify(Fault, In);
  // Two unknowns in an index that the buffer's size lacks may be tied together.
  const std::vector<Formula> InBlock = variablesOf(Traced.BlockShape, FromHost);
  if (llvm::count_if(variablesOf(Access.Offset, FromOpaque), [&](Formula Each) {
        return llvm::is_contained(Asked.Others, Each) &&
               !llvm::is_contained(InBlock, Each);
      }) > 1)
    return std::nullopt;
  std::optional<Model> Values = Samples.findWitness(Asked, Fault);
  if (!Values)
    Values = wheneverMade(Access, Fault);
  if (!Values)
    return std::nullopt;
  auto ValueOf = [&](Formula F) { return evaluate(F, *Values).value_or(0); };
  const int64_t Offset = ValueOf(Access.Offset), Bytes = ValueOf(In.Bytes);
  // The default of a switch over all round widths is not meant to be reached.
  if (const Formula Width = Traced.BlockShape[0];
      Traced.BlockShape[1]->is(1) && ValueOf(Width) > WarpSize &&
      ValueOf(Width) % WarpSize != 0 && Width->dependsOn(FromOpaque) &&
      Asked.Sizes.empty())
    return std::nullopt;
  // Sizes that make a layout of shared memory wrap around are not meant for it.
  if (In.Is == Buffer::Kind::DynamicShared &&
      Access.Offset->dependsOn(FromHost) &&
      Offset > std::numeric_limits<int32_t>::max())
    return std::nullopt;

  OutOfBounds Found = describe(Access, *Values);
  Found.Element =
      spellElement(In, BeforeStart ? Offset : std::max(Offset, Bytes), *Values);
  Found.IsBeforeStart = BeforeStart;
  const int64_t Start = ValueOf(In.Start),
                Unit = std::max<int64_t>(ValueOf(In.ElementBytes), 1);
  Found.Holds = (Bytes - Start) / Unit;
  Found.Index = llvm::divideFloorSigned(
      (BeforeStart ? Offset : std::max(Offset, Bytes)) - Start, Unit);
  Found.StartsInside = ValueOf(In.Start) != 0;
  Found.MadeAt = In.MadeAt;
  if (Found.With.empty() && !In.IsStatic &&
      Traced.Arguments.size() <= MaxNamedArguments)
    for (const auto &[Given, Name] : Traced.Arguments)
      if (Given->isConstant() && !Name.empty())
        Found.With.emplace_back(Name, Given->Value);
  return Found;
}

namespace {

/// Keeps one fault for a line, and one for each end of a kernel's buffer, of
/// each place where the kernel is launched.
class BoundsReport {
public:
  explicit BoundsReport(Session &Search) : Search(Search) {}

  void check(const FunctionDecl &Kernel, const Launch *From);
  std::vector<OutOfBounds> Found;

private:
  Session &Search;

  std::set<std::tuple<SourceLocation, std::string, bool, SourceLocation>> Ends;
};

} // namespace

static std::tuple<FileID, unsigned, SourceLocation>
lineOf(const OutOfBounds &Fault, const SourceManager &Sources) {
  const SourceLocation At = Sources.getExpansionLoc(
      Fault.Cause.isValid() && Fault.Where.CalledAt.isValid()
          ? Fault.Where.CalledAt
          : Fault.Where.At);
  return {Sources.getFileID(At), Sources.getExpansionLineNumber(At),
          Fault.LaunchAt};
}

static std::optional<OutOfBounds> checkEnd(BoundsFinder &Finder,
                                           const Event &Access,
                                           const Buffer &In, bool BeforeStart) {
  if (Finder.knowsSizeOf(In)) {
    std::optional<OutOfBounds> Fault = Finder.checkSize(Access, BeforeStart);
    return Fault || BeforeStart || !In.Bytes ? Fault
                                             : Finder.checkLeastGrid(Access);
  }
  if (BeforeStart)
    return Finder.checkBelowZero(Access);
  std::optional<OutOfBounds> Fault = Finder.checkGrid(Access);
  if (!Fault)
    Fault = Finder.checkBlock(Access);
  return Fault ? Fault : Finder.checkTests(Access);
}

void BoundsReport::check(const FunctionDecl &Kernel, const Launch *From) {
  Setting Under = Search.openSetting(Kernel, From);
  Under.RecordsLocalArrays = Under.FollowsLoadedPointers = true;
  const std::unique_ptr<Trace> Traced = Search.trace(Kernel, Under);
  BoundsFinder Finder(Search, *Traced, From);
  const SourceLocation Body = Kernel.getBody()->getBeginLoc();
  const SourceLocation Site =
      From ? From->Site->getBeginLoc() : SourceLocation();
  std::vector<OutOfBounds> Faults;
  std::vector<decltype(Ends)::value_type> NewEnds;
  for (const Event &Access : Traced->Events) {
    for (const bool BeforeStart : {false, true}) {
      if (!Access.isAccess())
        continue;
      const Buffer &In = Traced->Buffers[Access.In];
      const std::tuple End(Body, In.Name, BeforeStart, Site);
      if (Ends.contains(End) || llvm::is_contained(NewEnds, End))
        continue;
      std::optional<OutOfBounds> Fault =
          checkEnd(Finder, Access, In, BeforeStart);
      if (!Fault)
        continue;
      NewEnds.push_back(End);
      if (!Finder.knowsSizeOf(In))
        Fault->Cause = Body;
      Faults.push_back(std::move(*Fault));
    }
  }
  if (Search.Uses.of(Kernel).HasDynamicShared) {
    Under.SeparatesCarvedArrays = true;
    const std::unique_ptr<Trace> Carved = Search.trace(Kernel, Under);
    std::vector<OutOfBounds> Overlaps =
        BoundsFinder(Search, *Carved, From).checkCarvedArrays();
    // The others follow from the same layout.
    if (!Overlaps.empty())
      Faults.push_back(std::move(Overlaps.front()));
  }
  if (Faults.empty() || (From && !Search.canHappen(*From)))
    return;
  Ends.insert(NewEnds.begin(), NewEnds.end());
  llvm::move(Faults, std::back_inserter(Found));
}

static std::vector<OutOfBounds> overrunsIn(Session &Search) {
  BoundsReport Report(Search);
  for (const Root &Kernel : Search.Instances) {
    if (Kernel.Launches.empty())
      Report.check(*Kernel.Function, nullptr);
    for (const Launch *From : Kernel.Launches)
      Report.check(*Kernel.Function, From);
  }
  return std::move(Report.Found);
}

std::vector<OutOfBounds> findOutOfBounds(const Subject &Code) {
  return firstOfEach(
      searchEach(Code, "out of bounds", Code.kernels(), overrunsIn),
      [&](const OutOfBounds &Each) {
        return lineOf(Each, Code.Unit.context().getSourceManager());
      });
}

} // namespace cudatidy::kernel
