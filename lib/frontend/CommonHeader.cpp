#include "frontend/CommonHeader.h"
#include "clang/Lex/HeaderSearch.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cudatidy::frontend {

/// Whether a file has only includes, and perhaps its guard, before a place.
static bool hasOnlyIncludesBefore(const Preprocessor &PP, SourceLocation End) {
  const SourceManager &Sources = PP.getSourceManager();
  const FileID File = Sources.getFileID(End);
  Lexer Tokens(File, Sources.getBufferOrFake(File), Sources, PP.getLangOpts());
  // The words of each directive.
  std::vector<SmallVector<StringRef, 3>> Lines;
  Token Next{};
  for (Tokens.LexFromRawLexer(Next);
       Next.isNot(tok::eof) && Next.getLocation() < End;
       Tokens.LexFromRawLexer(Next)) {
    if (Lines.empty() || Next.isAtStartOfLine()) {
      if (Next.isNot(tok::hash))
        return false;
      Lines.emplace_back();
    } else {
      Lines.back().push_back(
          Next.is(tok::raw_identifier) ? Next.getRawIdentifier() : "");
    }
  }
  auto Is = [](ArrayRef<StringRef> Line, StringRef Directive) {
    return Line.size() >= 2 && Line.front() == Directive;
  };
  const bool HasGuard = File != Sources.getMainFileID() && Lines.size() >= 2 &&
                        Is(Lines[0], "ifndef") && Is(Lines[1], "define") &&
                        Lines[0][1] == Lines[1][1];
  return llvm::all_of(
      llvm::drop_begin(Lines, HasGuard ? 2 : 0), [&](ArrayRef<StringRef> Line) {
        return Is(Line, "include") || (Is(Line, "pragma") && Line[1] == "once");
      });
}

namespace {

class Watcher : public PPCallbacks {
public:
  Watcher(Preprocessor &PP, StringRef MainFile, HeaderGraph &Graph)
      : PP(PP), Stem(llvm::sys::path::stem(MainFile)), Graph(Graph) {}

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    // What the command line includes comes first in the layer too.
    HasBegun = HasBegun || isInOpening(Hash);
    if (!HasBegun || IsOver || (File && SrcMgr::isSystem(Kind)))
      return;
    if (Common) {
      IsOver = File && File == Own;
      Found.Bytes += File ? File->getSize() : 0;
    } else if (!File || !isInOpening(Hash) ||
               !hasOnlyIncludesBefore(PP, Hash)) {
      IsOver = true;
    } else if (!Own && llvm::sys::path::stem(File->getName()) == Stem) {
      Own = File;
    } else {
      Common = File;
      Found = {File->getName().str(), Graph.Roots,
               static_cast<std::uint64_t>(File->getSize())};
    }
  }

  void LexedFileChanged(FileID, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID Left,
                        SourceLocation) override {
    if (IsOver || !Common || Reason != LexedFileChangeReason::ExitFile ||
        PP.getSourceManager().getFileEntryRefForID(Left) != Common)
      return;
    IsOver = true;
    if (PP.getHeaderSearchInfo().isFileMultipleIncludeGuarded(*Common))
      Graph.Common = std::move(Found);
  }

  void Ifdef(SourceLocation, const Token &,
             const MacroDefinition &Macro) override {
    consult(Macro);
  }
  void Ifndef(SourceLocation, const Token &,
              const MacroDefinition &Macro) override {
    consult(Macro);
  }
  void Defined(const Token &, const MacroDefinition &Macro,
               SourceRange) override {
    consult(Macro);
  }

private:
  bool isInOwn(SourceLocation Place) const {
    const SourceManager &Sources = PP.getSourceManager();
    return Own && Sources.getFileEntryRefForID(Sources.getFileID(Place)) == Own;
  }

  bool isInOpening(SourceLocation Place) const {
    return Own ? isInOwn(Place)
               : PP.getSourceManager().isWrittenInMainFile(Place);
  }

  /// A header may ask whether it is read through the file's own.
  void consult(const MacroDefinition &Macro) {
    IsOver = IsOver || (Common && Macro.getMacroInfo() &&
                        isInOwn(Macro.getMacroInfo()->getDefinitionLoc()));
  }

  Preprocessor &PP;
  StringRef Stem;
  HeaderGraph &Graph;
  /// The header that has the name of the main file, and the first other one.
  OptionalFileEntryRef Own, Common;
  HeaderGraph::ProjectHeader Found;
  bool HasBegun = false, IsOver = false;
};

} // namespace

std::unique_ptr<PPCallbacks>
watchForCommonHeader(Preprocessor &PP, StringRef MainFile, HeaderGraph &Graph) {
  return std::make_unique<Watcher>(PP, MainFile, Graph);
}

} // namespace cudatidy::frontend
