#include "checks/CudaCheck.h"
#include "checks/NoLint.h"
#include "facts/Linked.h"
#include "program/Shelf.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cudatidy {

ArrayRef<StringRef> commonOptions() {
  static constexpr StringRef Names[] = {"Allocators",      "Deallocators",
                                        "OwnershipTakers", "Models",
                                        "Summaries",       "JoinPaths"};
  return Names;
}

std::vector<std::string> CudaCheck::splitList(StringRef Option,
                                              StringRef List) {
  SmallVector<StringRef> Items;
  llvm::SplitString(List, Items, ";");
  std::vector<std::string> Names;
  for (StringRef Item : Items) {
    Item = Item.trim();
    if (Item.find_first_of(",\n") != StringRef::npos)
      configurationDiag("the entry '%0' of option '%1' is malformed; separate "
                        "entries with ';'")
          << Item << Option;
    else if (!Item.empty())
      Names.push_back(Item.str());
  }
  return Names;
}

static std::string mainFileOf(const ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  SmallString<256> Path(Sources.getBufferName(
      Sources.getLocForStartOfFile(Sources.getMainFileID())));
  Sources.getFileManager().makeAbsolutePath(Path);
  llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return std::string(Path);
}

CudaCheck::CudaCheck(const CheckSetup &Setup)
    : ClangTidyCheck(Setup.Name, Setup.Context), Name(Setup.Name),
      CommonOptions("cuda-tidy", Setup.Context->getOptions().CheckOptions,
                    Setup.Context),
      Shared(Setup.Shared),
      // Only clangd asks for self-contained diagnostics.
      IsInEditor(Setup.Context->areDiagsSelfContained()), Tidy(*Setup.Context) {
}

// By now every check has run.
CudaCheck::~CudaCheck() {
  if (!NotedFile.empty())
    Shared->Editor->keep(NotedFile, Shared->Analysis->memory().notes());
}

std::vector<Finding> CudaCheck::findAll(ASTContext &Context) {
  if (!Shared->Analysis) {
    const auto Common = [&](StringRef Option) {
      return splitList("cuda-tidy." + Option.str(),
                       CommonOptions.get(Option, ""));
    };
    std::vector<models::UserFile> Models;
    if (llvm::Error Problem =
            models::readUserFiles(
                CommonOptions.get("Models", ""),
                llvm::sys::path::parent_path(mainFileOf(Context)))
                .moveInto(Models))
      configurationDiag("%0") << llvm::toString(std::move(Problem));
    Shared->FlowOptions.Paths.JoinsPaths = CommonOptions.get("JoinPaths", true);
    if (Shared->Notes)
      for (const models::UserFile &Each : Models)
        Shared->Notes->Setting += llvm::xxh3_64bits(Each.Text);
    // What is dumped depends on the numbers of lines.
    if (Shared->FlowOptions.DumpsAtLine)
      Shared->Notes.reset();
    Shared->Analysis.emplace(
        Context,
        models::UserFunctions{Common("Allocators"), Common("Deallocators"),
                              Common("OwnershipTakers"), std::move(Models)},
        Shared->FlowOptions, Shared->Faults, std::move(Shared->Notes));
    for (const std::string &Error :
         Shared->Analysis->unit().api().optionErrors())
      configurationDiag("%0") << Error;
  }
  analyse(*Shared->Analysis);

  const SourceManager &Sources = Context.getSourceManager();
  using SourceOrder = BeforeThanCompare<SourceLocation>;
  std::multimap<SourceLocation, Finding, SourceOrder> Sorted{
      SourceOrder(Context.getSourceManager())};
  for (Finding &Each : std::exchange(Reported, {})) {
    llvm::erase_if(Each.Notes,
                   [](const Step &Told) { return Told.At.isInvalid(); });
    // One use of a macro may make several calls.
    Each.Notes.erase(llvm::unique(Each.Notes,
                                  [&](const Step &A, const Step &B) {
                                    return A.Text == B.Text &&
                                           Sources.getFileLoc(A.At) ==
                                               Sources.getFileLoc(B.At);
                                  }),
                     Each.Notes.end());
    if (const SourceLocation At = Each.At;
        At.isValid() && !facts::isLinked(At, Sources))
      Sorted.emplace(Sources.getFileLoc(At), std::move(Each));
  }
  std::vector<Finding> All;
  for (auto &[At, Each] : Sorted)
    All.push_back(std::move(Each));
  return All;
}

