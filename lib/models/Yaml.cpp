#include "models/Yaml.h"
#include "models/Validate.h"
#include "models/Words.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLTraits.h"

using namespace llvm;
using namespace cudatidy;
using namespace cudatidy::models;

namespace {

/// What the traits share while they read one file.
struct YamlContext {
  const ModelFile *Whole = nullptr;
  bool IsRow = false;
  /// As the file or the class says, for the models in it.
  bool UsesCuda = false;
  /// The traits return their complaints by reference.
  std::string Complaint;
  std::string FirstError;

  static StringRef complain(void *Context, const Twine &Why) {
    return static_cast<YamlContext *>(Context)->Complaint = Why.str();
  }
};

/// Written with spaces between them.
struct NameList {
  Names Items;
  bool operator==(const NameList &) const = default;
};

template <typename Enum>
concept HasWords = requires(Enum Value) { models::wordsFor(Value); };

void mapNames(yaml::IO &Io, const char *Key, Names &Items) {
  NameList List{Items};
  Io.mapOptional(Key, List, NameList());
  Items = std::move(List.Items);
}

} // namespace

LLVM_YAML_IS_SEQUENCE_VECTOR(Expression)
LLVM_YAML_IS_SEQUENCE_VECTOR(Effect)
LLVM_YAML_IS_SEQUENCE_VECTOR(models::Case)
LLVM_YAML_IS_SEQUENCE_VECTOR(Model)
LLVM_YAML_IS_SEQUENCE_VECTOR(ClassModel)
LLVM_YAML_IS_SEQUENCE_VECTOR(ResourceType)
LLVM_YAML_IS_SEQUENCE_VECTOR(NativeClass)
LLVM_YAML_IS_SEQUENCE_VECTOR(NativeFunction)

