// Names for the functions, nodes and places of a syntax tree, which mean the
// same in the next parse of the file if their function has not changed.

#ifndef CUDA_TIDY_MEMO_LANDMARKS_H
#define CUDA_TIDY_MEMO_LANDMARKS_H

#include "memo/MainText.h"
#include <deque>

namespace cudatidy::memo {

class Landmarks {
public:
  explicit Landmarks(const facts::Unit &Code);

  /// A hash of what all functions depend on in the main file, and of what is
  /// true of the unit as a whole.
  uint64_t ground() const { return Ground; }

  /// A hash of a function, of all that it leads to, and of what the rest of the
  /// unit says about those. Zero if the project has no body for it.
  uint64_t closureOf(const clang::FunctionDecl *Named) const;
  bool hasClosure(uint64_t Hash) const { return Closures.contains(Hash); }
  /// The same for all functions that may be other ones for the device, or that
  /// lead to a launch.
  uint64_t closureOfDeviceCode() const;

  struct Name {
    uint64_t Function = 0, Position = 0;
  };
  /// For a declaration, a type, a model or a statement of host code.
  std::optional<Name> nameOf(const void *Node) const;
  std::optional<Name> nameOf(clang::SourceLocation At) const;
  /// Null, or invalid, if the function has changed.
  const void *nodeNamed(Name Given) const;
  clang::SourceLocation placeNamed(Name Given) const;

  struct Function {
    const clang::FunctionDecl *Definition = nullptr;
    /// Each covers the one before: its name and text; the tree that came of
    /// that; what it names and how it is used; the same for all it leads to.
    uint64_t Identity = 0, Shape = 0, Surface = 0, Closure = 0;
    /// Its body, if places in that can be told by their distance from the
    /// start.
    clang::SourceRange Text;
    std::vector<const void *> Nodes;
    std::vector<clang::SourceLocation> Places;
    std::vector<Function *> Named;
    bool Launches = false;
  };

private:
  class Scanner;
  Function *add(const clang::FunctionDecl *Named);
  void hashClosures();

  const facts::Unit &Code;
  MainText Main;
  uint64_t Ground = 0;
  std::deque<Function> Functions;
  llvm::DenseMap<const clang::FunctionDecl *, Function *> ByDefinition;
  llvm::DenseMap<uint64_t, const Function *> ByShape;
  llvm::DenseMap<uint64_t, unsigned> Namesakes;
  llvm::DenseSet<uint64_t> Closures;
  /// The first function that has each, and its position there.
  using Mention = std::pair<const Function *, unsigned>;
  llvm::DenseMap<const void *, Mention> Nodes;
  llvm::DenseMap<clang::SourceLocation, Mention> Places;
  /// By the start of their Text.
  std::map<clang::SourceLocation, const Function *> Texts;
};

} // namespace cudatidy::memo

#endif
