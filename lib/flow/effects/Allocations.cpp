// API calls that make, lend and release resources.

#include "facts/Syntax.h"
#include "flow/effects/Calls.h"
#include "flow/effects/Captures.h"
#include "flow/effects/Devices.h"
#include "flow/effects/Extents.h"
#include "flow/effects/Space.h"
#include "flow/engine/Arithmetic.h"
#include "flow/engine/Naming.h"
#include "flow/engine/Scrutiny.h"

using namespace clang;

namespace cudatidy::flow {

using models::Action;
using models::Role;

/// Writes a result through an out-parameter. False if that is not host memory.
static bool giveBack(Machine &M, const Expr &Site, const Argument &Receiver,
                     Value Result) {
  const Place *Into = M.target(Receiver.Is, Receiver.Source);
  access(M, {&Site, {pointerIn(Receiver.Source), Receiver.Is}, nullptr, true});
  if (spaceOf(M, Into->Root) == Space::Device)
    return false;
  M.store(Into, Result);
  return true;
}

static std::optional<int64_t> allocationFlags(const models::Function &Known,
                                              const Invocation &Call) {
  if (const Argument *Flags = Call.argument(Known, Role::Flags))
    return Flags->Is.constant();
  return Known.Kind == models::Resource::ManagedMemory
             ? models::flags::AttachGlobal
             : 0;
}

/// Forgets a pointer whose allocation went astray, so that its later uses are
/// not faults of their own.
static void forget(Machine &M, const Argument &Pointer) {
  const ValueDecl *Named = facts::namedBy(*Pointer.Source);
  if (const auto *Variable = dyn_cast_or_null<VarDecl>(Named))
    M.store(M.variable(*Variable), M.fresh(Pointer.Source));
  else if (isa_and_present<FieldDecl>(Named))
    for (const Binding &Bound : M.Now.Store.items())
      if (Bound.At->Field == Named && Bound.Holds == Pointer.Is)
        M.store(Bound.At, M.fresh(Pointer.Source));
}

static bool isPointerForAddress(const Machine &M, const Argument &Receiver) {
  const Expr &Bare = *Receiver.Source->IgnoreParenCasts();
  const QualType Pointee = facts::elementOf(facts::typeOf(Bare));
  if (Pointee.isNull() || !Bare.isLValue() || Bare.getType()->isArrayType() ||
      Receiver.ByAddress)
    return false;
  const bool PointsToData =
      Pointee->isFloatingType() ||
      (Pointee->isIntegerType() && facts::sizeOf(Pointee, M.Ast) < 8);
  const Symbol *Root = Receiver.Is.root();
  return Receiver.Is.isUndefined() || Receiver.Is.isZero() ||
         (PointsToData && !(Root && Root->isObject()));
}

/// False if a call is given a pointer where its address is due.
static bool canReceive(Machine &M, const Expr &Site, const Argument &Receiver) {
  if (!isPointerForAddress(M, Receiver))
    return true;
  M.raise(StrayResult{Site, Receiver});
  forget(M, Receiver);
  return false;
}

/// Adds what a new resource's circumstances say of it.
static void describeResource(Machine &M, const models::Function &Known,
                             const Invocation &Call, const Symbol &Made) {
  if (M.Whole.Calls.does(Action::SelectDevice))
    runtimeOf(M).place(M.edit(&Made), {.Device = currentDevice(M)});
  const Argument *Source = Call.argument(Known, Role::Uses);
  if (Source && Known.Does == Action::InstantiateGraph)
    instantiate(M, Source->Is.root(), &Made);
  // The pool decides on which side the memory is.
  if (Source && isFromPool(*Made.Made) &&
      M.Whole.Calls.asksAbout(models::Capability::HostPools))
    M.edit(&Made).IsExposed = true;
}

Value allocate(Machine &M, const models::Function &Known,
               const models::Operand &Made, const Invocation &Call,
               Value Status) {
  const Expr &Site = *Call.Site;
  const Argument *Receiver = Call.argument(Made.At);
  if (Made.At != models::ReturnValue && !Receiver)
    return Status;
  Origin Shape{{Known.Kind, &Known, allocationFlags(Known, Call)}};
  if (Receiver && Shape.isMemory() && !canReceive(M, Site, *Receiver))
    return Status;
  const Polynomial *Bytes = nullptr;
  const std::optional<Argument> Size = sizeArgument(M, Made.Extent, Call);
  if (Size) {
    Bytes = Size->Is.Number;
    Shape.SizeArgument = Size->Source;
    Shape.IsSizedInBytes = Size->Is.isBytes();
    Shape.Sized =
        Size->Is.Measures == Measure::Bytes ? Size->Is.Sized : nullptr;
    Shape.HasWrongSize =
        Receiver && Known.isCuda() &&
        wrongUnit(M, Size->Is, elementReceivedBy(M, *Receiver));
  }
  if (const Argument *Pitch = Call.argument(Made.Extent.Pitch)) {
    Value Row = M.fresh(Pitch->Source, M.Ast.getSizeType());
    Row.Measures = Measure::MixedBytes;
    Row.root()->IsPitch = true;
    giveBack(M, Site, *Pitch, Row);
    const Argument *Rows = Call.argument(Made.Extent.Times);
    Bytes = Rows ? multiply(M, {Row}, {Rows->Is}).Number : nullptr;
    Shape.SizeArgument = nullptr;
  }
  if (Receiver) {
    Shape.Name = spellTarget(Receiver->Source, M.Ast);
    Shape.Status = Known.ReturnsStatus ? Status.root() : nullptr;
  }
  // What a graph allocates, the graph owns.
  const bool IsCaptured =
      isFromPool(Shape) && captureOf(M, streamOfCall(M, Known, Call));
  Shape.IsOfGraph = IsCaptured;
  const Value Pointer = M.allocate(
      Site, Shape, Bytes,
      Known.OutlivesHandle || IsCaptured ? Life::Alive : Life::Owned);
  editBacklog(M.Now).LastAllocation = Shape.Status;
  describeResource(M, Known, Call, *Pointer.root());
  if (Shape.isMemory() && Known.find(Role::Stream))
    enqueue(M, {.Site = &Site,
                .Stream = streamOfCall(M, Known, Call),
                .Touches = {
                    {.At = Pointer.Pointer, .Bytes = Bytes, .Writes = true}}});
  Origin *From = Pointer.root()->Made;
  if (From->Status)
    M.Values.symbol(Symbol::Kind::Status, M.Where, &Site)->Made = From;
  if (Known.From == models::Library::CudaLibrary)
    for (const StringRef Setting : {part::Stream, part::PointerMode})
      M.store(M.Values.member(Pointer.Pointer, Setting), M.Values.zero());
  // The program may keep only a texture, and ask it later for its array.
  if (const Argument *Described = Call.argument(1);
      Described && Described->Is.Pointer && Known.Noun.ends_with(" object") &&
      M.Whole.Calls.readsResourceDescriptors())
    M.escapeContents(Described->Is.Pointer);
  M.raise(Allocation{Site, *Pointer.root(), Receiver, Size ? &*Size : nullptr});
  if (!Receiver)
    return Pointer;
  if (const Symbol *Holder = Receiver->Is.root(); Holder && M.Current->Caller)
    From->WentIntoParameter = isa_and_present<ParmVarDecl>(Holder->variable());
  Argument Into = *Receiver;
  if (Made.Does == Role::AllocatesPitchedPtr) {
    const QualType Type = facts::elementOf(Into.Source->getType());
    const Place *Holder = M.target(Into.Is, Into.Source);
    M.clobber(Holder, Into.Source);
    if (!Type.isNull() && Type->isRecordType())
      Into.Is = M.Values.pointerTo(
          M.Values.member(Holder, *Type->getAsRecordDecl()->field_begin()));
  }
  if (!giveBack(M, Site, Into, Pointer) || Into.Source->containsErrors())
    M.edit(Pointer.root()).Is = Life::Alive;
  return Status;
}

void releaseOperand(Machine &M, const models::Function &Known,
                    const Argument &Pointer, const Invocation &Call,
                    Value Status) {
  // realloc keeps the contents, and the old block if it fails.
  if (Known.find(Role::Allocates) && !Known.isCuda() &&
      spaceOf(M, Pointer.Is.root()) == Space::Pageable) {
    M.escape(Pointer.Is);
    return;
  }
  // A captured free happens when the graph runs, after it has allocated anew.
  if (Known.find(Role::Stream) && captureOf(M, streamOfCall(M, Known, Call)))
    return M.escape(Pointer.Is);
  if (const Place *At = M.Values.target(Pointer.Is);
      At && Known.find(Role::Stream) && Known.Kind != models::Resource::Stream)
    enqueue(M, {.Site = Call.Site,
                .Stream = streamOfCall(M, Known, Call),
                .Touches = {{.At = At,
                             .Bytes = M.bytesAround(At),
                             .Writes = true,
                             .Source = pointerIn(Pointer.Source)}}});
  const Origin *From = M.originOf(Pointer.Is.root());
  const bool Waits = Known.isCuda() && !Known.IsPromptRelease &&
                     !Known.find(Role::Stream) && !Pointer.Is.isZero() &&
                     !(From && isFromPool(*From));
  const bool IsUsers = Known.From == models::Library::User;
  release(M, *Call.Site, IsUsers ? "" : Known.Name, Known.isCuda(), Pointer,
          Status.root());
  if (Waits)
    waitForEverything(M);
}

void lendAddress(Machine &M, const models::Function &Known,
                 const Invocation &Call) {
  const Argument *Output = Call.argument(Known, Role::Output);
  const Argument *Of = Call.argument(Known, Role::Uses);
  if (!Output || !canReceive(M, *Call.Site, *Output))
    return;
  const Place *Source = Of ? M.Values.target(Of->Is) : nullptr;
  if (Known.Does == Action::MapToDevice) {
    const Place *Host = Source ? Source : M.target({}, Call.Site);
    Symbol *View = M.Values.symbol(Symbol::Kind::Static, Host->Root, nullptr, 1,
                                   {1, Range::Max});
    View->ViewOf = Host->Root->buffer();
    const Place *Mapped = M.Values.rebased(Host, M.Values.place(Host->Root),
                                           M.Values.place(View));
    giveBack(M, *Call.Site, *Output,
             spaceOf(M, Host->Root) == Space::Managed
                 ? Of->Is
                 : M.Values.pointerTo(Mapped));
    return;
  }
  const bool IsSymbol = Source && Known.Does == Action::SymbolAddress;
  const bool IsManaged = IsSymbol && spaceOf(M, Source->Root) == Space::Managed;
  Origin Lent{{models::Resource::DeviceMemory, &Known},
              Origin::Source::Borrowed};
  Lent.Name = spellTarget(Output->Source, M.Ast);
  const Value Address = IsManaged
                            ? Of->Is
                            : M.allocate(*Call.Site, Lent,
                                         IsSymbol && Source->Root->isGlobal()
                                             ? M.bytesAround(Source)
                                             : nullptr,
                                         Life::Alive);
  giveBack(M, *Call.Site, *Output, Address);
  M.raise(Loan{Known, Call, Address});
}

} // namespace cudatidy::flow
