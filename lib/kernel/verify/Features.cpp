#include "kernel/verify/Features.h"
#include "kernel/DeviceCall.h"
#include "kernel/trace/Cooperation.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::kernel {

constexpr unsigned MaxScannedDepth = 16;

Features &Features::operator|=(const Features &Other) {
  HasBarrier |= Other.HasBarrier;
  HasWarpCall |= Other.HasWarpCall;
  Reinterprets |= Other.Reinterprets;
  HasShared |= Other.HasShared;
  HasDynamicShared |= Other.HasDynamicShared;
  ReadsBlockWidth |= Other.ReadsBlockWidth;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    ReadsThread[Axis] |= Other.ReadsThread[Axis];
    ReadsGrid[Axis] |= Other.ReadsGrid[Axis];
    SharedExtents[Axis] =
        std::max(SharedExtents[Axis], Other.SharedExtents[Axis]);
  }
  return *this;
}

static const VarDecl *variableNamedBy(const Expr &E) {
  const auto *Name = dyn_cast<DeclRefExpr>(E.IgnoreParenImpCasts());
  return Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
}

static void noteSubscript(const ArraySubscriptExpr &Element, Features &Uses) {
  const Expr *Base = Element.getLHS()->IgnoreParenImpCasts();
  const auto *Array = dyn_cast_or_null<ConstantArrayType>(
      Base->getType()->getAsArrayTypeUnsafe());
  while (const auto *Outer = dyn_cast<ArraySubscriptExpr>(Base))
    Base = Outer->getLHS()->IgnoreParenImpCasts();
  const VarDecl *Variable = variableNamedBy(*Base);
  if (!Array || !Variable || !Variable->hasAttr<CUDASharedAttr>())
    return;
  const Expr *Index = Element.getRHS();
  if (const VarDecl *Copy = variableNamedBy(*Index); Copy && Copy->getInit())
    Index = Copy->getInit();
  const std::optional<BuiltinComponent> Builtin =
      builtinComponent(*Index->IgnoreParenCasts());
  if (Builtin && Builtin->Variable == BuiltinVariable::ThreadIndex)
    Uses.SharedExtents[Builtin->Axis] =
        std::max(Uses.SharedExtents[Builtin->Axis], Array->getSExtSize());
}

static void noteUse(const Expr &E, Features &Uses) {
  if (const std::optional<BuiltinComponent> Builtin = builtinComponent(E)) {
    Uses.ReadsThread[Builtin->Axis] |=
        Builtin->Variable == BuiltinVariable::ThreadIndex;
    Uses.ReadsGrid[Builtin->Axis] |=
        Builtin->Variable == BuiltinVariable::GridShape;
    Uses.ReadsBlockWidth |=
        Builtin->Variable == BuiltinVariable::BlockShape && Builtin->Axis == 0;
  } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&E)) {
    noteSubscript(*Element, Uses);
  } else if (const auto *Cast = dyn_cast<ExplicitCastExpr>(&E)) {
    Uses.Reinterprets |= Cast->getCastKind() == CK_BitCast ||
                         Cast->getCastKind() == CK_LValueBitCast ||
                         Cast->getCastKind() == CK_Dependent;
  } else if (isa<DeclRefExpr>(E)) {
    const VarDecl *Variable = variableNamedBy(E);
    if (Variable && Variable->hasAttr<CUDASharedAttr>()) {
      Uses.HasShared = true;
      Uses.HasDynamicShared |= Variable->getType()->isIncompleteArrayType();
    }
  }
}

const Features &FeatureIndex::of(const FunctionDecl &Definition) {
  auto [Entry, IsNew] = Known.try_emplace(&Definition);
  Features &Uses = Entry->second;
  if (!IsNew)
    return Uses;
  llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  SmallVector<const Stmt *, 32> Pending{Definition.getBody()};
  while (!Pending.empty()) {
    const Stmt *Next = Pending.pop_back_val();
    if (!Next)
      continue;
    if (!isa<PseudoObjectExpr>(Next))
      llvm::append_range(Pending, Next->children());
    const auto *E = dyn_cast<Expr>(Next);
    if (!E)
      continue;
    noteUse(*E, Uses);
    const std::optional<DeviceCall> Call = asDeviceCall(Unit, *E);
    if (!Call || isa<CUDAKernelCallExpr>(E))
      continue;
    Uses.HasBarrier |= Call->Does.Is == Intrinsic::Kind::BlockBarrier ||
                       Call->Does.Is == Intrinsic::Kind::GroupBarrier ||
                       holdsBlockBarrier(*Call);
    Uses.HasWarpCall |=
        Call->Does.exchanges() ||
        Call->Does.Is == Intrinsic::Kind::WarpBarrier ||
        groupFunctionNamed(Call->Name).Is == Intrinsic::Kind::Partition;
    Uses.ReadsBlockWidth |= Call->Does.Is == Intrinsic::Kind::ThisBlock;
    if (Call->Definition && Depth < MaxScannedDepth) {
      Called.insert(Call->Definition);
      Uses |= of(*Call->Definition);
    }
  }
  return Uses;
}

int64_t launchBoundOf(const facts::Unit &Unit, const FunctionDecl &Kernel) {
  const auto *Bounds =
      Kernel.getMostRecentDecl()->getAttr<CUDALaunchBoundsAttr>();
  return Bounds && Bounds->getMaxThreads()
             ? Unit.constantOf(*Bounds->getMaxThreads()).value_or(0)
             : 0;
}

static int64_t powerOfTwoWithin(int64_t Value, int64_t Least, int64_t Most) {
  return static_cast<int64_t>(
      llvm::bit_floor(static_cast<uint64_t>(std::clamp(Value, Least, Most))));
}

Triple assumedBlock(const Features &Uses, int64_t LaunchBound) {
  const auto [X, Y, Z] = Uses.SharedExtents;
  // Threads that the kernel cannot tell apart are not meant to exist.
  const bool HasWidth = Uses.ReadsThread[0];
  if (Uses.ReadsThread[2])
    return {HasWidth ? 4 : 1, Uses.ReadsThread[1] ? 4 : 1, 2};
  if (Uses.ReadsThread[1])
    return {HasWidth ? powerOfTwoWithin(X, 4, 16) : 1,
            powerOfTwoWithin(Y, 2, 4), 1};
  // A kernel that asks for the block's width is meant for more than one warp.

  const int64_t Least = !Uses.ReadsBlockWidth ? 32 : X > 0 ? 64 : 128;
  const int64_t Width = std::max({X, LaunchBound, Least});
  return {powerOfTwoWithin(
              LaunchBound > 0 ? std::min(Width, LaunchBound) : Width, 1, 256),
          1, 1};
}

} // namespace cudatidy::kernel
