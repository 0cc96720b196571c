#include "program/Selection.h"
#include "memo/Record.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/xxhash.h"
#include <deque>

using namespace llvm;

namespace cudatidy::program {

// These keep the work for one file the same in a project of any size.
// docs/whole-program.md states them.
constexpr size_t MostFiles = 24, MostDefiners = 4, MostUsers = 8;
constexpr unsigned MostCalleeLevels = 8, MostCallerLevels = 3;

std::uint64_t Selection::digest() const {
  memo::RecordWriter All;
  for (const auto &[From, Chosen] : Parts) {
    All.text(From->file());
    for (const Symbol *Each : Chosen.Functions)
      All.number(Each->Digest).number(Chosen.Roots.contains(Each));
    for (const Symbol *Each : Chosen.Namesakes)
      All.text(Each->Identity);
    All.number(Chosen.Operators.size());
    for (const Symbol *Each : Chosen.Operators)
      All.text(Each->Identity);
  }
  return Parts.empty() ? 0 : xxh3_64bits(All.bytes());
}

namespace {

struct Function {
  const Summary *In = nullptr;
  const Symbol *Is = nullptr;
};

class Selector {
public:
  Selector(const Summary &Own, const Index &Project, SummarySource Source)
      : Own(Own), Project(Project), Source(Source) {}

  Selection run();

private:
  const Summary *summaryOf(StringRef File);
  bool mayBeLinked(StringRef A, StringRef B) const;
  std::optional<Function> soleDefinition(ArrayRef<StringRef> Files,
                                         const Symbol &Called);
  Function resolve(const Summary &From, const Symbol &Called);
  bool claim(const Summary &From, const Symbol &Named, const Summary *Definer);
  bool isWorthSeeking(const Symbol &Called) const;
  bool usesCuda(const Symbol &Defined) const;
  bool add(Function Chosen, unsigned Level);
  void addCallees();
  std::optional<std::vector<Function>> usersElsewhere(Function Used);
  /// Adds all of them or none, and says which.
  bool addAll(ArrayRef<Function> Some);
  void makeRoot(Function Added);
  void addUsersOf(ArrayRef<const Symbol *> Holders);
  void addUsersOfHolders();
  bool addCallersOf(Function Called, unsigned Level);

