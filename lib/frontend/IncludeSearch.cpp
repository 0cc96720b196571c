#include "frontend/IncludeSearch.h"
#include "frontend/BuildSwitches.h"
#include "frontend/HeaderTemplates.h"
#include "frontend/Paths.h"
#include "frontend/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"
#include <deque>

using namespace llvm;

namespace cudatidy::frontend {

/// Keeps a run from a home or root directory from listing the whole disk.
static constexpr size_t MaxIndexedEntries = 200000;

std::string GeneratedHeader::pathIn(StringRef SupportDirectory) const {
  return joinPath(SupportDirectory, ("generated/" + Twine(xxh3_64bits(Text)) +
                                     "/" + sys::path::filename(Name))
                                        .str());
}

Expected<const SourceScan &> IncludeSearch::scan(StringRef File) {
  if (auto Known = Scans.find(File); Known != Scans.end())
    return Known->second;
  Expected<std::string> Text = readText(File);
  if (!Text)
    return Text.takeError();
  return Scans[File] = scanSource(*Text);
}

bool IncludeSearch::isFile(StringRef Path) {
  auto [Known, IsNew] = IsFile.try_emplace(Path);
  if (IsNew)
    Known->second = sys::fs::is_regular_file(Path);
  return Known->second;
}

const IncludeSearch::TreeIndex &IncludeSearch::index(StringRef Root) {
  auto [Known, IsNew] = Trees.try_emplace(Root);
  if (!IsNew)
    return Known->second;
  std::deque<std::string> Pending{Root.str()};
  for (size_t Count = 0; !Pending.empty() && Count < MaxIndexedEntries;
       Pending.pop_front()) {
    auto Entries = expectedToOptional(listDirectory(Pending.front()));
    if (!Entries)
      continue;
    Count += Entries->size();
    for (DirectoryEntry &Entry : *Entries) {
      if (!Entry.IsDirectory)
        Known->second[sys::path::filename(Entry.Path).lower()].push_back(
            Entry.Path);
      else if (!holdsNoProjectCode(Entry.Path))
        Pending.push_back(std::move(Entry.Path));
    }
  }
  return Known->second;
}

bool IncludeSearch::holdsProgram(StringRef Directory) {
  auto [Known, IsNew] = HoldsProgram.try_emplace(Directory);
  if (IsNew)
    for (const std::string &File : expandPattern(Directory, "*.c*")) {
      Expected<const SourceScan &> Scan = scan(File);
      Known->second |= !errorToBool(Scan.takeError()) && Scan->HasMain;
    }
  return Known->second;
}

class IncludeSearch::Walk {
public:
  Walk(IncludeSearch &Disk, const SearchPath &Path, StringRef MainFile)
      : Disk(Disk), Path(Path), MainFile(MainFile) {}

  IncludeClosure run(const SourceScan &Main) {
    Closure.OwnTraits = Main.Traits;
    enqueue(MainFile.str(), true);
    for (const std::string &Name : Path.Flags.ForcedIncludes)
      enqueue(resolve({Name}, MainFile), true);
    for (; !Pending.empty(); Pending.pop_front())
      visit(Pending.front());
    for (const std::string &Name : Unresolved)
      supplyLibrary(Name);
    if (!Path.IsComplete)
      findUnsetSwitches();
    for (const auto &[File, IsCertain] : Reached)
      if (IsCertain && File != MainFile)
        Closure.CertainHeaders.push_back(File.str());
    return std::move(Closure);
  }

private:
  void enqueue(std::string File, bool IsCertain) {
    if (File.empty())
      return;
    auto [Known, IsNew] = Reached.try_emplace(File, IsCertain);
    if (IsNew || (IsCertain && !std::exchange(Known->second, true)))
      Pending.push_back(std::move(File));
  }

  void visit(StringRef File) {
    Expected<const SourceScan &> Scan = Disk.scan(File);
    if (!Scan) {
      consumeError(Scan.takeError()); // Clang tells, if it gets here.
      return;
    }
    Closure.AllTraits |= Scan->Traits;
    // A header may have CUDA code for a feature that this program leaves out.
    for (const std::string &Name : Scan->Switches)
      if (File == MainFile || turnsCudaOn(Name))
        Switches.insert(Name);
    Closure.AllTraits.UsesCuda |=
        Scan->HasComputedInclusion && File == MainFile;
    for (const Inclusion &Each : Scan->Inclusions)
      enqueue(resolve(Each, File), Reached[File] && !Each.IsConditional);
  }

