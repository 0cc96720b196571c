#include "facts/Spelling.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudatidy::facts {

SourceLocation writtenAt(SourceLocation Token, const SourceManager &Sources) {
  while (Token.isValid()) {
    SourceLocation Spelled = Sources.getSpellingLoc(Token);
    if (!Sources.isInSystemHeader(Spelled) &&
        Sources.getFileEntryRefForID(Sources.getFileID(Spelled)))
      return Spelled;
    if (Token.isFileID())
      break;
    Token = Sources.getImmediateMacroCallerLoc(Token);
  }
  return {};
}

StringRef tokenText(SourceLocation Token, const ASTContext &Context) {
  if (Token.isInvalid())
    return {};
  const SourceManager &Sources = Context.getSourceManager();
  return Lexer::getSourceText(
      CharSourceRange::getTokenRange(Sources.getSpellingLoc(Token)), Sources,
      Context.getLangOpts());
}

static bool mentionsVersion(StringRef Condition) {
  return Condition.contains("CUDA") &&
         (Condition.contains("_VER") || Condition.contains("_ARCH"));
}

bool isInVersionFallback(SourceLocation Place, const SourceManager &Sources) {
  struct Conditional {
    bool OnVersion = false;
    bool Fallback = false;
  };
  SmallVector<Conditional> Open;
  auto [File, Offset] = Sources.getDecomposedLoc(Place);
  for (StringRef Line :
       llvm::split(Sources.getBufferData(File).take_front(Offset), '\n')) {
    Line = Line.ltrim();
    if (!Line.consume_front("#"))
      continue;
    Line = Line.ltrim();
    if (Line.starts_with("if")) {
      bool OnVersion = mentionsVersion(Line);
      Open.push_back({OnVersion, OnVersion && Line.contains('<')});
    } else if (Line.starts_with("el") && !Open.empty()) {
      Conditional &Last = Open.back();
      // What follows "older than" is the current code.
      Last.Fallback = mentionsVersion(Line)
                          ? Last.OnVersion || Line.contains('<')
                          : Last.OnVersion && !Last.Fallback;
      Last.OnVersion |= mentionsVersion(Line);
    } else if (Line.starts_with("endif") && !Open.empty()) {
      Open.pop_back();
    }
  }
  return llvm::any_of(Open, [](Conditional Each) { return Each.Fallback; });
}

} // namespace cudatidy::facts
