#include "frontend/Command.h"
#include "frontend/Paths.h"
#include "clang/Basic/LangStandard.h"
#include "clang/Basic/OffloadArch.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudatidy::frontend {

using Words = std::vector<std::string>;

static unsigned numberOf(StringRef Architecture) {
  unsigned Number = 0;
  Architecture.consumeInteger(10, Number);
  return Number;
}

static bool clangKnows(StringRef Architecture) {
  return clang::IsNVIDIAOffloadArch(
      clang::StringToOffloadArch(("sm_" + Architecture).str()));
}

/// The newest one that Clang can stand in for, since that enables most code.
static std::string chooseArchitecture(const BuildFlags &Flags) {
  StringRef Best;
  for (StringRef Each : Flags.Architectures)
    if (clangKnows(utostr(numberOf(Each))) &&
        (Best.empty() || Each.compare_numeric(Best) > 0))
      Best = Each;
  return Best.empty() ? "75" : Best.str();
}

static void addArchitecture(const BuildFlags &Flags, Side Which, Words &Out) {
  Out.emplace_back(Which == Side::Host ? "--cuda-host-only"
                                       : "--cuda-device-only");
  std::string Name = chooseArchitecture(Flags);
  unsigned Number = numberOf(Name);
  Out.push_back("--cuda-gpu-arch=sm_" +
                (clangKnows(Name) ? Name : utostr(Number)));
  if (Which == Side::Host)
    return;
  if (Name.ends_with('a'))
    Out.push_back(formatv("-D__CUDA_ARCH_SPECIFIC__={0}0", Number));
  if (Name.ends_with('a') || Name.ends_with('f'))
    Out.push_back(formatv("-D__CUDA_ARCH_FAMILY_SPECIFIC__={0}0", Number));
}

/// A borrowed standard may be for the other language. GNU's extensions stay on,
/// as under nvcc, and the toolkit's headers need C++11.
static std::string chooseStandard(StringRef Wanted, Language Lang) {
  const clang::LangStandard *Known =
      clang::LangStandard::getLangStandardForName(Wanted);
  if (Lang == Language::C)
    return Known && Known->getLanguage() == clang::Language::C ? Wanted.str()
                                                               : "gnu17";
  if (!Known || Known->getLanguage() != clang::Language::CXX)
    return "gnu++17";
  return Known->isCPlusPlus11() ? Wanted.str() : "gnu++11";
}

static StringRef nameOf(Language Lang) {
  if (Lang == Language::Cuda)
    return "cuda";
  return Lang == Language::C ? "c" : "c++";
}

/// A file that calls the runtime may get its header through one that we lack.
static bool needsRuntimeHeader(const Command &Parse) {
  const IncludeClosure &Closure = Parse.Closure;
  return Parse.Lang == Language::Cuda || Closure.OwnTraits.UsesRuntimeApi ||
         (Closure.AllTraits.UsesRuntimeApi && Closure.IncludesRuntimeHeader);
}

Words Command::sharedArguments(Side Which) const {
  Words Out{"clang",
            "-fsyntax-only",
            "-x",
            nameOf(Lang).str(),
            "-std=" + chooseStandard(Flags.Standard, Lang),
            "-resource-dir=" + Machine.ResourceDirectory,
            "-fgnu-keywords",
            "-Wno-everything",
            "-ferror-limit=0",
            "-fno-spell-checking",
            "-fbracket-depth=100000"};
  if (Lang == Language::Cuda) {
    // Clang's own search wants a whole toolkit, where headers are enough. The
    // version only selects the form of launch, and must be one that it knows.
    append_values(Out, "-nocudainc", "-nocudalib", "-fgpu-rdc",
                  "--cuda-path=" + Machine.SupportDirectory, "-Xclang",
                  "-target-sdk-version=11.0", "-Xclang",
                  "-fcuda-allow-variadic-functions",
                  "-D__CUDACC_VER_MAJOR__=" + utostr(Cuda.Major),
                  "-D__CUDACC_VER_MINOR__=" + utostr(Cuda.Minor));
    addArchitecture(Flags, Which, Out);
  }
  append_range(Out, Flags.Dialect);
  append_range(Out, Flags.Macros);
  for (const std::string &Directory : Cuda.IncludeDirectories)
    if (!is_contained(Machine.SystemDirectories, Directory))
      append_values(Out, "-isystem", Directory);
  if (needsRuntimeHeader(*this))
    append_values(Out, "-D__CUDA_TIDY_TOOLKIT__=" + utostr(Cuda.Major),
                  "-include",
                  joinPath(Machine.SupportDirectory, "compatibility.h"));
  append_values(Out, "-idirafter",
                joinPath(Machine.SupportDirectory, "fallback"));
  return Out;
}

Words Command::arguments(Side Which) const {
  Words Out = sharedArguments(Which);
  // The project's directories come before the toolkit's, so that a copy of
  // Thrust or CUB that it brings along is the one in use.
  Words Search;
  for (const IncludeDirectory &Each :
       concat<const IncludeDirectory>(Flags.Includes, Closure.FoundDirectories))
    append_values(Search, Each.Option, Each.Path);
  for (const std::string &Name : Closure.LateNames)
    Search.push_back("--no-system-header-prefix=" + Name);
  Out.insert(Out.begin() + 1, Search.begin(), Search.end());

  if (Closure.AllTraits.UsesTextureReferences && needsRuntimeHeader(*this))
    append_values(Out, "-include",
                  joinPath(Machine.SupportDirectory, "texture_references.h"));
  if (Closure.AllTraits.UsesDriverApi && Closure.IncludesDriverHeader &&
      Lang != Language::C)
    append_values(Out, "-include",
                  joinPath(Machine.SupportDirectory, "driver_api.h"));
  for (const std::string &Name : Flags.ForcedIncludes)
    append_values(Out, "-include", Name);
  Out.push_back(File);
  return Out;
}

FileAliases Command::sharedAliases() const {
  // Clang's wrapper includes "cuda.h", which nvcc does not. It must not get a
  // project's header of that name.
  if (Lang != Language::Cuda || Cuda.IncludeDirectories.empty())
    return {};
  return {{joinPath(Machine.ResourceDirectory, "include/cuda.h"),
           joinPath(Cuda.IncludeDirectories.front(), "cuda.h")}};
}

FileAliases Command::aliases() const {
  FileAliases All = sharedAliases();
  append_range(All, Closure.Aliases);
  return All;
}

bool Command::usesCuda() const {
  return Lang == Language::Cuda || Closure.AllTraits.UsesCuda;
}

bool Command::needsDevicePass() const {
  return Lang == Language::Cuda && Closure.AllTraits.TestsArchitecture;
}

bool Command::namesTegraArchitecture() const {
  return any_of(Flags.Architectures, [](StringRef Each) {
    return is_contained({32U, 53U, 62U, 72U, 87U, 101U, 110U}, numberOf(Each));
  });
}

} // namespace cudatidy::frontend
