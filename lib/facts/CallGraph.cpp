#include "facts/CallGraph.h"
#include "facts/Call.h"
#include "facts/Linked.h"
#include "facts/Syntax.h"
#include "models/Model.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/SCCIterator.h"

using namespace clang;

namespace cudatidy::facts {

bool isDeviceOnly(const FunctionDecl &F) {
  if (F.hasAttr<CUDAGlobalAttr>() ||
      (F.hasAttr<CUDADeviceAttr>() && !F.hasAttr<CUDAHostAttr>()))
    return true;
  const auto *Outer =
      dyn_cast_or_null<FunctionDecl>(F.getParentFunctionOrMethod());
  return Outer && isDeviceOnly(*Outer);
}

const FunctionDecl *calleeOf(const Stmt &S) {
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&S))
    return Construct->getConstructor();
  if (const auto *New = dyn_cast<CXXNewExpr>(&S))
    return New->getOperatorNew();
  if (const auto *E = dyn_cast<Expr>(&S))
    if (std::optional<Call> Viewed = asCall(*E))
      return Viewed->Callee ? Viewed->Callee
                            : soleCandidate(*Viewed->CalleeExpr);
  return nullptr;
}

static bool canHoldResource(QualType T) {
  const Type *Element = T->getBaseElementTypeUnsafe();
  // Driver pointers and some handles are integers with a typedef's name.
  return Element->isPointerType() || Element->isDependentType() ||
         models::isIntegerHandle(QualType(Element, 0)) ||
         models::classify(QualType(Element, 0)) != models::Class::None;
}

CallGraph::CallGraph(const Unit &Code) : Code(Code) {
  for (const FunctionDecl *F : Code.functions())
    add(F);
  for (const Decl *D : Code.declarations())
    if (isLinked(*D))
      add(cast<FunctionDecl>(D));
    else
      scanInitializers(*D);
  // Scanning adds callees, so no iterator would stay valid.
  for (size_t Next = 0; Next != Functions.size();)
    scan(Functions[Next++]);
  propagate();
  findRings();
}

FunctionTraits *CallGraph::add(const FunctionDecl *F) {
  const FunctionDecl *Definition = Code.definition(F);
  if (!Definition)
    return nullptr;
  if (isDeviceOnly(*Definition)) {
    AnyCuda = true;
    return nullptr;
  }
  FunctionTraits *&Known = Index[Definition];
  if (!Known) {
    Known = &Functions.emplace_back();
    Known->Function = Definition;
  }
  return Known;
}

const FunctionTraits *CallGraph::of(const FunctionDecl *F) const {
  return Index.lookup(Code.definition(F));
}

uint8_t CallGraph::directEffects(const Stmt &S) const {
  if (isa<CUDAKernelCallExpr>(S))
    return UsesCuda;
  if (const auto *Member = dyn_cast<MemberExpr>(&S);
      Member && isa<FieldDecl>(Member->getMemberDecl()))
    if (const models::Model *Modelled = Code.modelOf(*Member))
      return Modelled->UsesCuda ? UsesCuda : 0;
  if (isa<CXXThrowExpr>(S))
    return MayNotReturn;
  if (isa<CXXNewExpr, CXXDeleteExpr>(S))
    return UsesHeap;
  if (!isa<CallExpr, RecoveryExpr, CXXConstructExpr>(S) || asBinary(S) ||
      asUnary(S))
    return 0;
  const FunctionDecl *Callee = calleeOf(S);
  if (Callee && Callee->isNoReturn())
    return MayNotReturn;
  if (const models::Function *Known = Code.describe(cast<Expr>(S))) {
    if (Known->isCuda())
      return UsesCuda;
    return Known->find(models::Role::Allocates) ||
                   Known->find(models::Role::Releases)
               ? UsesHeap
               : 0;
  }
  if (const models::Model *Modelled = Code.modelOf(cast<Expr>(S)))
    return Modelled->UsesCuda ? UsesCuda : 0;
  if (!Callee)
    return CallsOpaque;
  if (Code.isProjectCode(*Callee) && !Callee->getBuiltinID())
    return Code.definition(Callee) || Callee->isTrivial() ? 0 : CallsOpaque;
  return 0;
}

