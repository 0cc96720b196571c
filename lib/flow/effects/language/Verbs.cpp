// Chooses a model's case, and carries out its effects.

#include "facts/Syntax.h"
#include "flow/effects/Devices.h"
#include "flow/effects/language/Events.h"
#include "flow/effects/language/ModelRun.h"
#include "flow/engine/Arithmetic.h"
#include "flow/engine/Naming.h"
#include "flow/engine/Scrutiny.h"
#include "models/Derive.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::flow {

using models::Verb;

namespace {
struct NamedLengths {
  llvm::DenseSet<const Symbol *> All;
};
} // namespace

ModelRun::ModelRun(Machine &M, const Invocation &Call, SourceLocation At)
    : M(M), Call(Call), At(At), Models(M.Whole.Unit.api().models()) {
  for (const Argument &Given : Call.Arguments)
    Arguments.push_back(termOf(Given));
  // A contract's arguments are the parameters themselves.
  if (!Call.Site && Call.Callee)
    for (auto [Each, Parameter] :
         llvm::zip(Arguments, Call.Callee->parameters()))
      Each.Type = Parameter->getType().getNonReferenceType();
  Result = {
      Call.Into, {}, Call.Site ? Call.Site->getType() : QualType(), Call.Site};
}

void ModelRun::set(const models::Expression &Target, const Term &To) {
  if (Target.Is == models::Expression::Kind::Local) {
    Locals[Target.Name] = To;
    return;
  }
  // What an assignment returns, a constructor that shares its model does not.
  if (Target.Is == models::Expression::Kind::Result && Call.Into &&
      To.At == Call.Into)
    return;
  if (Target.Is == models::Expression::Kind::Result && !Call.Into) {
    const bool IsReference =
        Call.Site && Call.Site->isGLValue() && !Call.Site->isTypeDependent();
    // A length is named after the first call that returns it.
    if (const Symbol *Length =
            To.Holds == models::FieldType::Length ? read(To).root() : nullptr;
        Length && Length->LengthAt &&
        M.scratch<NamedLengths>().All.insert(Length).second)
      Length->LengthAt = Call.Site;
    if (!IsReference)
      Result.Is = read(To);
    else if (To.At)
      Result.At = To.At;
    else if (To.hasValue())
      M.store(result().At, To.Is);
    return;
  }
  if (const Place *Into = evaluate(Target).At)
    replaceHeld(M, Into, To.hasValue() ? read(To) : unknown(), At);
}

void ModelRun::copy(const models::Effect &Does) {
  const Term From = evaluate(Does.Value);
  if (!From.hasValue())
    return;
  if (Does.Items) {
    // Of a list whose length is unknown, the first few are worth having.
    constexpr int64_t Few = 4, Most = 8;
    const Term Into = evaluate(Does.Target);
    const int64_t Count =
        std::min(read(Does.Items).constant().value_or(Few), Most);
    for (int64_t Index = 0; Into.At && From.At && Index < Count; ++Index) {
      const Polynomial *Offset = M.Values.number(Index * 8);
      M.store(
          M.Values.shifted(Into.At, Offset),
          read({.At = M.Values.shifted(From.At, Offset), .Holds = Into.Holds}));
    }
    return;
  }
  const bool IsObject =
      From.At && !From.Type.isNull() && From.Type->isRecordType();
  const Term Into = evaluate(Does.Target);
  if (From.At && From.Source && From.Type == writtenType(*From.Source) &&
      !From.Type->isArrayType() && Call.Site)
    access(M, {Call.Site,
               {pointerBehind(From.Source), M.Values.pointerTo(From.At)}});
  if (!IsObject)
    return set(Does.Target, {.Is = read(From)});
  // A conversion that we do not see makes the one from the other.
  const bool IsSame =
      Into.Type.isNull() || Models.classOf(Into.Type) ||
      models::recordOf(Into.Type) == models::recordOf(From.Type);
  if (Into.At && IsSame)
    copyObject(M, Into.At, From.At, From.Type, At);
  else
    M.escapeContents(From.At);
}

void ModelRun::make(const Term &Target) {
  const models::ClassModel *Class = Models.classOf(Target.Type);
  if (Target.At && ((Class && Class->IsShared) ||
                    Target.Holds >= models::FieldType::Pointer))
    makeFields(M, Class ? M.Values.member(Target.At, SharedPart) : Target.At,
               Call.key(), NextTag++, At);
}

