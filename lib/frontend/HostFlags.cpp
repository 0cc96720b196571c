#include "frontend/BuildFlags.h"
#include "frontend/Paths.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/TargetParser/X86TargetParser.h"

using namespace llvm;
using namespace clang::options;

namespace cudatidy::frontend {

void BuildFlags::addInclude(StringRef Option, StringRef Path,
                            StringRef Directory) {
  if (!Path.empty())
    Includes.push_back({Option.str(), absolutePath(Path, Directory)});
}

void BuildFlags::addForcedInclude(StringRef Name, StringRef Directory) {
  // A name that is not in the working directory is left to the search path.
  std::string Path = absolutePath(Name, Directory);
  if (!Name.empty())
    ForcedIncludes.push_back(sys::fs::exists(Path) ? Path : Name.str());
}

void BuildFlags::addArchitecture(StringRef Name) {
  StringRef Number = Name.split('_').second;
  if (!Number.empty() && isDigit(Number.front()))
    Architectures.push_back(Number.str());
}

std::vector<std::string> splitCommand(StringRef Text) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

/// Options for another processor than ours would stop the parse.
static bool suitsThisProcessor(const opt::Arg &Argument) {
  if (!Triple(sys::getDefaultTargetTriple()).isX86_64())
    return false;
  if (!Argument.getOption().matches(OPT_march_EQ))
    return Argument.getOption().matches(OPT_m_x86_Features_Group);
  StringRef Name = Argument.getValue();
  return Name == "native" || X86::parseArchX86(Name, true) != X86::CK_None;
}

static std::optional<Language> languageNamed(StringRef Name) {
  Name.consume_back("-header");
  if (Name == "cuda" || Name == "cu")
    return Language::Cuda;
  if (Name == "c++")
    return Language::Cxx;
  return Name == "c" ? std::optional(Language::C) : std::nullopt;
}

static void readOption(const opt::Arg &Argument, StringRef Directory,
                       BuildFlags &Flags) {
  opt::Option Option = Argument.getOption();
  StringRef Value = Argument.getNumValues() ? Argument.getValue() : "";
  std::string Spelling = Option.getPrefixedName().str();
  switch (Option.getID()) {
  case OPT_D:
  case OPT_U:
    if (!Value.empty())
      Flags.Macros.push_back(Spelling + Value.str());
    break;
  case OPT_I:
  case OPT_isystem:
  case OPT_iquote:
  case OPT_idirafter:
    Flags.addInclude(Spelling, Value, Directory);
    break;
  case OPT_include:
  case OPT_imacros:
    Flags.addForcedInclude(Value, Directory);
    break;
  case OPT_std_EQ:
    Flags.Standard = Value;
    break;
  case OPT_x:
    Flags.ForcedLanguage = languageNamed(Value);
    break;
  case OPT_offload_arch_EQ:
    for (StringRef Each : Argument.getValues())
      Flags.addArchitecture(Each);
    break;
  case OPT_fopenmp:
  case OPT_fopenmp_EQ:
    // With the pragmas ignored, a parallel loop stays a loop for the analysis.
    Flags.Macros.emplace_back("-D_OPENMP=201511");
    break;
  case OPT_fgpu_rdc:
    Flags.Macros.emplace_back("-D__CUDACC_RDC__");
    break;
  case OPT_pthread:
  case OPT_fexceptions:
  case OPT_fno_exceptions:
  case OPT_frtti:
  case OPT_fno_rtti:
  case OPT_fsigned_char:
  case OPT_fno_signed_char:
  case OPT_funsigned_char:
  case OPT_fchar8__t:
  case OPT_fno_char8__t:
  case OPT_fms_extensions:
  case OPT_fdeclspec:
  case OPT_fno_operator_names:
  case OPT_fshort_wchar:
  case OPT_fshort_enums:
  case OPT_stdlib_EQ:
  case OPT_ftemplate_depth_EQ:
  case OPT_fconstexpr_depth_EQ:
  case OPT_fconstexpr_steps_EQ:
    Flags.Dialect.push_back(Spelling + Value.str());
    break;
  case OPT_gcc_toolchain:
  case OPT_gcc_install_dir_EQ:
  case OPT__sysroot_EQ:
    if (sys::fs::is_directory(absolutePath(Value, Directory)))
      Flags.Dialect.push_back(Spelling + absolutePath(Value, Directory));
    break;
  default:
    if (suitsThisProcessor(Argument))
      Flags.Dialect.push_back(Spelling + Value.str());
  }
}

Error readHostFlags(ArrayRef<std::string> Arguments, StringRef Directory,
                    BuildFlags &Flags) {
  SmallVector<const char *> Words;
  for (const std::string &Each : Arguments)
    Words.push_back(Each.c_str());
  BumpPtrAllocator Memory;
  if (Error Problem = cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine)
                          .setCurrentDir(Directory)
                          .expandResponseFiles(Words))
    return Problem;

  unsigned MissingAt = 0, MissingCount = 0;
  opt::InputArgList Parsed = clang::getDriverOptTable().ParseArgs(
      Words, MissingAt, MissingCount, opt::Visibility(ClangOption));
  if (MissingCount != 0)
    return failure(Twine("option '") + Words[MissingAt] + "' lacks its value");
  for (const opt::Arg *Argument : Parsed) {
    if (Argument->getOption().matches(OPT_INPUT) &&
        Argument->getValue()[0] == '@')
      Flags.Warnings.push_back(std::string("response file '") +
                               (Argument->getValue() + 1) + "' is missing");
    readOption(*Argument, Directory, Flags);
  }
  return Error::success();
}

} // namespace cudatidy::frontend
