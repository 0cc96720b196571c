#include "driver/WorkerPool.h"
#include "frontend/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Errno.h"
#include <array>
#include <csignal>
#include <cstring>
#include <poll.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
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
  WorkerPool::Task Work;
  int Pipe;
};
} // namespace

// Questions, which are never empty, and replies begin with their length. From a
// worker, what follows a zero is the task's result.
using Length = std::uint64_t;

static void sendFrame(int Pipe, Length Head, StringRef Body) {
  for (StringRef Rest :
       {StringRef(reinterpret_cast<const char *>(&Head), sizeof(Head)), Body})
    while (!Rest.empty()) {
      const ssize_t Count = sys::RetryAfterSignal(-1, ::send, Pipe, Rest.data(),
                                                  Rest.size(), MSG_NOSIGNAL);
      if (Count < 0)
        return;
      Rest = Rest.drop_front(Count);
    }
}

static void receive(int Pipe, char *Into, size_t Size) {
  while (Size != 0) {
    const ssize_t Count = sys::RetryAfterSignal(-1, ::read, Pipe, Into, Size);
    if (Count <= 0)
      ::_exit(1);
    Into += Count;
    Size -= Count;
  }
}

[[noreturn]] static void *work(void *Opaque) {
  const auto &Given = *static_cast<Assignment *>(Opaque);
  sendFrame(Given.Pipe, 0, Given.Work([&](StringRef Question) {
    sendFrame(Given.Pipe, Question.size(), Question);
    Length Size = 0;
    receive(Given.Pipe, reinterpret_cast<char *>(&Size), sizeof(Size));
    std::string Reply(Size, '\0');
    receive(Given.Pipe, Reply.data(), Size);
    return Reply;
  }));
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

void WorkerPool::start(Task Work, Receiver Done, Listener Asked) {
  // With this signal ignored, as it may be inherited, no status can be had.
  std::signal(SIGCHLD, SIG_DFL);
  std::array<int, 2> Ends{-1, -1};
  pid_t Parent = ::getpid();
  pid_t Child =
      ::socketpair(AF_UNIX, SOCK_STREAM, 0, Ends.data()) == 0 ? ::fork() : -1;
  if (Child == 0)
    becomeWorker({Work, Ends[1]}, Parent, PerTask.Bytes);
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
  Running.push_back(
      {Child, Ends[0], Deadline, std::move(Done), std::move(Asked)});
}

unsigned WorkerPool::busy() const {
  return count_if(Running, [](const Worker &Each) { return !Each.WaitsSince; });
}

void WorkerPool::reply(pid_t Process, StringRef Reply) {
  for (Worker &Each : Running) {
    if (Each.Process != Process || !Each.WaitsSince)
      continue;
    if (PerTask.Seconds != 0)
      Each.Deadline += Clock::now() - *Each.WaitsSince;
    Each.WaitsSince.reset();
    sendFrame(Each.Pipe, Reply.size(), Reply);
  }
}

/// Takes a question off what a worker has written, once all of it is there.
static std::optional<std::string> takeQuestion(std::string &Written) {
  if (Written.size() <= sizeof(Length))
    return std::nullopt;
  const auto Size =
      support::endian::read<Length>(Written.data(), endianness::native);
  if (Written.size() != sizeof(Length) + Size)
    return std::nullopt;
  return std::exchange(Written, {}).substr(sizeof(Length));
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
      if (!Each.WaitsSince && Clock::now() > Each.Deadline &&
          !std::exchange(Each.IsLate, true))
        ::kill(Each.Process, SIGKILL);
      continue;
    }
    std::array<char, 65536> Chunk;
    ssize_t Count = sys::RetryAfterSignal(-1, ::read, Each.Pipe, Chunk.data(),
                                          Chunk.size());
    if (Count > 0) {
      Each.Answer.append(Chunk.data(), Count);
      if (const std::optional<std::string> Question =
              takeQuestion(Each.Answer)) {
        Each.WaitsSince = Clock::now();
        Each.Asked(Each.Process, *Question);
      }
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
    return std::move(Ended.Answer.erase(0, sizeof(Length)));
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
