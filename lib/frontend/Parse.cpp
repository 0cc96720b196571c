#include "frontend/Parse.h"
#include "frontend/Paths.h"
#include "frontend/Preamble.h"
#include "frontend/SupportFiles.h"
#include "frontend/recovery/Guesser.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace cudatidy::frontend {

namespace {

class Consumer : public ASTConsumer {
public:
  explicit Consumer(llvm::function_ref<void(ASTContext &)> Finish)
      : Finish(Finish) {}

  bool shouldSkipFunctionBody(Decl *D) override { return maySkipBody(*D); }
  void HandleTranslationUnit(ASTContext &Context) override { Finish(Context); }

private:
  llvm::function_ref<void(ASTContext &)> Finish;
};

/// Parses a file again for as long as its errors show how to get further: first
/// with the headers that it forgot, then with guesses at the names that are
/// still unknown. Only the last tree is analysed.
class Attempts {
public:
  Attempts(Command What, const ParseOptions &How, Inputs &Read,
           llvm::function_ref<void(ASTContext &)> Analyse)
      : What(std::move(What)), How(How), Read(Read), Analyse(Analyse) {}

  llvm::Expected<ParseProblems> run();
  /// Nothing, with no analysis, if the first attempt has errors.
  std::optional<ParseProblems> runIfFlawless();

private:
  void startFrom(const Remedies &OfHost);
  void recall(const CacheEntry &Stored);
  void remember() const;
  llvm::Error readMainFile();
  llvm::Error parseOnce();
  bool isAtHand(StringRef Header) const;
  bool supplyHeaders(const ParseProblems &Problems);
  bool mayImprove(ASTContext &Context, ParseProblems &Problems);

  Command What;
  const ParseOptions &How;
  Inputs &Read;
  llvm::function_ref<void(ASTContext &)> Analyse;
  Repairs Guesses;
  /// Of the main file, so that each attempt finds the same layers.
  std::string TextAsWritten;
  std::string Key;
  bool IsRetry = false;
  unsigned HeaderRoundsLeft = 2, GuessRoundsLeft = 4;
  /// The user is told of the errors in the text as it was written.
  std::optional<ParseProblems> BeforeGuesses;
  std::optional<ParseProblems> Outcome;
};

} // namespace

llvm::Error Attempts::readMainFile() {
  SourceFileSystem Files;
  if (What.Text)
    Files.replace(What.File, *What.Text);
  auto Main = Files.getBufferForFile(What.File);
  if (!Main)
    return failure(Main.getError().message());
  TextAsWritten = (*Main)->getBuffer();
  Read.add(Files.inputs());
  return llvm::Error::success();
}

std::optional<ParseProblems> Attempts::runIfFlawless() {
  if (llvm::errorToBool(readMainFile()) || llvm::errorToBool(parseOnce()))
    return std::nullopt;
  return std::move(Outcome);
}

llvm::Expected<ParseProblems> Attempts::run() {
  if (llvm::Error Problem = readMainFile())
    return Problem;

  Key = "repairs" + What.key(How.Which);
  if (auto Stored = How.Store ? How.Store->loadResult(Key) : std::nullopt)
    recall(*Stored);
  else if (How.Learned && How.Which == Side::Device)
    startFrom(*How.Learned);
  for (; !Outcome; IsRetry = true)
    if (llvm::Error Problem = parseOnce())
      return Problem;
  if (How.Learned)
    *How.Learned = {What.Flags.ForcedIncludes, Guesses,
                    Outcome->ErrorCount != 0};
  return std::move(*Outcome);
}

void Attempts::startFrom(const Remedies &OfHost) {
  What.Flags.ForcedIncludes = OfHost.ForcedIncludes;
  Guesses = OfHost.Guesses;
  if (Guesses.size() == 0)
    return;
  // The host's side has told of the errors.
  BeforeGuesses.emplace();
  GuessRoundsLeft = 1;
}

/// An unchanged file, parsed again for another's sake, skips to its last
/// attempt.
void Attempts::recall(const CacheEntry &Stored) {
  Read.add(Stored.Read);
  HeaderRoundsLeft = GuessRoundsLeft = 0;
  memo::RecordReader In(Stored.Details);
  What.Flags.ForcedIncludes = In.texts();
  Guesses = Repairs::read(In);
  if (Guesses.size() == 0)
    return;
  ParseProblems &Problems = BeforeGuesses.emplace();
  Problems.Errors = In.texts();
  Problems.ErrorCount = In.number();
  for (auto *Names : {&Problems.MissingHeaders, &Problems.StandIns})
    for (std::string &Name : In.texts())
      Names->insert(std::move(Name));
}

void Attempts::remember() const {
  memo::RecordWriter Out;
  Guesses.write(Out.texts(What.Flags.ForcedIncludes));
  if (BeforeGuesses)
    Out.texts(BeforeGuesses->Errors)
        .number(BeforeGuesses->ErrorCount)
        .texts(BeforeGuesses->MissingHeaders)
        .texts(BeforeGuesses->StandIns);
  How.Store->storeResult(Key, CacheEntry::make(Read, "", Out.bytes()));
}

