#include "frontend/HeaderGraph.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cudatidy::frontend {

/// Less text than this is parsed about as quickly as it is loaded.
static constexpr std::uint64_t WorthPrecompiling = 200'000;
/// The same for the project's text, whose bodies are not skipped.
static constexpr std::uint64_t WorthSharing = 50'000;
/// A header that adds less would only keep files that lack it from sharing.
static constexpr std::uint64_t WorthInsistingOn = 20'000;

std::vector<unsigned> HeaderGraph::reach(unsigned From,
                                         BitVector &Reached) const {
  std::vector<unsigned> New;
  auto Visit = [&](unsigned Each) {
    if (!Reached.test(Each)) {
      Reached.set(Each);
      New.push_back(Each);
    }
  };
  Visit(From);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t Next = 0; Next < New.size(); ++Next)
    for_each(Headers[New[Next]].Includes, Visit);
  return New;
}

HeaderNames HeaderGraph::movable(ArrayRef<std::string> Names) const {
  BitVector Free(Headers.size()), Moved(Headers.size());
  for (const auto &[Index, Each] : enumerate(Headers))
    if (Each.IsOrderFree)
      reach(Index, Free);
  auto IsSatisfied = [&](unsigned Index) {
    return !Headers[Index].IsPinned &&
           all_of(Headers[Index].Consults, [&](unsigned Definer) {
             return Free.test(Definer) || Moved.test(Definer);
           });
  };
  HeaderNames Kept;
  for (const std::string &Name : Names) {
    const auto Found = ByName.find(Name);
    if (Found == ByName.end())
      continue;
    const std::vector<unsigned> New = reach(Found->second, Moved);
    if (all_of(New, IsSatisfied))
      Kept.push_back(Name);
    else
      for (const unsigned Index : New)
        Moved.reset(Index);
  }
  return Kept;
}

HeaderNames HeaderGraph::orderFree(ArrayRef<std::string> Names) const {
  HeaderNames Kept;
  copy_if(Names, std::back_inserter(Kept),
          [&](StringRef Name) { return Headers[ByName.at(Name)].IsOrderFree; });
  return Kept;
}

HeaderNames HeaderGraph::beyond(ArrayRef<std::string> Earlier,
                                ArrayRef<std::string> Names) const {
  BitVector Reached(Headers.size());
  for (const std::string &Name : Earlier)
    reach(ByName.at(Name), Reached);
  HeaderNames Kept;
  copy_if(Names, std::back_inserter(Kept), [&](StringRef Name) {
    const unsigned Index = ByName.at(Name);
    return !Reached.test(Index) && Headers[Index].Bytes != 0;
  });
  return Kept;
}

HeaderNames HeaderGraph::weighty(ArrayRef<std::string> Names) const {
  BitVector Reached(Headers.size());
  HeaderNames Kept;
  for (const std::string &Name : Names) {
    const std::vector<unsigned> New = reach(ByName.at(Name), Reached);
    std::uint64_t Bytes = 0;
    for (const unsigned Index : New)
      Bytes += Headers[Index].Bytes;
    if (Bytes >= WorthInsistingOn)
      Kept.push_back(Name);
    else
      for (const unsigned Index : New)
        Reached.reset(Index);
  }
  return Kept;
}

std::uint64_t HeaderGraph::bytesOf(ArrayRef<std::string> Names) const {
  BitVector Reached(Headers.size());
  std::uint64_t Bytes = 0;
  for (const std::string &Name : Names)
    for (const unsigned Index : reach(ByName.at(Name), Reached))
      Bytes += Headers[Index].Bytes;
  return Bytes;
}

/// An earlier choice costs nothing if this file includes all of it. Failing
/// that, what the two have in common is likely to serve a third.
static HeaderNames chooseShared(const HeaderGraph &Graph,
                                ArrayRef<HeaderNames> Earlier) {
  struct Choice {
    HeaderNames Names;
    std::uint64_t Bytes = 0;
  } Whole, Part;
  for (const HeaderNames &Each : Earlier) {
    HeaderNames Common = Graph.movable(Each);
    const std::uint64_t Bytes = Graph.bytesOf(Common);
    if (Choice &Best = Common == Each ? Whole : Part; Bytes > Best.Bytes)
      Best = {std::move(Common), Bytes};
  }
  HeaderNames Own = Graph.movable(Graph.weighty(Graph.orderFree(Graph.Roots)));
  const std::uint64_t Needed = Graph.bytesOf(Own);
  if (Needed < WorthPrecompiling)
    return {};
  if (2 * Whole.Bytes >= Needed && 4 * Whole.Bytes >= 3 * Part.Bytes)
    return Whole.Names;
  return 2 * Part.Bytes >= Needed ? Part.Names : Own;
}

HeaderPlan planHeaders(const HeaderGraph &Graph,
                       ArrayRef<HeaderNames> Earlier) {
  HeaderPlan Plan{chooseShared(Graph, Earlier), Graph.movable(Graph.Roots)};
  // A few small ones are worth a layer only as the ground for a common header.
  if (Graph.bytesOf(Plan.Rest) < Graph.bytesOf(Plan.Shared) + WorthPrecompiling)
    erase_if(Plan.Rest, [&](const std::string &Name) {
      return Graph.Common.Bytes < WorthSharing ||
             !is_contained(Graph.Common.Follows, Name);
    });
  Plan.Rest = Graph.beyond(Plan.Shared, Plan.Rest);
  Plan.IsRestOrderFree = Graph.orderFree(Plan.Rest) == Plan.Rest;
  if (Plan.IsRestOrderFree)
    sort(Plan.Rest);
  HeaderNames Ahead = Plan.Shared;
  append_range(Ahead, Plan.Rest);
  if (Graph.Common.Bytes >= WorthSharing &&
      Graph.beyond(Ahead, Graph.Common.Follows).empty())
    Plan.Common = Graph.Common.Path;
  return Plan;
}

} // namespace cudatidy::frontend
