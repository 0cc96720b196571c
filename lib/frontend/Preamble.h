// Precompiled headers, so that an edit costs only the parse of what was edited.

#ifndef CUDA_TIDY_FRONTEND_PREAMBLE_H
#define CUDA_TIDY_FRONTEND_PREAMBLE_H

#include "frontend/Cache.h"
#include "frontend/Command.h"
#include "frontend/Compilation.h"
#include "clang/Lex/Lexer.h"
#include <optional>
#include <string>
#include <vector>

namespace cudatidy::frontend {

/// Up to two layers: the compatibility header, which all files with the same
/// shared arguments have in common, and on top of it the directives that a file
/// starts with. A layer that does not parse cleanly is not used, since Clang
/// would recover from its errors in another way than in a plain parse.
class Preamble {
public:
  /// Loads the layers from Store, or builds them and puts them there.
  Preamble(const Command &What, Side Which,
           const clang::CompilerInvocation &Invocation,
           llvm::StringRef MainText, Cache &Store);

  /// This object must outlive both arguments.
  void applyTo(Compilation &Parse, SourceFileSystem &Files) const;

  /// Those outside system headers, once Compiler has loaded the layers.
  std::vector<clang::Decl *>
  projectDeclarations(clang::CompilerInstance &Compiler) const;

  void addInputsTo(Inputs &All) const;

private:
  struct Layer {
    explicit Layer(CacheEntry Stored);

    CacheEntry Entry;
    std::vector<std::uint64_t> ProjectDeclarations;
    std::vector<std::string> MissingHeaders;
    /// What it looked for on the include path.
    std::vector<std::string> SoughtNames;
  };

  void prepareShared(const Command &What, Side Which, Cache &Store);
  void prepareOwn(const Command &What, Side Which,
                  const clang::CompilerInvocation &Invocation,
                  llvm::StringRef MainText, Cache &Store);

  std::optional<Layer> Shared, Own;
  std::optional<clang::PreambleBounds> OwnBounds;
};

} // namespace cudatidy::frontend

#endif
