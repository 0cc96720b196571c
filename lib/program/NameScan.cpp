#include "program/NameScan.h"
#include "memo/Record.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/xxhash.h"
#include <algorithm>

using namespace clang;

namespace cudatidy::program {

Word wordOf(StringRef Text) {
  // The top bits stay clear of the keys that LLVM's maps keep for themselves.
  return Text.empty() ? 0 : (llvm::xxh3_64bits(Text) >> 33) | 1;
}

Word wordOfFile(StringRef Path) {
  return wordOf(Path.substr(Path.find_last_of("/\\") + 1).lower());
}

std::string FileNames::encode() const {
  memo::RecordWriter Out;
  Out.numbers(Mentions).numbers(Includes).number(Functions.size());
  for (const Function &Each : Functions) {
    Out.number(Each.Name).number(Each.Scope).number(Each.IsStatic);
    Out.number(Each.UsesCuda).numbers(Each.Calls);
  }
  return Out.bytes();
}

FileNames FileNames::decode(StringRef Bytes) {
  memo::RecordReader In(Bytes);
  FileNames Read;
  In.numbers(Read.Mentions);
  In.numbers(Read.Includes);
  Read.Functions.resize(In.number());
  for (Function &Each : Read.Functions) {
    Each.Name = In.number();
    Each.Scope = In.number();
    Each.IsStatic = In.number() != 0;
    Each.UsesCuda = In.number() != 0;
    In.numbers(Each.Calls);
  }
  return Read;
}

static void sortOnce(std::vector<Word> &Words) {
  llvm::sort(Words);
  Words.erase(llvm::unique(Words), Words.end());
}

namespace {

class NameScanner {
public:
  NameScanner(const std::string &Text, const LangOptions &Options,
              llvm::function_ref<bool(StringRef)> IsCudaName)
      : Tokens(SourceLocation(), Options, Text.data(), Text.data(),
               Text.data() + Text.size()),
        IsCudaName(IsCudaName) {}

  FileNames run();

private:
  /// What has been read of a declaration outside any function.
  struct Head {
    /// The latest name outside angle brackets, and the one before its `::`.
    StringRef Name, Scope;
    FileNames::Function Function;
    StringRef Class;
    unsigned Parentheses = 0, Angles = 0;
    bool OpensScope = false, NamesClass = false, HasInitializers = false;
  };
  /// All that the branches of an `#if` must each start from.
  struct Nesting {
    /// The open namespaces, which have no name here, and classes.
    std::vector<Word> Scopes;
    /// The open braces of a body or an initialiser.
    unsigned Braces = 0;
    Head Declaring;
  };

  bool isCudaToken() const;
  void readDirective();
  void readInBody();
  void readInHead();
  void readNameInHead(StringRef Name);
  void openBrace();

