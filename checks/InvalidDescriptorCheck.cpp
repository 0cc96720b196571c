// A texture or a 3D copy is described against CUDA's rules.

#include "CudaCheck.h"
#include "facts/Descriptors.h"

namespace cudatidy {
namespace {

Finding describe(const facts::BadDescriptor &Fault) {
  using Kind = facts::BadDescriptor::Kind;
  const std::string Name = "'" + Fault.Name.str() + "'";
  switch (Fault.Is) {
  case Kind::NotCleared:
    return {.Message = Name + " is never cleared, so CUDA reads an unset '" +
                       Fault.Unset.str() + "'",
            .Notes = {{Fault.CauseAt, "initialise it here with '= {}'"}}};
  case Kind::ViewOfNoArray:
    return {
        .Message =
            "the view " + Name +
            " is given for linear memory, but only a CUDA array can have one",
        .Notes = {{Fault.CauseAt, "the resource gets its type here"}},
        .Advice = "pass a null pointer for the view"};
  case Kind::MipmapNotNormalized:
    return {.Message = Name + " leaves 'normalizedCoords' at zero, but a "
                              "mipmapped array needs it",
            .Notes = {{Fault.CauseAt, "the resource gets its type here"}}};
  }
  llvm_unreachable("every kind has its words");
}

class InvalidDescriptorCheck : public CudaCheck {
public:
  using CudaCheck::CudaCheck;

private:
  void analyse(UnitAnalysis &Analysis) override {
    for (const facts::BadDescriptor &Each :
         facts::findBadDescriptors(Analysis.unit())) {
      Finding Words = describe(Each);
      Words.At = Each.At;
      report(std::move(Words));
    }
  }
};

} // namespace

CheckInfo describeInvalidDescriptorCheck() {
  return {.Name = "cuda-invalid-descriptor",
          .Summary = "A texture or a 3D copy is described against CUDA's rules",
          .Rank = 1170,
          .Create = create<InvalidDescriptorCheck>};
}

} // namespace cudatidy
