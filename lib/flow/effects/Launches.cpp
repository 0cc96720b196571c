// Kernel launches: applies the kernel's summary to the arguments.

#include "facts/Syntax.h"
#include "flow/effects/Calls.h"
#include "flow/effects/Space.h"
#include "flow/engine/Arithmetic.h"
#include "flow/engine/Naming.h"
#include "models/Lookup.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy::flow {

static Dimensions dimensionsIn(Machine &M, const Place *Object, QualType Dim3) {
  Dimensions Found{};
  for (const auto &[Each, Field] :
       llvm::zip(Found, Dim3->getAsRecordDecl()->fields()))
    Each = M.load(M.Values.member(Object, Field), Field->getType()).Number;
  return Found;
}

Dimensions dimensionsOf(Machine &M, const Argument &Given) {
  const QualType Type = Given.Source->getType();
  if (models::classify(Type) == models::Class::Dim3)
    return dimensionsIn(M, M.target(Given.Is, Given.Source), Type);
  if (Given.ByAddress)
    return {};
  return {Given.Is.Number, M.Values.number(1), M.Values.number(1)};
}

static bool sameButForOffsets(const Place *A, const Place *B) {
  for (; A && B; A = A->Parent, B = B->Parent)
    if (A->Field != B->Field || A->Part != B->Part)
      return false;
  return A == B;
}

/// The pointers that a member holds, in any element of the arrays around it.
static void loadAll(Machine &M, const Place *At, SmallVectorImpl<Value> &Into) {
  const size_t Before = Into.size();
  for (const Binding &Bound : M.Now.bindingsOf(At->Root))
    if (sameButForOffsets(Bound.At, At))
      Into.push_back(M.load(Bound.At, {}));
  if (Into.size() == Before && spaceOf(M, At->Root) != Space::Device)
    Into.push_back(M.load(At, {}));
}

/// The pointers that device code comes to from one argument.
static SmallVector<Value> follow(Machine &M, const Argument &Given,
                                 bool IsObject, const kernel::Access &Way) {
  SmallVector<Value> Pointers;
  SmallVector<const Place *> Places;
  if (IsObject)
    Places.push_back(M.target(Given.Is, Given.Source));
  else
    Pointers.push_back(Given.Is);
  auto Load = [&] {
    for (const Place *At : std::exchange(Places, {}))
      loadAll(M, At, Pointers);
  };
  for (const FieldDecl *Step : Way.Steps) {
    if (Step) {
      for (const Place *&At : Places)
        At = M.Values.member(At, Step);
      Pointers.clear();
      continue;
    }
    Load();
    for (const Value &Pointer : std::exchange(Pointers, {}))
      if (const Place *At = M.Values.target(Pointer))
        Places.push_back(At);
  }
  Load();
  return Pointers;
}

/// How many elements a kernel probably covers: what its arguments count, or
/// else one for each thread.
static const Polynomial *likelyCount(Machine &M, const Invocation &Call,
                                     const LaunchShape &Shape) {
  const Polynomial *Count = nullptr;
  for (const Argument &Given : Call.Arguments)
    if (Given.Is.Measures == Measure::Elements && Given.Is.Number)
      Count =
          Count ? M.Values.multiply(Count, Given.Is.Number) : Given.Is.Number;
  if (Count)
    return Count;
  Count = M.Values.number(1);
  for (const Dimensions &Level : {Shape.Grid, Shape.Block})
    for (const Polynomial *Each : Level)
      Count = Count && Each ? M.Values.multiply(Count, Each) : nullptr;
  return Count;
}

/// Whether some integer argument might tell the kernel where to start.
static bool mayPassOffset(const Invocation &Call) {
  unsigned Counts = 0, Others = 0;
  for (const Argument &Given : Call.Arguments) {
    if (Given.ByAddress)
      ++Others;
    else if (Given.Source->getType()->isIntegerType())
      ++(Given.Is.Measures == Measure::Elements ? Counts : Others);
  }
  return Others > 0 || Counts > 1;
}

/// The variable that a lambda captured, if the access begins with one.
static StringRef capturedBy(const kernel::Access &Way) {
  const FieldDecl *First = Way.Steps.empty() ? nullptr : Way.Steps.front();
  const auto *Closure =
      First ? dyn_cast<CXXRecordDecl>(First->getParent()) : nullptr;
  if (!Closure || !Closure->isLambda())
    return {};
  const LambdaCapture &Capture = *Closure->getCapture(First->getFieldIndex());
  return Capture.capturesVariable() ? Capture.getCapturedVar()->getName()
                                    : "this";
}

