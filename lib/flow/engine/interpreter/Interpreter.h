// Runs a function's syntax tree on symbolic values.
//
// Statements take and give sets of states, which are merged as they go. An
// expression works on the one state in the Machine. Where it could go several
// ways it takes the first, and is evaluated again for each of the others.

#ifndef CUDA_TIDY_FLOW_ENGINE_INTERPRETER_INTERPRETER_H
#define CUDA_TIDY_FLOW_ENGINE_INTERPRETER_INTERPRETER_H

#include "facts/Call.h"
#include "facts/Syntax.h"
#include "flow/engine/Effects.h"
#include "flow/engine/Machine.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

namespace cudatidy::flow {

class Interpreter {
public:
  Interpreter(Machine &M, Effects &Outside) : M(M), Outside(Outside) {}

  /// Follows a function from its start, knowing nothing of its callers.
  /// Returns false for a function of another file that took too long, or went
  /// too deep: nothing that it found can be trusted.
  bool runOutermost(const facts::FunctionTraits &Traits,
                    uint64_t LinkedAllowance);
  uint64_t linkedSteps() const { return Linked.Steps; }

private:
  // Paths.cpp: forks, joins and the budget.
  struct Path {
    State End;
    Value Result;
  };
  using Paths = std::vector<Path>;
  struct Choice {
    const void *Site;
    Paths Options;
    size_t Taken = 0;
  };
  struct Replay {
    clang::SourceLocation At;
    std::vector<Choice> Choices;
    size_t Next = 0;
  };
  struct Split {
    States True, False;
  };
  /// Evaluates one full expression, once for each way that it can go.
  Paths forEachPath(const State &Start, clang::SourceLocation At,
                    llvm::function_ref<Value()> Evaluate);
  States step(States In, clang::SourceLocation At,
              llvm::function_ref<void()> Evaluate);
  Split split(States In, clang::SourceLocation At,
              llvm::function_ref<bool()> Test);
  Split split(States In, const clang::Expr &Condition);
  /// Continues on one of the paths that \p Make gives, which it calls only
  /// once.
  Value choose(const void *Site, llvm::function_ref<Paths()> Make);
  /// Runs statements in the middle of an expression.
  void continueWith(const void *Site, llvm::function_ref<States(States)> Run);
  void mergeStates(States &All);
  /// Counts one step. False, with the path ended, if it must not be taken.
  bool spend();
  bool isHurried() const;
  bool isExhausted() const;

  // Conditions.cpp
  bool branch(const clang::Expr &Condition, Value Tested);
  bool holds(const clang::Expr &Condition);
  /// For && and ||.
  bool holds(facts::Binary Logical);

  // Statements.cpp
  States run(const clang::Stmt *S, States In);
  /// Jumps land in blocks and at labels, but not in a branch or loop.
  bool enters(const State &Each, const clang::Stmt *S);
  States runActive(const clang::Stmt &S, States In);
  States runBlock(const clang::CompoundStmt &Block, States In);
  /// Null if a jump to \p Target does not land in the block.
  const clang::Stmt *holderOf(const clang::Stmt *Target,
                              const clang::CompoundStmt &Block);
  States runSequence(const clang::CompoundStmt &Block, States In);
  States runIf(const clang::IfStmt &If, States In);
  States runSwitch(const clang::SwitchStmt &Switch, States In);
  States runTry(const clang::CXXTryStmt &Try, States In);
  States runReturn(const clang::ReturnStmt &Return, States In);
  States declare(const clang::VarDecl &Variable, States In);
  /// Ends the variables that the statements declare.
  States leaveScope(llvm::ArrayRef<const clang::Stmt *> Declaring, States In,
                    clang::SourceLocation End);
  void crossHole(llvm::ArrayRef<llvm::StringRef> Names, const clang::Stmt &At,
                 States &All);

  // Loops.cpp
  struct Loop;
  States runLoop(const clang::Stmt &S, States In);
  States runRangeLoop(const clang::CXXForRangeStmt &For, States In);
  void probeFirstTurn(const Loop &Shape, const States &In);
  States runTurns(const Loop &Shape, States In);
  States runTurn(const Loop &Shape, States In, States &Left);

