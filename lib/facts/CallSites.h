// The calls in a function, in source order, and what becomes of their results.

#ifndef CUDA_TIDY_FACTS_CALLSITES_H
#define CUDA_TIDY_FACTS_CALLSITES_H

#include "facts/Call.h"
#include "facts/Unit.h"

namespace cudatidy::facts {

enum class ResultUse : uint8_t { Used, Dropped, CastToVoid };

struct CallSite {
  facts::Call Call;
  const models::Function *Described = nullptr;
  ResultUse Result = ResultUse::Used;
  /// The function, or the lambda inside it, that makes the call.
  const clang::FunctionDecl *Caller = nullptr;
  /// The nearest node above the call that is no implicit conversion.
  const clang::Stmt *Parent = nullptr;
  /// The index of the first site that may run after this one: the next one, or
  /// the first in the outermost loop around it.
  size_t FirstLater = 0;
  /// Whether it stands under `if (false)` or the like.
  bool IsSwitchedOff = false;
  bool IsInLoop = false;

  bool isLaunch() const;
  bool does(models::Action Wanted) const {
    return Described && Described->Does == Wanted;
  }
};

/// A call comes after the calls in its arguments. Lambdas are included.
std::vector<CallSite> findCallSites(const Unit &Unit,
                                    const clang::FunctionDecl &Function);

/// The unit's own functions, and those of other files that it has taken in.
std::vector<const clang::FunctionDecl *> functionsWithLinked(const Unit &Unit);

} // namespace cudatidy::facts

#endif
