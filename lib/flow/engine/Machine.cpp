#include "flow/engine/Machine.h"
#include "facts/Syntax.h"
#include "flow/engine/Naming.h"

using namespace clang;

namespace cudatidy::flow {

const Frame &Machine::outermost() const {
  const Frame *Found = Current;
  while (Found->Caller)
    Found = Found->Caller;
  return *Found;
}

const CXXDestructorDecl *Machine::runningDestructor() const {
  for (const Frame *In = Current; In; In = In->Caller)
    if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(In->Function))
      return Destructor;
  return nullptr;
}

Range Machine::rangeOf(QualType T) const {
  if (T.isNull() || T->isDependentType())
    return {};
  if (T->isBooleanType())
    return {0, 1};
  // Other values are legal, but code that switches on an enum expects none.
  if (const EnumDecl *Enum = T->getAsEnumDecl();
      Enum && Whole.Unit.isProjectCode(*Enum) && !Enum->enumerators().empty()) {
    Range Named{Range::Max, Range::Min};
    for (const EnumConstantDecl *Each : Enum->enumerators()) {
      const int64_t N = Each->getInitVal().extOrTrunc(64).getSExtValue();
      Named = {std::min(Named.Low, N), std::max(Named.High, N)};
    }
    return Named;
  }
  return T->isPointerType() || T->isUnsignedIntegerType() ? Range{0, Range::Max}
                                                          : Range{};
}

bool Machine::isOnRealPath(const Origin *Allocated) const {
  if (!Now.Facts.Past.isInDoubt())
    return true;
  // A join keeps a resource although one of its ways failed to allocate it.
  History Past = Now.Facts.Past;
  if (Allocated && Allocated->Status && !Now.isError(Values, Allocated->Status))
    Past.assume(Values, Values.number(Allocated->Status), false);
  constexpr int64_t MostForOnePath = 100'000;
  const int64_t Granted = std::min(ConfirmationSteps, MostForOnePath);
  int64_t Budget = Granted;
  const std::optional<bool> IsReal = Past.isReal(Values, Budget);
  ConfirmationSteps -= Granted - Budget;
  if (!IsReal)
    noteLimit("steps to confirm a path");
  return IsReal == true;
}

Value Machine::fresh(const void *Site, QualType T, int64_t Tag,
                     Symbol::Kind Is) const {
  return Values.number(Values.symbol(Is, Where, Site, Tag, rangeOf(T)));
}

const Place *Machine::variable(const VarDecl &Declared) {
  const VarDecl *Canonical = Declared.getCanonicalDecl();
  Symbol *Made =
      Values.symbol(Symbol::Kind::Variable,
                    Canonical->hasGlobalStorage() ? nullptr : Current->Where,
                    Canonical, 0, {1, Range::Max});
  Made->Declaration = Canonical;
  return Values.place(Made);
}

Value Machine::valueOfParameter(const Frame &In,
                                const ParmVarDecl &Parameter) const {
  const Place *At = In.Aliases.lookup(&Parameter);
  if (!At)
    At = Values.place(
        Values.symbol(Symbol::Kind::Variable, In.Where, &Parameter));
  return peek(At, {});
}

Value Machine::peek(const Place *At, QualType T) const {
  const Binding *Bound = Now.binding(At);
  return Bound ? Bound->Holds
               : Value(Values.number(Values.initial(At, rangeOf(T))));
}

const Place *Machine::target(Value Pointer, const void *Site) const {
  if (const Place *Known = Values.target(Pointer))
    return Known;
  // Where an address is kept in an integer, an offset into it is a plain sum.
  if (Pointer.Number)
    for (const Monomial &Term : Pointer.Number->Terms)
      if (const Symbol *Base = &symbolOf(*Term.Factors.front());
          Term.Coefficient == 1 && Term.Factors.size() == 1 && originOf(Base))
        return Values.shifted(
            Values.place(Base),
            Values.subtract(Pointer.Number, Values.number(Base)));
  return Values.target(fresh(Site, {}, -1));
}

Value Machine::sizeOf(QualType T) const {
  if (T.isNull() || T->isVoidType())
    return Values.number(1);
  T = T.getNonReferenceType().getCanonicalType();
  const std::optional<int64_t> Known = facts::sizeOf(T, Ast);
  Value Size =
      Known ? Values.number(*Known)
            : Values.number(Values.symbol(Symbol::Kind::Opaque, T.getTypePtr(),
                                          nullptr, 2, {1, Range::Max}));
  Size.Measures = Measure::Bytes;
  Size.Sized = T->getBaseElementTypeUnsafe();
  return Size;
}