uint8_t CallGraph::effectsOf(const Stmt &Root) const {
  uint8_t Effects = 0;
  forEachStatement(&Root, [&](const Stmt &S) {
    Effects |= directEffects(S);
    if (const FunctionTraits *Callee = of(calleeOf(S)))
      Effects |= Callee->Effects;
  });
  return Effects;
}

void CallGraph::addDestructor(FunctionTraits &Caller, QualType T) {
  const CXXRecordDecl *Record =
      T.isNull() ? nullptr
                 : T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (Record && Record->hasDefinition() && Code.isProjectCode(*Record))
    if (FunctionTraits *Callee = add(Record->getDestructor()))
      Callee->Callers.insert(&Caller);
}

void CallGraph::scanName(FunctionTraits &Traits, const ValueDecl &Named,
                         bool IsOnlyRead) {
  if (!Code.isProjectCode(Named)) {
    if (std::optional<models::Capability> Asked = models::capabilityOf(Named))
      Capabilities |= 1U << static_cast<unsigned>(*Asked);
    return;
  }
  const auto *Variable = dyn_cast<VarDecl>(&Named);
  if (Variable ? !Variable->hasGlobalStorage() : !isa<FieldDecl>(Named))
    return;
  if (canHoldResource(Named.getType()))
    Traits.NamedMembers.insert(&Named);
  if (!Variable || Variable->getType().isConstQualified())
    return;
  NamedGlobals.insert(Variable);
  const bool IsManaged = isManaged(*Variable);
  AnyManaged |= IsManaged;
  if (IsManaged || isOnDevice(*Variable))
    Traits.OwnEffects |= UsesCuda;
  if (!IsOnlyRead) {
    WrittenGlobals.insert(Variable);
    Traits.OwnEffects |= WritesGlobals;
  }
}

// Tables of options hold the addresses of the globals that they set.
void CallGraph::scanInitializers(const Decl &D) {
  if (isa<NamespaceDecl, LinkageSpecDecl>(D))
    for (const Decl *Inner : cast<DeclContext>(D).decls())
      scanInitializers(*Inner);
  const auto *Variable = dyn_cast<VarDecl>(&D);
  if (!Variable ||
      Variable->getType()->getBaseElementTypeUnsafe()->isArithmeticType())
    return;
  forEachStatement(Variable->getInit(), [&](const Stmt &S) {
    if (isa<DeclRefExpr>(S))
      if (const auto *Named = dyn_cast<VarDecl>(namedBy(cast<Expr>(S))))
        WrittenGlobals.insert(Named);
  });
}

bool CallGraph::mayChange(const VarDecl &Global) const {
  return WrittenGlobals.contains(&Global) ||
         Code.context().getDiagnostics().hasErrorOccurred();
}

