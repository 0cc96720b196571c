// Where and how the project's own text spells a piece of the AST.

#ifndef CUDA_TIDY_FACTS_SPELLING_H
#define CUDA_TIDY_FACTS_SPELLING_H

#include "clang/AST/ASTContext.h"

namespace cudatidy::facts {

/// The place in the project's text that yields a token: in the body of the
/// project's own macro, or where a system header's macro is used. Invalid when
/// there is none.
clang::SourceLocation writtenAt(clang::SourceLocation Token,
                                const clang::SourceManager &Sources);

/// The text of a token. After Clang has corrected a typo, only this tells which
/// name was meant.
llvm::StringRef tokenText(clang::SourceLocation Token,
                          const clang::ASTContext &Context);

/// Whether a place in a file lies in an #if branch that is kept for older
/// toolkits or GPUs.
bool isInVersionFallback(clang::SourceLocation Place,
                         const clang::SourceManager &Sources);

} // namespace cudatidy::facts

#endif
