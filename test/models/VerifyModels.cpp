// Holds the models of functions and classes against the declarations in a unit.
// Each argument is the start of the names to verify, or else a file of models
// that takes the place of the built-in ones.

#include "../rows/Probe.h"
#include "models/Lookup.h"
#include "models/Yaml.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace clang;
using namespace cudatidy::models;

namespace {

using Declarations = SmallVector<const NamedDecl *, 2>;

class Verifier {
public:
  Verifier(const DeclContext &Whole, ArrayRef<std::string> Starts)
      : Starts(Starts) {
    collect(Whole);
  }

  void verify(const ModelFile &File) {
    for (const Model &Each :
         llvm::concat<const Model>(File.Rows, File.Functions))
      verifyModel(Each, Each.Of, [&](StringRef Name) {
        return isWanted(Name) ? std::optional(named(Name)) : std::nullopt;
      });
    for (const ClassModel &Each : File.Classes)
      verifyClass(Each);
  }

  void summarize() const { llvm::outs() << Verified << " names verified\n"; }

private:
  bool isWanted(StringRef Name) const {
    // Those with a `<` are steps that models share.
    return !Name.contains("::<") && llvm::any_of(Starts, [&](StringRef Start) {
      return Name.starts_with(Start);
    });
  }

  void collect(const DeclContext &Scope) {
    for (const Decl *Each : Scope.decls()) {
      // Only an instance shows the bases that a template computes.
      if (const auto *Template = dyn_cast<ClassTemplateDecl>(Each))
        llvm::append_range(Classes, Template->specializations());
      if (const auto *Class = dyn_cast<CXXRecordDecl>(Each))
        Classes.push_back(Class);
      if (const auto *Template = dyn_cast<TemplateDecl>(Each))
        Each = Template->getTemplatedDecl();
      if (const auto *Named = dyn_cast_or_null<NamedDecl>(Each))
        All[qualifiedName(*Named)].push_back(Named);
      if (isa_and_present<LinkageSpecDecl, NamespaceDecl, RecordDecl>(Each))
        collect(*cast<DeclContext>(Each));
    }
  }

  /// An alias or a using declaration does not count: calls are known by the
  /// name that the function was declared with.
  Declarations named(StringRef Pattern) const {
    Declarations Found;
    for (const auto &[Name, Each] : All)
      if (fitsPattern(Name, Pattern))
        llvm::copy_if(Each, std::back_inserter(Found),
                      llvm::IsaPred<FunctionDecl, FieldDecl, CXXRecordDecl>);
    return Found;
  }

  static void addFamily(const CXXRecordDecl *Class, llvm::StringSet<> &Family) {
    if (!Class || !Class->hasDefinition())
      return;
    if (Family.insert(qualifiedName(*Class)).second ||
        !Class->isDependentType())
      for (const CXXBaseSpecifier &Base : Class->bases())
        addFamily(recordOf(Base.getType()), Family);
  }

  void verifyClass(const ClassModel &Class) {
    llvm::StringSet<> Family;
    for (const StringRef Name : llvm::make_filter_range(
             Class.Of, [&](StringRef Each) { return isWanted(Each); })) {
      const Declarations Found = named(Name);
      note(Name, !Found.empty());
      for (const NamedDecl *Each : Found)
        addFamily(dyn_cast<CXXRecordDecl>(Each), Family);
      // A model also stands for the classes derived from its own.
      for (const CXXRecordDecl *Each : Classes)
        if (isType(Each->getASTContext().getCanonicalTagType(Each), Name))
          addFamily(Each, Family);
    }
    if (Family.empty())
      return;
    for (const Model &Method : Class.Methods) {
      Names Whole;
      for (const std::string &Name : Method.Of)
        if (!llvm::is_contained({"copy-of", "destructor"}, StringRef(Name)))
          Whole.push_back(Class.Of.front() + "::" + Name);
      verifyModel(Method, Whole, [&](StringRef Name) {
        Declarations Found;
        for (const StringRef Home : Family.keys())
          Found.append(
              named((Home + Name.drop_front(Class.Of.front().size())).str()));
        return std::optional(Found);
      });
    }
  }

  /// \p Find gives nothing for a name of another library.
  void
  verifyModel(const Model &Checked, const Names &Of,
              llvm::function_ref<std::optional<Declarations>(StringRef)> Find) {
    for (const StringRef Name : Of) {
      const std::optional<Declarations> Found = Find(Name);
      if (!Found)
        continue;
      note(Name, !Found->empty());
      for (const Case &Each : Checked.Cases)
        for (const Effect &Does : Each.Effects)
          if (!Found->empty() && !Each.When && !Does.If)
            verifyEffect(Name, Does, *Found);
    }
  }

  /// Some overload must have a pointer where an effect needs one.
  void verifyEffect(StringRef Name, const Effect &Does,
                    const Declarations &Overloads) {
    const bool IsBehind = Does.Target.Is == Expression::Kind::Dereference;
    const Expression &Pointer =
        IsBehind ? Does.Target.Operands[0] : Does.Target;
    if (Pointer.Is != Expression::Kind::Argument || !Pointer.Name.empty() ||
        !(IsBehind || Does.Does == Verb::Read || Does.Does == Verb::Write))
      return;
    const bool Writes = Does.Does != Verb::Read;
    if (llvm::none_of(Overloads, [&](const NamedDecl *Each) {
          const FunctionDecl *Declared = Each->getAsFunction();
          if (!Declared || Pointer.Value >= Declared->getNumParams())
            return false;
          const QualType Type =
              Declared->getParamDecl(Pointer.Value)->getType();
          return Type->isDependentType() ||
                 (Type->isPointerType() &&
                  !(Writes && Type->getPointeeType().isConstQualified()));
        }))
      llvm::outs() << "wrong: " << Name << ": argument " << Pointer.Value
                   << " is no pointer to " << (Writes ? "write" : "read")
                   << " through\n";
  }

  void note(StringRef Name, bool IsDeclared) {
    Verified += IsDeclared;
    if (!IsDeclared)
      llvm::outs() << "absent: " << Name << "\n";
  }

  ArrayRef<std::string> Starts;
  llvm::StringMap<Declarations> All;
  std::vector<const CXXRecordDecl *> Classes;
  unsigned Verified = 0;
};

void verify(ASTContext &Context, ArrayRef<std::string> Arguments) {
  Verifier Check(*Context.getTranslationUnitDecl(), Arguments);
  if (const StringRef Path = Arguments.front(); Path.ends_with(".yaml"))
    Check.verify(llvm::cantFail(readModelFile(
        (*llvm::MemoryBuffer::getFile(Path))->getBuffer(), Path)));
  else
    for (const Table *Each : builtInTables())
      Check.verify(Each->file());
  Check.summarize();
}

} // namespace

static FrontendPluginRegistry::Add<cudatidy::Probe<verify>>
    VerifierRegistration("verify-models",
                         "Holds the models against the headers.");
