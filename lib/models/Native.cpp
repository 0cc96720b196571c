// Finds what models/native.yaml says of a class or a function.

#include "models/Lookup.h"
#include "models/Standard.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace cudatidy::models {

static StringRef lastWordOf(const NamedDecl &D) {
  return D.getIdentifier() ? D.getName() : StringRef();
}

static StringRef outermostNamespace(const Decl &D) {
  StringRef Name;
  for (const DeclContext *Scope = D.getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
      Name = lastWordOf(*Namespace);
  return Name;
}

namespace {

/// Every call and object asks, so the last word of a name is hashed.
template <typename Entry> class ByLastWord {
public:
  explicit ByLastWord(const std::vector<Entry> &All) {
    for (const Entry &Each : All)
      for (const StringRef Name : Each.Of) {
        const auto [Scope, Word] = Name.contains("::")
                                       ? Name.split("::")
                                       : std::pair(StringRef(), Name);
        Entries[Word].emplace_back(Scope, &Each);
        if (!Scope.empty())
          Scopes.insert(Scope);
      }
  }

  const Entry *find(const NamedDecl &Named) const {
    return find(Named, [](const Entry &) { return true; });
  }

  const Entry *find(const NamedDecl &Named,
                    llvm::function_ref<bool(const Entry &)> Fits) const {
    const auto Found = Entries.find(lastWordOf(Named));
    if (Found != Entries.end())
      for (const auto &[Scope, Each] : Found->second)
        if ((Scope.empty() || Scope == outermostNamespace(Named)) &&
            Fits(*Each))
          return Each;
    return nullptr;
  }

  bool sharesNamespaceWith(const Decl &D) const {
    return Scopes.contains(outermostNamespace(D));
  }

private:
  llvm::StringMap<SmallVector<std::pair<StringRef, const Entry *>, 1>> Entries;
  llvm::StringSet<> Scopes;
};

struct NativeIndex {
  const NativeNames &All;
  ByLastWord<NativeClass> Classes{All.Classes};
  ByLastWord<NativeFunction> Methods{All.Methods}, Functions{All.Functions};
};

} // namespace

static const NativeIndex &natives() {
  static const NativeIndex Index = [] {
    for (const Table *Each : builtInTables("<native>"))
      if (const std::optional<NativeNames> &Listed = Each->file().Native)
        return NativeIndex{*Listed};
    llvm::reportFatalInternalError("models/native.yaml is not built in");
  }();
  return Index;
}

static std::optional<Nature> natureOf(QualType T) {
  const RecordDecl *Record = T.isNull() ? nullptr : T->getAsRecordDecl();
  const NativeClass *Found = Record ? natives().Classes.find(*Record) : nullptr;
  return Found ? std::optional(Found->Is) : std::nullopt;
}

bool isStandard(const Decl &D) {
  return llvm::is_contained(natives().All.Standard, outermostNamespace(D));
}

static Class classifyVector(QualType T) {
  const QualType Element = typeArgument(T, 0);
  // A vector of bits has no element that a pointer could name.
  if (Element.isNull() || Element->isBooleanType())
    return Class::None;
  return natureOf(typeArgument(T, 1)) == Nature::PlainAllocator
             ? Class::Vector
             : Class::CustomVector;
}

Class classify(QualType T) {
  const std::optional<Nature> Is = natureOf(T);
  if (!Is)
    return Class::None;
  switch (*Is) {
  case Nature::Vector:
    return classifyVector(T);
  case Nature::Array:
    return Class::Array;
  case Nature::List:
    return Class::CustomVector;
  case Nature::SoleOwner:
  case Nature::SharedOwner:
    return Class::SmartPointer;
  case Nature::Iterator:
    return Class::Iterator;
  case Nature::Thread:
    return Class::Thread;
  case Nature::Dimensions:
    return Class::Dim3;
  case Nature::PlainAllocator:
  case Nature::PlainDeleter:
    break;
  }
  return Class::None;
}

QualType elementTypeOf(QualType T) {
  const QualType First = typeArgument(T, 0);
  if (First.isNull())
    return First;
  const Class Kind = classify(T);
  if (Kind == Class::Iterator)
    return First->getPointeeType();
  if (Kind == Class::SmartPointer && First->isArrayType())
    return First->getAsArrayTypeUnsafe()->getElementType();
  return First;
}

bool ownsAlone(QualType T) { return natureOf(T) == Nature::SoleOwner; }

QualType deleterOf(QualType T) {
  const QualType Deleter = typeArgument(T, 1);
  return natureOf(Deleter) == Nature::PlainDeleter ? QualType() : Deleter;
}

Operation operationOf(const FunctionDecl &F) {
  const bool IsMethod = isa<CXXMethodDecl>(F);
  switch (F.getOverloadedOperator()) {
  case OO_Subscript:
    return Operation::Element;
  case OO_Arrow:
    return Operation::Data;
  case OO_Star:
    return IsMethod && F.param_empty() ? Operation::First : Operation::None;
  case OO_LessLess:
    return isStandard(F) ? Operation::Print : Operation::None;
  case OO_GreaterGreater:
    return isStandard(F) ? Operation::Scan : Operation::None;
  default:
    break;
  }
  if (IsMethod && !natives().Classes.sharesNamespaceWith(F))
    return Operation::None;
  if (isa<CXXConversionDecl>(F) && F.getReturnType()->isBooleanType())
    return Operation::IsSet;
  const NativeFunction *Found =
      (IsMethod ? natives().Methods : natives().Functions)
          .find(F, [&](const NativeFunction &Each) {
            return Each.Arguments.value_or(F.getNumParams()) ==
                   F.getNumParams();
          });
  return Found ? Found->Does : Operation::None;
}

} // namespace cudatidy::models