static void applyAccess(Machine &M, const Invocation &Call,
                        const kernel::Access &Way, const Polynomial *Count,
                        unsigned Index, Work &Queued) {
  const Argument &Given = Call.Arguments[Way.Parameter];
  const QualType Type = Call.Callee->getParamDecl(Way.Parameter)->getType();
  const bool IsObject = Given.ByAddress && !Type->isReferenceType();
  const Expr *Named = Type->isReferenceType() ? pointerBehind(Given.Source)
                                              : pointerIn(Given.Source);
  const FieldDecl *Member = Way.Steps.empty() ? nullptr : Way.Steps.back();

  // An object with no members has nothing to read.
  if (const CXXRecordDecl *Class =
          Given.Source->getType()->getAsCXXRecordDecl();
      Class && Class->hasDefinition() && Class->isEmpty())
    return;
  // A flag that is off may be what spares this pointer.
  if (Way.IsOptional && llvm::any_of(Call.Arguments, [](const Argument &Each) {
        return Each.Is.isZero() && !Each.Source->getType()->isFloatingType();
      }))
    return;
  const SmallVector<Value> Pointers = follow(M, Given, IsObject, Way);
  for (const Value &Pointer : Pointers) {
    const Argument Subject{Named, Pointer};
    const bool IsDeliberate =
        Way.IsOptional || Pointers.size() > 1 ||
        (!isa<DeclRefExpr, MemberExpr, ArraySubscriptExpr>(Named) && !IsObject);
    access(M, {.At = Call.Site,
               .Pointer = Subject,
               .Writes = Way.Writes,
               .By = Actor::Kernel,
               .RequiredAs = IsDeliberate ? std::nullopt : std::optional(Index),
               .Route = {Way.At, Member, !IsObject, capturedBy(Way)}});
    const Place *At = M.Values.target(Pointer);
    const QualType Element =
        facts::elementOf(Member ? Member->getType() : Type);
    // Through a volatile pointer, a kernel polls for the host on purpose.
    const bool Polls =
        !Way.Writes && !Element.isNull() && Element.isVolatileQualified();
    if (At && !Way.IsOptional && !Polls &&
        spaceOf(M, At->Root) != Space::Pageable)
      Queued.Touches.push_back(
          {.At = At,
           .Bytes = Count ? M.Values.multiply(Count, M.sizeOf(Element).Number)
                          : nullptr,
           .IsGuess = true,
           .Writes = Way.Writes,
           .IsShifted = Way.IsShifted && mayPassOffset(Call),
           .IsAtomic = Way.IsAtomic,
           .Source = Named});
  }
}

void launch(Machine &M, const Invocation &Call, const LaunchShape &Shape) {
  runtimeOf(M).Seen.LaunchesReached.insert(Call.Site->getBeginLoc());
  M.raise(KernelLaunch{Call, Shape});
  editBacklog(M.Now).LastAllocation = nullptr;

  Work Queued{.Site = Call.Site, .Stream = Shape.Stream, .IsKernel = true};
  const kernel::Summary Unknown;
  const kernel::Summary &Summary =
      Call.Callee ? wholeOf(M).Kernels.of(*Call.Callee) : Unknown;
  const Polynomial *Count = likelyCount(M, Call, Shape);
  for (const auto &[Index, Way] : llvm::enumerate(Summary.Accesses))
    if (Way.Parameter < Call.Arguments.size() &&
        Way.Parameter < Call.Callee->getNumParams())
      applyAccess(M, Call, Way, Count, Index, Queued);
  for (const Argument &Given : Call.Arguments)
    if (const Origin *From = M.originOf(Given.Is.root());
        From && !From->isMemory())
      useHandle(M, *Call.Site, Given);
  // A library's view of a buffer is indexed by code that we do not read.
  for (const Argument &Given : Call.Arguments)
    if (const Binding *Data =
            Given.ByAddress &&
                    M.Whole.Unit.api().models().classOf(Given.Source->getType())
                ? M.Now.binding(M.Values.member(
                      M.target(Given.Is, Given.Source), part::Data))
                : nullptr)
      access(M, {.At = Call.Site,
                 .Pointer = {pointerIn(Given.Source), Data->Holds},
                 .By = Actor::Kernel});
  // A kernel that we cannot see is given a pointer in order to use it.
  if (!Summary.IsKnown)
    for (const Argument &Given : Call.Arguments)
      if (!Given.ByAddress && Given.Source->getType()->isPointerType())
        access(M, {.At = Call.Site,
                   .Pointer = {pointerIn(Given.Source), Given.Is},
                   .By = Actor::Kernel});
  for (const kernel::Summary::Global &Global : Summary.Globals) {
    const Place *At = M.variable(*Global.Variable);
    if (const Binding *Bound = M.Now.binding(At);
        Bound && Bound->Holds.Pointer && !Global.Writes)
      access(M, {.At = Call.Site,
                 .Pointer = {nullptr, Bound->Holds},
                 .By = Actor::Kernel,
                 .Route = {.Variable = Global.Variable->getName()}});
    if (spaceOf(M, At->Root) == Space::Managed)
      Queued.Touches.push_back({.At = At,
                                .Bytes = M.bytesAround(At),
                                .IsGuess = true,
                                .Writes = Global.Writes});
  }

  for (const Touch &Each : Queued.Touches)
    if (Each.Writes)
      for (const Binding &Old : bindingsAround(M.Now, Each.At))
        if (!Old.Holds.Pointer ||
            spaceOf(M, Old.Holds.root()) == Space::Pageable)
          M.Now.Store.set({Old.At, M.fresh(Call.Site, {}, Old.At->Id)});
  enqueue(M, std::move(Queued));
}

