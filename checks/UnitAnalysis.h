// The analyses of one translation unit, made once and shared by all checks.

#ifndef CUDA_TIDY_CHECKS_UNITANALYSIS_H
#define CUDA_TIDY_CHECKS_UNITANALYSIS_H

#include "facts/DeprecatedUses.h"
#include "flow/Analysis.h"
#include "kernel/Subject.h"
#include <optional>

namespace cudatidy {

class UnitAnalysis {
public:
  UnitAnalysis(clang::ASTContext &Context, models::UserFunctions User,
               flow::Options FlowOptions, const memo::KnownTypes &Faults,
               std::optional<memo::Notebook> Notes)
      : Api(std::move(User)), Unit(Context, Api), Kernels(Unit),
        FlowOptions(std::move(FlowOptions)),
        Earlier(Unit, Faults, Statistics, std::move(Notes)) {}

  const facts::Unit &unit() const { return Unit; }
  kernel::Summaries &kernels() { return Kernels; }
  facts::Statistics &statistics() { return Statistics; }
  memo::Memory &memory() { return Earlier; }

  const flow::Result &flow() {
    if (!Flow)
      Flow = flow::analyze(Unit, Kernels, FlowOptions, Statistics, Earlier);
    return *Flow;
  }

  const kernel::Subject &deviceCode() {
    if (!DeviceCode)
      DeviceCode.emplace(Unit, flow().Launches, Statistics, Earlier);
    return *DeviceCode;
  }

  llvm::ArrayRef<facts::DeprecatedUse> deprecatedUses() {
    if (!Deprecated)
      Deprecated = facts::findDeprecatedUses(Unit);
    return *Deprecated;
  }

private:
  models::Catalog Api;
  facts::Unit Unit;
  kernel::Summaries Kernels;
  flow::Options FlowOptions;
  facts::Statistics Statistics;
  memo::Memory Earlier;
  std::optional<flow::Result> Flow;
  std::optional<kernel::Subject> DeviceCode;
  std::optional<std::vector<facts::DeprecatedUse>> Deprecated;
};

} // namespace cudatidy

#endif