  const Summary &Own;
  const Index &Project;
  SummarySource Source;
  Selection Made;
  StringMap<const Summary *> Consulted;
  DenseMap<const Symbol *, Function> Resolved;
  /// By identity: the file whose definition the name stands for in the tree.
  StringMap<const Summary *> Claims;
  /// Functions whose callees are still to be added, and how many files away.
  std::deque<std::pair<Function, unsigned>> Open;
  DenseSet<const Symbol *> Visited, Climbed;
  std::int64_t Room = RoomForCallees;
};

} // namespace

const Summary *Selector::summaryOf(StringRef File) {
  if (File == Own.file())
    return &Own;
  if (const auto Known = Consulted.find(File); Known != Consulted.end())
    return Known->second;
  if (Consulted.size() == MostFiles) {
    Made.IsLimited = true;
    return nullptr;
  }
  Made.Consulted.push_back(File);
  const std::optional<const Summary *> Found = Source(File);
  if (!Found || !*Found)
    (Found ? Made.Unavailable : Made.Pending).insert(File);
  return Consulted[File] = Found.value_or(nullptr);
}

bool Selector::mayBeLinked(StringRef A, StringRef B) const {
  return A != B && !(Project.hasMain(A) && Project.hasMain(B));
}

/// Nothing if none of the files defines it; null if it is unknown which does.
std::optional<Function> Selector::soleDefinition(ArrayRef<StringRef> Files,
                                                 const Symbol &Called) {
  if (Files.size() > MostDefiners) {
    Made.IsLimited = true;
    return Function{};
  }
  std::optional<Function> Found;
  bool IsCertain = true;
  for (const StringRef File : Files) {
    const Summary *Other = summaryOf(File);
    const Symbol *Defined = Other ? Other->find(Called.Identity) : nullptr;
    IsCertain &= Other != nullptr;
    if (!Defined || !Defined->is(Symbol::IsExported))
      continue;
    IsCertain &= !Found || Found->Is->Digest == Defined->Digest;
    Found = Found.value_or(Function{Other, Defined});
  }
  return IsCertain ? Found : Function{};
}

Function Selector::resolve(const Summary &From, const Symbol &Called) {
  if (Called.is(Symbol::IsDefined))
    return {&From, &Called};
  if (const auto Known = Resolved.find(&Called); Known != Resolved.end())
    return Known->second;
  // What the build compiles comes first, and then the file's own program.
  const std::string Program = (Project.programOf(From.file()) + "/").str();
  std::array<Index::Paths, 4> ByRank;
  for (const StringRef File : Project.definersOf(Called))
    if (mayBeLinked(From.file(), File) &&
        (File == Own.file() || mayBeLinked(Own.file(), File)))
      ByRank[(Project.isBuilt(File) == Project.isBuilt(From.file()) ? 0 : 2) +
             (File.starts_with(Program) ? 0 : 1)]
          .push_back(File);
  for (const Index::Paths &Files : ByRank)
    if (const std::optional<Function> Found = soleDefinition(Files, Called))
      return Resolved[&Called] = *Found;
  return Resolved[&Called] = {};
}

/// Returns whether the name means in this file what it means in the others.
bool Selector::claim(const Summary &From, const Symbol &Named,
                     const Summary *Definer) {
  const bool IsCopy =
      Named.is(Symbol::IsDefined) && !Named.is(Symbol::IsExported);
  if (!Named.is(Symbol::IsExternal) || IsCopy ||
      Claims.try_emplace(Named.Identity, Definer).first->second == Definer)
    return true;
  if (&From != &Own)
    Made.Parts[&From].Namesakes.insert(&Named);
  return false;
}

/// A file that has nothing to do with CUDA is parsed only to learn what it does
/// with a buffer.
bool Selector::isWorthSeeking(const Symbol &Called) const {
  if (Called.is(Symbol::IsDefined))
    return true;
  return Called.is(Symbol::IsExternal) &&
         (Called.is(Symbol::HandlesBuffers) ||
          any_of(Project.definersOf(Called),
                 [&](StringRef File) { return Project.reachesCuda(File); }));
}

bool Selector::usesCuda(const Symbol &Defined) const {
  return Defined.is(Symbol::UsesCuda) ||
         (Defined.is(Symbol::IsExternal) && Project.reachesCuda(Defined));
}

/// Returns whether the tree will have its body.
bool Selector::add(Function Chosen, unsigned Level) {
  const auto [In, Is] = Chosen;
  if (Visited.contains(Is))
    return true;
  const Symbol *OwnCopy =
      Is->is(Symbol::IsExternal) && !Is->is(Symbol::IsExported)
          ? Own.find(Is->Identity)
          : nullptr;
  if (In != &Own && OwnCopy && OwnCopy->is(Symbol::IsDefined))
    return true;
  if (In != &Own) {
    if (!Is->Body)
      return false;
    if (Is->Size > Room || Level > MostCalleeLevels) {
      Made.IsLimited = true;
      return false;
    }
    Room -= Is->Size;
    Made.Parts[In].Functions.insert(Is);
    claim(*In, *Is, In);
  }
  Visited.insert(Is);
  Open.emplace_back(Chosen, Level);
  return true;
}

void Selector::addCallees() {
  while (!Open.empty()) {
    const auto [Caller, Level] = Open.front();
    Open.pop_front();
    for (const std::uint32_t Position : Caller.Is->Callees) {
      const Symbol &Called = Caller.In->symbols()[Position];
      const Function Target =
          isWorthSeeking(Called) ? resolve(*Caller.In, Called) : Function{};
      const bool IsReached =
          claim(*Caller.In, Called, Target.In) || Called.is(Symbol::IsDefined);
      if (Target.In && IsReached)
        add(Target, Level + (Target.In != Caller.In));
    }
  }
}

/// The functions of other files that name a symbol; nothing unless all of them
/// are known, which those of a framework's operator never are.
std::optional<std::vector<Function>> Selector::usersElsewhere(Function Used) {
  const bool IsFunction = Used.Is->is(Symbol::IsDefined);
  const std::string Program = (Project.programOf(Used.In->file()) + "/").str();
  Index::Paths Files = Project.usersOf(*Used.Is);
  erase_if(Files, [&](StringRef File) {
    return !mayBeLinked(Own.file(), File) ||
           !mayBeLinked(Used.In->file(), File) ||
           // A global of another program is another variable.
           (!IsFunction && Used.Is->ClassFile.empty() &&
            !File.starts_with(Program)) ||
           (!IsFunction && !Project.reachesCuda(File));
  });
  if (Files.size() > MostUsers) {
    Made.IsLimited = true;
    return std::nullopt;
  }
  std::vector<Function> Users;
  bool AreAllKnown = true;
  for (const StringRef File : Files) {
    const Summary *Other = summaryOf(File);
    AreAllKnown &= Other != nullptr;
    const Symbol *There = Other ? Other->find(Used.Is->Identity) : nullptr;
    if (!There || (IsFunction && resolve(*Other, *There).In != Used.In))
      continue;
    if (There->is(Symbol::IsOperator)) {
      Made.Parts[Other].Operators.insert(There);
      return std::nullopt;
    }
    for (const Symbol *User : Other->usersOf(*There))
      Users.push_back({Other, User});
  }
  return AreAllKnown ? std::optional(Users) : std::nullopt;
}

bool Selector::addAll(ArrayRef<Function> Some) {
  SmallPtrSet<const Symbol *, 8> Counted;
  std::int64_t Needed = 0;
  for (const Function &Each : Some)
    if (!Visited.contains(Each.Is) && Counted.insert(Each.Is).second)
      Needed += Each.Is->Size;
  Made.IsLimited |= Needed > Room;
  if (Needed > Room ||
      any_of(Some, [](const Function &Each) { return !Each.Is->Body; }))
    return false;
  for (const Function &Each : Some)
    add(Each, 1);
  return true;
}

void Selector::makeRoot(Function Added) {
  if (Made.Parts[Added.In].Functions.contains(Added.Is))
    Made.Parts[Added.In].Roots.insert(Added.Is);
}

/// Adds all that set or release the members of one class, or none: with a part
/// missing, a clean-up would seem to forget what that part releases.
void Selector::addUsersOf(ArrayRef<const Symbol *> Holders) {
  std::vector<Function> Chosen;
  bool AreAllKnown = true;
  for (const Symbol *Holder : Holders) {
    const auto Users = usersElsewhere({&Own, Holder});
    AreAllKnown &= Users.has_value();
    for (const Function &User : Users.value_or(std::vector<Function>()))
      if (User.Is->is(Symbol::UsesCuda) || !User.Is->Callees.empty() ||
          is_contained(User.Is->Stores, User.In->find(Holder->Identity) -
                                            User.In->symbols().data()))
        Chosen.push_back(User);
  }
  if (AreAllKnown && addAll(Chosen))
    for (const Function &Each : Chosen)
      makeRoot(Each);
}

void Selector::addUsersOfHolders() {
  MapVector<StringRef, SetVector<const Symbol *>> ByScope;
  for (const Symbol &Each : Own.symbols())
    if (Each.is(Symbol::IsOwn))
      for (const std::uint32_t Position : Each.Holders)
        ByScope[Own.symbols()[Position].Scope].insert(&Own.symbols()[Position]);
  for (const auto &[Scope, Holders] : ByScope)
    addUsersOf(Holders.getArrayRef());
}

static bool dependsOnCaller(const Symbol &Function) {
  return Function.is(Symbol::TakesValues) || !Function.Holders.empty();
}

/// Adds all callers or none, since a function with callers is judged only by
/// what they pass. Returns whether it has any.
bool Selector::addCallersOf(Function Called, unsigned Level) {
  if (Called.In != &Own && Called.Is->is(Symbol::IsOperator)) {
    Made.Parts[Called.In].Operators.insert(Called.Is);
    return false;
  }
  std::vector<Function> Callers;
  if (Called.Is->is(Symbol::IsExported)) {
    const bool IsNamesake = Claims.lookup(Called.Is->Identity) != Called.In;
    if (Level == MostCallerLevels || Called.Is->is(Symbol::IsVirtual) ||
        IsNamesake || Called.Is->Name == "main")
      return false;
    std::optional<std::vector<Function>> Found = usersElsewhere(Called);
    if (!Found)
      return false;
    Callers = std::move(*Found);
  }
  if (Called.In != &Own)
    for (const Symbol *Each : Called.In->usersOf(*Called.Is))
      if (Each != Called.Is)
        Callers.push_back({Called.In, Each});
  if (!addAll(Callers))
    return false;
  for (const Function &Each : Callers)
    if (Climbed.insert(Each.Is).second &&
        !(dependsOnCaller(*Each.Is) &&
          addCallersOf(Each, Level + (Each.In != Called.In))))
      makeRoot(Each);
  return !Callers.empty();
}

// Each step waits for the summaries of the one before, so that a run which may
// parse only a few files takes those that say most.
Selection Selector::run() {
  for (const Symbol &Each : Own.symbols())
    if (Each.is(Symbol::IsOwn)) {
      claim(Own, Each, &Own);
      add({&Own, &Each}, 0);
    }
  addCallees();
  Room = RoomForCallers;
  if (Made.Pending.empty())
    addUsersOfHolders();
  if (Made.Pending.empty())
    for (const Symbol &Each : Own.symbols())
      if (Each.is(Symbol::IsExported) &&
          ((usesCuda(Each) && Each.is(Symbol::TakesValues)) ||
           !Each.Holders.empty()))
        addCallersOf({&Own, &Each}, 0);
  if (Made.Pending.empty())
    addCallees();
  Made.Parts.remove_if([](const auto &Each) {
    return Each.second.Functions.empty() && Each.second.Operators.empty();
  });
  return std::move(Made);
}

Selection select(const Summary &Own, const Index &Project,
                 SummarySource Source) {
  return Selector(Own, Project, Source).run();
}

} // namespace cudatidy::program
