// A file is analysed once the summaries that it wants are there. Which those
// are follows from its own summary, so its first worker makes that. If
// others are missing, a few such workers wait for them with their trees; the
// rest end, and their files are parsed again.

#include "driver/Scheduler.h"
#include "driver/Analysis.h"
#include "driver/Summaries.h"
#include "driver/Summary.h"
#include "driver/WorkerPool.h"
#include "memo/Record.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"

using namespace llvm;
using cudatidy::frontend::Cache;

namespace cudatidy::driver {

namespace {

/// One line on a terminal, written over again and again.
class Progress {
public:
  Progress(size_t Total, bool IsWanted)
      : Total(Total), IsShown(IsWanted && errs().is_displayed() &&
                              sys::Process::GetEnv("TERM") != "dumb") {}
  Progress(const Progress &) = delete;
  Progress &operator=(const Progress &) = delete;
  ~Progress() { show(""); }

  void advance() { ++Done; }

  void showFile(StringRef File) const {
    constexpr size_t MaxLength = 60;
    show(formatv("[{0}/{1}] {2}", Done, Total,
                 forDisplay(sys::path::filename(File).take_front(MaxLength))));
  }

private:
  void show(const std::string &Text) const {
    if (IsShown)
      errs() << "\r\x1b[K" + Text;
  }

  size_t Total, Done = 0;
  bool IsShown;
};

/// With a cold cache, a file may cost ten parses. A job takes up to two itself.
size_t allowanceFor(ArrayRef<Job> Jobs) {
  const size_t Files =
      count_if(Jobs, [](const Job &Each) { return !Each.IsRepeat; });
  return (10 * Files) - (2 * Jobs.size());
}

class Scheduler {
public:
  Scheduler(ArrayRef<Job> Jobs, Workspace &Disk)
      : Jobs(Jobs), Results(Jobs.size()), Disk(Disk), Wanted(Disk.options()),
        Store(Disk.cache()), Known(Disk), Line(Jobs.size(), !Wanted.IsQuiet),
        Workers(hardware_concurrency(Wanted.Workers).compute_thread_count(),
                Wanted.PerFile),
        Allowance(allowanceFor(Jobs)) {}

  std::vector<FileResult> run();

private:
  void start(StringRef File, WorkerPool::Task Work, WorkerPool::Receiver Done,
             WorkerPool::Listener Asked = {});
  void advance(size_t Position);
  void finish(size_t Position, FileResult Result);
  std::string summariseAndAnalyse(const Job &Work, WorkerPool::Asking Ask);
  void park(size_t Position, pid_t Process, StringRef Summary);
  std::optional<pid_t> unpark(size_t Position);
  void waitForRoom();
  void waitForAll();
  void startFirstWorker(size_t Position);
  void startAnalysis(size_t Position, const program::Selection &Chosen);
  void retryAlone(size_t Position, const program::Selection &Chosen,
                  const std::string &Failure);
  void startSummary(StringRef File);

