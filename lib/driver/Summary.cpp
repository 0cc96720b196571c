#include "driver/Summary.h"
#include "checks/Manifest.h"
#include "driver/Settings.h"
#include "frontend/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudatidy::driver {

std::string forDisplay(StringRef Text) {
  std::string Here = frontend::absolutePath(".") + "/";
  std::string Shown;
  while (!Text.empty()) {
    bool StartsPath = Shown.empty() || StringRef(" '").contains(Shown.back());
    if (StartsPath && Text.consume_front(Here))
      continue;
    Shown +=
        static_cast<unsigned char>(Text.front()) < ' ' || Text.front() == '\x7F'
            ? '?'
            : Text.front();
    Text = Text.drop_front();
  }
  return Shown;
}

static std::string counted(std::int64_t Count, StringRef Noun,
                           StringRef Plural = "") {
  if (Count != 1 && !Plural.empty())
    return formatv("{0} {1}", Count, Plural);
  return formatv("{0} {1}{2}", Count, Noun, Count == 1 ? "" : "s");
}

static std::string whyPartial(const FileResult &Result) {
  if (!Result.MissingHeaders.empty())
    return "missing header '" + Result.MissingHeaders.front() + "'";
  if (Result.ParseErrors.empty())
    return "";
  return counted(Result.ParseErrorCount, "error") + ", first " +
         forDisplay(Result.ParseErrors.front());
}

void addResult(const Job &Work, FileResult Result, report::Run &Whole,
               RunDetails &Details) {
  const std::string &File = Work.file();
  for (const std::string &Each :
       concat<const std::string>(Work.Parse.Flags.Warnings, Result.Warnings))
    Details.Warnings.insert(Each);
  std::ranges::move(Result.Findings, std::back_inserter(Whole.Findings));
  append_range(Whole.Suppressed, Result.Suppressed);
  if (!Result.Failure.empty())
    return Whole.Failed.push_back({File, Result.Failure});
  Whole.Covered.Files.push_back(File);
  const std::vector<StringRef> Enabled = enabledChecks(Work.Checks);
  for (const CheckInfo &Check : allChecks())
    if (!is_contained(Enabled, Check.Name) &&
        !is_contained(Whole.Covered.ChecksOff, Check.Name))
      Whole.Covered.ChecksOff.push_back(Check.Name.str());
  if (Work.IsRepeat && !Work.Embedded)
    return;
  if (std::string Why = whyPartial(Result);
      !Why.empty() &&
      (Whole.Partial.empty() || Whole.Partial.back().File != File))
    Whole.Partial.push_back({File, Why});

  const facts::Statistics &Spent = Result.Spent;
  for (const auto &[Limit, Places] : Spent.Limits)
    for (const std::string &Where : Places)
      Whole.Limits.push_back({Limit, File, Where});
  Whole.Counts["files"] += !Work.IsRepeat;
  Whole.Counts["functions"] += Spent.Functions;
  Whole.Counts["functionsCutShort"] += std::ssize(Spent.CutShort);
  Whole.Counts["filesCutShort"] += !Spent.CutShort.empty();
  Whole.Counts["launches"] += Spent.Launches;
  Whole.Counts["launchesReached"] += Spent.LaunchesReached;
  Whole.Counts["solverQueries"] += Spent.SolverQueries;
  Whole.Counts["solverUnknown"] += Spent.SolverUnknown;
  Details.MissingHeaders.insert(Result.MissingHeaders.begin(),
                                Result.MissingHeaders.end());
  Details.StandIns.insert(Result.StandIns.begin(), Result.StandIns.end());
  for (const std::string &Function : Spent.CutShort)
    Details.CutShort.push_back(formatv("{0}: {1}", File, Function));
  append_range(Details.ParseErrors, Result.ParseErrors);
  Details.FlowSeconds.push_back(Spent.FlowSeconds);
  Details.KernelSeconds.push_back(Spent.KernelSeconds);
  Details.FromCache += Result.IsFromCache;
  Details.Tasks += Result.IsFromCache ? 0 : Spent.Tasks;
  Details.TasksRecalled += Result.IsFromCache ? 0 : Spent.TasksRecalled;
}

static std::int64_t countOf(const report::Run &Shown, const char *Name) {
  auto Found = Shown.Counts.find(Name);
  return Found == Shown.Counts.end() ? 0 : Found->second;
}

