// Properties of the flag translator and the decoder, on seeded random inputs.

#include "frontend/BuildFlags.h"
#include "frontend/NvccOptions.h"
#include "frontend/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"
#include <random>

using namespace llvm;
using namespace cudatidy::frontend;

using Words = std::vector<std::string>;
using Engine = std::mt19937;

template <typename T> static T oneOf(Engine &Random, ArrayRef<T> Choices) {
  return Choices[Random() % Choices.size()];
}

static std::string textOf(Engine &Random, ArrayRef<StringRef> Pieces) {
  std::string Text = "a";
  for (unsigned Count = Random() % 6; Count > 0; --Count)
    Text += oneOf(Random, Pieces);
  return Text;
}

/// One of the ways in which nvcc takes an option.
static Words spell(Engine &Random, const NvccOption &Option,
                   const std::string &Value) {
  const std::string Name =
      Random() % 2 ? "--" + Option.Long.str() : "-" + Option.Short.str();
  if (!Option.takesValue())
    return {Name};
  if (Name.size() == 2 && Random() % 2 && !Option.Host.empty())
    return {Name + Value};
  return Random() % 2 ? Words{Name, Value} : Words{Name + "=" + Value};
}

static const NvccOption &named(StringRef Short) {
  return *find_if(nvccOptions(),
                  [&](const NvccOption &Each) { return Each.Short == Short; });
}

/// An option that has no bearing on parsing, with a value that looks as if.
static Words noise(Engine &Random) {
  using enum NvccOption::Effect;
  while (true)
    if (const NvccOption Option = oneOf(Random, nvccOptions());
        Option.Does == None || Option.Does == IgnoredValue)
      return spell(Random, Option, "-DNOISE");
}

static bool listsSurviveSpellingAndNoise(Engine &Random) {
  Words Command, Macros, Paths;
  for (unsigned Options = Random() % 6; Options > 0; --Options) {
    const bool IsMacro = Random() % 2;
    Words Items;
    for (unsigned Count = 1 + (Random() % 3); Count > 0; --Count) {
      const std::string Item = textOf(Random, {"b", "=", ",", " ", "(", "é"});
      Items.push_back(join(split(Item, ','), "\\,"));
      (IsMacro ? Macros : Paths).push_back((IsMacro ? "-D" : "/build/") + Item);
    }
    const StringRef Short = IsMacro ? "D" : "isystem";
    append_range(Command, spell(Random, named(Short), join(Items, ",")));
    append_range(Command, noise(Random));
  }
  BuildFlags Flags;
  return !errorToBool(readNvccFlags(Command, "/build", Flags)) &&
         Flags.Macros == Macros &&
         equal(Paths, map_range(Flags.Includes,
                                [](const auto &Each) { return Each.Path; }));
}

static bool noOptionRunsCode(Engine &Random) {
  Words Command;
  for (unsigned Count = Random() % 8; Count > 0; --Count)
    Command.push_back(
        oneOf<StringRef>(Random, {"-Xcompiler", "-Xclang", "-load", "-o",
                                  "-fplugin=x.so", "-MF", "--config=x", "-B.",
                                  "-Xcompiler=-Xclang,-load,x.so", "x.so"})
            .str());
  BuildFlags Flags;
  consumeError(readNvccFlags(Command, "/build", Flags));
  consumeError(readMixedFlags(Command, "/build", Flags));
  consumeError(readHostFlags(Command, "/build", Flags));
  return Flags.Dialect.empty() && Flags.ForcedIncludes.empty();
}

static bool optionsFileRoundTrips(Engine &Random) {
  Words Expected;
  std::string Text;
  for (unsigned Count = Random() % 6; Count > 0; --Count) {
    const std::string &Word =
        Expected.emplace_back(textOf(Random, {"-I", " ", "'", ",", "é", "#"}));
    Text += Random() % 2 ? '"' + Word + '"' : join(split(Word, ' '), "\\ ");
    Text += oneOf<StringRef>(Random, {" ", "\n", "\r\n", "\t  "});
  }
  return splitOptionsFile(Text) == Expected;
}

static bool utf16RoundTrips(Engine &Random) {
  const std::string Text = textOf(Random, {"\r\n", "é", "表", "😀", "\\"});
  const auto Mark = oneOf<StringRef>(Random, {"\xFF\xFE", "\xFE\xFF"});
  return decodeSource(encodeUtf16Like(Mark, Text)) == Text;
}

static bool otherEncodingsKeepOffsets(Engine &Random) {
  const std::string Bytes =
      textOf(Random, {"//", "\x95\\", "\xE9", "\n", "\"", "\\", "\xB1"});
  const std::string Text = decodeSource(Bytes).value_or(Bytes);
  return std::ranges::equal(Bytes, Text, [](char Old, char New) {
    return Old == New || Old == '\\';
  });
}

int main() {
  constexpr unsigned Seeds = 500;
  unsigned Held = 0;
  for (auto *Holds :
       {listsSurviveSpellingAndNoise, noOptionRunsCode, optionsFileRoundTrips,
        utf16RoundTrips, otherEncodingsKeepOffsets}) {
    for (unsigned Seed = 0; Seed < Seeds; ++Seed)
      if (Engine Random(Seed); !Holds(Random)) {
        errs() << "property " << Held + 1 << " fails with seed " << Seed
               << '\n';
        return 1;
      }
    ++Held;
  }
  outs() << Held << " properties hold\n";
}
