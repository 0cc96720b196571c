// Finds what a file's functions call and name, and writes those bodies that
// another file can come to.

#include "facts/Call.h"
#include "facts/CallGraph.h"
#include "facts/EntryPoints.h"
#include "facts/Syntax.h"
#include "facts/UnparsedText.h"
#include "models/Lookup.h"
#include "program/Summary.h"
#include "program/write/Writer.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include <deque>

using namespace clang;

namespace cudatidy::program {

/// Past this many nodes, the rest of a file's functions stay unknown to others.
constexpr size_t MostNodes = 400000;
/// In statements and expressions. No analysis could afford a larger function.
constexpr size_t LargestFunction = 3000;
/// The same for a function with its callees. No other file has room for more.
constexpr size_t MostBelowOneExport = RoomForCallees + RoomForCallers;

static bool isBufferPointer(QualType T) {
  T = T.getNonReferenceType();
  if (!T->isPointerType())
    return false;
  const QualType Element = T->getPointeeType();
  return !Element->isRecordType() && !Element->isFunctionType() &&
         !(Element->isCharType() && Element.isConstQualified());
}

static bool isValue(QualType T, const facts::Unit &Code) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  return !Class || !Class->hasDefinition() || Class->hasTrivialDestructor() ||
         Code.api().models().classOf(T);
}

static bool isHolder(const ValueDecl &Named) {
  const auto *Variable = dyn_cast<VarDecl>(&Named);
  if (Variable ? !Variable->hasGlobalStorage() : !isa<FieldDecl>(Named))
    return false;
  const QualType Element(Named.getType()->getBaseElementTypeUnsafe(), 0);
  return Named.getIdentifier() && isExternal(Named) &&
         (models::isIntegerHandle(Element) ||
          (Element->isPointerType() && !Element->isFunctionPointerType()));
}

namespace {

class Summariser {
public:
  explicit Summariser(const facts::Unit &Code)
      : Code(Code), Calls(Code.calls()), Entries(Code), Unparsed(Code),
        Out(Code) {}

  std::string run();

private:
  std::uint32_t symbolFor(const ValueDecl &Named);
  std::uint16_t flagsOf(const FunctionDecl &Function) const;
  bool isOwn(const FunctionDecl &Definition) const;
  void scan(Symbol &Into, const FunctionDecl &Function);
  void addCallee(Symbol &Into, const FunctionDecl *Callee);
  void addDestructors(Symbol &Into, QualType T);
  void writeBody(std::uint32_t Position);
  void writeCalleesOf(std::uint32_t Exported);
  void writeBodies();

  const facts::Unit &Code;
  const facts::CallGraph &Calls;
  facts::EntryPoints Entries;
  facts::UnparsedText Unparsed;
  Writer Out;
  std::deque<Symbol> Symbols;
  /// Beside each symbol, its definition if it has one here.
  std::vector<const FunctionDecl *> Definitions;
  llvm::MapVector<const Decl *, std::uint32_t> Positions;
};

} // namespace

bool Summariser::isOwn(const FunctionDecl &Definition) const {
  const SourceManager &Sources = Code.context().getSourceManager();
  return Sources.isInMainFile(
      Sources.getExpansionLoc(Definition.getBody()->getBeginLoc()));
}

std::uint16_t Summariser::flagsOf(const FunctionDecl &Function) const {
  std::uint16_t Flags = 0;
  auto Set = [&](Symbol::Flag Which, bool IsOn) { Flags |= IsOn ? Which : 0; };
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  Set(Symbol::IsVirtual, Method && Method->isVirtual());
  Set(Symbol::HandlesBuffers,
      isBufferPointer(Function.getReturnType()) ||
          llvm::any_of(Function.parameters(), [](const ParmVarDecl *Each) {
            return isBufferPointer(Each->getType());
          }));
  Set(Symbol::TakesValues,
      llvm::any_of(Function.parameters(), [&](const ParmVarDecl *Each) {
        return isValue(Each->getType().getNonReferenceType(), Code);
      }));
  const models::Model *Framework = Entries.of(Function);
  Set(Symbol::IsOperator,
      Framework && Framework->Enters == models::Entry::Arguments);
  const FunctionDecl *Definition = Code.definition(&Function);
  if (!Definition)
    return Flags;
  const facts::FunctionTraits *Traits = Calls.of(Definition);
  Set(Symbol::IsDefined, true);
  Set(Symbol::UsesCuda, facts::isDeviceOnly(*Definition) ||
                            (Traits && Traits->has(facts::UsesCuda)));
  Set(Symbol::IsExported,
      isExternal(*Definition) && !Definition->isInlined() &&
          !Definition->isDependentContext() &&
          (isOwn(*Definition) || Definition->getTemplateSpecializationKind() !=
                                     TSK_ImplicitInstantiation));
  return Flags;
}

