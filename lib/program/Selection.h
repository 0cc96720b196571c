// Chooses the functions of other files that the analysis of one file gets to
// see, and links them into its syntax tree.

#ifndef CUDA_TIDY_PROGRAM_SELECTION_H
#define CUDA_TIDY_PROGRAM_SELECTION_H

#include "program/Index.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include <optional>

namespace cudatidy::program {

struct Selection {
  using Symbols = llvm::SmallSetVector<const Symbol *, 4>;
  struct Part {
    Symbols Functions;
    /// Those of them that are followed from their start: the outermost callers,
    /// and those that set or release the file's members and globals.
    Symbols Roots;
    /// Names that mean another function in this file than in the others.
    Symbols Namesakes;
    /// The functions in view that this file registers with a framework.
    Symbols Operators;
  };

  llvm::MapVector<const Summary *, Part> Parts;
  /// The files whose summaries were asked for.
  std::vector<llvm::StringRef> Consulted;
  /// Files whose summaries are still to be made, the most needed first. With
  /// them, select will choose more.
  llvm::SetVector<llvm::StringRef> Pending;
  /// Files whose summaries were wanted, and cannot be had.
  llvm::SetVector<llvm::StringRef> Unavailable;
  /// A limit has left something out.
  bool IsLimited = false;

  /// The same for two selections that lead to the same findings.
  std::uint64_t digest() const;
};

/// Null if a file's summary cannot be had; nothing if it is still to be made.
using SummarySource =
    llvm::function_ref<std::optional<const Summary *>(llvm::StringRef File)>;

Selection select(const Summary &Own, const Index &Project,
                 SummarySource Source);

/// Gives the chosen functions bodies in \p Context, and adds the roots to its
/// traversal scope, so that they are among facts::Unit::declarations().
void link(const Selection &Chosen, clang::ASTContext &Context);

} // namespace cudatidy::program

#endif
