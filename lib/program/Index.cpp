#include "program/Index.h"
#include "memo/Record.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy::program {

std::string encodeFiles(ArrayRef<IndexedFile> Files) {
  memo::RecordWriter Out;
  Out.number(Files.size());
  for (const IndexedFile &Each : Files) {
    Out.text(Each.Path).number(Each.Stamp).number(Each.IsSource);
    Out.number(Each.IsBuilt).text(Each.Names);
  }
  return Out.bytes();
}

std::vector<IndexedFile> decodeFiles(StringRef Bytes) {
  memo::RecordReader In(Bytes);
  std::vector<IndexedFile> Files(In.number());
  for (IndexedFile &Each : Files)
    Each = {In.text().str(), In.number(), In.number() != 0, In.number() != 0,
            In.text().str()};
  return Files;
}

template <typename Lists>
static ArrayRef<typename Lists::mapped_type::value_type> listed(const Lists &In,
                                                                Word Key) {
  const auto Found = In.find(Key);
  if (Found == In.end())
    return {};
  return Found->second;
}

Index::Index(ArrayRef<IndexedFile> Listed) {
  for (const IndexedFile &Each : Listed)
    Files.push_back({Each.Path, Each.IsSource, Each.IsBuilt,
                     FileNames::decode(Each.Names)});
  for (auto [Id, File] : enumerate(Files)) {
    ByPath[File.Path] = Id;
    File.ReachesCuda = File.Path.ends_with(".cu");
    ByFileName[wordOfFile(File.Path)].push_back(Id);
    for (const Word Header : File.Names.Includes)
      Includers[Header].push_back(Id);
    if (File.IsSource)
      for (const Word Name : File.Names.Mentions)
        Mentioners[Name].push_back(Id);
    for (FileNames::Function &Each : File.Names.Functions) {
      Definitions[Each.Name].push_back({static_cast<FileId>(Id), &Each});
      for (const Word Callee : Each.Calls)
        if (auto &Known = Callers[Callee];
            File.IsSource && (Known.empty() || Known.back() != Id))
          Known.push_back(Id);
      File.HasMain |= Each.Name == wordOf("main") && !Each.Scope;
    }
    for (StringRef Folder = sys::path::parent_path(File.Path);
         File.HasMain && !Folder.empty() && Programs.insert(Folder).second;)
      Folder = sys::path::parent_path(Folder);
  }
  spreadCudaUse();
}

/// Whether a file, or one that it includes itself, has a word.
bool Index::sees(FileId File, Word Name) const {
  auto Has = [&](FileId Each) {
    return binary_search(Files[Each].Names.Mentions, Name);
  };
  return Has(File) || any_of(Files[File].Names.Includes, [&](Word Header) {
           return any_of(listed(ByFileName, Header), Has);
         });
}

void Index::spreadCudaUse() {
  DenseMap<Word, SmallVector<Definition, 1>> CallersOf;
  std::vector<Definition> Reached;
  for (auto [Id, File] : enumerate(Files))
    for (FileNames::Function &Each : File.Names.Functions) {
      const Definition Here{static_cast<FileId>(Id), &Each};
      if (Each.UsesCuda)
        Reached.push_back(Here);
      else
        for (const Word Callee : Each.Calls)
          CallersOf[Callee].push_back(Here);
    }
  DenseSet<std::tuple<Word, Word, FileId>> Spread;
  while (!Reached.empty()) {
    const auto [File, Callee] = Reached.back();
    Reached.pop_back();
    Files[File].ReachesCuda = true;
    const bool IsPrivate = Callee->IsStatic && Files[File].IsSource;
    if (!Spread.insert({Callee->Name, Callee->Scope, IsPrivate ? File + 1 : 0})
             .second)
      continue;
    auto Reach = [&](Definition Caller) {
      if (!Caller.Function->UsesCuda &&
          (!Callee->Scope || sees(Caller.File, Callee->Scope))) {
        Caller.Function->UsesCuda = true;
        Reached.push_back(Caller);
      }
    };
    if (!IsPrivate)
      for_each(listed(CallersOf, Callee->Name), Reach);
    else
      for (FileNames::Function &Each : Files[File].Names.Functions)
        if (binary_search(Each.Calls, Callee->Name))
          Reach({File, &Each});
  }
}