  void findUnsetSwitches() {
    auto TextOf = [](StringRef File) {
      return expectedToOptional(readText(File)).value_or("");
    };
    for (const std::string &Name : Switches) {
      Regex Setting("(#[ \t]*(define|undef)[ \t]+|^-[DU])" + Name +
                    "([^A-Za-z0-9_]|$)");
      if (none_of(Path.Flags.Macros,
                  [&](StringRef Flag) { return Setting.match(Flag); }) &&
          none_of(Closure.Generated,
                  [&](const auto &Each) { return Setting.match(Each.Text); }) &&
          none_of(Reached.keys(), [&](StringRef File) {
            std::string Text = TextOf(File);
            return StringRef(Text).contains(Name) && Setting.match(Text);
          }))
        Closure.UnsetSwitches.push_back(Name);
    }
  }

  bool holds(StringRef Directory, StringRef Name) {
    return Disk.isFile(joinPath(Directory, Name));
  }

  bool anyHolds(ArrayRef<std::string> Directories, StringRef Name) {
    return any_of(Directories,
                  [&](StringRef Each) { return holds(Each, Name); });
  }

  static bool serves(const IncludeDirectory &Directory, const Inclusion &What) {
    return !What.IsAngled || Directory.Option != "-iquote";
  }

  /// An -idirafter would lose a name in quotes to the system's namesake.
  static bool wasFoundFor(const IncludeDirectory &Directory,
                          const Inclusion &What) {
    return Directory.Option != (What.IsAngled ? "-iquote" : "-idirafter");
  }

  /// The project's file that an inclusion names; nothing for any other file.
  std::string resolve(const Inclusion &What, StringRef Includer) {
    StringRef Name = What.Name;
    if (sys::path::is_absolute(Name))
      return Disk.isFile(Name) ? absolutePath(Name) : "";
    StringRef Beside = sys::path::parent_path(Includer);
    if (!What.IsAngled && holds(Beside, Name))
      return absolutePath(Name, Beside);
    for (const IncludeDirectory &Each : Path.Flags.Includes)
      if (serves(Each, What) && holds(Each.Path, Name))
        return Each.Option == "-I" || Each.Option == "-iquote"
                   ? absolutePath(Name, Each.Path)
                   : "";
    if (anyHolds(Path.Toolkit, Name)) {
      Closure.IncludesDriverHeader |= Name == "cuda.h";
      if (Name == "cudaEGL.h" || Name == "cuda_egl_interop.h")
        Unresolved.insert({"EGL/egl.h", "EGL/eglext.h"});
      Closure.IncludesRuntimeHeader |=
          !is_contained({"cuda.h", "nvrtc.h", "nvvm.h"}, Name);
      return "";
    }
    // In quotes, "error.h" is the project's rather than the C library's.
    bool IsInSystem = anyHolds(Path.System, Name);
    if (IsInSystem && (What.IsAngled || Path.IsComplete))
      return "";
    for (const IncludeDirectory &Each : Closure.FoundDirectories)
      if (wasFoundFor(Each, What) && holds(Each.Path, Name))
        return use(Each.Path, What);
    if (std::string Found = searchTree(What, Includer);
        !Found.empty() || IsInSystem)
      return Found;
    std::string Found = searchMisspelled(What, Includer);
    if (Found.empty())
      Found = searchTemplate(What, Includer);
    if (Found.empty())
      Unresolved.insert(What.Name);
    return Found;
  }

  /// A stand-in would clash with the rest of a library that is partly there.
  void supplyLibrary(const std::string &Name) {
    std::optional<LibraryHeader> Header = libraryHeader(Name);
    if (!Header)
      return;
    const Library &Owner = *Header->Owner;
    if (anyHolds(Path.System, Owner.Marker) ||
        any_of(
            concat<const IncludeDirectory>(Path.Flags.Includes,
                                           Closure.FoundDirectories),
            [&](const auto &Each) { return holds(Each.Path, Owner.Marker); }))
      return;
    auto [Known, IsNew] = Disk.Installed.try_emplace(&Owner);
    if (IsNew)
      Known->second = findInstalled(Owner);
    if (Known->second.empty())
      Closure.NamesForStandIns.insert(Name);
    for (const std::string &Directory : Known->second)
      if (!is_contained(Closure.LibraryDirectories, Directory))
        Closure.LibraryDirectories.push_back(Directory);
  }

  /// How Clang can look in Directory without that hiding a system header.
  std::string optionFor(StringRef Directory, const Inclusion &What) {
    if (!What.IsAngled)
      return "-iquote";
    bool Hides = any_of(expandPattern(Directory, "*"), [&](StringRef File) {
      StringRef Name = sys::path::filename(File);
      return anyHolds(Path.System, Name) || anyHolds(Path.Toolkit, Name);
    });
    return Hides ? "-idirafter" : "-I";
  }

