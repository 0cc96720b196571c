// What the code around a launch says, beyond the values that reach it.

#ifndef CUDA_TIDY_KERNEL_VERIFY_LAUNCHSYNTAX_H
#define CUDA_TIDY_KERNEL_VERIFY_LAUNCHSYNTAX_H

#include "facts/Syntax.h"
#include "facts/Unit.h"
#include "kernel/Launch.h"
#include "llvm/ADT/SetVector.h"

namespace cudatidy::kernel {

/// The expressions that a part of a launch's configuration is worked out by.
struct Derivation {
  /// The argument itself, then what its variables are set to, and so on.
  std::vector<const clang::Expr *> Steps;
  /// And members.
  llvm::SmallSetVector<const clang::ValueDecl *, 8> Variables;

  /// The first part of any step that meets a condition, or null.
  const clang::Expr *
  find(llvm::function_ref<bool(const clang::Expr &)> Meets) const;
};

class LaunchSyntax {
public:
  enum Part : uint8_t { Grid, Block, SharedBytes };

  LaunchSyntax(const facts::Unit &Unit, const Launch &Each);

  /// Empty unless the launch is written with <<< >>>.
  Derivation derivationOf(Part Wanted) const;
  /// The first expression of the launching function that meets a condition.
  const clang::Expr *
  find(llvm::function_ref<bool(const clang::Expr &)> Meets) const;
  /// Whether a library's name stands in the text of that function, where it may
  /// not have parsed.
  bool mentions(llvm::StringRef Name) const;
  bool isInLoop() const;
  /// Whether host code attends to what a division of one of these variables
  /// leaves over, other than to work out the grid. For a member or a global, it
  /// may do so anywhere.
  bool takesRemainder(const Derivation &Of) const;

private:
  const facts::Unit &Unit;
  const clang::Expr &Site;
  /// The outermost function that holds the launch.
  const clang::FunctionDecl *Function;
};

/// Whether an expression applies a built-in operator, also in a template.
bool applies(const clang::Expr &E, clang::BinaryOperatorKind Opcode);

} // namespace cudatidy::kernel

#endif
