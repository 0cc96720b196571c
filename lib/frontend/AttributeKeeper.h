// Keeps `__device__` and its kin where a project defines them away.

#ifndef CUDA_TIDY_FRONTEND_ATTRIBUTEKEEPER_H
#define CUDA_TIDY_FRONTEND_ATTRIBUTEKEEPER_H

#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"

namespace cudatidy::frontend {

/// A project does that for builds without CUDA. In a CUDA file it comes from a
/// missing flag, and would put the device's variables on the host.
class AttributeKeeper : public clang::PPCallbacks {
public:
  explicit AttributeKeeper(clang::Preprocessor &PP) : PP(PP) {}

  void MacroDefined(const clang::Token &Name,
                    const clang::MacroDirective *New) override {
    const auto *Old =
        llvm::dyn_cast_or_null<clang::DefMacroDirective>(New->getPrevious());
    if (Old && New->getMacroInfo()->tokens_empty() &&
        !PP.getSourceManager().isInSystemHeader(Name.getLocation()) &&
        llvm::is_contained({"__device__", "__host__", "__global__",
                            "__constant__", "__shared__", "__managed__"},
                           Name.getIdentifierInfo()->getName()))
      PP.appendDefMacroDirective(Name.getIdentifierInfo(),
                                 const_cast<clang::MacroInfo *>(Old->getInfo()),
                                 Name.getLocation());
  }

private:
  clang::Preprocessor &PP;
};

} // namespace cudatidy::frontend

#endif
