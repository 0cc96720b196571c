// Applies a row of the API table.

#include "facts/Call.h"
#include "facts/Syntax.h"
#include "flow/effects/Calls.h"
#include "flow/effects/Captures.h"
#include "flow/effects/Devices.h"
#include "flow/engine/Arithmetic.h"
#include "flow/engine/Naming.h"
#include "flow/engine/Scrutiny.h"

using namespace clang;

namespace cudatidy::flow {

using models::Action;
using models::Role;

static const Symbol *handleFor(Machine &M, const models::Function &Known,
                               Role Wanted, const Invocation &Call) {
  const Argument *Given = Call.argument(Known, Wanted);
  return M.target(Given ? Given->Is : Value(), Call.Site)->Root;
}

void useHandle(Machine &M, const Expr &Site, const Argument &Handle) {
  access(M, {.At = &Site, .Pointer = Handle, .By = Actor::Handle});
}

std::optional<Argument> sizeArgument(Machine &M, models::Size Extent,
                                     const Invocation &Call) {
  const Argument *Bytes = Call.argument(Extent.Bytes);
  if (!Bytes || !Bytes->Is.Number || Bytes->ByAddress)
    return std::nullopt;
  const Argument *Times = Call.argument(Extent.Times);
  if (!Times || Extent.Pitch != models::NoArgument)
    return *Bytes;
  return Argument{Bytes->Source, multiply(M, {Bytes->Is}, {Times->Is})};
}

const Symbol *streamOfCall(Machine &M, const models::Function &Known,
                           const Invocation &Call) {
  Value Stream = M.Values.zero();
  if (const Argument *Given = Call.argument(Known, Role::Stream))
    Stream = Given->Is;
  else if (Known.find(Role::LibraryHandle))
    Stream = M.load(M.Values.member(M.Values.place(handleFor(
                                        M, Known, Role::LibraryHandle, Call)),
                                    part::Stream),
                    {});
  // The libraries are not compiled for per-thread default streams.
  return Known.From == models::Library::CudaLibrary && Stream.isZero()
             ? legacyStream(M)
             : streamOf(M, Stream, *Call.Site);
}

static void changeMemory(Machine &M, const models::Function &Known,
                         const Invocation &Call) {
  const Argument *Pointer = Call.argument(Known, Role::Uses);
  const Symbol *Root = Pointer ? Pointer->Is.root() : nullptr;
  if (!Root)
    return;
  if (const Origin *From = M.originOf(Root);
      Known.Does == Action::UnregisterHost && From &&
      From->Kind == models::Resource::PinnedMemory)
    return release(M, *Call.Site, Known.Name, true, *Pointer);
  if (Known.Does == Action::UnregisterHost)
    waitForEverything(M);
  const Symbol *Stream = streamOfCall(M, Known, Call);
  if (const MemberOrGlobal Home =
          Root->isGlobal() ? MemberOrGlobal{Root->Declaration} : homeOf(*Root))
    (Known.Does == Action::AttachMemory
         ? runtimeOf(M).Seen.Members.of(Home).IsAttached
         : runtimeOf(M).Seen.Members.of(Home).IsMixed) = true;
  Placement Changed = placementOf(M.Now.resource(Root));
  if (Known.Does == Action::AttachMemory) {
    const Argument *Flags = Call.argument(Known, Role::Flags);
    // An unknown attachment is taken as the one that forbids nothing.
    Changed.Attachment = static_cast<int8_t>(
        Flags ? Flags->Is.constant().value_or(models::flags::AttachHost)
              : models::flags::AttachSingle);
    Changed.AttachedTo = Stream;
  } else {
    Changed.RegisteredAt = Known.Does == Action::RegisterHost
                               ? Call.Site->getBeginLoc()
                               : SourceLocation();
  }
  runtimeOf(M).place(M.edit(Root), Changed);
}

static void configureHandle(Machine &M, const models::Function &Known,
                            const Invocation &Call) {
  const bool SetsStream = Known.Does == Action::SetStream;
  if (const Argument *Setting =
          Call.argument(Known, SetsStream ? Role::Stream : Role::Flags))
    M.store(M.Values.member(
                M.Values.place(handleFor(M, Known, Role::LibraryHandle, Call)),
                SetsStream ? part::Stream : part::PointerMode),
            Setting->Is);
}

static void synchronize(Machine &M, const models::Function &Known,
                        const Invocation &Call) {
  const Symbol *Stream = streamOfCall(M, Known, Call);
  const Symbol *Event = handleFor(M, Known, Role::Event, Call);
  // Code that looks at the answer to a query is taken to act on it.
  if ((Known.Does == Action::QueryStream || Known.Does == Action::QueryEvent) &&
      Call.Site == M.Statement)
    return;
  switch (Known.Does) {
  case Action::QueryStream:
  case Action::WaitForStream:
    return waitForStream(M, Stream);
  case Action::QueryEvent:
  case Action::WaitForEvent:
    return waitForEvent(M, Event);
  case Action::RecordEvent:
    return recordEvent(M, *Call.Site, Event,
                       Known.find(Role::Stream) ? Stream : nullptr);
  case Action::StreamWaitsForEvent:
    return makeStreamWait(M, Stream, Event);
  default:
    return;
  }
}

static void launchHostFunction(Machine &M, const models::Function &Known,
                               const Invocation &Call) {
  const Symbol *Stream = streamOfCall(M, Known, Call);
  const Argument *Data = Call.argument(Known, Role::Uses);
  // It may signal the host by means that we do not see.
  if (!captureOf(M, Stream))
    waitForStream(M, Stream);
  if (!Data)
    return;
  // Its data is its own to change and to release.
  M.escape(Data->Is);
  const Place *At = Data->Is.Pointer;
  if (!At || !At->Root->isLocal())
    return;
  expose(M, At, Data->Source);
  M.clobber(At, Data->Source);
  enqueue(M, {.Site = Call.Site, .Stream = Stream, .CallsBackWith = At->Root});
}

static void act(Machine &M, const models::Function &Known,
                const Invocation &Call) {
  switch (Known.Does) {
  case Action::None:
  case Action::Copy:
  case Action::Fill:
  case Action::ElapsedTime:
    return transfer(M, Known, Call);
  case Action::CopyByStruct:
    return copyByStruct(M, Known, Call);
  case Action::QueryStream:
  case Action::WaitForStream:
  case Action::QueryEvent:
  case Action::WaitForEvent:
  case Action::RecordEvent:
  case Action::StreamWaitsForEvent:
    return synchronize(M, Known, Call);
  case Action::BeginCapture:
  case Action::QueryCapture:
  case Action::ExchangeCaptureMode:
  case Action::ChangeGraph:
  case Action::LaunchGraph:
    return actOnCapture(M, Known, Call);
  case Action::ReleaseInGraph:
    if (const Argument *Pointer = Call.argument(Known, Role::Uses))
      M.escape(Pointer->Is);
    return;
  case Action::LaunchKernel:
  case Action::LaunchWithConfig:
    return launchByApi(M, Known, Call);
  case Action::ResetDevice:
  case Action::DestroyContext:
    return resetDevice(M, *Call.Site, Known.Does == Action::ResetDevice);
  case Action::LaunchHostFunction:
    return launchHostFunction(M, Known, Call);
  case Action::WaitForDevice:
    return waitForEverything(M);
  case Action::SelectDevice: {
    const Argument *Device = Call.argument(Known, Role::Flags);
    return selectDevice(M, Call.Site, Device ? Device->Is : Value());
  }
  case Action::QueryDevice:
    if (const Argument *Output = Call.argument(Known, Role::Output))
      M.store(M.target(Output->Is, Output->Source),
              M.Whole.Calls.does(Action::SelectDevice)
                  ? Value(currentDevice(M))
                  : M.fresh(Output->Source));
    return;
  case Action::RegisterHost:
  case Action::UnregisterHost:
  case Action::AttachMemory:
    return changeMemory(M, Known, Call);
  case Action::MapToDevice:
  case Action::SymbolAddress:
  case Action::DeviceAddress:
  case Action::MappedAddress:
    return lendAddress(M, Known, Call);
  case Action::SetStream:
  case Action::SetPointerMode:
    return configureHandle(M, Known, Call);
  case Action::FetchLastError:
    for (Origin &From : M.Origins)
      From.IsTested |= From.Status && !From.IsUsed;
    return;
  case Action::HandToThread:
    startThread(M, Call);
    callOpaque(M, Call);
    return;
  case Action::EndProcess:
    if (!Call.Arguments.empty() && Call.Site->getBeginLoc().isFileID())
      M.raise(ProcessEnd{Call.Site->getBeginLoc(), Call.Arguments.front().Is});
    M.Now.Going.Is = Jump::Kind::End;
    return;
  default: // Its operands say all, or it matters only to checkers.
    return;
  }
}

/// Gives unknown values to what a call may return through its other arguments.
static void clobberResults(Machine &M, const models::Function &Known,
                           const Invocation &Call) {
  for (const auto &[Index, Given] : llvm::enumerate(Call.Arguments)) {
    const Place *At = Given.Is.Pointer;
    const QualType Pointee = facts::elementOf(Given.Source->getType());
    const bool HasRole = llvm::any_of(Known.Operands, [&](auto &Each) {
      return (Each.At == static_cast<int>(Index) &&
              (Each.Does != Role::Uses || Known.Does != Action::None)) ||
             Each.Extent.Pitch == static_cast<int>(Index);
    });
    if (At && !HasRole && Known.From == models::Library::Runtime &&
        !Pointee.isNull() && Pointee->isArithmeticType() &&
        !Pointee.isConstQualified())
      access(M,
             {Call.Site, {pointerIn(Given.Source), Given.Is}, nullptr, true});
    if (!At || HasRole || Given.ByAddress ||
        (!Pointee.isNull() && Pointee.isConstQualified()) ||
        (At->Root->Is != Symbol::Kind::Variable && !At->Parent &&
         !facts::asUnary(*Given.Source->IgnoreParenCasts())))
      continue;

    M.clobber(At, Given.Source);
    if (Pointee.isNull() || Pointee->isScalarType())
      M.store(At, M.fresh(Given.Source, Pointee));
  }
}

namespace {
/// For each call in a macro's argument: the first copy of it that ran.
struct FirstCopies
    : llvm::DenseMap<std::pair<SourceLocation, const Context *>, const Expr *> {
};
} // namespace

/// The failed status of a call that a macro repeats only to print its error.
static std::optional<Value> earlierFailure(Machine &M, const Expr &Site) {
  const SourceManager &Sources = M.Ast.getSourceManager();
  if (!Sources.isMacroArgExpansion(Site.getEndLoc()))
    return std::nullopt;
  const Expr *Earlier =
      M.scratch<FirstCopies>()
          .try_emplace({Sources.getFileLoc(Site.getEndLoc()), M.Where}, &Site)
          .first->second;
  if (Earlier != &Site && Sources.getSpellingLoc(Earlier->getEndLoc()) ==
                              Sources.getSpellingLoc(Site.getEndLoc()))
    if (const Value Status = M.fresh(Earlier, {}, 0, Symbol::Kind::Status);
        M.Now.isError(M.Values, Status.root()))
      return Status;
  return std::nullopt;
}

Value callApi(Machine &M, const models::Function &Known,
              const Invocation &Call) {
  if (facts::hasLostArgument(*Call.Site, M.Ast))
    return callOpaque(M, Call);
  if (const std::optional<Value> Failure = earlierFailure(M, *Call.Site))
    return *Failure;
  Value Result =
      Known.ReturnsStatus
          ? M.fresh(Call.Site, {}, 0, Symbol::Kind::Status)
          : M.fresh(Call.Site, Call.Site->getType(), 0,
                    Known.Does == Action::ReadInput ? Symbol::Kind::Input
                                                    : Symbol::Kind::Opaque);
  // Two looks at one string, as with strlen, are taken to agree.
  if (const Argument *Text = Call.argument(Known, Role::Reads);
      Text && !Known.isCuda() && Known.Does == Action::None &&
      Call.Arguments.size() == 1 &&
      Call.Site->getType()->isUnsignedIntegerType())
    Result = M.Values.number(M.Values.symbol(Symbol::Kind::Opaque, &Known,
                                             M.Values.numberOf(Text->Is), 0,
                                             {0, Range::Max}));
  if (const Symbol *Last =
          Known.isCuda() && backlogOf(M.Now).LastAllocation
              ? std::exchange(editBacklog(M.Now).LastAllocation, nullptr)
              : nullptr;
      Last && Known.Does == Action::FetchLastError)
    Result = M.Values.number(Last);
  for (const Argument &Given : Call.Arguments) {
    examine(Given.Is);
    // Code that asks where a pointer lives is ready for any answer.
    if (const Symbol *Root = Given.Is.root();
        models::asksWherePointerLives(Known) && Root &&
        (M.originOf(Root) || !Root->isObject()))
      M.edit(Root).IsExposed = true;
  }
  for (const models::Operand &Each : Known.Operands)
    if (const Argument *Given = Call.argument(Each.At);
        Given && Known.isCuda() && Known.Does != Action::ReleaseInGraph &&
        llvm::is_contained(
            {Role::Uses, Role::Stream, Role::Event, Role::LibraryHandle},
            Each.Does))
      useHandle(M, *Call.Site, {pointerIn(Given->Source), Given->Is});
  M.raise(ApiCall{Known, Call, Result});
  act(M, Known, Call);
  if (!M.Now.isRunning())
    return Result;
  clobberResults(M, Known, Call);
  if (const Argument *Released = Call.argument(Known, Role::Releases))
    releaseOperand(M, Known, *Released, Call, Result);
  if (Known.Does == Action::EndCapture)
    endCapture(M, Known, Call, Result);
  else if (const models::Operand *Made = Known.find(Role::Allocates))
    Result = allocate(M, Known, *Made, Call, Result);
  if (const models::Operand *Made = Known.find(Role::AllocatesPitchedPtr))
    allocate(M, Known, *Made, Call, Result);
  return Result;
}

} // namespace cudatidy::flow
