#include "driver/Analysis.h"
#include "checks/Manifest.h"
#include "driver/RunChecks.h"
#include "driver/Settings.h"
#include "driver/StockChecks.h"
#include "frontend/Parse.h"
#include "frontend/Text.h"
#include "memo/Record.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace cudatidy::frontend;
using clang::tidy::ClangTidyOptions;

namespace cudatidy::driver {

/// All that a result depends on, but for the files that are read.
static std::string settingOf(const Job &Work,
                             const program::Selection &Chosen) {
  memo::RecordWriter Key;
  Key.texts(Work.Parse.arguments());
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

static std::string keyOf(const Job &Work, const program::Selection &Chosen) {
  return memo::RecordWriter()
      .text("result")
      .text(Work.Parse.key())
      .text(Work.Subject)
      .text(settingOf(Work, Chosen))
      .bytes();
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

namespace {
/// The analysis of one file, side by side.
class Sides {
public:
  Sides(const Job &Work, Cache *Store, bool UsesShortcuts)
      : Work(Work), Store(Store), UsesShortcuts(UsesShortcuts) {}

  FileResult analyse(Side Which, const ClangTidyOptions &Configured,
                     bool IsLast, Chooser Choose);
  /// Also if only host code that leads to no launch has changed.
  FileResult analyseOrRecallDevice(const ClangTidyOptions &Configured);

  Inputs Read;
  const program::Selection *Chosen = nullptr;

private:
  FileResult check(clang::ASTContext &Context, Side Which,
                   const ClangTidyOptions &Configured);

  const Job &Work;
  Cache *Store;
  bool UsesShortcuts;
  Remedies Learned;
  std::uint64_t DeviceCode = 0;
};
} // namespace

FileResult Sides::check(clang::ASTContext &Context, Side Which,
                        const ClangTidyOptions &Configured) {
  const std::string &File = Work.Parse.File;
  const std::string Key =
      memo::RecordWriter().texts(Work.Parse.arguments(Which)).bytes();
  Continuity Others{.RepeatsHostSide = Which != Side::Host && UsesShortcuts};
  if (Store)
    Others.Notes = {memo::RecordWriter()
                        .text(settingOf(Work, *Chosen))
                        .number(Read.hashWithout(File))
                        .hash(),
                    Store->loadNotes(Key)};
  program::link(*Chosen, Context);
  FileResult Result = runChecks(Context, File, Configured, Others);
  if (Store && Result.Spent.TasksRecalled != Result.Spent.Tasks)
    Store->storeNotes(Key, Others.Notes->Bytes);
  DeviceCode = Others.DeviceCode;
  return Result;
}

FileResult Sides::analyse(Side Which, const ClangTidyOptions &Configured,
                          bool IsLast, Chooser Choose) {
  FileResult Result;
  Expected<ParseProblems> Problems =
      parse(Work.Parse,
            {Which, UsesShortcuts, Store, IsLast, Work.IsForOthers, &Learned},
            Read, [&](clang::ASTContext &Context) {
              Chosen = Choose(Context, Read);
              if (Chosen)
                Result = check(Context, Which, Configured);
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

FileResult Sides::analyseOrRecallDevice(const ClangTidyOptions &Configured) {
  const std::string Key = memo::RecordWriter()
                              .text("device")
                              .texts(Work.Parse.arguments())
                              .number(DeviceCode)
                              .bytes();
  const bool MayKeep = DeviceCode != 0;
  if (const auto Known = MayKeep ? Store->loadResult(Key) : std::nullopt) {
    Read.add(Known->Read);
    FileResult Result = FileResult::deserialize(Known->Details);
    Result.Spent.TasksRecalled = Result.Spent.Tasks;
    Result.Spent.FlowSeconds = Result.Spent.KernelSeconds = 0;
    return Result;
  }
  FileResult Result = analyse(Side::Device, Configured, true,
                              [&](auto &, auto &) { return Chosen; });
  // An edit may move any place that a result names.
  if (MayKeep && Result.Failure.empty() && Result.ParseErrorCount == 0 &&
      Result.Findings.empty() && Result.Suppressed.empty()) {
    Inputs Others = Read;
    Others.forget(Work.Parse.File);
    Store->storeResult(
        Key, CacheEntry::make(std::move(Others), "", Result.serialize()));
  }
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
  Host.Spent.add(Device.Spent);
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
  Sides File(Work, Store, UsesShortcuts);
  Inputs &Read = File.Read;
  FileResult Result =
      File.analyse(Side::Host, Work.Checks, !HasTwoSides, Choose);
  if (!Result.Failure.empty())
    return Result;
  if (!File.Chosen)
    return std::nullopt;
  if (HasTwoSides)
    addDeviceSide(Result, File.analyseOrRecallDevice(OnDevice));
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
        keyOf(Work, *File.Chosen),
        CacheEntry::make(std::move(Read), "", Result.serialize()));
  }
  return Result;
}

} // namespace cudatidy::driver
