#include "flow/checkers/WrongStreams.h"
#include "facts/Syntax.h"
#include "flow/checkers/CommonEntries.h"
#include "flow/effects/Streams.h"
#include "models/Derive.h"
#include "clang/AST/ASTLambda.h"

using namespace clang;

namespace cudatidy::flow {

using models::Action;
using Evidence = WrongStream::Evidence;

namespace {
/// A finding that a wait would still take back: a function that waits for its
/// work on the default stream has put it there on purpose.
struct Unwaited {
  Finding *Of;
  const Context *Owner;

  bool operator==(const Unwaited &) const = default;
};

/// The latest work of a function on a buffer.
struct LatestWork {
  const Symbol *Of;
  const Symbol *Stream;
  const Expr *Site;
  const Context *Owner;
  bool Writes;

  bool operator==(const LatestWork &) const = default;
};
} // namespace

WrongStreams::WrongStreams(Machine &M) : Checker(M) {
  hear(&WrongStreams::onEnqueue);
  hear(&WrongStreams::onApiCall);
  hear(&WrongStreams::onRunEnd);
}

static bool copiesAndWaits(const models::Function *Known) {
  return Known && Known->When == models::Timing::Blocking &&
         (Known->Does == Action::Copy || Known->Does == Action::CopyByStruct);
}

void WrongStreams::onApiCall(const ApiCall &Event) {
  if (copiesAndWaits(&Event.Known))
    OnDefault.insert(Event.Call.Site->getBeginLoc());
  const Argument *Stream =
      Event.Call.argument(Event.Known, models::Role::Stream);
  const bool WaitsForOther = Event.Known.Does == Action::WaitForStream &&
                             Stream && !Stream->Is.constant();
  if (!copiesAndWaits(&Event.Known) &&
      !llvm::is_contained({Action::WaitForDevice, Action::WaitForStream,
                           Action::WaitForEvent, Action::StreamWaitsForEvent},
                          Event.Known.Does))
    return;
  if (!recall<CommonEntries<LatestWork>>().All.empty())
    remember(CommonEntries<LatestWork>());
  if (!WaitsForOther && !M.Now.IsOnErrorPath)
    for (const Unwaited &Each : recall<CommonEntries<Unwaited>>().All)
      for (const Frame *In = M.Current; In; In = In->Caller)
        if (In->Where == Each.Owner)
          Each.Of->At = {};
}

/// Whether the default stream does not keep \p Queued in order with \p Stream,
/// as far as we know, and no race between them is in view.
bool WrongStreams::needsOwnOrder(const Symbol *Stream,
                                 const Work &Queued) const {
  if (!Stream || isDefaultStream(Stream) || M.Now.hasFailed(M.Values, Stream) ||
      (isBlocking(M, Stream) == true && !wholeOf(M).HasPerThreadStreams))
    return false;
  return llvm::none_of(queueOf(M.Now), [&](const Work &Earlier) {
    return !precedes(M, Earlier, Queued.Stream) &&
           llvm::any_of(Earlier.Touches, [&](const Touch &Theirs) {
             return llvm::any_of(Queued.Touches, [&](const Touch &Mine) {
               return Mine.At->Root == Theirs.At->Root;
             });
           });
  });
}

Finding *WrongStreams::reportWork(WrongStream Fault, const Expr &At,
                                  const Frame &Owner) {
  const bool IsOwnFault = Fault.Is != Evidence::Framework;
  Finding *Made = reportAt(std::move(Fault), At.getBeginLoc(), {});
  if (!Made)
    return nullptr;
  addCallers(Made->Way, *M.Current, Owner.Function);
  llvm::erase_if(Made->Way,
                 [&](const Step &Each) { return Each.At == Made->At; });
  if (!IsOwnFault)
    Made->blame(Owner.Function->getLocation());
  remember(recall<CommonEntries<Unwaited>>().with({Made, Owner.Where}));
  return Made;
}

static bool isLeftOut(const Expr &Argument, const ASTContext &Ast) {
  return isa<CXXDefaultArgExpr>(Argument) ||
         (!Argument.isValueDependent() &&
          Argument.IgnoreParenCasts()->isNullPointerConstant(
              const_cast<ASTContext &>(Ast), Expr::NPC_NeverValueDependent));
}

void WrongStreams::offerStream(Finding &Made, const Expr &Site,
                               const ParmVarDecl &Stream) {
  const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&Site);
  const CallExpr *Call =
      Launch ? Launch->getConfig() : dyn_cast<CallExpr>(&Site);
  if (!Call || Stream.getName().empty() ||
      Stream.getDeclContext() != M.Current->Function)
    return;
  const models::Function *Known =
      Launch ? nullptr : M.Whole.Unit.describe(Site);
  const models::Operand *Slot =
      Known ? Known->find(models::Role::Stream) : nullptr;
  const unsigned Position = Slot ? Slot->At : 3;
  if ((!Launch && !Slot) || Position + 1 != Call->getNumArgs() ||
      !isLeftOut(*Call->getArg(Position), M.Ast))
    return;
  unsigned Last = Position;
  while (Last > 0 && Call->getArg(Last)->isDefaultArgument())
    --Last;
  if (!Launch && Last + 1 < Position)
    return;
  const Expr &Old = *Call->getArg(Last);
  const std::string New =
      (Last == Position ? ""
                        : sourceText(Old, M.Ast).str() +
                              (Last + 1 < Position ? ", 0, " : ", ")) +
      Stream.getName().str();
  bool IsShadowed = false;
  facts::forEachStatement(*M.Current->Function, [&](const Stmt &S) {
    if (const auto *Declares = dyn_cast<DeclStmt>(&S))
      IsShadowed |= llvm::any_of(Declares->decls(), [&](const Decl *Each) {
        return isa<NamedDecl>(Each) &&
               cast<NamedDecl>(Each)->getDeclName() == Stream.getDeclName();
      });
  });
  need(Old, New);
  offerFix(Made, Old, New, !IsShadowed);
}

