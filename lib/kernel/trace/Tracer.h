// The symbolic interpreter behind trace().

#ifndef CUDA_TIDY_KERNEL_TRACE_TRACER_H
#define CUDA_TIDY_KERNEL_TRACE_TRACER_H

#include "kernel/DeviceCall.h"
#include "kernel/trace/HostValues.h"
#include "kernel/trace/Induction.h"
#include "kernel/trace/State.h"
#include "kernel/trace/Trace.h"
#include "kernel/trace/Types.h"
#include "clang/AST/ExprCXX.h"
#include <map>
#include <set>

namespace cudatidy::kernel {

/// Runs both arms of every branch and merges them, so it visits a statement
/// once for each call. Like the summaries, it goes by use and not by casts:
/// value() loads from the object that an expression names, place() does not.
class Tracer {
public:
  Tracer(const facts::Unit &Unit, const Setting &Under, int64_t &Budget,
         Trace &Out)
      : Unit(Unit), Under(Under), Budget(Budget), Out(Out), Make(Out.Make),
        Layout(Unit.context()),
        Host(Out.Make, Under.From, Under.Fixed, Under.Sizes) {}

  void traceKernel(const clang::FunctionDecl &Kernel);
  void setGeometry();

private:
  using Action = llvm::function_ref<void()>;

  /// Where break and continue lead.
  struct Jumps {
    Jumps *Outer = nullptr;
    bool IsLoop = false;
    std::vector<State> Breaks, Continues;
  };

  struct Frame {
    const clang::FunctionDecl *Function = nullptr;
    Frame *Caller = nullptr;
    Scalar This;
    /// Whether returning from here ends the thread.
    bool IsLast = false;
    unsigned Depth = 0;
    clang::SourceLocation CalledAt;
    std::map<const clang::ValueDecl *, Scalar> Addresses;
    std::vector<std::pair<State, Value>> Returns;
    Jumps *Innermost = nullptr;
    /// In an overloaded operator: its use, which stands for its accesses.
    clang::SourceLocation UsedAt;
  };

  struct Loop {
    const clang::Stmt *Whole = nullptr, *Variable = nullptr, *Body = nullptr;
    const clang::Expr *Condition = nullptr, *Increment = nullptr;
    bool TestsFirst = true;
    /// The variable of a range-based loop.
    const clang::Stmt *Element = nullptr;
  };

  /// What an earlier visit has shown of a loop.
  struct LoopFacts {
    /// The variables that it changes, its callers' included.
    std::set<const clang::ValueDecl *> Assigned;
    /// Whether it both waits and touches the memory that is to be ordered.
    bool Waits = false;
    bool IsGeometric = false;
  };

  /// A point to which the trace can be taken back.
  struct Checkpoint {
    State Then;
    Formula IsAlive;
    size_t Events, Tests, Returns, Exits, Loops, NarrowSteps;
    unsigned Departures;
  };

  /// A constexpr function, and constants for all its parameters.
  using LookUp = std::pair<const clang::FunctionDecl *, std::vector<int64_t>>;

  /// The result of an assignment, an increment or a decrement.
  struct Update {
    Scalar Target;
    Value Result;
  };

  // Entry.cpp: the launch's geometry and arguments.
  Scalar argument(const clang::ParmVarDecl &Parameter, unsigned Position,
                  const Leaf &Part);
  Formula builtin(BuiltinVariable Variable, unsigned Axis);
  Value builtinVector(BuiltinVariable Variable);

  // Statements.cpp.
  void run(const clang::Stmt *S, bool IsLast = false);
  void runBlock(const clang::CompoundStmt &Block, bool IsLast);
  void runIf(const clang::IfStmt &If);
  void runSwitch(const clang::SwitchStmt &Switch);
  void runReturn(const clang::ReturnStmt &Return, bool IsLast);
  void runJump(bool IsContinue);
  void noteExit(clang::SourceLocation At);
  Site siteOf(clang::SourceLocation At) const;
  void runAssembly(const clang::GCCAsmStmt &Assembly);
  void declare(const clang::VarDecl &Variable);
  void branch(Formula Condition, clang::SourceLocation At, Action Then,
              Action Else);
  State split(Formula Condition, clang::SourceLocation At, bool IsLoop);
  void rejoin(const State &Entry, size_t PendingAtEntry);
  size_t pendingJumps() const;
  void leave();
  void stop();
  bool mayHideWait(clang::SourceLocation From, clang::SourceLocation To) const;
  Event &emit(Event::Kind Is, clang::SourceLocation At);
  bool spend();

