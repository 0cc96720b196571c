#include "frontend/HeaderScan.h"
#include "frontend/CommonHeader.h"
#include "frontend/HeaderWatcher.h"
#include "frontend/Paths.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Tooling/Inclusions/StandardLibrary.h"
#include "llvm/ADT/StringSet.h"
#include <deque>

using namespace clang;
namespace scan = clang::dependency_directives_scan;

namespace cudatidy::frontend {

namespace {

/// Fills in the graph from what the preprocessor does.
class Recorder : public PPCallbacks, public DependencyDirectivesGetter {
public:
  Recorder(Preprocessor &PP, const Command &What, HeaderGraph &Graph)
      : PP(PP), Sources(PP.getSourceManager()), What(What), Graph(Graph) {}

  void readAll() {
    PP.setDependencyDirectivesGetter(*this);
    PP.EnterMainSourceFile();
    Token Next{};
    for (PP.Lex(Next); Next.isNot(tok::eof); PP.Lex(Next)) {
      Depth += Next.is(tok::l_brace) - Next.is(tok::r_brace);
      if (Next.is(tok::identifier))
        Words.insert(Next.getIdentifierInfo()->getName());
    }
    // One that is not guarded would be read a second time, in its own place.
    for (const auto &[File, Index] : RootFiles)
      if (!Graph.Headers[Index].IsOrderFree &&
          !PP.getHeaderSearchInfo().isFileMultipleIncludeGuarded(File))
        Graph.Headers[Index].IsPinned = true;
  }

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Name,
                          bool, CharSourceRange, OptionalFileEntryRef File,
                          StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (!File || !SrcMgr::isSystem(Kind))
      return;
    const auto [Known, IsNew] =
        Indices.try_emplace(&File->getFileEntry(), Graph.Headers.size());
    const unsigned Index = Known->second;
    if (IsNew)
      Graph.Headers.push_back({.IsOrderFree = isOrderFree(Name, *File)});
    if (IsNew && isOfPosix(Name, *File))
      OfPosix.insert(Index);
    const bool IsNewName = Graph.ByName.try_emplace(Name, Index).second;
    if (const std::optional<unsigned> Includer = headerAt(Hash)) {
      Graph.Headers[*Includer].Includes.insert(Index);
      return;
    }
    // Each `assert.h` starts afresh, so there is nothing to gain.
    if (Name == "assert.h" || Name == "cassert")
      return;
    Graph.Headers[Index].IsPinned |= IsNewName && Depth != 0;
    if (RootFiles.try_emplace(*File, Index).second)
      Graph.Roots.push_back(Name.str());
  }

  void MacroDefined(const Token &Name, const MacroDirective *) override {
    const StringRef Word = Name.getIdentifierInfo()->getName();
    Definers[Word] = headerAt(Name.getLocation());
    if (const std::optional<unsigned> Definer = Definers[Word])
      Graph.Headers[*Definer].IsPinned |= Words.contains(Word);
    else
      Words.insert(Word);
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &Macro,
                      const MacroDirective *) override {
    consult(Name, Macro);
  }
  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    consult(Name, Macro);
  }
  void Defined(const Token &Name, const MacroDefinition &Macro,
               SourceRange) override {
    consult(Name, Macro);
  }
  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &Macro) override {
    consult(Name, Macro);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &Macro) override {
    consult(Name, Macro);
  }
  void If(SourceLocation Place, SourceRange Test, ConditionValueKind) override {
    noteWords(Place, Test);
  }
  void Elif(SourceLocation Place, SourceRange Test, ConditionValueKind,
            SourceLocation) override {
    noteWords(Place, Test);
  }

  std::optional<ArrayRef<scan::Directive>>
  operator()(FileEntryRef File) override {
    const auto Found = Indices.find(&File.getFileEntry());
    const auto Text = Sources.getMemoryBufferForFileOrNone(File);
    if (Found == Indices.end() || !Text)
      return std::nullopt;
    Graph.Headers[Found->second].Bytes = Text->getBufferSize();
    consultBareTests(Found->second, Text->getBuffer());
    Outline &Scanned = Outlines.emplace_back();
    if (scanSourceForDependencyDirectives(Text->getBuffer(), Scanned.Tokens,
                                          Scanned.Directives))
      return std::nullopt;
    return Scanned.Directives;
  }

  std::unique_ptr<DependencyDirectivesGetter> cloneFor(FileManager &) override {
    llvm_unreachable("only modules are scanned by a clone");
  }