const Index::Entry *Index::find(StringRef File) const {
  const auto Found = ByPath.find(File);
  return Found == ByPath.end() ? nullptr : &Files[Found->second];
}

const DenseSet<Index::FileId> &Index::filesIncluding(Word Header) const {
  auto [Known, IsNew] = AllIncluders.try_emplace(Header);
  for (SmallVector<Word> Pending(IsNew ? 1 : 0, Header); !Pending.empty();)
    for (const FileId Each : listed(Includers, Pending.pop_back_val()))
      if (Known->second.insert(Each).second)
        Pending.push_back(wordOfFile(Files[Each].Path));
  return Known->second;
}

static Index::Paths sorted(Index::Paths Some) {
  sort(Some);
  Some.erase(unique(Some), Some.end());
  return Some;
}

Index::Paths Index::includersOf(StringRef Header) const {
  Paths Found;
  for (const FileId Each : filesIncluding(wordOfFile(Header)))
    if (Files[Each].IsSource && Files[Each].Path != Header)
      Found.emplace_back(Files[Each].Path);
  return sorted(std::move(Found));
}

size_t Index::countUses(StringRef File, StringRef Header) const {
  const Entry *User = find(File), *Used = find(Header);
  return User && Used
             ? count_if(Used->Names.Functions,
                        [&](const FileNames::Function &Each) {
                          return binary_search(User->Names.Mentions, Each.Name);
                        })
             : 0;
}

SmallVector<Index::Definition>
Index::definitionsOf(const Symbol &Function) const {
  const Word Scope = wordOf(Function.Scope);
  SmallVector<Definition> Found;
  for (const Definition &Each : listed(Definitions, wordOf(Function.Name)))
    if (!Each.Function->IsStatic &&
        (Each.Function->Scope == Scope ||
         (!Each.Function->Scope && Function.ClassFile.empty())))
      Found.push_back(Each);
  return Found;
}

Index::Paths Index::definersOf(const Symbol &Function) const {
  Paths Sources, Headers;
  for (const Definition &Each : definitionsOf(Function))
    (Files[Each.File].IsSource ? Sources : Headers)
        .emplace_back(Files[Each.File].Path);
  // A template may be defined in a file that its instantiations include.
  if (Sources.empty())
    for (const StringRef Header : sorted(std::move(Headers)))
      append_range(Sources, includersOf(Header));
  return sorted(std::move(Sources));
}

Index::Paths Index::usersOf(const Symbol &Used) const {
  ArrayRef<FileId> Candidates = listed(
      Used.is(Symbol::IsDefined) ? Callers : Mentioners, wordOf(Used.Name));
  const DenseSet<FileId> *SeeClass =
      Used.ClassFile.empty() ? nullptr
                             : &filesIncluding(wordOfFile(Used.ClassFile));
  Paths Found;
  if (SeeClass && SeeClass->size() < Candidates.size()) {
    for (const FileId Each : *SeeClass)
      if (binary_search(Candidates, Each))
        Found.emplace_back(Files[Each].Path);
  } else {
    for (const FileId Each : Candidates)
      if (!SeeClass || SeeClass->contains(Each))
        Found.emplace_back(Files[Each].Path);
  }
  return sorted(std::move(Found));
}

bool Index::reachesCuda(const Symbol &Function) const {
  return any_of(definitionsOf(Function),
                [](const Definition &Each) { return Each.Function->UsesCuda; });
}

bool Index::reachesCuda(StringRef File) const {
  return find(File) && find(File)->ReachesCuda;
}

bool Index::isBuilt(StringRef File) const {
  return find(File) && find(File)->IsBuilt;
}

bool Index::hasMain(StringRef File) const {
  return find(File) && find(File)->HasMain;
}

StringRef Index::programOf(StringRef File) const {
  StringRef Folder = sys::path::parent_path(File);
  while (!Folder.empty() && !Programs.contains(Folder))
    Folder = sys::path::parent_path(Folder);
  return Folder;
}

} // namespace cudatidy::program