  // Loops.cpp.
  void runLoop(const Loop &Each);
  void runOnce(const clang::Stmt *Body);
  Formula turn(const Loop &Each, Jumps &Exits, bool Tests = true);
  void summarise(const Loop &Each, LoopFacts &Facts);
  void close(Induction &Turns, const Checkpoint &Entry);
  void noteLoop(const Loop &Each, Induction &Turns, const Checkpoint &Entry,
                const State &Start, Formula Condition);
  void finishLoop(const Checkpoint &Entry);
  void unroll(const Loop &Each, const LoopFacts &Facts);
  void forgetChanges(const State &Since, const State &Until);
  Checkpoint checkpoint() const;
  void rollBack(const Checkpoint &To);

  // Memory.cpp.
  Scalar newLocal() { return {NextLocal++, Make.constant(0)}; }
  Scalar temporary(const Value &Initial);
  Scalar newBuffer(Buffer Made, clang::QualType Element);
  Scalar arrayBuffer(const clang::VarDecl &Variable, Buffer::Kind Is);
  Scalar carve(const clang::VarDecl &Variable, Scalar From);
  Scalar adopt(Scalar Pointer, const clang::Expr &Source);
  Buffer *bufferOf(Scalar Pointer);
  Scalar variable(const clang::ValueDecl &Variable);
  Scalar staticVariable(const clang::VarDecl &Variable);
  Scalar member(Scalar Object, const clang::FieldDecl &Field);
  Scalar self();
  Scalar offset(Scalar Pointer, Formula Bytes);
  Formula sizeOf(clang::QualType Type, Scalar Within = {});
  Value load(Scalar From, clang::QualType Type, clang::SourceLocation At);
  void store(Scalar To, clang::QualType Type, const Value &New,
             clang::SourceLocation At);
  Event *access(Event::Kind Is, Scalar Address, clang::QualType Type,
                clang::SourceLocation At);

  // Expressions.cpp.
  Value value(const clang::Expr &Wrapped);
  Scalar place(const clang::Expr &Wrapped);
  Value bind(clang::QualType To, const clang::Expr &E);
  Formula test(const clang::Expr &E);
  std::optional<Scalar> named(const clang::Expr &E);
  std::optional<Update> update(const clang::Expr &E);
  std::optional<Value> fixedValue(const clang::Expr &E);
  std::optional<Value> openValue(const clang::Expr &E);
  Value valueOfBinary(const BinaryOperation &Operator);
  Value valueOfUnary(const UnaryOperation &Operator);
  Value valueOfCast(const clang::CastExpr &Cast);
  Value valueOfChoice(const clang::ConditionalOperator &Choice, bool AsAddress);
  Value valueOfList(const clang::InitListExpr &List);
  Value valueOfLambda(const clang::LambdaExpr &Lambda);
  Value valueOfOther(const clang::Expr &E);

  // Arithmetic.cpp.
  Formula unknown(clang::QualType Type);
  Formula number(Scalar Of, clang::QualType Type = {});
  Formula truth(Scalar Of, clang::QualType Type);
  Formula unwrapped(Formula Number, clang::QualType Type);
  Formula opaque(int64_t Function, Formula First, Formula Second, Range Bounds);
  Scalar convert(Scalar Of, clang::QualType From, clang::QualType To);
  Scalar combine(clang::BinaryOperatorKind Is, Scalar Left,
                 clang::QualType LeftType, Scalar Right,
                 clang::QualType RightType);
  Scalar combinePointers(clang::BinaryOperatorKind Is, Scalar Left,
                         clang::QualType LeftType, Scalar Right,
                         clang::QualType RightType);
  Formula combineIntegers(clang::BinaryOperatorKind Is, Formula Left,
                          clang::QualType LeftType, Formula Right,
                          clang::QualType RightType);

