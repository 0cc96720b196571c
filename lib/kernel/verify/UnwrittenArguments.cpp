// Whether a kernel reads a buffer that it is given before it writes it.

#include "kernel/DeviceCall.h"
#include "kernel/Verifier.h"
#include "kernel/verify/Actors.h"
#include "kernel/verify/Session.h"
#include "kernel/verify/Sizes.h"
#include "kernel/verify/VariableUses.h"

using namespace clang;

namespace cudatidy::kernel {

// Whether one of the first threads surely comes to an access, for large sizes.
// A test of the arguments alone may be what spares the first launch.
static bool happensAtOnce(Session &Search, Trace &Traced, const Event &Access) {
  constexpr int64_t LargeEnough = 1024, FirstThreads = 4;
  const Formula Happens = Traced.Make.both(Access.Guard, Access.IsAlive);
  if (llvm::any_of(conjunctsOf(Happens), [](Formula Test) {
        return Test->dependsOn(FromHost) &&
               !Test->dependsOn(FromThread | FromBlock | FromCounter) &&
               Test->Is != Op::Less;
      }))
    return false;
  AllowedValues Allowed(Search.Logic, Traced);
  Model Values;
  for (const Formula Size : variablesOf(Happens, FromHost))
    Values[Size] = Allowed.nearest(Size, LargeEnough);
  for (const Formula Index :
       variablesOf(Happens, FromThread | FromBlock | FromCounter))
    Values[Index] = 0;
  for (int64_t Thread = 0; Thread < FirstThreads; ++Thread) {
    setThread(Values, Traced, {Thread, 0, 0});
    if (evaluate(Happens, Values) == 1)
      return true;
  }
  return false;
}

static std::optional<UnwrittenRead>
firstAccessIfRead(Session &Search, Trace &Traced,
                  const ParmVarDecl &Parameter) {
  std::optional<UnwrittenRead> Found;
  for (auto [Position, Each] : llvm::enumerate(Traced.Events)) {
    if (!Each.isAccess() || Each.Guard->is(0) ||
        Traced.Buffers[Each.In].IsStatic ||
        Traced.Buffers[Each.In].Name != Parameter.getName())
      continue;
    const bool Updates = Each.Is == Event::Kind::Atomic
                             ? Each.Function != "atomicExch"
                             : rewrites(Traced, Position);
    if (Found) {
      Found->AddsTo |= Updates;
      continue;
    }
    if ((Each.Is != Event::Kind::Read && !Updates) ||
        !happensAtOnce(Search, Traced, Each))
      return std::nullopt;
    Found = {.Is = UnwrittenRead::Kind::Argument,
             .Where = {Each.At, Each.CalledAt},
             .AddsTo = Updates,
             .Element = Parameter.getNameAsString()};
  }
  return Found;
}

std::optional<UnwrittenRead>
findFirstRead(const Subject &Code, const Expr &LaunchSite, unsigned Position) {
  Session Search(Code, {});
  std::optional<UnwrittenRead> Found;
  // It is not known which of the ways to the launch is the one with the blank
  // buffer, so the kernel must read it on all.
  for (const Launch &Each : Code.Launches) {
    if (Each.Site != &LaunchSite)
      continue;
    const FunctionDecl *Kernel = Code.Unit.definition(Each.Kernel);
    if (!Kernel || Position >= Kernel->getNumParams())
      return std::nullopt;
    const ParmVarDecl &Parameter = *Kernel->getParamDecl(Position);
    if (!isPointer(Parameter.getType()) ||
        (!Parameter.getType()->getPointeeType().isConstQualified() &&
         !hasOnlyPlainUses(Code.Unit, Parameter)))
      return std::nullopt;
    Found = firstAccessIfRead(Search, *Search.trace(*Kernel, {.From = &Each}),
                              Parameter);
    if (!Found)
      return std::nullopt;
  }
  return Found;
}

} // namespace cudatidy::kernel
