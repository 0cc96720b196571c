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

  /// In a worker: puts a question to the caller, and waits for the reply.
  using Asking = llvm::function_ref<std::string(llvm::StringRef)>;
  using Task = llvm::function_ref<std::string(Asking)>;
  /// Gets a worker's question. Until reply() is called, that worker takes no
  /// room and its clock stands still.
  using Listener = std::function<void(pid_t, llvm::StringRef)>;

  WorkerPool(unsigned Size, Limits PerTask) : Size(Size), PerTask(PerTask) {}

  unsigned size() const { return Size; }
  /// How many workers run, and do not wait for a reply.
  unsigned busy() const;
  void start(Task Work, Receiver Done, Listener Asked = {});
  /// Does nothing if the worker has ended since.
  void reply(pid_t Process, llvm::StringRef Reply);
  /// Waits until some worker has written, has ended or is overdue.
  void attend();

private:
  using Clock = std::chrono::steady_clock;

  struct Worker {
    pid_t Process;
    int Pipe;
    Clock::time_point Deadline;
    Receiver Done;
    Listener Asked;
    std::string Answer;
    bool IsLate = false;
    std::optional<Clock::time_point> WaitsSince;
  };

  llvm::Expected<std::string> reap(Worker &Ended) const;

  unsigned Size;
  Limits PerTask;
  std::vector<Worker> Running;
};

} // namespace cudatidy::driver

#endif
