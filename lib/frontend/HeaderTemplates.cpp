#include "frontend/HeaderTemplates.h"
#include "frontend/BuildSwitches.h"
#include "frontend/Paths.h"
#include "frontend/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cudatidy::frontend {

std::vector<std::string> templateNames(StringRef Name) {
  StringRef Extension = sys::path::extension(Name);
  return {(Name + ".in").str(), (Name + ".cmake").str(),
          (Name + ".cmake.in").str(),
          (Name.drop_back(Extension.size()) + ".in" + Extension).str()};
}

/// From `option(NAME "…" ON)` and `set(NAME value …)`. The first counts.
static StringMap<std::string> readDefaults(StringRef Path, StringRef Root) {
  Regex Option(R"(^ *option *\( *([A-Za-z0-9_]+) +".*" +([A-Za-z01]+) *\))",
               Regex::IgnoreCase);
  Regex Set(
      R"re(^set *\( *([A-Za-z0-9_]+) +"?([A-Za-z0-9_.]+)"?( *\)| +CACHE))re",
      Regex::IgnoreCase);
  StringMap<std::string> Values;
  for (StringRef Folder : ancestors(sys::path::parent_path(Path))) {
    if (!isWithin(Folder, Root))
      break;
    std::string Text =
        expectedToOptional(readText(joinPath(Folder, "CMakeLists.txt")))
            .value_or("");
    for (StringRef Line : split(Text, '\n'))
      if (SmallVector<StringRef> Parts;
          Option.match(Line, &Parts) || Set.match(Line, &Parts))
        Values.try_emplace(Parts[1], Parts[2]);
  }
  return Values;
}

std::string fillTemplate(StringRef Path, StringRef Root) {
  StringMap<std::string> Values = readDefaults(Path, Root);
  auto IsOn = [&](StringRef Name) {
    auto Known = Values.find(Name);
    // With no word on it, only CUDA is taken to be there.
    if (Known == Values.end())
      return Name.contains("CUDA");
    return !is_contained({"0", "OFF", "NO", "N", "FALSE", "IGNORE", "NOTFOUND"},
                         StringRef(Known->second).upper());
  };
  Regex Switch("^[ \t]*#[ \t]*cmakedefine(01)?[ \t]+([A-Za-z0-9_]+)(.*)");
  Regex Variable(R"(@([A-Za-z0-9_]+)@|\$\{([A-Za-z0-9_]+)\})");
  std::string Text = expectedToOptional(readText(Path)).value_or(""), Filled;
  for (StringRef Written : split(Text, '\n')) {
    std::string Line = Written.str();
    SmallVector<StringRef> Parts;
    if (Switch.match(Written, &Parts) && !Parts[1].empty())
      Line = ("#define " + Parts[2] + (IsOn(Parts[2]) ? " 1" : " 0")).str();
    else if (!Parts.empty())
      Line = IsOn(Parts[2]) ? ("#define " + Parts[2] + Parts[3]).str() : "";
    StringRef Rest = Line;
    while (Variable.match(Rest, &Parts)) {
      StringRef Name = Parts[1].empty() ? Parts[2] : Parts[1];
      Filled.append(Rest.begin(), Parts[0].begin());
      // An unknown value stays an undeclared name, where a number would lie.
      Filled += Values.contains(Name) ? Values[Name]
                : turnsCudaOn(Name)   ? "1"
                                      : Name;
      Rest = Rest.substr(Parts[0].end() - Rest.begin());
    }
    Filled.append(Rest).append("\n");
  }
  return Filled;
}

} // namespace cudatidy::frontend
