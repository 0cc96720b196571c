#include "driver/RunChecks.h"
#include "checks/CudaCheck.h"
#include "checks/NoLint.h"
#include "frontend/Paths.h"
#include "frontend/Text.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace cudatidy::driver {

namespace {

/// clang-tidy tells of a bad option in a diagnostic.
class ConfigurationWarnings : public DiagnosticConsumer {
public:
  explicit ConfigurationWarnings(std::vector<std::string> &Warnings)
      : Warnings(Warnings) {}

  void HandleDiagnostic(DiagnosticsEngine::Level,
                        const Diagnostic &Info) override {
    SmallString<256> Formatted;
    Info.FormatDiagnostic(Formatted);
    Warnings.push_back(Formatted.str().rsplit(" [").first.str());
  }

private:
  std::vector<std::string> &Warnings;
};

/// Takes findings out of the compiler's terms.
class Collector {
public:
  Collector(ASTContext &Context, tidy::ClangTidyContext &Tidy,
            FileResult &Result)
      : Sources(Context.getSourceManager()), Language(Context.getLangOpts()),
        Tidy(Tidy), Comments(Context), Result(Result) {}

  void take(StringRef Check, ArrayRef<Finding> Sites) {
    // A key may hold anything of this translation unit. The place of its first
    // site means the same in every other.
    std::map<std::pair<std::string, StringRef>, std::string> Keys;
    for (const Finding &Site : Sites) {
      const bool IsSuppressed = Comments.hides(Check, Site.At);
      if (IsSuppressed)
        noteSuppressed(Check, Site.At);
      if (isFilteredOut(Site.At))
        continue;
      report::Finding Found = convert(Check, Site);
      if (!Site.Fold.Key.empty())
        Found.Fold.Key =
            Keys.try_emplace({Found.Where.File, Site.Fold.Key},
                             llvm::formatv("{0}:{1}", Found.Where.Line,
                                           Found.Where.Column))
                .first->second;
      if (!IsSuppressed)
        Result.Findings.push_back(std::move(Found));
    }
  }

  void finish() {
    for (const tooling::Diagnostic &Each : Comments.unmatched())
      Result.Warnings.push_back(Each.Message.FilePath + ": " +
                                Each.Message.Message);
  }

private:
  /// The comment may stand at the use of a macro or at its definition.
  void noteSuppressed(StringRef Check, SourceLocation At) {
    for (;; At = Sources.getImmediateExpansionRange(At).getBegin()) {
      const SourceLocation Spelled = Sources.getSpellingLoc(At);
      Result.Suppressed.push_back({fileOf(Spelled),
                                   Sources.getSpellingLineNumber(Spelled),
                                   Check.str()});
      if (At.isFileID())
        return;
    }
  }

  report::Finding convert(StringRef Check, const Finding &Site) const {
    report::Finding Found{.Check = Check.str(),
                          .Where = locate(Site.At),
                          .Message = Site.Message,
                          .IsError = Tidy.treatAsError(Check),
                          .Fix = fixOf(Site.Fix),
                          .Level = Site.Level,
                          .IsFixSafe = Site.Fix.IsSafe,
                          .IsFixTextual = Site.Fix.IsTextual,
                          .Fold = Site.Fold,
                          .Via = locate(Site.Via),
                          .Picture = Site.Picture};
    for (const Step &Told : Site.Notes)
      Found.Notes.push_back({locate(Told.At), Told.Text});
    if (!Site.Advice.empty())
      Found.Notes.push_back(
          {Found.Where, Site.Advice, report::NoteKind::Advice});
    return Found;
  }

  /// Unlike in clang-tidy, no header filter means all of the project's headers.
  bool isFilteredOut(SourceLocation Place) const {
    Place = Sources.getExpansionLoc(Place);
    if (Sources.isInSystemHeader(Place))
      return true;
    std::string File = fileOf(Place);
    if (File == Tidy.getCurrentFile())
      return false;
    std::string Shown = Tidy.getOptions().HeaderFilterRegex.value_or("");
    std::string Hidden =
        Tidy.getOptions().ExcludeHeaderFilterRegex.value_or("");
    return (!Shown.empty() && !llvm::Regex(Shown).match(File)) ||
           (!Hidden.empty() && llvm::Regex(Hidden).match(File));
  }

  std::string fileOf(SourceLocation Place) const {
    StringRef Name = Sources.getFilename(Place);
    return Name.empty() ? "" : frontend::absolutePath(Name);
  }