static Dimensions dimensionsAt(Machine &M, const models::Operand *Operand,
                               const Invocation &Call) {
  const Argument *First = Operand ? Call.argument(Operand->At) : nullptr;
  if (!First)
    return {};
  Dimensions Found = dimensionsOf(M, *First);
  if (!First->ByAddress && !Call.Site->isTypeDependent())
    for (const int Axis : {1, 2})
      if (const Argument *Next = Call.argument(Operand->At + Axis))
        Found[Axis] = Next->Is.Number;
  return Found;
}

/// The kernel's arguments, from an array of their addresses.
static void unpack(Machine &M, const Argument &Array, Invocation &Start) {
  const Place *First = M.target(Array.Is, Array.Source);
  const auto *Variable =
      dyn_cast_or_null<VarDecl>(facts::namedBy(*Array.Source));
  const auto *List =
      dyn_cast_or_null<InitListExpr>(Variable ? Variable->getInit() : nullptr);
  for (const auto &[Index, Parameter] :
       llvm::enumerate(Start.Callee->parameters())) {
    const Place *Entry = M.Values.shifted(
        First, M.Values.scale(M.sizeOf(M.Ast.VoidPtrTy).Number, Index));
    const Value Address = M.load(Entry, M.Ast.VoidPtrTy);
    const Expr *Source = Array.Source;
    if (List && Index < List->getNumInits())
      Source = pointerIn(List->getInit(Index));
    const QualType Type = Parameter->getType();
    Start.Arguments.push_back(
        Type->isRecordType()
            ? Argument{Source, Address, true}
            : Argument{Source, M.load(M.target(Address, Parameter), Type)});
  }
}

/// The shape in a cudaLaunchConfig_t, which begins with the grid, the block,
/// the shared bytes and the stream.
static LaunchShape shapeIn(Machine &M, const Argument &Config) {
  LaunchShape Shape{.Stream = M.target({}, Config.Source)->Root};
  const QualType Type = facts::elementOf(Config.Source->getType());
  const RecordDecl *Record = Type.isNull() ? nullptr : Type->getAsRecordDecl();
  if (!Record)
    return Shape;
  const SmallVector<const FieldDecl *> Fields(Record->fields());
  if (Fields.size() < 4 ||
      models::classify(Fields[0]->getType()) != models::Class::Dim3)
    return Shape;
  auto Member = [&](size_t Index) {
    return M.Values.member(M.target(Config.Is, Config.Source), Fields[Index]);
  };
  return {dimensionsIn(M, Member(0), Fields[0]->getType()),
          dimensionsIn(M, Member(1), Fields[1]->getType()),
          M.load(Member(2), Fields[2]->getType()).Number,
          streamOf(M, M.load(Member(3), Fields[3]->getType()), *Config.Source)};
}

void launchByApi(Machine &M, const models::Function &Known,
                 const Invocation &Call) {
  const Argument *Array = Call.argument(Known, models::Role::KernelArguments);
  const Argument *First =
      Call.argument(Known, models::Role::FirstKernelArgument);
  const Argument *Kernel = Call.argument(Known, models::Role::Kernel);
  const Symbol *Named = Kernel ? valueOf(M, *Kernel).root() : nullptr;
  Invocation Start{.Site = Call.Site};
  if (Named && Named->Is == Symbol::Kind::Static)
    Start.Callee = dyn_cast_or_null<FunctionDecl>(Named->Declaration);
  if (Start.Callee && Array)
    unpack(M, *Array, Start);
  for (const Argument *Each = First; Each && Each != Call.Arguments.end();
       ++Each)
    Start.Arguments.push_back({Each->Source, valueOf(M, *Each),
                               Each->Source->getType()->isRecordType()});

  if (const Argument *Config = Call.argument(Known, models::Role::LaunchConfig))
    return launch(M, Start, shapeIn(M, *Config));
  const Argument *Shared = Call.argument(Known, models::Role::SharedBytes);
  launch(M, Start,
         {dimensionsAt(M, Known.find(models::Role::Grid), Call),
          dimensionsAt(M, Known.find(models::Role::Block), Call),
          Shared ? Shared->Is.Number : nullptr, streamOfCall(M, Known, Call)});
}

} // namespace cudatidy::flow
