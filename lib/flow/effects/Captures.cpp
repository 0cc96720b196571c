#include "flow/effects/Captures.h"
#include "flow/effects/Calls.h"
#include "flow/effects/Devices.h"

using namespace clang;

namespace cudatidy::flow {

using models::Action;
using models::Role;

static const Place *modePlace(const Machine &M) {
  return threadSetting(M, "<capture mode>");
}

const Capture *captureOf(const Machine &M, const Symbol *Stream) {
  for (const Capture &Each : capturesOf(M.Now))
    if (Each.IsOpen && llvm::any_of(Each.Streams, [&](const Symbol *Member) {
          return Member == Stream || (!isDefaultStream(Stream) &&
                                      mayBeSameHandle(M, Member, Stream));
        }))
      return &Each;
  return nullptr;
}

const Capture *sureCaptureOf(const Machine &M, const Symbol *Stream) {
  for (const Capture &Each : capturesOf(M.Now))
    if (Each.IsOpen && Each.IsOnEveryPath &&
        llvm::is_contained(Each.Streams, Stream))
      return &Each;
  return nullptr;
}

const Capture *captureIn(const Machine &M, const Symbol *Graph) {
  for (const Capture &Each : capturesOf(M.Now))
    if (!Each.IsOpen && Graph && llvm::is_contained(Each.Graphs, Graph))
      return &Each;
  return nullptr;
}

bool isRelaxed(const Machine &M, const Capture &Open) {
  const Binding *Own = M.Now.binding(modePlace(M));
  return Open.MayBeRelaxed || (Own && Own->Holds.constant().value_or(
                                          models::flags::CaptureRelaxed) ==
                                          models::flags::CaptureRelaxed);
}

static Capture &editCapture(Machine &M, const Capture &Which) {
  const auto Index = &Which - capturesOf(M.Now).begin();
  return editBacklog(M.Now).Captures.edit()[Index];
}

/// The capture of a stream, to be changed.
static Capture *joinedBy(Machine &M, const Symbol *Stream) {
  const Capture *Open = captureOf(M, Stream);
  if (!Open)
    return nullptr;
  Capture &Changed = editCapture(M, *Open);
  Changed.IsWhollySeen &= llvm::is_contained(Changed.Streams, Stream);
  return &Changed;
}

bool captureWork(Machine &M, const Work &Queued) {
  Capture *Open = joinedBy(M, Queued.Stream);
  if (!Open)
    return false;
  M.raise(CapturedWork{*Open, Queued});
  Work Node = Queued;
  Node.LaterStreams = {Queued.Stream};
  std::erase(Open->Nodes, Node);
  Open->Nodes.push_back(std::move(Node));
  return true;
}

bool captureRecord(Machine &M, const Symbol *Event, const Symbol *Stream) {
  Capture *Open = joinedBy(M, Stream);
  if (!Open)
    return false;
  if (!llvm::is_contained(Open->Events, Event))
    Open->Events.push_back(Event);
  for (Work &Node : Open->Nodes) {
    llvm::erase(Node.LaterEvents, Event);
    if (llvm::is_contained(Node.LaterStreams, Stream))
      Node.LaterEvents.push_back(Event);
  }
  return true;
}

bool captureWait(Machine &M, const Symbol *Stream, const Symbol *Event) {
  const auto *Recorded =
      llvm::find_if(capturesOf(M.Now), [&](const Capture &Each) {
        return Each.IsOpen &&
               llvm::any_of(Each.Events, [&](const Symbol *Known) {
                 return mayBeSameHandle(M, Known, Event);
               });
      });
  if (Recorded == capturesOf(M.Now).end())
    return joinedBy(M, Stream);
  Capture &Open = editCapture(M, *Recorded);
  // Loops over arrays of streams give their elements other names each time.
  Open.IsWhollySeen &= llvm::is_contained(Open.Events, Event) &&
                       !M.MayBe.contains(Event) && !M.MayBe.contains(Stream);
  if (!llvm::is_contained(Open.Streams, Stream))
    Open.Streams.push_back(Stream);
  for (Work &Node : Open.Nodes)
    if (llvm::is_contained(Node.LaterEvents, Event) &&
        !llvm::is_contained(Node.LaterStreams, Stream))
      Node.LaterStreams.push_back(Stream);
  return true;
}

void blurCaptures(Machine &M) {
  if (!capturesOf(M.Now).empty())
    for (Capture &Each : editBacklog(M.Now).Captures.edit())
      Each.IsWhollySeen &= !Each.IsOpen;
}

static void beginCapture(Machine &M, const models::Function &Known,
                         const Invocation &Call) {
  const Argument *Mode = Call.argument(Known, Role::Flags);
  const Argument *Graph = Call.argument(Known, Role::Uses);
  Capture Begun{.Site = Call.Site,
                .Streams = {streamOfCall(M, Known, Call)},
                .MayBeRelaxed = !Mode || Mode->Is.constant().value_or(
                                             models::flags::CaptureRelaxed) ==
                                             models::flags::CaptureRelaxed};
  if (Graph)
    Begun.Graphs.push_back(M.target(Graph->Is, Graph->Source)->Root);
  editBacklog(M.Now).Captures.eraseIf([&](const Capture &Each) {
    return Each.Site == Call.Site &&
           Each.Streams.front() == Begun.Streams.front();
  });
  editBacklog(M.Now).Captures.edit().push_back(std::move(Begun));
}

static void exchangeMode(Machine &M, const Argument &Mode) {
  const Place *Given = M.target(Mode.Is, Mode.Source);
  const Binding *Own = M.Now.binding(modePlace(M));
  const Value Old = Own ? Own->Holds : Value(M.Values.zero());
  M.Now.Store.set({modePlace(M), M.load(Given, {})});
  M.store(Given, Old);
}

static void launchGraph(Machine &M, const models::Function &Known,
                        const Invocation &Call) {
  // Each launch allocates the graph's own memory anew.
  M.Now.Resources.eraseIf([](const Resource &Each) {
    return Each.isGone() && (!Each.From || Each.From->IsOfGraph);
  });
  Work Replay{.Site = Call.Site, .Stream = streamOfCall(M, Known, Call)};
  const Argument *Graph = Call.argument(Known, Role::Uses);
  if (const Capture *Held = captureIn(M, Graph ? Graph->Is.root() : nullptr))
    for (const Work &Node : Held->Nodes) {
      Replay.IsKernel |= Node.IsKernel;
      for (const Touch &Each : Node.Touches)
        if (!Each.At->Root->isLocal() &&
            !llvm::is_contained(Replay.Touches, Each))
          Replay.Touches.push_back(Each);
    }
  enqueue(M, std::move(Replay));
}

void actOnCapture(Machine &M, const models::Function &Known,
                  const Invocation &Call) {
  const Argument *Output = Call.argument(Known, Role::Output);
  if (Known.Does == Action::BeginCapture) {
    beginCapture(M, Known, Call);
  } else if (Known.Does == Action::LaunchGraph) {
    launchGraph(M, Known, Call);
  } else if (Known.Does == Action::ChangeGraph) {
    editBacklog(M.Now).Captures.eraseIf(
        [](const Capture &Each) { return !Each.IsOpen; });
    blurCaptures(M);
  } else if (Output && Known.Does == Action::ExchangeCaptureMode) {
    exchangeMode(M, *Output);
  } else if (Output) {
    const bool IsActive = sureCaptureOf(M, streamOfCall(M, Known, Call));
    M.store(M.target(Output->Is, Output->Source),
            IsActive ? Value(M.Values.number(models::flags::CaptureActive))
                     : M.fresh(Output->Source));
  }
}

void endCapture(Machine &M, const models::Function &Known,
                const Invocation &Call, Value Status) {
  const Capture *Open = captureOf(M, streamOfCall(M, Known, Call));
  const Argument *Receiver = Call.argument(Known, Role::Allocates);
  if (!Receiver)
    return;
  const Place *Into = M.target(Receiver->Is, Receiver->Source);
  // A capture into a graph hands that graph back.
  if (Open && !Open->Graphs.empty())
    M.store(Into, M.Values.pointerTo(M.Values.place(Open->Graphs.front())));
  else
    allocate(M, Known, *Known.find(Role::Allocates), Call, Status);
  if (!Open)
    return;
  Capture &Ended = editCapture(M, *Open);
  Ended.IsOpen = false;
  Ended.Graphs = {M.load(Into, {}).root()};
}

void instantiate(Machine &M, const Symbol *Graph, const Symbol *Executable) {
  if (const Capture *Held = captureIn(M, Graph))
    editCapture(M, *Held).Graphs.push_back(Executable);
}

} // namespace cudatidy::flow
