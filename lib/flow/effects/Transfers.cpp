// Calls that read and write buffers: copies, fills and library routines.

#include "facts/Syntax.h"
#include "flow/effects/Calls.h"
#include "flow/effects/Extents.h"
#include "flow/effects/Space.h"
#include "flow/engine/Naming.h"

using namespace clang;

namespace cudatidy::flow {

using models::Role;
using models::Side;

/// Replaces a side that depends on other arguments by the one that they choose.
static Side resolve(Machine &M, const models::Function &Known,
                    const models::Operand &Operand, const Invocation &Call) {
  std::optional<int64_t> Choice;
  if (Operand.Where == Side::ByKind) {
    if (const Argument *Given = Call.argument(Known, Role::CopyKind))
      Choice = Given->Is.constant();
    const std::optional<bool> OnDevice =
        models::isOnDevice(Choice, Operand.Does == Role::Reads);
    if (!OnDevice)
      return Side::Either;
    return *OnDevice ? Side::Device : Side::Host;
  }
  if (Operand.Where != Side::PointerMode)
    return Operand.Where;
  if (const Argument *Given = Call.argument(Known, Role::LibraryHandle))
    Choice = M.load(M.Values.member(M.target(Given->Is, Given->Source),
                                    part::PointerMode),
                    {})
                 .constant();
  if (!Choice)
    return Side::Either;
  return *Choice == 0 ? Side::Cpu : Side::Device;
}

static Buffer describe(Machine &M, const models::Function &Known,
                       const models::Operand &Operand, const Invocation &Call) {
  Argument Given = *Call.argument(Operand.At);
  const Argument *Offset = Call.argument(Known, Role::Offset);
  if (Operand.Where == Side::Symbol) {
    // Only the variable itself names a symbol; we know nothing of the rest.
    if (!Given.Is.Pointer || !Given.Is.root()->isGlobal())
      Given.Is = M.fresh(Given.Source);
    else if (Offset)
      Given.Is.Pointer =
          M.Values.shifted(Given.Is.Pointer, M.Values.numberOf(Offset->Is));
  } else if (Given.Is.Number && !Given.Is.constant()) {
    Given.Is = M.Values.pointerTo(M.target(Given.Is, Given.Source));
  }
  Buffer Made{Given,
              {pointerIn(Given.Source), Given.Is},
              resolve(M, Known, Operand, Call),
              Operand.Does == Role::Writes,
              sizeArgument(M, Operand.Extent, Call)};
  if (!Made.Size)
    return Made;
  Made.Extent = Made.Size->Is.Number;
  const Argument *Pitch = Call.argument(Operand.Extent.Pitch);
  const Argument *Rows = Call.argument(Operand.Extent.Times);
  if (!Pitch || !Rows)
    return Made;
  if (isPitchOfOtherBuffer(M, Given.Is, Pitch->Is, Made.Size->Is, Rows->Is))
    Made.ForeignPitch = Pitch;
  else
    Made.Extent = M.Values.add(
        Made.Extent, M.Values.multiply(M.Values.numberOf(Pitch->Is),
                                       M.Values.add(M.Values.numberOf(Rows->Is),
                                                    M.Values.number(-1))));
  return Made;
}

static const Buffer *find(ArrayRef<Buffer> Buffers, bool Writes) {
  const auto *Found = llvm::find_if(
      Buffers, [&](const Buffer &Each) { return Each.Writes == Writes; });
  return Found == Buffers.end() ? nullptr : Found;
}

static bool directCopy(Machine &M, const models::Function &Known,
                       const Invocation &Call, ArrayRef<Buffer> Buffers) {
  const Buffer *From = find(Buffers, false), *To = find(Buffers, true);
  if (Known.Does != models::Action::Copy || !Known.isCuda() ||
      llvm::any_of(Buffers,
                   [](auto &Each) { return Each.Where == Side::Either; }))
    return true;
  // The other end of a copy with one pointer is a CUDA array.
  const Argument *Kind = Call.argument(Known, Role::CopyKind);
  auto OnDevice = [&](const Buffer *End) {
    if (End && End->Where == Side::Symbol && Kind)
      return models::isOnDevice(Kind->Is.constant(), !End->Writes)
          .value_or(true);
    return !End || End->Where == Side::Device || End->Where == Side::Symbol;
  };
  return direct(M, {*Call.Site,
                    {From ? From->Named : Argument(), OnDevice(From)},
                    {To ? To->Named : Argument(), OnDevice(To)},
                    Kind});
}

static void measure(Machine &M, const models::Function &Known,
                    MutableArrayRef<Buffer> Buffers) {
  // Sizes in plain C are other tools' business.
  if (!Known.isCuda() && llvm::none_of(Buffers, [&](const Buffer &Each) {
        const Origin *From = M.originOf(Each.Given.Is.root());
        return From && From->isCuda();
      }))
    return;
  for (Buffer &Each : Buffers) {
    const Place *At = M.Values.target(Each.Given.Is);
    Each.Overruns = At && Each.Extent && overruns(M, *At, Each.Extent);
    if (const Origin *From =
            Each.Overruns && !At->Parent ? M.originOf(At->Root) : nullptr)
      From->HasWrongSize = true;
  }
}

static void use(Machine &M, const models::Function &Known,
                const Invocation &Call, const Buffer &Each, unsigned Index) {
  Access What{Call.Site, Each.Named, Each.Extent, Each.Writes};
  if (Known.isCuda() &&
      (Known.Does == models::Action::Copy ||
       Known.Does == models::Action::Fill) &&
      !(Each.Extent && Each.Extent->is(0)))
    What.RequiredAs = Index;
  if (Each.Where != Side::Cpu)
    What.By = Each.Where == Side::Device ? Actor::Device : Actor::Transfer;
  access(M, What);
}

static void moveContents(Machine &M, const models::Function &Known,
                         const Invocation &Call, ArrayRef<Buffer> Buffers) {
  for (const Buffer &Each : Buffers) {
    const Place *Into = Each.Writes ? M.Values.target(Each.Given.Is) : nullptr;
    if (!Into)
      continue;
    M.clobber(Into, Each.Given.Source);
    const VarDecl *Variable = Into->Root->variable();
    const ValueDecl *Declared = Into->Field;
    if (!Into->Parent)
      Declared = Variable;
    if (Declared && Declared->getType()->isScalarType())
      M.store(Into, M.fresh(Each.Given.Source, Declared->getType()));
    const Buffer *From = find(Buffers, false);
    if (Known.Does == models::Action::Copy && From)
      if (const Place *Source = M.Values.target(From->Given.Is))
        M.copyPointers(Into, Source, Each.Extent);
  }
}

/// What stays in use after the call returns, by the Runtime API's "API
/// synchronization behavior".
static bool staysInUse(Machine &M, const models::Function &Known,
                       const Buffer &Each) {
  const Space Lives = spaceOf(M, Each.Given.Is.root());
  if (Each.Where == Side::Cpu || !Each.Given.Is.root())
    return false;
  if (Known.When == models::Timing::Blocking &&
      Known.Does == models::Action::Fill)
    return Lives == Space::Device;
  // A pageable source is staged before the call returns.
  return Each.Writes || Each.Where == Side::Device ||
         (Lives != Space::Pageable && Lives != Space::Unknown);
}

/// Whether a call returns only when its work is done, by the same rules.
static bool waitsForItself(const Machine &M, const models::Function &Known,
                           ArrayRef<Buffer> Buffers) {
  auto Lives = [&](const Buffer &Each) {
    return spaceOf(M, Each.Given.Is.root());
  };
  auto IsOnHost = [&](const Buffer &Each) {
    return Each.Where == Side::Host ||
           llvm::is_contained(
               {Space::Pageable, Space::Pinned, Space::Registered},
               Lives(Each));
  };
  if (Known.When != models::Timing::Blocking)
    return Known.Does == models::Action::Copy && Buffers.size() == 2 &&
           llvm::all_of(Buffers, IsOnHost);
  if (Known.Does == models::Action::Fill)
    return llvm::any_of(Buffers, IsOnHost);
  return Buffers.empty() || llvm::any_of(Buffers, [&](const Buffer &Each) {
           return Lives(Each) != Space::Device;
         });
}

static void order(Machine &M, const models::Function &Known,
                  const Invocation &Call, ArrayRef<Buffer> Buffers) {
  if (Known.When == models::Timing::Immediate)
    return;

  const bool IsRoutine = Known.Does == models::Action::None;
  auto ReturnsToHost = [](const Buffer &Each) {
    return Each.Writes && Each.Where != Side::Device;
  };
  if (IsRoutine && Known.From == models::Library::CudaLibrary &&
      (Buffers.empty() || llvm::any_of(Buffers, ReturnsToHost)))
    return waitForEverything(M);

  Work Queued{.Site = Call.Site, .Stream = streamOfCall(M, Known, Call)};
  Queued.IsKernel = IsRoutine && !Buffers.empty();
  for (const Buffer &Each : Buffers)
    if (staysInUse(M, Known, Each)) {
      // Rows of a pitched copy leave gaps, which another copy may fill.
      const bool IsDense = Each.Size && Each.Extent == Each.Size->Is.Number;
      Queued.Touches.push_back(
          {.At = M.target(Each.Given.Is, Each.Given.Source),
           .Bytes = Each.Size ? Each.Size->Is.Number : nullptr,
           .IsGuess = !IsDense,
           .Writes = Each.Writes,
           .Source = Each.Named.Source});
    }
  const Symbol *Stream = Queued.Stream;
  enqueue(M, std::move(Queued));
  if (waitsForItself(M, Known, Buffers))
    waitForStream(M, Stream);
}

void transfer(Machine &M, const models::Function &Known,
              const Invocation &Call) {
  SmallVector<Buffer, 2> Buffers;
  for (const models::Operand &Each : Known.Operands)
    if ((Each.Does == Role::Reads || Each.Does == Role::Writes) &&
        Call.argument(Each.At))
      Buffers.push_back(describe(M, Known, Each, Call));
  if (!directCopy(M, Known, Call, Buffers))
    return waitForEverything(M);
  for (const auto &[Index, Each] : llvm::enumerate(Buffers))
    use(M, Known, Call, Each, Index);
  measure(M, Known, Buffers);
  M.raise(Transfer{Known, Call, Buffers});
  moveContents(M, Known, Call, Buffers);
  order(M, Known, Call, Buffers);
}

} // namespace cudatidy::flow
