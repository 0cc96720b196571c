// A summary lies on the shelf under its file's name, where an editor can find
// it. An entry among the cache's results says whether it is still current.

#include "driver/Summaries.h"
#include "driver/Analysis.h"
#include "program/Shelf.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace cudatidy::frontend;

namespace cudatidy::driver {

static std::string summaryKey(const Command &Parse) {
  return "summary" + Parse.key();
}

static std::string sealOf(const program::Summary &Made) {
  return utohexstr(xxh3_64bits(Made.bytes()));
}

std::unique_ptr<program::Summary> Summaries::load(const Command &Parse) {
  const std::optional<CacheEntry> Seal =
      Disk.cache() ? Disk.cache()->loadResult(summaryKey(Parse)) : std::nullopt;
  if (!Seal)
    return nullptr;
  auto Stored = program::Shelf(Disk.options().CacheDirectory)
                    .summary(Parse.File, /*ChecksSources=*/false);
  return Stored && sealOf(*Stored) == Seal->Details ? std::move(Stored)
                                                    : nullptr;
}

std::optional<const program::Summary *> Summaries::of(StringRef File,
                                                      const Job *Work) {
  const auto [Position, IsNew] = Known.try_emplace(File);
  Entry &Found = Position->second;
  if (IsNew && Work) {
    Found.Made = load(Work->Parse);
  } else if (IsNew) {
    if (Expected<Job> Planned = Disk.plan(File))
      Found.Made = load(Planned->Parse);
    else
      Found.Failure = toString(Planned.takeError());
  }
  if (!Found.Made && !Found.Failure)
    return std::nullopt;
  return Found.Made.get();
}

program::Selection Summaries::selectFor(const program::Summary &Own) {
  const program::Index *Project =
      Own.reachesOut() ? Disk.projectOf(Own.file()) : nullptr;
  if (!Project)
    return {.IsLimited = Own.reachesOut()};
  return program::select(Own, *Project,
                         [&](StringRef File) { return of(File); });
}

const program::Summary &Summaries::make(const Command &Parsed,
                                        clang::ASTContext &Context,
                                        const Inputs &Read) {
  const program::Summary &Made = add(Parsed.File, program::summarise(Context));
  // The shelf is for what the disk holds.
  if (const Cache *Store = Disk.cache(); Store && !Parsed.Text) {
    std::vector<std::string> Sources = Parsed.Closure.CertainHeaders;
    Sources.push_back(Parsed.File);
    program::Shelf(Disk.options().CacheDirectory).putSummary(Made, Sources);
    Store->storeResult(summaryKey(Parsed),
                       CacheEntry::make(Read, "", sealOf(Made)));
  }
  return Made;
}

const program::Summary &Summaries::add(StringRef File, std::string Bytes) {
  // Selections point into a summary, so the first one stays.
  std::unique_ptr<program::Summary> &Made = Known[File].Made;
  if (!Made)
    Made = std::make_unique<program::Summary>(File.str(), std::move(Bytes));
  return *Made;
}

std::string Summaries::pack(const program::Selection &Chosen) const {
  memo::RecordWriter Out;
  for (const StringRef File : Chosen.Consulted) {
    const Entry &Each = Known.find(File)->second;
    Out.text(File)
        .text(Each.Made ? Each.Made->bytes() : "")
        .text(Each.Failure.value_or(""));
  }
  return Out.bytes();
}

bool Summaries::take(StringRef Packed) {
  memo::RecordReader In(Packed);
  for (StringRef File = In.text(); !File.empty(); File = In.text()) {
    const StringRef Bytes = In.text(), Failure = In.text();
    if (Bytes.empty())
      giveUp(File, Failure.str());
    else
      add(File, Bytes.str());
  }
  return !Packed.empty();
}

void Summaries::reload(StringRef File) {
  if (!of(File))
    Known.erase(File);
}

void Summaries::giveUp(StringRef File, std::string Reason) {
  Known[File].Failure = std::move(Reason);
}

void Summaries::noteGaps(const program::Selection &Chosen,
                         FileResult &Result) const {
  if (Chosen.IsLimited)
    Result.Spent.noteLimit("code taken from other files", "the whole file");
  for (const StringRef Other : Chosen.Unavailable) {
    const std::string Reason = Known.find(Other)->second.Failure.value_or("");
    if (Reason.empty())
      Result.Spent.noteLimit("other files parsed in one run", Other.str());
    else
      Result.Warnings.push_back(
          ("other files were analysed without the summary of " + Other + ": " +
           Reason)
              .str());
  }
}

} // namespace cudatidy::driver