void CudaCheck::registerMatchers(ast_matchers::MatchFinder *Finder) {
  Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
}

/// Does for clangd and clang-tidy what the driver does before it runs checks.
void CudaCheck::prepare(ASTContext &Context) {
  const std::string File = mainFileOf(Context);
  memo::RecordWriter Setting;
  if (IsInEditor && Lexed)
    Setting.number(hashOfHeaders(*Lexed));
  if (const StringRef Folder = CommonOptions.get("Summaries", "");
      !Folder.empty())
    Setting.number(program::Shelf(Folder).linkInto(Context, File));
  if (!IsInEditor || !Lexed)
    return;
  Setting.text(tidy::configurationAsText(Tidy.getOptions()));
  Shared->Notes = {Setting.hash(), Shared->Editor->take(File)};
  NotedFile = File;
}

void CudaCheck::check(const ast_matchers::MatchFinder::MatchResult &Match) {
  const SourceManager &Sources = *Match.SourceManager;
  // The host's other checks are not to see code of other files.
  const std::vector<Decl *> OwnScope = Match.Context->getTraversalScope();
  if (!Shared->Analysis)
    prepare(*Match.Context);
  const std::vector<Finding> All = findAll(*Match.Context);
  if (Match.Context->getTraversalScope().size() != OwnScope.size())
    Match.Context->setTraversalScope(OwnScope);
  NoLint Comments(*Match.Context);
  std::vector<const Finding *> Open;
  std::vector<FoldedSite> Sites;
  for (const Finding &Each : All) {
    // The host program drops it, and counts it as suppressed.
    if (Comments.hides(Name, Each.At)) {
      diagnose(Each, {}, Sources);
      continue;
    }
    const auto [File, Offset] =
        Sources.getDecomposedLoc(Sources.getFileLoc(Each.At));
    Open.push_back(&Each);
    Sites.push_back(
        {llvm::utostr(File.getHashValue()), llvm::utostr(Offset), &Each.Fold});
  }
  for (const std::vector<size_t> &Shown : foldSites(Sites)) {
    std::vector<const Finding *> Folded;
    for (const size_t Index : llvm::drop_begin(Shown))
      Folded.push_back(Open[Index]);
    diagnose(*Open[Shown.front()], Folded, Sources);
  }
}

void CudaCheck::diagnose(const Finding &Found, ArrayRef<const Finding *> Folded,
                         const SourceManager &Sources) {
  const auto Note = [&](SourceLocation At, StringRef Text) {
    return diag(At, "%0", DiagnosticIDs::Note) << Text;
  };
  std::vector<FixItHint> SafeEdits;
  llvm::SmallDenseSet<SourceLocation> Fixed;
  for (const Finding *Each :
       llvm::concat<const Finding *const>(std::array{&Found}, Folded))
    if (Each->Fix.IsSafe && Fixed.insert(Sources.getFileLoc(Each->At)).second)
      llvm::append_range(SafeEdits, Each->Fix.Edits);
  const bool IsMarked = IsInEditor && Found.Level == Impact::Hygiene;
  diag(Found.At, "%0%1") << Found.Message << (IsMarked ? HygieneMark : "")
                         << ArrayRef(SafeEdits);
  for (const Step &Told : Found.Notes)
    Note(Told.At, Told.Text);

  llvm::SmallDenseSet<SourceLocation> Named = {Sources.getFileLoc(Found.At),
                                               Sources.getFileLoc(Found.Via)};
  size_t Count = 0;
  for (const Finding *Each : Folded)
    for (const SourceLocation At : {Each->At, Each->Via}) {
      if (At.isInvalid() || !Named.insert(Sources.getFileLoc(At)).second)
        continue;
      if (++Count <= MostSiteNotes)
        Note(At, Each->Fold.Note);
      break;
    }
  if (Count > MostSiteNotes)
    Note(Found.At, moreSites(Count - MostSiteNotes));

  if (!Found.Advice.empty())
    Note(Found.At, Found.Advice);
  // clang-tidy applies the fix of a note only under --fix-notes.
  if (!Found.Fix.IsSafe && !Found.Fix.Edits.empty())
    Note(Found.At, "this may be the fix") << ArrayRef(Found.Fix.Edits);
}

} // namespace cudatidy
