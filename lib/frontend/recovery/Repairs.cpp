#include "frontend/recovery/Repairs.h"

namespace cudatidy::frontend {

size_t Repairs::size() const {
  size_t Count = Types.size() + Macros.size();
  for (const auto &[Path, InFile] : Edits)
    Count += InFile.size();
  return Count;
}

std::string Repairs::header() const {
  std::string Text = "#pragma clang system_header\n#include \"guessed.h\"\n";
  for (const std::string &Name : Types)
    if (!Macros.contains(Name))
      Text.append("__CUDA_TIDY_GUESSED(").append(Name).append(")\n");
  for (const auto &[Name, Rest] : Macros)
    Text.append("#define ").append(Name).append(Rest).append("\n");
  return Text;
}

void Repairs::write(memo::RecordWriter &Out) const {
  Out.texts(Types).number(Macros.size());
  for (const auto &[Name, Rest] : Macros)
    Out.text(Name).text(Rest);
  Out.number(size() - Types.size() - Macros.size());
  for (const auto &[Path, InFile] : Edits)
    for (const auto &[Offset, Text] : InFile)
      Out.text(Path).number(Offset).text(Text);
}

Repairs Repairs::read(memo::RecordReader &In) {
  Repairs Stored;
  for (std::string &Name : In.texts())
    Stored.Types.insert(std::move(Name));
  for (std::uint64_t Left = In.number(); Left > 0; --Left) {
    std::string &Rest = Stored.Macros[In.text().str()];
    Rest = In.text();
  }
  for (std::uint64_t Left = In.number(); Left > 0; --Left) {
    std::vector<Overwrite> &InFile = Stored.Edits[In.text().str()];
    InFile.push_back({static_cast<unsigned>(In.number()), In.text().str()});
  }
  return Stored;
}

} // namespace cudatidy::frontend
