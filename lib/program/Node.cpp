#include "program/Node.h"
#include "memo/Record.h"
#include "clang/AST/Decl.h"
#include "clang/Index/USRGeneration.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudatidy::program {

std::string Node::encode() const {
  memo::RecordWriter Out;
  Out.number(Kind).texts(Texts).numbers(Numbers).number(Places.size());
  for (const Place &Each : Places)
    Out.number(Each.Region).number(Each.Offset);
  return Out.numbers(Refs).numbers(Children).numbers(Attributes).bytes();
}

Node Node::decode(StringRef Bytes) {
  memo::RecordReader In(Bytes);
  Node Read;
  Read.Kind = In.number();
  append_range(Read.Texts, In.texts());
  In.numbers(Read.Numbers);
  Read.Places.resize(In.number());
  for (Place &Each : Read.Places) {
    Each.Region = In.number();
    Each.Offset = In.number();
  }
  In.numbers(Read.Refs);
  In.numbers(Read.Children);
  In.numbers(Read.Attributes);
  return Read;
}

std::string identityOf(const clang::Decl &Declared) {
  SmallString<128> Identity;
  if (clang::index::generateUSRForDecl(&Declared, Identity))
    return {};
  if (const auto *Record = dyn_cast<clang::RecordDecl>(&Declared);
      Record && Record->getDefinition())
    for (const clang::FieldDecl *Field : Record->getDefinition()->fields())
      Identity.append({" ", Field->getName()});
  return std::string(Identity);
}

std::uint64_t digestOf(const std::vector<Node> &Nodes, ArrayRef<NodeId> Roots) {
  // Nodes are numbered as they are met, so the rest of the file has no say.
  DenseMap<NodeId, unsigned> Numbers{{0, 0}};
  std::vector<NodeId> Met;
  memo::RecordWriter Out;
  auto Meet = [&](ArrayRef<NodeId> Some) {
    Out.number(Some.size());
    for (const NodeId Each : Some) {
      const auto [Known, IsNew] = Numbers.try_emplace(Each, Numbers.size());
      if (IsNew)
        Met.push_back(Each);
      Out.number(Known->second);
    }
  };
  Meet(Roots);
  for (size_t Next = 0; Next != Met.size();) {
    const Node &Each = Nodes[Met[Next++]];
    Out.number(Each.Kind).texts(Each.Texts).numbers(Each.Numbers);
    // An error check is known by standing in a macro.
    for (const Place &At : Each.Places)
      Out.number(Nodes[At.Region].Kind);
    Meet(Each.Refs);
    Meet(Each.Children);
    Meet(Each.Attributes);
  }
  return xxh3_64bits(Out.bytes());
}

} // namespace cudatidy::program
