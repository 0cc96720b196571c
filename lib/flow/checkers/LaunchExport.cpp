#include "flow/checkers/LaunchExport.h"
#include "flow/engine/Naming.h"
#include "kernel/verify/Features.h"
#include "symbolic/Integers.h"

using namespace clang;

namespace cudatidy::flow {

using symbolic::Formula;

/// Launches of one kernel from one site that differ in more than the names of
/// their unknowns.
constexpr size_t MostForOneSite = 32;
/// A launch is no finding yet, so it is kept unless its path is soon refuted.
/// After so many steps in vain, only the end of a path is looked at.
constexpr int64_t StepsToRefute = 1000, FewestStepsToRefute = 100,
                  MostStepsInVain = 20'000;

namespace {

class Exporter {
public:
  explicit Exporter(const Machine &M) : M(M) { Made.Owner = Owner; }

  /// For an argument, an extent or a size. Null for null.
  Formula given(const Polynomial *P, unsigned Narrowed);
  Formula given(const Polynomial *P) {
    return given(P, M.Values.narrowingOf(P));
  }
  void addArgument(kernel::Argument Shape, Value Given, QualType Type);
  void addObject(const kernel::Argument &Shape, const Place *At,
                 const RecordDecl &Record);
  void noteSharedBuffers(const Invocation &Call);
  void addAssumptions();

  kernel::Launch Made;

private:
  Formula term(const Polynomial *P);
  Formula variable(const Symbol &S);
  SmallVector<const Constraint *> relevantTests();