static void printTimes(StringRef What, std::vector<double> Seconds,
                       raw_ostream &Out) {
  if (Seconds.empty())
    return;
  sort(Seconds);
  Out << formatv("  {0} per file: median {1:F3} s, longest {2:F3} s\n", What,
                 Seconds[Seconds.size() / 2], Seconds.back());
}

static void printStatistics(const report::Run &Shown, const RunDetails &Details,
                            raw_ostream &Out) {
  auto Count = [&](const char *Name) { return countOf(Shown, Name); };
  Out << "statistics:\n"
      << formatv("  files: {0}, of which {1} from the cache\n", Count("files"),
                 Details.FromCache)
      << formatv("  functions followed and kernels searched: {0}, of which {1} "
                 "recalled\n",
                 Details.Tasks, Details.TasksRecalled)
      << formatv("  launches reached: {0} of {1}", Count("launchesReached"),
                 Count("launches"));
  if (Count("launches") != 0)
    Out << formatv(" ({0:P1})", static_cast<double>(Count("launchesReached")) /
                                    static_cast<double>(Count("launches")));
  Out << formatv("\n  solver queries: {0}, of which {1} undecided\n",
                 Count("solverQueries"), Count("solverUnknown"));
  printTimes("flow analysis", Details.FlowSeconds, Out);
  printTimes("kernel analysis", Details.KernelSeconds, Out);
  Out << formatv("  functions cut short: {0} of {1}, in {2}\n",
                 Count("functionsCutShort"), Count("functions"),
                 counted(Count("filesCutShort"), "file"));
  for (const std::string &Each : Details.CutShort)
    Out << "    " << forDisplay(Each) << '\n';
  for (const auto &[Limit, File, Where] : Shown.Limits)
    Out << "  limit on " << Limit << ": " << forDisplay(File) << ": "
        << forDisplay(Where) << '\n';
}

static void printGaps(const report::Run &Shown, const RunDetails &Details,
                      const Options &Wanted, raw_ostream &Out) {
  constexpr size_t MaxListed = 5;
  if (std::int64_t Count = countOf(Shown, "filesWithoutCuda"))
    Out << counted(Count, "file") << " passed over for not using CUDA\n";
  if (std::int64_t Count = countOf(Shown, "sourcesBuiltAtRunTime"))
    Out << counted(Count, "source")
        << " in Python passed over for being built at run time\n";
  if (!Shown.Partial.empty()) {
    Out << counted(std::ssize(Shown.Partial), "file")
        << " partly parsed, and analysed as far as possible:\n";
    ArrayRef<report::FileProblem> Listed = Shown.Partial;
    if (!Wanted.ShowsParseErrors)
      Listed = Listed.take_front(MaxListed);
    for (const auto &[File, Reason] : Listed)
      Out << "  " << forDisplay(File) << ": " << forDisplay(Reason) << '\n';
    if (Listed.size() < Shown.Partial.size())
      Out << "  and " << Shown.Partial.size() - Listed.size()
          << " more (--show-parse-errors lists them)\n";
  }
  if (!Details.MissingHeaders.empty())
    Out << counted(std::ssize(Details.MissingHeaders), "missing header")
        << " taken as empty: " << forDisplay(join(Details.MissingHeaders, ", "))
        << '\n';
  if (!Details.StandIns.empty())
    Out << "stand-in headers used for " << join(Details.StandIns, ", ") << '\n';
  if (!Shown.Partial.empty() &&
      !(Details.MissingHeaders.empty() && Details.StandIns.empty()))
    Out << "to supply real headers, name their folder: -- -isystem DIR\n";
  if (std::int64_t Count = countOf(Shown, "functionsCutShort"))
    Out << counted(Count, "function") << " cut short (--stats names them)\n";
  std::map<StringRef, std::int64_t> Reached;
  for (const report::LimitReached &Each : Shown.Limits)
    ++Reached[Each.Limit];
  for (const auto &[Limit, Count] : Reached)
    Out << "the limit on " << Limit << " was reached in "
        << counted(Count, "place") << " (--stats names them)\n";
}

