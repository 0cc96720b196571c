// The project's own code in one translation unit.

#ifndef CUDA_TIDY_FACTS_UNIT_H
#define CUDA_TIDY_FACTS_UNIT_H

#include "facts/Usage.h"
#include "models/Catalog.h"
#include "clang/AST/ASTContext.h"
#include <vector>

namespace cudatidy::facts {

class CallGraph;
class Counts;
class EntryPoints;

/// Every analysis starts from here, never from the TranslationUnitDecl: walking
/// that would load all of a precompiled preamble.
class Unit {
public:
  Unit(clang::ASTContext &Context, models::Catalog &Api);

  clang::ASTContext &context() const { return Context; }
  models::Catalog &api() const { return Api; }

  /// The outermost declarations outside system headers.
  llvm::ArrayRef<clang::Decl *> declarations() const {
    ++Surveys;
    return Declarations;
  }

  /// The functions with a body among those: host and device code, lambdas,
  /// templates and their instantiations, in source order.
  llvm::ArrayRef<const clang::FunctionDecl *> functions() const {
    ++Surveys;
    return Functions;
  }

  /// How often one of those two was asked for. What did so may depend on any
  /// code.
  unsigned surveys() const { return Surveys; }

  /// The definition of a function, if the project's own code has it. Bodies in
  /// system headers are never looked at, since the driver may skip them.
  const clang::FunctionDecl *definition(const clang::FunctionDecl *F) const;

  bool isProjectCode(const clang::Decl &D) const;

  /// What a call does, if the API table knows the callee. Also takes calls that
  /// did not resolve: in templates, and as a RecoveryExpr.
  const models::Function *describe(const clang::Expr &E) const;

  /// The same for a call or construction that a model describes.
  const models::Model *modelOf(const clang::Expr &E) const;

  /// The value of an integer constant expression.
  std::optional<int64_t> constantOf(const clang::Expr &E) const;

  // Each is worked out when it is first asked for.
  const Usage &usage() const;
  const CallGraph &calls() const;
  const Counts &counts() const;
  const EntryPoints &entryPoints() const;

private:
  clang::ASTContext &Context;
  models::Catalog &Api;
  std::vector<clang::Decl *> Declarations;
  std::vector<const clang::FunctionDecl *> Functions;
  mutable std::optional<Usage> Uses;
  mutable std::shared_ptr<const CallGraph> Calls;
  mutable std::shared_ptr<const Counts> Counted;
  mutable std::shared_ptr<const EntryPoints> Entries;
  /// One may run a long constexpr function, for each launch and each search.
  mutable llvm::DenseMap<const clang::Expr *, std::optional<int64_t>> Constants;
  mutable unsigned Surveys = 0;
};

} // namespace cudatidy::facts

#endif
