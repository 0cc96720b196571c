#include "flow/effects/Streams.h"
#include "flow/effects/Captures.h"
#include "flow/effects/Events.h"
#include "flow/effects/Space.h"

using namespace clang;

namespace cudatidy::flow {

/// Older work is forgotten, which can only hide a fault.
constexpr size_t MostQueued = 64;

static const Symbol *defaultStream(const Machine &M, bool PerThread) {
  return M.Values.symbol(Symbol::Kind::Static, &M, nullptr, PerThread);
}

const Symbol *legacyStream(const Machine &M) { return defaultStream(M, false); }

const Symbol *streamIn(const Machine &M, Value Stream) {
  if (const std::optional<int64_t> Special = Stream.constant())
    return defaultStream(M, *Special == 0
                                ? wholeOf(M).HasPerThreadStreams
                                : *Special == models::flags::StreamPerThread);
  return Stream.root();
}

const Symbol *streamOf(Machine &M, Value Stream, const Expr &Site) {
  return Stream.constant() ? streamIn(M, Stream)
                           : M.target(Stream, &Site)->Root;
}

static bool hasOwnIdentity(const Machine &M, const Symbol *Handle) {
  return Handle->isObject() ||
         (M.originOf(Handle) && Handle->LoadedFrom &&
          !Handle->LoadedFrom->IsSymbolic && !M.MayBe.contains(Handle));
}

/// Two parameters or members often hold one stream, but hardly one event.
static bool areNamedApart(const Symbol *A, const Symbol *B) {
  const Place *X = A->LoadedFrom, *Y = B->LoadedFrom;
  if (X && Y)
    return X->Field && Y->Field && X->Field != Y->Field &&
           X->Parent == Y->Parent;
  return A != B && !X && !Y && isa_and_present<ParmVarDecl>(A->Declaration) &&
         isa_and_present<ParmVarDecl>(B->Declaration);
}

bool mayBeSameHandle(const Machine &M, const Symbol *A, const Symbol *B) {
  auto IsNewerThan = [](const Symbol *Made, const Symbol *Given) {
    return Made->Is == Symbol::Kind::Allocation && !Given->LoadedFrom &&
           isa_and_present<ParmVarDecl>(Given->Declaration);
  };
  return A == B || !((hasOwnIdentity(M, A) && hasOwnIdentity(M, B)) ||
                     IsNewerThan(A, B) || IsNewerThan(B, A));
}

static bool mayFinishWith(const Machine &M, const Work &Earlier,
                          const Symbol *Event) {
  return llvm::any_of(Earlier.LaterEvents, [&](const Symbol *Each) {
    return mayBeSameHandle(M, Each, Event) && !areNamedApart(Each, Event);
  });
}

std::optional<bool> isBlocking(const Machine &M, const Symbol *Stream) {
  const Origin *From = Stream->Made ? Stream->Made : M.originOf(Stream);
  if (!From || !From->Flags)
    return std::nullopt;
  return !(*From->Flags & models::flags::StreamNonBlocking);
}

static bool isNonBlocking(const Machine &M, const Symbol *Stream) {
  return isBlocking(M, Stream) == false;
}

bool precedes(const Machine &M, const Work &Earlier, const Symbol *Stream) {
  const Symbol *Legacy = defaultStream(M, false);
  if (Stream == Legacy)
    return llvm::any_of(Earlier.LaterStreams, [&](const Symbol *Each) {
      return !isNonBlocking(M, Each);
    });
  return llvm::any_of(Earlier.LaterStreams,
                      [&](const Symbol *Each) {
                        return mayBeSameHandle(M, Each, Stream);
                      }) ||
         (!isNonBlocking(M, Stream) &&
          llvm::is_contained(Earlier.LaterStreams, Legacy));
}

static void addOnce(SmallVectorImpl<const Symbol *> &To, const Symbol *New) {
  if (!llvm::is_contained(To, New))
    To.push_back(New);
}

void enqueue(Machine &M, Work Queued) {
  if (captureWork(M, Queued))
    return;
  M.raise(Enqueue{Queued});
  if (!queueOf(M.Now).empty())
    for (Work &Earlier : editBacklog(M.Now).Queue.edit())
      if (precedes(M, Earlier, Queued.Stream))
        addOnce(Earlier.LaterStreams, Queued.Stream);
  // Work that can race with nothing would only keep paths from merging.
  const bool MayUseStreams = M.Whole.Calls.createsStreams();
  llvm::erase_if(Queued.Touches, [&](const Touch &Each) {
    const Space Lives = spaceOf(M, Each.At->Root);
    return !MayUseStreams &&
           (Lives == Space::Device || Lives == Space::DeviceVariable);
  });
  if (Queued.Touches.empty() && !Queued.RecordsEvent && !Queued.CallsBackWith &&
      !(Queued.IsKernel && wholeOf(M).Chosen.ForbidsConcurrentAccess))
    return;
  Queued.LaterStreams = {Queued.Stream};
  std::vector<Work> &Queue = editBacklog(M.Now).Queue.edit();
  std::erase(Queue, Queued);
  if (Queue.size() == MostQueued) {
    Queue.erase(Queue.begin());
    M.noteLimit("pieces of queued work");
  }
  Queue.push_back(std::move(Queued));
}

void waitForStream(Machine &M, const Symbol *Stream) {
  editBacklog(M.Now).Queue.eraseIf(
      [&](const Work &Each) { return precedes(M, Each, Stream); });
}

void waitForEvent(Machine &M, const Symbol *Event) {
  editBacklog(M.Now).Queue.eraseIf(
      [&](const Work &Each) { return mayFinishWith(M, Each, Event); });
}

void waitForEverything(Machine &M) { M.Around.finishWork(M.Now); }

void recordEvent(Machine &M, const Expr &Site, const Symbol *Event,
                 const Symbol *Stream) {
  if (Stream && captureRecord(M, Event, Stream))
    return;
  editBacklog(M.Now).Queue.eraseIf(
      [&](const Work &Each) { return Each.RecordsEvent == Event; });
  for (Work &Earlier : editBacklog(M.Now).Queue.edit()) {
    llvm::erase(Earlier.LaterEvents, Event);
    if (!Stream || precedes(M, Earlier, Stream))
      Earlier.LaterEvents.push_back(Event);
  }
  if (Stream)
    enqueue(M, {.Site = &Site,
                .Stream = Stream,
                .LaterEvents = {Event},
                .RecordsEvent = Event});
}

void makeStreamWait(Machine &M, const Symbol *Stream, const Symbol *Event) {
  if (captureWait(M, Stream, Event))
    return;
  for (Work &Earlier : editBacklog(M.Now).Queue.edit())
    if (mayFinishWith(M, Earlier, Event))
      addOnce(Earlier.LaterStreams, Stream);
}

} // namespace cudatidy::flow
