#include "memo/Landmarks.h"
#include "facts/CallGraph.h"
#include "facts/Counts.h"
#include "facts/EntryPoints.h"
#include "facts/Linked.h"
#include "facts/Syntax.h"
#include "memo/Record.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

template <> struct llvm::GraphTraits<cudatidy::memo::Landmarks::Function *> {
  using NodeRef = cudatidy::memo::Landmarks::Function *;
  using ChildIteratorType = std::vector<NodeRef>::iterator;

  static NodeRef getEntryNode(NodeRef Start) { return Start; }
  // NOLINTBEGIN(readability-identifier-naming): LLVM's names.
  static ChildIteratorType child_begin(NodeRef Of) { return Of->Named.begin(); }
  static ChildIteratorType child_end(NodeRef Of) { return Of->Named.end(); }
  // NOLINTEND(readability-identifier-naming)
};

namespace cudatidy::memo {

/// Lists what the result of an analysis may point to in one function.
class Landmarks::Scanner {
public:
  Scanner(Landmarks &All, Function &Own)
      : All(All), Own(Own), Traits(All.Code.calls().of(Own.Definition)),
        IsCopy(!Traits &&
               All.ByDefinition.contains(
                   Own.Definition->getTemplateInstantiationPattern())) {}

  void run();

private:
  void scan(const Stmt &S);
  void scanAll(const Stmt *Root) {
    facts::forEachStatement(Root, [&](const Stmt &S) { scan(S); });
  }
  void scanName(const Expr &E, const ValueDecl &Named);
  void name(const FunctionDecl *Callee);
  void mark(const void *Node);
  void mark(SourceLocation At);
  void markDeclaration(const ValueDecl &Declared, unsigned Depth = 0);

  Landmarks &All;
  Function &Own;
  /// Null for device code.
  const facts::FunctionTraits *Traits;
  /// A result names only places in device code, and an instance has its
  /// template's.
  bool IsCopy;
  RecordWriter Shape, Surface;
  llvm::SmallPtrSet<const void *, 32> Seen;
};

void Landmarks::Scanner::mark(const void *Node) {
  if (!Node)
    return;
  All.Nodes.try_emplace(Node, &Own, Own.Nodes.size());
  Own.Nodes.push_back(Node);
}

void Landmarks::Scanner::mark(SourceLocation At) {
  if (At.isInvalid() || (!Own.Places.empty() && Own.Places.back() == At) ||
      (Own.Text.isValid() && Own.Text.fullyContains(At)))
    return;
  All.Places.try_emplace(At, &Own, Own.Places.size());
  Own.Places.push_back(At);
}

// An object is copied, or given to a kernel, with members that no code names.
void Landmarks::Scanner::markDeclaration(const ValueDecl &Declared,
                                         unsigned Depth) {
  constexpr unsigned MaxDepth = 3;
  if ((IsCopy && isa<VarDecl>(Declared) &&
       cast<VarDecl>(Declared).hasLocalStorage()) ||
      !Seen.insert(&Declared).second)
    return;
  mark(Declared.getLocation());
  mark(Declared.getCanonicalDecl()->getLocation());
  mark(&Declared);
  mark(Declared.getCanonicalDecl());
  const Type *Held =
      Declared.getType().getNonReferenceType()->getPointeeOrArrayElementType();
  if (const RecordDecl *Record =
          Traits && Depth < MaxDepth ? Held->getAsRecordDecl() : nullptr;
      Record && Seen.insert(Record).second)
    for (const FieldDecl *Field : Record->fields())
      markDeclaration(*Field, Depth + 1);
}

void Landmarks::Scanner::name(const FunctionDecl *Callee) {
  if (Function *Target = All.add(Callee)) {
    Surface.number(Target->Identity);
    Own.Named.push_back(Target);
  }
}

void Landmarks::Scanner::scanName(const Expr &E, const ValueDecl &Named) {
  const bool IsNew = !Seen.contains(&Named);
  markDeclaration(Named);
  name(dyn_cast<FunctionDecl>(&Named));
  if (!Traits)
    return;
  Surface.number(All.Code.counts().countsElements(E));
  const auto *Global = dyn_cast<VarDecl>(&Named);
  if (!IsNew || !Global || !Global->hasGlobalStorage())
    return;
  Surface.number(All.Code.calls().mayChange(*Global->getCanonicalDecl()));
  // A constant's initialiser is run where the constant is used.
  if (!Global->getType()->isArrayType())
    scanAll(Global->getAnyInitializer());
}

void Landmarks::Scanner::scan(const Stmt &S) {
  Shape.number(S.getStmtClass());
  if (Traits)
    mark(&S);
  // These stand where their operand does.
  if (isa<ImplicitCastExpr>(S))
    return;
  const auto *E = dyn_cast<Expr>(&S);
  if (!IsCopy) {
    mark(S.getBeginLoc());
    mark(E ? E->getExprLoc() : S.getEndLoc());
  }
  Own.Launches |= isa<CUDAKernelCallExpr>(S);

  if (const auto *Name = dyn_cast<DeclRefExpr>(&S)) {
    scanName(*E, *Name->getDecl());
  } else if (const auto *Member = dyn_cast<MemberExpr>(&S)) {
    scanName(*E, *Member->getMemberDecl());
  } else if (isa<IntegerLiteral>(S) && Traits) {
    Surface.number(All.Code.counts().countsElements(*E));
  } else if (const auto *Overloads = dyn_cast<OverloadExpr>(&S)) {
    for (const NamedDecl *Each : Overloads->decls()) {
      mark(Each->getUnderlyingDecl()->getAsFunction());
      name(Each->getUnderlyingDecl()->getAsFunction());
    }
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(&S)) {
    name(Lambda->getCallOperator());
    for (const FieldDecl *Capture : Lambda->getLambdaClass()->fields())
      markDeclaration(*Capture);
  } else if (const auto *Declares = dyn_cast<DeclStmt>(&S)) {
    for (const Decl *Each : Declares->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Each))
        markDeclaration(*Variable);
  } else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&S)) {
    scanAll(Default->getExpr());
  } else if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&S)) {
    scanAll(Default->getExpr());
  } else if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&S)) {
    mark(Size->getTypeOfArgument()
             .getNonReferenceType()
             .getCanonicalType()
             ->getBaseElementTypeUnsafe());
  } else if (const auto *New = dyn_cast<CXXNewExpr>(&S)) {
    mark(New->getAllocatedType().getAsOpaquePtr());
    name(New->getOperatorNew());
  } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(&S)) {
    mark(Construct->getConstructor());
    name(Construct->getConstructor());
  } else if (const models::Function *Known =
                 Traits && isa<CallExpr, RecoveryExpr>(S)
                     ? All.Code.describe(*E)
                     : nullptr) {
    mark(Known);
    Own.Launches |= Known->Does == models::Action::LaunchKernel;
  }
}

