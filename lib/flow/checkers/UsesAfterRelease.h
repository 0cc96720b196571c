// Resources that are used, or released again, after they are gone.

#ifndef CUDA_TIDY_FLOW_CHECKERS_USESAFTERRELEASE_H
#define CUDA_TIDY_FLOW_CHECKERS_USESAFTERRELEASE_H

#include "flow/checkers/RecentStatuses.h"
#include "flow/checkers/base/Checker.h"
#include "flow/effects/Events.h"

namespace cudatidy::flow {

struct UseAfterRelease {
  enum class Deed : uint8_t { Used, Released, ReleasedBySmartPointer };
  Deed Is;
  bool WasReset;
  clang::SourceLocation ReleasedAt;
  /// It went with the object that held it, such as a tensor.
  bool WasHeld = false;
};

/// An implicit copy has made two owners of one resource.
struct OwnerCopied {
  std::string Class;
  clang::SourceLocation ReleasedAt, UsedAt;
};

class UsesAfterRelease : public Checker {
public:
  explicit UsesAfterRelease(Machine &M);

private:
  void onApiCall(const ApiCall &Event) { Statuses.add(Event); }
  void onAccess(const Access &What);
  void onRelease(const Release &Call);
  void judge(const Access &What, const Resource &Gone,
             UseAfterRelease::Deed Is);

  RecentStatuses Statuses;
  /// The releases by which a function cleans up after a failure that its caller
  /// does not ask about. The program is past saving there.
  llvm::DenseSet<std::pair<const Symbol *, clang::SourceLocation>> Unheeded;
};

} // namespace cudatidy::flow

#endif
