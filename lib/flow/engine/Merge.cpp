#include "flow/engine/Merge.h"

namespace cudatidy::flow {

/// Keeps the cost of many states, as after a long switch, linear.
constexpr size_t NeighboursTried = 24;

/// How many states may stay apart for each kind of difference.
static size_t allowance(Difference Kind, bool IsHurried) {
  switch (Kind) {
  case Difference::None:
    return 1;
  case Difference::Tests:
  case Difference::Numbers:
    return IsHurried ? 1 : 2;
  case Difference::Flags:
    return IsHurried ? 1 : 4;
  default:
    return IsHurried ? 2 : 10;
  }
}

static Value valueOf(ValueFactory &Values, const Binding *Bound,
                     const Place *At) {
  return Bound ? Bound->Holds : Value(Values.number(Values.initial(At)));
}

/// Whether \p In shows that \p V, though written otherwise, equals \p Constant.
static bool isKnownToBe(ValueFactory &Values, const State &In, Value V,
                        Value Constant) {
  const std::optional<int64_t> N = Constant.constant();
  return N && V.root() &&
         In.Facts.rangeOf(Values, Values.numberOf(V)) == Range{*N, *N};
}

static bool isNonZero(ValueFactory &Values, const State &In, Value V) {
  return In.Facts.truthOf(Values, Values.numberOf(V)) == true;
}

static bool holdsResource(const Machine &M, const State &In, Value V) {
  const Resource *Held = In.resource(V.root());
  return Held && Held->From && M.Around.isScarce(*Held->From);
}

static bool agree(const Machine &M, const Resource *A, const Resource *B) {
  if (A && B)
    return A->Is == B->Is && M.Around.arePlacedAlike(*A, *B);
  const Resource &Only = A ? *A : *B;
  return Only.Is == Life::Alive && !M.Around.isConverted(Only);
}

static Difference compareResources(const Machine &M, const State &A,
                                   const State &B) {
  Difference Found = Difference::None;
  A.Resources.forEachUnshared(B.Resources, [&](auto *X, auto *Y) {
    const Resource &Either = X ? *X : *Y;
    if (agree(M, X, Y) || A.hasFailed(M.Values, Either.Of) ||
        B.hasFailed(M.Values, Either.Of))
      return true;
    // Only what is scarce, and this code has allocated, is worth many paths.
    const bool IsMinor = !M.Around.isConverted(Either) &&
                         (!Either.Of->isObject() ||
                          (Either.From && !M.Around.isScarce(*Either.From)));
    Found = IsMinor ? Difference::Flags : Difference::Resources;
    return IsMinor;
  });
  return Found;
}

static Difference compareValues(const Machine &M, const State &A, Value X,
                                const State &B, Value Y) {
  if (X == Y || isKnownToBe(M.Values, A, X, Y) ||
      isKnownToBe(M.Values, B, Y, X))
    return Difference::None;
  if (holdsResource(M, A, X) || holdsResource(M, B, Y))
    return Difference::Resources;
  auto IsUnknown = [](Value V) { return V.Number && !V.constant(); };
  auto IsStatus = [](Value V) {
    return V.root() && V.root()->Is == Symbol::Kind::Status;
  };
  return IsUnknown(X) && IsUnknown(Y) && !IsStatus(X) && !IsStatus(Y)
             ? Difference::Numbers
             : Difference::Flags;
}

Difference compare(const Machine &M, const State &A, const State &B,
                   Difference Limit) {
  if (A.Going.Is != B.Going.Is || A.Going.Target != B.Going.Target ||
      A.IsOnErrorPath != B.IsOnErrorPath)
    return Difference::Control;
  Difference Found = compareResources(M, A, B);
  if (A.Pending != B.Pending && !M.Around.haveSameBacklog(A, B))
    Found = std::max(Found, Difference::Flags);
  Limit = std::min(Limit, Difference::Flags);
  if (Found <= Limit)
    A.Store.forEachUnshared(B.Store, [&](const Binding *X, const Binding *Y) {
      if (X && Y && X->Holds == Y->Holds)
        return true;
      const Place *At = (X ? X : Y)->At;
      Found = std::max(Found, compareValues(M, A, valueOf(M.Values, X, At), B,
                                            valueOf(M.Values, Y, At)));
      return Found <= Limit;
    });
  if (Found == Difference::None && A.Facts.isFarFrom(B.Facts))
    return Difference::Tests;
  return Found;
}

static SharedMap<Resource> joinResources(const Machine &M, const State &A,
                                         const State &B) {
  SharedMap<Resource> Joined = A.Resources;
  A.Resources.forEachUnshared(
      B.Resources, [&](const Resource *X, const Resource *Y) {
        Resource Both = X ? *X : *Y;
        if (agree(M, X, Y)) {
          if (X && Y) {
            Both.Bytes = X->Bytes == Y->Bytes ? X->Bytes : nullptr;
            Both.IsExposed |= Y->IsExposed;
            Both.Placed = M.Around.joinPlacements(*X, *Y);
          } else if (Both.From && Both.From->By == Origin::Source::CopySide) {
            Joined.erase(Both.key());
            return true;
          }
        } else if (X && Y && A.hasFailed(M.Values, Both.Of)) {
          Both = *Y;
        } else if (!(X ? B : A).hasFailed(M.Values, Both.Of)) {
          const bool IsConverted =
              M.Around.isConverted(Both) || (Y && M.Around.isConverted(*Y));
          Both = {.Of = Both.Of, .From = Both.From, .IsExposed = IsConverted};
        }
        if (!X || *X != Both)
          Joined.set(Both);
        return true;
      });
  return Joined;
}

namespace {
/// Makes up the numbers that stand for what two states disagree on.
class ValueJoin {
public:
  ValueJoin(ValueFactory &Values, const State &A, const State &B)
      : Values(Values), A(A), B(B) {}