static void printFindingCounts(const report::Run &Shown, raw_ostream &Out) {
  Out << counted(std::ssize(Shown.Findings), "finding") << " in "
      << counted(countOf(Shown, "files"), "file");
  if (Shown.HiddenByBaseline != 0)
    Out << ", " << Shown.HiddenByBaseline << " more in the baseline";
  if (Shown.HiddenByDiff != 0)
    Out << ", " << Shown.HiddenByDiff << " more outside the changed lines";
  if (Shown.HiddenByImpact != 0)
    Out << ", " << Shown.HiddenByImpact << " more of less impact";
  if (!Shown.Failed.empty())
    Out << "; " << counted(std::ssize(Shown.Failed), "file") << " not analysed";
  Out << '\n';
  if (Shown.Findings.empty())
    return;

  std::map<std::pair<unsigned, StringRef>, size_t> ByCheck;
  std::map<Impact, std::int64_t> ByImpact;
  for (const report::Finding &Each : Shown.Findings) {
    const CheckInfo *Ours = findCheck(Each.Check);
    ++ByCheck[{Ours ? Ours->Rank : UINT_MAX, Each.Check}];
    ++ByImpact[Each.Level];
  }
  for (const auto &[Check, Count] : ByCheck)
    Out << formatv("{0,6} {1}\n", Count, forDisplay(Check.second));
  Out << "by impact: " << counted(ByImpact[Impact::Fault], "fault") << ", "
      << counted(ByImpact[Impact::Hazard], "hazard") << ", "
      << ByImpact[Impact::Hygiene] << " hygiene\n";
}

static void printUnused(const report::Run &Shown, const Options &Wanted,
                        raw_ostream &Out) {
  const auto Print = [&](ArrayRef<report::UnusedFilter> Unused, StringRef One,
                         StringRef Many) {
    if (Unused.empty() || (Wanted.IsQuiet && !Wanted.ListsUnused))
      return;
    Out << counted(std::ssize(Unused), One, Many) << " nothing";
    if (!Wanted.ListsUnused) {
      Out << " (--list-unused names them)\n";
      return;
    }
    Out << ":\n";
    for (const auto &[File, Line, Text] : Unused)
      Out << "  " << forDisplay(File) << (Line == 0 ? "" : ":" + utostr(Line))
          << ": " << forDisplay(Text) << '\n';
  };
  Print(Shown.UnusedEntries, "baseline entry hides", "baseline entries hide");
  Print(Shown.UnusedComments, "NOLINT comment hides", "NOLINT comments hide");
  if (Shown.HiddenByGuess != 0 && !Wanted.IsQuiet)
    Out << "the version 1 baseline hides "
        << counted(Shown.HiddenByGuess, "site")
        << " that it cannot tell from new ones (--write-baseline records "
           "each)\n";
}

void printFixCounts(ArrayRef<report::Finding> Sites, const Options &Wanted,
                    raw_ostream &Out) {
  const auto Count = [&](bool IsSafe) {
    return count_if(Sites, [&](const report::Finding &Each) {
      return !Each.Fix.empty() && Each.IsFixSafe == IsSafe;
    });
  };
  if (const auto Safe = Count(true); Safe != 0 && !Wanted.Fixes)
    Out << "--fix would apply " << counted(Safe, "fix", "fixes") << '\n';
  if (const auto Unsafe = Count(false))
    Out << "--unsafe-fixes would add " << counted(Unsafe, "fix", "fixes")
        << " that may be wrong\n";
}

void printSummary(const report::Run &Shown, const RunDetails &Details,
                  const Options &Wanted, raw_ostream &Out) {
  if (Wanted.ShowsParseErrors)
    for (const std::string &Each : Details.ParseErrors)
      Out << "parse error: " << forDisplay(Each) << '\n';
  for (const std::string &Each : Details.Warnings)
    Out << "cuda-tidy: warning: " << forDisplay(Each) << '\n';
  for (const auto &[File, Reason] : Shown.Failed)
    Out << "cuda-tidy: error: " << forDisplay(File)
        << " was not analysed: " << forDisplay(Reason) << '\n';
  if (Wanted.IsStrict)
    for (const auto &[File, Reason] : Shown.Partial)
      Out << "cuda-tidy: error: " << forDisplay(File)
          << " was partly parsed: " << forDisplay(Reason) << '\n';
  if (Wanted.ShowsStatistics)
    printStatistics(Shown, Details, Out);
  printUnused(Shown, Wanted, Out);
  if (Wanted.IsQuiet)
    return;
  printGaps(Shown, Details, Wanted, Out);
  printFindingCounts(Shown, Out);
}

} // namespace cudatidy::driver
