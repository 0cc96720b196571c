// Parts the text of the main file into the functions' own, and the rest.

#ifndef CUDA_TIDY_MEMO_MAINTEXT_H
#define CUDA_TIDY_MEMO_MAINTEXT_H

#include "facts/Unit.h"

namespace cudatidy::memo {

/// What a function means follows from its own piece of text, from the frame and
/// from the headers. So a piece is the body of a function whose callers compile
/// the same whatever that holds, or a whole definition that nothing names.
class MainText {
public:
  explicit MainText(const facts::Unit &Code);

  /// A hash of the tokens outside all pieces, and of every directive.
  uint64_t frame() const { return Frame; }

  /// A hash of the pieces that define no function. The device's side may name
  /// what the host's does not.
  uint64_t declarations() const;

  struct Piece {
    unsigned Begin, End;
    bool IsFunction;
    /// Of its text, and of where in the frame it stands.
    uint64_t Hash = 0;
    bool HasDirective = false;
  };
  /// Null in the frame and in other files.
  const Piece *pieceAt(clang::SourceLocation At) const;

private:
  void cut(clang::SourceRange Text, bool IsFunction);
  void cutIfUnnamed(const clang::Decl &Declared);
  void hash(const clang::LangOptions &Language);

  const clang::SourceManager &Sources;
  /// In order, and apart.
  std::vector<Piece> Pieces;
  uint64_t Frame = 0;
};

} // namespace cudatidy::memo

#endif
