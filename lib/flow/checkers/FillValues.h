// Fills whose value is more than the one byte that they repeat.

#ifndef CUDA_TIDY_FLOW_CHECKERS_FILLVALUES_H
#define CUDA_TIDY_FLOW_CHECKERS_FILLVALUES_H

#include "flow/checkers/base/Checker.h"
#include "flow/effects/Events.h"

namespace cudatidy::flow {

struct WideFill {
  std::string Call, Value;
  bool IsFloatingPoint;
};

class FillValues : public Checker {
public:
  explicit FillValues(Machine &M) : Checker(M) { hear(&FillValues::onApiCall); }

private:
  /// Such as -1 and 0x7f7f7f7f, which a fill does make of their last byte.
  static bool repeatsOneByte(int64_t N) {
    const llvm::APInt Bits(64, N, true);
    return llvm::isInt<8>(N) ||
           llvm::any_of(std::array{8U, 16U, 32U, 64U}, [&](unsigned Width) {
             return (Bits.isIntN(Width) || Bits.isSignedIntN(Width)) &&
                    Bits.trunc(Width).isSplat(8);
           });
  }

  void onApiCall(const ApiCall &Event) {
    const Argument *Given =
        Event.Call.argument(Event.Known, models::Role::FillByte);
    // A size in the value's place is a fault of the size.
    if (!Given || Given->Is.isBytes())
      return;
    const clang::Expr &Written = *Given->Source->IgnoreParenImpCasts();
    const bool IsFloat = Written.getType()->isRealFloatingType();
    const std::optional<int64_t> N = Given->Is.constant();
    llvm::APFloat Real(0.0);
    const bool IsWide = IsFloat && !Written.isValueDependent() &&
                                Written.EvaluateAsFloat(Real, M.Ast)
                            ? !Real.isZero()
                            : N && (IsFloat ? *N != 0 : !repeatsOneByte(*N));
    if (IsWide)
      reportHere(WideFill{nameOfCall(*Event.Call.Site), spell(&Written, M.Ast),
                          IsFloat},
                 *Event.Call.Site,
                 spell(pointerIn(Event.Call.Arguments.front().Source), M.Ast));
  }
};

} // namespace cudatidy::flow

#endif
