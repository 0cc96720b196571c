// Blocks, branches, jumps and declarations.

#include "flow/engine/Merge.h"
#include "flow/engine/Scrutiny.h"
#include "flow/engine/interpreter/Interpreter.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::flow {

using Kind = Jump::Kind;

static const Stmt *labelledBy(const Stmt &S) {
  if (const auto *Label = dyn_cast<LabelStmt>(&S))
    return Label->getSubStmt();
  if (const auto *Case = dyn_cast<SwitchCase>(&S))
    return Case->getSubStmt();
  const auto *Attributed = dyn_cast<AttributedStmt>(&S);
  return Attributed ? Attributed->getSubStmt() : nullptr;
}

/// As in `CHECK(status, return nullptr)`, but not in a block or a lambda that a
/// dispatch macro is given.
static bool isWholeArgument(const Stmt &Jump, const SourceManager &Sources) {
  const SourceLocation At = Jump.getBeginLoc();
  return Sources.isMacroArgExpansion(At) &&
         Sources.isAtStartOfImmediateMacroExpansion(At);
}

/// A jump that a macro holds or is given is how an error check gives up.
static States jump(States In, Kind Is, const Stmt &From,
                   const SourceManager &Sources, const Stmt *Target = nullptr) {
  const bool IsErrorCheck = (Is == Kind::Return || Is == Kind::Goto) &&
                            (Sources.isMacroBodyExpansion(From.getBeginLoc()) ||
                             isWholeArgument(From, Sources));
  for (State &Each : In)
    if (Each.isRunning()) {
      Each.Going = {Is, Target, From.getBeginLoc()};
      Each.IsOnErrorPath |= IsErrorCheck;
    }
  return In;
}

bool Interpreter::enters(const State &Each, const Stmt *S) {
  if (Each.Going.Is != Kind::Goto)
    return Each.isRunning();
  while (S && S != Each.Going.Target && !isa<CompoundStmt>(S))
    S = labelledBy(*S);
  return S && (S == Each.Going.Target ||
               holderOf(Each.Going.Target, cast<CompoundStmt>(*S)));
}

States Interpreter::run(const Stmt *S, States In) {
  if (!S)
    return In;
  States Active =
      takeIf(In, [&](const State &Each) { return enters(Each, S); });
  if (Active.empty())
    return In;
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  M.Now.Going = {};
  if (spend())
    append(In, runActive(*S, std::move(Active)));
  return In;
}

States Interpreter::runActive(const Stmt &S, States In) {
  const SourceManager &Sources = M.Ast.getSourceManager();
  if (const Stmt *Inner = labelledBy(S)) {
    for (State &Each : In)
      if (Each.Going.Target == &S)
        Each.Going = {};
    mergeStates(In);
    return run(Inner, std::move(In));
  }
  if (const auto *E = dyn_cast<Expr>(&S))
    return step(std::move(In), S.getBeginLoc(), [&] {
      M.Statement = &unwrap(*E);
      // Naming an object is not reading it.
      E->isGLValue() ? void(place(*E)) : void(value(*E));
    });
  switch (S.getStmtClass()) {
  case Stmt::CompoundStmtClass:
    return runBlock(cast<CompoundStmt>(S), std::move(In));
  case Stmt::DeclStmtClass:
    for (const Decl *Each : cast<DeclStmt>(S).decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Each))
        In = declare(*Variable, std::move(In));
    return In;
  case Stmt::IfStmtClass:
    return runIf(cast<IfStmt>(S), std::move(In));
  case Stmt::SwitchStmtClass:
    return runSwitch(cast<SwitchStmt>(S), std::move(In));
  case Stmt::ForStmtClass:
  case Stmt::WhileStmtClass:
  case Stmt::DoStmtClass:
    return runLoop(S, std::move(In));
  case Stmt::CXXForRangeStmtClass:
    return runRangeLoop(cast<CXXForRangeStmt>(S), std::move(In));
  case Stmt::CXXTryStmtClass:
    return runTry(cast<CXXTryStmt>(S), std::move(In));
  case Stmt::ReturnStmtClass:
    return jump(runReturn(cast<ReturnStmt>(S), std::move(In)), Kind::Return, S,
                Sources);
  case Stmt::BreakStmtClass:
    return jump(std::move(In), Kind::Break, S, Sources);
  case Stmt::ContinueStmtClass:
    return jump(std::move(In), Kind::Continue, S, Sources);
  case Stmt::GotoStmtClass:
    return jump(std::move(In), Kind::Goto, S, Sources,
                cast<GotoStmt>(S).getLabel()->getStmt());
  case Stmt::CapturedStmtClass:
    return run(cast<CapturedStmt>(S).getCapturedStmt(), std::move(In));
  case Stmt::IndirectGotoStmtClass:
  case Stmt::CoroutineBodyStmtClass:
    M.Reached.IsCutShort = true;
    return {};
  default:
    // Such as an OpenMP directive, whose statement runs as it is written.
    for (const Stmt *Child : S.children())
      In = run(Child, std::move(In));
    return In;
  }
}

