#include "flow/checkers/base/Findings.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudatidy::flow {

void Findings::need(const Concern &Old, StringRef New) {
  std::string &Text = Needed.try_emplace(Old, New).first->second;
  if (Text != New)
    Text.clear();
}

void Findings::add(Findings Other) {
  for (Finding &Each : Other.Made)
    if (Each.At.isValid())
      Made.push_back(std::move(Each));
  for (const auto &[Old, New] : Other.Needed)
    need(Old, New);
  Withdrawn.merge(Other.Withdrawn);
}

using KindAndPlace = std::pair<TypeName, SourceLocation>;

std::vector<Finding> Findings::settle(const SourceManager &Sources) && {
  // With the lowest rank that each has.
  std::map<KindAndPlace, uint8_t> Direct;
  for (const Finding &Each : Made)
    if (Each.InnerAt.isInvalid()) {
      uint8_t &Lowest =
          Direct.try_emplace({Each.kind(), Each.At}, Each.Rank).first->second;
      Lowest = std::min(Lowest, Each.Rank);
    }
  SmallVector<std::pair<Finding *, size_t>> Sorted;
  for (Finding &Each : Made) {
    // A helper that is wrong whoever calls it is not reported at its calls too.
    if (const auto Inner = Direct.find({Each.kind(), Each.InnerAt});
        (Inner != Direct.end() && Inner->second <= Each.Rank) ||
        Withdrawn.contains({Each.kind(), Each.At}))
      continue;

    if (Each.Fix)
      Each.Fix->IsSafe &= Needed[{Each.Fix->By, Each.Fix->Old.getBegin(),
                                  Each.Fix->Old.getEnd()}] == Each.Fix->New;
    Sorted.emplace_back(&Each, Sorted.size());
  }
  // Among equals the shortest story comes first, and then the earliest.
  auto Order = [](const std::pair<Finding *, size_t> &Entry) {
    const Finding &Each = *Entry.first;
    return std::tuple(Each.Rank,
                      Each.Source.size() + Each.Way.size() + Each.Inside.size(),
                      Entry.second);
  };
  llvm::sort(Sorted, [&](const auto &A, const auto &B) {
    const SourceLocation X = Sources.getFileLoc(A.first->At),
                         Y = Sources.getFileLoc(B.first->At);
    return X == Y ? Order(A) < Order(B)
                  : Sources.isBeforeInTranslationUnit(X, Y);
  });

  std::vector<Finding> Kept;
  std::map<KindAndPlace, size_t> Places;
  std::set<std::tuple<Cause, std::string, FileID, unsigned>> Lines;
  // A cause whose first site is another's goes with that one from then on.
  std::map<Cause, Cause> Causes;
  for (Finding &Each :
       llvm::make_pointee_range(llvm::make_first_range(Sorted))) {
    const SourceLocation At = Sources.getFileLoc(Each.At);
    if (const auto Taken = Places.find({Each.kind(), At});
        Taken != Places.end()) {
      Causes.try_emplace(Each.Cause, Kept[Taken->second].Cause);
      continue;
    }
    Each.Cause = Causes.try_emplace(Each.Cause, Each.Cause).first->second;
    if (!Lines
             .emplace(Each.Cause, Each.Subject, Sources.getFileID(At),
                      Sources.getSpellingLineNumber(At))
             .second)
      continue;
    Places[{Each.kind(), At}] = Kept.size();
    Kept.push_back(std::move(Each));
  }

  return Kept;
}

} // namespace cudatidy::flow
