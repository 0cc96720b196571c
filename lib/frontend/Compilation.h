// One run of Clang's parser, and what all such runs have in common.

#ifndef CUDA_TIDY_FRONTEND_COMPILATION_H
#define CUDA_TIDY_FRONTEND_COMPILATION_H

#include "frontend/SourceFileSystem.h"
#include "frontend/recovery/Mishap.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace cudatidy::frontend {

struct ParseProblems {
  /// The first few, each as `file:line:column: message`.
  std::vector<std::string> Errors;
  unsigned ErrorCount = 0;
  std::set<std::string> MissingHeaders;
  /// The libraries whose stand-in headers were included.
  std::set<std::string> StandIns;
  /// How many launches in the active text are not in the syntax tree.
  unsigned LostLaunches = 0;

  // The rest is for the next parse.

  /// The headers that may declare names which were used but unknown.
  std::set<std::string> ForgottenHeaders;
  std::vector<Mishap> Mishaps;
  /// Where each `<<<` that reached the parser is written.
  std::set<clang::SourceLocation> Launches;
};

class Compilation {
public:
  using ConsumerMaker =
      llvm::function_ref<std::unique_ptr<clang::ASTConsumer>()>;

  static llvm::Expected<std::shared_ptr<clang::CompilerInvocation>>
  invocationFor(const std::vector<std::string> &Arguments);

  Compilation(const clang::CompilerInvocation &Invocation,
              llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

  clang::CompilerInstance &compiler() { return Compiler; }
  ParseProblems &problems() { return Problems; }

  /// Returns false if the parse could not even start.
  bool run(clang::TranslationUnitKind Kind, ConsumerMaker MakeConsumer);
  bool run(clang::FrontendAction &Action);

private:
  ParseProblems Problems;
  clang::CompilerInstance Compiler;
};

/// Whether the analysis can do without the body of Function.
bool maySkipBody(const clang::Decl &Function);

/// The outermost declarations outside system headers that were parsed here, and
/// not loaded from a precompiled header.
std::vector<clang::Decl *>
parsedProjectDeclarations(clang::ASTContext &Context);

} // namespace cudatidy::frontend

#endif
