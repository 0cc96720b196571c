#include "kernel/verify/Session.h"
#include "kernel/trace/HostValues.h"
#include "kernel/verify/Geometry.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/MathExtras.h"

using namespace clang;

namespace cudatidy::kernel {

constexpr int64_t StepsPerTrace = 100000, StepsPerUnusedTemplate = 4000;
/// Such a trace runs a loop for its first two turns and for its last.
constexpr int64_t StepsPerUnrolledTrace = 3 * StepsPerTrace;
/// The search that follows a trace costs something however short that is.
constexpr int64_t StepsPerKernel = 100000, LeastStepsPerTrace = 3000;

std::vector<const Launch *> Session::launches() const {
  std::vector<const Launch *> All;
  for (const Root &Each : Instances)
    llvm::append_range(All, Each.Launches);
  return All;
}

std::unique_ptr<Trace> Session::trace(const FunctionDecl &Kernel,
                                      const Setting &Under) {
  auto Traced = std::make_unique<Trace>();
  // Every unit that includes a header would pay again for its unused templates.
  const bool IsUnused = Kernel.isDependentContext() &&
                        !Code.Unit.context().getSourceManager().isInMainFile(
                            Kernel.getLocation());
  const bool IsSpent = StepsSpent >= StepsPerKernel;
  const int64_t Granted = IsSpent              ? 0
                          : IsUnused           ? StepsPerUnusedTemplate
                          : Under.UnrollsWaits ? StepsPerUnrolledTrace
                                               : StepsPerTrace;
  int64_t Budget = Granted;
  kernel::trace(Code.Unit, Kernel, Under, Budget, *Traced);
  StepsSpent += std::max(Granted - Budget, LeastStepsPerTrace);
  std::vector<std::string> &CutShort = Spent.CutShort;
  if (IsSpent)
    Spent.noteLimit("launches and instances of one kernel",
                    Kernel.getNameAsString());
  else if (Traced->WasCutShort && !IsUnused &&
           !llvm::is_contained(CutShort, Kernel.getNameAsString()))
    CutShort.push_back(Kernel.getNameAsString());
  return Traced;
}

bool Session::canHappen(const Launch &Each) {
  Formulas Make;
  HostValues Host(Make, &Each);
  Formula All = Make.constant(1);
  for (const Formula Tested : Each.Assumptions)
    if (Tested)
      All = Make.both(All, Make.truth(Host.read(Tested)));
  return !Logic.isImpossible(All);
}

Setting Session::openSetting(const FunctionDecl &Kernel, const Launch *From) {
  Setting Under{.From = From};
  for (unsigned Axis = 1; !From && Axis < 3; ++Axis)
    Under.Block[Axis] = Uses.of(Kernel).ReadsThread[Axis] ? 0 : 1;
  return Under;
}

// Gives the variables in a launch's block values that make it a valid one.
static std::optional<BlockSetting>
settingFor(const Launch &From, const Triple &Assumed, int64_t Size) {
  BlockSetting Under;
  Under.From = &From;
  for (auto [Extent, Guess] : llvm::zip(From.Block, Assumed)) {
    Under.IsAssumed |= !Extent || !Extent->isConstant();
    for (const Formula Variable : variablesOf(Extent, FromHost))
      Under.Fixed.try_emplace(Variable->Value,
                              Variable == Extent ? Guess : Size);
  }
  Formulas Make;
  HostValues Host(Make, &From, Under.Fixed);
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    const Formula Extent = Host.read(From.Block[Axis]);
    Under.Block[Axis] =
        Extent && Extent->isConstant() ? Extent->Value : Assumed[Axis];
    if (Under.Block[Axis] < 1 || Under.Block[Axis] > MaxBlock[Axis])
      return std::nullopt;
  }
  const int64_t Bound = From.MostThreads;
  if (threadsIn(Under.Block) > (Bound > 0 ? Bound : MaxBlockThreads) ||
      llvm::any_of(From.Assumptions, [&](Formula Tested) {
        return Tested && Host.read(Tested)->is(0);
      }))
    return std::nullopt;
  return Under;
}