  std::string use(const std::string &Directory, const Inclusion &What) {
    std::string File = absolutePath(What.Name, Directory);
    auto Known = find_if(Closure.FoundDirectories, [&](const auto &Each) {
      return Each.Path == Directory && wasFoundFor(Each, What);
    });
    if (Known == Closure.FoundDirectories.end())
      Known = Closure.FoundDirectories.insert(
          Known, {optionFor(Directory, What), Directory});
    if (Known->Option == "-idirafter" &&
        !is_contained(Closure.LateNames, What.Name))
      Closure.LateNames.push_back(What.Name);
    return File;
  }

  /// A header is likelier to be shared the higher up it lies, and less so if it
  /// lies beside another program's main function.
  size_t distance(StringRef From, StringRef To) {
    size_t Shared = std::ranges::mismatch(From, To).in1 - From.begin();
    size_t Up = From.substr(Shared).count('/');
    size_t Down = To.substr(Shared).count('/');
    bool IsPrivate =
        Up > 0 && Down > 0 && Disk.holdsProgram(sys::path::parent_path(To));
    return Up + (2 * Down) + (IsPrivate ? 3 : 0);
  }

  /// The file named like Name that Fits and is nearest to Includer.
  StringRef nearest(StringRef Name, StringRef Includer,
                    function_ref<bool(StringRef)> Fits) {
    const TreeIndex &Tree = Disk.index(Path.Root);
    auto Candidates = Tree.find(sys::path::filename(Name).lower());
    if (Candidates == Tree.end())
      return {};
    auto Rank = [&](StringRef File) {
      return std::pair(distance(Includer, File), distance(MainFile, File));
    };
    StringRef Best;
    for (StringRef Each : Candidates->second)
      if (Each != Includer && Fits(Each) &&
          (Best.empty() || Rank(Each) < Rank(Best)))
        Best = Each;
    return Best;
  }

  /// The end of a path that Name leads to from any folder.
  static std::string tailOf(StringRef Name) {
    SmallString<128> Plain(Name);
    sys::path::remove_dots(Plain, /*remove_dot_dot=*/true);
    StringRef Tail = Plain;
    while (Tail.consume_front("../"))
      continue;
    return ("/" + Tail).str();
  }

  std::string searchTree(const Inclusion &What, StringRef Includer) {
    std::string Tail = "/" + What.Name;
    StringRef Found = nearest(What.Name, Includer, [&](StringRef File) {
      return File.ends_with(Tail);
    });
    return Found.empty() ? "" : use(Found.drop_back(Tail.size()).str(), What);
  }

  /// For names that work on Windows only, or from a folder that we do not know.
  std::string searchMisspelled(const Inclusion &What, StringRef Includer) {
    std::string Name =
        sys::path::convert_to_slash(What.Name, sys::path::Style::windows);
    std::string Tail = tailOf(Name);
    StringRef Found = nearest(Name, Includer, [&](StringRef File) {
      return File.ends_with_insensitive(Tail);
    });
    if (Found.empty())
      return "";
    std::string Directory = sys::path::parent_path(Includer).str();
    if (What.IsAngled) {
      Directory = Found.drop_back(Tail.size());
      use(Directory, What);
    }
    Closure.Aliases.emplace_back(absolutePath(What.Name, Directory), Found);
    return Found.str();
  }

  /// A build puts what it generates in any folder, so only the name counts.
  std::string searchTemplate(const Inclusion &What, StringRef Includer) {
    for (const std::string &Name : templateNames(What.Name)) {
      StringRef Found = nearest(Name, Includer, [](StringRef) { return true; });
      if (Found.empty() || libraryHeader(What.Name))
        continue;
      auto [Known, IsNew] = Disk.FilledTemplates.try_emplace(Found);
      if (IsNew)
        Known->second = fillTemplate(Found, Path.Root);
      if (none_of(Closure.Generated, [&](const GeneratedHeader &Each) {
            return Each.Name == What.Name;
          }))
        Closure.Generated.push_back({What.Name, Known->second});
      return Found.str();
    }
    return "";
  }

  IncludeSearch &Disk;
  const SearchPath &Path;
  StringRef MainFile;
  IncludeClosure Closure;
  std::set<std::string> Switches;
  /// Whether each file is reached for certain.
  StringMap<bool> Reached;
  std::deque<std::string> Pending;
  std::set<std::string> Unresolved;
};

Expected<IncludeClosure> IncludeSearch::follow(StringRef File,
                                               const SearchPath &Path) {
  Expected<const SourceScan &> Main = scan(File);
  if (!Main)
    return Main.takeError();
  return Walk(*this, Path, File).run(*Main);
}

} // namespace cudatidy::frontend
