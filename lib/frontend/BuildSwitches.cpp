#include "frontend/BuildSwitches.h"
#include "frontend/SourceScan.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <optional>

using namespace clang;

namespace cudatidy::frontend {

using Switches = std::vector<std::string>;

/// These tell of the compiler or of another platform.
static bool namesPlatform(StringRef Name) {
  return Name.starts_with('_') ||
         llvm::any_of(ArrayRef<StringRef>{"WIN32", "WIN64", "WINDOWS", "HIP",
                                          "ROCM", "MUSA"},
                      [&](StringRef Part) { return Name.contains(Part); });
}

/// What makes a condition true that only asks for macros: `A && defined(B)`,
/// or the first choice in `A || B`. Nothing for any other.
static Switches switchesIn(StringRef Condition) {
  Condition = Condition.split("//").first.split("/*").first.split("||").first;
  SmallVector<StringRef> Parts;
  llvm::SplitString(Condition, Parts, " \t\r()&");
  Switches Names;
  for (StringRef Part : Parts) {
    if (llvm::isDigit(Part.front()) || namesPlatform(Part) ||
        !llvm::all_of(Part,
                      [](char C) { return llvm::isAlnum(C) || C == '_'; }))
      return {};
    if (Part != "defined")
      Names.push_back(Part.str());
  }
  return Names;
}

/// Leaves in Common those that are also among Open.
static void narrow(std::optional<Switches> &Common, ArrayRef<Switches> Open) {
  if (Common && Common->empty())
    return;
  Switches Both;
  for (const Switches &Level : Open)
    for (const std::string &Name : Level)
      if (!Common || llvm::is_contained(*Common, Name))
        Both.push_back(Name);
  Common = std::move(Both);
}

Switches switchesAroundCuda(StringRef Text) {
  LangOptions Options;
  Options.CPlusPlus = Options.CPlusPlus11 = Options.CPlusPlus14 = true;
  Options.CUDA = Options.LineComment = Options.RawStringLiterals = true;
  Lexer Tokens(SourceLocation(), Options, Text.begin(), Text.begin(),
               Text.end());
  std::vector<Switches> Open;
  std::optional<Switches> AroundKernels, AroundCalls;
  bool FollowsHash = false;
  Token Next{};
  for (Tokens.LexFromRawLexer(Next); Next.isNot(tok::eof);
       Tokens.LexFromRawLexer(Next)) {
    StringRef Name =
        Next.is(tok::raw_identifier) ? Next.getRawIdentifier() : "";
    StringRef Rest = Text.substr(Tokens.getBufferLocation() - Text.begin());
    if (!FollowsHash) {
      if (Name == "__global__" || Next.is(tok::lesslessless))
        narrow(AroundKernels, Open);
      else if (Rest.starts_with('(') && isCudaName(Name))
        narrow(AroundCalls, Open);
    } else if (Name.starts_with("if")) {
      Open.push_back(Name == "ifndef" ? Switches()
                                      : switchesIn(Rest.split('\n').first));
    } else if (!Open.empty() && Name.starts_with("el")) {
      Open.back().clear();
    } else if (!Open.empty() && Name == "endif") {
      Open.pop_back();
    }
    FollowsHash = Next.is(tok::hash) && Next.isAtStartOfLine();
  }
  if (AroundKernels)
    return *AroundKernels;
  // One call under `#ifdef PROFILE` is not what the file is about.
  Switches Found = AroundCalls.value_or(Switches());
  llvm::erase_if(Found, [](StringRef Each) {
    return !Each.contains("CUDA") && !Each.contains("GPU");
  });
  return Found;
}

bool turnsCudaOn(StringRef Name) {
  if (Name.ends_with("CUDA_ENABLED"))
    return true;
  return (Name.consume_back("_CUDA") || Name.consume_back("_GPU")) &&
         llvm::any_of(
             ArrayRef<StringRef>{"USE", "WITH", "HAVE", "HAS", "ENABLE"},
             [&](StringRef Verb) { return Name.ends_with(Verb); });
}

} // namespace cudatidy::frontend
