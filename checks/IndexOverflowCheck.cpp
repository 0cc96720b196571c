#include "FlowCheck.h"
#include "flow/checkers/WrappedSizes.h"
#include "kernel/Overflow.h"

namespace cudatidy {
namespace {

class IndexOverflowCheck : public FlowCheck {
public:
  explicit IndexOverflowCheck(const CheckSetup &Setup)
      : FlowCheck(Setup),
        ReportNarrowing(Options.get("ReportNarrowing", false)) {
    listen<flow::WrappedSizes>();
    phrase<flow::SizeWraps>(describeSize);
  }

  void storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Stored) override {
    Options.store(Stored, "ReportNarrowing", ReportNarrowing);
  }

private:
  using Kind = kernel::Overflow::Kind;

  static const char *nameOf(symbolic::IntegerType Type) {
    return Type.IsSigned ? "int" : "unsigned";
  }

  static std::string spellSize(int64_t Value, symbolic::IntegerType Type) {
    return llvm::formatv("this size is {0}, which does not fit '{1}'", Value,
                         nameOf(Type));
  }

  static Finding describeSize(const flow::SizeWraps &Fault,
                              const QuotedName &) {
    return {.Message = spellSize(Fault.Exact, Fault.Type)};
  }

  static std::string spell(const kernel::Overflow &Each) {
    const char *Type = nameOf(Each.Type);
    const std::string Where =
        Each.Block == kernel::Triple{}
            ? ""
            : " in block " + kernel::spellIndex(Each.Block, Each.GridShape);
    switch (Each.Is) {
    case Kind::Arithmetic:
      return llvm::formatv("this offset into '{0}' reaches {1}{2}, but is "
                           "computed as '{3}'; widen a factor to 64 bits",
                           Each.Buffer, Each.Value, Where, Type);
    case Kind::Offset:
      return llvm::formatv("this 64-bit offset into '{0}' reaches {1}{2}, but "
                           "is narrowed to '{3}'",
                           Each.Buffer, Each.Value, Where, Type);
    case Kind::Counter:
      return llvm::formatv("this loop runs to a 64-bit bound of {0}, which its "
                           "'{1}' counter cannot reach",
                           Each.Value, Type);
    case Kind::Size:
      break;
    }
    return spellSize(Each.Value, Each.Type);
  }

  void analyse(UnitAnalysis &Analysis) override {
    FlowCheck::analyse(Analysis);
    const kernel::Subject &Code = Analysis.deviceCode();
    for (const kernel::Overflow &Each : findOverflows(Code, ReportNarrowing)) {
      Finding Found{.At = Each.Where.At,
                    .Message = kernel::spellValues(Each.With) + spell(Each),
                    .Level = Each.IsCertain ? Impact::Fault : Impact::Hazard};
      // A file that counts in 32 bits has made one choice.
      if (!Each.IsCertain)
        Found.Fold = {.Key = "width", .Note = "this has only 32 bits too"};
      if (!Each.WideName.empty())
        Found.note(Each.WideAt, "'" + Each.WideName + "' has 64 bits here");
      Found.note(Each.LaunchAt, "launched here");
      Found.note(Each.Where.CalledAt, "reached through this call");
      report(std::move(Found));
    }
  }

  const bool ReportNarrowing;
};

} // namespace

CheckInfo describeIndexOverflowCheck() {
  return {.Name = "cuda-index-overflow",
          .Summary = "An offset, a size or a loop counter overflows 32 bits",
          .Rank = 840,
          .RunsOnDevicePass = true,
          .Options = {"ReportNarrowing"},
          .Create = create<IndexOverflowCheck>};
}

} // namespace cudatidy
