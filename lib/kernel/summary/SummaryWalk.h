// One walk through a kernel and its helpers that fills in its summary.

#ifndef CUDA_TIDY_KERNEL_SUMMARY_SUMMARYWALK_H
#define CUDA_TIDY_KERNEL_SUMMARY_SUMMARYWALK_H

#include "kernel/DeviceCall.h"
#include "kernel/Summary.h"
#include "kernel/summary/Origins.h"
#include "clang/AST/ExprCXX.h"
#include <map>

namespace cudatidy::kernel {

/// Templates and broken code lack the casts that mark a load, so the walk goes
/// by use: value() reads the object that an expression names, place() does not.
class SummaryWalk {
public:
  SummaryWalk(const facts::Unit &Unit, Summary &Result)
      : Unit(Unit), Result(Result) {}

  void walkKernel(const clang::FunctionDecl &Kernel);

private:
  enum class Use : uint8_t { Read, Write, Update, Atomic };

  struct Frame {
    const clang::FunctionDecl *Function = nullptr;
    Frame *Caller = nullptr;
    Places This;
    std::map<const clang::ValueDecl *, Place> Variables;
    Origins Returned;
  };

  // Summary.cpp: statements, and what goes into the summary.
  void walk(const clang::Stmt *S);
  void walkIf(const clang::IfStmt &If);
  void walkBranch(const clang::Stmt *S, bool IsSwitched);
  bool testsSwitch(const clang::Expr &Condition, bool CountsToo);
  void declare(const clang::VarDecl &Variable, Origins Initial,
               IndexMakeup Makeup);
  void touch(const Places &Objects, Use How, const clang::Expr &At);
  void record(Access New);

  // Shifts.cpp.
  IndexMakeup makeupOf(const clang::Expr &Wrapped);
  Origins advance(Origins Pointer, const clang::Expr &By);

  // Expressions.cpp.
  Origins value(const clang::Expr &Wrapped);
  Origins valueOfOperator(const BinaryOperation &Operator);
  Origins valueOfCast(const clang::CastExpr &Cast);
  Origins valueOfList(const clang::InitListExpr &List);
  Origins valueOfLambda(const clang::LambdaExpr &Lambda);
  Origins construct(const clang::CXXConstructExpr &Construction);
  Origins bind(clang::QualType To, const clang::Expr &E);
  Origins choose(const clang::ConditionalOperator &Choice, bool AsAddress);
  Places place(const clang::Expr &Wrapped);
  std::optional<Places> named(const clang::Expr &E);
  Places variable(const clang::ValueDecl &Variable);
  Places member(const Places &Objects, const clang::FieldDecl &Field);
  Places self();
  Places assign(const clang::Expr &Target, const clang::Expr &Source);
  Origins call(const DeviceCall &Call);
  Origins callLibrary(const DeviceCall &Call, const Places &Object);
  Origins enter(const clang::FunctionDecl &Callee, Places This,
                llvm::ArrayRef<const clang::Expr *> Arguments);

  const facts::Unit &Unit;
  Summary &Result;
  Locals Memory;
  Frame *Current = nullptr;
  unsigned BranchDepth = 0;
  unsigned CallDepth = 0;
  unsigned CallsLeft = 2000;
  bool IsOptional = false;
};

} // namespace cudatidy::kernel

#endif