void CallGraph::scan(FunctionTraits &Traits) {
  const FunctionDecl &F = *Traits.Function;
  AnyMain |= F.isMain() && !isLinked(F);
  if (!F.isDependentContext())
    if (FunctionTraits *Pattern = add(F.getTemplateInstantiationPattern()))
      Pattern->IsInstantiated = true;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&F))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      if (const FieldDecl *Field = Initializer->getMember())
        scanName(Traits, *Field, false);
  if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&F)) {
    for (const FieldDecl *Field : Destructor->getParent()->fields())
      addDestructor(Traits, Field->getType());
    for (const CXXBaseSpecifier &Base : Destructor->getParent()->bases())
      addDestructor(Traits, Base.getType());
  }

  const Expr *Read = nullptr;
  forEachStatement(F, [&](const Stmt &S) {
    ++Traits.Size;
    Traits.HasLoop |= isa<ForStmt, WhileStmt, CXXForRangeStmt>(S);
    Traits.OwnEffects |= directEffects(S);
    if (FunctionTraits *Callee = add(calleeOf(S)))
      Callee->Callers.insert(&Traits);
    if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&S)) {
      if (Cast->getCastKind() == CK_LValueToRValue)
        Read = Cast->getSubExpr()->IgnoreParens();
    } else if (isa<DeclRefExpr, MemberExpr>(S)) {
      const ValueDecl &Named = *namedBy(cast<Expr>(S));
      scanName(Traits, Named, &S == Read);
      // A callback may have come from another file.
      add(dyn_cast<FunctionDecl>(&Named));
    } else if (const models::Model *Modelled =
                   isa<CallExpr, CXXConstructExpr>(S)
                       ? Code.modelOf(cast<Expr>(S))
                       : nullptr)
      AnyStream |= models::makesStream(*Modelled);
    if (isa<CUDAKernelCallExpr>(S)) {
      Traits.Launches.push_back(S.getBeginLoc());
      AnyLaunch = true;
    } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(&S)) {
      addDestructor(Traits, Construct->getType());
      // No call names an override, which may have come from another file.
      if (const CXXRecordDecl *Class = Construct->getConstructor()->getParent();
          Code.isProjectCode(*Class) && Class->isPolymorphic())
        for (const CXXMethodDecl *Method : Class->methods())
          if (Method->isVirtual())
            add(Method);
    } else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(&S)) {
      addDestructor(Traits, elementOf(Delete->getArgument()->getType()));
    } else if (const auto *List = dyn_cast<InitListExpr>(&S)) {
      if (const RecordDecl *Record = List->getType()->getAsRecordDecl())
        for (const FieldDecl *Field : Record->fields())
          scanName(Traits, *Field, false);
    } else if (const auto *E = dyn_cast<Expr>(&S)) {
      if (const models::Function *Known = Code.describe(*E)) {
        const bool Allocates = Known->find(models::Role::Allocates);
        AnyManaged |=
            Allocates && Known->Kind == models::Resource::ManagedMemory;
        AnyStream |= Allocates && Known->Kind == models::Resource::Stream;

        AnyLaunch |= Known->Does == models::Action::LaunchKernel;
        Actions |= uint64_t{1} << static_cast<unsigned>(Known->Does);
        AnyDescriptor |= models::givesResourceDescriptor(*Known);
      }
    }
  });
  AnyCuda |= (Traits.OwnEffects & UsesCuda) != 0;
}

void CallGraph::propagate() {
  SmallVector<FunctionTraits *> Changed;
  for (FunctionTraits &Traits : Functions) {
    Traits.Effects = Traits.OwnEffects;
    Changed.push_back(&Traits);
  }
  while (!Changed.empty()) {
    const FunctionTraits *Callee = Changed.pop_back_val();
    for (FunctionTraits *Caller : Callee->Callers)
      if (Callee->Effects & ~Caller->Effects) {
        Caller->Effects |= Callee->Effects;
        Changed.push_back(Caller);
      }
  }
}

namespace {
/// The graph as `llvm::scc_iterator` reads it, in that library's spelling.
struct ToCallers {
  // NOLINTBEGIN(readability-identifier-naming)
  using NodeRef = FunctionTraits *;
  using ChildIteratorType = decltype(FunctionTraits::Callers)::iterator;
  static NodeRef getEntryNode(NodeRef Start) { return Start; }
  static ChildIteratorType child_begin(NodeRef F) { return F->Callers.begin(); }
  static ChildIteratorType child_end(NodeRef F) { return F->Callers.end(); }
  // NOLINTEND(readability-identifier-naming)
};
} // namespace

void CallGraph::findRings() {
  FunctionTraits CalledByAll;
  CalledByAll.Callers.insert_range(llvm::make_pointer_range(Functions));
  unsigned Count = 0;
  for (auto Ring =
           llvm::scc_iterator<FunctionTraits *, ToCallers>::begin(&CalledByAll);
       !Ring.isAtEnd(); ++Ring, ++Count)
    for (FunctionTraits *Each : *Ring)
      Each->Ring = Count;
}

} // namespace cudatidy::facts