  Value operator()(Value X, Value Y);

  llvm::SmallVector<MadeUp> Numbers;

private:
  const Polynomial *makeUp(const Polynomial *X, const Polynomial *Y,
                           Range Bounds);

  ValueFactory &Values;
  const State &A, &B;
  llvm::SmallDenseMap<std::pair<const Polynomial *, const Polynomial *>,
                      const Polynomial *>
      Known;
};
} // namespace

const Polynomial *ValueJoin::makeUp(const Polynomial *X, const Polynomial *Y,
                                    Range Bounds) {
  const Symbol *Name = Values.unique(Symbol::Kind::Opaque, Bounds);
  Numbers.push_back({Name, X, Y});
  return Values.number(Name);
}

/// What a test of the value would look at. Null if there is nothing.
static const Polynomial *testedFor(ValueFactory &Values, Value V) {
  if (const Origin *From = V.Pointer ? V.root()->Made : nullptr;
      From && From->Status)
    return Values.isZero(Values.number(From->Status));
  return V.isUndefined() ? nullptr : Values.numberOf(V);
}

Value ValueJoin::operator()(Value X, Value Y) {
  if (X == Y || isKnownToBe(Values, B, Y, X))
    return X;
  if (isKnownToBe(Values, A, X, Y))
    return Y;
  if (X.Pointer && Y.Pointer && X.root() == Y.root())
    return Values.pointerTo(Values.shifted(
        Values.place(X.root()), makeUp(X.Pointer->outermost()->Offset,
                                       Y.Pointer->outermost()->Offset, {})));
  for (const Symbol *Lost : {X.root(), Y.root()})
    if (Lost && Lost->Made)
      Lost->Made->IsTested = true;
  if (!X.Number || !Y.Number)
    return makeUp(testedFor(Values, X), testedFor(Values, Y), {});
  // Two variables that are equal on both ways stay equal.
  const Polynomial *&Same = Known[{X.Number, Y.Number}];
  if (!Same)
    Same = makeUp(X.Number, Y.Number,
                  A.Facts.rangeOf(Values, X.Number)
                      .join(B.Facts.rangeOf(Values, Y.Number)));
  return Same;
}

/// Stops judging what a forgotten pointer led to.
static void disown(State &In, const Symbol *Root, unsigned Depth = 3) {
  if (const Resource *Held = In.resource(Root);
      Held && Held->Is == Life::Owned) {
    Resource Changed = *Held;
    Changed.Is = Life::Alive;
    In.Resources.set(Changed);
  }
  if (Root && Depth > 0)
    for (const Binding &Inside : In.bindingsOf(Root))
      disown(In, Inside.Holds.root(), Depth - 1);
}

static std::shared_ptr<const Decision>
commonTrail(std::shared_ptr<const Decision> A,
            std::shared_ptr<const Decision> B) {
  while (A && B && A != B) {
    std::shared_ptr<const Decision> &Longer = A->Length > B->Length ? A : B;
    Longer = Longer->Earlier;
  }
  return A == B ? A : nullptr;
}

void join(const Machine &M, State &Into, const State &Other) {
  State Both = Into;
  Both.Resources = joinResources(M, Into, Other);
  ValueJoin Either(M.Values, Into, Other);
  llvm::SmallVector<const Symbol *> Forgotten;
  llvm::SmallVector<const Polynomial *> NotZero;
  Into.Store.forEachUnshared(
      Other.Store, [&](const Binding *X, const Binding *Y) {
        if (X && Y && X->Holds == Y->Holds)
          return true;
        const Place *At = (X ? X : Y)->At;
        const Value P = valueOf(M.Values, X, At), Q = valueOf(M.Values, Y, At);
        const Value Joined = Either(P, Q);
        for (const Value &Old : {P, Q})
          if (Old.Pointer && Old.root() != Joined.root() && !Joined.isZero())
            Forgotten.push_back(Old.root());
        Both.Store.set({At, Joined});
        if (P != Q && Joined.Number && isNonZero(M.Values, Into, P) &&
            isNonZero(M.Values, Other, Q))
          NotZero.push_back(Joined.Number);
        return true;
      });
  Both.Facts.join(M.Values, Other.Facts, Either.Numbers);
  for (const Polynomial *Each : NotZero)
    Both.Facts.imply(M.Values, Each, true);
  for (const Symbol *Root : Forgotten)
    disown(Both, Root);
  M.Around.joinBacklogs(Both, Other);
  Both.Trail = commonTrail(Into.Trail, Other.Trail);
  Both.MayHaveLost |= Other.MayHaveLost;
  Both.Remembered.join(Other.Remembered);
  Into = std::move(Both);
}

/// Joins among the states from \p First on, which all go to one place.
static void mergeTail(const Machine &M, States &All, size_t First,
                      bool IsHurried) {
  for (const Difference Kind : {Difference::None, Difference::Numbers,
                                Difference::Flags, Difference::Resources}) {
    const size_t Allowed = First + allowance(Kind, IsHurried);
    // Neighbours come from the nearest branch, so they are tried first.
    for (size_t Later = All.size(); Later-- > First && All.size() > Allowed;)
      for (size_t Earlier = Later;
           Earlier-- >
           Later - std::min<size_t>(Later - First, NeighboursTried);)
        if (compare(M, All[Earlier], All[Later], Kind) <= Kind) {
          join(M, All[Earlier], All[Later]);
          All.erase(All.begin() + static_cast<ptrdiff_t>(Later));
          break;
        }
  }
}

void merge(const Machine &M, States &All, bool IsHurried) {
  if (All.size() < 2)
    return;
  States Merged;
  while (!All.empty()) {
    const Jump Going = All.front().Going;
    const bool IsOnErrorPath = All.front().IsOnErrorPath;
    const size_t First = Merged.size();
    States Rest;
    for (State &Each : All)
      (Each.Going.Is == Going.Is && Each.Going.Target == Going.Target &&
               Each.IsOnErrorPath == IsOnErrorPath
           ? Merged
           : Rest)
          .push_back(std::move(Each));
    mergeTail(M, Merged, First, IsHurried);
    All = std::move(Rest);
  }
  All = std::move(Merged);
}

} // namespace cudatidy::flow
