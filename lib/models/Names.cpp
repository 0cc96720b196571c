#include "models/Names.h"
#include "models/Catalog.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy::models {

StringRef normalizeName(StringRef Name) {
  // Only CUDA's headers rename, and other libraries do have a real f_v2.
  if (!libraryByPrefix(Name))
    return Name;
  if (!Name.consume_back("_ptds"))
    Name.consume_back("_ptsz");
  StringRef Stem = Name.rtrim("0123456789");
  return Stem.size() < Name.size() && Stem.consume_back("_v") ? Stem : Name;
}

std::optional<Library> libraryByPrefix(StringRef Name) {
  auto HasPrefix = [&](StringRef Prefix) {
    return Name.size() > Prefix.size() && Name.starts_with(Prefix) &&
           isUpper(Name[Prefix.size()]);
  };
  if (HasPrefix("cuda"))
    return Library::Runtime;
  if (HasPrefix("cu"))
    return Library::Driver;
  static constexpr llvm::StringLiteral Libraries[] = {
      "cublas",   "cudnn",    "cudss",      "cufft",       "cupti",   "curand",
      "cusolver", "cusparse", "custatevec", "cutensor",    "nccl",    "npp",
      "nppi",     "npps",     "nvjpeg",     "nvjpeg2k",    "nvrtc",   "nvtiff",
      "nvcomp",   "nvgraph",  "nvJitLink",  "cutensornet", "nvFatbin"};
  if (any_of(Libraries, HasPrefix))
    return Library::CudaLibrary;
  return std::nullopt;
}

/// Splits at underscores, digits and case changes: "GPUFree_2" has two words.
static SmallVector<StringRef> wordsOf(StringRef Name) {
  SmallVector<StringRef> Words;
  while (!(Name = Name.drop_until(isAlpha)).empty()) {
    size_t Length = Name.take_while(isUpper).size();
    size_t Lower = Name.drop_front(Length).take_while(isLower).size();
    if (Length <= 1)
      Length += Lower;
    else if (Lower > 0)
      --Length;
    Words.push_back(Name.take_front(Length));
    Name = Name.drop_front(Length);
  }
  return Words;
}

bool nameSuggestsOwnership(StringRef Name) {
  static constexpr llvm::StringLiteral Owning[] = {
      "add",     "adopt",      "append",   "assign",  "attach",   "cache",
      "clean",   "close",      "consume",  "defer",   "deinit",   "del",
      "discard", "drop",       "emplace",  "enqueue", "finalize", "give",
      "insert",  "keep",       "manage",   "own",     "owned",    "owner",
      "push",    "put",        "register", "reset",   "retain",   "retire",
      "return",  "set",        "store",    "take",    "teardown", "track",
      "unref",   "unregister", "wrap",     "wrapped", "ownership"};
  return nameSuggestsRelease(Name) || any_of(wordsOf(Name), [](StringRef Word) {
           return is_contained(Owning, Word.lower());
         });
}

bool nameSuggestsAllocation(StringRef Name) {
  return Name.contains_insensitive("alloc") && !nameSuggestsRelease(Name);
}

bool nameSuggestsRelease(StringRef Name) {
  // These also count inside a longer word, as in "xfree" and "deallocate".
  static constexpr llvm::StringLiteral Releasing[] = {
      "cleanup", "dealloc", "delete",  "destroy", "destruct",
      "dispose", "reclaim", "recycle", "release", "free"};
  return any_of(wordsOf(Name), [](StringRef Word) {
    return !Word.contains_insensitive("freez") &&
           any_of(Releasing, [&](StringRef Stem) {
             return Word.contains_insensitive(Stem);
           });
  });
}

} // namespace cudatidy::models