void Interpreter::crossHole(ArrayRef<StringRef> Names, const Stmt &At,
                            States &All) {
  auto IsNamed = [&](const ValueDecl *Declared) {
    return Declared && Declared->getIdentifier() &&
           llvm::is_contained(Names, Declared->getName());
  };
  if (!Names.empty() && facts::isJumpKeyword(Names.front()))
    std::erase_if(All, [](const State &Each) { return Each.isRunning(); });
  for (State &Each : All) {
    if (Names.empty() || !Each.isRunning())
      continue;
    M.Now = std::move(Each);
    Outside.runUnparsed(llvm::filter_to_vector(
        M.Whole.Calls.of(M.Current->Function)->NamedMembers, IsNamed));
    for (const Binding &Bound : M.Now.Store.items()) {
      if (!IsNamed(Bound.At->Field) && !IsNamed(Bound.At->Root->variable()))
        continue;
      M.escape(Bound.Holds);
      const Resource *Held = M.Now.resource(Bound.Holds.root());
      if (Bound.Holds.isUndefined() || Bound.Holds.isZero() ||
          (Held && Held->isGone()))
        M.store(Bound.At, M.fresh(&At, {}, Bound.At->Id));
    }
    Each = std::move(M.Now);
  }
}

const Stmt *Interpreter::holderOf(const Stmt *Target,
                                  const CompoundStmt &Block) {
  if (Holders.try_emplace({&Block, nullptr}).second)
    for (const Stmt *Child : Block.body())
      for (SmallVector<const Stmt *> Open{Child}; !Open.empty();) {
        const Stmt *Next = Open.pop_back_val();
        if (const auto *Inner = dyn_cast<CompoundStmt>(Next)) {
          llvm::append_range(Open, Inner->body());
        } else if (const Stmt *Labelled = labelledBy(*Next)) {
          Holders[{&Block, Next}] = Child;
          Open.push_back(Labelled);
        }
      }
  return Holders.lookup({&Block, Target});
}

States Interpreter::runSequence(const CompoundStmt &Block, States In) {
  // States on their way elsewhere wait here, so that no statement sorts them.
  States Leaving;
  llvm::MapVector<const Stmt *, States> Jumping;
  auto SetAside = [&] {
    for (State &Each :
         takeIf(In, [](auto &Each) { return !Each.isRunning(); })) {
      const Stmt *Holder = Each.Going.Is == Kind::Goto
                               ? holderOf(Each.Going.Target, Block)
                               : nullptr;
      (Holder ? Jumping[Holder] : Leaving).push_back(std::move(Each));
    }
  };
  SetAside();
  for (const Stmt *Child : Block.body()) {
    crossHole(M.Whole.Unparsed.at(*Child, false), *Child, In);
    if (auto *Arriving = Jumping.find(Child); Arriving != Jumping.end())
      append(In, std::exchange(Arriving->second, {}));
    In = run(Child, std::move(In));
    SetAside();
    mergeStates(In);
  }
  crossHole(M.Whole.Unparsed.at(Block, true), Block, In);
  for (auto &[Holder, GoingBack] : Jumping)
    append(In, std::move(GoingBack));
  append(In, std::move(Leaving));
  return In;
}

States Interpreter::runBlock(const CompoundStmt &Block, States In) {
  auto GoesBack = [&](const State &Each) {
    return Each.Going.Is == Kind::Goto && holderOf(Each.Going.Target, Block);
  };
  States Out = runSequence(Block, std::move(In));
  // A backward goto makes a loop, of which one more turn is followed.
  if (States Again = takeIf(Out, GoesBack); !Again.empty()) {
    const llvm::SaveAndRestore Turn(M.Where,
                                    M.Values.context(M.Where, &Block, 1));
    Again = runSequence(Block, std::move(Again));
    M.Reached.IsCutShort |= Out.empty() && llvm::all_of(Again, GoesBack);
    std::erase_if(Again, GoesBack);
    append(Out, std::move(Again));
  }
  return leaveScope({Block.body_begin(), Block.body_end()}, std::move(Out),
                    Block.getEndLoc());
}

static bool needsDestruction(QualType Type) {
  return !Type->isDependentType() && !Type->isIncompleteType() &&
         Type.isDestructedType() == QualType::DK_cxx_destructor;
}

