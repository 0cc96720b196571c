#include "flow/checkers/UntestedAllocations.h"
#include "flow/effects/Accesses.h"
#include "flow/engine/Scrutiny.h"

using namespace clang;

namespace cudatidy::flow {

using Then = UntestedAllocation::Then;

UntestedAllocations::UntestedAllocations(Machine &M) : Checker(M) {
  hear(&UntestedAllocations::onAccess);
  hear(&UntestedAllocations::onConstructorEnd);
  hear(&UntestedAllocations::onRunEnd);
}

static bool isUntestedHostMemory(const Origin *From) {
  return From && !From->IsTested && !From->IsUsed && !From->isCuda() &&
         From->By == Origin::Source::Allocator && !From->Status;
}

void UntestedAllocations::reportPointer(const Origin &From, Then Is,
                                        SourceLocation SeenAt) {
  Finding *Made =
      reportAt(UntestedAllocation{Is, From.Allocator->Name.str(), SeenAt},
               From.InnerAt, nameOf(From));
  if (!Made)
    return;
  Made->Rank = static_cast<uint8_t>(Is);
  if (From.At == From.InnerAt)
    Made->Among = From.AskedIn->getLocation();
}

void UntestedAllocations::onAccess(const Access &What) {
  const Origin *From = allocationOf(What);
  if (isUntestedHostMemory(From))
    FirstUses[From] = What.At;
  // The first path to come there may be one that only a join has made.
  if (What.At && FirstUses.lookup(From) == What.At)
    reportPointer(*From, Then::Used, What.At->getBeginLoc());
}

void UntestedAllocations::onConstructorEnd(const ConstructorEnd &End) {
  for (const Binding &Member : bindingsAround(M.Now, End.Object))
    if (const Symbol *Root = Member.Holds.root();
        Root && Member.At->Field && isUntestedHostMemory(Root->Made) &&
        Root->Made->AskedIn == M.Current->Function)
      reportPointer(*Root->Made, Then::KeptByConstructor,
                    M.Current->Function->getBody()->getEndLoc());
}

void UntestedAllocations::onRunEnd(const RunEnd &) {
  for (const Origin &From : M.Origins) {
    if (!From.Status || !From.isCuda() || !From.isMemory() || From.IsTested)
      continue;
    Finding *Made = reportAt(
        UntestedAllocation{Then::StatusDropped, From.Allocator->Name.str(),
                           From.StatusAt == From.InnerAt ? SourceLocation()
                                                         : From.InnerAt},
        From.StatusAt, nameOf(From));
    if (!Made)
      continue;
    Made->Rank = static_cast<uint8_t>(Then::StatusDropped);
    if (From.StatusAt == From.At)
      Made->Among = From.AskedIn->getLocation();
  }
}

} // namespace cudatidy::flow
