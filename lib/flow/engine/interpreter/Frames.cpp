// Follows calls into their bodies, and decides which are worth following.

#include "facts/Linked.h"
#include "flow/engine/Merge.h"
#include "flow/engine/Naming.h"
#include "flow/engine/Scrutiny.h"
#include "flow/engine/interpreter/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::flow {

constexpr unsigned MaxCallDepth = 12;
constexpr uint64_t StepsPerNode = 50;
/// A function this small is followed for its result: a getter, a rounding.
constexpr unsigned SmallFunction = 120;

/// A helper may test a status or a new pointer.
static bool isWatched(const Machine &M, const Symbol *Root) {
  if (!Root)
    return false;
  const Origin *From = M.originOf(Root);
  return Root->Is == Symbol::Kind::Status || M.Around.isWatched(Root) ||
         (From && From->By == Origin::Source::Allocator && Root->Made &&
          !From->IsTested && !From->IsUsed);
}

static bool leadsToWatched(const Machine &M, const Argument &Given,
                           unsigned Depth = 2) {
  const Symbol *Root = Given.Is.root();
  return isWatched(M, Root) ||
         (Root && Depth > 0 &&
          llvm::any_of(M.Now.bindingsOf(Root), [&](const Binding &Inside) {
            return leadsToWatched(M, {nullptr, Inside.Holds}, Depth - 1);
          }));
}

bool Interpreter::isWorthFollowing(const Invocation &Call) {
  const facts::FunctionTraits &Callee = *M.Whole.Calls.of(Call.Callee);
  for (const Frame *Outer = M.Current; Outer; Outer = Outer->Caller)
    if (Outer->Function == Callee.Function)
      return false;
  const bool IsSmall = Callee.Size <= SmallFunction && !Callee.HasLoop;
  const bool Matters =
      M.Around.matters(Callee) || leadsToWatched(M, Call.Self) ||
      llvm::any_of(
          Call.Arguments,
          [&](const Argument &Given) { return leadsToWatched(M, Given); }) ||
      llvm::any_of(Callee.NamedMembers, [&](const ValueDecl *Named) {
        const auto *Global = dyn_cast<VarDecl>(Named);
        return Global && leadsToWatched(M, {nullptr, M.Values.pointerTo(
                                                         M.variable(*Global))});
      });
  // An error check or a getter is always worth its few steps.
  const bool ChecksStatus =
      llvm::any_of(Call.Arguments, [](const Argument &Given) {
        return Given.Is.root() && Given.Is.root()->Is == Symbol::Kind::Status;
      });
  if (Linked.isSpent() && !ChecksStatus &&
      (Linked.IsRunning || (facts::isLinked(*Callee.Function) && !IsSmall))) {
    if (Matters)
      M.noteLimit("steps in code of other files");
    return false;
  }
  if (!Matters)
    return IsSmall && !isExhausted() &&
           M.Current->Depth < (Callee.Effects ? 4 : MaxCallDepth);
  if (M.Current->Depth >= MaxCallDepth) {
    Linked.IsAbandoned |= Linked.IsRoot;
    if (Linked.IsRoot)
      M.noteLimit("steps in code of other files");
    else
      M.noteLimit("levels of calls");
    return false;
  }
  if (!isExhausted())
    return true;
  M.Reached.IsCutShort = true;
  return false;
}

void Interpreter::bindCaptures(Frame &Callee) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee.Function);
  if (!Method || !Method->getParent()->isLambda() || !Callee.This)
    return;
  llvm::DenseMap<const ValueDecl *, FieldDecl *> Captures;
  FieldDecl *OuterThis = nullptr;
  Method->getParent()->getCaptureFields(Captures, OuterThis);
  const Place *Closure = Callee.This;
  auto PlaceOf = [&](const FieldDecl *Field, bool IsIndirect) {
    const Place *At = M.Values.member(Closure, Field);
    return IsIndirect ? M.target(M.load(At, M.Ast.VoidPtrTy), Field) : At;
  };
  // In the order of the fields, so that symbols are numbered the same each run.
  for (const FieldDecl *Field : Method->getParent()->fields())
    for (const auto &[Variable, Holder] : Captures)
      if (Holder == Field)
        Callee.Aliases[Variable] =
            PlaceOf(Field, Field->getType()->isReferenceType());
  Callee.This = OuterThis
                    ? PlaceOf(OuterThis, OuterThis->getType()->isPointerType())
                    : nullptr;
}

