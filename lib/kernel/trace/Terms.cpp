#include "kernel/trace/Terms.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace cudatidy::kernel {

static Op operationOf(Term::Kind Is) {
  switch (Is) {
  case Term::Kind::Add:
    return Op::Add;
  case Term::Kind::Mul:
    return Op::Mul;
  case Term::Kind::Div:
    return Op::Div;
  case Term::Kind::Rem:
    return Op::Rem;
  case Term::Kind::Min:
    return Op::Min;
  case Term::Kind::Max:
    return Op::Max;
  case Term::Kind::BitAnd:
    return Op::BitAnd;
  case Term::Kind::BitOr:
    return Op::BitOr;
  case Term::Kind::Shl:
    return Op::Shl;
  case Term::Kind::Shr:
    return Op::Shr;
  case Term::Kind::Equal:
    return Op::Equal;
  case Term::Kind::NotEqual:
    return Op::NotEqual;
  case Term::Kind::LessEqual:
    return Op::LessEqual;
  case Term::Kind::Constant:
    return Op::Constant;
  case Term::Kind::Input:
  case Term::Kind::Opaque:
    break;
  }
  return Op::Variable;
}

bool isSame(const TermRef &A, const TermRef &B) {
  return A == B || (A && B && A->Is == B->Is && A->Value == B->Value &&
                    isSame(A->Left, B->Left) && isSame(A->Right, B->Right));
}

bool isVariable(const Term &Source) {
  return operationOf(Source.Is) == Op::Variable;
}

std::vector<int64_t> variablesOf(const TermRef &Source) {
  std::vector<int64_t> Found;
  llvm::SetVector<const Term *> Parts;
  Parts.insert(Source.get());
  for (size_t Next = 0; Next < Parts.size(); ++Next) {
    const Term *Part = Parts[Next];
    if (!Part)
      continue;
    if (isVariable(*Part))
      Found.push_back(Part->Value);
    Parts.insert(Part->Left.get());
    Parts.insert(Part->Right.get());
  }
  return Found;
}

Formula TermReader::leaf(const Term &Source) {
  Formula &Made = Leaves[Source.Value];
  if (!Made) {
    const Range Bounds = HostRange.meet({Source.Lowest, Source.Highest});
    Made =
        Make.variable(Source.Is == Term::Kind::Input ? FromInput : FromOpaque,
                      Bounds.isEmpty() || Bounds.is(0) ? HostRange : Bounds);
    Variables.emplace_back(Made, Source.Name);
  }
  return Made;
}

Formula TermReader::read(const TermRef &Source) {
  if (!Source)
    return nullptr;
  const Op Is = operationOf(Source->Is);
  if (Is == Op::Constant)
    return Make.constant(Source->Value);
  if (Is == Op::Variable)
    return leaf(*Source);
  if (const Formula Known = Done.lookup(Source.get()))
    return Known;
  const Formula Left = read(Source->Left), Right = read(Source->Right);
  const Formula Result = Left && Right ? Make.apply(Is, Left, Right)
                                       : Make.variable(FromOpaque, HostRange);
  Done[Source.get()] = Result;
  return Result;
}

} // namespace cudatidy::kernel
