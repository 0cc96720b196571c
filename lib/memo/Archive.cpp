#include "memo/Archive.h"

using namespace clang;

namespace cudatidy::memo {

void Archive::number(uint64_t &Value) {
  if (In)
    Value = In->number();
  else
    Out.number(Value);
}

void Archive::transfer(StringRef &Text) {
  if (In)
    Text = In->text();
  else
    Out.text(Text);
}

void Archive::transfer(std::string &Text) {
  if (In)
    Text = In->text();
  else
    Out.text(Text);
}

void Archive::transfer(double &Value) {
  auto Bits = std::bit_cast<uint64_t>(Value);
  number(Bits);
  Value = std::bit_cast<double>(Bits);
}

void Archive::transfer(std::any &Value) {
  StringRef Type = Value.type().name();
  transfer(Type);
  const auto Known = Types.find(Type);
  IsWhole &= Known != Types.end();
  if (IsWhole)
    Known->second(*this, Value);
}

void Archive::transfer(Closure &Read) {
  uint64_t Hash = Tree.closureOf(Read.Of);
  number(Hash);
  IsWhole &= Hash == 0 || Tree.hasClosure(Hash);
}

void Archive::transfer(Digest &Part) {
  number(Part.Hash);
  IsWhole &= Part.Hash != 0;
}

void Archive::node(const void *&Pointer) {
  std::optional<Landmarks::Name> Name =
      Pointer && !In ? Tree.nameOf(Pointer) : std::nullopt;
  IsWhole &= In || Name || !Pointer;
  transfer(Name);
  if (In) {
    Pointer = Name && IsWhole ? Tree.nodeNamed(*Name) : nullptr;
    IsWhole &= !Name || Pointer;
  }
}

void Archive::transfer(SourceLocation &At) {
  std::optional<Landmarks::Name> Name =
      At.isValid() && !In ? Tree.nameOf(At) : std::nullopt;
  IsWhole &= In || Name || At.isInvalid();
  transfer(Name);
  if (In) {
    At = Name && IsWhole ? Tree.placeNamed(*Name) : SourceLocation();
    IsWhole &= !Name || At.isValid();
  }
}

void Archive::transfer(CharSourceRange &Text) {
  SourceLocation Begin = Text.getBegin(), End = Text.getEnd();
  bool IsOfTokens = Text.isTokenRange();
  (*this)(Begin, End, IsOfTokens);
  Text = {{Begin, End}, IsOfTokens};
}

void Archive::transfer(QualType &Type) {
  const void *Plain = Type.getAsOpaquePtr();
  node(Plain);
  Type = QualType::getFromOpaquePtr(Plain);
}

void Archive::transfer(symbolic::Formula &Part) {
  uint64_t Position = Part ? Part->Number + 1 : 0;
  number(Position);
  if (In)
    Part = Position != 0 && IsWhole ? Formulas[Position - 1] : nullptr;
}

// The order of their making decides which variable a search fixes first.
void Archive::transfer(std::shared_ptr<const symbolic::Formulas> &Owner) {
  size_t Count = In ? 0 : Owner->all().size();
  transfer(Count);
  const auto Rebuilt = In ? std::make_shared<symbolic::Formulas>() : nullptr;
  Formulas.clear();
  for (size_t Position = 0; Position != Count && IsWhole; ++Position) {
    symbolic::Node Each = In ? symbolic::Node() : *Owner->all()[Position];
    (*this)(Each.Is, Each.Sources, Each.Depth, Each.Value, Each.Operands,
            Each.Bounds);
    if (In)
      Formulas.push_back(Rebuilt->restore(Each));
  }
  if (In)
    Owner = Rebuilt;
}

} // namespace cudatidy::memo