void Interpreter::bindParameters(Frame &Callee, const Invocation &Call) {
  // A file answers for all that it hands to another, members included.
  const bool LeavesFile =
      facts::areInTwoFiles(*Callee.Function, *Callee.Caller->Function);
  for (const auto &[Parameter, Given] :
       llvm::zip(Callee.Function->parameters(), Call.Arguments)) {
    examine(Given.Is);
    if (Given.ByAddress)
      Callee.Aliases[Parameter] = M.target(Given.Is, Given.Source);
    else
      M.store(M.variable(*Parameter), Given.Is);
    Callee.Given.push_back({Given.Source, Given.Is, Parameter});
    constexpr size_t MostMembers = 32;
    if (const Symbol *Root = Given.Is.root();
        Root && !M.Around.isOutOfReach(Root))
      for (const Binding &Inside :
           M.Now.bindingsOf(Root).take_front(MostMembers))
        if (Inside.Holds.root() &&
            (!Inside.At->Parent || Inside.At->Part == part::Data || LeavesFile))
          Callee.Given.push_back({Given.Source, Inside.Holds});
  }
  // Variadic arguments go where we do not follow them.
  for (const Argument &Extra : llvm::drop_begin(
           Call.Arguments, std::min<size_t>(Callee.Function->getNumParams(),
                                            Call.Arguments.size())))
    M.escape(Extra.Is);
  if (Call.Self.Source && Call.Self.Is.root() &&
      !Call.Self.Is.root()->isLocal())
    Callee.Given.push_back({Call.Self.Source, Call.Self.Is});
}

// What a wrapper allocates and hands out is, to its caller, allocated by it.
void Interpreter::adoptResults(const Invocation &Call, const State &End,
                               const Place *Result) {
  const FunctionDecl *Wrapper = M.Whole.Unit.definition(Call.Callee);
  unsigned Count = 0;
  auto Adopt = [&](const Place *Holder, const Argument *Through) {
    const Binding *Bound = Holder ? End.binding(Holder) : nullptr;
    const Symbol *Root = Bound ? Bound->Holds.root() : nullptr;
    Origin *From = Root ? Root->Made : nullptr;
    if (From && Root->Is == Symbol::Kind::Status)
      From->StatusAt = Call.Site->getBeginLoc();
    if (!From || Root->Is != Symbol::Kind::Allocation ||
        From->AskedIn != Wrapper || (!Through && From->HeldIn))
      return;
    // A function that fills a whole array is no wrapper.
    if (Through &&
        llvm::any_of(End.bindingsOf(Holder->Root), [&](const Binding &Other) {
          const Symbol *Sibling = Other.Holds.root();
          return Other.At->IsSymbolic && Sibling && Sibling->Made &&
                 Sibling->Made->AskedIn == Wrapper;
        }))
      return;
    From->At = Through && Count++ ? Through->Source->getBeginLoc()
                                  : Call.Site->getBeginLoc();
    From->AskedIn = M.Current->Function;
    From->HandedOutBy.emplace_back(Wrapper, From->At);
    From->CallName = Wrapper->getNameAsString() + "(...)";
    if (!Through)
      From->Name.clear();
    else
      From->Name = Through->ByAddress ? spell(Through->Source, M.Ast)
                                      : spellTarget(Through->Source, M.Ast);
  };
  Adopt(Result, nullptr);
  for (const Argument &Given : Call.Arguments)
    Adopt(M.Values.target(Given.Is), &Given);
}

