#include "KernelCheck.h"

namespace cudatidy {
namespace {

class SharedMemoryRaceCheck : public KernelCheck {
public:
  using KernelCheck::KernelCheck;

private:
  void verify(const kernel::Subject &Code) override {
    for (const kernel::SharedRace &Each : findSharedRaces(Code)) {
      const std::string Other =
          kernel::spellIndex(Each.Earlier.Thread, Each.BlockShape);
      diag(Each.Later.Where.At,
           "thread %0 %select{reads|writes}1 shared '%2', which thread %3 "
           "%select{reads|writes}4, with no barrier in between")
          << kernel::spellIndex(Each.Later.Thread, Each.BlockShape)
          << Each.Later.Writes << Each.Element << Other << Each.Earlier.Writes;
      noteCall(Each.Later.Where);
      note(Each.Earlier.Where.At,
           "thread %0 %select{reads|writes}1 it here%select{|, one turn of the "
           "loop earlier}2; put __syncthreads() between the two")
          << Other << Each.Earlier.Writes << Each.IsAcrossTurns;
      if (Each.Earlier.Where.CalledAt != Each.Later.Where.CalledAt)
        noteCall(Each.Earlier.Where);
    }
  }
};

} // namespace

void registerSharedMemoryRaceCheck(CheckRegistry &Registry) {
  Registry.add<SharedMemoryRaceCheck>("cuda-shared-memory-race");
}

} // namespace cudatidy
