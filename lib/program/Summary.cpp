#include "program/Summary.h"
#include "memo/Record.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cudatidy::program {

std::string encodeSummary(ArrayRef<Symbol> Symbols, ArrayRef<Node> Nodes) {
  memo::RecordWriter Out, Code;
  Out.number(Symbols.size());
  for (const Symbol &Each : Symbols) {
    Out.text(Each.Identity).text(Each.Name).text(Each.Scope);
    Out.text(Each.ClassFile).number(Each.Flags).number(Each.Declaration);
    Out.number(Each.Body).number(Each.Size).number(Each.Digest);
    Out.numbers(Each.Callees).numbers(Each.Holders).numbers(Each.Stores);
  }
  Code.number(Nodes.size());
  for (const Node &Each : Nodes)
    Code.text(Each.encode());
  return Out.text(Code.bytes()).bytes();
}

Summary::Summary(std::string File, std::string Encoded)
    : File(std::move(File)), Bytes(std::move(Encoded)) {
  memo::RecordReader In(Bytes);
  Symbols.resize(In.number());
  Users.resize(Symbols.size());
  for (Symbol &Each : Symbols) {
    Each.Identity = In.text();
    Each.Name = In.text();
    Each.Scope = In.text();
    Each.ClassFile = In.text();
    Each.Flags = In.number();
    Each.Declaration = In.number();
    Each.Body = In.number();
    Each.Size = In.number();
    Each.Digest = In.number();
    In.numbers(Each.Callees);
    In.numbers(Each.Holders);
    In.numbers(Each.Stores);
    if (Each.is(Symbol::IsExternal))
      External[Each.Identity] = &Each;
    for (const auto Used : concat<std::uint32_t>(Each.Callees, Each.Holders))
      Users[Used].push_back(&Each);
  }
  Nodes = In.text();
}

bool Summary::reachesOut() const {
  return any_of(Symbols, [](const Symbol &Each) {
    return Each.is(Symbol::IsExternal) && Each.Name != "main" &&
           (Each.is(Symbol::IsExported) || !Each.is(Symbol::IsDefined));
  });
}

std::vector<StringRef> Summary::nodes() const {
  memo::RecordReader In(Nodes);
  std::vector<StringRef> All(In.number());
  for (StringRef &Each : All)
    Each = In.text();
  return All;
}

} // namespace cudatidy::program