States Interpreter::follow(const Invocation &Call, const Place *Result) {
  const FunctionDecl *Function = M.Whole.Unit.definition(Call.Callee);
  Frame Callee{.Function = Function,
               .Caller = M.Current,
               .Call = Call.Site,
               .Where = M.Values.context(M.Values.context(M.Where, Call.key()),
                                         Function),
               .Depth = M.Current->Depth + 1,
               .This = isa<CXXConstructorDecl>(Function)
                           ? Call.Into
                           : M.Values.target(Call.Self.Is),
               .Result = Result};
  const bool WasOnErrorPath = M.Now.IsOnErrorPath;
  States Ends;
  {
    const llvm::SaveAndRestore<const Frame *> Inner(M.Current, &Callee);
    const llvm::SaveAndRestore Where(M.Where, Callee.Where);
    const llvm::SaveAndRestore Whose(
        Linked.IsRunning, Linked.IsRunning || facts::isLinked(*Function));
    bindCaptures(Callee);
    bindParameters(Callee, Call);
    if (Call.Site) {
      // What the arguments have overwritten is the caller's loss.
      const llvm::SaveAndRestore Outer(M.Current, Callee.Caller);
      M.collectLost(Call.Site->getBeginLoc(), false);
    }
    Ends = runFunction(M.Now);
  }
  // Failures differ only in how far they got, which matters little from here.
  States Failed = takeIf(Ends, [&](const State &Each) {
    return Each.IsOnErrorPath && !WasOnErrorPath && Each.isRunning();
  });
  for (const State &Each : llvm::drop_begin(Failed, Failed.empty() ? 0 : 1))
    join(M, Failed.front(), Each);
  if (!Failed.empty()) {
    // A caller that ignores the failure goes on at no fault of this path's.
    Failed.front().IsOnErrorPath = Function->getReturnType()->isVoidType();
    Ends.push_back(std::move(Failed.front()));
  }
  mergeStates(Ends);
  if (Call.Site)
    for (const State &End : Ends)
      adoptResults(Call, End, Result);
  return Ends;
}

States Interpreter::runFunction(State Start) {
  const FunctionDecl &Function = *M.Current->Function;
  const Place *This = M.Current->This;
  const SourceLocation End = Function.getBody()->getEndLoc();
  M.Whole.Unparsed.scan(Function);
  if (M.Reached.Followed.insert(&Function))
    Budget += StepsPerNode * M.Whole.Calls.of(&Function)->Size;
  States All{std::move(Start)};
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function);
  if (Constructor && This) {
    if (!Constructor->isDelegatingConstructor() && M.Current->Caller &&
        !This->Root->isGlobal())
      All = step(std::move(All), End, [&] {
        for (const FieldDecl *Field : Constructor->getParent()->fields())
          if (Field->getType()->isPointerType() &&
              !M.Now.binding(M.Values.member(This, Field)))
            M.store(M.Values.member(This, Field), Value());
      });
    for (const CXXCtorInitializer *Each : Constructor->inits())
      All = step(std::move(All), Each->getSourceLocation(), [&] {
        const Place *Into = This;
        if (const IndirectFieldDecl *Nested = Each->getIndirectMember())
          for (const NamedDecl *Link : Nested->chain())
            Into = M.Values.member(Into, cast<FieldDecl>(Link));
        else if (const FieldDecl *Field = Each->getMember())
          Into = M.Values.member(Into, Field);
        if (const FieldDecl *Field = Each->getAnyMember())
          initialize(Into, Field->getType(), Each->getInit());
        else
          construct(This, *Each->getInit());
      });
  }
  All = run(Function.getBody(), std::move(All));
  M.Reached.IsCutShort |= std::erase_if(All, [](const State &Each) {
                            return Each.Going.Is == Jump::Kind::Goto;
                          }) != 0;

  for (State &Each : All) {
    M.Now = std::move(Each);
    for (const ParmVarDecl *Parameter : Function.parameters())
      M.drop(M.variable(*Parameter)->Root);
    M.collectLost(End, true);
    if (M.Now.Going.Is == Jump::Kind::Return)
      M.Now.Going = {};
    if (Constructor && This && M.Now.isRunning() && !M.Now.IsOnErrorPath)
      M.raise(ConstructorEnd{This});
    Each = std::move(M.Now);
  }
  if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&Function);
      Destructor && This)
    All = destroyMembers(This, *Destructor->getParent(), std::move(All));
  return All;
}

