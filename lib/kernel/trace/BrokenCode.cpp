// What the text of a function says where the tree falls short.

#include "kernel/trace/Tracer.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudatidy::kernel {

constexpr unsigned MaxTokens = 64;

// The host's side of such a function is not what the kernel runs.
bool Tracer::differsOnDevice(const FunctionDecl &Function) {
  const ASTContext &Context = Unit.context();
  auto [Entry, IsNew] = TestsArchitecture.try_emplace(&Function, false);
  if (IsNew && !Context.Idents.get("__CUDA_ARCH__").hasMacroDefinition())
    Entry->second =
        Lexer::getSourceText(
            CharSourceRange::getCharRange(Function.getBody()->getSourceRange()),
            Context.getSourceManager(), Context.getLangOpts())
            .contains("__CUDA_ARCH__");
  return Entry->second;
}

Formula Tracer::valueNamed(StringRef Name) {
  if (const std::optional<BuiltinVariable> Builtin = builtinVariableNamed(Name))
    return builtin(*Builtin, 0);
  Scalar Latest;
  for (const auto &[Variable, Address] : Current->Addresses)
    if (Variable->getIdentifier() && Variable->getName() == Name &&
        Address.isLocal() && Address.Object > Latest.Object)
      Latest = Address;
  return Now.load({Latest.Object, 0}).Number;
}

// One undeclared name makes Clang drop a whole initialiser or condition. Its
// text still shows whether it is made from an index in the grid.
// Without an end, reads the initialiser that follows a variable's name.
Formula Tracer::guessFromText(SourceLocation Begin, SourceLocation End) {
  const ASTContext &Context = Unit.context();
  if (!Under.GuessesBrokenIndices || Begin.isInvalid() ||
      !Context.getDiagnostics().hasErrorOccurred())
    return nullptr;
  const SourceManager &Sources = Context.getSourceManager();
  const auto [File, Offset] = Sources.getDecomposedSpellingLoc(Begin);
  const StringRef Whole = Sources.getBufferData(File);
  Lexer Text(Sources.getLocForStartOfFile(File), Context.getLangOpts(),
             Whole.begin(), Whole.begin() + Offset, Whole.end());
  Token Next;
  if (End.isInvalid() && (Text.LexFromRawLexer(Next) ||
                          Text.LexFromRawLexer(Next) || !Next.is(tok::equal)))
    return nullptr;

  Formula Sum = Make.constant(0);
  int Depth = 0;
  for (unsigned Count = 0; Count < MaxTokens; ++Count) {
    Text.LexFromRawLexer(Next);
    Depth += Next.is(tok::l_paren) ? 1 : Next.is(tok::r_paren) ? -1 : 0;
    // A division may well give all threads of a block the same value.
    if (Next.isOneOf(tok::slash, tok::greatergreater, tok::eof))
      return nullptr;
    if (Next.is(tok::raw_identifier))
      if (const Formula Part = valueNamed(Next.getRawIdentifier()))
        Sum = Make.add(Sum, Part);
    if (Next.is(tok::semi) || (Next.is(tok::comma) && Depth == 0) ||
        (End.isValid() && Next.getLocation() == Sources.getSpellingLoc(End)))
      return Sum->dependsOn(FromThread) && Sum->dependsOn(FromBlock)
                 ? Make.data(0, Sum, nullptr, Layout.rangeOf({}))
                 : nullptr;
  }
  return nullptr;
}

} // namespace cudatidy::kernel
