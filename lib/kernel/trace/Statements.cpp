#include "kernel/trace/Tracer.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::kernel {

constexpr unsigned MaxNesting = 400;

bool Tracer::spend() {
  Out.WasCutShort |= --Budget < 0 || Nesting > MaxNesting;
  return !Out.WasCutShort;
}

Site Tracer::siteOf(SourceLocation At) const {
  if (Current->UsedAt.isValid())
    At = Current->UsedAt;
  return {At, At == Current->CalledAt ? SourceLocation() : Current->CalledAt};
}

Event &Tracer::emit(Event::Kind Is, SourceLocation At) {
  Event &Made = Out.Events.emplace_back();
  Made.Is = Is;
  Made.At = siteOf(At).At;
  Made.CalledAt = siteOf(At).CalledAt;
  Made.Guard = Out.WasCutShort ? Make.constant(0) : Now.Guard;
  Made.IsAlive = IsAlive;
  if (Is == Event::Kind::BlockBarrier)
    Made.GoesOn = IsAlive;
  if (!Made.isAccess())
    Made.Tests.assign(Now.Tests);
  return Made;
}

void Tracer::run(const Stmt *S, bool IsLast) {
  llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (!S || Now.isDead() || !spend())
    return;
  if (const auto *E = dyn_cast<Expr>(S)) {
    if (std::optional<DeviceCall> Call = asDeviceCall(Unit, unwrap(*E)))
      call(*Call, IsLast);
    else
      value(*E);
    // What is called only for its effect may be a barrier of the whole grid.
    if (!Out.Events.empty() && Out.Events.back().Is == Event::Kind::Wait &&
        Out.Events.back().At == E->getBeginLoc() &&
        Out.Events.back().Does == Intrinsic::Kind::Unknown &&
        isa<CallExpr, RecoveryExpr>(unwrap(*E)) && !asBinary(unwrap(*E)))
      Out.Events.back().Reach = Scope::Grid;
  } else if (const auto *Block = dyn_cast<CompoundStmt>(S)) {
    runBlock(*Block, IsLast);
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
    for (const Decl *D : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        declare(*Variable);
  } else if (const auto *If = dyn_cast<IfStmt>(S)) {
    runIf(*If);
  } else if (const auto *For = dyn_cast<ForStmt>(S)) {
    run(For->getInit());
    runLoop({S, For->getConditionVariableDeclStmt(), For->getBody(),
             For->getCond(), For->getInc()});
  } else if (const auto *While = dyn_cast<WhileStmt>(S)) {
    runLoop({S, While->getConditionVariableDeclStmt(), While->getBody(),
             While->getCond()});
  } else if (const auto *Do = dyn_cast<DoStmt>(S)) {
    if (Unit.constantOf(*Do->getCond()) == 0)
      runOnce(Do->getBody());
    else
      runLoop({S, nullptr, Do->getBody(), Do->getCond(), nullptr, false});
  } else if (const auto *Ranged = dyn_cast<CXXForRangeStmt>(S)) {
    run(Ranged->getInit());
    run(Ranged->getRangeStmt());
    run(Ranged->getBeginStmt());
    run(Ranged->getEndStmt());
    runLoop({S, nullptr, Ranged->getBody(), Ranged->getCond(), Ranged->getInc(),
             true, Ranged->getLoopVarStmt()});
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(S)) {
    runSwitch(*Switch);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
    runReturn(*Return, IsLast);
  } else if (isa<BreakStmt, ContinueStmt>(S)) {
    runJump(isa<ContinueStmt>(S));
  } else if (const auto *Assembly = dyn_cast<GCCAsmStmt>(S)) {
    runAssembly(*Assembly);
  } else if (isa<GotoStmt, IndirectGotoStmt, SwitchCase>(S)) {
    // The thread is lost to the analysis, so nothing is said of it any more.
    leave();
  } else {
    for (const Stmt *Child : S->children())
      run(Child, IsLast);
  }
}

// An error, or a test of __CUDA_ARCH__, can drop a barrier from the tree.
bool Tracer::mayHideWait(SourceLocation From, SourceLocation To) const {
  const SourceManager &Sources = Unit.context().getSourceManager();
  if (From.isInvalid() || To.isInvalid())
    return false;
  auto [File, Begin] = Sources.getDecomposedExpansionLoc(From);
  auto [OtherFile, End] = Sources.getDecomposedExpansionLoc(To);
  if (File != OtherFile)
    return false;
  const StringRef Between = Sources.getBufferData(File).slice(Begin, End);
  return Between.contains_insensitive("sync") &&
         (Between.contains("__CUDA_ARCH") ||
          Unit.context().getDiagnostics().hasErrorOccurred());
}

void Tracer::runBlock(const CompoundStmt &Block, bool IsLast) {
  const unsigned FirstOwn = NextLocal;
  SourceLocation Previous = Block.getLBracLoc();
  auto MindGap = [&](SourceLocation Next) {
    if (Under.UnrollsWaits && mayHideWait(Previous, Next))
      emit(Event::Kind::Wait, Next).Reach = Scope::Grid;
  };
  for (const Stmt *Each : Block.body()) {
    MindGap(Each->getBeginLoc());
    run(Each, IsLast && Each == Block.body_back());
    Previous = Each->getEndLoc();
  }
  MindGap(Block.getRBracLoc());
  Now.dropFrom(FirstOwn);
}

void Tracer::declare(const VarDecl &Variable) {
  if (Variable.isInvalidDecl())
    emit(Event::Kind::Wait, Variable.getLocation());
  if (!Variable.hasLocalStorage() || Variable.hasAttr<CUDASharedAttr>())
    return;
  const Expr *Initial = Variable.getInit();
  const QualType Type = Variable.getType();
  Value Given = Initial ? bind(Type, *Initial)
                        : guessFromText(Variable.getLocation(), {});
  if (Initial)
    noteVariable(Variable, Given.scalar().Number);
  if (Under.SeparatesCarvedArrays && Type->isPointerType())
    Given = carve(Variable, Given.scalar());
  const Scalar Address = isReference(Type) ? Given.scalar() : temporary(Given);
  Current->Addresses[&Variable] = Address;
  if (Under.RecordsLocalArrays && Type->isArrayType())
    LocalArrays[Address.Object] =
        arrayBuffer(Variable, Buffer::Kind::Local).Object - 1;
}

State Tracer::split(Formula Condition, SourceLocation At, bool IsLoop) {
  if (!Condition->isConstant()) {
    Now.Tests.push_back(Out.Tests.size());
    Out.Tests.push_back({Condition, At, IsLoop});
  }
  State Otherwise = Now;
  Otherwise.Guard = Make.both(Now.Guard, Make.negate(Condition));
  Now.Guard = Make.both(Now.Guard, Condition);
  return Otherwise;
}

size_t Tracer::pendingJumps() const {
  size_t Count = Current->Returns.size();
  for (const Jumps *Each = Current->Innermost; Each; Each = Each->Outer)
    Count += Each->Breaks.size() + Each->Continues.size();
  return Count;
}

// Where no thread has jumped out, all that went in come out.
void Tracer::rejoin(const State &Entry, size_t PendingAtEntry) {
  if (pendingJumps() != PendingAtEntry)
    return;
  Now.Guard = Entry.Guard;
  Now.Tests = Entry.Tests;
}

void Tracer::branch(Formula Condition, SourceLocation At, Action Then,
                    Action Else) {
  if (Condition->isConstant())
    return Condition->is(0) ? Else() : Then();
  const State Entry{Now.Guard, Now.Tests};
  const size_t Pending = pendingJumps(), FirstEvent = Out.Events.size();
  State Other = split(Condition, At, false);
  Then();
  std::swap(Now, Other);
  const Formula AliveBefore = IsAlive;
  const size_t EndEvent = Out.Events.size();
  Else();
  // Threads that leave in the second arm keep no barrier of the first waiting.
  for (size_t Position = FirstEvent; Position < EndEvent; ++Position)
    if (Formula &GoesOn = Out.Events[Position].GoesOn)
      GoesOn = Make.both(GoesOn, addedSince(Make, IsAlive, AliveBefore));
  merge(Make, Now, Other);
  rejoin(Entry, Pending);
}

void Tracer::runIf(const IfStmt &If) {
  run(If.getInit());
  run(If.getConditionVariableDeclStmt());
  if (!If.getCond())
    return run(If.getElse());
  branch(
      test(*If.getCond()), If.getCond()->getExprLoc(),
      [&] { run(If.getThen()); }, [&] { run(If.getElse()); });
}

void Tracer::runSwitch(const SwitchStmt &Switch) {
  run(Switch.getInit());
  run(Switch.getConditionVariableDeclStmt());
  const Formula Chosen = number(value(*Switch.getCond()).scalar());
  std::map<const SwitchCase *, Formula> Matches;
  Formula MatchesNone = Make.constant(1);
  for (const SwitchCase *Each = Switch.getSwitchCaseList(); Each;
       Each = Each->getNextSwitchCase()) {
    if (const auto *Case = dyn_cast<CaseStmt>(Each)) {
      Matches[Case] = Make.apply(Op::Equal, Chosen,
                                 number(value(*Case->getLHS()).scalar()));
      MatchesNone = Make.both(MatchesNone, Make.negate(Matches[Case]));
    }
  }

  const State Entry = Now;
  const size_t Pending = pendingJumps();
  auto Admit = [&](Formula Condition) {
    State Before = std::exchange(Now, Entry);
    split(Condition, Switch.getCond()->getExprLoc(), false);
    merge(Make, Now, Before);
  };
  Jumps Exits{Current->Innermost, false};
  Current->Innermost = &Exits;
  Now.Guard = Make.constant(0);
  bool HasDefault = false;
  for (const Stmt *Each : Switch.getBody()->children()) {
    while (const auto *Label = dyn_cast_or_null<SwitchCase>(Each)) {
      HasDefault |= isa<DefaultStmt>(Label);
      Admit(Matches.contains(Label) ? Matches[Label] : MatchesNone);
      Each = Label->getSubStmt();
    }
    run(Each);
  }
  Current->Innermost = Exits.Outer;
  if (!HasDefault)
    Admit(MatchesNone);
  for (const State &Exit : Exits.Breaks)
    merge(Make, Now, Exit);
  rejoin(Entry, Pending);
}

void Tracer::leave() {
  ++Departures;
  IsAlive = Make.both(IsAlive, Make.negate(Now.Guard));
}

// An assertion about data would make everything after it depend on data.
void Tracer::stop() {
  if (!Now.Guard->dependsOn(FromUnsure))
    IsAlive = Make.both(IsAlive, Make.negate(Now.Guard));
}

void Tracer::runReturn(const ReturnStmt &Return, bool IsLast) {
  Value Result;
  if (const Expr *Returned = Return.getRetValue())
    Result = bind(Current->Function->getReturnType(), *Returned);
  if (Current->IsLast) {
    if (!IsLast) {
      noteExit(Return.getBeginLoc());
      leave();
    }
    return;
  }
  Current->Returns.emplace_back(Now, std::move(Result));
  Now.Guard = Make.constant(0);
}

void Tracer::noteExit(SourceLocation At) {
  if (Now.Tests.empty())
    return;
  const Event *Last = Out.Events.empty() ? nullptr : &Out.Events.back();
  const bool FollowsWrite =
      Last && Last->Guard == Now.Guard && Last->Is != Event::Kind::Read;
  Out.Exits.push_back({At, Out.Tests[Now.Tests.back()].Condition,
                       FollowsWrite ? Last->Offset : nullptr});
}

void Tracer::runJump(bool IsContinue) {
  Jumps *Target = Current->Innermost;
  while (Target && IsContinue && !Target->IsLoop)
    Target = Target->Outer;
  if (Target)
    (IsContinue ? Target->Continues : Target->Breaks).push_back(Now);
  Now.Guard = Make.constant(0);
}

void Tracer::runAssembly(const GCCAsmStmt &Assembly) {
  for (const Expr *Output : Assembly.outputs())
    if (const Scalar Target = place(*Output); Target.isLocal())
      store(Target, typeOf(*Output), {}, Output->getExprLoc());
  const Intrinsic::Kind Does = assemblyKind(Assembly.getAsmString());
  if (Does == Intrinsic::Kind::Wait)
    emit(Event::Kind::Wait, Assembly.getAsmLoc()).Reach =
        assemblyMaySignal(Assembly.getAsmString()) ? Scope::Grid : Scope::Block;
  else if (Does == Intrinsic::Kind::WarpExchange)
    emit(Event::Kind::Exchange, Assembly.getAsmLoc());
  else if (Does == Intrinsic::Kind::Stop)
    leave();
}

} // namespace cudatidy::kernel