void Interpreter::initializeGlobals() {
  for (const VarDecl *Global : M.Whole.Calls.namedGlobals()) {
    const VarDecl *Definition = Global->getDefinition();
    Definition = Definition
                     ? Definition
                     : const_cast<VarDecl *>(Global)->getActingDefinition();
    if (!Definition || !Definition->getType()->isPointerType() ||
        Definition->isStaticLocal() || !M.Around.isOrdinary(*Definition))
      continue;
    const Expr *Initializer = Definition->getInit();
    Expr::EvalResult Constant;
    if (!Initializer ||
        (!Initializer->isValueDependent() &&
         Initializer->EvaluateAsRValue(Constant, M.Ast) &&
         Constant.Val.isLValue() && Constant.Val.isNullPointer()))
      M.Now.Store.set({M.variable(*Global), M.Values.zero()});
  }
}

void Interpreter::enterFromFramework() {
  Invocation Call{.Callee = M.Current->Function};
  for (const ParmVarDecl *Parameter : Call.Callee->parameters()) {
    const Place *Alias = M.Current->Aliases.lookup(Parameter);
    Call.Arguments.push_back(
        {nullptr, M.Values.pointerTo(Alias ? Alias : M.variable(*Parameter)),
         true});
  }
  Outside.enter(Call);
}

bool Interpreter::runOutermost(const facts::FunctionTraits &Traits,
                               uint64_t LinkedAllowance) {
  const FunctionDecl &Function = *Traits.Function;
  Linked.Allowance = LinkedAllowance;
  Linked.IsRunning = Linked.IsRoot = facts::isLinked(Function);
  M.Where = M.Values.context(nullptr, &Function);
  Frame First{.Function = &Function,
              .Where = M.Where,
              .IsEntryPoint = Traits.Callers.empty(),
              .IsOperator = M.Whole.Entries.of(Function) != nullptr,
              .Result = M.Values.place(M.Values.symbol(Symbol::Kind::Temporary,
                                                       M.Where, &Function))};
  M.Current = &First;
  auto Unknown = [&](const void *Site) {
    return M.Values.place(M.Values.symbol(Symbol::Kind::Opaque, M.Where, Site,
                                          0, {1, Range::Max}));
  };
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
      Method && !Method->isStatic())
    First.This = Unknown(Method);
  bindCaptures(First);
  for (const ParmVarDecl *Parameter : Function.parameters()) {
    const QualType Type = Parameter->getType();
    if (Type->isReferenceType() || Type->isRecordType()) {
      First.Aliases[Parameter] = Unknown(Parameter);
      First.Aliases[Parameter]->Root->Declaration = Parameter;
      continue;
    }
    // Callers in this unit may keep to rules that the function relies on.
    const bool IsFree = First.IsEntryPoint && Type->isIntegerType();
    M.store(M.variable(*Parameter),
            M.fresh(Parameter, Type, 0,
                    IsFree ? Symbol::Kind::Input : Symbol::Kind::Opaque));
  }
  if (First.IsOperator)
    enterFromFramework();
  if (Function.isMain()) {
    // Not all that a main function of another file calls may be in view.
    if (!Linked.IsRoot)
      initializeGlobals();
    if (!Function.param_empty())
      M.Now.Facts.assume(
          M.Values,
          M.Values.apply(
              Op::LessEqual,
              M.load(M.variable(*Function.getParamDecl(0)), {}).Number,
              M.Values.zero()),
          false);
  }

  for (State &End : runFunction(M.Now)) {
    M.Now = std::move(End);
    const Binding *Returned = M.Now.binding(First.Result);
    const Value Code = Returned ? Returned->Holds : Value();
    examine(Code);
    if (const Symbol *Root = Code.root();
        Root && isa_and_present<VarDecl>(homeOf(*Root).Declaration))
      M.escape(Code);
    if (Function.isMain() && M.Now.isRunning())
      M.raise(ProcessEnd{Function.getBody()->getEndLoc(), Code});
  }
  M.Now = {};
  M.raise(RunEnd{});
  M.Current = nullptr;
  return !Linked.IsAbandoned;
}

} // namespace cudatidy::flow
