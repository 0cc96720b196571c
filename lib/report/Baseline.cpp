#include "report/Baseline.h"
#include "report/Json.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include <cstdint>

using namespace llvm;

namespace cudatidy::report {

static constexpr StringLiteral BaselineName = "cuda-tidy-baseline";
static constexpr int BaselineVersion = 1;

static Baseline::Entry entryOf(const Finding &Found) {
  return {validUtf8(Found.Where.File), validUtf8(Found.Context.Function),
          validUtf8(Found.Check), codeOf(Found.Where.LineText),
          validUtf8(Found.Context.Previous)};
}

Baseline Baseline::of(ArrayRef<Finding> Findings) {
  Baseline Accepted;
  for (const Finding &Found : Findings)
    Accepted.Entries.push_back(entryOf(Found));
  sort(Accepted.Entries);
  return Accepted;
}

static bool fromJSON(const json::Value &Json, Baseline::Entry &Entry,
                     json::Path Path) {
  json::ObjectMapper In(Json, Path);
  return In && In.map("file", Entry.File) && In.map("check", Entry.Check) &&
         In.map("function", Entry.Function) && In.map("code", Entry.Code) &&
         In.map("previous", Entry.Previous);
}

Expected<Baseline> Baseline::parse(StringRef Text) {
  Expected<json::Value> Json =
      parseVersioned(Text, BaselineName, BaselineVersion);
  if (!Json)
    return Json.takeError();
  Baseline Accepted;
  json::Path::Root Path("baseline");
  if (!json::ObjectMapper(*Json, Path).map("findings", Accepted.Entries))
    return Path.getError();
  return Accepted;
}

void Baseline::write(raw_ostream &Out) const {
  json::OStream Json(Out, 2);
  Json.object([&] {
    Json.attribute("format", BaselineName);
    Json.attribute("version", BaselineVersion);
    Json.attributeArray("findings", [&] {
      for (const Entry &Each : Entries)
        Json.object([&] {
          Json.attribute("file", Each.File);
          Json.attribute("function", Each.Function);
          Json.attribute("check", Each.Check);
          Json.attribute("previous", Each.Previous);
          Json.attribute("code", Each.Code);
        });
    });
  });
  Out << '\n';
}

namespace {
enum class Likeness : std::uint8_t { SamePlace, SameFunction, SameCode };
} // namespace

static std::string keyOf(const Baseline::Entry &Entry, Likeness Level) {
  return join_items(
      '\n', Entry.File, Entry.Check, squeeze(Entry.Code),
      Level <= Likeness::SameFunction ? squeeze(Entry.Function) : "",
      Level == Likeness::SamePlace ? squeeze(Entry.Previous) : "");
}

// The closest matches are made first, so that of several equal lines the one
// left over is the new one.
BitVector Baseline::accepts(ArrayRef<Finding> Findings,
                            Outlines &Sources) const {
  BitVector Accepted(Findings.size());
  BitVector Used(Entries.size());
  for (const Likeness Level :
       {Likeness::SamePlace, Likeness::SameFunction, Likeness::SameCode}) {
    StringMap<std::vector<size_t>> Unused;
    for (const auto &[Index, Each] : enumerate(Entries))
      if (!Used[Index])
        Unused[keyOf(Each, Level)].push_back(Index);

    for (const auto &[Index, Found] : enumerate(Findings)) {
      if (Accepted[Index])
        continue;
      std::vector<size_t> &Candidates = Unused[keyOf(entryOf(Found), Level)];
      // An entry follows its line out of a function only if that was renamed or
      // removed. Otherwise its finding was fixed, and this is another.
      const auto Match = find_if(Candidates, [&](size_t Candidate) {
        return Level != Likeness::SameCode ||
               !Sources.of(Found.Where.File)
                    .hasFunction(Entries[Candidate].Function);
      });
      if (Match == Candidates.end())
        continue;
      Accepted.set(Index);
      Used.set(*Match);
      Candidates.erase(Match);
    }
  }
  return Accepted;
}

} // namespace cudatidy::report
