#include "driver/Analysis.h"
#include "checks/Manifest.h"
#include "driver/RunChecks.h"
#include "driver/Settings.h"
#include "driver/StockChecks.h"
#include "frontend/Parse.h"
#include "frontend/Text.h"
#include "program/Record.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace cudatidy::frontend;
using clang::tidy::ClangTidyOptions;

namespace cudatidy::driver {

static std::string keyOf(const Job &Work, const program::Selection &Chosen) {
  program::RecordWriter Key;
  Key.text("result").text(Work.Parse.key()).text(Work.Subject);
  Key.number(Chosen.digest());
  if (Work.Stock)
    Key.text(clang::tidy::configurationAsText(*Work.Stock))
        .texts(Work.Parse.Flags.WarningOptions);
  if (Work.Parse.needsDevicePass())
    Key.texts(Work.Parse.arguments(Side::Device));
  if (const auto Models = expectedToOptional(
          userModels(Work.Checks, sys::path::parent_path(Work.Parse.File))))
    for (const models::UserFile &Each : *Models)
      Key.text(Each.Text);
  return Key.text(clang::tidy::configurationAsText(Work.Checks)).bytes();
}

std::optional<FileResult>
cachedResult(const Job &Work, const program::Selection &Chosen, Cache &Store) {
  std::optional<CacheEntry> Entry = Store.loadResult(keyOf(Work, Chosen));
  if (!Entry)
    return std::nullopt;
  FileResult Result = FileResult::deserialize(Entry->Details);
  Result.IsFromCache = true;
  return Result;
}

static ClangTidyOptions forDeviceSide(ClangTidyOptions Configured) {
  std::vector<StringRef> Names = enabledChecks(Configured);
  erase_if(Names,
           [](StringRef Name) { return !findCheck(Name)->RunsOnDevicePass; });
  Configured.Checks = join(Names, ",");
  return Configured;
}

static FileResult analyseSide(const Command &What, const ParseOptions &How,
                              const ClangTidyOptions &Configured, Inputs &Read,
                              Chooser Choose) {
  FileResult Result;
  Expected<ParseProblems> Problems =
      parse(What, How, Read, [&](clang::ASTContext &Context) {
        if (const program::Selection *Chosen = Choose(Context, Read)) {
          program::link(*Chosen, Context);
          Result = runChecks(Context, What.File, Configured);
        }
      });
  if (!Problems)
    return {toString(Problems.takeError())};
  Result.Spent.Launches += Problems->LostLaunches;
  Result.ParseErrors = std::move(Problems->Errors);
  Result.ParseErrorCount = Problems->ErrorCount;
  append_range(Result.MissingHeaders, Problems->MissingHeaders);
  append_range(Result.StandIns, Problems->StandIns);
  return Result;
}

static void addNew(std::vector<std::string> &Known,
                   const std::vector<std::string> &More) {
  for (const std::string &Each : More)
    if (!is_contained(Known, Each))
      Known.push_back(Each);
}

static void addDeviceSide(FileResult &Host, const FileResult &Device) {
  Host.Failure = Device.Failure;
  append_range(Host.Findings, Device.Findings);
  append_range(Host.Suppressed, Device.Suppressed);
  addNew(Host.ParseErrors, Device.ParseErrors);
  Host.ParseErrorCount = std::max(Host.ParseErrorCount, Device.ParseErrorCount);
  addNew(Host.MissingHeaders, Device.MissingHeaders);
  addNew(Host.Spent.CutShort, Device.Spent.CutShort);
  for (const auto &[Limit, Places] : Device.Spent.Limits)
    Host.Spent.Limits[Limit].insert(Places.begin(), Places.end());
  Host.Spent.SolverQueries += Device.Spent.SolverQueries;
  Host.Spent.SolverUnknown += Device.Spent.SolverUnknown;
  Host.Spent.FlowSeconds += Device.Spent.FlowSeconds;
  Host.Spent.KernelSeconds += Device.Spent.KernelSeconds;
}

/// A selection's digest leaves out where code stands, and a note shows just
/// that.
static void addFilesOfNotes(const FileResult &Result, Inputs &Read) {
  std::set<StringRef> Files;
  for (const report::Finding &Each : Result.Findings) {
    Files.insert(Each.Via.File);
    for (const report::Note &Told : Each.Notes)
      Files.insert(Told.Where.File);
  }
  for (const StringRef File : Files)
    if (const auto Bytes = expectedToOptional(readBytes(File)))
      Read.note(File, {PathKind::File, xxh3_64bits(*Bytes)});
}

std::optional<FileResult> analyse(const Job &Work, Cache *Store,
                                  bool UsesShortcuts, Chooser Choose) {
  ClangTidyOptions OnDevice = forDeviceSide(Work.Checks);
  bool HasTwoSides = Work.Parse.needsDevicePass() && OnDevice.Checks != "";
  Inputs Read;
  Remedies Learned;
  const program::Selection *Chosen = nullptr;
  FileResult Result = analyseSide(
      Work.Parse, {Side::Host, UsesShortcuts, Store, !HasTwoSides, &Learned},
      Work.Checks, Read, [&](clang::ASTContext &Context, const Inputs &Seen) {
        return Chosen = Choose(Context, Seen);
      });
  if (!Result.Failure.empty())
    return Result;
  if (!Chosen)
    return std::nullopt;
  if (HasTwoSides)
    addDeviceSide(
        Result,
        analyseSide(Work.Parse,
                    {Side::Device, UsesShortcuts, Store, true, &Learned},
                    OnDevice, Read, [&](auto &, auto &) { return Chosen; }));
  // Plain C++ that only calls into CUDA is not held to CUDA's hygiene.
  if (!Work.Parse.usesCuda())
    erase_if(Result.Findings, [](const report::Finding &Each) {
      return Each.Level == Impact::Hygiene;
    });
  if (Work.Stock && Result.Failure.empty())
    Result.Failure =
        toString(runStockChecks(Work.Parse, *Work.Stock, Result, Read));
  if (!Work.Subject.empty())
    erase_if(Result.Findings, [&](const report::Finding &Each) {
      return Each.Where.File != Work.Subject;
    });
  if (Store && Result.Failure.empty()) {
    addFilesOfNotes(Result, Read);
    Store->storeResult(
        keyOf(Work, *Chosen),
        CacheEntry::make(std::move(Read), "", Result.serialize()));
  }
  return Result;
}

} // namespace cudatidy::driver