States Interpreter::declare(const VarDecl &Variable, States In) {
  if (Variable.hasGlobalStorage())
    return In;
  return step(std::move(In), Variable.getLocation(), [&] {
    const Place *Into = M.variable(Variable);
    if (Variable.isNRVOVariable() && Variable.getType()->isRecordType()) {
      initialize(M.Current->Result, Variable.getType(), Variable.getInit());
      return;
    }
    if (Variable.isInvalidDecl())
      return;
    initialize(Into, Variable.getType(), Variable.getInit());
    if (needsDestruction(Variable.getType()))
      M.Now.Store.set({M.Values.member(Into, part::Alive), M.Values.zero()});
    // A cleanup function, or the destructor of a type that we do not know.
    if (Variable.hasAttr<CleanupAttr>() ||
        (Variable.getType()->isDependentType() &&
         !Variable.getType()->isPointerType()))
      M.edit(Into->Root).IsExposed = true;
  });
}

States Interpreter::leaveScope(ArrayRef<const Stmt *> Declaring, States In,
                               SourceLocation End) {
  SmallVector<const VarDecl *> Variables;
  for (const Stmt *Each : Declaring) {
    while (Each && labelledBy(*Each))
      Each = labelledBy(*Each);
    if (const auto *Declaration = dyn_cast_or_null<DeclStmt>(Each))
      for (const Decl *Declared : Declaration->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(Declared);
            Variable && Variable->hasLocalStorage())
          Variables.push_back(Variable);
  }
  if (Variables.empty())
    return In;
  States Out;
  for (State &Start : In) {
    const Jump Going = std::exchange(Start.Going, {});
    States Ends{std::move(Start)};
    for (const VarDecl *Variable : llvm::reverse(Variables))
      if (needsDestruction(Variable->getType()))
        Ends = step(std::move(Ends), End, [&] {
          const Place *Object = M.variable(*Variable);
          if (M.Now.binding(M.Values.member(Object, part::Alive)))
            destroy(Object, Variable->getType());
        });
    for (State &Each : Ends) {
      M.Now = std::move(Each);
      M.Now.Going = Going;
      for (const VarDecl *Variable : Variables) {
        const Place *Object = M.variable(*Variable);
        if (const Resource *Known = M.Now.resource(Object->Root);
            Known && Known->IsExposed)
          M.escapeContents(Object);
        M.drop(Object->Root);
      }
      M.collectLost(End, true);
      Out.push_back(std::move(M.Now));
    }
  }
  return Out;
}

/// Whether a branch makes a call that, for all we know, never returns.
static bool mayEndProcess(const Stmt *Branch, const facts::Unit &Unit) {
  if (const auto *Block = dyn_cast_or_null<CompoundStmt>(Branch))
    return llvm::any_of(Block->body(), [&](const Stmt *Each) {
      return mayEndProcess(Each, Unit);
    });
  const auto *Last = dyn_cast_or_null<Expr>(Branch);
  const std::optional<facts::Call> Call =
      Last ? facts::asCall(unwrap(*Last)) : std::nullopt;
  if (!Call || Unit.describe(*Call->Whole) ||
      isa<CUDAKernelCallExpr>(Call->Whole))
    return false;
  if (!Call->Callee || Call->Callee->isImplicit())
    return llvm::none_of(Call->Arguments, [&](const Expr *Given) {
      return Unit.describe(unwrap(*Given->IgnoreImpCasts()));
    });
  return Unit.isProjectCode(*Call->Callee) && !Unit.definition(Call->Callee) &&
         Call->Callee->getReturnType()->isVoidType();
}

/// Whether a branch is where an error-check macro cleans up and gives up.
static bool isMacroGivingUp(const IfStmt &If, const SourceManager &Sources) {
  const auto *Block = dyn_cast_or_null<CompoundStmt>(If.getThen());
  const Stmt *Last = Block ? Block->body_back() : nullptr;
  return isa_and_present<ReturnStmt, GotoStmt>(Last) &&
         Sources.isMacroBodyExpansion(If.getBeginLoc()) &&
         Sources.isMacroBodyExpansion(Last->getBeginLoc());
}

static void record(States &Taking, const IfStmt &Branch, bool Outcome) {
  for (State &Each : Taking)
    Each.Trail = std::make_shared<Decision>(Decision{
        Each.Trail, &Branch, Outcome, Each.Trail ? Each.Trail->Length + 1 : 1});
}

