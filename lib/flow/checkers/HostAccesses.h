// Device memory that the CPU touches.

#ifndef CUDA_TIDY_FLOW_CHECKERS_HOSTACCESSES_H
#define CUDA_TIDY_FLOW_CHECKERS_HOSTACCESSES_H

#include "facts/Directives.h"
#include "flow/checkers/base/Checker.h"
#include "flow/effects/Events.h"

namespace cudatidy::flow {

struct HostTouchesDevice {
  /// The function that does it; empty for the program's own code.
  std::string Callee;
  bool Writes, IsVariable;
};

class HostAccesses : public Checker {
public:
  explicit HostAccesses(Machine &M) : Checker(M) {
    hear(&HostAccesses::onAccess);
  }

private:
  void onAccess(const Access &What) {
    const Symbol *Root = What.Pointer.Is.root();
    const Space Lives =
        What.By == Actor::Host ? spaceOf(M, Root) : Space::Unknown;
    if (Lives != Space::Device && Lives != Space::DeviceVariable)
      return;
    const clang::VarDecl *Variable = Root->variable();
    if (M.goneResource(Root) ||
        (Variable && Variable->getType().isConstant(M.Ast)) ||
        facts::offloadsByPragma(*M.Current->Function))
      return;
    const bool IsCall =
        llvm::isa<clang::CallExpr, clang::CXXConstructExpr>(What.At);
    report(HostTouchesDevice{IsCall ? nameOfCall(*What.At) : "", What.Writes,
                             Lives == Space::DeviceVariable},
           What);
  }
};

} // namespace cudatidy::flow

#endif
