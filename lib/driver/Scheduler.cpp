#include "driver/Scheduler.h"
#include "driver/Analysis.h"
#include "driver/Summary.h"
#include "driver/WorkerPool.h"
#include "frontend/Cache.h"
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

} // namespace

static std::optional<Cache> openCache(const Options &Wanted) {
  if (!Wanted.UsesCache)
    return std::nullopt;
  Expected<Cache> Opened =
      Cache::open(Wanted.CacheDirectory, Wanted.CacheBytes);
  if (Opened)
    return std::move(*Opened);
  errs() << "cuda-tidy: warning: running with no cache: "
         << toString(Opened.takeError()) << '\n';
  return std::nullopt;
}

std::vector<FileResult> runJobs(ArrayRef<Job> Jobs, const Options &Wanted) {
  constexpr unsigned FilesBetweenTrims = 32;
  std::vector<FileResult> Results(Jobs.size());
  if (Jobs.empty())
    return Results;
  std::optional<Cache> Store = openCache(Wanted);
  Progress Line(Jobs.size(), !Wanted.IsQuiet);
  WorkerPool Workers(
      hardware_concurrency(Wanted.Workers).compute_thread_count(),
      Wanted.PerFile);
  unsigned Started = 0;
  for (size_t I = 0; I < Jobs.size(); ++I) {
    const Job &Work = Jobs[I];
    if (auto Known = Store ? cachedResult(Work, *Store) : std::nullopt) {
      Results[I] = std::move(*Known);
      Line.advance();
      continue;
    }
    Workers.start(
        [&] {
          return analyse(Work, Store ? &*Store : nullptr, Wanted.UsesShortcuts)
              .serialize();
        },
        [&Line, &Result = Results[I]](Expected<std::string> Answer) {
          Result = Answer ? FileResult::deserialize(*Answer)
                          : FileResult{toString(Answer.takeError())};
          Line.advance();
        });
    Line.showFile(Work.Parse.File);
    if (++Started % FilesBetweenTrims == 0 && Store)
      Store->trim();
  }
  Workers.waitForAll();
  if (Started != 0 && Store)
    Store->trim();
  return Results;
}

} // namespace cudatidy::driver
