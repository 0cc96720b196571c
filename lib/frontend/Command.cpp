#include "frontend/Command.h"
#include "facts/Architectures.h"
#include "frontend/Paths.h"
#include "memo/Record.h"
#include "clang/Basic/LangStandard.h"
#include "clang/Basic/OffloadArch.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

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

/// The newest that a toolkit builds for under `-arch=all` or `all-major`.
static StringRef newestOf(StringRef Group, const Toolkit &Cuda) {
  std::pair Version(Cuda.Major, Cuda.Minor);
  if (Version >= std::pair(12U, 8U))
    return Group == "all" && Version >= std::pair(12U, 9U) ? "121" : "120";
  if (Version >= std::pair(11U, 8U))
    return "90";
  return Group == "all" ? "87" : "80";
}

/// The newest one that Clang can stand in for, since that enables most code.
static std::string chooseArchitecture(const BuildFlags &Flags,
                                      const Toolkit &Cuda) {
  StringRef Best;
  if (!Flags.ArchitectureGroup.empty())
    Best = newestOf(Flags.ArchitectureGroup, Cuda);
  for (StringRef Each : Flags.Architectures)
    if (clangKnows(utostr(numberOf(Each))) &&
        (Best.empty() || Each.compare_numeric(Best) > 0))
      Best = Each;
  return Best.empty() ? "75" : Best.str();
}

static void addArchitecture(const Command &Parse, Side Which, Words &Out) {
  Out.emplace_back(Which == Side::Device ? "--cuda-device-only"
                                         : "--cuda-host-only");
  std::string Name = chooseArchitecture(Parse.Flags, Parse.Cuda);
  unsigned Number = numberOf(Name);
  Out.push_back("--cuda-gpu-arch=sm_" +
                (clangKnows(Name) ? Name : utostr(Number)));
  if (Which != Side::Device) {
    Out.push_back(formatv("-D__CUDA_TIDY_ARCH__={0}0", Number));
    return;
  }
  if (Name.ends_with('a'))
    Out.push_back(formatv("-D__CUDA_ARCH_SPECIFIC__={0}0", Number));
  if (Name.ends_with('a') || Name.ends_with('f'))
    Out.push_back(formatv("-D__CUDA_ARCH_FAMILY_SPECIFIC__={0}0", Number));
}

/// With no --sysroot, this machine's C and C++ libraries stand in for Arm's.
static void addProcessor(const Command &Parse, Words &Out) {
  if (!Parse.targetsArm() || Triple(sys::getDefaultTargetTriple()).isAArch64())
    return append_range(Out, Parse.Flags.ProcessorOptions);
  Out.emplace_back("--target=aarch64-linux-gnu");
  if (any_of(Parse.Flags.Dialect,
             [](StringRef Each) { return Each.starts_with("--sysroot"); }))
    return;
  append_values(Out, "-nostdinc", "-isystem",
                joinPath(Parse.Machine.SupportDirectory, "arm"));
  if (Parse.Lang == Language::Cuda)
    append_values(
        Out, "-isystem",
        joinPath(Parse.Machine.ResourceDirectory, "include/cuda_wrappers"));
  for (const std::string &Directory : Parse.Machine.SystemDirectories)
    if (Parse.Lang != Language::C || !StringRef(Directory).contains("/c++/"))
      append_values(Out, "-isystem", Directory);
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
    addArchitecture(*this, Which, Out);
  }
  append_range(Out, Flags.Dialect);
  append_range(Out, Flags.Macros);
  for (const std::string &Directory : Cuda.IncludeDirectories)
    if (!is_contained(Machine.SystemDirectories, Directory))
      append_values(Out, "-isystem", Directory);
  addProcessor(*this, Out);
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
  for (const std::string &Directory : Closure.LibraryDirectories)
    append_values(Search, "-idirafter", Directory);
  for (const std::string &Name : Closure.LateNames)
    Search.push_back("--no-system-header-prefix=" + Name);
  Out.insert(Out.begin() + 1, Search.begin(), Search.end());

  if (Which == Side::DeviceAfterHost)
    append_values(Out, "-include",
                  joinPath(Machine.SupportDirectory, "device_side.h"));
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

std::string Command::key(Side Which) const {
  memo::RecordWriter Key;
  Key.texts(arguments(Which)).texts(Machine.SystemDirectories);
  for (const auto &[Path, Target] : aliases())
    Key.text(Path).text(Target);
  if (Text)
    Key.text(*Text);
  return Key.bytes();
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
  std::string Fallback = joinPath(Machine.SupportDirectory, "fallback");
  for (const GeneratedHeader &Each : Closure.Generated)
    All.emplace_back(absolutePath(Each.Name, Fallback),
                     Each.pathIn(Machine.SupportDirectory));
  for (const std::string &Name : Closure.NamesForStandIns)
    if (LibraryHeader Header = *libraryHeader(Name);
        Lang != Language::C || Header.Owner->ServesC)
      All.emplace_back(joinPath(Fallback, Name),
                       joinPath(Machine.SupportDirectory, Header.StandIn));
  return All;
}

bool Command::usesCuda() const {
  return Lang == Language::Cuda || Closure.AllTraits.UsesCuda;
}

bool Command::needsDevicePass() const {
  return Lang == Language::Cuda && Closure.AllTraits.TestsArchitecture;
}

// Other system headers may test the side in ways that we do not know. A suffix,
// as in sm_90a, brings macros that only Clang's device side has.
bool Command::mayShareHostHeaders() const {
  return !Closure.AllTraits.AsksToolkitForSide &&
         Closure.LibraryDirectories.empty() &&
         none_of(Flags.Includes,
                 [](const IncludeDirectory &Each) {
                   return Each.Option != "-I" && Each.Option != "-iquote";
                 }) &&
         isDigit(chooseArchitecture(Flags, Cuda).back());
}

bool Command::lacksConcurrentManagedAccess() const {
  return any_of(map_range(Flags.Architectures, numberOf),
                facts::lacksConcurrentManagedAccess);
}

bool Command::targetsArm() const {
  return Flags.TargetsArm ||
         (!Flags.Architectures.empty() &&
          all_of(map_range(Flags.Architectures, numberOf), facts::isTegra));
}

} // namespace cudatidy::frontend
