#include "flow/checkers/Pitches.h"
#include "facts/Syntax.h"

using namespace clang;

namespace cudatidy::flow {

using UnknownSet = llvm::SmallPtrSet<const Symbol *, 8>;

static bool dependsOnPitch(const Polynomial *Number) {
  UnknownSet Unknowns;
  if (Number)
    collectUnknowns(*Number, Unknowns);
  return llvm::any_of(Unknowns,
                      [](const Symbol *Each) { return Each->IsPitch; });
}

Pitches::Pitches(Machine &M) : Checker(M) {
  hear(&Pitches::onAllocation);
  hear(&Pitches::onTransfer);
  hear(&Pitches::onFact);
  hear(&Pitches::onLaunch);
  hear(&Pitches::onEnd);
}

void Pitches::onAllocation(const Allocation &Event) {
  const Resource *Made = M.Now.resource(&Event.Made);
  // A single row has no padding that matters.
  if (!Made || !Event.Size || !Event.Size->Is.Number ||
      !dependsOnPitch(Made->Bytes) || symbolOf(*Made->Bytes))
    return;
  Widths[&Event.Made] = Event.Size->Is.Number;
  // A library's image is always laid out by its pitch.
  if (Made->From->By == Origin::Source::Container)
    Padded.insert(&Event.Made);
}

void Pitches::onTransfer(const Transfer &Event) {
  for (const Buffer &Each : Event.Buffers)
    if (Each.Size && dependsOnPitch(Each.Extent) &&
        !dependsOnPitch(Each.Size->Is.Number))
      Padded.insert(Each.Given.Is.root());
}

void Pitches::onFact(const ArrayFact &Event) {
  Widths.erase(Event.About.front().Is.root());
}

/// Whether a kernel is given the buffer's width, and nothing that may be its
/// pitch.
bool Pitches::canOnlyUseWidth(const Invocation &Call, const Place &At) const {
  const Polynomial *Width = Widths.lookup(At.Root), *Bytes = M.bytesAround(&At);
  if (!Width || !Bytes)
    return false;
  UnknownSet OfShape;
  collectUnknowns(*Width, OfShape);
  collectUnknowns(*Bytes, OfShape);
  for (const Symbol *Each : OfShape)
    if (Each->IsPitch &&
        llvm::any_of(Each->TestedIn, [&](const Polynomial *Test) {
          return M.Now.Facts.on(*Test);
        }))
      return false;
  bool HasWidth = false;
  for (const Argument &Given : Call.Arguments) {
    if (Given.ByAddress)
      return false;
    if (!Given.Source->getType()->isIntegerType() || !Given.Is.Number)
      continue;
    UnknownSet Unknowns;
    collectUnknowns(*Given.Is.Number, Unknowns);
    if (llvm::any_of(Unknowns, [&](const Symbol *Each) {
          return Each->IsPitch ||
                 (!OfShape.contains(Each) &&
                  !llvm::is_contained(M.outermost().Function->parameters(),
                                      Each->Declaration));
        }))
      return false;
    for (const int64_t Element : {1, 2, 3, 4, 8, 12, 16})
      HasWidth |= M.Values.scale(Given.Is.Number, Element) == Width;
  }
  return HasWidth;
}

void Pitches::onLaunch(const KernelLaunch &Event) {
  const Invocation &Call = Event.Call;
  if (Widths.empty() || !Call.Callee)
    return;
  // A pitch may also reach a kernel through a variable on the device.
  if (const kernel::Summary &Does = wholeOf(M).Kernels.of(*Call.Callee);
      !Does.IsKnown || !Does.Globals.empty())
    return;
  for (const Argument &Given : Call.Arguments)
    if (const Place *At = M.Values.target(Given.Is);
        At && dependsOnPitch(At->Offset))
      Widths.erase(At->Root);
    else if (At && canOnlyUseWidth(Call, *At))
      report(PitchIgnored{nameOfCall(*Call.Site), At->Root},
             Access{Call.Site, {pointerIn(Given.Source), Given.Is}});
}

// A buffer that nothing fills or reads row by row is only larger than needed.
void Pitches::onEnd(const RunEnd &) {
  llvm::erase_if(Found.Made, [&](Finding &Each) {
    const Symbol *Buffer =
        std::exchange(Each.as<PitchIgnored>()->Buffer, nullptr);
    return !Padded.contains(Buffer) || !Widths.contains(Buffer);
  });
}

} // namespace cudatidy::flow
