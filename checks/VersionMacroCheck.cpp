// A test of a CUDA version names a macro or a number that does not exist.

#include "CudaCheck.h"
#include "facts/VersionTests.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy {
namespace {

/// Whether every toolkit since 10.0 answers the test as it was meant.
bool isBeforeAllInUse(llvm::StringRef Macro, llvm::StringRef Number) {
  unsigned Value = 0;
  return Macro.ends_with("_VERSION") && llvm::to_integer(Number, Value) &&
         Value >= 1000 && Value < 10000;
}

class VersionMacroCheck : public CudaCheck {
public:
  using CudaCheck::CudaCheck;

private:
  void analyse(UnitAnalysis &Analysis) override {
    for (const auto &[At, Macro, Number, Meant] :
         facts::findWrongVersionTests(Analysis.unit()))
      report(
          {.At = At,
           .Message = Number.empty()
                          ? llvm::formatv(
                                "nothing defines '{0}'; nvcc's macro is '{1}'",
                                Macro, Meant)
                                .str()
                          : llvm::formatv("no version has {0} as its '{1}'; "
                                          "the one with these digits is {2}",
                                          Number, Macro, Meant)
                                .str(),
           .Level = isBeforeAllInUse(Macro, Number) ? Impact::Hygiene
                                                    : Impact::Hazard,
           // It turns on code that may never have been compiled.
           .Fix = {{clang::FixItHint::CreateReplacement(At, Meant)}, false}});
  }
};

} // namespace

CheckInfo describeVersionMacroCheck() {
  return {.Name = "cuda-version-macro",
          .Summary = "A test names a CUDA version or macro that does not exist",
          .Rank = 1550,
          .Create = create<VersionMacroCheck>};
}

} // namespace cudatidy
