#include "memo/MainText.h"
#include "memo/Record.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudatidy::memo {

/// Such a type may be a template's argument, and so change that function too.
static bool declaresType(const FunctionDecl &Function) {
  return llvm::any_of(Function.decls(), [](const Decl *Each) {
    return isa<TagDecl>(Each) && !Each->isImplicit();
  });
}

MainText::MainText(const facts::Unit &Code)
    : Sources(Code.context().getSourceManager()) {
  for (const FunctionDecl *Each : Code.functions())
    if (!Each->isConstexpr() &&
        !Each->getDeclaredReturnType()->getContainedAutoType())
      cut(Each->getBody()->getSourceRange(), true);
  for (const Decl *Each : Code.declarations())
    cutIfUnnamed(*Each);

  llvm::sort(Pieces, [](const Piece &A, const Piece &B) {
    return std::pair(A.Begin, B.End) < std::pair(B.Begin, A.End);
  });
  unsigned Covered = 0;
  llvm::erase_if(Pieces, [&](const Piece &Each) {
    const bool IsInside = Each.Begin < Covered;
    Covered = IsInside ? Covered : Each.End;
    return IsInside;
  });
  llvm::DenseSet<unsigned> Shared;
  for (const FunctionDecl *Each : Code.functions())
    if (const Piece *Own = pieceAt(Each->getBody()->getBeginLoc());
        Own && declaresType(*Each))
      Shared.insert(Own->Begin);
  llvm::erase_if(
      Pieces, [&](const Piece &Each) { return Shared.contains(Each.Begin); });
  hash(Code.context().getLangOpts());
}

void MainText::cut(SourceRange Text, bool IsFunction) {
  if (Text.isInvalid() || !Sources.isWrittenInMainFile(Text.getBegin()) ||
      !Sources.isWrittenInMainFile(Text.getEnd()))
    return;
  const unsigned Last = Sources.getFileOffset(Text.getEnd());
  Pieces.push_back(
      {Sources.getFileOffset(Text.getBegin()), Last + 1, IsFunction});
}

void MainText::cutIfUnnamed(const Decl &Declared) {
  if (!Sources.isInMainFile(Declared.getLocation()))
    return;
  if (isa<NamespaceDecl, LinkageSpecDecl>(Declared))
    for (const Decl *Inner : cast<DeclContext>(Declared).decls())
      cutIfUnnamed(*Inner);
  // A variable's declaration may define a class too.
  const auto *Variable = dyn_cast<VarDecl>(&Declared);
  const auto *Function = dyn_cast<FunctionDecl>(&Declared);
  const bool IsPlain =
      Variable
          ? !Variable->getType()->getBaseElementTypeUnsafe()->getAsTagDecl()
          : Function && !Function->isConstexpr();
  // It may begin with a macro, as `__global__` is.
  if (IsPlain && !Declared.isReferenced() && !Declared.isInvalidDecl())
    cut({Sources.getExpansionLoc(Declared.getBeginLoc()), Declared.getEndLoc()},
        Function && Function->doesThisDeclarationHaveABody());
}

void MainText::hash(const LangOptions &Language) {
  const FileID Main = Sources.getMainFileID();
  const StringRef Text = Sources.getBufferData(Main);
  Lexer Raw(Main, Sources.getBufferOrFake(Main), Sources, Language);
  RecordWriter Outside;
  auto Next = Pieces.begin();
  bool IsInDirective = false;
  Token Word{};
  for (Raw.LexFromRawLexer(Word); Word.isNot(tok::eof);
       Raw.LexFromRawLexer(Word)) {
    const unsigned Offset = Sources.getFileOffset(Word.getLocation());
    if (Word.isAtStartOfLine())
      IsInDirective = Word.is(tok::hash);
    while (Next != Pieces.end() && Next->End <= Offset)
      ++Next;
    const bool IsInPiece = Next != Pieces.end() && Next->Begin <= Offset;
    if (IsInPiece && Next->Begin == Offset)
      Next->Hash = Outside.bytes().size();
    if (IsInPiece) {
      Next->HasDirective |= IsInDirective;
      Next->End = std::max(Next->End, Offset + Word.getLength());
    }
    // In a directive, a space tells a macro's parameters from its body.
    if (IsInDirective || (!IsInPiece && Word.isNot(tok::semi)))
      Outside.text(Text.substr(Offset, Word.getLength()))
          .number(IsInDirective ? 1 + Word.hasLeadingSpace() : 0);
  }
  Frame = Outside.hash();
  for (Piece &Each : Pieces)
    Each.Hash = RecordWriter()
                    .number(Each.Hash)
                    .text(Text.slice(Each.Begin, Each.End))
                    .hash();
}

uint64_t MainText::declarations() const {
  uint64_t Sum = 0;
  for (const Piece &Each : Pieces)
    Sum += Each.IsFunction ? 0 : Each.Hash;
  return Sum;
}

const MainText::Piece *MainText::pieceAt(SourceLocation At) const {
  const auto [File, Offset] = Sources.getDecomposedExpansionLoc(At);
  const auto Found = llvm::partition_point(
      Pieces, [&](const Piece &Each) { return Each.End <= Offset; });
  return File == Sources.getMainFileID() && Found != Pieces.end() &&
                 Found->Begin <= Offset
             ? &*Found
             : nullptr;
}

} // namespace cudatidy::memo
