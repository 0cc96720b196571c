// Small questions about the syntax tree.

#ifndef CUDA_TIDY_FACTS_SYNTAX_H
#define CUDA_TIDY_FACTS_SYNTAX_H

#include "clang/AST/Expr.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <optional>

namespace cudatidy::facts {

using StatementVisitor = llvm::function_ref<void(const clang::Stmt &)>;

/// Visits a tree, parents first. Needs no stack, however deep the tree is.
void forEachStatement(const clang::Stmt *Root, StatementVisitor Visit);

/// The same for a function's body and a constructor's initialisers.
void forEachStatement(const clang::FunctionDecl &F, StatementVisitor Visit);

/// A built-in operator. In templates and broken code Clang stores these as
/// calls of an unresolved `operator`.
struct Binary {
  clang::BinaryOperatorKind Opcode;
  const clang::Expr *Left, *Right;
};
struct Unary {
  clang::UnaryOperatorKind Opcode;
  const clang::Expr *Operand;
};
std::optional<Binary> asBinary(const clang::Stmt &S);
std::optional<Unary> asUnary(const clang::Stmt &S);

/// The type of an expression, worked out where Clang only says "dependent".
clang::QualType typeOf(const clang::Expr &E);

/// What a pointer or array type points to; null for other types.
clang::QualType elementOf(clang::QualType T);

/// Nothing for incomplete, dependent and invalid types.
std::optional<int64_t> sizeOf(clang::QualType T,
                              const clang::ASTContext &Context);

/// The variable or member that an expression names, through any casts.
const clang::ValueDecl *namedBy(const clang::Expr &E);

/// Whether a variable is declared __managed__.
bool isManaged(const clang::VarDecl &Variable);

/// Whether a variable lives in device memory: __device__ or __constant__.
bool isOnDevice(const clang::VarDecl &Variable);

} // namespace cudatidy::facts

#endif