  // Expressions.cpp
  Value value(const clang::Expr &Wrapped);
  Value valueOfBare(const clang::Expr &E);
  Value valueOfCast(const clang::CastExpr &Cast);
  Value valueOfUnary(const clang::Expr &E, facts::Unary Operator);
  Value valueOfBinary(const clang::Expr &E, facts::Binary Operator);
  Value valueOfLeaf(const clang::Expr &E);
  Value valueOfOther(const clang::Expr &E);
  std::optional<Value> valueOfConstant(const clang::ValueDecl &Named);
  /// Evaluates what is not understood for its effects, and lets it all escape.
  Value giveUpOn(const clang::Expr &E);

  // Places.cpp
  const Place *place(const clang::Expr &Wrapped);
  const Place *placeOfName(const clang::Expr &E, const clang::ValueDecl &Named);
  const Place *placeOfMember(const clang::MemberExpr &Member);
  const Place *objectOf(const clang::Expr &Base, bool IsArrow);
  const Place *assign(const clang::Expr &E, facts::Binary Operator);
  /// Increments or decrements, and gives the old value.
  Value stepVariable(const Place *At, facts::Unary Operator);
  Value read(const clang::Expr &E, const Place *From);
  void touch(const clang::Expr &E, const Place *At, bool Writes);

  // Objects.cpp
  void initialize(const Place *Into, clang::QualType Type,
                  const clang::Expr *Initializer);
  void construct(const Place *Into, const clang::Expr &Wrapped);
  void constructByCall(const Place *Into, const clang::CXXConstructExpr &E);
  void constructFromList(const Place *Into, clang::QualType Type,
                         llvm::ArrayRef<const clang::Expr *> Items,
                         const clang::Expr &Whole);
  void constructLambda(const Place *Into, const clang::LambdaExpr &Lambda);
  void fill(const Place *Into, clang::QualType Type, Value With,
            unsigned Depth = 0);
  const Place *materialize(const clang::Expr &E, bool IsExtended = false);
  void destroy(const Place *Object, clang::QualType Type);
  States destroyMembers(const Place *Object, const clang::CXXRecordDecl &Class,
                        States In);
  Value runNew(const clang::CXXNewExpr &New);
  void runDelete(const clang::CXXDeleteExpr &Delete);

  // Calls.cpp
  Value call(const facts::Call &Viewed, const Place *Into);
  Value runConfigured(const clang::CUDAKernelCallExpr &Configured);
  const clang::FunctionDecl *resolveCallee(const facts::Call &Viewed);
  void evaluateSelf(const facts::Call &Viewed, Invocation &Call);
  void evaluateArguments(llvm::ArrayRef<const clang::Expr *> Given,
                         Invocation &Call,
                         const models::Function *Known = nullptr);
  Value invoke(const Invocation &Call);

  // Frames.cpp
  bool isWorthFollowing(const Invocation &Call);
  States follow(const Invocation &Call, const Place *Result);
  void bindParameters(Frame &Callee, const Invocation &Call);
  void bindCaptures(Frame &Callee);
  void adoptResults(const Invocation &Call, const State &End,
                    const Place *Result);
  States runFunction(State Start);
  void initializeGlobals();
  void enterFromFramework();

  Machine &M;
  Effects &Outside;
  Replay *Replaying = nullptr;
  uint64_t Steps = 0, Budget = 0;
  /// Code of other files, with all that it calls, has a small budget of its
  /// own, and takes nothing from the file's.
  struct {
    uint64_t Steps = 0, Allowance = 0;
    bool IsRunning = false, IsRoot = false, IsAbandoned = false;

    bool isSpent() const { return Steps > Allowance; }
  } Linked;

  /// The pointers from outside that the code has followed with no test.
  llvm::DenseSet<const Symbol *> Trusted;
  /// For a label or case in a block: the statement of the block that holds it.
  llvm::DenseMap<std::pair<const clang::Stmt *, const clang::Stmt *>,
                 const clang::Stmt *>
      Holders;
  unsigned Nesting = 0, LoopDepth = 0, TryDepth = 0;
};

/// Passes over parentheses and other nodes that only wrap an expression.
const clang::Expr &unwrap(const clang::Expr &E);

/// Whether a value of this type is built in a place rather than computed.
bool isAggregate(clang::QualType Type);

/// Moves the states that satisfy \p Test out of \p From.
States takeIf(States &From, llvm::function_ref<bool(const State &)> Test);

inline void append(States &To, States More) {
  llvm::move(More, std::back_inserter(To));
}

} // namespace cudatidy::flow

#endif
