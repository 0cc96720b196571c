#include "checks/EditorNotes.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace cudatidy {

std::string EditorNotes::take(StringRef File) {
  const std::scoped_lock Guard(Lock);
  const auto Found = llvm::find_if(
      Files, [&](const auto &Each) { return Each.first == File; });
  if (Found == Files.end())
    return "";
  std::string Bytes = std::move(Found->second);
  Files.erase(Found);
  return Bytes;
}

void EditorNotes::keep(std::string File, std::string Bytes) {
  constexpr size_t MostFiles = 16;
  const std::scoped_lock Guard(Lock);
  Files.emplace_front(std::move(File), std::move(Bytes));
  if (Files.size() > MostFiles)
    Files.pop_back();
}

uint64_t hashOfHeaders(const Preprocessor &PP) {
  memo::RecordWriter All;
  All.text(PP.getPredefines());
  // In memory, a file's identity is a hash of its contents.
  if (const auto Preamble = PP.getFileManager().getVirtualFileSystem().status(
          PP.getPreprocessorOpts().ImplicitPCHInclude))
    All.number(Preamble->getUniqueID().getFile())
        .number(Preamble->getLastModificationTime().time_since_epoch().count());
  const SourceManager &Sources = PP.getSourceManager();
  const OptionalFileEntryRef Main =
      Sources.getFileEntryRefForID(Sources.getMainFileID());
  for (unsigned Index = 1; Index != Sources.local_sloc_entry_size(); ++Index)
    if (const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(Index);
        Entry.isFile())
      if (const SrcMgr::ContentCache &File = Entry.getFile().getContentCache();
          File.OrigEntry && File.OrigEntry != Main)
        All.number(
            llvm::xxh3_64bits(File.getBufferDataIfLoaded().value_or("")));
  return All.hash();
}

} // namespace cudatidy