  report::Location locateInFile(SourceLocation Place) const {
    std::string File = Place.isValid() ? fileOf(Place) : "";
    if (File.empty())
      return {};
    auto [ID, Offset] = Sources.getDecomposedLoc(Place);
    unsigned Column = Sources.getColumnNumber(ID, Offset);
    return {File, Sources.getLineNumber(ID, Offset), Column, 0,
            frontend::lineAt(Sources.getBufferData(ID), Offset - (Column - 1))
                .str()};
  }

  report::Location locate(SourceLocation Place) const {
    if (Place.isInvalid())
      return {};
    Place = Sources.getFileLoc(Place);
    report::Location Where = locateInFile(Place);
    if (Where.File.empty())
      return Where;
    unsigned Length = Lexer::MeasureTokenLength(Place, Sources, Language);
    Where.EndColumn =
        std::min<size_t>(Where.Column + Length, Where.LineText.size() + 1);
    return Where;
  }

  /// Nothing if any part lies in a macro's body or a system header.
  std::vector<report::Replacement> fixOf(const Repair &Offered) const {
    std::vector<report::Replacement> Fix;
    for (const FixItHint &Hint : Offered.Edits) {
      CharSourceRange Range =
          Lexer::makeFileCharRange(Hint.RemoveRange, Sources, Language);
      if (Range.isInvalid() || Sources.isInSystemHeader(Range.getBegin()))
        return {};
      Fix.push_back({locateInFile(Range.getBegin()),
                     locateInFile(Range.getEnd()), Hint.CodeToInsert});
    }
    return Fix;
  }

  const SourceManager &Sources;
  const LangOptions &Language;
  tidy::ClangTidyContext &Tidy;
  NoLint Comments;
  FileResult &Result;
};

/// The enabled checks, and what clang-tidy has around them.
class EnabledChecks {
public:
  EnabledChecks(StringRef File, const tidy::ClangTidyOptions &Configured,
                std::vector<std::string> &Warnings)
      : Tidy(std::make_unique<tidy::DefaultOptionsProvider>(
            tidy::ClangTidyGlobalOptions(), Configured)),
        Listener(Warnings), Engine(DiagnosticIDs::create(), EngineOptions,
                                   &Listener, /*ShouldOwnClient=*/false) {
    Tidy.setDiagnosticsEngine(nullptr, &Engine);
    Tidy.setCurrentFile(File);
    // All checks set their options before the first one runs.
    for (const CheckInfo &Check : allChecks())
      if (Tidy.isCheckEnabled(Check.Name))
        Checks.emplace_back(Check.Name,
                            Check.Create({Check.Name, &Tidy, Shared}));
  }

  tidy::ClangTidyContext Tidy;
  std::shared_ptr<SharedState> Shared = std::make_shared<SharedState>();
  std::vector<std::pair<StringRef, std::unique_ptr<CudaCheck>>> Checks;

private:
  ConfigurationWarnings Listener;
  DiagnosticOptions EngineOptions;
  /// One of their own keeps the parser's errors and pragmas from the checks.
  DiagnosticsEngine Engine;
};

} // namespace

void storeCheckOptions(const tidy::ClangTidyOptions &Configured,
                       tidy::ClangTidyOptions::OptionMap &Map) {
  std::vector<std::string> Warnings;
  const EnabledChecks Enabled("", Configured, Warnings);
  for (const auto &[Name, Check] : Enabled.Checks)
    Check->storeOptions(Map);
  for (const StringRef Option : commonOptions())
    Map.try_emplace("cuda-tidy." + Option.str(), "");
}

FileResult runChecks(ASTContext &Context, StringRef File,
                     const tidy::ClangTidyOptions &Configured,
                     Continuity &Others) {
  FileResult Result;
  EnabledChecks Enabled(File, Configured, Result.Warnings);
  Enabled.Shared->Notes = Others.Notes;
  Enabled.Shared->FlowOptions.RepeatsHostSide = Others.RepeatsHostSide;
  Enabled.Tidy.setSourceManager(&Context.getSourceManager());
  Enabled.Tidy.setASTContext(&Context);
  Collector Findings(Context, Enabled.Tidy, Result);
  for (const auto &[Name, Check] : Enabled.Checks)
    Findings.take(Name, Check->findAll(Context));
  Findings.finish();
  std::optional<UnitAnalysis> &Analysis = Enabled.Shared->Analysis;
  if (Analysis)
    Result.Spent = Analysis->statistics();
  if (Analysis && Others.Notes) {
    Others.Notes->Bytes = Analysis->memory().notes();
    Others.DeviceCode = Analysis->memory().hashOfDeviceCode();
  }
  return Result;
}

} // namespace cudatidy::driver
