#include "kernel/Summary.h"

namespace cudatidy::kernel {

const Summary &Summaries::of(const clang::FunctionDecl &Kernel) {
  return Known[Unit.definition(&Kernel)];
}

} // namespace cudatidy::kernel