  ArrayRef<Job> Jobs;
  std::vector<FileResult> Results;
  Workspace &Disk;
  const Options &Wanted;
  Cache *Store;
  Summaries Known;
  Progress Line;
  WorkerPool Workers;
  /// How many more files may be parsed only for their summaries.
  size_t Allowance;
  unsigned Started = 0;
  std::vector<size_t> Waiting;
  SetVector<StringRef> Requested;
  /// The jobs among those whose first worker waits too.
  std::map<size_t, pid_t> Parked;
  /// The jobs that failed with other files' code in view, and why.
  DenseMap<size_t, std::string> Alone;
};

} // namespace

void Scheduler::start(StringRef File, WorkerPool::Task Work,
                      WorkerPool::Receiver Done, WorkerPool::Listener Asked) {
  constexpr unsigned FilesBetweenTrims = 32;
  waitForRoom();
  Workers.start(Work, std::move(Done), std::move(Asked));
  Line.showFile(File);
  if (++Started % FilesBetweenTrims == 0 && Store)
    Store->trim();
}

void Scheduler::finish(size_t Position, FileResult Result) {
  if (Alone.contains(Position) && Result.Failure.empty())
    Result.Warnings.push_back(Jobs[Position].file() +
                              " was analysed without the other files, since " +
                              Alone[Position]);
  if (const Job &Work = Jobs[Position]; Work.Embedded)
    Work.Embedded->relocate(Result, Work.Parse.File);
  Results[Position] = std::move(Result);
  Line.advance();
}

void Scheduler::retryAlone(size_t Position, const program::Selection &Chosen,
                           const std::string &Failure) {
  if (Chosen.Parts.empty())
    return finish(Position, {Failure});
  Alone[Position] = Failure;
  Waiting.push_back(Position);
}

/// The summary, and the result unless that has to wait.
std::string Scheduler::summariseAndAnalyse(const Job &Work,
                                           WorkerPool::Asking Ask) {
  StringRef Bytes;
  program::Selection Chosen;
  std::optional<FileResult> Result =
      analyse(Work, Store, Wanted.UsesShortcuts,
              [&](clang::ASTContext &Context,
                  const frontend::Inputs &Read) -> const program::Selection * {
                const program::Summary &Own =
                    Known.make(Work.Parse, Context, Read);
                Bytes = Own.bytes();
                if (Work.IsForOthers)
                  return nullptr;
                Chosen = Known.selectFor(Own);
                if (Store && !Chosen.Pending.empty() && Known.take(Ask(Bytes)))
                  Chosen = Known.selectFor(Own);
                // Only through the cache would the summary outlive a failure.
                const bool MayGoOn =
                    Chosen.Pending.empty() && (Store || Chosen.Parts.empty());
                return MayGoOn ? &Chosen : nullptr;
              });
  if (Result)
    Known.noteGaps(Chosen, *Result);
  return memo::RecordWriter()
      .text(Bytes)
      .text(Result ? Result->serialize() : "")
      .bytes();
}

void Scheduler::startFirstWorker(size_t Position) {
  const Job &Work = Jobs[Position];
  const StringRef File = Work.Parse.File;
  // Or each worker would make the index again.
  if (Jobs.size() > 1)
    Disk.projectOf(File);
  auto Receive = [this, Position, File](Expected<std::string> Answer) {
    // One that ends while it waits has its job taken up like any other.
    if (unpark(Position))
      return consumeError(Answer.takeError());
    if (!Answer) {
      const std::string Failure = toString(Answer.takeError());
      Known.reload(File);
      const program::Summary *Own = Known.of(File).value_or(nullptr);
      if (!Own)
        Known.giveUp(File, Failure);
      return retryAlone(Position,
                        Own ? Known.selectFor(*Own) : program::Selection(),
                        Failure);
    }
    memo::RecordReader In(*Answer);
    const StringRef Bytes = In.text(), Serialized = In.text();
    if (!Bytes.empty())
      Known.add(File, Bytes.str());
    if (Serialized.empty())
      return Waiting.push_back(Position);
    FileResult Result = FileResult::deserialize(Serialized);
    if (Bytes.empty())
      Known.giveUp(File, Result.Failure);
    finish(Position, std::move(Result));
  };
  start(
      File,
      [&](WorkerPool::Asking Ask) { return summariseAndAnalyse(Work, Ask); },
      Receive,
      [this, Position](pid_t Process, StringRef Summary) {
        park(Position, Process, Summary);
      });
}

void Scheduler::park(size_t Position, pid_t Process, StringRef Summary) {
  // Each holds a syntax tree.
  constexpr size_t ParkedForEachWorker = 3;
  Known.add(Jobs[Position].Parse.File, Summary.str());
  if (Parked.size() >= ParkedForEachWorker * Workers.size())
    return Workers.reply(Process, "");
  Parked[Position] = Process;
  Waiting.push_back(Position);
}

std::optional<pid_t> Scheduler::unpark(size_t Position) {
  const auto Found = Parked.extract(Position);
  return Found ? std::optional(Found.mapped()) : std::nullopt;
}

void Scheduler::startAnalysis(size_t Position,
                              const program::Selection &Chosen) {
  const Job &Work = Jobs[Position];
  auto Finish = [this, Position, Chosen](FileResult Result) {
    Known.noteGaps(Chosen, Result);
    finish(Position, std::move(Result));
  };
  if (auto Cached = Store ? cachedResult(Work, Chosen, *Store) : std::nullopt)
    return Finish(std::move(*Cached));
  start(
      Work.Parse.File,
      [&](WorkerPool::Asking) {
        return analyse(Work, Store, Wanted.UsesShortcuts,
                       [&](auto &, auto &) { return &Chosen; })
            ->serialize();
      },
      [this, Position, Chosen, Finish](Expected<std::string> Answer) {
        if (Answer)
          Finish(FileResult::deserialize(*Answer));
        else
          retryAlone(Position, Chosen, toString(Answer.takeError()));
      });
}

void Scheduler::advance(size_t Position) {
  const Job &Work = Jobs[Position];
  if (!Wanted.SeesWholeProgram || Work.Embedded || Alone.contains(Position))
    return startAnalysis(Position, {});
  const std::optional<const program::Summary *> Own =
      Known.of(Work.Parse.File, &Work);
  if (!Own)
    return startFirstWorker(Position);
  const program::Selection Chosen =
      *Own ? Known.selectFor(**Own) : program::Selection();
  if (!Chosen.Pending.empty()) {
    Requested.insert_range(Chosen.Pending);
    Waiting.push_back(Position);
  } else if (const std::optional<pid_t> Process = unpark(Position)) {
    waitForRoom();
    // A worker that is told nothing ends, and leaves its job to the cache.
    Workers.reply(*Process,
                  cachedResult(Work, Chosen, *Store) ? "" : Known.pack(Chosen));
  } else {
    startAnalysis(Position, Chosen);
  }
}

void Scheduler::startSummary(StringRef File) {
  if (Known.of(File))
    return;
  if (Allowance == 0)
    return Known.giveUp(File, "");
  --Allowance;
  Expected<Job> Work = Disk.plan(File);
  if (!Work)
    return Known.giveUp(File, toString(Work.takeError()));
  Work->IsForOthers = true;
  start(
      File,
      [&](WorkerPool::Asking Ask) { return summariseAndAnalyse(*Work, Ask); },
      [this, File](Expected<std::string> Answer) {
        if (!Answer)
          return Known.giveUp(File, toString(Answer.takeError()));
        memo::RecordReader In(*Answer);
        if (const StringRef Bytes = In.text(); !Bytes.empty())
          Known.add(File, Bytes.str());
        else
          Known.giveUp(File, FileResult::deserialize(In.text()).Failure);
      });
}

void Scheduler::waitForRoom() {
  while (Workers.busy() >= Workers.size())
    Workers.attend();
}

void Scheduler::waitForAll() {
  while (Workers.busy() != 0)
    Workers.attend();
}

std::vector<FileResult> Scheduler::run() {
  append_range(Waiting, seq(Jobs.size()));
  while (!Waiting.empty()) {
    for (const size_t Position : std::exchange(Waiting, {}))
      advance(Position);
    waitForAll();
    for (const StringRef File : Requested.takeVector())
      startSummary(File);
    waitForAll();
    sort(Waiting);
  }
  if (Started != 0 && Store)
    Store->trim();
  return std::move(Results);
}

std::vector<FileResult> runJobs(ArrayRef<Job> Jobs, Workspace &Disk) {
  return Jobs.empty() ? std::vector<FileResult>() : Scheduler(Jobs, Disk).run();
}

} // namespace cudatidy::driver
