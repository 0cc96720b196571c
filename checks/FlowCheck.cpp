#include "FlowCheck.h"

using namespace clang;

namespace cudatidy {

void FlowCheck::report(UnitAnalysis &Analysis) {
  for (const flow::Finding &Found : Analysis.flow().Findings) {
    const auto *Words = llvm::find_if(
        Phrases, [&](const Wording &Each) { return Each.Is == Found.Is; });
    if (Words == Phrases.end() || !wants(Found.Is))
      continue;
    {
      const DiagnosticBuilder Warning = diag(Found.At, Words->Message);
      for (const std::string &Word : Found.Words)
        Warning << Word;
      Warning << ArrayRef(Found.Fixes);
    }
    for (const flow::Note &Told : Found.Notes)
      if (Told.At.isValid())
        diag(Told.At, "%0", DiagnosticIDs::Note) << Told.Text;
    if (!Words->Advice.empty())
      diag(Found.At, Words->Advice, DiagnosticIDs::Note);
  }
}

} // namespace cudatidy
