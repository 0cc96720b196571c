#include "flow/checkers/CopyDirections.h"

using namespace clang;

namespace cudatidy::flow {

bool CopyDirections::isInferred(const Direction::End &End) const {
  const Origin *From = M.originOf(End.Pointer.Is.root());
  return From && From->By == Origin::Source::CopySide;
}

void CopyDirections::onDirection(const Direction &Copy) {
  const auto &[Site, From, To, Kind] = Copy;
  const bool IsWrong = From.isWrong() || To.isWrong();
  const StringRef Fitting =
      IsWrong && Kind && From.IsOnDevice && To.IsOnDevice &&
              !isInferred(From) && !isInferred(To) && !Copy.isOntoItself()
          ? models::copyKindName(*From.IsOnDevice, *To.IsOnDevice)
          : "";
  const auto *Named =
      Kind ? dyn_cast<DeclRefExpr>(Kind->Source->IgnoreParenImpCasts())
           : nullptr;
  const bool IsLiteral = Named && isa<EnumConstantDecl>(Named->getDecl());
  if (IsLiteral)
    need(*Named, Fitting);
  if (!IsWrong)
    return;
  const bool BlamesTarget =
      To.isWrong() && (!From.isWrong() || !isInferred(To));
  const Direction::End &Wrong = BlamesTarget ? To : From;
  const bool MayBeSwapped =
      From.isWrong() && To.isWrong() && From.TakenAsDevice != To.TakenAsDevice;
  Finding *Made = report(
      WrongDirection{
          Kind
              ? models::copyKindName(From.TakenAsDevice, To.TakenAsDevice).str()
              : nameOfCall(Site),
          BlamesTarget, *Wrong.IsOnDevice, Fitting.str(),
          Kind ? Kind->Source->getBeginLoc() : SourceLocation(), MayBeSwapped},
      Access{&Site, Wrong.Pointer});
  if (!Made)
    return;
  Made->blame(Made->At);
  if (IsLiteral && !Fitting.empty())
    offerFix(*Made, *Named, Fitting, !MayBeSwapped);
}

} // namespace cudatidy::flow