bool Machine::mayAlias(const Place *A, const Place *B) {
  if (A == B)
    return true;
  if (A->Field != B->Field || A->Part != B->Part || !A->Parent != !B->Parent)
    return false;
  return rangeOf(Values.subtract(A->Offset, B->Offset)).contains(0) &&
         (!A->Parent || mayAlias(A->Parent, B->Parent));
}

Route Machine::routeTo(const Place *At) const {
  while (At->Part == part::Data)
    At = At->Parent;
  if (At->Parent && At->Parent == Current->This)
    return Route::This;
  if (At->Root->isGlobal())
    return Route::Global;
  if (!At->Parent && At->Root->LoadedFrom)
    return routeTo(At->Root->LoadedFrom);
  for (const Frame *Outer = Current; Outer; Outer = Outer->Caller)
    if (At->Parent && At->Parent == Outer->This)
      return Route::This;
  return At->Root->isLocal() ? Route::Local : Route::Pointer;
}

// An array filled in one loop is read in another by a different counter. The
// element then stands for any that it may be, and shares what they agree on.
void Machine::describeElement(const Place *From, const Symbol *Loaded) {
  std::optional<Resource> Shared;
  SmallVector<const Symbol *> Candidates;
  for (const Binding &Other : Now.bindingsOf(From->Root)) {
    if ((!From->IsSymbolic && !Other.At->IsSymbolic) ||
        (!Other.Holds.Pointer && !Now.resource(Other.Holds.root())) ||
        !mayAlias(From, Other.At))
      continue;
    const Symbol *Root = Other.Holds.root();
    Candidates.push_back(Root);
    const Resource *Known = Now.resource(Root);
    const bool IsPlain =
        Known && Known->From && !Root->ViewOf && !Around.isConverted(*Known);
    if (!Shared) {
      Shared = {.Of = Loaded};
      if (IsPlain) {
        Shared->From = Known->From;
        Shared->Bytes = Known->Bytes;
      }
    } else if (!IsPlain || (Shared->From &&
                            Shared->From->InnerAt != Known->From->InnerAt)) {
      Shared = {.Of = Loaded};
    } else if (Shared->Bytes != Known->Bytes) {
      Shared->Bytes = nullptr;
    }
  }
  if (Shared && Shared->Bytes &&
      Values.withoutCounters(Shared->Bytes) != Shared->Bytes)
    Shared->Bytes = nullptr;
  for (const Symbol *Candidate : Candidates) {
    MayBe[Loaded].insert(Candidate);
    escapeContents(Values.place(Candidate));
    // Whatever is stored through the element may land in any of them.
    if (!Now.bindingsOf(Candidate).empty() &&
        !(originOf(Candidate) && Around.isScarce(*originOf(Candidate))))
      edit(Candidate).IsExposed = true;
  }
  if (!Shared)
    return;
  Now.Resources.set(*Shared);
  // Where the element is null, it is none of those that it stands for.
  if (Constraints IsSet = Now.Facts;
      IsSet.assume(Values, Values.number(Loaded), true))
    Now.Facts = IsSet;
}

Value Machine::load(const Place *From, QualType T) {
  if (const Binding *Bound = Now.binding(From)) {
    // What went in at an unknown index may be what comes out here.
    if (Bound->Holds.Pointer && !From->IsSymbolic)
      for (const Binding &Other : Now.bindingsOf(From->Root))
        if (Other.At->IsSymbolic && mayAlias(From, Other.At))
          escape(Other.Holds);
    if (!Bound->Holds.isUndefined() && !Bound->Holds.isZero())
      return Bound->Holds;
    const Resource *Holder = Now.resource(From->Root);
    if (!Holder || !Holder->IsExposed)
      return Bound->Holds;
  }
  const Symbol *Loaded = Values.initial(From, rangeOf(T));
  if (!Now.resource(Loaded) && (T.isNull() || !T->isFloatingType())) {
    describeElement(From, Loaded);
    if (!Now.resource(Loaded))
      Around.onFirstLoad(*From, *Loaded);
  }
  return Values.number(Loaded);
}

/// Whether the variable that last held an allocation does so on this path.
static bool isInLikelyHolder(const State &In, const Symbol &Allocation) {
  const Binding *Bound =
      Allocation.LikelyHolder ? In.binding(Allocation.LikelyHolder) : nullptr;
  return Bound && Bound->Holds.root() == &Allocation;
}

