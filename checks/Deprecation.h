// The wording that the two checks for deprecated API share.

#ifndef CUDA_TIDY_CHECKS_DEPRECATION_H
#define CUDA_TIDY_CHECKS_DEPRECATION_H

#include "clang-tidy/ClangTidyCheck.h"
#include "facts/DeprecatedUses.h"

namespace cudatidy {

inline void reportDeprecatedUse(clang::tidy::ClangTidyCheck &Check,
                                const facts::DeprecatedUse &Use) {
  const api::Deprecation &What = Use.What;
  bool IsRenamed = !What.Renamed.empty();
  {
    clang::DiagnosticBuilder Warning =
        Check.diag(Use.Place, "%select{|the cudaDeviceProp field }0'%1' "
                              "%2%select{|; %4|; use '%4'}3");
    Warning << (What.Kind == api::NameKind::DeviceProperty) << Use.Name
            << What.State << (IsRenamed ? 2 : !What.Advice.empty())
            << (IsRenamed ? What.Renamed : What.Advice);
    if (IsRenamed && Use.IsSpelledOut)
      Warning << clang::FixItHint::CreateReplacement(Use.Place, What.Renamed);
  }
  if (Use.MoreInFile > 0)
    Check.diag(Use.Place,
               "this file has %0 more use%s0 of %select{this library's "
               "deprecated functions|this type}1",
               clang::DiagnosticIDs::Note)
        << Use.MoreInFile << (What.Kind == api::NameKind::Type);
}

} // namespace cudatidy

#endif
