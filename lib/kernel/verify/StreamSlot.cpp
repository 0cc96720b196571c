#include "kernel/verify/StreamSlot.h"
#include "kernel/Intrinsics.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudatidy::kernel {

constexpr unsigned SharedSizeSlot = 2;

static bool isStream(QualType Type) {
  const QualType Pointee = Type->getBaseElementTypeUnsafe()->getPointeeType();
  const RecordDecl *Record =
      Pointee.isNull() ? nullptr : Pointee->getAsRecordDecl();
  return Record && Record->getIdentifier() &&
         isStreamRecordName(Record->getName());
}

bool castsStreamToSize(const Expr &Launch) {
  const auto *Call = dyn_cast<CUDAKernelCallExpr>(&Launch);
  const CallExpr *Configuration = Call ? Call->getConfig() : nullptr;
  // In device code two more arguments come first; the stream is always last.
  return Configuration && Configuration->getNumArgs() > SharedSizeSlot &&
         isStream(Configuration->getArg(Configuration->getNumArgs() - 2)
                      ->IgnoreParenCasts()
                      ->getType());
}

// Goes by the nearest scope that declares the name.
static bool namesStream(const FunctionDecl &In, StringRef Name) {
  auto IsStream = [](const Decl *Found) {
    const auto *Variable = dyn_cast<ValueDecl>(Found);
    return Variable && isStream(Variable->getType().getNonReferenceType());
  };
  const IdentifierInfo &Identifier = In.getASTContext().Idents.get(Name);
  SmallVector<const Decl *> Found;
  for (const Decl *Local : In.decls())
    if (const auto *Named = dyn_cast<VarDecl>(Local);
        Named && Named->getIdentifier() == &Identifier)
      Found.push_back(Local);
  for (const DeclContext *Scope = In.getParent(); Scope && Found.empty();
       Scope = Scope->getParent())
    if (Scope->isFileContext() || Scope->isRecord())
      llvm::append_range(Found, Scope->lookup(&Identifier));
  return !Found.empty() && llvm::all_of(Found, IsStream);
}

// Reads on from `<<<`. Gives a name if the third argument is `name` or
// `name[...]`.
static StringRef nameInSizeSlot(Lexer &Text) {
  SmallVector<Token> InSlot;
  unsigned Slot = 0;
  int Depth = 0;
  for (Token Next; !Text.LexFromRawLexer(Next) &&
                   !Next.isOneOf(tok::greatergreatergreater, tok::semi);) {
    if (Depth == 0 && Next.is(tok::comma))
      ++Slot;
    else if (Depth == 0 && Slot == SharedSizeSlot)
      InSlot.push_back(Next);
    Depth += Next.isOneOf(tok::l_paren, tok::l_square, tok::l_brace) ? 1 : 0;
    Depth -= Next.isOneOf(tok::r_paren, tok::r_square, tok::r_brace) ? 1 : 0;
  }
  const bool IsPlain =
      InSlot.size() == 1 || (InSlot.size() == 2 && InSlot[1].is(tok::l_square));
  return Slot == SharedSizeSlot && IsPlain && InSlot[0].is(tok::raw_identifier)
             ? InSlot[0].getRawIdentifier()
             : StringRef();
}

static void scan(const FunctionDecl &Function, std::vector<BadLaunch> &Found) {
  const ASTContext &Context = Function.getASTContext();
  const SourceManager &Sources = Context.getSourceManager();
  const SourceRange Body = Function.getBody()->getSourceRange();
  if (!Body.getBegin().isFileID() || !Body.getEnd().isFileID() ||
      Body.isInvalid())
    return;
  const auto [File, Begin] = Sources.getDecomposedLoc(Body.getBegin());
  const StringRef Whole = Sources.getBufferData(File);
  if (!Whole.slice(Begin, Sources.getFileOffset(Body.getEnd())).contains("<<<"))
    return;
  Lexer Text(Sources.getLocForStartOfFile(File), Context.getLangOpts(),
             Whole.begin(), Whole.begin() + Begin, Whole.end());
  for (Token Next;
       !Text.LexFromRawLexer(Next) && Next.getLocation() < Body.getEnd();) {
    if (!Next.is(tok::lesslessless))
      continue;
    const StringRef Name = nameInSizeSlot(Text);
    if (!Name.empty() && namesStream(Function, Name))
      Found.push_back({.Is = BadLaunch::Kind::StreamAsSharedSize,
                       .At = Next.getLocation()});
  }
}

std::vector<BadLaunch> findDroppedStreamLaunches(const facts::Unit &Unit) {
  std::vector<BadLaunch> Found;
  if (Unit.context().getDiagnostics().hasErrorOccurred())
    for (const FunctionDecl *Function : Unit.functions())
      if (!Function->isTemplateInstantiation())
        scan(*Function, Found);
  return Found;
}

} // namespace cudatidy::kernel