namespace llvm::yaml {

// NOLINTBEGIN(readability-identifier-naming): LLVM names these members.
/// Models are only read, but LLVM asks for the means to write them too.
template <typename Type> struct ReadOnlyScalar {
  static void output(const Type &, void *, raw_ostream &) {}
  static QuotingType mustQuote(StringRef) { return QuotingType::None; }
};

template <HasWords Enum> struct ScalarTraits<Enum> : ReadOnlyScalar<Enum> {
  static StringRef input(StringRef Text, void *Context, Enum &Value) {
    for (const auto &[Word, Meaning] : wordsFor(Value))
      if (Word == Text) {
        Value = Meaning;
        return {};
      }
    return YamlContext::complain(
        Context, "'" + Text + "' is none of: " +
                     join(make_first_range(wordsFor(Value)), ", "));
  }
};

template <> struct ScalarTraits<NameList> : ReadOnlyScalar<NameList> {
  static StringRef input(StringRef Text, void *, NameList &List) {
    SmallVector<StringRef> Items;
    SplitString(Text, Items);
    List.Items.assign(Items.begin(), Items.end());
    return {};
  }
};

template <> struct ScalarTraits<Expression> : ReadOnlyScalar<Expression> {
  static StringRef input(StringRef Text, void *Context, Expression &E) {
    if (Error Problem = parseExpression(Text).moveInto(E))
      return YamlContext::complain(Context, toString(std::move(Problem)));
    return YamlContext::complain(
        Context, resolveFields(E, *static_cast<YamlContext *>(Context)->Whole));
  }
};

template <>
struct CustomMappingTraits<std::map<std::string, FieldType>>
    : StdMapStringCustomMappingTraitsImpl<FieldType> {};

template <> struct CustomMappingTraits<std::map<Position, Role>> {
  using Roles = std::map<Position, Role>;
  static void inputOne(IO &Io, StringRef Key, Roles &All) {
    Position At = 0;
    if (!Key.starts_with("$") || Key.drop_front().getAsInteger(10, At) ||
        At < 0)
      return Io.setError("'" + Key + "' is not an argument such as $0");
    Io.mapRequired(Key, All[At]);
  }
  static void output(IO &, Roles &) {}
};

template <> struct MappingTraits<ResourceType> {
  static void mapping(IO &Io, ResourceType &Type) {
    Io.mapOptional("noun", Type.Noun, "");
    Io.mapOptional("kind", Type.Kind);
    mapNames(Io, "createdBy", Type.CreatedBy);
    mapNames(Io, "releasedBy", Type.ReleasedBy);
    Io.mapOptional("prompt", Type.IsReleasedPromptly, false);
  }
};

template <> struct MappingTraits<Effect> {
  static bool findVerb(IO &Io, Effect &E) {
    const std::vector<StringRef> Keys = Io.keys();
    unsigned Found = 0;
    for (const auto &[Word, Meaning] : wordsFor(E.Does))
      if (is_contained(Keys, Word)) {
        E.Does = Meaning;
        ++Found;
      }
    if (Found != 1)
      Io.setError("an effect needs exactly one of: " +
                  join(make_first_range(wordsFor(E.Does)), ", "));
    return Found == 1;
  }

  static void mapTarget(IO &Io, Effect &E) {
    const char *Key = wordFor(E.Does).data();
    if (E.Does == Verb::Like)
      return Io.mapRequired(Key, E.Name);
    if (E.Does == Verb::Tell)
      return Io.mapRequired(Key, E.Says);
    Io.mapRequired(Key, E.Target);
    // `stop: here` has a value only because a key needs one.
    if (E.Does == Verb::Stop)
      E.Target = {};
  }

  static void mapType(IO &Io, Effect &E) {
    std::string Noun;
    Io.mapOptional("as", Noun, "");
    if (Noun.empty())
      return MappingTraits<ResourceType>::mapping(Io, E.Type);
    const ModelFile &Whole =
        *static_cast<YamlContext *>(Io.getContext())->Whole;
    if (const ResourceType *Type = findResource(Whole, Noun))
      E.Type = {Type->Noun, Type->Kind, Type->ReleasedBy};
    else
      Io.setError("no resource has the noun '" + Noun + "'");
  }

  static void mapping(IO &Io, Effect &E) {
    if (!findVerb(Io, E))
      return;
    using enum Verb;
    auto For = [&](std::initializer_list<Verb> Verbs) {
      return is_contained(Verbs, E.Does);
    };
    auto Map = [&](const char *Key, Expression &Part,
                   std::initializer_list<Verb> Verbs) {
      if (For(Verbs))
        Io.mapOptional(Key, Part, Expression());
    };
    mapTarget(Io, E);
    Map("to", E.Value, {Set});
    Map("from", E.Value, {Copy, Separate});
    Map("items", E.Items, {Copy});
    Map("device", E.Device, {Locate});
    Map("bytes", E.Bytes, {Allocate, Locate, Read, Write, Use, Separate});
    Map("rows", E.Rows, {Allocate, Locate, Read, Write});
    Map("pitch", E.Pitch, {Allocate, Locate, Read, Write});
    if (For({Read, Write, Use}))
      Io.mapOptional("side", E.Where, Side::Either);
    if (For({Allocate, Locate, Release}))
      mapType(Io, E);
    if (For({Allocate, Locate}))
      Io.mapOptional("owner", E.OwnedBy, Owner::Caller);
    if (For({Like, Tell}))
      Io.mapOptional("with", E.With);
    Io.mapOptional("if", E.If, Expression());
  }

  static std::string validate(IO &Io, Effect &E) {
    if (Io.error())
      return {};
    return static_cast<YamlContext *>(Io.getContext())->IsRow ? problemInRow(E)
                                                              : problemIn(E);
  }
};

template <> struct MappingTraits<models::Case> {
  static void mapping(IO &Io, models::Case &C) {
    Io.mapOptional("when", C.When, Expression());
    Io.mapOptional("do", C.Effects);
  }
};

template <> struct MappingTraits<Model> {
  static void mapping(IO &Io, Model &M) {
    mapNames(Io, "name", M.Of);
    Io.mapOptional("arguments", M.Arguments);
    std::vector<Effect> Always;
    Io.mapOptional("do", Always);
    if (!Always.empty() && is_contained(Io.keys(), "cases"))
      return Io.setError("a model has either 'do' or 'cases'");
    if (!Always.empty())
      M.Cases.push_back({{}, std::move(Always)});
    Io.mapOptional("cases", M.Cases);
    if (static_cast<YamlContext *>(Io.getContext())->IsRow) {
      Io.mapOptional("action", M.Does, Action::None);
      Io.mapOptional("timing", M.When, Timing::Immediate);
      Io.mapOptional("roles", M.Roles, decltype(M.Roles)());
      Io.mapOptional("returnsStatus", M.ReturnsStatus);
      return;
    }
    Io.mapOptional("usesCuda", M.UsesCuda,
                   static_cast<YamlContext *>(Io.getContext())->UsesCuda);
    Io.mapOptional("skips", M.Skips, "");
    Io.mapOptional("also", M.Also, Rest::Nothing);
    Io.mapOptional("enters", M.Enters, Entry::None);
    Io.mapOptional("contract", M.Contract);
  }

  static std::string validate(IO &Io, Model &M) {
    if (Io.error())
      return {};
    return problemIn(M, static_cast<YamlContext *>(Io.getContext())->IsRow);
  }
};

template <> struct MappingTraits<ClassModel> {
  static void mapping(IO &Io, ClassModel &C) {
    bool &UsesCuda = static_cast<YamlContext *>(Io.getContext())->UsesCuda;
    const SaveAndRestore OfFile(UsesCuda);
    mapNames(Io, "name", C.Of);
    Io.mapOptional("usesCuda", UsesCuda);
    Io.mapOptional("shared", C.IsShared, false);
    Io.mapOptional("wraps", C.Wraps, false);
    mapNames(Io, "fields", C.Fields);
    Io.mapOptional("methods", C.Methods);
  }

  static std::string validate(IO &Io, ClassModel &C) {
    return Io.error()
               ? ""
               : problemIn(C,
                           *static_cast<YamlContext *>(Io.getContext())->Whole);
  }
};

template <> struct MappingTraits<NativeClass> {
  static void mapping(IO &Io, NativeClass &C) {
    mapNames(Io, "name", C.Of);
    Io.mapRequired("is", C.Is);
  }
};

template <> struct MappingTraits<NativeFunction> {
  static void mapping(IO &Io, NativeFunction &F) {
    mapNames(Io, "name", F.Of);
    Io.mapOptional("arguments", F.Arguments);
    Io.mapRequired("does", F.Does);
  }
};

template <> struct MappingTraits<NativeNames> {
  static void mapping(IO &Io, NativeNames &N) {
    mapNames(Io, "standard", N.Standard);
    Io.mapOptional("classes", N.Classes);
    Io.mapOptional("methods", N.Methods);
    Io.mapOptional("functions", N.Functions);
  }
};

template <> struct MappingTraits<ModelFile> {
  static void mapping(IO &Io, ModelFile &L) {
    auto &Context = *static_cast<YamlContext *>(Io.getContext());
    mapNames(Io, "prefixes", L.Prefixes);
    Io.mapOptional("usesCuda", Context.UsesCuda);
    Io.mapOptional("fields", L.Fields);
    Io.mapOptional("resources", L.Resources);
    Context.IsRow = true;
    Io.mapOptional("rows", L.Rows);
    Context.IsRow = false;
    Io.mapOptional("functions", L.Functions);
    Io.mapOptional("classes", L.Classes);
    // To any other file it is an unknown key.
    if (L.Prefixes == Names{"<native>"})
      Io.mapOptional("native", L.Native);
  }
};
// NOLINTEND(readability-identifier-naming)

} // namespace llvm::yaml

