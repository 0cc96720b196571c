// A copy's kind contradicts where its pointers live.

#include "FlowCheck.h"

namespace cudatidy {
namespace {

using flow::Fault;

constexpr Wording MemcpyDirectionWordings[] = {
    {Fault::WrongCopyKind,
     "copy with %1 has '%0' as its %2, but that is %3 memory"},
};

} // namespace

void registerMemcpyDirectionCheck(CheckRegistry &Registry) {
  Registry.add<WordedCheck<MemcpyDirectionWordings>>("cuda-memcpy-direction");
}

} // namespace cudatidy