  // NarrowSteps.cpp.
  void noteArithmetic(Formula Exact, const clang::Expr &Left,
                      const clang::Expr &Right);
  void noteConversion(Formula Exact, const clang::CastExpr &Cast);
  void noteVariable(const clang::VarDecl &Variable, Formula Given);
  void noteStep(Scalar Pointer, Formula Index);

  // BrokenCode.cpp.
  bool differsOnDevice(const clang::FunctionDecl &Function);
  Formula valueNamed(llvm::StringRef Name);
  Formula guessFromText(clang::SourceLocation Begin, clang::SourceLocation End);

  // Calls.cpp.
  Value call(const DeviceCall &Call, bool IsLast = false);
  Value construct(const clang::CXXConstructExpr &Construction);
  Value enter(const DeviceCall &Call, Scalar This, bool IsLast);
  Value runFunction(Frame &Inner);
  void initialise(const clang::CXXConstructorDecl &Constructor);
  std::optional<Value> callIntrinsic(const DeviceCall &Call);
  Value callUnknown(const DeviceCall &Call);
  Formula passTo(const DeviceCall &Call, unsigned Position);
  bool mayWait(const DeviceCall &Call) const;

  // Groups.cpp: cooperative groups.
  std::optional<Value> callOnGroup(const DeviceCall &Call);
  Formula groupValue(Intrinsic::Kind Asked, int64_t Group);
  Value groupVector(Intrinsic::Kind Asked, int64_t Group);
  Value meetInGroup(const DeviceCall &Call, Intrinsic Does, int64_t Group,
                    llvm::ArrayRef<Formula> Operands);

  // Cooperation.cpp: the other calls by which threads work together.
  std::optional<Value> cooperate(const DeviceCall &Call);
  Value callInWarp(const DeviceCall &Call);
  Value exchange(const DeviceCall &Call, Intrinsic::Kind Does, Formula Mask,
                 llvm::ArrayRef<Formula> Operands);
  Value callAtomic(const DeviceCall &Call);
  Value copyBytes(const DeviceCall &Call);
  std::optional<Value> callBlockCollective(const DeviceCall &Call);
  std::optional<Value> callBlockGenerator(const DeviceCall &Call);
  void noteUse(Formula Operand);

  const facts::Unit &Unit;
  const Setting &Under;
  int64_t &Budget;
  Trace &Out;
  Formulas &Make;
  Types Layout;
  HostValues Host;

  State Now;
  /// Whether the thread has not left the kernel. One that has goes on as a
  /// ghost, which keeps such threads apart from those that a branch diverts.
  Formula IsAlive = nullptr;
  /// How many returns from the kernel were seen.
  unsigned Departures = 0;
  Frame *Current = nullptr;
  unsigned NextLocal = FirstLocal;
  unsigned Nesting = 0;
  std::map<const clang::Decl *, Scalar> Statics;
  /// For a local array: its position in Trace::Buffers.
  std::map<unsigned, unsigned> LocalArrays;
  /// The buffers that carve() and adopt() have made.
  std::map<std::pair<const clang::Decl *, Formula>, Scalar> Derived;
  /// What a template leaves open, by what it is a member of and by its name.
  std::map<std::pair<const void *, const void *>, Formula> OpenValues;
  /// The values that were last made in 32 bits.
  llvm::DenseMap<Formula, NarrowStep> Narrow;
  /// Where each local pointer was last assigned.
  std::map<Cell::Address, clang::SourceLocation> MovedAt;
  /// The first buffer in each of the launch's allocations.
  std::map<unsigned, unsigned> Allocations;
  /// The integer behind a floating-point number that is made of an index.
  Replacements Converted;
  /// The latest event that gave each result whose use is of interest.
  llvm::DenseMap<Formula, size_t> Givers;
  std::map<const clang::Stmt *, LoopFacts> Loops;
  /// Those that gave constants, and did nothing else.
  std::map<LookUp, Value> LookedUp;
  std::map<const clang::FunctionDecl *, bool> TestsArchitecture;
};

} // namespace cudatidy::kernel

#endif