namespace cudatidy::models {

static void keepFirstError(const SMDiagnostic &Problem, void *Context) {
  std::string &First = static_cast<YamlContext *>(Context)->FirstError;
  if (First.empty())
    First = (Twine(Problem.getLineNo()) + ":" +
             Twine(Problem.getColumnNo() + 1) + ": " + Problem.getMessage())
                .str();
}

Expected<ModelFile> readModelFile(StringRef Text, StringRef File) {
  ModelFile Read;
  YamlContext Context{.Whole = &Read};
  yaml::Input In(Text, &Context, keepFirstError, &Context);
  In >> Read;
  if (!In.error() && In.nextDocument())
    return createStringError(File + ": a file of models holds one document");
  if (In.error())
    return createStringError(File + ":" + Context.FirstError);
  return Read;
}

Names readPrefixes(StringRef Text) {
  SourceMgr Sources;
  yaml::Stream Documents(Text, Sources);
  NameList Found;
  SmallString<128> Storage;
  if (auto *Top = dyn_cast<yaml::MappingNode>(Documents.begin()->getRoot()))
    for (yaml::KeyValueNode &Each : *Top) {
      auto *Key = dyn_cast<yaml::ScalarNode>(Each.getKey());
      if (!Key || Key->getRawValue() != "prefixes")
        continue;
      if (auto *Value = dyn_cast<yaml::ScalarNode>(Each.getValue()))
        yaml::ScalarTraits<NameList>::input(Value->getValue(Storage), nullptr,
                                            Found);
      break;
    }
  return Found.Items;
}

} // namespace cudatidy::models
