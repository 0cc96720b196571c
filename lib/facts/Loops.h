// What a loop changes from one turn to the next.

#ifndef CUDA_TIDY_FACTS_LOOPS_H
#define CUDA_TIDY_FACTS_LOOPS_H

#include "facts/CallGraph.h"
#include "llvm/ADT/MapVector.h"
#include <map>

namespace cudatidy::facts {

/// How a loop changes one variable.
struct Change {
  enum class Kind : uint8_t {
    Steps,   ///< Only by adding or only by subtracting.
    Literal, ///< Only by assigning literals, as to a flag.
    Other,
  };
  Kind Is = Kind::Other;
  /// For Steps: the step, or only its sign if it is not one constant.
  int64_t Step = 0;
};

struct LoopFacts {
  /// It neither allocates nor uses CUDA, so its turns leave nothing behind.
  bool IsPlain = false;
  bool TestHasEffects = false;
  /// It switches between two buffers, so only its third turn meets its first.
  bool Alternates = false;
  /// Of the variables that are declared outside its body.
  llvm::MapVector<const clang::VarDecl *, Change> Changes;
};

class Loops {
public:
  Loops(const CallGraph &Calls, const clang::ASTContext &Context)
      : Calls(Calls), Context(Context) {}

  const LoopFacts &of(const clang::Stmt &Loop);

private:
  const CallGraph &Calls;
  const clang::ASTContext &Context;
  std::map<const clang::Stmt *, LoopFacts> Known;
};

} // namespace cudatidy::facts

#endif
