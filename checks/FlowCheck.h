// The base of the checks whose findings come from the flow analysis.

#ifndef CUDA_TIDY_CHECKS_FLOWCHECK_H
#define CUDA_TIDY_CHECKS_FLOWCHECK_H

#include "CudaCheck.h"
#include "flow/checkers/base/Checker.h"
#include <typeindex>

namespace cudatidy {

/// The name of a finding's pointer or handle, in quotes.
using QuotedName = std::string;

inline std::string quote(const std::string &Text) { return "'" + Text + "'"; }
inline std::string verbOf(bool Writes) { return Writes ? "writes" : "reads"; }

/// A constructor says which checkers the check needs, and how it words each
/// kind of fault.
class FlowCheck : public CudaCheck {
public:
  explicit FlowCheck(const CheckSetup &Setup)
      : CudaCheck(Setup), Asked(Setup.Shared->FlowOptions),
        Faults(Setup.Shared->Faults) {}

protected:
  template <typename Checker> void listen() {
    Asked.Checkers.push_back(flow::makeChecker<Checker>);
  }
  void search(flow::Options::UnitSearch Search) {
    Asked.Searches.push_back(Search);
  }

  /// For a kind of fault that the check does not simply put into words.
  template <typename Fault> void expect() {
    Faults[typeid(Fault).name()] = memo::Archive::transferAny<Fault>;
  }

  /// \p Describe gives the message, the impact, the advice and the notes that
  /// are particular to the fault. The place, the rest of the story and the fix
  /// are added to that.
  template <typename Fault>
  void phrase(Finding (*Describe)(const Fault &, const QuotedName &)) {
    expect<Fault>();
    Phrases[typeid(Fault)] = [Describe](const flow::Finding &Found) {
      return Describe(*Found.as<Fault>(), quote(Found.Subject));
    };
  }

  /// Whether the check's options ask for a finding of one of its kinds.
  virtual bool wants(const flow::Finding &Found) const { return true; }

  /// Findings with one cause are folded for display. May be empty.
  virtual std::string causeOf(const flow::Finding &Found) const;

  void analyse(UnitAnalysis &Analysis) override;

private:
  flow::Options &Asked;
  memo::KnownTypes &Faults;
  std::map<std::type_index, std::function<Finding(const flow::Finding &)>>
      Phrases;
};

} // namespace cudatidy

#endif
