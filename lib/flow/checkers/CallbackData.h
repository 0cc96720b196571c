// Locals that end while a queued host function still needs them.

#ifndef CUDA_TIDY_FLOW_CHECKERS_CALLBACKDATA_H
#define CUDA_TIDY_FLOW_CHECKERS_CALLBACKDATA_H

#include "flow/checkers/base/Checker.h"
#include "flow/effects/Events.h"

namespace cudatidy::flow {

struct DataEndsFirst {
  std::string Call, Function;
  clang::SourceLocation EndsAt;
};

class CallbackData : public Checker {
public:
  explicit CallbackData(Machine &M) : Checker(M) {
    hear(&CallbackData::onEnqueue);
    hear(&CallbackData::onAccess);
    hear(&CallbackData::onUnseenCall);
    hear(&CallbackData::onFork);
    hear(&CallbackData::onObjectEnd);
  }

private:
  /// Since the last such function was queued, the host has done something by
  /// which it may have waited for it: polled its data, or taken a lock.
  struct MayHaveWaited {
    bool Has = true;
    void join(const MayHaveWaited &Other) { Has |= Other.Has; }
  };
  void doubt() {
    if (!recall<MayHaveWaited>().Has)
      remember(MayHaveWaited());
  }

  void onEnqueue(const Enqueue &Event) {
    if (Event.Queued.CallsBackWith)
      remember(MayHaveWaited{false});
  }
  void onAccess(const Access &What) {
    if (What.IsVolatile || (!What.Writes && userOf(What.Pointer.Is.root())))
      doubt();
  }
  void onUnseenCall(const UnseenCall &Event) {
    if (!Event.Call.Callee || !Event.Call.Callee->isVariadic())
      doubt();
  }
  void onFork(const Fork &Event) {
    const Symbol *Tested = symbolOf(*Event.Test);
    if (Tested && Tested->LoadedFrom && Tested->LoadedFrom->Root->isGlobal())
      doubt();
  }

  const Work *userOf(const Symbol *Object) const {
    const Work *Found = llvm::find_if(queueOf(M.Now), [&](const Work &Each) {
      return Object && Each.CallsBackWith == Object;
    });
    return Found == queueOf(M.Now).end() ? nullptr : Found;
  }

  void onObjectEnd(const ObjectEnd &Event) {
    const Work *Queued = userOf(&Event.Object);
    const clang::FunctionDecl &Function = *M.Current->Function;
    if (!Queued || recall<MayHaveWaited>().Has || M.Now.IsOnErrorPath ||
        Function.isMain())
      return;
    if (Finding *Made = reportAt(DataEndsFirst{nameOfCall(*Queued->Site),
                                               Function.getNameAsString(),
                                               Function.getBody()->getEndLoc()},
                                 Queued->Site->getBeginLoc(),
                                 nameOf(*M.Values.place(&Event.Object))))
      Made->Source = storyOf(M, &Event.Object);
  }
};

} // namespace cudatidy::flow

#endif