void Landmarks::Scanner::run() {
  const FunctionDecl &Definition = *Own.Definition;
  const facts::Usage &Uses = All.Code.usage();
  markDeclaration(Definition);
  mark(Definition.getBeginLoc());
  for (const ParmVarDecl *Each : Definition.parameters())
    markDeclaration(*Each);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Definition))
    for (const CXXCtorInitializer *Each : Constructor->inits())
      if (const FieldDecl *Field = Each->getAnyMember())
        markDeclaration(*Field);
  facts::forEachStatement(Definition, [&](const Stmt &S) { scan(S); });

  Own.Shape = Shape.number(Own.Identity)
                  .number(Own.Nodes.size())
                  .number(Own.Places.size())
                  .hash();
  if (Traits)
    Surface.number(Traits->Effects)
        .number(Traits->Callers.empty())
        .number(Uses.runsOnce(Definition))
        .number(All.Code.entryPoints().of(Definition) != nullptr);
  Own.Surface = Surface.number(Own.Shape).hash();
}

Landmarks::Function *Landmarks::add(const FunctionDecl *Named) {
  const FunctionDecl *Definition = Code.definition(Named);
  // A specialisation whose launch had an error may never be instantiated.
  if (Named && !Definition)
    Definition = Code.definition(Named->getTemplateInstantiationPattern());
  if (!Definition)
    return nullptr;
  if (Function *Known = ByDefinition.lookup(Definition))
    return Known;

  const Function *Outer = add(
      dyn_cast_or_null<FunctionDecl>(Definition->getParentFunctionOrMethod()));
  const SourceRange Body = Definition->getBody()->getSourceRange();
  const MainText::Piece *Own = Main.pieceAt(Body.getBegin());
  PrintingPolicy Policy = Code.context().getPrintingPolicy();
  Policy.AnonymousTagLocations = false;
  std::string Spelled;
  llvm::raw_string_ostream Out(Spelled);
  Definition->getNameForDiagnostic(Out, Policy, /*Qualified=*/true);
  RecordWriter Identity;
  Identity.text(Spelled)
      .number(Own ? Own->Hash : 0)
      .number(Outer ? Outer->Identity : 0);
  Identity.number(Namesakes[Identity.hash()]++);

  Function &Made = Functions.emplace_back(Definition, Identity.hash());
  // Text in the frame, and in other source files, may move and keep its hash.
  const SourceManager &Sources = Code.context().getSourceManager();
  if (Body.getBegin().isFileID() &&
      Sources.isWrittenInSameFile(Body.getBegin(), Body.getEnd()) &&
      (Own || (!Sources.isInMainFile(Body.getBegin()) &&
               !facts::isLinked(*Definition)))) {
    Made.Text = Outer && Outer->Text.isValid() ? Outer->Text : Body;
    Texts.try_emplace(Made.Text.getBegin(), &Made);
  }
  return ByDefinition[Definition] = &Made;
}