std::vector<BlockSetting> Session::settingsOf(const Root &Kernel,
                                              bool WholeWarps) {
  Triple Assumed = assumedBlock(Uses.of(*Kernel.Function),
                                launchBoundOf(Code.Unit, *Kernel.Function));
  if (WholeWarps && Assumed[0] > 1 && Assumed[0] < threadsIn(Assumed))
    Assumed = {WarpSize, Assumed[1] > 1 ? 4 : 1, Assumed[2] > 1 ? 4 : 1};
  std::vector<BlockSetting> Settings;
  for (const Launch *Each : Kernel.Launches) {
    std::optional<BlockSetting> Under;
    for (const int64_t Size : {256, 16, 4})
      if (!Under)
        Under = settingFor(*Each, Assumed, Size);
    if (!Under)
      Under = settingFor(*Each, {Assumed[0], 1, 1}, 1);
    // The host may have tested the width, as in a switch over instantiations.
    for (int64_t Width = MaxBlockThreads; !Under && Width > 0; Width /= 2)
      Under = settingFor(*Each, {Width, Assumed[1], Assumed[2]}, Width);
    // Or it has left this kernel the widths that have none of their own.
    for (const int64_t Width : {96, 48, 24})
      if (!Under)
        Under = settingFor(*Each, {Width, Assumed[1], Assumed[2]}, Width);
    if (Under)
      Settings.push_back(std::move(*Under));
  }
  if (Settings.empty())
    Settings.push_back({{.Block = Assumed}, true});
  return Settings;
}

Formula withinLaunch(Trace &Traced, Formula Condition) {
  Formulas &Make = Traced.Make;
  const std::vector<Formula> Used =
      variablesOf(Condition, FromThread | FromBlock);
  auto Bound = [&](const auto &Indices, const auto &Shape) {
    for (auto [Index, Extent] : llvm::zip(Indices, Shape))
      if (llvm::is_contained(Used, Index))
        Condition = Make.both(Condition, Make.apply(Op::Less, Index, Extent));
  };
  Bound(Traced.Thread, Traced.BlockShape);
  Bound(Traced.Block, Traced.GridShape);
  return Condition;
}

Formula assumptionsOn(Trace &Traced, std::vector<Formula> Variables) {
  Formula All = Traced.Make.constant(1);
  std::vector<Formula> Rest = Traced.Assumptions;
  for (size_t Next = 0; Next <= Variables.size(); ++Next) {
    llvm::erase_if(Rest, [&](Formula Assumed) {
      const std::vector<Formula> Own = variablesOf(Assumed, FromHost);
      if (!Own.empty() && (Next == Variables.size() ||
                           !llvm::is_contained(Own, Variables[Next])))
        return false;
      All = Traced.Make.both(All, Assumed);
      for (const Formula Variable : Own)
        if (!llvm::is_contained(Variables, Variable))
          Variables.push_back(Variable);
      return true;
    });
  }
  return All;
}

Triple evaluate(const std::array<Formula, 3> &Axes, const Model &Values) {
  Triple Result{};
  for (auto [Value, Axis] : llvm::zip(Result, Axes))
    Value = evaluate(Axis, Values).value_or(0);
  return Result;
}

std::string spellElement(const Buffer &In, int64_t Byte, const Model &Values) {
  const int64_t Size = evaluate(In.ElementBytes, Values).value_or(0);
  if (Size <= 0 || !In.IsIndexed)
    return In.Name;
  int64_t Index = llvm::divideFloorSigned(
      Byte - evaluate(In.Start, Values).value_or(0), Size);
  std::string Subscripts;
  for (const int64_t Extent : llvm::reverse(In.InnerExtents)) {
    if (Extent <= 0)
      return In.Name;
    Subscripts.insert(0, "[" + std::to_string(Index % Extent) + "]");
    Index /= Extent;
  }
  return In.Name + "[" + std::to_string(Index) + "]" + Subscripts;
}

} // namespace cudatidy::kernel