// The search for what is lost goes through the whole store, so it is spared
// where only a copy of a pointer ends.
void Machine::noteLoss(const Binding &Old) {
  const Symbol *Root = Old.Holds.root() ? Old.Holds.root()->buffer() : nullptr;
  Now.MayHaveLost |= Root && Root->Is == Symbol::Kind::Allocation &&
                     (!isInLikelyHolder(Now, *Root) ||
                      Root->LikelyHolder->Root == Old.At->Root);
}

void Machine::store(const Place *Into, Value New) {
  if (const Symbol *Root = New.root()) {
    if (Root->Is == Symbol::Kind::Status && Root->Made)
      Root->Made->IsTested |= !Into->Root->isLocal() || Into->Parent;
    else if (Root->Made && Root->Made->Name.empty())
      Root->Made->Name = nameOf(*Into);
    if (!Root->isObject() && !Root->Declaration && !Into->Parent)
      Root->Declaration = Into->Root->Declaration;
    if (Root->Is == Symbol::Kind::Allocation && Into->Root->variable() &&
        !isInLikelyHolder(Now, *Root))
      Root->LikelyHolder = Into;
  }
  Around.onStore(*Into, New);

  SmallVector<const Place *> Stale;
  for (const Binding &Other : Now.bindingsOf(Into->Root))
    if (Other.At == Into)
      noteLoss(Other);
    else if ((Into->IsSymbolic || Other.At->IsSymbolic) &&
             (!Other.Holds.Pointer || New.isZero()) && mayAlias(Into, Other.At))
      Stale.push_back(Other.At);
  for (const Place *At : Stale) {
    escape(Now.binding(At)->Holds);
    // A flag may be all that says whether the pointer beside it is in use.
    if (At->Field && At->Field->getType()->isBooleanType())
      for (const Binding &Beside : Now.bindingsOf(At->Root))
        if (Beside.At->Parent == At->Parent)
          escape(Beside.Holds);
    unbind(At);
  }
  if (const Resource *Holder = Now.resource(Into->Root);
      (Holder && Holder->IsExposed) || MayBe.contains(Into->Root))
    escape(New);
  Now.Store.set({Into, New});
}

void Machine::unbind(const Place *At) {
  if (const Binding *Bound = Now.binding(At)) {
    noteLoss(*Bound);
    Now.Store.erase(Bound->key());
  }
}

void Machine::drop(const Symbol *Root) {
  for (const Binding &Bound : Now.bindingsOf(Root))
    noteLoss(Bound);
  Now.Store.erase(Binding::keyOf(Root, 0), Binding::keyOf(Root, ~0U));
  if (!Root->isLocal())
    return;
  raise(ObjectEnd{*Root});
  Now.Resources.erase(Root->Id);
  // The next turn of a loop gives this name to a new object.
  if (Root->IsLoadedFrom)
    reviveLoadedFrom([&](const Place &At) { return At.Root == Root; });
  Around.onEnd(*Root);
}

bool isAround(const Place *Candidate, const Place *At) {
  if (!At->Parent)
    return true;
  for (; Candidate; Candidate = Candidate->Parent)
    if (Candidate->Parent && Candidate->Field == At->Field &&
        Candidate->Part == At->Part &&
        (Candidate->Parent == At->Parent || Candidate->Parent->IsSymbolic ||
         At->Parent->IsSymbolic))
      return true;
  return false;
}

SmallVector<Binding> bindingsAround(const State &In, const Place *At) {
  SmallVector<Binding> Found;
  for (const Binding &Bound : In.bindingsOf(At->Root))
    if (isAround(Bound.At, At) && Bound.At->Part != part::Alive)
      Found.push_back(Bound);
  return Found;
}

void Machine::copy(const Place *Into, const Place *From, QualType T) {
  if (Into == From)
    return;
  SmallVector<Binding> Copies;
  for (const Binding &Bound : Now.bindingsOf(From->Root))
    if (Bound.At->isWithin(From) && Bound.At->Part != part::Alive)
      Copies.push_back(Bound);
  for (Binding &Copied : Copies)
    if (Copied.Holds.isUndefined() || Copied.Holds.isZero())
      Copied.Holds = load(Copied.At, {});
  // Members that were never set are loaded too, so that both objects hold the
  // same unknown values.
  constexpr unsigned MaxMembers = 48;
  SmallVector<std::pair<const Place *, QualType>> Pending{{From, T}};
  for (size_t Next = 0; Next != Pending.size() && Next != MaxMembers; ++Next) {
    const auto [At, Type] = Pending[Next];
    if (const RecordDecl *Record = Type->getAsRecordDecl()) {
      if (!Record->isUnion())
        for (const FieldDecl *Field : Record->fields())
          Pending.emplace_back(Values.member(At, Field), Field->getType());
    } else if (!Type->isArrayType() && !Now.binding(At)) {
      Copies.push_back({At, load(At, Type)});
    }
  }
  for (const Binding &Old : SmallVector<Binding>(Now.bindingsOf(Into->Root)))
    if (Old.At->isWithin(Into) && Old.At->Part != part::Alive)
      unbind(Old.At);
  for (const Binding &Copied : Copies)
    store(Values.rebased(Copied.At, From, Into), Copied.Holds);
  if (Into->Root->isLocal() && Into->Root->IsLoadedFrom && !Into->Parent)
    reviveLoadedFrom([&](const Place &At) { return At.isWithin(Into); });
}

