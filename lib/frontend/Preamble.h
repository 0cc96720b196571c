// Precompiled headers, so that an edit costs only the parse of what was edited.

#ifndef CUDA_TIDY_FRONTEND_PREAMBLE_H
#define CUDA_TIDY_FRONTEND_PREAMBLE_H

#include "frontend/Cache.h"
#include "frontend/Command.h"
#include "frontend/Compilation.h"
#include "frontend/HeaderGraph.h"
#include "clang/Lex/Lexer.h"
#include <cstdint>
#include <string>
#include <vector>

namespace cudatidy::frontend {

/// Up to six layers, each on top of the last:
///  - the compatibility header, common to all files with the same macros;
///  - the standard and toolkit headers that it has in common with other files;
///  - its other system headers, wherever the project includes them;
///  - the project's header that it opens with, perhaps through one of its own;
///  - the leading includes, common to all files that start alike;
///  - the rest of the file's head, up to its last include before any function.
/// A layer with parse errors is not used, since Clang might recover from them
/// in another way than in a plain parse.
class Preamble {
public:
  Preamble(const Command &What, Side Which,
           const clang::CompilerInvocation &Invocation, Cache &Store)
      : What(What), Which(Which), Invocation(Invocation), Store(Store) {}

  /// Loads the layers from the cache, or builds them and puts them there. The
  /// last
  /// two are worth building only for a file that will be parsed again.
  void prepare(llvm::StringRef MainText, bool AddsOwnLayers);

  /// Leaves out the layers whose meaning Guesses might change.
  void keepClearOf(const Repairs &Guesses);

  /// This object must outlive both arguments.
  void applyTo(Compilation &Parse, SourceFileSystem &Files) const;

  /// Those outside system headers, once Compiler has loaded the layers.
  std::vector<clang::Decl *>
  projectDeclarations(clang::CompilerInstance &Compiler) const;

  /// What the layers, and the choice of them, depend on.
  const Inputs &inputs() const { return Read; }

private:
  struct Layer {
    explicit Layer(CacheEntry Stored);

    CacheEntry Entry;
    /// The next value of __COUNTER__.
    unsigned Counter = 0;
    std::vector<std::uint64_t> ProjectDeclarations;
    std::vector<std::string> MissingHeaders, StandIns;
    /// What it looked for in the probe directory.
    std::vector<std::string> SoughtNames;
    /// It was built with the whole command line, not just the shared part.
    bool HasAllFlags = false;
    /// It was built from the main file's own first lines.
    bool HasMainText = false;
    /// How much of the main file it stands for, with those below it.
    clang::PreambleBounds Covered{0, true};
  };

  bool addSharedLayer(const HeaderNames &Names);
  void addPlannedLayers(llvm::StringRef Head);
  CacheEntry makePlan(llvm::StringRef Head);
  bool addLeadingIncludes(llvm::StringRef MainText);
  /// Precompiles Text under the name File.
  bool addLayer(llvm::StringRef File, llvm::StringRef Text,
                clang::PreambleBounds Covered, bool HasAllFlags = true);
  std::string keyOfLayers() const;
  /// The side for which system headers are read.
  Side sideOfHeaders() const {
    return Which == Side::Device ? Side::Device : Side::Host;
  }
  clang::PreambleBounds covered() const;
  void stackOn(Compilation &Parse, SourceFileSystem &Files,
               clang::PreambleBounds Skipped) const;
  bool projectHasHeader(llvm::StringRef Name);

  const Command &What;
  Side Which;
  const clang::CompilerInvocation &Invocation;
  Cache &Store;
  std::vector<Layer> Layers;
  Inputs Read;
};

} // namespace cudatidy::frontend

#endif
