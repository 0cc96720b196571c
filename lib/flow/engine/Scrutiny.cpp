#include "flow/engine/Scrutiny.h"

namespace cudatidy::flow {

void examine(Value V) {
  if (const Symbol *Root = V.root();
      Root && Root->Is == Symbol::Kind::Status && Root->Made)
    Root->Made->IsTested = true;
}

const Polynomial *testOf(Machine &M, Value V) {
  examine(V);
  const Symbol *Root = V.Pointer ? V.root() : nullptr;
  if (!Root || !Root->isObject())
    return M.Values.numberOf(V);
  Origin *From = Root->Made;
  if (From && !From->IsUsed)
    From->IsTested = true;
  if (From && From->Status)
    return M.Values.isZero(M.Values.number(From->Status));
  // The path would not have survived a store through a null pointer.
  if (From && llvm::any_of(M.Now.bindingsOf(Root), [](const Binding &Each) {
        return Each.Holds.Pointer;
      }))
    return M.Values.number(1);
  return M.Values.number(Root);
}

} // namespace cudatidy::flow