  Lexer Tokens;
  llvm::function_ref<bool(StringRef)> IsCudaName;
  Token Current{}, Previous{};
  /// How much of `module.def("label", &function)` a statement has shown. What
  /// is named after the label counts as called.
  enum class Binding : std::uint8_t {
    Nothing,
    Member,
    Label
  } Seen = Binding::Nothing;
  Nesting Now;
  std::vector<Nesting> Conditionals;
  FileNames Found;
};

} // namespace

static StringRef nameIn(const Token &Read) {
  return Read.is(tok::raw_identifier) ? Read.getRawIdentifier() : "";
}

bool NameScanner::isCudaToken() const {
  return Current.is(tok::lesslessless) ||
         (Current.is(tok::raw_identifier) && IsCudaName(nameIn(Current)));
}

void NameScanner::readDirective() {
  Tokens.LexFromRawLexer(Current);
  const StringRef Name = Current.isAtStartOfLine() ? "" : nameIn(Current);
  if (Name.starts_with("if")) {
    Conditionals.push_back(Now);
  } else if (Name.starts_with("el") && !Conditionals.empty()) {
    Now = Conditionals.back();
  } else if (Name == "endif" && !Conditionals.empty()) {
    Conditionals.pop_back();
  } else if (Name == "include") {
    const StringRef Rest = Tokens.getBuffer().substr(
        Tokens.getBufferLocation() - Tokens.getBuffer().begin());
    Found.Includes.push_back(
        wordOfFile(Rest.split('\n').first.ltrim(" \t<\"").take_until(
            [](char C) { return C == '>' || C == '"'; })));
  }
  std::vector<Word> Words;
  bool UsesCuda = false;
  for (; Current.isNot(tok::eof) && !Current.isAtStartOfLine();
       Tokens.LexFromRawLexer(Current)) {
    UsesCuda |= isCudaToken();
    if (Current.is(tok::raw_identifier))
      Words.push_back(wordOf(nameIn(Current)));
  }
  llvm::append_range(Found.Mentions, Words);
  // A macro passes the use of CUDA on as a static function does.
  if (Name == "define" && Words.size() > 2) {
    Found.Functions.push_back(
        {Words[1], 0, true, UsesCuda, {Words.begin() + 2, Words.end()}});
    sortOnce(Found.Functions.back().Calls);
  }
}

void NameScanner::readInBody() {
  FileNames::Function &Function = Now.Declaring.Function;
  Function.UsesCuda |= isCudaToken();
  if (Current.is(tok::semi))
    Seen = Binding::Nothing;
  else if (Seen == Binding::Nothing && Current.is(tok::period))
    Seen = Binding::Member;
  else if (Seen == Binding::Member && Previous.is(tok::l_paren) &&
           Current.is(tok::string_literal))
    Seen = Binding::Label;
  if (Previous.is(tok::raw_identifier) &&
      (Seen == Binding::Label ||
       Current.isOneOf(tok::l_paren, tok::less, tok::lesslessless, tok::greater,
                       tok::l_brace, tok::raw_identifier)))
    Function.Calls.push_back(wordOf(nameIn(Previous)));
  Now.Braces += Current.is(tok::l_brace);
  if (Current.isNot(tok::r_brace) || --Now.Braces != 0 ||
      Now.Declaring.HasInitializers)
    return;
  sortOnce(Function.Calls);
  if (Function.Name)
    Found.Functions.push_back(std::move(Function));
  Now.Declaring = {};
}

void NameScanner::readNameInHead(StringRef Name) {
  Head &H = Now.Declaring;
  H.Function.UsesCuda |= Name == "__global__" || Name == "__device__";
  if (H.Parentheses != 0 || H.Angles != 0 || H.Name == "operator")
    return;
  if (Name == "namespace" || Name == "extern")
    H.OpensScope = true;
  else if (Name == "static")
    H.Function.IsStatic = true;
  else if (Name == "class" || Name == "struct" || Name == "union")
    H.NamesClass = true;
  else if (H.NamesClass && Name != "final" && !H.HasInitializers)
    H.Class = Name;
  H.Scope = Previous.isOneOf(tok::coloncolon, tok::tilde) ? H.Name : "";
  H.Name = Name;
}

void NameScanner::openBrace() {
  Head &H = Now.Declaring;
  if (!H.Function.Name && (H.OpensScope || H.NamesClass)) {
    Now.Scopes.push_back(wordOf(H.Class));
    H = {};
    return;
  }
  // In a constructor's list, a brace after a name only initialises a member.
  H.HasInitializers &=
      H.Function.Name && Previous.isOneOf(tok::raw_identifier, tok::greater);
  if (const Word Class = Now.Scopes.empty() ? 0 : Now.Scopes.back()) {
    H.Function.Scope = Class;
    H.Function.IsStatic = false;
  }
  Now.Braces = 1;
}

void NameScanner::readInHead() {
  Head &H = Now.Declaring;
  switch (Current.getKind()) {
  case tok::raw_identifier:
    if (H.HasInitializers)
      H.Function.Calls.push_back(wordOf(nameIn(Current)));
    return readNameInHead(nameIn(Current));
  case tok::l_paren:
    if (H.Parentheses++ == 0 && H.Angles == 0 && !H.HasInitializers &&
        !llvm::is_contained({"noexcept", "throw", "decltype", "alignas",
                             "__attribute__", "__declspec", "__align__"},
                            H.Name)) {
      H.Function.Name = wordOf(H.Name);
      H.Function.Scope = wordOf(H.Scope);
    }
    return;
  case tok::r_paren:
    H.Parentheses -= H.Parentheses != 0;
    return;
  case tok::less:
    H.Angles += H.Parentheses == 0 && H.Name != "operator";
    return;
  case tok::greater:
  case tok::greatergreater:
  case tok::greatergreatergreater:
    if (H.Parentheses == 0)
      H.Angles -= std::min(H.Angles, Current.getLength());
    return;
  case tok::colon:
    H.HasInitializers |= H.Parentheses == 0;
    if (llvm::is_contained({"public", "protected", "private"},
                           nameIn(Previous)))
      H = {};
    return;
  case tok::l_brace:
    if (H.Parentheses == 0)
      openBrace();
    return;
  case tok::r_brace:
    if (H.Parentheses == 0 && !Now.Scopes.empty())
      Now.Scopes.pop_back();
    if (H.Parentheses == 0)
      H = {};
    return;
  case tok::semi:
    H = {};
    return;
  default:
    return;
  }
}

FileNames NameScanner::run() {
  Tokens.LexFromRawLexer(Current);
  while (Current.isNot(tok::eof)) {
    if (Current.is(tok::hash) && Current.isAtStartOfLine()) {
      readDirective();
      continue;
    }
    if (Current.is(tok::raw_identifier))
      Found.Mentions.push_back(wordOf(nameIn(Current)));
    // A macro that opens a namespace may stand before the real head.
    if (Now.Braces == 0 && Now.Declaring.Parentheses == 0 &&
        llvm::is_contained({"namespace", "extern"}, nameIn(Current)))
      Now.Declaring = {};
    if (Now.Braces != 0)
      readInBody();
    else
      readInHead();
    Previous = Current;
    Tokens.LexFromRawLexer(Current);
  }
  sortOnce(Found.Mentions);
  sortOnce(Found.Includes);
  return std::move(Found);
}

FileNames scanNames(const std::string &Text,
                    llvm::function_ref<bool(StringRef)> IsCudaName) {
  LangOptions Options;
  Options.CPlusPlus = Options.CPlusPlus11 = Options.CPlusPlus14 = true;
  Options.CUDA = Options.LineComment = Options.RawStringLiterals = true;
  return NameScanner(Text, Options, IsCudaName).run();
}

} // namespace cudatidy::program