void Machine::copyPointers(const Place *Into, const Place *From,
                           const Polynomial *Bytes) {
  for (const Binding &Bound : bindingsAround(Now, From)) {
    if (!Bound.Holds.Pointer && !Now.resource(Bound.Holds.root()))
      continue;
    if (!From->Parent) {
      const Polynomial *Offset =
          Values.subtract(Bound.At->outermost()->Offset, From->Offset);
      if (rangeOf(Offset).High < 0 ||
          (Bytes && rangeOf(Values.subtract(Offset, Bytes)).Low >= 0))
        continue;
    }
    if (const Place *Copy = Values.rebased(Bound.At, From, Into))
      Now.Store.set({Copy, Bound.Holds});
    Around.onRawCopy(*Bound.Holds.root(), *Into);
  }
}

Value Machine::allocate(const Expr &Site, const Origin &Shape,
                        const Polynomial *Bytes, Life Is) {
  const bool MayFail = Shape.By == Origin::Source::Allocator;
  Symbol *Made = Values.symbol(Symbol::Kind::Allocation, Where, &Site, 0,
                               {MayFail ? 0 : 1, Range::Max});
  if (!Made->Made)
    Made->Made = &Origins.emplace_back(Shape);
  Made->Made->At = Made->Made->InnerAt = Site.getBeginLoc();
  Made->Made->StatusAt = Site.getBeginLoc();
  Made->Made->AskedIn = Made->Made->MadeIn = Current->Function;
  Made->Made->HandedOutBy.clear();
  Made->Made->Under = Current->Under;
  if (Shape.Allocator)
    Made->Made->CallName = Shape.Allocator->Name.str() + "(...)";
  Now.Resources.set({.Of = Made, .From = Made->Made, .Bytes = Bytes, .Is = Is});
  // Until its expression ends, the new pointer may be held nowhere else.
  const Value Pointer = Values.pointerTo(Values.place(Made));
  const Place *Pin =
      Values.place(Values.symbol(Symbol::Kind::Temporary, Made, nullptr));
  Now.Store.set({Pin, Pointer});
  Temporaries.emplace_back(Pin, QualType());
  return Pointer;
}

Resource &Machine::edit(const Symbol *Root) {
  Root = Root->buffer();
  if (!Now.resource(Root))
    Now.Resources.set({.Of = Root});
  return Now.Resources.edit(Root->Id);
}

const Origin *Machine::latestAllocationIntoCopy() const {
  for (const Origin &Each : llvm::reverse(Origins))
    if (Each.WentIntoParameter)
      return &Each;
  return nullptr;
}

const Resource *Machine::goneResource(const Symbol *Root) const {
  const Resource *Known = Now.resource(Root);
  return Known && Known->isGone() && !Now.hasFailed(Values, Known->Of) &&
                 !Now.isError(Values, Known->ReleaseStatus)
             ? Known
             : nullptr;
}

void Machine::noteOwnerCopied(const Expr &Copy, const Place *Object) {
  for (const Binding &Member : bindingsAround(Now, Object))
    if (const Resource *Held = Now.resource(Member.Holds.root());
        Held && !Held->isGone() && Member.At->isWithin(Object))
      edit(Held->Of).CopiedAt = Copy.getBeginLoc();
}

const Polynomial *Machine::bytesAround(const Place *At) const {
  QualType Type;
  if (At->Field && At->Field->getType()->isConstantArrayType())
    Type = At->Field->getType();
  else if (At->Parent)
    return nullptr;
  else if (const VarDecl *Variable = At->Root->variable())
    Type = Variable->getMostRecentDecl()->getType();
  else if (const Resource *Known = Now.resource(At->Root))
    return Known->Bytes;
  const std::optional<int64_t> Size = facts::sizeOf(Type, Ast);
  // A last member of one element or none is the C idiom for an open end.
  if (!Size ||
      (At->Field && Ast.getAsConstantArrayType(Type)->getZExtSize() < 2))
    return nullptr;
  return Values.number(*Size);
}

} // namespace cudatidy::flow
