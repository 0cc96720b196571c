#include "kernel/verify/Footprint.h"
#include "llvm/ADT/STLExtras.h"

namespace cudatidy::kernel {

/// How many turns to try of each loop, by the number of loops.
constexpr std::array<int64_t, 5> Turns{1, 12, 4, 2, 2};
constexpr int64_t SampledThreads = 96;

Triple threadOfRank(int64_t Rank, const Triple &Shape) {
  return {Rank % Shape[0], Rank / Shape[0] % Shape[1],
          Rank / Shape[0] / Shape[1]};
}

static bool isSampled(int64_t Rank, int64_t Threads) {
  return Rank < SampledThreads || Rank >= Threads - WarpSize ||
         (Rank >= Threads / 2 && Rank < Threads / 2 + WarpSize);
}

std::vector<Touch> footprintOf(const Trace &Traced, const Pattern &Access,
                               const Triple &Shape, const Model &Uniform,
                               uint64_t Seed) {
  const Formula Happens = Access.Happens;
  Program Steps({Happens, Access.Offset, Access.Bytes, Access.Stored}, Seed);
  Steps.set(Uniform);
  std::vector<Formula> Counters =
      variablesOf({Happens, Access.Offset}, FromCounter);
  for (const Formula Counter : Counters)
    Steps.set(Counter, 0);
  Counters.resize(std::min(Counters.size(), Turns.size() - 1));
  const int64_t EachTurns = Turns[Counters.size()];
  int64_t Combinations = 1;
  for (size_t Count = Counters.size(); Count > 0; --Count)
    Combinations *= EachTurns;
  Steps.run();
  if (Steps.valueOf(Happens) == 0 && Counters.empty())
    return {};

  std::vector<Touch> Touches;
  for (int64_t Rank = 0; Rank < threadsIn(Shape); ++Rank) {
    if (!isSampled(Rank, threadsIn(Shape)))
      continue;
    for (auto [Index, Value] :
         llvm::zip(Traced.Thread, threadOfRank(Rank, Shape)))
      if (!Index->isConstant())
        Steps.set(Index, Value);
    for (int64_t Combination = 0; Combination < Combinations; ++Combination) {
      int64_t Digits = Combination;
      for (const Formula Counter : Counters)
        Steps.set(Counter,
                  std::exchange(Digits, Digits / EachTurns) % EachTurns);
      Steps.rerun(Combination == 0 ? FromThread | FromCounter : FromCounter);
      const std::optional<int64_t> Offset = Steps.valueOf(Access.Offset);
      const std::optional<int64_t> Bytes = Steps.valueOf(Access.Bytes);
      if (Steps.valueOf(Happens) == 1 && Offset && Bytes && *Offset >= 0 &&
          *Offset < Access.Limit)
        Touches.push_back(
            {*Offset, *Bytes, Rank,
             Access.Stored ? Steps.valueOf(Access.Stored) : std::nullopt});
    }
  }
  auto Key = [](const Touch &Each) { return std::tie(Each.Offset, Each.Rank); };
  llvm::sort(Touches,
             [&](const Touch &A, const Touch &B) { return Key(A) < Key(B); });
  Touches.erase(
      llvm::unique(Touches, [&](const Touch &A,
                                const Touch &B) { return Key(A) == Key(B); }),
      Touches.end());
  return Touches;
}

} // namespace cudatidy::kernel
