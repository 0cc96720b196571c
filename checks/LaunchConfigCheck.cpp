#include "KernelCheck.h"

namespace cudatidy {
namespace {

class LaunchConfigCheck : public KernelCheck {
public:
  using KernelCheck::KernelCheck;

private:
  using Kind = kernel::BadLaunch::Kind;

  void verify(const kernel::Subject &Code) override {
    for (const kernel::BadLaunch &Each : findBadLaunches(Code))
      explain(Each,
              Each.Kernel.empty() ? "this kernel" : "'" + Each.Kernel + "'");
  }

  void explain(const kernel::BadLaunch &Each, const std::string &Kernel) {
    switch (Each.Is) {
    case Kind::TooManyThreads:
      diag(Each.At, "%0 cannot start: a block of %1 threads is over the limit "
                    "of %2%select{|; grid and block may be swapped}3")
          << Kernel << Each.Value << Each.Limit << Each.LooksSwapped;
      return;
    case Kind::BlockExtent:
    case Kind::GridExtent:
      diag(Each.At, "%0 cannot start: the %select{block|grid}1's "
                    "%select{x|y|z}2 dimension is %3, and must be from 1 to %4")
          << Kernel << (Each.Is == Kind::GridExtent) << Each.Axis << Each.Value
          << Each.Limit;
      return;
    case Kind::OverLaunchBounds:
      diag(Each.At, "%0 cannot start: a block of %1 threads is over its "
                    "__launch_bounds__ of %2")
          << Kernel << Each.Value << Each.Limit;
      note(Each.DeclaredAt, "the kernel is declared here");
      return;
    case Kind::Swapped:
      diag(Each.At,
           "grid and block of %0 are swapped: the number of blocks "
           "comes first, and a block of over 1024 threads cannot start")
          << Kernel;
      return;
    case Kind::StreamAsSharedSize:
      diag(Each.At,
           "%0 is launched with a stream as its size of dynamic shared "
           "memory; write <<<grid, block, 0, stream>>>")
          << Kernel;
      return;
    case Kind::NoSharedSize:
      diag(Each.At, "%0 uses the extern __shared__ array '%1', but the launch "
                    "gives it no size; pass the bytes as the third launch "
                    "argument")
          << Kernel << Each.Name;
      note(Each.DeclaredAt, "'%0' is declared here") << Each.Name;
      return;
    }
  }
};

} // namespace

void registerLaunchConfigCheck(CheckRegistry &Registry) {
  Registry.add<LaunchConfigCheck>("cuda-launch-config");
}

} // namespace cudatidy
