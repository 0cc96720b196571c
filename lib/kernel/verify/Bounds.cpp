#include "kernel/Verifier.h"
#include "kernel/verify/Session.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/bit.h"

using namespace clang;

namespace cudatidy::kernel {
namespace {

/// Values to try for the variables of a buffer's size. Each row is one attempt:
/// uneven sizes in either order, equal large ones, and round ones.
constexpr std::array<std::array<int64_t, 4>, 4> SizeSamples{
    {{1000, 600, 50, 20},
     {77, 203, 301, 45},
     {1501, 1501, 1501, 1501},
     {1024, 512, 64, 32}}};
/// Stands in for the third row where there is one variable.
constexpr int64_t HugeSize = 1000003;
constexpr unsigned RoundRow = 3;
constexpr int64_t MaxBufferBytes = int64_t{1} << 40;
constexpr unsigned OtherSamples = 3;
constexpr size_t MaxNamedArguments = 3;

/// One way in which one access could leave its buffer.
struct Question {
  Formula Fault = nullptr;
  /// What must hold of the host's values.
  Formula IsPossible = nullptr;
  /// The variables that make up the buffer's size, and the others that matter.
  std::vector<Formula> Sizes, Others;
};

/// A fault must not rest on a lucky choice of values that may be related in
/// ways that we cannot see. So it must show whatever the other variables are,
/// and, unless the sizes come from outside, for every uneven size too.
class BoundsFinder {
public:
  BoundsFinder(Session &Search, Trace &Traced, const Launch &From)
      : Search(Search), Traced(Traced), Make(Traced.Make), From(From),
        BlockVariables(variablesOf(Traced.BlockShape, FromHost)) {
    std::vector<Formula> Given = BlockVariables;
    llvm::append_range(Given, Traced.GridShape);
    llvm::append_range(Given, llvm::make_first_range(Traced.Arguments));
    Passed = variablesOf(Given, FromHost);
  }

  std::optional<OutOfBounds> check(const Event &Access, bool BeforeStart);

private:
  Model hintsFor(const Question &Asked, unsigned Row, unsigned OtherRow) const;
  std::optional<Model> worldNear(const Question &Asked, Model Hints);
  std::optional<Model> threadIn(const Question &Asked, const Model &World);
  std::optional<Model> answer(const Question &Asked);
  OutOfBounds describe(const Event &Access, const Question &Asked,
                       const Model &Values, bool BeforeStart) const;