std::uint32_t Summariser::symbolFor(const ValueDecl &Named) {
  const auto [Known, IsNew] =
      Positions.try_emplace(Named.getCanonicalDecl(), Symbols.size());
  if (!IsNew)
    return Known->second;
  const auto *Function = dyn_cast<FunctionDecl>(&Named);
  Definitions.push_back(Code.definition(Function));
  Symbol &Made = Symbols.emplace_back();
  Made.Flags = Function ? flagsOf(*Function) : 0;
  if (!isExternal(Named))
    return Known->second;
  Made.Flags |= Symbol::IsExternal;
  Made.Identity = identityOf(Named);
  const DeclContext *Scope = Named.getDeclContext()->getRedeclContext();
  if (const auto *Around = dyn_cast<NamedDecl>(Scope);
      Around && Around->getIdentifier())
    Made.Scope = Around->getName();
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(Named))
    Made.Name = Made.Scope;
  else
    Made.Name = Named.getIdentifier() ? Named.getName() : "operator";
  if (const auto *Class = dyn_cast<RecordDecl>(Scope)) {
    const SourceManager &Sources = Code.context().getSourceManager();
    Made.ClassFile =
        Sources.getFilename(Sources.getExpansionLoc(Class->getLocation()));
  }
  return Known->second;
}

static void addOnce(std::vector<std::uint32_t> &To, std::uint32_t Position) {
  if (!llvm::is_contained(To, Position))
    To.push_back(Position);
}

void Summariser::addCallee(Symbol &Into, const FunctionDecl *Callee) {
  if (Callee && Code.isProjectCode(*Callee) && !Callee->isTrivial() &&
      !Callee->getBuiltinID() && !Callee->isInvalidDecl())
    addOnce(Into.Callees, symbolFor(*Callee));
}

void Summariser::addDestructors(Symbol &Into, QualType T) {
  const CXXRecordDecl *Class =
      T.isNull() ? nullptr
                 : T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return;
  addCallee(Into, Class->getDestructor());
  // A smart pointer ends what it points to, or calls its deleter.
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class);
  if (!Instance || Code.isProjectCode(*Instance))
    return;
  for (const TemplateArgument &Each : Instance->getTemplateArgs().asArray())
    if (const CXXRecordDecl *Held = Each.getKind() == TemplateArgument::Type
                                        ? Each.getAsType()->getAsCXXRecordDecl()
                                        : nullptr;
        Held && Held->hasDefinition())
      for (const CXXMethodDecl *Method : Held->methods())
        if (isa<CXXDestructorDecl>(Method) ||
            Method->getOverloadedOperator() == OO_Call)
          addCallee(Into, Method);
}

