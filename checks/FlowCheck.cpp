#include "FlowCheck.h"

using namespace clang;

namespace cudatidy {

namespace step = flow::step;

static std::string noteFor(const step::Makes &Does) {
  using Source = flow::Origin::Source;
  const std::string Held = Does.Name.empty() ? "it" : quote(Does.Name);
  const std::string By =
      Does.Allocator.empty() ? "" : " by " + quote(Does.Allocator);
  switch (Does.By) {
  case Source::CopySide:
    return "this copy uses " + Held + " as " +
           (Does.IsCuda ? "device" : "host") + " memory";
  case Source::Borrowed:
    return Held + " is given a device address here" + By;
  case Source::Container:
    return Held + " keeps its elements in " + Does.Noun;
  default:
    return Does.IsMemory ? Held + " is allocated here as " + Does.Noun + By
                         : Held + " is created here" + By;
  }
}

static std::string noteFor(const step::HandsOut &Does) {
  return quote(Does.Function) + " hands it " +
         (Does.Receiver.empty() ? "out" : "to " + quote(Does.Receiver)) +
         " here";
}

static std::string noteFor(const step::Declares &Does) {
  using As = step::Declares::As;
  return quote(Does.Name) + " is declared here, " +
         (Does.Lives == As::Local      ? "on the host's stack"
          : Does.Lives == As::Managed  ? "as managed memory"
          : Does.Lives == As::OnDevice ? "as a device variable"
                                       : "as a host variable");
}

static std::string noteFor(const step::Registers &) {
  return "it is registered here";
}

static std::string noteFor(const step::Branches &Does) {
  return "when " + quote(Does.Condition) + " is " +
         (Does.Outcome ? "true" : "false");
}

static std::string noteFor(const step::CallsHere &) {
  return "when called from here";
}

static std::string noteFor(const step::PassesOn &Does) {
  return "it is passed on to " + quote(Does.Function) + " here";
}

static std::string noteFor(const step::Happens &Does) {
  return "it happens here, in " + quote(Does.Function) + ", through " +
         quote(Does.Through);
}

static std::string noteFor(const step::KernelUses &) {
  return "the kernel uses it here";
}

static std::string noteFor(const step::Instantiates &Does) {
  return "in " + quote(Does.Function) + ", which is instantiated here";
}

static void tell(Finding &Words, const flow::Story &Steps) {
  for (const flow::Step &Each : Steps)
    Words.note(
        Each.At,
        std::visit([](const auto &Does) { return noteFor(Does); }, Each.Does));
}

std::string FlowCheck::causeOf(const flow::Finding &Found) const {
  const auto &[Of, At, AllocatedAt, Subject] = Found.Cause;
  if (Found.Among.isInvalid())
    return llvm::formatv("{0} {1} {2} {3}", Of, At.getRawEncoding(),
                         AllocatedAt.getRawEncoding(), Subject);
  return llvm::formatv("{0} {1}", Found.Among.getRawEncoding(), +Found.Rank);
}

void FlowCheck::analyse(UnitAnalysis &Analysis) {
  for (const flow::Finding &Found : Analysis.flow().Findings) {
    const auto Phrase = Phrases.find(Found.Fault.type());
    if (Phrase == Phrases.end() || !wants(Found))
      continue;
    Finding Words = Phrase->second(Found);
    Words.At = Found.At;
    std::vector<Step> Own = std::exchange(Words.Notes, {});
    tell(Words, Found.Source);
    tell(Words, Found.Way);
    llvm::append_range(Words.Notes, Own);
    tell(Words, Found.Inside);
    if (Found.Fix)
      Words.Fix = {
          {FixItHint::CreateReplacement(Found.Fix->Old, Found.Fix->New)},
          Found.Fix->IsSafe};
    Words.Fold.Key = causeOf(Found);
    report(std::move(Words));
  }
}

} // namespace cudatidy