void ModelRun::forget(const Term &Target) {
  if (!Target.At)
    return;
  M.raise(Refill{*Target.At});
  M.clobber(Target.At, Call.key());
  if (!Target.Type.isNull() && Target.Type->isScalarType())
    M.store(Target.At, unknown(Target.Type));
}

void ModelRun::keep(const Term &Target) {
  if (Target.At && !Target.Type.isNull() && Target.Type->isRecordType())
    expose(M, Target.At, Call.key());
  else
    M.escape(read(Target));
}

void ModelRun::like(const models::Effect &Does) {
  // Models may be like each other in a circle.
  constexpr unsigned MaxDepth = 6;
  SmallVector<Term, 6> Given = Arguments;
  if (!Does.With.empty())
    Given =
        llvm::map_to_vector<6>(Does.With, [&](const models::Expression &Each) {
          return evaluate(Each);
        });
  const models::Model *Other = Models.function(Does.Name, Given.size());
  if (!Other || Depth == MaxDepth)
    return;
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  const llvm::SaveAndRestore Inner(Arguments, std::move(Given));
  applyCases(*Other);
}

void ModelRun::tell(const models::Effect &Does) {
  SmallVector<Argument> About;
  for (const models::Expression &Each : Does.With) {
    const Term Told = evaluate(Each);
    const models::ClassModel *Class = Models.classOf(Told.Type);
    About.push_back(
        {Told.Source, Told.At && Class && Class->IsShared
                          ? M.Values.pointerTo(sharedFieldsOf(M, Told.At))
                          : read(Told)});
  }
  if (Call.Site && !About.empty() && About.front().Is.root())
    M.raise(ArrayFact{*Call.Site, Does.Says, About});
}

void ModelRun::apply(const models::Effect &Does) {
  switch (Does.Does) {
  case Verb::Set:
    return set(Does.Target, evaluate(Does.Value));
  case Verb::Copy:
    return copy(Does);
  case Verb::Make:
    return make(evaluate(Does.Target));
  case Verb::Forget:
    return forget(evaluate(Does.Target));
  case Verb::Assume:
    if (const Value Holds = read(Does.Target);
        Holds.Number && !M.Now.Facts.assume(M.Values, Holds.Number, true))
      M.Now.Going.Is = Jump::Kind::End;
    return;
  case Verb::Allocate:
    return allocate(Does);
  case Verb::Locate:
    return locate(Does);
  case Verb::Release:
    return release(Does);
  case Verb::Keep:
    return keep(evaluate(Does.Target));
  case Verb::Use:
  case Verb::Read:
  case Verb::Write:
    return touch(Does);
  case Verb::Separate:
    return separate(Does);
  case Verb::Queue:
    return queue(evaluate(Does.Target));
  case Verb::Wait:
    return wait(Does.Target);
  case Verb::SelectDevice:
    return selectDevice(M, Call.key(), read(Does.Target));
  case Verb::Tell:
    return tell(Does);
  case Verb::Like:
    return like(Does);
  case Verb::Stop:
    M.Now.Going.Is = Jump::Kind::End;
    return;
  }
}

void ModelRun::run(ArrayRef<models::Effect> Effects) {
  for (const models::Effect &Each : Effects)
    if (M.Now.isRunning() && (!Each.If || truthOf(Each.If) == true))
      apply(Each);
  if (Depth == 0)
    flush();
}

void ModelRun::applyCases(const models::Model &Applied) {
  if (!Applied.Skips.empty() && !Arguments.empty() &&
      hasType(Arguments.front(), Applied.Skips))
    Arguments.erase(Arguments.begin());
  for (const models::Case &Each : Applied.Cases)
    if (!Each.When || truthOf(Each.When) == true)
      return run(Each.Effects);
}

Value ModelRun::run(const models::Model &Applied) {
  for (const Argument &Given : Call.Arguments)
    examine(Given.Is);
  Value Otherwise;
  if (Applied.Also != models::Rest::Nothing)
    Otherwise = callOpaque(M, Call, Applied.Also == models::Rest::Unknown);
  applyCases(Applied);
  if (Call.Callee && Call.Callee->isNoReturn())
    M.Now.Going.Is = Jump::Kind::End;
  if (Result.hasValue())
    return Result.At ? M.Values.pointerTo(Result.At) : Result.Is;
  if (!Otherwise.isUndefined())
    return Otherwise;
  if (Call.Site && models::isStatusType(Result.Type))
    return M.fresh(Call.Site, {}, 0, Symbol::Kind::Status);
  return M.fresh(Call.key(), Call.Site && Call.Site->isGLValue() ? QualType()
                                                                 : Result.Type);
}

} // namespace cudatidy::flow