  const Machine &M;
  std::shared_ptr<symbolic::Formulas> Owner =
      std::make_shared<symbolic::Formulas>();
  symbolic::Formulas &Make = *Owner;
  llvm::DenseMap<const Atom *, Formula> Known;
  llvm::SmallPtrSet<const Symbol *, 8> Unknowns;
};

} // namespace

/// Portable code asks the device for it, and NVIDIA's always answer 32.
static bool isWarpSize(const Machine &M, const Symbol &S) {
  const auto *Field = dyn_cast_or_null<FieldDecl>(S.Declaration);
  return Field && !M.Whole.Unit.isProjectCode(*Field) &&
         Field->getIdentifier() && Field->getName() == "warpSize";
}

Formula Exporter::variable(const Symbol &S) {
  if (isWarpSize(M, S))
    return Make.constant(32);
  kernel::HostUnknown Unknown{.Name = nameOf(S),
                              .Type = S.Type,
                              .At = S.FirstSeenAt,
                              .IsDerived = S.IsFromSkippedTurns || S.IsPitch};
  if (S.LengthAt) {
    Unknown.Name = spell(S.LengthAt, M.Ast);
    Unknown.Type = symbolic::integerTypeOf(M.Ast.LongLongTy, M.Ast);
    Unknown.At = S.LengthAt->getBeginLoc();
    Unknown.IsLength = true;
  } else if (!S.Type && S.Declaration) {
    Unknown.Type = symbolic::integerTypeOf(S.Declaration->getType(), M.Ast);
    Unknown.At = S.Declaration->getLocation();
  }
  // Numbered in order of appearance, so that like launches are written alike.
  Unknown.Variable = Make.variable(
      S.Is == Symbol::Kind::Input ? symbolic::FromInput : symbolic::FromOpaque,
      S.Bounds.meet(Unknown.Type.range()), std::ssize(Made.Unknowns) + 1);
  return Made.Unknowns.emplace_back(std::move(Unknown)).Variable;
}

Formula Exporter::term(const Polynomial *P) {
  if (!P)
    return nullptr;
  collectUnknowns(*P, Unknowns);
  return formulaOf(*P, Make, Known,
                   [&](const Atom &Leaf) { return variable(symbolOf(Leaf)); });
}

Formula Exporter::given(const Polynomial *P, unsigned Narrowed) {
  const Formula Result = term(P);
  llvm::SmallSetVector<unsigned, 4> Pending;
  Pending.insert(Narrowed);
  for (size_t Next = 0; Result && Next != Pending.size(); ++Next) {
    const Narrowing &Each = M.Values.narrowing(Pending[Next]);
    Pending.insert_range(Each.Earlier);
    if (Each.Exact)
      Made.Narrowings.push_back(
          {term(Each.Exact), Each.From, Each.To, Each.At, Result});
  }
  return Result;
}

void Exporter::addArgument(kernel::Argument Shape, Value Given, QualType Type) {
  if (Type->isIntegralOrEnumerationType() && Given.Number) {
    const size_t Earlier = Made.Narrowings.size();
    Shape.Value = given(Given.Number, Given.Narrowed);
    for (kernel::Narrowing &Each : llvm::drop_begin(Made.Narrowings, Earlier))
      Each.ReachesArgument = true;
  } else if (Type->isPointerType() && Given.isZero()) {
    Shape.IsNull = true;
  } else if (const Place *At = M.Values.target(Given);
             At && Type->isPointerType() && !At->Parent &&
             !At->Root->isLocal()) {
    const Origin *From = M.originOf(At->Root);
    // A size that is already reported is not reported again in the kernel.
    if ((From && (!From->isCuda() || From->HasWrongSize)) ||
        !M.bytesAround(At) || (!From && At->Root->isObject())) {
      Shape.OffsetBytes = term(At->Offset);
      if (!At->Offset->is(0))
        Made.Arguments.push_back(std::move(Shape));
      return;
    }
    Shape.BufferBytes = given(M.bytesAround(At));
    Shape.OffsetBytes = term(At->Offset);
    Shape.BufferName = From ? From->Name : "";
    Shape.AllocatedAt = From ? From->At : At->Root->FirstSeenAt;
  } else {
    return;
  }
  Made.Arguments.push_back(std::move(Shape));
}

void Exporter::addObject(const kernel::Argument &Shape, const Place *At,
                         const RecordDecl &Record) {
  constexpr size_t MaxDepth = 3;
  for (const FieldDecl *Field : Record.fields()) {
    kernel::Argument Member = Shape;
    Member.Members.push_back(Field);
    const Place *Inside = M.Values.member(At, Field);
    const QualType Type = Field->getType();
    if (Type->isScalarType())
      addArgument(std::move(Member), M.peek(Inside, Type), Type);
    else if (Type->isRecordType() && Member.Members.size() < MaxDepth)
      addObject(Member, Inside, *Type->getAsRecordDecl());
  }
}

/// An element of an array of pointers may stand for any, so only a variable or
/// a member tells that two arguments point into one buffer.
void Exporter::noteSharedBuffers(const Invocation &Call) {
  auto PlaceOf = [&](const Argument &Given) -> const Place * {
    const Place *At = Given.ByAddress ? nullptr : Given.Is.Pointer;
    return At && !At->Parent && !At->Root->IsMadeUp &&
                   isa<DeclRefExpr, MemberExpr>(pointerIn(Given.Source))
               ? At
               : nullptr;
  };
  for (const auto &[Index, Given] : llvm::enumerate(Call.Arguments)) {
    const Place *At = PlaceOf(Given);
    if (!At || llvm::count_if(Call.Arguments, [&](const Argument &Other) {
                 return PlaceOf(Other) && PlaceOf(Other)->Root == At->Root;
               }) < 2)
      continue;
    auto Found =
        llvm::find_if(Made.Arguments, [&](const kernel::Argument &Each) {
          return Each.Parameter == Index;
        });
    kernel::Argument &Own = Found != Made.Arguments.end()
                                ? *Found
                                : Made.Arguments.emplace_back(Index);
    Own.OffsetBytes = term(At->Offset);
    Own.Allocation = At->Root->Id + 1;
  }
}

/// A test bears on a launch if it shares an unknown with one that does.
SmallVector<const Constraint *> Exporter::relevantTests() {
  SmallVector<const Constraint *> Tests;
  llvm::SmallPtrSet<const Polynomial *, 16> Seen;
  SmallVector<const Symbol *> Pending(Unknowns.begin(), Unknowns.end());
  while (!Pending.empty())
    for (const Polynomial *Core : Pending.pop_back_val()->TestedIn) {
      const Constraint *Tested = M.Now.Facts.on(*Core);
      if (!Tested || !Seen.insert(Core).second)
        continue;
      Tests.push_back(Tested);
      llvm::SmallPtrSet<const Symbol *, 8> Own;
      collectUnknowns(*Core, Own);
      llvm::copy_if(Own, std::back_inserter(Pending), [&](const Symbol *Each) {
        return Unknowns.insert(Each).second;
      });
    }
  llvm::sort(Tests, [](auto *A, auto *B) { return A->key() < B->key(); });
  return Tests;
}

void Exporter::addAssumptions() {
  for (const Constraint *Each : relevantTests()) {
    const Formula Of = term(Each->Of);
    auto Add = [&](Op Is, Formula A, Formula B) {
      Made.Assumptions.push_back(Make.apply(Is, A, B));
    };
    if (Each->Within.Low != Range::Min)
      Add(Op::LessEqual, Make.constant(Each->Within.Low), Of);
    if (Each->Within.High != Range::Max)
      Add(Op::LessEqual, Of, Make.constant(Each->Within.High));
    for (const int64_t N : Each->Except)
      Add(Op::NotEqual, Of, Make.constant(N));
  }
  SmallVector<const Symbol *> InOrder(Unknowns.begin(), Unknowns.end());
  llvm::sort(InOrder, [](auto *A, auto *B) { return A->Id < B->Id; });
  for (const Symbol *Each : InOrder)
    if (const auto *Variable = dyn_cast_or_null<VarDecl>(Each->Declaration);
        Variable && Each->Is == Symbol::Kind::Opaque &&
        !isa<ParmVarDecl>(Variable))
      if (const int64_t Multiple = wholeOf(M).Multiples.demandedOf(*Variable);
          Multiple > 1)
        Made.Assumptions.push_back(
            Make.apply(Op::Equal,
                       Make.apply(Op::Rem, term(M.Values.number(Each)),
                                  Make.constant(Multiple)),
                       Make.constant(0)));
  Made.HasHiddenAssumptions = llvm::any_of(Unknowns, [](const Symbol *S) {
    return S->IsBlurred || S->Does == Op::Data;
  });
}

/// The constant that the tests on the way have made of it, as a `switch` does.
static const Polynomial *pinned(const Machine &M, const Polynomial *P) {
  const Range Possible = P ? M.rangeOf(P) : Range();
  return Possible.Low == Possible.High ? M.Values.number(Possible.Low) : P;
}

static kernel::Launch describeLaunch(const Machine &M, const Invocation &Call,
                                     const LaunchShape &Shape) {
  Exporter Out(M);
  Out.Made.Kernel = Call.Callee;
  Out.Made.Site = Call.Site;
  if (Call.Callee)
    Out.Made.MostThreads = kernel::launchBoundOf(M.Whole.Unit, *Call.Callee);
  Out.Made.In = M.Current->Function;
  for (size_t Axis = 0; Axis != 3; ++Axis) {
    Out.Made.Grid[Axis] = Out.given(Shape.Grid[Axis]);
    Out.Made.Block[Axis] = Out.given(pinned(M, Shape.Block[Axis]));
  }
  Out.Made.SharedBytes = Out.given(Shape.SharedBytes);
  for (const auto &[Index, Given] : llvm::enumerate(Call.Arguments)) {
    if (!Call.Callee || Index >= Call.Callee->getNumParams())
      break;
    const QualType Type = Call.Callee->getParamDecl(Index)->getType();
    const kernel::Argument Parameter{.Parameter = static_cast<unsigned>(Index)};
    if (!Given.ByAddress)
      Out.addArgument(Parameter, Given.Is, Type);
    else if (const RecordDecl *Record = Type->getAsRecordDecl())
      Out.addObject(Parameter, M.target(Given.Is, Given.Source), *Record);
  }
  Out.noteSharedBuffers(Call);
  Out.addAssumptions();
  return std::move(Out.Made);
}

bool LaunchExport::isRefuted() {
  const int64_t Granted =
      StepsInVain < MostStepsInVain ? StepsToRefute : FewestStepsToRefute;
  int64_t Budget = Granted;
  const bool IsFalse = M.Now.Facts.Past.isReal(M.Values, Budget) == false;
  // Searches that end in time earn their keep.
  if (Budget < 0)
    StepsInVain += Granted;
  return IsFalse;
}

void LaunchExport::onLaunch(const KernelLaunch &Event) {
  const auto &[Call, Shape] = Event;
  const bool IsEmpty = llvm::any_of(
      llvm::concat<const Polynomial *const>(Shape.Grid, Shape.Block),
      [](const Polynomial *Each) {
        return Each && Each->constant() && kernel::isNoCount(*Each->constant());
      });

  auto &[IsFilled, Empty] = Emptiness[{Call.Site, M.Where}];
  IsFilled |= !IsEmpty;

  kernel::Launch Made = describeLaunch(M, Call, Shape);
  SmallVectorImpl<size_t> &OfSite = BySite[{Call.Site, Call.Callee}];
  if (llvm::none_of(OfSite, [&](size_t Index) {
        return isSameLaunch(All[Index], Made);
      })) {
    if (OfSite.size() == MostForOneSite) {
      M.noteLimit("different launches from one line");
    } else if (!isRefuted()) {
      if (IsEmpty)
        Empty.push_back(All.size());
      OfSite.push_back(All.size());
      All.push_back(std::move(Made));
    }
  }
  if (IsFilled)
    for (const size_t Index : std::exchange(Empty, {}))
      All[Index].IsEmptyAtTimes = true;
}

} // namespace cudatidy::flow
