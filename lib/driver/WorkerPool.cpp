#include "driver/WorkerPool.h"
#include "frontend/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/raw_ostream.h"
#include <array>
#include <csignal>
#include <cstring>
#include <poll.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

using namespace llvm;
using namespace std::chrono_literals;
using cudatidy::frontend::failure;

namespace cudatidy::driver {

/// Clang recurses on nested expressions and on chains of else-if. Only the part
/// of the stack that is used takes memory.
static constexpr size_t StackBytes = size_t{1} << 30;
static constexpr int OutOfMemoryStatus = 90;

namespace {
struct Assignment {
  function_ref<std::string()> Task;
  int Pipe;
};
} // namespace

[[noreturn]] static void *work(void *Opaque) {
  const auto &Given = *static_cast<Assignment *>(Opaque);
  raw_fd_ostream(Given.Pipe, /*shouldClose=*/false) << Given.Task();
  ::_exit(0);
}

[[noreturn]] static void becomeWorker(Assignment Given, pid_t Parent,
                                      std::uint64_t MaxBytes) {
  if (::prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && ::getppid() != Parent)
    ::_exit(1);
  // A limit on file size must only cost the cache an entry.
  std::signal(SIGXFSZ, SIG_IGN);
  pthread_attr_t Attributes;
  pthread_t Thread{};
  ::pthread_attr_init(&Attributes);
  ::pthread_attr_setstacksize(&Attributes, StackBytes);
  if (::pthread_create(&Thread, &Attributes, work, &Given) != 0)
    work(&Given);

  // RLIMIT_AS would count the stack and the libraries, used or not.
  for (rusage Used{}; ::getrusage(RUSAGE_SELF, &Used) == 0;
       std::this_thread::sleep_for(50ms))
    if (MaxBytes != 0 &&
        static_cast<std::uint64_t>(Used.ru_maxrss) > MaxBytes >> 10)
      break;
  ::_exit(OutOfMemoryStatus);
}

void WorkerPool::start(function_ref<std::string()> Task, Receiver Done) {
  while (Running.size() >= Size)
    attend();
  // With this signal ignored, as it may be inherited, no status can be had.
  std::signal(SIGCHLD, SIG_DFL);
  std::array<int, 2> Ends{-1, -1};
  pid_t Parent = ::getpid();
  pid_t Child = ::pipe(Ends.data()) == 0 ? ::fork() : -1;
  if (Child == 0)
    becomeWorker({Task, Ends[1]}, Parent, PerTask.Bytes);
  std::string Why = Child < 0 ? sys::StrError() : "";
  ::close(Ends[1]);
  if (Child < 0) {
    ::close(Ends[0]);
    return Done(failure("cannot start a worker: " + Why));
  }
  Clock::time_point Deadline =
      PerTask.Seconds == 0
          ? Clock::time_point::max()
          : Clock::now() + std::chrono::seconds(PerTask.Seconds);
  Running.push_back({Child, Ends[0], Deadline, std::move(Done)});
}

void WorkerPool::waitForAll() {
  while (!Running.empty())
    attend();
}

void WorkerPool::attend() {
  constexpr int PatienceMilliseconds = 100;
  std::vector<pollfd> Pipes;
  Pipes.reserve(Running.size());
  for (const Worker &Each : Running)
    Pipes.push_back({Each.Pipe, POLLIN, 0});
  ::poll(Pipes.data(), Pipes.size(), PatienceMilliseconds);

  for (auto [Each, Pipe] : zip(Running, Pipes)) {
    if (Pipe.revents == 0) {
      if (Clock::now() > Each.Deadline && !std::exchange(Each.IsLate, true))
        ::kill(Each.Process, SIGKILL);
      continue;
    }
    std::array<char, 65536> Chunk;
    ssize_t Count = sys::RetryAfterSignal(-1, ::read, Each.Pipe, Chunk.data(),
                                          Chunk.size());
    if (Count > 0) {
      Each.Answer.append(Chunk.data(), Count);
      continue;
    }
    ::close(std::exchange(Each.Pipe, -1));
    Each.Done(reap(Each));
  }
  erase_if(Running, [](const Worker &Each) { return Each.Pipe == -1; });
}

Expected<std::string> WorkerPool::reap(Worker &Ended) const {
  int Status = 0;
  sys::RetryAfterSignal(-1, ::waitpid, Ended.Process, &Status, 0);
  if (WIFEXITED(Status) && WEXITSTATUS(Status) == 0)
    return std::move(Ended.Answer);
  if (Ended.IsLate)
    return failure("it took more than " + Twine(PerTask.Seconds) +
                   " s (--timeout)");
  if (WIFSIGNALED(Status))
    return failure(Twine("its worker crashed: ") +
                   ::strsignal(WTERMSIG(Status)));
  if (WEXITSTATUS(Status) == OutOfMemoryStatus)
    return failure("it took more than " + Twine(PerTask.Bytes >> 20) +
                   " MiB of memory (--max-memory)");
  return failure("its worker ended with status " + Twine(WEXITSTATUS(Status)));
}

} // namespace cudatidy::driver
