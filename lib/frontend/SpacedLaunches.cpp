#include "frontend/SpacedLaunches.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudatidy::frontend {

/// Spares nearly every file the lexer.
static bool mayHoldLaunch(StringRef Text) {
  for (size_t At = Text.find('<'); At != StringRef::npos;
       At = Text.find('<', At + 1)) {
    if (!Text.substr(At).starts_with("<<"))
      continue;
    StringRef Rest = Text.substr(++At + 1).ltrim(" \t\r\n\\");
    if (Rest.starts_with('<') || Rest.starts_with('/'))
      return true;
  }
  return false;
}

namespace {

/// To nvcc, the brackets are two tokens each: `<<` `<` and `>>` `>`.
class BracketJoiner {
public:
  explicit BracketJoiner(StringRef Text) : Text(Text) {}

  std::optional<std::string> run() {
    LangOptions Options;
    Options.CPlusPlus = Options.CPlusPlus11 = Options.CPlusPlus14 = true;
    Options.LineComment = Options.RawStringLiterals = true;
    Lexer Tokens(SourceLocation(), Options, Text.begin(), Text.begin(),
                 Text.end());
    Token Next{};
    for (Tokens.LexFromRawLexer(Next); Next.isNot(tok::eof);
         Tokens.LexFromRawLexer(Next))
      read(Next, Tokens.getBufferLocation() - Text.begin());
    endLaunch();
    return std::move(Joined);
  }

private:
  /// The offsets of a bracket's two tokens.
  using Bracket = std::pair<size_t, size_t>;

  void read(const Token &Next, size_t End) {
    if (Next.isAtStartOfLine()) {
      if (IsInDirective)
        endLaunch();
      IsInDirective = Next.is(tok::hash);
    }
    if (Last == tok::lessless && Next.is(tok::less)) {
      endLaunch();
      Opening = {LastEnd - 2, End - 1};
      join(Opening, "<<<");
      Depth = 0;
    } else if (Depth >= 0) {
      readConfiguration(Next, End);
    }
    // `operator<< <T>` names a specialisation.
    Last = FollowsOperator ? tok::unknown : Next.getKind();
    LastEnd = End;
    FollowsOperator =
        Next.is(tok::raw_identifier) && Next.getRawIdentifier() == "operator";
  }

  void readConfiguration(const Token &Next, size_t End) {
    // The last one counts, since template arguments may end in the same way.
    if (Depth == 0 && Last == tok::greatergreater && Next.is(tok::greater))
      Closing = {LastEnd - 2, End - 1};
    if (Depth == 0 && Next.is(tok::l_brace))
      openList(End - 1);
    if (Depth == 1 && Next.is(tok::r_brace) && std::exchange(IsInList, false))
      write(End - 1, ")");
    Depth += Next.isOneOf(tok::l_paren, tok::l_brace, tok::l_square);
    Depth -= Next.isOneOf(tok::r_paren, tok::r_brace, tok::r_square);
    if (Depth < 0 || (Depth == 0 && Next.is(tok::semi)))
      endLaunch();
  }

  /// The macros are those of nvcc_dialect.h.
  void openList(size_t Brace) {
    StringRef Start = Text.slice(Opening.first, Brace);
    if (Last == tok::comma && isBlank(Brace - 1))
      write(Brace - 1, "$(");
    else if (Start.find_first_not_of("< \t") == StringRef::npos)
      write(Opening.first, " $g" + std::string(Start.size() - 3, ' ') + "(");
    else
      return;
    IsInList = true;
  }

  void write(size_t At, StringRef New) {
    if (!Joined)
      Joined = Text.str();
    Joined->replace(At, New.size(), New);
  }

  void endLaunch() {
    IsInList = false;
    if (Closing)
      join(*Closing, ">>>");
    Closing.reset();
    Depth = -1;
  }

  bool isBlank(size_t At) const { return Text[At] == ' ' || Text[At] == '\t'; }

  void join(Bracket Parts, StringRef Whole) {
    auto [First, Second] = Parts;
    size_t Room = First;
    if (!isBlank(First + 2)) {
      if (!isBlank(Second - 1) || !isBlank(Second - 2))
        return;
      Room = Second - 2;
    }
    write(First, "  ");
    write(Second, " ");
    write(Room, Whole);
  }

  StringRef Text;
  std::optional<std::string> Joined;
  tok::TokenKind Last = tok::unknown;
  size_t LastEnd = 0;
  bool FollowsOperator = false, IsInDirective = false, IsInList = false;
  /// Of brackets since the launch began; negative outside a launch.
  int Depth = -1;
  Bracket Opening;
  std::optional<Bracket> Closing;
};

} // namespace

std::optional<std::string> closeUpLaunches(StringRef Text) {
  return mayHoldLaunch(Text) ? BracketJoiner(Text).run() : std::nullopt;
}

} // namespace cudatidy::frontend
