// Runs tasks in processes of their own, so that none can take the others down.

#ifndef CUDA_TIDY_DRIVER_WORKERPOOL_H
#define CUDA_TIDY_DRIVER_WORKERPOOL_H

#include "driver/Options.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <chrono>
#include <functional>
#include <string>
#include <sys/types.h>
#include <vector>

namespace cudatidy::driver {

/// Each task is a fork, so the caller must have no other threads.
class WorkerPool {
public:
  /// Gets what the task returned, or why it did not return.
  using Receiver = std::function<void(llvm::Expected<std::string>)>;

  WorkerPool(unsigned Size, Limits PerTask) : Size(Size), PerTask(PerTask) {}

  /// First waits until there is room.
  void start(llvm::function_ref<std::string()> Task, Receiver Done);

  void waitForAll();

private:
  using Clock = std::chrono::steady_clock;

  struct Worker {
    pid_t Process;
    int Pipe;
    Clock::time_point Deadline;
    Receiver Done;
    std::string Answer;
    bool IsLate = false;
  };

  /// Waits until some worker has written, has ended or is overdue.
  void attend();
  llvm::Expected<std::string> reap(Worker &Ended) const;

  unsigned Size;
  Limits PerTask;
  std::vector<Worker> Running;
};

} // namespace cudatidy::driver

#endif
