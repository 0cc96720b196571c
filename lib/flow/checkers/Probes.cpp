#include "flow/checkers/Probes.h"
#include "flow/effects/Streams.h"

using namespace clang;

namespace cudatidy::flow {

Probes::Probes(Machine &M) : Checker(M) {
  hear(&Probes::onApiCall);
  if (wholeOf(M).Chosen.DumpsAtLine)
    hear(&Probes::onExpressionStart);
}

static StringRef nameOfSpace(Space Lives) {
  static constexpr std::array Names{"unknown",    "pageable",         "pinned",
                                    "registered", "mapped",           "managed",
                                    "device",     "device variable's"};
  return Names[static_cast<size_t>(Lives)];
}

static std::string describeRange(Range Possible) {
  auto End = [](int64_t N, int64_t Open) {
    return N == Open ? "" : std::to_string(N);
  };
  return Possible.Low == Possible.High ? std::to_string(Possible.Low)
                                       : End(Possible.Low, Range().Low) + ".." +
                                             End(Possible.High, Range().High);
}

std::string Probes::describe(Value V, QualType Type) const {
  if (V.isUndefined())
    return "uninitialised";
  const Place *At = V.Pointer || (!Type.isNull() && Type->isPointerType())
                        ? M.Values.target(V)
                        : nullptr;
  if (!At)
    return describeRange(M.rangeOf(V.Number));
  auto Amount = [&](const Polynomial *P) {
    const std::string Text = nameOf(*P);
    return Text.empty() ? describeRange(M.rangeOf(P)) : Text;
  };
  std::string Text = nameOfSpace(spaceOf(M, At->Root)).str() + " memory";
  if (const Origin *From = M.originOf(At->Root); From && !From->isMemory())
    Text = nounOf(*From);
  if (const Polynomial *Bytes = M.bytesAround(At))
    Text += " of " + Amount(Bytes) + " bytes";
  if (!At->Offset->is(0))
    Text += " at " + Amount(At->Offset);
  return M.goneResource(At->Root) ? Text + ", released" : Text;
}

std::string Probes::describe(const Work &Queued) const {
  const Origin *Stream = M.originOf(Queued.Stream);
  return nameOfCall(*Queued.Site) + " on " +
         (isDefaultStream(Queued.Stream) ? "the default stream"
          : Stream                       ? "'" + nameOf(*Stream) + "'"
                                         : "an unknown stream");
}

// One finding lists the answers of all paths.
void Probes::show(SourceLocation At, Belief Shown) {
  const auto Earlier = llvm::find_if(
      Found.Made, [&](const Finding &Each) { return Each.At == At; });
  if (Earlier == Found.Made.end()) {
    Shown.At = At;
    reportAt(std::move(Shown), At, {});
    return;
  }
  Belief &All = *Earlier->as<Belief>();
  if (!llvm::is_contained(llvm::split(All.Text, " | "), Shown.Text))
    All.Text += " | " + Shown.Text;
  llvm::append_range(All.Lines, Shown.Lines);
}

void Probes::onApiCall(const ApiCall &Event) {
  if (Event.Known.Does != models::Action::Probe)
    return;
  SmallVector<std::string> Parts;
  for (const Argument &Given : Event.Call.Arguments)
    Parts.push_back(describe(Given.Is, Given.Source->getType()));
  if (Event.Call.Arguments.empty())
    for (const Work &Queued : queueOf(M.Now))
      Parts.push_back(describe(Queued));
  show(Event.Call.Site->getBeginLoc(),
       {Parts.empty() ? "nothing is queued" : llvm::join(Parts, "; ")});
}

void Probes::onExpressionStart(const ExpressionStart &Event) {
  const SourceManager &Sources = M.Ast.getSourceManager();
  const SourceLocation At = Sources.getExpansionLoc(Event.At);
  if (!Sources.isInMainFile(At) ||
      Sources.getSpellingLineNumber(At) != wholeOf(M).Chosen.DumpsAtLine)
    return;
  Belief Dump{"the state at this line",
              {"on one path from '" +
               M.outermost().Function->getNameAsString() + "':"}};
  for (const Binding &Bound : M.Now.Store)
    if (const std::string Name = nameOf(*Bound.At); !Name.empty())
      Dump.Lines.push_back("'" + Name + "' is " + describe(Bound.Holds, {}));
  for (const Work &Queued : queueOf(M.Now))
    Dump.Lines.push_back("queued: " + describe(Queued));
  show(At, std::move(Dump));
}

} // namespace cudatidy::flow