bool Attempts::isAtHand(StringRef Header) const {
  std::vector<std::string> Directories = What.Cuda.IncludeDirectories;
  llvm::append_range(Directories, What.Machine.SystemDirectories);
  Directories.push_back(joinPath(VirtualSupportDirectory, "fallback"));
  SourceFileSystem Files;
  return llvm::any_of(Directories, [&](StringRef Directory) {
    return Files.exists(joinPath(Directory, Header));
  });
}

bool Attempts::supplyHeaders(const ParseProblems &Problems) {
  if (HeaderRoundsLeft == 0 || BeforeGuesses)
    return false;
  --HeaderRoundsLeft;
  std::vector<std::string> &Forced = What.Flags.ForcedIncludes;
  size_t Before = Forced.size();
  for (const std::string &Name : llvm::reverse(Problems.ForgottenHeaders))
    if (!llvm::is_contained(Forced, Name) && isAtHand(Name))
      Forced.insert(Forced.begin(), Name);
  return Forced.size() != Before;
}

bool Attempts::mayImprove(ASTContext &Context, ParseProblems &Problems) {
  if (supplyHeaders(Problems))
    return true;
  Survey Parsed(Context);
  for (SourceLocation Place : Problems.Launches)
    if (!Parsed.hasLaunch(Place)) {
      ++Problems.LostLaunches;
      Problems.Mishaps.push_back({Mishap::Kind::LostLaunch, Place});
    }
  size_t Before = Guesses.size();
  if (GuessRoundsLeft-- != 0)
    guess(Parsed, Problems.Mishaps, GuessRoundsLeft == 0, Guesses);
  if (Guesses.size() == Before) {
    Parsed.withdrawGuesses();
    return false;
  }
  if (!BeforeGuesses)
    BeforeGuesses = Problems;
  return true;
}

llvm::Error Attempts::parseOnce() {
  auto Invocation = Compilation::invocationFor(What.arguments(How.Which));
  if (!Invocation)
    return Invocation.takeError();
  std::optional<Preamble> Precompiled;
  std::string GuessedText = Guesses.header();
  auto Files = llvm::makeIntrusiveRefCnt<SourceFileSystem>(Guesses.Edits);
  if (What.Text)
    Files->replace(What.File, *What.Text);
  auto Main = Files->getBufferForFile(What.File);
  if (!Main)
    return failure(Main.getError().message());
  if (How.Store) {
    Precompiled.emplace(What, How.Which, **Invocation, *How.Store)
        .prepare(TextAsWritten, /*AddsOwnLayers=*/!How.IsOnce);
    if (BeforeGuesses)
      Precompiled->keepClearOf(Guesses);
  }

  Compilation Parse(**Invocation, Files->with(What));
  Parse.compiler().getFrontendOpts().SkipFunctionBodies = How.SkipsSystemBodies;
  PreprocessorOptions &Options = Parse.compiler().getPreprocessorOpts();
  if (Precompiled) {
    // Or Clang might take the preamble's copy of its first lines for all of it.
    Options.addRemappedFile(What.File, Main->release());
    Precompiled->applyTo(Parse, *Files);
    Read.add(Precompiled->inputs());
  }
  if (BeforeGuesses) {
    Options.Includes.push_back(joinPath(VirtualSupportDirectory, "guesses.h"));
    Files->addVirtualFile(Options.Includes.back(), GuessedText);
  }

  ParseProblems &Problems = Parse.problems();
  bool WasParsed = false;
  auto Finish = [&](ASTContext &Context) {
    WasParsed = true;
    std::vector<Decl *> Scope;
    if (Precompiled)
      Scope = Precompiled->projectDeclarations(Parse.compiler());
    llvm::append_range(Scope, parsedProjectDeclarations(Context));
    Context.setTraversalScope(Scope);
    // The analysis may look at other files, which the parse does not depend on.
    Read.add(Files->inputs());
    if (Problems.ErrorCount != 0 &&
        (How.Which == Side::DeviceAfterHost || mayImprove(Context, Problems)))
      return;
    if (IsRetry && How.Store)
      remember();
    Files->restoreText();
    Analyse(Context);
    Outcome = BeforeGuesses.value_or(Problems);
    Outcome->LostLaunches = Problems.LostLaunches;
    Parse.compiler().getFrontendOpts().DisableFree = How.IsLast;
  };
  Parse.run(TU_Complete, [&] { return std::make_unique<Consumer>(Finish); });
  if (!WasParsed)
    return failure(Problems.Errors.empty() ? "Clang did not start to parse it"
                                           : Problems.Errors.front());
  return llvm::Error::success();
}

llvm::Expected<ParseProblems>
parse(const Command &What, const ParseOptions &How, Inputs &Read,
      llvm::function_ref<void(ASTContext &)> Analyse) {
  if (How.Which == Side::Device && How.Store && How.Learned &&
      !How.Learned->HadErrors && What.mayShareHostHeaders()) {
    Command AsOnHost = What;
    AsOnHost.Flags.ForcedIncludes = How.Learned->ForcedIncludes;
    ParseOptions Quickly = How;
    Quickly.Which = Side::DeviceAfterHost;
    if (auto Problems = Attempts(std::move(AsOnHost), Quickly, Read, Analyse)
                            .runIfFlawless())
      return std::move(*Problems);
  }
  return Attempts(What, How, Read, Analyse).run();
}

} // namespace cudatidy::frontend
