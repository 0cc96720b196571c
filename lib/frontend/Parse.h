// Parses a file, as quickly as can be done without changing a finding.

#ifndef CUDA_TIDY_FRONTEND_PARSE_H
#define CUDA_TIDY_FRONTEND_PARSE_H

#include "frontend/Cache.h"
#include "frontend/Command.h"
#include "frontend/Compilation.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace cudatidy::frontend {

/// What it took to get a file parsed.
struct Remedies {
  std::vector<std::string> ForcedIncludes;
  Repairs Guesses;
  bool HadErrors = false;
};

struct ParseOptions {
  Side Which = Side::Host;
  bool SkipsSystemBodies = true;
  /// Where to keep precompiled headers, which skip bodies too. May be null.
  Cache *Store = nullptr;
  /// The process is about to end, so freeing the AST would be wasted time.
  bool IsLast = false;
  /// The file is parsed only for the sake of others, so no edit of it is
  /// expected.
  bool IsOnce = false;
  /// The host's side fills this in, and the device's starts from it.
  Remedies *Learned = nullptr;
};

/// Hands the AST to Analyse, with the project's own declarations as its
/// traversal scope. Before that, adds what was read to Read.
llvm::Expected<ParseProblems>
parse(const Command &What, const ParseOptions &How, Inputs &Read,
      llvm::function_ref<void(clang::ASTContext &)> Analyse);

} // namespace cudatidy::frontend

#endif
