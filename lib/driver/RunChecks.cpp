#include "driver/RunChecks.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "clang-tidy/ClangTidyModule.h"
#include "frontend/Paths.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace cudatidy::driver {

namespace {

class Collector : public DiagnosticConsumer {
public:
  Collector(ASTContext &Context, tidy::ClangTidyContext &Tidy,
            FileResult &Result)
      : Sources(Context.getSourceManager()), Language(Context.getLangOpts()),
        Tidy(Tidy), Result(Result) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    std::string Check = Tidy.getCheckName(Info.getID());
    SmallString<256> Formatted;
    Info.FormatDiagnostic(Formatted);
    StringRef Message = Formatted;
    Message.consume_back(" [" + Check + "]");

    if (Level == DiagnosticsEngine::Note) {
      if (IsOpen)
        Result.Findings.back().Notes.push_back({locate(Info), Message.str()});
      return;
    }
    IsOpen = false;
    if (Info.getLocation().isInvalid()) {
      takeRemark(Message);
    } else if (!isFilteredOut(Info.getLocation()) && !hasNoLint(Level, Info)) {
      Result.Findings.push_back({Check,
                                 locate(Info),
                                 Message.str(),
                                 Tidy.treatAsError(Check),
                                 {},
                                 fixOf(Info)});
      IsOpen = true;
    }
  }

private:
  void takeRemark(StringRef Message) {
    if (!Message.consume_front("statistics: "))
      Result.Warnings.push_back(Message.str());
    else if (auto Spent =
                 expectedToOptional(llvm::json::parse<Effort>(Message)))
      Result.Spent = std::move(*Spent);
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

  bool hasNoLint(DiagnosticsEngine::Level Level, const Diagnostic &Info) {
    SmallVector<tooling::Diagnostic, 1> Unmatched;
    bool IsSuppressed = Tidy.shouldSuppressDiagnostic(Level, Info, Unmatched);
    for (const tooling::Diagnostic &Each : Unmatched)
      Result.Warnings.push_back(Each.Message.FilePath + ": " +
                                Each.Message.Message);
    return IsSuppressed;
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
    StringRef Line = Sources.getBufferData(ID).substr(Offset - (Column - 1));
    return {
        File, Sources.getLineNumber(ID, Offset), Column, 0,
        Line.take_until([](char C) { return C == '\n' || C == '\r'; }).str()};
  }

  report::Location locate(const Diagnostic &Info) const {
    if (Info.getLocation().isInvalid())
      return {};
    SourceLocation Place = Sources.getFileLoc(Info.getLocation());
    report::Location Where = locateInFile(Place);
    if (Where.File.empty())
      return Where;
    unsigned Length = Lexer::MeasureTokenLength(Place, Sources, Language);
    for (CharSourceRange Range : Info.getRanges()) {
      Range = Lexer::makeFileCharRange(Range, Sources, Language);
      if (Range.isValid() && Range.getBegin() == Place)
        Length = Sources.getFileOffset(Range.getEnd()) -
                 Sources.getFileOffset(Place);
    }
    Where.EndColumn =
        std::min<size_t>(Where.Column + Length, Where.LineText.size() + 1);
    return Where;
  }

  /// Nothing if any part lies in a macro's body or a system header.
  std::vector<report::Replacement> fixOf(const Diagnostic &Info) const {
    std::vector<report::Replacement> Fix;
    for (const FixItHint &Hint : Info.getFixItHints()) {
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
  FileResult &Result;
  /// Notes belong to the last finding.
  bool IsOpen = false;
};

} // namespace

FileResult runChecks(ASTContext &Context, StringRef File,
                     const tidy::ClangTidyOptions &Configured) {
  FileResult Result;
  tidy::ClangTidyContext Tidy(std::make_unique<tidy::DefaultOptionsProvider>(
      tidy::ClangTidyGlobalOptions(), Configured));
  Collector Findings(Context, Tidy, Result);
  // An engine of their own keeps the parser's errors and pragmas from them.
  auto Options = std::make_unique<DiagnosticOptions>();
  DiagnosticsEngine Engine(DiagnosticIDs::create(), *Options, &Findings,
                           /*ShouldOwnClient=*/false);
  Tidy.setDiagnosticsEngine(std::move(Options), &Engine);
  Tidy.setSourceManager(&Context.getSourceManager());
  Tidy.setCurrentFile(File);
  Tidy.setASTContext(&Context);

  tidy::ClangTidyCheckFactories Factories;
  for (const auto &Module : tidy::ClangTidyModuleRegistry::entries())
    Module.instantiate()->addCheckFactories(Factories);
  auto Checks = Factories.createChecksForLanguage(&Tidy);
  ast_matchers::MatchFinder Finder;
  for (auto &Check : Checks)
    Check->registerMatchers(&Finder);
  // Our checks match the translation unit alone, so no node below is visited.
  Finder.match(*Context.getTranslationUnitDecl(), Context);
  for (auto &Check : Checks)
    Check->onEndOfTranslationUnit();
  return Result;
}

} // namespace cudatidy::driver
