#include "flow/effects/Backlog.h"

namespace cudatidy::flow {

Backlog &editBacklog(State &In) {
  if (In.Pending.use_count() != 1)
    In.Pending = std::make_shared<Backlog>(backlogOf(In));
  return *In.Pending;
}

/// An open capture that only one path has may still keep work from running.
static SharedList<Capture> joinCaptures(const SharedList<Capture> &A,
                                        const SharedList<Capture> &B) {
  if (A.items() == B.items())
    return A;
  SharedList<Capture> Joined;
  auto Twin = [](const SharedList<Capture> &Among, const Capture &Of) {
    return llvm::find_if(Among, [&](const Capture &Each) {
      return Each.Site == Of.Site && Each.IsOpen == Of.IsOpen;
    });
  };
  for (Capture Each : llvm::concat<const Capture>(A.items(), B.items())) {
    const Capture *X = Twin(A, Each), *Y = Twin(B, Each);
    const bool IsInBoth = X != A.end() && Y != B.end();
    if (Twin(Joined, Each) != Joined.end() || (!IsInBoth && !Each.IsOpen))
      continue;
    Each.IsOnEveryPath &= IsInBoth && Y->IsOnEveryPath;
    Each.IsWhollySeen &= IsInBoth && *X == *Y;
    if (IsInBoth) {
      std::erase_if(Each.Nodes, [&](const Work &Node) {
        return !llvm::is_contained(Y->Nodes, Node);
      });
      for (const Symbol *Stream : Y->Streams)
        if (!llvm::is_contained(Each.Streams, Stream))
          Each.Streams.push_back(Stream);
    }
    Joined.edit().push_back(std::move(Each));
  }
  return Joined;
}

void joinBacklogs(State &Into, const State &Other) {
  if (Into.Pending == Other.Pending)
    return;
  Backlog &Both = editBacklog(Into);
  const Backlog &Theirs = backlogOf(Other);
  Both.Queue.eraseIf([&](const Work &Each) {
    return !llvm::is_contained(Theirs.Queue, Each);
  });
  Both.Captures = joinCaptures(Both.Captures, Theirs.Captures);
  if (Both.LastAllocation != Theirs.LastAllocation)
    Both.LastAllocation = nullptr;
}

} // namespace cudatidy::flow
