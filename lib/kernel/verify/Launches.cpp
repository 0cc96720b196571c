#include "kernel/Verifier.h"
#include "kernel/verify/Counts.h"
#include "kernel/verify/Geometry.h"
#include "kernel/verify/LaunchRanges.h"
#include "kernel/verify/Session.h"
#include "kernel/verify/StreamSlot.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/DenseSet.h"

using namespace clang;

namespace cudatidy::kernel {

// Finds an extern __shared__ array that some thread surely touches.
static std::optional<BadLaunch> missingSharedSize(Session &Search,
                                                  const Launch &Each) {
  const FunctionDecl *Kernel = Search.Code.Unit.definition(Each.Kernel);
  if (!Kernel || !Each.SharedBytes || !Each.SharedBytes->is(0) ||
      !Search.Uses.of(*Kernel).HasDynamicShared)
    return std::nullopt;
  const std::unique_ptr<Trace> Traced = Search.trace(*Kernel, {.From = &Each});
  Formulas &Make = Traced->Make;
  for (const Event &Touch : Traced->Events) {
    if (!Touch.isAccess() ||
        Traced->Buffers[Touch.In].Is != Buffer::Kind::DynamicShared)
      continue;
    const Formula Reached = withinLaunch(
        *Traced, Make.surely(Make.both(Touch.Guard, Touch.IsAlive)));
    if (Search.Logic.solve(Make.both(
            Reached, assumptionsOn(*Traced, variablesOf(Reached, FromHost)))))
      return BadLaunch{.Is = BadLaunch::Kind::NoSharedSize,
                       .Name = Traced->Buffers[Touch.In].Name,
                       .DeclaredAt = Traced->Buffers[Touch.In].MadeAt};
  }
  return std::nullopt;
}

// No blocks on one of several ways to a launch mostly comes from a default for
// a missing input, with which the launch is never reached.
static bool isEmptyAtTimes(const BadLaunch &Fault, const Launch &Each,
                           ArrayRef<const Launch *> All) {
  if (Each.IsEmptyAtTimes)
    return true;
  return Fault.Is == BadLaunch::Kind::GridExtent && isNoCount(Fault.Value) &&
         !Fault.IsHazard &&
         llvm::any_of(llvm::make_pointee_range(All), [&](const Launch &Other) {
           return Other.Site == Each.Site && !geometryFault(Other);
         });
}

// Where a fixed count is shared out over blocks of an unknown size, that size
// is the cap: `count < most ? count : most`.
static bool isCappedByUnknown(const BadLaunch &Fault, const Launch &Each,
                              ArrayRef<const Launch *> All) {
  return Fault.Is == BadLaunch::Kind::TooManyThreads &&
         llvm::any_of(llvm::make_pointee_range(All), [&](const Launch &Other) {
           if (Other.Site != Each.Site || !Other.Block[0] || !Other.Grid[0] ||
               Other.Block[0]->isConstant())
             return false;
           const std::optional<Rounding> Grid = roundingOf(Other.Grid[0]);
           return Grid && Grid->Count.constant() >= Fault.Value &&
                  Grid->Piece == Expansion(Other.Block[0]);
         });
}

static std::vector<BadLaunch> badLaunchesIn(Session &Search) {
  const std::vector<const Launch *> All = Search.launches();
  std::vector<BadLaunch> Found;
  llvm::DenseSet<SourceLocation> Reported, Compared;
  for (const Launch &Each : llvm::make_pointee_range(All)) {
    const SourceLocation At = Each.Site->getBeginLoc();
    if (Reported.contains(At))
      continue;
    std::optional<BadLaunch> Fault = geometryFault(Each);
    if (!Fault && castsStreamToSize(*Each.Site))
      Fault = {.Is = BadLaunch::Kind::StreamAsSharedSize};
    if (!Fault)
      Fault = missingSharedSize(Search, Each);
    if (!Fault)
      Fault = rangeFault(Search, Each);
    if (!Fault && Compared.insert(At).second)
      Fault = architectureFault(Search.Code.Unit, Each);
    if (!Fault || !Search.canHappen(Each) ||
        isCappedByUnknown(*Fault, Each, All))
      continue;
    if (isEmptyAtTimes(*Fault, Each, All)) {
      const Expr *Zero =
          Fault->Is == BadLaunch::Kind::GridExtent && Fault->Value == 0
              ? findZeroCount(Search.Code.Unit, Each)
              : nullptr;
      if (!Zero)
        continue;
      Fault->ZeroAt = Zero->getBeginLoc();
      Fault->IsHazard = true;
    }
    Fault->At = At;
    if (Each.Kernel)
      Fault->Kernel = Each.Kernel->getNameAsString();
    Reported.insert(At);
    Found.push_back(std::move(*Fault));
  }
  return Found;
}

std::vector<BadLaunch> findBadLaunches(const Subject &Code) {
  std::vector<BadLaunch> Found = findDroppedStreamLaunches(Code.Unit);
  llvm::append_range(Found, searchEach(Code, "bad launches", Code.eachLaunch(),
                                       badLaunchesIn));
  return firstOfEach(std::move(Found),
                     [](const BadLaunch &Each) { return Each.At; });
}

} // namespace cudatidy::kernel