void Summariser::scan(Symbol &Into, const FunctionDecl &Function) {
  auto AddHolder = [&](const ValueDecl *Named, bool Stores) {
    if (!Named || !isHolder(*Named) || !Code.isProjectCode(*Named))
      return;
    addOnce(Into.Holders, symbolFor(*Named));
    if (Stores)
      addOnce(Into.Stores, symbolFor(*Named));
  };
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    for (const CXXCtorInitializer *Each : Constructor->inits())
      AddHolder(Each->getMember(), true);
  if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&Function)) {
    for (const FieldDecl *Field : Destructor->getParent()->fields())
      addDestructors(Into, Field->getType());
    for (const CXXBaseSpecifier &Base : Destructor->getParent()->bases())
      addDestructors(Into, Base.getType());
  }
  const Expr *Read = nullptr;
  SmallVector<const CXXRecordDecl *> Constructed;
  SmallVector<const CXXMethodDecl *> Virtual;
  facts::forEachStatement(Function, [&](const Stmt &S) {
    ++Into.Size;
    if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&S)) {
      if (Cast->getCastKind() == CK_LValueToRValue)
        Read = Cast->getSubExpr()->IgnoreParens();
    } else if (isa<DeclRefExpr, MemberExpr>(S)) {
      const ValueDecl *Named = facts::namedBy(cast<Expr>(S));
      addCallee(Into, dyn_cast<FunctionDecl>(Named));
      AddHolder(Named, &S != Read);
      if (const auto *Method = dyn_cast<CXXMethodDecl>(Named);
          Method && Method->isVirtual())
        Virtual.push_back(Method);
    } else if (const auto *Overloads = dyn_cast<OverloadExpr>(&S)) {
      addCallee(Into, facts::soleCandidate(*Overloads));
    } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(&S)) {
      addCallee(Into, Construct->getConstructor());
      addDestructors(Into, Construct->getType());
      Constructed.push_back(Construct->getConstructor()->getParent());
    } else if (const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(&S)) {
      addDestructors(Into, Bound->getType());
    } else if (const auto *List = dyn_cast<InitListExpr>(&S)) {
      addDestructors(Into, List->getType());
    } else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(&S)) {
      addDestructors(Into, facts::elementOf(Delete->getArgument()->getType()));
    } else if (const auto *Lambda = dyn_cast<LambdaExpr>(&S)) {
      addCallee(Into, callOperatorOf(*Lambda->getLambdaClass()));
    }
  });
  for (const CXXMethodDecl *Method : Virtual)
    for (const CXXRecordDecl *Class : Constructed)
      if (Class->isPolymorphic())
        addCallee(Into, Method->getCorrespondingMethodInClass(Class));
  // Whether a member is released depends on the destructor.
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
      Method && !Into.Stores.empty() && isOwn(Function))
    addCallee(Into, Method->getParent()->getDestructor());
}

void Summariser::writeBody(std::uint32_t Position) {
  Symbol &Each = Symbols[Position];
  const FunctionDecl *Definition = Definitions[Position];
  if (Each.Declaration || !Definition || Definition->isDependentContext() ||
      Definition->isInvalidDecl() || Out.nodes().size() > MostNodes)
    return;
  // With a part lost, a body might seem not to release or not to wait.
  Unparsed.scan(*Definition);
  Each.Declaration = Out.declaration(Definition);
  if (!Unparsed.isDamaged(*Definition) && Each.Size <= LargestFunction)
    Each.Body = Out.body(*Definition);
  Each.Digest = digestOf(Out.nodes(), {Each.Declaration, Each.Body});
}

/// The nearest first, as another file will take them.
void Summariser::writeCalleesOf(std::uint32_t Exported) {
  llvm::SetVector<std::uint32_t> Reached;
  Reached.insert(Exported);
  size_t Written = 0;
  for (size_t Next = 0; Next != Reached.size() && Written <= MostBelowOneExport;
       ++Next) {
    writeBody(Reached[Next]);
    const Symbol &Each = Symbols[Reached[Next]];
    if (!Each.Body)
      continue;
    Written += Each.Size;
    for (const std::uint32_t Callee : Each.Callees)
      if (!Symbols[Callee].is(Symbol::IsExported))
        Reached.insert(Callee);
  }
}

void Summariser::writeBodies() {
  SmallVector<std::uint32_t> Exported;
  for (const auto &[Position, Each] : llvm::enumerate(Symbols))
    if (Each.is(Symbol::IsExported))
      Exported.push_back(Position);
  // These come before any callee, in case the summary fills up.
  for (const std::uint32_t Position : Exported)
    writeBody(Position);
  for (const std::uint32_t Position : Exported)
    writeCalleesOf(Position);
}

std::string Summariser::run() {
  for (const FunctionDecl *Function : Code.functions())
    if (isOwn(*Function) || flagsOf(*Function) & Symbol::IsExported)
      Symbols[symbolFor(*Function)].Flags |= Symbol::IsOwn;
  // Scanning adds symbols.
  for (size_t Next = 0; Next != Symbols.size(); ++Next)
    if (Definitions[Next])
      scan(Symbols[Next], *Definitions[Next]);
  writeBodies();
  for (const auto &[Declared, Position] : Positions)
    if (Symbol &Each = Symbols[Position]; !Each.Declaration)
      Each.Declaration = Each.is(Symbol::IsOperator) ? Out.declaration(Declared)
                                                     : Out.writtenAs(*Declared);
  return encodeSummary(std::vector(Symbols.begin(), Symbols.end()),
                       Out.nodes());
}

std::string summarise(ASTContext &Context) {
  models::Catalog Models({});
  const facts::Unit Code(Context, Models);
  return Summariser(Code).run();
}

} // namespace cudatidy::program
