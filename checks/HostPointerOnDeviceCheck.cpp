// The GPU is given an address that only the host can use.

#include "FlowCheck.h"
#include "flow/checkers/DeviceAccesses.h"

namespace cudatidy {
namespace {

Finding describe(const flow::DeviceTouchesHost &Fault,
                 const QuotedName &Pointer) {
  if (Fault.IsVariable)
    return {.Message = Fault.Work +
                       " is given the host's address of device variable " +
                       Pointer + ", which is not its address on the GPU",
            .Advice =
                "get the device address with 'cudaGetSymbolAddress', or copy "
                "with 'cudaMemcpyToSymbol' and 'cudaMemcpyFromSymbol'"};
  if (Fault.IsTensor)
    return {.Message = Fault.Work + " uses " + Pointer +
                       " on the GPU, but that tensor is on the CPU",
            .Advice = "make the tensor with the options of one on the GPU, or "
                      "use what 'to(device)' returns"};
  return {.Message = Fault.Work + " uses " + Pointer +
                     " on the GPU, but it is in pageable host memory, which "
                     "the GPU cannot reach",
          .Advice = "allocate a buffer with 'cudaMalloc', copy the data into "
                    "it, and pass that"};
}

Finding describe(const flow::DeviceTouchesReferent &Fault,
                 const QuotedName &Object) {
  return {
      .Message = Fault.Work + " uses " + Object +
                 " on the GPU by its address, but it is an object of the "
                 "host's, and the program has no managed memory",
      .Level = Impact::Hazard,
      .Notes = {{Fault.ParameterAt, "the host is given it by reference here"}},
      .Advice = "let the kernel take it by value"};
}

class HostPointerOnDeviceCheck : public FlowCheck {
public:
  explicit HostPointerOnDeviceCheck(const CheckSetup &Setup)
      : FlowCheck(Setup) {
    listen<flow::DeviceAccesses>();
    phrase<flow::DeviceTouchesHost>(describe);
    phrase<flow::DeviceTouchesReferent>(describe);
  }
};

} // namespace

CheckInfo describeHostPointerOnDeviceCheck() {
  return {.Name = "cuda-host-pointer-on-device",
          .Summary = "The GPU is given pageable host memory",
          .Rank = 200,
          .RunsOnDevicePass = true,
          .Create = create<HostPointerOnDeviceCheck>};
}

} // namespace cudatidy