/// Whether the code chooses between the stream and the default one.
static bool isAlternativeTo(const Frame &In, const ParmVarDecl &Stream) {
  bool Names = false;
  if (const IfStmt *Choice = In.Under.Branch)
    facts::forEachStatement(
        In.Under.Outcome ? Choice->getElse() : Choice->getThen(),
        [&](const Stmt &S) {
          Names |=
              isa<DeclRefExpr>(S) && cast<DeclRefExpr>(S).getDecl() == &Stream;
        });
  return Names;
}

void WrongStreams::judgeByCallers(const Work &Queued) {
  const Expr *Blamed = Queued.Site;
  const Frame *Owner = M.Current;
  for (const Frame *In = M.Current; In; In = In->Caller) {
    // The callers show what a function is given.
    if (!In->Caller && !In->IsEntryPoint)
      return;
    for (const ParmVarDecl *Parameter : In->Function->parameters()) {
      if (models::roleOfType(Parameter->getType().getNonReferenceType()) !=
          models::Role::Stream)
        continue;
      const Value Given = M.valueOfParameter(*In, *Parameter);
      const auto *Passed = llvm::find_if(In->Given, [&](const auto &Each) {
        return Each.Parameter == Parameter;
      });
      const bool IsPassedZero = Given.isZero() && Passed != In->Given.end();
      if (IsPassedZero && isLeftOut(*Passed->Source, M.Ast)) {
        Blamed = In->Call;
        Owner = In->Caller;
        continue;
      }
      // A caller that only hands on its own stream has chosen nothing.
      if (IsPassedZero &&
          isa_and_present<ParmVarDecl>(facts::namedBy(*Passed->Source)))
        continue;
      if (needsOwnOrder(streamIn(M, Given), Queued) &&
          !isAlternativeTo(*In, *Parameter))
        if (Finding *Made = reportWork(
                {Evidence::Parameter, nameOfCall(*Blamed),
                 In->Function->getNameAsString(), Parameter->getLocation()},
                *Blamed, *In))
          offerStream(*Made, *Blamed, *Parameter);
      return;
    }
  }
  if (llvm::none_of(M.Origins,
                    [](const Origin &Each) { return Each.IsOfFramework; }))
    return;
  // A dispatch macro's lambdas are part of the function that holds them.
  while (Owner->Caller && isLambdaCallOperator(Owner->Function))
    Owner = Owner->Caller;
  reportWork({Evidence::Framework, nameOfCall(*Blamed)}, *Blamed, *Owner);
}

// A member or a global stream is evidence only by the work that goes there.
void WrongStreams::judgeByNeighbours(const Work &Queued) {
  using Latest = CommonEntries<LatestWork>;
  const bool IsOnDefault = isDefaultStream(Queued.Stream);
  // A library's handle from elsewhere may well be on the default one.
  const Place *Holder = IsOnDefault ? nullptr : Queued.Stream->LoadedFrom;
  if (!IsOnDefault && (!Holder || !Holder->Part.empty()))
    return;
  for (const Touch &Each : Queued.Touches) {
    const LatestWork *Earlier = recall<Latest>().find(Each.At->Root);
    if (Earlier && Earlier->Owner == M.Current->Where &&
        isDefaultStream(Earlier->Stream) != IsOnDefault &&
        (Earlier->Writes || Each.Writes) && !M.Current->Caller &&
        M.Current->IsEntryPoint &&
        needsOwnOrder(IsOnDefault ? Earlier->Stream : Queued.Stream, Queued)) {
      const Expr &Stray = *(IsOnDefault ? Queued.Site : Earlier->Site);
      const Expr &Other = *(IsOnDefault ? Earlier->Site : Queued.Site);
      reportWork({Evidence::OtherWork, nameOfCall(Stray), nameOfCall(Other),
                  Other.getBeginLoc()},
                 Stray, *M.Current);
    }
    if (!M.Current->Caller)
      remember(recall<Latest>().with({Each.At->Root, Queued.Stream, Queued.Site,
                                      M.Current->Where, Each.Writes}));
  }
}

void WrongStreams::onEnqueue(const Enqueue &Event) {
  const Work &Queued = Event.Queued;
  const bool IsOnDefault = Queued.Stream == streamIn(M, M.Values.zero()) ||
                           Queued.Stream == legacyStream(M);
  if (IsOnDefault)
    OnDefault.insert(Queued.Site->getBeginLoc());
  if (Queued.RecordsEvent ||
      copiesAndWaits(M.Whole.Unit.describe(*Queued.Site)) ||
      M.Now.IsOnErrorPath || M.Current->Function->isMain())
    return;
  if (IsOnDefault)
    judgeByCallers(Queued);
  else if (!recall<CommonEntries<Unwaited>>().All.empty())
    remember(CommonEntries<Unwaited>());
  judgeByNeighbours(Queued);
}

// Moving only some of the work would take it out of order with the rest.
void WrongStreams::onRunEnd(const RunEnd &) {
  for (const Finding &Each : Found.Made)
    if (Each.Fix && Each.Fix->IsSafe)
      OnDefault.erase(Each.At);
  for (Finding &Each : Found.Made)
    if (Each.Fix)
      Each.Fix->IsSafe &= OnDefault.empty();
}

} // namespace cudatidy::flow