private:
  struct Outline {
    SmallVector<scan::Token, 0> Tokens;
    SmallVector<scan::Directive, 0> Directives;
  };

  bool isOrderFree(StringRef Name, FileEntryRef File) const {
    using tooling::stdlib::Header;
    return Header::named(("<" + Name + ">").str()) ||
           llvm::any_of(What.Cuda.IncludeDirectories, [&](StringRef Folder) {
             return isWithin(File.getName(), Folder) &&
                    !llvm::is_contained(What.Machine.SystemDirectories, Folder);
           });
  }

  /// These test each other's macros so that they work in any order.
  bool isOfPosix(StringRef Name, FileEntryRef File) const {
    return (!Name.contains('/') || Name.starts_with("sys/") ||
            Name.starts_with("bits/")) &&
           llvm::any_of(What.Machine.SystemDirectories, [&](StringRef Folder) {
             return File.getName() == joinPath(Folder, Name);
           });
  }

  /// Nothing in the project's own text.
  std::optional<unsigned> headerAt(SourceLocation Place) const {
    const auto Found = Indices.find(Sources.getFileEntryForID(
        Sources.getFileID(Sources.getExpansionLoc(Place))));
    return Found == Indices.end() ? std::nullopt : std::optional(Found->second);
  }

  void consult(const Token &Name, const MacroDefinition &Macro) {
    const MacroInfo *Info = Macro.getMacroInfo();
    // What is built in or precompiled comes first in any case.
    if (Info && (Info->isBuiltinMacro() ||
                 Sources.isLoadedSourceLocation(Info->getDefinitionLoc())))
      return;
    const std::optional<unsigned> User = headerAt(Name.getLocation());
    if (!Info) {
      if (!User)
        Words.insert(Name.getIdentifierInfo()->getName());
    } else if (User) {
      depend(*User, headerAt(Info->getDefinitionLoc()));
    }
  }

  void depend(unsigned User, std::optional<unsigned> Definer) {
    if (!Definer)
      Graph.Headers[User].IsPinned = true;
    else if (!OfPosix.contains(*Definer))
      Graph.Headers[User].Consults.insert(*Definer);
  }

  /// Clang's scanner drops an `#ifdef` that has only declarations under it.
  void consultBareTests(unsigned User, StringRef Text) {
    for (size_t At = Text.find("def"); At != StringRef::npos;
         At = Text.find("def", At + 3))
      if (const StringRef Before = Text.take_front(At);
          Before.ends_with("if") || Before.ends_with("ifn"))
        if (const auto Known = Definers.find(
                Text.substr(At + 3).ltrim(" \t").take_while(isInWord));
            Known != Definers.end())
          depend(User, Known->second);
  }

  static bool isInWord(char Each) { return isAsciiIdentifierContinue(Each); }

  /// No callback tells of an undefined name that `#if` takes for zero.
  void noteWords(SourceLocation Place, SourceRange Test) {
    if (headerAt(Place))
      return;
    StringRef Text = Lexer::getSourceText(Sources.getExpansionRange(Test),
                                          Sources, PP.getLangOpts());
    while (!(Text = Text.drop_until(isInWord)).empty()) {
      const StringRef Word = Text.take_while(isInWord);
      if (!PP.isMacroDefined(Word))
        Words.insert(Word);
      Text = Text.drop_front(Word.size());
    }
  }

  Preprocessor &PP;
  SourceManager &Sources;
  const Command &What;
  HeaderGraph &Graph;
  llvm::DenseMap<const FileEntry *, unsigned> Indices;
  llvm::DenseMap<FileEntryRef, unsigned> RootFiles;
  llvm::DenseSet<unsigned> OfPosix;
  std::deque<Outline> Outlines;
  /// What the project's text has so far defined, or used as no macro.
  llvm::StringSet<> Words;
  /// The header that last defined each macro, or nothing for the project.
  llvm::StringMap<std::optional<unsigned>> Definers;
  /// Of the braces in that text.
  int Depth = 0;
};

/// Only an action on syntax trees loads precompiled headers.
class Scan : public ASTFrontendAction {
public:
  Scan(const Command &What, HeaderGraph &Graph) : What(What), Graph(Graph) {}

protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<ASTConsumer>();
  }

  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    auto Owned = std::make_unique<Recorder>(PP, What, Graph);
    Recorder &Watching = *Owned;
    PP.addPPCallbacks(std::move(Owned));
    PP.addPPCallbacks(std::make_unique<HeaderWatcher>(Unreported));
    PP.addPPCallbacks(watchForCommonHeader(PP, What.File, Graph));
    Watching.readAll();
  }

private:
  const Command &What;
  HeaderGraph &Graph;
  ParseProblems Unreported;
};

} // namespace

HeaderGraph scanHeaders(Compilation &Unit, const Command &What) {
  HeaderGraph Graph;
  Scan Action(What, Graph);
  Unit.run(Action);
  return Graph;
}

} // namespace cudatidy::frontend
