// The classes and enumerations that the file being analysed does not have.

#include "program/read/Reader.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Expr.h"
#include "clang/AST/LambdaCapture.h"

using namespace clang;

namespace cudatidy::program {

using namespace declared;

RecordDecl *Reader::buildRecord(const Node &N, DeclContext *Scope) {
  const SourceLocation Where = place(N.Places[At]);
  IdentifierInfo *Called = identifier(N.Texts[Name]);
  const auto Kind = static_cast<TagTypeKind>(N.Numbers[2]);
  if (N.Numbers[Flags] & IsLambda)
    return CXXRecordDecl::CreateLambda(
        Context, Scope,
        written(Context.getFunctionType(Context.VoidTy, {}, {})), Where,
        CXXRecordDecl::LDK_NeverDependent, false, LCD_None);
  if (N.Kind == Decl::Record && !Context.getLangOpts().CPlusPlus)
    return RecordDecl::Create(Context, Kind, Scope, Where, Where, Called);
  auto *Class =
      CXXRecordDecl::Create(Context, Kind, Scope, Where, Where, Called);
  if (N.Kind != Decl::ClassTemplateSpecialization)
    return Class;

  // The checks ask only for a template's name and its arguments.
  const auto Arguments = templateArguments(N.Refs[ArgumentList]);
  auto *Template = ClassTemplateDecl::Create(
      Context, Scope, Where, Called,
      TemplateParameterList::Create(Context, {}, {}, {}, {}, nullptr), Class);
  Class->setDescribedClassTemplate(Template);
  auto *Instance = ClassTemplateSpecializationDecl::Create(
      Context, Kind, Scope, Where, Where, Template, Arguments, false, nullptr);
  Instance->setSpecializationKind(TSK_ExplicitSpecialization);
  return Instance;
}

TagDecl *Reader::buildTag(const Node &N, DeclContext *Scope) {
  const SourceLocation Where = place(N.Places[At]);
  TagDecl *Made = nullptr;
  if (N.Kind == Decl::Enum) {
    const bool Scoped = N.Numbers[Flags] & IsScoped;
    auto *Enumeration =
        EnumDecl::Create(Context, Scope, Where, Where,
                         identifier(N.Texts[Name]), nullptr, Scoped, Scoped,
                         /*IsFixed=*/true);
    const QualType Stored = type(N.Refs[declared::Type]);
    const QualType T = Stored.isNull() ? Context.IntTy : Stored;
    const unsigned Bits = Context.getIntWidth(T);
    Enumeration->setIntegerType(T);
    Enumeration->startDefinition();
    Enumeration->completeDefinition(T, T, Bits - T->isSignedIntegerType(),
                                    T->isSignedIntegerType() ? Bits : 0);
    Made = Enumeration;
  } else {
    RecordDecl *Record = buildRecord(N, Scope);
    if (N.Numbers[Flags] & IsComplete)
      Incomplete[Record] = N;
    Made = Record;
  }
  if (IdentifierInfo *Alias = identifier(N.Texts[2]))
    Made->setTypedefNameForAnonDecl(
        TypedefDecl::Create(Context, Scope, Where, Where, Alias,
                            written(Context.getCanonicalTagType(Made))));
  return Made;
}

void Reader::complete(const RecordDecl *Waiting) {
  const auto *Found = Incomplete.find(Waiting);
  if (Found == Incomplete.end())
    return;
  const Node N = Found->second;
  Incomplete.erase(Waiting);
  auto *Record = const_cast<RecordDecl *>(Waiting);
  auto *Class = dyn_cast<CXXRecordDecl>(Record);
  auto CompleteType = [&](NodeId Id) {
    const QualType T = type(Id);
    complete(T->getBaseElementTypeUnsafe()->getAsRecordDecl());
    return T;
  };
  if (!(N.Numbers[Flags] & IsLambda))
    Record->startDefinition();
  Record->setAnonymousStructOrUnion(N.Numbers[Flags] & IsAnonymous);
  if (N.Refs.size() > BaseList) {
    const Node Stored = node(N.Refs[BaseList]);
    SmallVector<CXXBaseSpecifier *> Bases;
    for (const auto [Base, Visibility] : llvm::zip(Stored.Refs, Stored.Numbers))
      if (const QualType T = CompleteType(Base); T->getAsCXXRecordDecl())
        Bases.push_back(new (Context) CXXBaseSpecifier(
            {}, false, false, static_cast<AccessSpecifier>(Visibility),
            written(T), {}));
    Class->setBases(Bases.data(), Bases.size());
  }
  for (const NodeId Id : N.Children) {
    const Node Member = node(Id);
    const QualType T = CompleteType(Member.Refs[declared::Type]);
    const std::uint64_t Bits = Member.Numbers[3];
    Expr *Width =
        Bits == 0 ? nullptr
                  : ConstantExpr::Create(Context, literal(Bits),
                                         APValue(integer(Bits, Context.IntTy)));
    FieldDecl *Field = FieldDecl::Create(
        Context, Record, place(Member.Places[Begin]), place(Member.Places[At]),
        identifier(Member.Texts[Name]), T, written(T), Width, false,
        ICIS_NoInit);
    addTraits(Member, *Field);
    if (Class && Field->getAccessUnsafe() == AS_none)
      Field->setAccess(AS_public);
    Record->addDecl(Field);
  }
  if (N.Refs.size() > BaseList)
    addClassParts(N, *Class);
  Record->completeDefinition();
}

void Reader::addClassParts(const Node &N, CXXRecordDecl &Class) {
  for (const NodeId Id : node(N.Refs[MethodList]).Refs) {
    auto *Method = declared<CXXMethodDecl>(Id);
    // One of the same identity may belong to another program's class, or be
    // listed already under another of its declarations.
    if (!Method || Method->getParent() != &Class || Class.containsDecl(Method))
      continue;
    Class.addDecl(Method);
    if (Method->isDefaulted() && !Method->isImplicit())
      Class.finishedDefaultedOrDeletedMember(Method);
  }
  if (!Class.isLambda())
    return;
  const Node Stored = node(N.Refs[CaptureList]);
  SmallVector<LambdaCapture> Captures;
  for (const auto [Variable, Kind] : llvm::zip(Stored.Refs, Stored.Numbers))
    Captures.emplace_back(Class.getLocation(), false,
                          static_cast<LambdaCaptureKind>(Kind),
                          declared<ValueDecl>(Variable));
  Class.setCaptures(Context, Captures);
}

// To C++ code, a struct of a C file has constructors.
CXXRecordDecl *Reader::classFor(DeclContext *Scope) {
  if (auto *Class = dyn_cast<CXXRecordDecl>(Scope))
    return Class;
  auto *Empty =
      CXXRecordDecl::Create(Context, TagTypeKind::Struct, Scope->getParent(),
                            {}, {}, cast<NamedDecl>(Scope)->getIdentifier());
  Empty->startDefinition();
  Empty->completeDefinition();
  return Empty;
}

} // namespace cudatidy::program
