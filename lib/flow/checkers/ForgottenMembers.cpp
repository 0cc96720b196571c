// Members and globals that one function allocates, and that the clean-up
// forgets.

#include "flow/checkers/Leaks.h"
#include "flow/engine/Naming.h"

using namespace clang;

namespace cudatidy::flow {

static bool isAllocated(const MemberHistory &History) {
  return History.From && History.From->isCuda() &&
         History.From->By == Origin::Source::Allocator &&
         History.Copies.empty();
}

static const RecordDecl *ownerOf(const ValueDecl &Holder) {
  const auto *Field = dyn_cast<FieldDecl>(&Holder);
  return Field ? Field->getParent() : nullptr;
}

static bool isWhollyVisible(const CXXRecordDecl &Class,
                            const facts::Unit &Unit) {
  return llvm::all_of(Class.methods(), [&](const CXXMethodDecl *Method) {
    return !Method->isUserProvided() || Method->isPureVirtual() ||
           Method->isConst() || Unit.definition(Method);
  });
}

namespace {
/// The members of one class, or the globals that one function allocates.
struct Family {
  SmallVector<std::pair<const ValueDecl *, const MemberHistory *>> Members;
  llvm::MapVector<const FunctionDecl *, unsigned> Releases;
};
} // namespace

/// The function whose job it plainly is to release the whole family.
static const FunctionDecl *cleanerOf(const CudaProgram &Whole,
                                     const Family &Kin,
                                     const ValueDecl &Forgotten,
                                     const MemberHistory &History) {
  const auto *Class = dyn_cast_or_null<CXXRecordDecl>(ownerOf(Forgotten));
  const FunctionDecl *Destructor =
      Class && Class->hasUserDeclaredDestructor()
          ? Whole.Unit.definition(Class->getDestructor())
          : nullptr;
  if (Destructor && History.IsSetThroughThis &&
      (Kin.Releases.contains(Destructor) ||
       (Forgotten.getAccess() == AS_private &&
        isWhollyVisible(*Class, Whole.Unit))))
    return Destructor;
  const FunctionDecl *Best = nullptr;
  unsigned Most = 0;
  for (const auto &[Function, Count] : Kin.Releases)
    if (Count > Most && Function != History.From->AskedIn &&
        !Function->isMain()) {
      Best = Function;
      Most = Count;
    }
  const bool Counts = ownerOf(Forgotten) || History.From->isMemory();
  return Counts && 2 * Most >= Kin.Members.size() ? Best : nullptr;
}

void findForgottenMembers(const CudaProgram &Whole, Findings &Into) {
  llvm::MapVector<const Decl *, Family> Families;
  for (const auto &[Which, History] : Whole.Members.all()) {
    const auto *Variable = dyn_cast<VarDecl>(Which.first);
    if (!isAllocated(History) || (Variable && Variable->isStaticLocal()))
      continue;
    const Decl *Head = ownerOf(*Which.first);
    Family &Kin = Families[Head ? Head : History.From->AskedIn];
    Kin.Members.emplace_back(Which.first, &History);
    for (const FunctionDecl *Function : History.ReleasedBy)
      ++Kin.Releases[Function];
  }
  for (const auto &[Head, Kin] : Families)
    for (const auto &[Holder, History] : Kin.Members) {
      if (History->Escapes || History->IsInSkippedCode ||
          !History->ReleasedBy.empty())
        continue;
      const FunctionDecl *Cleaner = cleanerOf(Whole, Kin, *Holder, *History);
      if (!Cleaner || Whole.Delegates.contains(Cleaner))
        continue;
      const Origin &From = *History->From;
      Into.Made
          .emplace_back(Leak{Kin.Releases.contains(Cleaner)
                                 ? Leak::When::ForgottenAmongOthers
                                 : Leak::When::Forgotten,
                             nounOf(From), "", Cleaner->getNameAsString(),
                             Cleaner->getLocation()},
                        From.At, Holder->getNameAsString())
          .blame(From.At);
    }
}

} // namespace cudatidy::flow
