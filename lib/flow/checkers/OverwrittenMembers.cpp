// Members that a destructor releases, and that an assignment operator
// overwrites unreleased.

#include "facts/Syntax.h"
#include "flow/checkers/Leaks.h"
#include "flow/engine/Naming.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy::flow {

static const FieldDecl *ownMemberIn(const Stmt &S) {
  const auto *Member = dyn_cast<MemberExpr>(&S);
  return Member && isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts())
             ? dyn_cast<FieldDecl>(Member->getMemberDecl())
             : nullptr;
}

/// The members that a method assigns and never looks at, with the assignments.
/// None if it hands its object to other code.
static llvm::MapVector<const FieldDecl *, const Expr *>
blindAssignmentsIn(const CXXMethodDecl &Method) {
  llvm::MapVector<const FieldDecl *, const Expr *> Assigned;
  llvm::DenseMap<const FieldDecl *, int> Looks;
  int OtherUsesOfThis = 0;
  facts::forEachStatement(Method, [&](const Stmt &S) {
    OtherUsesOfThis += isa<CXXThisExpr>(S);
    if (const auto *Unresolved = dyn_cast<UnresolvedMemberExpr>(&S))
      OtherUsesOfThis += Unresolved->isImplicitAccess();
    if (const auto *Return = dyn_cast<ReturnStmt>(&S))
      OtherUsesOfThis -= Return->getRetValue() != nullptr;
    if (const FieldDecl *Field = ownMemberIn(S)) {
      ++Looks[Field];
      --OtherUsesOfThis;
    }
    const std::optional<facts::Binary> Operator = facts::asBinary(S);
    if (!Operator)
      return;
    if (BinaryOperator::isEqualityOp(Operator->Opcode))
      OtherUsesOfThis -=
          isa<CXXThisExpr>(Operator->Left->IgnoreParenImpCasts()) ||
          isa<CXXThisExpr>(Operator->Right->IgnoreParenImpCasts());
    if (const FieldDecl *Field = ownMemberIn(*Operator->Left);
        Field && Operator->Opcode == BO_Assign) {
      --Looks[Field];
      Assigned.insert({Field, cast<Expr>(&S)});
    }
  });
  Assigned.remove_if([&](const auto &Each) {
    return OtherUsesOfThis > 0 || Looks[Each.first] > 0;
  });
  return Assigned;
}

void findOverwrittenMembers(const CudaProgram &Whole, Findings &Into) {
  for (const FunctionDecl *Function : Whole.Unit.functions()) {
    const auto *Method = dyn_cast<CXXMethodDecl>(Function);
    if (!Method || !(Method->isMoveAssignmentOperator() ||
                     Method->isCopyAssignmentOperator()))
      continue;
    for (const auto &[Field, Assignment] : blindAssignmentsIn(*Method)) {
      const MemberHistory *History = Whole.Members.find({Field});
      if (!History || !History->From || !History->From->isCuda() ||
          History->From->By != Origin::Source::Allocator ||
          llvm::none_of(History->ReleasedBy, llvm::IsaPred<CXXDestructorDecl>))
        continue;
      const Origin &From = *History->From;
      Into.Made
          .emplace_back(Leak{Leak::When::Overwritten, nounOf(From),
                             From.Allocator->ReleasedBy.empty()
                                 ? ""
                                 : From.Allocator->ReleasedBy.front().str(),
                             Method->getNameAsString(),
                             Assignment->getBeginLoc()},
                        From.At, Field->getNameAsString())
          .blame(From.At);
    }
  }
}

} // namespace cudatidy::flow
