// Resources that are used under another device than their own.

#ifndef CUDA_TIDY_FLOW_CHECKERS_WRONGDEVICES_H
#define CUDA_TIDY_FLOW_CHECKERS_WRONGDEVICES_H

#include "flow/checkers/base/Checker.h"
#include "flow/effects/Events.h"

namespace cudatidy::flow {

struct OtherDevice {
  std::string User, Noun;
  /// The two devices; empty where they have no name.
  std::string Own, Other;
  /// What is on the other device; empty for the thread's current one.
  std::string Partner;
};

/// A kernel, or a variable that it reads, was set up for other devices only.
struct SetUpElsewhere {
  std::string Kernel, SetUp, Device;
  clang::SourceLocation SetUpAt;
};

struct NoDeviceGuard {
  std::string Operator, Kernel;
  clang::SourceLocation OperatorAt;
};

class WrongDevices : public Checker {
public:
  explicit WrongDevices(Machine &M);

private:
  void onLaunch(const KernelLaunch &Event);
  void onApiCall(const ApiCall &Event);
  void onAccess(const Access &What);
  void onSelection(const DeviceSelection &);
  void onUnseenCall(const UnseenCall &Event);

  bool differ(const Polynomial *A, const Polynomial *B) const;
  const Polynomial *deviceOf(const Symbol *Handle) const;
  void compare(const clang::Expr &Site, const Symbol *Handle,
               const Polynomial *Other, const clang::Expr *Partner = nullptr);
  void setUp(const clang::Decl *What, const clang::Expr &Site);
  void checkSetUp(const clang::Decl &What, const clang::Expr &Launch);
};

} // namespace cudatidy::flow

#endif