States Interpreter::runIf(const IfStmt &If, States In) {
  In = run(If.getInit(), std::move(In));
  In = run(If.getConditionVariableDeclStmt(), std::move(In));
  Split Ways = If.getCond() ? split(std::move(In), *If.getCond())
                            : Split{{}, std::move(In)};
  if (!Ways.True.empty() && !Ways.False.empty() &&
      If.getBeginLoc().isFileID()) {
    record(Ways.True, If, true);
    record(Ways.False, If, false);
  }
  if (isMacroGivingUp(If, M.Ast.getSourceManager()))
    for (State &Each : Ways.True)
      Each.IsOnErrorPath = true;
  auto CountKept = [](const State &Each) {
    return llvm::count_if(Each.Resources,
                          [](auto &Known) { return Known.Is == Life::Owned; }) -
           llvm::count_if(Each.Resources,
                          [](auto &Known) { return Known.isGone(); });
  };
  const bool MayGiveUp = !Ways.True.empty() && !Ways.False.empty() &&
                         mayEndProcess(If.getThen(), M.Whole.Unit);
  const auto KeptBefore = MayGiveUp ? CountKept(Ways.True.front()) : 0;
  auto RunArm = [&](bool Outcome, States Taking) {
    const llvm::SaveAndRestore Inside(
        M.Current->Under, If.getElse() && If.getBeginLoc().isFileID()
                              ? Arm{&If, Outcome}
                              : M.Current->Under);
    return run(Outcome ? If.getThen() : If.getElse(), std::move(Taking));
  };
  States Out = RunArm(true, std::move(Ways.True));
  // Cleaning up and then calling an unknown function is how programs give up.
  if (MayGiveUp)
    std::erase_if(Out, [&](const State &Each) {
      return Each.isRunning() && CountKept(Each) < KeptBefore;
    });
  append(Out, RunArm(false, std::move(Ways.False)));
  return leaveScope({If.getInit(), If.getConditionVariableDeclStmt()},
                    std::move(Out), If.getEndLoc());
}

States Interpreter::runSwitch(const SwitchStmt &Switch, States In) {
  In = run(Switch.getInit(), std::move(In));
  In = run(Switch.getConditionVariableDeclStmt(), std::move(In));
  States Out = takeIf(In, [](const State &Each) { return !Each.isRunning(); });
  States Entering;
  for (const State &Start : In)
    for (auto &[Rest, Tested] : forEachPath(Start, Switch.getBeginLoc(), [&] {
           return value(*Switch.getCond());
         })) {
      examine(Tested);
      M.raise(Fork{M.Values.numberOf(Tested)});
      const Stmt *Default = nullptr;
      bool MayMiss = true;
      const State Before = Rest;
      for (const SwitchCase *Label = Switch.getSwitchCaseList();
           Label && Rest.isRunning(); Label = Label->getNextSwitchCase()) {
        const auto *Case = dyn_cast<CaseStmt>(Label);
        Default = Case ? Default : Label;
        if (!Case)
          continue;
        State Matching = Before;
        if (Expr::EvalResult Constant;
            !Case->getRHS() && !Case->getLHS()->isValueDependent() &&
            Case->getLHS()->EvaluateAsInt(Constant, M.Ast)) {
          const Polynomial *Distance = M.Values.subtract(
              M.Values.numberOf(Tested),
              M.Values.number(
                  Constant.Val.getInt().extOrTrunc(64).getSExtValue()));
          MayMiss &= Rest.Facts.assume(M.Values, Distance, true);
          if (!Matching.Facts.assume(M.Values, Distance, false))
            continue;
        }
        Matching.Going = {Kind::Goto, Case, Switch.getBeginLoc()};
        Entering.push_back(std::move(Matching));
      }
      if (Default && MayMiss && Rest.isRunning()) {
        Rest.Going = {Kind::Goto, Default, Switch.getBeginLoc()};
        Entering.push_back(std::move(Rest));
      } else if (MayMiss && !Switch.isAllEnumCasesCovered()) {
        Out.push_back(std::move(Rest));
      }
    }
  for (State &Each : run(Switch.getBody(), std::move(Entering))) {
    if (Each.Going.Is == Kind::Break)
      Each.Going = {};
    Out.push_back(std::move(Each));
  }
  return leaveScope({Switch.getInit(), Switch.getConditionVariableDeclStmt()},
                    std::move(Out), Switch.getEndLoc());
}

States Interpreter::runTry(const CXXTryStmt &Try, States In) {
  ++TryDepth;
  States Out = run(Try.getTryBlock(), std::move(In));
  --TryDepth;
  States Thrown = takeIf(
      Out, [](const State &Each) { return Each.Going.Is == Kind::Throw; });
  for (State &Each : Thrown)
    Each.Going = {};
  merge(M, Thrown, true);
  for (unsigned Index = 0; Index != Try.getNumHandlers(); ++Index)
    append(Out, run(Try.getHandler(Index)->getHandlerBlock(), Thrown));
  return Out;
}

States Interpreter::runReturn(const ReturnStmt &Return, States In) {
  const Expr *Result = Return.getRetValue();
  const VarDecl *InPlace = Return.getNRVOCandidate();
  if (!Result || (InPlace && InPlace->isNRVOVariable() &&
                  InPlace->getType()->isRecordType()))
    return In;
  return step(std::move(In), Return.getBeginLoc(), [&] {
    initialize(M.Current->Result, M.Current->Function->getReturnType(), Result);
  });
}

} // namespace cudatidy::flow
