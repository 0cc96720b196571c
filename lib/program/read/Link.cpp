#include "facts/EntryPoints.h"
#include "program/Selection.h"
#include "program/read/Reader.h"

using namespace clang;

namespace cudatidy::program {

void link(const Selection &Chosen, ASTContext &Context) {
  if (Chosen.Parts.empty())
    return;
  Linkage Shared{Context};
  std::vector<Decl *> Scope = Context.getTraversalScope();
  for (const auto &[From, Part] : Chosen.Parts) {
    Reader Code(*From, Shared);
    for (const Symbol *Each : Part.Namesakes)
      Code.keepApart(*Each);
    for (const Symbol *Each : Part.Functions)
      Code.willDefine(*Each);
    for (const Symbol *Each : Part.Functions)
      if (FunctionDecl *Defined = Code.define(*Each);
          Defined && Part.Roots.contains(Each))
        Scope.push_back(Defined);
    for (const Symbol *Each : Part.Operators)
      facts::markAsOperator(Code.declare(*Each));
  }
  Context.setTraversalScope(Scope);
}

} // namespace cudatidy::program
