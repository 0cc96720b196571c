#include "facts/Syntax.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudatidy::facts {

void forEachStatement(const Stmt *Root, StatementVisitor Visit) {
  SmallVector<const Stmt *, 32> Stack{Root};
  while (!Stack.empty()) {
    const Stmt *S = Stack.pop_back_val();
    if (!S)
      continue;
    Visit(*S);
    const size_t First = Stack.size();
    llvm::append_range(Stack, S->children());
    std::reverse(Stack.begin() + First, Stack.end());
  }
}

void forEachStatement(const FunctionDecl &F, StatementVisitor Visit) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&F))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      forEachStatement(Initializer->getInit(), Visit);
  forEachStatement(F.getBody(), Visit);
}

static const CXXOperatorCallExpr *asUnresolvedOperator(const Stmt &S) {
  const auto *Call = dyn_cast<CXXOperatorCallExpr>(&S);
  if (!Call || Call->getDirectCallee())
    return nullptr;
  const OverloadedOperatorKind Kind = Call->getOperator();
  return Kind == OO_Call || Kind == OO_Subscript || Kind == OO_Arrow ? nullptr
                                                                     : Call;
}

static bool isStep(const CXXOperatorCallExpr &Call) {
  return Call.getOperator() == OO_PlusPlus ||
         Call.getOperator() == OO_MinusMinus;
}

std::optional<Binary> asBinary(const Stmt &S) {
  if (const auto *Operator = dyn_cast<BinaryOperator>(&S))
    return Binary{Operator->getOpcode(), Operator->getLHS(),
                  Operator->getRHS()};
  const CXXOperatorCallExpr *Call = asUnresolvedOperator(S);
  if (!Call || Call->getNumArgs() != 2 || isStep(*Call))
    return std::nullopt;
  return Binary{BinaryOperator::getOverloadedOpcode(Call->getOperator()),
                Call->getArg(0), Call->getArg(1)};
}

std::optional<Unary> asUnary(const Stmt &S) {
  if (const auto *Operator = dyn_cast<UnaryOperator>(&S))
    return Unary{Operator->getOpcode(), Operator->getSubExpr()};
  const CXXOperatorCallExpr *Call = asUnresolvedOperator(S);
  if (!Call || (Call->getNumArgs() != 1 && !isStep(*Call)))
    return std::nullopt;
  return Unary{UnaryOperator::getOverloadedOpcode(Call->getOperator(),
                                                  Call->getNumArgs() == 2),
               Call->getArg(0)};
}

QualType elementOf(QualType T) {
  if (T.isNull())
    return {};
  if (const ArrayType *Array = T->getAsArrayTypeUnsafe())
    return Array->getElementType();
  return T->isPointerType() ? T->getPointeeType() : QualType();
}

QualType typeOf(const Expr &E) {
  const QualType Stated = E.getType();
  if (Stated.isNull() || !Stated->isSpecificBuiltinType(BuiltinType::Dependent))
    return Stated;
  const Expr &Bare = *E.IgnoreParens();
  QualType Found;
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&Bare)) {
    Found = elementOf(typeOf(*Subscript->getLHS()));
  } else if (std::optional<Unary> Operator = asUnary(Bare)) {
    if (Operator->Opcode == UO_Deref)
      Found = elementOf(typeOf(*Operator->Operand));
  } else if (std::optional<Binary> Operator = asBinary(Bare)) {
    if (BinaryOperator::isAdditiveOp(Operator->Opcode))
      Found = Operator->Left->getType();
  }
  return Found.isNull() ? Stated : Found;
}

std::optional<int64_t> sizeOf(QualType T, const ASTContext &Context) {
  if (T.isNull() || T->isDependentType() || T->isIncompleteType() ||
      T->containsErrors() || T->isUndeducedType() || T->isPlaceholderType() ||
      T->isFunctionType() || !T->isConstantSizeType())
    return std::nullopt;
  if (const TagDecl *Tag = T->getBaseElementTypeUnsafe()->getAsTagDecl();
      Tag && Tag->isInvalidDecl())
    return std::nullopt;
  return Context.getTypeSizeInChars(T).getQuantity();
}

const ValueDecl *namedBy(const Expr &E) {
  const Expr *Bare = E.IgnoreParenCasts();
  if (const auto *Reference = dyn_cast<DeclRefExpr>(Bare))
    return cast<ValueDecl>(Reference->getDecl()->getCanonicalDecl());
  if (const auto *Member = dyn_cast<MemberExpr>(Bare))
    return cast<ValueDecl>(Member->getMemberDecl()->getCanonicalDecl());
  return nullptr;
}

bool isManaged(const VarDecl &Variable) {
  if (!Variable.hasGlobalStorage())
    return false;
  for (const auto *Note : Variable.specific_attrs<AnnotateAttr>())
    if (Note->getAnnotation() == "cuda-managed")
      return true;
  // Without our compatibility header Clang drops the attribute, and only the
  // text of the declaration is left.
  const SourceManager &Sources = Variable.getASTContext().getSourceManager();
  const auto [File, Offset] =
      Sources.getDecomposedExpansionLoc(Variable.getLocation());
  StringRef Before = Sources.getBufferData(File).take_front(Offset);
  Before = Before.take_back(200);
  return Before.substr(Before.find_last_of(";{}") + 1).contains("__managed__");
}

bool isOnDevice(const VarDecl &Variable) {
  const auto *Constant = Variable.getAttr<CUDAConstantAttr>();
  const auto *Device = Variable.getAttr<CUDADeviceAttr>();
  return ((Constant && !Constant->isImplicit()) ||
          (Device && !Device->isImplicit())) &&
         !isManaged(Variable);
}

} // namespace cudatidy::facts
