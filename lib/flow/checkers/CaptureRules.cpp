#include "flow/checkers/CaptureRules.h"
#include "flow/checkers/CommonEntries.h"
#include "flow/effects/Captures.h"
#include "flow/effects/Streams.h"

using namespace clang;

namespace cudatidy::flow {

using models::Action;
using models::Role;
using Rule = CaptureFault::Kind;

namespace {
/// Memory whose address a graph has recorded.
struct Recorded {
  const Symbol *Of;
  const Expr *Capture, *Site, *Pointer;
  SourceLocation EndedAt;

  bool operator==(const Recorded &) const = default;
};
using RecordedSet = CommonEntries<Recorded>;
} // namespace

CaptureRules::CaptureRules(Machine &M) : Checker(M) {
  hear(&CaptureRules::onApiCall);
  hear(&CaptureRules::onEnqueue);
  hear(&CaptureRules::onTransfer);
  hear(&CaptureRules::onCapturedWork);
  hear(&CaptureRules::onObjectEnd);
  hear(&CaptureRules::onLoss);
  hear(&CaptureRules::onRelease);
}

static unsigned choicesOf(const State &Path) {
  return Path.Trail ? Path.Trail->Length : 0;
}

// What stands behind a test that we cannot decide is mostly a first-time set-up
// or a debugging aid, which the program keeps out of its captures.
bool CaptureRules::isInevitable(const Capture &Open) const {
  return Open.IsOpen && Open.IsOnEveryPath && !M.Now.IsOnErrorPath &&
         choicesOf(M.Now) <= ChoicesBefore.lookup(Open.Site);
}

std::optional<Rule> CaptureRules::ruleAgainst(const ApiCall &Event,
                                              const Capture &Open) const {
  const auto &[Known, Call, Result] = Event;
  const Argument *Stream = Call.argument(Known, Role::Stream);
  const Argument *Marker = Call.argument(Known, Role::Event);
  bool IsUnsafe = false;
  switch (Known.Does) {
  case Action::WaitForDevice:
    return Rule::Forbidden;
  case Action::WaitForStream:
  case Action::QueryStream:
    if (Stream && llvm::is_contained(Open.Streams, streamIn(M, Stream->Is)))
      return Rule::Forbidden;
    IsUnsafe = Known.Does == Action::WaitForStream;
    break;
  case Action::WaitForEvent:
  case Action::QueryEvent:
    if (Marker && llvm::is_contained(Open.Events, Marker->Is.root()))
      return Rule::Forbidden;
    IsUnsafe = Known.Does == Action::WaitForEvent;
    break;
  default:
    IsUnsafe = (Known.From == models::Library::Runtime ||
                Known.From == models::Library::Driver) &&
               Known.Kind <= models::Resource::ManagedMemory &&
               !Known.find(Role::Stream) &&
               (Known.find(Role::Allocates) || Known.find(Role::Releases));
  }
  return IsUnsafe && !isRelaxed(M, Open)
             ? std::optional(Rule::ForbiddenUnlessRelaxed)
             : std::nullopt;
}

void CaptureRules::onApiCall(const ApiCall &Event) {
  const auto &[Known, Call, Result] = Event;
  const Expr &Site = *Call.Site;
  if (Known.Does == Action::BeginCapture)
    ChoicesBefore[&Site] = choicesOf(M.Now);
  if (capturesOf(M.Now).empty())
    return;
  if (const Argument *Graph = Call.argument(Known, Role::Uses);
      Graph && Known.Does == Action::LaunchGraph)
    if (const Capture *Held = captureIn(M, Graph->Is.root()))
      replay(*Held);
  const Argument *Stream = Call.argument(Known, Role::Stream);
  for (const Capture &Open : capturesOf(M.Now)) {
    if (!isInevitable(Open))
      continue;
    if (const std::optional<Rule> Broken = ruleAgainst(Event, Open))
      reportHere(
          CaptureFault{*Broken, nameOfCall(Site), Open.Site->getBeginLoc()},
          Site);
    const Symbol *First = Open.Streams.front();
    if (Known.Does != Action::EndCapture || !Open.IsWhollySeen || !Stream ||
        streamIn(M, Stream->Is) != First)
      continue;
    for (const Work &Node : llvm::reverse(Open.Nodes))
      if (llvm::none_of(Node.LaterStreams, [&](const Symbol *Each) {
            return mayBeSameHandle(M, Each, First);
          }))
        reportHere(CaptureFault{Rule::NotJoined, nameOfCall(*Node.Site),
                                Open.Site->getBeginLoc(),
                                Node.Site->getBeginLoc()},
                   Site);
  }
}

static bool usesResultOf(const Work &Later, const Capture &Open) {
  return llvm::any_of(Open.Nodes, [&](const Work &Node) {
    return llvm::any_of(Node.Touches, [&](const Touch &Made) {
      return Made.Writes && llvm::any_of(Later.Touches, [&](const Touch &Used) {
               return Used.At->Root == Made.At->Root;
             });
    });
  });
}

void CaptureRules::onEnqueue(const Enqueue &Event) {
  const Work &Queued = Event.Queued;
  const bool IsLegacy = Queued.Stream == legacyStream(M);
  for (const Capture &Open : capturesOf(M.Now)) {
    if (!isInevitable(Open) || (!IsLegacy && !Open.IsWhollySeen))
      continue;
    const bool Fails = IsLegacy && isBlocking(M, Open.Streams.front()) == true;
    if (Fails || (IsLegacy && Queued.IsKernel) || usesResultOf(Queued, Open))
      reportHere(
          CaptureFault{Fails ? Rule::UsesLegacyStream : Rule::MissesGraph,
                       nameOfCall(*Queued.Site), Open.Site->getBeginLoc()},
          *Queued.Site);
  }
}

/// The local container that holds some elements, if one does.
static const Symbol *localHolding(const Machine &M, const Symbol *Elements) {
  const Origin *From = M.originOf(Elements);
  if (!From || From->By != Origin::Source::Container)
    return nullptr;
  for (const Binding &Bound : M.Now.Store)
    if (Bound.At->Part == part::Data && Bound.Holds.root() == Elements)
      return Bound.At->Root->isLocal() ? Bound.At->Root : nullptr;
  return nullptr;
}

void CaptureRules::keep(const Capture &Open, const Expr &Site,
                        const Argument &Pointer) {
  const Symbol *Root = Pointer.Is.root();
  if (Root && !Root->isObject())
    Root = localHolding(M, Root);
  if (Root && Open.IsOnEveryPath)
    remember(recall<RecordedSet>().with(
        {Root->buffer(), Open.Site, &Site, Pointer.Source}));
}

// Outside a capture a pageable source is staged at once, so no work touches it.
void CaptureRules::onTransfer(const Transfer &Event) {
  const Argument *Stream = Event.Call.argument(Event.Known, Role::Stream);
  if (const Capture *Open = Stream && Event.Known.Does == Action::Copy
                                ? sureCaptureOf(M, streamIn(M, Stream->Is))
                                : nullptr)
    for (const Buffer &Each : Event.Buffers)
      keep(*Open, *Event.Call.Site, Each.Named);
}

void CaptureRules::onCapturedWork(const CapturedWork &Event) {
  const auto &[Open, Node] = Event;
  if (!llvm::is_contained(Open.Streams, Node.Stream))
    return;
  for (const Touch &Each : Node.Touches)
    if (const Origin *From = M.originOf(Each.At->Root);
        From && From->Allocator && !From->IsOfGraph)
      keep(Open, *Node.Site, {Each.Source, M.Values.pointerTo(Each.At)});
}

static CaptureFault deathOf(const Recorded &Memory, SourceLocation At) {
  return {Rule::PointerDies, nameOfCall(*Memory.Site),
          Memory.Capture->getBeginLoc(), At};
}

void CaptureRules::end(const Symbol *Root, SourceLocation At) {
  const Recorded *Known = recall<RecordedSet>().find(Root);
  if (!Known || M.Now.IsOnErrorPath)
    return;
  Recorded Ended = *Known;
  Ended.EndedAt = At;
  // While the capture is open, no launch can have come before the end.
  if (llvm::any_of(capturesOf(M.Now),
                   [&](const Capture &Each) {
                     return Each.Site == Ended.Capture && Each.IsOpen;
                   }) &&
      !M.Whole.Calls.does(Action::ChangeGraph))
    reportAt(deathOf(Ended, At), Ended.Site->getBeginLoc(),
             spell(Ended.Pointer, M.Ast));
  remember(recall<RecordedSet>().with(Ended));
}

void CaptureRules::replay(const Capture &Graph) {
  for (const Recorded &Each : recall<RecordedSet>().All)
    if (Each.Capture == Graph.Site && Each.EndedAt.isValid())
      reportAt(deathOf(Each, Each.EndedAt), Each.Site->getBeginLoc(),
               spell(Each.Pointer, M.Ast));
}

void CaptureRules::onObjectEnd(const ObjectEnd &Event) {
  end(&Event.Object, M.Current->Function->getBody()->getEndLoc());
}

void CaptureRules::onLoss(const Loss &Event) {
  if (Event.Lost.From->By == Origin::Source::Container)
    end(Event.Lost.Of, Event.At);
}

void CaptureRules::onRelease(const Release &Call) {
  if (Call.Fits == Fit::Right)
    end(Call.Pointer.Is.root(), Call.At);
}

} // namespace cudatidy::flow