  Session &Search;
  Trace &Traced;
  Formulas &Make;
  const Launch &From;
  std::vector<Formula> BlockVariables;
  /// The variables in the geometry and the arguments. A size that the kernel is
  /// never told is the caller's to get right.
  std::vector<Formula> Passed;
  std::map<Formula, std::optional<Model>> Threads;
  std::map<std::pair<Formula, std::vector<int64_t>>, std::optional<Model>>
      Worlds;
};

} // namespace

Model BoundsFinder::hintsFor(const Question &Asked, unsigned Row,
                             unsigned OtherRow) const {
  Model Hints;
  for (auto [Position, Size] : llvm::enumerate(Asked.Sizes))
    Hints[Size] = Row == 2 && Asked.Sizes.size() == 1
                      ? HugeSize
                      : SizeSamples[Row][Position % SizeSamples[Row].size()];
  const std::array<int64_t, OtherSamples> Plain{SizeSamples[Row][0], 1, 32},
      Width{256, 64, 32}, Side{16, 8, 4};
  for (const Formula Other : Asked.Others)
    Hints[Other] = (!llvm::is_contained(BlockVariables, Other) ? Plain
                    : Traced.BlockShape[1]->is(1) ? Width
                                                  : Side)[OtherRow];
  for (auto &[Variable, Hint] : Hints)
    Hint = std::clamp(Hint, Variable->Bounds.Low, Variable->Bounds.High);
  return Hints;
}

std::optional<Model> BoundsFinder::worldNear(const Question &Asked,
                                             Model Hints) {
  if (evaluate(Asked.IsPossible, Hints) == 1)
    return Hints;
  // Programs mostly ask for multiples of a power of two.
  Model Round = Hints;
  for (const Formula Size : Asked.Sizes)
    Round[Size] = std::min<int64_t>(llvm::bit_ceil<uint64_t>(Hints[Size]),
                                    Size->Bounds.High);
  if (evaluate(Asked.IsPossible, Round) == 1)
    return Round;

  std::vector<int64_t> Key;
  for (const Formula Variable : variablesOf(Asked.IsPossible, FromHost))
    Key.push_back(Hints.lookup(Variable));
  auto [Entry, IsNew] = Worlds.try_emplace({Asked.IsPossible, Key});
  std::optional<Model> &World = Entry->second;
  if (IsNew)
    World = Search.Logic.solve(Asked.IsPossible, Hints);
  if (!World)
    return std::nullopt;
  for (const auto &[Variable, Value] : *World)
    Hints[Variable] = Value;
  return Hints;
}

std::optional<Model> BoundsFinder::threadIn(const Question &Asked,
                                            const Model &World) {
  Replacements Fixed;
  for (const Formula Variable : variablesOf(Asked.Fault, FromHost))
    Fixed[Variable] = Make.constant(World.lookup(Variable));
  const Formula Fault = Make.substitute(Asked.Fault, Fixed, FromHost);
  auto [Entry, IsNew] = Threads.try_emplace(Fault);
  if (IsNew)
    Entry->second = Search.Logic.solve(Fault);
  std::optional<Model> Values = Entry->second;
  if (Values)
    Values->insert(World.begin(), World.end());
  return Values;
}

std::optional<Model> BoundsFinder::answer(const Question &Asked) {
  const bool IsAnySizeEnough =
      !From.HasHiddenAssumptions && Asked.Others.empty() &&
      llvm::all_of(Asked.Sizes, [&](Formula Size) {
        return Size->dependsOn(FromInput) && llvm::is_contained(Passed, Size);
      });
  const unsigned Rows = Asked.Sizes.empty() ? 1
                        : IsAnySizeEnough   ? RoundRow + 1
                                            : RoundRow;
  std::optional<Model> First;
  for (unsigned Row = 0; Row < Rows; ++Row) {
    std::optional<Model> Witness;
    bool IsRefuted = false;
    for (unsigned OtherRow = 0;
         !IsRefuted && OtherRow < (Asked.Others.empty() ? 1 : OtherSamples);
         ++OtherRow) {
      const std::optional<Model> World =
          worldNear(Asked, hintsFor(Asked, Row, OtherRow));
      std::optional<Model> Values =
          World ? threadIn(Asked, *World) : std::nullopt;
      IsRefuted = World && !Values;
      if (!Witness)
        Witness = std::move(Values);
    }
    if (IsRefuted && !IsAnySizeEnough)
      return std::nullopt;
    if (!IsRefuted && Witness && IsAnySizeEnough)
      return Witness;
    if (!IsRefuted && !First)
      First = std::move(Witness);
  }
  return First;
}

OutOfBounds BoundsFinder::describe(const Event &Access, const Question &Asked,
                                   const Model &Values,
                                   bool BeforeStart) const {
  const Buffer &In = Traced.Buffers[Access.In];
  auto ValueOf = [&](Formula F) { return evaluate(F, Values).value_or(0); };
  const int64_t Offset = ValueOf(Access.Offset), Bytes = ValueOf(In.Bytes);
  OutOfBounds Found{
      .Where = {Access.At, Access.CalledAt},
      .Writes = Access.Is != Event::Kind::Read,
      .Element = spellElement(
          In, BeforeStart ? Offset : std::max(Offset, Bytes), Values),
      .IsBeforeStart = BeforeStart,
      .Holds = (Bytes - ValueOf(In.Start)) /
               std::max<int64_t>(ValueOf(In.ElementBytes), 1),
      .IsShared = In.Is != Buffer::Kind::Global,
      .IsDynamic = In.Is == Buffer::Kind::DynamicShared,
      .StartsInside = ValueOf(In.Start) != 0,
      .Thread = evaluate(Traced.Thread, Values),
      .Block = evaluate(Traced.Block, Values),
      .BlockShape = evaluate(Traced.BlockShape, Values),
      .GridShape = evaluate(Traced.GridShape, Values),
      .LaunchAt = From.Site->getBeginLoc(),
      .MadeAt = In.MadeAt};
  for (const auto &[Variable, Name] : Traced.Variables)
    if (!Name.empty() && (llvm::is_contained(Asked.Sizes, Variable) ||
                          llvm::is_contained(Asked.Others, Variable)))
      Found.With.emplace_back(Name, ValueOf(Variable));
  if (Found.With.empty() && !Found.IsShared &&
      Traced.Arguments.size() <= MaxNamedArguments)
    for (const auto &[Given, Name] : Traced.Arguments)
      if (std::optional<int64_t> Value = evaluate(Given, Values);
          Value && !Name.empty())
        Found.With.emplace_back(Name, *Value);
  return Found;
}

std::optional<OutOfBounds> BoundsFinder::check(const Event &Access,
                                               bool BeforeStart) {
  const Buffer &In = Traced.Buffers[Access.In];
  const Formula Zero = Make.constant(0);
  const Formula IsOutside =
      BeforeStart ? Make.apply(Op::Less, Access.Offset, Zero)
                  : Make.apply(Op::Less, In.Bytes,
                               Make.add(Access.Offset, Access.Bytes));
  Question Asked;
  Asked.Fault = Make.surely(
      Make.both(Make.both(Access.Guard, Access.IsAlive), IsOutside));
  if (Asked.Fault->is(0))
    return std::nullopt;
  Asked.Fault = withinLaunch(Traced, Asked.Fault);

  const std::vector<Formula> Variables =
      variablesOf({Asked.Fault, In.Bytes, In.Start}, FromHost);
  Asked.Sizes = variablesOf(In.Bytes, FromHost);
  // A lone input has nothing to be related to.
  if (Variables.size() == 1 && Variables[0]->dependsOn(FromInput))
    Asked.Sizes = Variables;
  for (const Formula Variable : Variables)
    if (!llvm::is_contained(Asked.Sizes, Variable))
      Asked.Others.push_back(Variable);
  Asked.IsPossible = assumptionsOn(Traced, Variables);
  for (const Formula More : {Make.apply(Op::LessEqual, Zero, In.Start),
                             Make.apply(Op::Less, In.Start, In.Bytes),
                             Make.apply(Op::Less, In.Bytes, MaxBufferBytes)})
    Asked.IsPossible = Make.both(Asked.IsPossible, More);

  const std::optional<Model> Values = answer(Asked);
  if (!Values)
    return std::nullopt;
  return describe(Access, Asked, *Values, BeforeStart);
}

std::vector<OutOfBounds> findOutOfBounds(const Subject &Code) {
  Session Search(Code);
  const SourceManager &Sources = Code.Unit.context().getSourceManager();
  std::vector<OutOfBounds> Found;
  // One warning for a line, and one for each end of a kernel's buffer.
  std::set<std::pair<FileID, unsigned>> Lines;
  std::set<std::tuple<SourceLocation, std::string, bool>> Ends;
  for (const Root &Kernel : Search.launchedKernels()) {
    for (const Launch *From : Kernel.Launches) {
      if (Kernel.Function->isDependentContext() ||
          (!Search.Uses.of(*Kernel.Function).HasStaticArray &&
           llvm::none_of(From->Arguments, [](const Argument &Each) {
             return Each.BufferBytes != nullptr;
           })))
        continue;
      const std::unique_ptr<Trace> Traced =
          Search.trace(*Kernel.Function, {.From = From});
      if (Traced->GuessedSizes)
        continue;
      BoundsFinder Finder(Search, *Traced, *From);
      for (const Event &Access : Traced->Events) {
        if (!Access.isAccess() || !Traced->Buffers[Access.In].Bytes)
          continue;
        for (const bool BeforeStart : {false, true}) {
          const std::tuple End(Kernel.Function->getBody()->getBeginLoc(),
                               Traced->Buffers[Access.In].Name, BeforeStart);
          if (Ends.contains(End))
            continue;
          std::optional<OutOfBounds> Fault = Finder.check(Access, BeforeStart);
          if (!Fault)
            continue;
          Ends.insert(End);
          const SourceLocation At = Sources.getExpansionLoc(Access.At);
          if (Lines
                  .emplace(Sources.getFileID(At),
                           Sources.getExpansionLineNumber(At))
                  .second)
            Found.push_back(std::move(*Fault));
        }
      }
    }
  }
  return Found;
}

} // namespace cudatidy::kernel
