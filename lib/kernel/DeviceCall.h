// One view of the calls in device code: functions, methods and operators.

#ifndef CUDA_TIDY_KERNEL_DEVICECALL_H
#define CUDA_TIDY_KERNEL_DEVICECALL_H

#include "facts/Unit.h"
#include "kernel/Intrinsics.h"
#include "clang/AST/Expr.h"
#include <optional>

namespace cudatidy::kernel {

struct DeviceCall {
  const clang::Expr *Whole = nullptr;
  /// Null when the call did not resolve and several functions might be meant.
  const clang::FunctionDecl *Callee = nullptr;
  /// The project's body for the callee, if it has one.
  const clang::FunctionDecl *Definition = nullptr;
  /// Empty for an operator.
  llvm::StringRef Name;
  /// For a callee without such a body.
  Intrinsic Does;
  const clang::Expr *Object = nullptr;
  bool ObjectIsPointer = false;
  /// Without the object.
  llvm::ArrayRef<const clang::Expr *> Arguments;

  /// The type of the parameter that takes an argument, or a null type.
  clang::QualType parameterType(unsigned Position) const;
  bool returnsReference() const;
  /// Whether the callee is a class's `=` that has no body to follow.
  bool isPlainAssignment() const;
};

std::optional<DeviceCall> asDeviceCall(const facts::Unit &Unit,
                                       const clang::Expr &E);

/// A built-in operator. In a template, Clang makes a call of one as soon as any
/// overload of it is visible.
struct BinaryOperation {
  clang::BinaryOperatorKind Is;
  const clang::Expr *Left, *Right;
};
struct UnaryOperation {
  clang::UnaryOperatorKind Is;
  const clang::Expr *Operand;

  bool changesOperand() const { return Is <= clang::UO_PreDec; }
};
std::optional<BinaryOperation> asBinary(const clang::Expr &E);
std::optional<UnaryOperation> asUnary(const clang::Expr &E);

/// Looks through the nodes that only wrap another expression.
const clang::Expr &unwrap(const clang::Expr &E);

// These take a null type too. An initialiser in parentheses has one in a
// template, and where the variable's type did not parse.
inline bool isReference(clang::QualType Type) {
  return !Type.isNull() && Type->isReferenceType();
}
inline bool isPointer(clang::QualType Type) {
  return !Type.isNull() && Type->isPointerType();
}
inline bool isArray(clang::QualType Type) {
  return !Type.isNull() && Type->isArrayType();
}

/// The field in which a lambda keeps a variable, or `this` if that is null.
const clang::FieldDecl *captureOf(const clang::FunctionDecl &Function,
                                  const clang::ValueDecl *Variable);

std::optional<BuiltinVariable>
builtinVariable(const clang::ValueDecl &Variable);

/// An expression such as `threadIdx.x`.
struct BuiltinComponent {
  BuiltinVariable Variable;
  unsigned Axis;
};
std::optional<BuiltinComponent> builtinComponent(const clang::Expr &E);

} // namespace cudatidy::kernel

#endif