// Functions that call each other share a hash.
void Landmarks::hashClosures() {
  Function Start;
  for (Function &Each : Functions)
    Start.Named.push_back(&Each);
  for (auto Ring = llvm::scc_begin(&Start); !Ring.isAtEnd(); ++Ring) {
    uint64_t Sum = 0;
    for (const Function *Each : *Ring) {
      RecordWriter Below;
      for (const Function *Named : Each->Named)
        Below.number(Named->Closure);
      Sum += Below.number(Each->Surface).hash();
    }
    for (Function *Each : *Ring) {
      Each->Closure = RecordWriter().number(Sum).number(Each->Surface).hash();
      Closures.insert(Each->Closure);
    }
  }
}

Landmarks::Landmarks(const facts::Unit &Code) : Code(Code), Main(Code) {
  Ground = RecordWriter()
               .number(Main.frame())
               .numbers(Code.calls().outline())
               .hash();
  for (const FunctionDecl *Each : Code.functions())
    add(Each);
  for (const facts::FunctionTraits &Each : Code.calls().functions())
    add(Each.Function);
  // Scanning adds callees, so no iterator would stay valid.
  for (size_t Next = 0; Next != Functions.size();) {
    Function &Each = Functions[Next++];
    Scanner(*this, Each).run();
    ByShape[Each.Shape] = &Each;
  }
  // The call graph also knows who runs a destructor.
  for (const facts::FunctionTraits &Each : Code.calls().functions())
    if (isa<CXXDestructorDecl>(Each.Function))
      for (const facts::FunctionTraits *Caller : Each.Callers)
        add(Caller->Function)->Named.push_back(add(Each.Function));
  // A story names the first use of a template, which any function may take
  // over.
  for (Function &Each : Functions)
    if (const SourceLocation First = Each.Definition->getPointOfInstantiation();
        First.isValid() && Code.calls().of(Each.Definition))
      Each.Surface += nameOf(First).value_or(Name()).Position;
  hashClosures();
}

uint64_t Landmarks::closureOf(const FunctionDecl *Named) const {
  const Function *Known = ByDefinition.lookup(Code.definition(Named));
  return Known ? Known->Closure : 0;
}

uint64_t Landmarks::closureOfDeviceCode() const {
  llvm::SetVector<const facts::FunctionTraits *> Launching;
  uint64_t Sum = Main.declarations();
  for (const Function &Each : Functions) {
    const MainText::Piece *Own =
        Main.pieceAt(Each.Definition->getBody()->getBeginLoc());
    const facts::FunctionTraits *Traits = Code.calls().of(Each.Definition);
    if (!Traits || Each.Definition->hasAttr<CUDADeviceAttr>() ||
        (Own && Own->HasDirective))
      Sum += Each.Closure;
    // Any of these may set what a launch is given.
    if (Traits && (Each.Launches || !Traits->NamedMembers.empty()))
      Launching.insert(Traits);
  }
  for (size_t Next = 0; Next != Launching.size(); ++Next) {
    Sum += closureOf(Launching[Next]->Function);
    Launching.insert_range(Launching[Next]->Callers);
  }
  return Sum;
}

std::optional<Landmarks::Name> Landmarks::nameOf(const void *Node) const {
  const auto [In, Position] = Nodes.lookup(Node);
  return In ? std::optional(Name{In->Shape, Position}) : std::nullopt;
}

// An even position is in a list, and an odd one is a distance in the text.
std::optional<Landmarks::Name> Landmarks::nameOf(SourceLocation At) const {
  if (const auto After = Texts.upper_bound(At); After != Texts.begin())
    if (const Function &In = *std::prev(After)->second;
        In.Text.fullyContains(At))
      return Name{In.Shape, (uint64_t{At.getRawEncoding() -
                                      In.Text.getBegin().getRawEncoding()} *
                             2) +
                                1};
  const auto [In, Position] = Places.lookup(At);
  return In ? std::optional(Name{In->Shape, uint64_t{Position} * 2})
            : std::nullopt;
}

const void *Landmarks::nodeNamed(Name Given) const {
  const Function *In = ByShape.lookup(Given.Function);
  return In ? In->Nodes[Given.Position] : nullptr;
}

SourceLocation Landmarks::placeNamed(Name Given) const {
  const Function *In = ByShape.lookup(Given.Function);
  if (!In)
    return {};
  const auto Half = static_cast<int>(Given.Position / 2);
  return Given.Position % 2 == 0 ? In->Places[Half]
                                 : In->Text.getBegin().getLocWithOffset(Half);
}

} // namespace cudatidy::memo
