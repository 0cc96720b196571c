#include "RaceCheck.h"

namespace cudatidy {
namespace {

class SharedMemoryRaceCheck : public RaceCheck {
public:
  using RaceCheck::RaceCheck;

private:
  void verify(const kernel::Subject &Code) override {
    for (const kernel::Race &Each : findSharedRaces(Code)) {
      const std::string Own =
          kernel::spellIndex(Each.Later.Thread, Each.BlockShape);
      const std::string Other =
          kernel::spellIndex(Each.Earlier.Thread, Each.BlockShape);
      const bool IsScratch = Each.Is == kernel::Race::Kind::Scratch;
      Finding Found{Each.Later.Where.At};
      if (IsScratch)
        Found.Message = llvm::formatv(
            "thread {0} reuses the temporary storage '{1}' while thread {2} "
            "may "
            "still be in the previous collective, with no barrier in between",
            Own, Each.Element, Other);
      else if (Each.Is == kernel::Race::Kind::Overwrite)
        Found.Message = llvm::formatv(
            "threads {0} and {1} write different values to shared '{2}', with "
            "no barrier in between",
            Other, Own, Each.Element);
      else
        Found.Message =
            llvm::formatv("thread {0} {1} shared '{2}', which thread {3} {4}, "
                          "with no barrier "
                          "in between",
                          Own, verbOf(Each.Later.Writes), Each.Element, Other,
                          verbOf(Each.Earlier.Writes));
      noteCall(Found, Each.Later.Where);
      if (Each.Is == kernel::Race::Kind::Overwrite &&
          Each.Earlier.Where.At == Each.Later.Where.At &&
          Each.Earlier.Where.CalledAt == Each.Later.Where.CalledAt)
        Found.Advice = "let one thread write it, or give each its own element";
      else
        Found.note(
            Each.Earlier.Where.At,
            llvm::formatv(
                "thread {0} {1} it here{2}; put __syncthreads() between the "
                "two",
                Other, IsScratch ? "uses" : verbOf(Each.Earlier.Writes),
                Each.IsAcrossTurns ? ", one turn of the loop earlier" : ""));
      if (Each.Earlier.Where.CalledAt != Each.Later.Where.CalledAt)
        noteCall(Found, Each.Earlier.Where);
      // A read and a write of one statement race with each other both ways.
      Found.Fold.Key = llvm::formatv(
          "{0} {1}",
          std::min(Each.Earlier.Where.At, Each.Later.Where.At).getRawEncoding(),
          std::max(Each.Earlier.Where.At, Each.Later.Where.At)
              .getRawEncoding());
      noteSignal(Found, Each.Signal);
      Found.Picture = collisionOf(Each, "thread " + Other, "thread " + Own);
      report(std::move(Found));
    }
  }
};

} // namespace

CheckInfo describeSharedMemoryRaceCheck() {
  return {.Name = "cuda-shared-memory-race",
          .Summary = "Threads share memory with no barrier between",
          .Rank = 1100,
          .RunsOnDevicePass = true,
          .Cures = {"sync", "barrier"},
          .Create = create<SharedMemoryRaceCheck>};
}

} // namespace cudatidy
