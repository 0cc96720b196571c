// A tensor's raw pointer, read as dense or as some type against the evidence.

#ifndef CUDA_TIDY_FLOW_CHECKERS_UNCHECKEDTENSORS_H
#define CUDA_TIDY_FLOW_CHECKERS_UNCHECKEDTENSORS_H

#include "flow/checkers/base/Checker.h"
#include "flow/effects/Events.h"

namespace cudatidy::flow {

struct TensorTakenAsDense {
  enum class Evidence : uint8_t { StridedView, DenseCopy, CheckedSibling };
  Evidence Is;
  std::string Kernel;
  /// The sibling's name, and where it is checked or the copy is made.
  std::string Other;
  clang::SourceLocation At;
};

struct TensorOfOtherType {
  /// Who reads it; the method that throws, if its pointer is typed.
  std::string Reader;
  std::string Type;
  int64_t Bytes;
  bool IsFloating, Throws;
};

class UncheckedTensors : public Checker {
public:
  explicit UncheckedTensors(Machine &M);

private:
  /// What was known of a tensor when the code took its address.
  struct RawTensor {
    const Symbol *Tensor;
    const clang::Expr *Source;
    const Polynomial *IsDense;
    bool HasGaps, IsUntyped, IsScalar;
    std::optional<int64_t> Bytes, IsFloating;
  };

  void onFact(const ArrayFact &Event);
  void onLaunch(const KernelLaunch &Event);
  void onEnd(const RunEnd &);
  void checkType(const clang::Expr &Site, const RawTensor &Raw,
                 clang::QualType Element);
  bool isDense(const RawTensor &Raw) const;
  bool isCallersOwn(const RawTensor &Raw) const;
  void reportLayout(const clang::Expr &Site, const RawTensor &Raw,
                    TensorTakenAsDense Fault);

  llvm::DenseMap<const Place *, RawTensor> ByAddress;
  llvm::DenseMap<const Symbol *, clang::SourceLocation> Copied, Tested;
  /// Where some path reads a tensor as a type that it may have.
  llvm::DenseSet<clang::SourceLocation> MayFit;
  /// The tensors, and their buffers, whose strides the code knows of.
  llvm::DenseSet<const Symbol *> Strided;
};

} // namespace cudatidy::flow

#endif
