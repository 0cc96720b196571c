// Sizes that do not fit the buffer or the type of its elements.

#ifndef CUDA_TIDY_FLOW_CHECKERS_SIZES_H
#define CUDA_TIDY_FLOW_CHECKERS_SIZES_H

#include "flow/checkers/base/Checker.h"
#include "flow/effects/Events.h"
#include "flow/effects/Extents.h"

namespace cudatidy::flow {

struct TooLarge {
  std::string Call, Size;
  /// In bytes; empty unless both can be written with the program's own names.
  std::string Needed, Available;
};

struct WrongUnit {
  UnitError Is;
  std::string Call, Size, Element, Measured;
  /// For an allocation: a later call that passes its end.
  std::string Overrun;
  clang::SourceLocation OverrunAt;
};

/// One end of a copy is a pointer or a vector that only leads to the elements.
struct NotTheElements {
  std::string Call, Element, Holder;
};

struct PitchOfOtherBuffer {
  std::string Call, Pitch;
};

struct FillSwapped {
  std::string Call;
};

class Sizes : public Checker {
public:
  explicit Sizes(Machine &M);

private:
  void onAllocation(const Allocation &Event);
  void onTransfer(const Transfer &Event);

  // Sizes.cpp
  void reportOverrun(const clang::Expr &Site, const Argument &Size,
                     const Buffer &Small);
  bool blameAllocation(const clang::Expr &Site, const Origin &From,
                       const Polynomial *Has, const Argument &Size,
                       clang::QualType Element);

  // SizeUnits.cpp
  bool findIndirection(const clang::Expr &Site, const Argument &Size,
                       llvm::ArrayRef<const Buffer *> Buffers);
  bool findWrongUnit(const clang::Expr &Site, const Argument &Size,
                     llvm::ArrayRef<const Buffer *> Buffers);
  Finding *reportUnit(UnitError Is, const clang::Expr &Site,
                      const Argument &Size, const Argument &Pointer,
                      clang::QualType Element, bool Fits);
  void offerSizeOf(Finding *Made, const clang::Expr &Size,
                   clang::QualType Element, bool IsSure);
  bool isSameCount(const Polynomial *Bytes, clang::QualType Type,
                   const Polynomial *OtherBytes, clang::QualType Other) const;
};

} // namespace cudatidy::flow

#endif
