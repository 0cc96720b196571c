#include "kernel/summary/Origins.h"
#include "llvm/ADT/STLExtras.h"
#include <algorithm>

namespace cudatidy::kernel {

// These bound the walk through linked structures and very wide values.
constexpr size_t MaxSteps = 8;
constexpr size_t MaxOrigins = 128;

static bool startsWith(const Steps &Whole, const Steps &Prefix) {
  return Whole.size() >= Prefix.size() &&
         std::equal(Prefix.begin(), Prefix.end(), Whole.begin());
}

Origins addressOf(const Places &Objects) {
  Origins Result;
  for (const Place &Object : Objects)
    Result.push_back({{}, Object, true});
  return Result;
}

Places pointeesOf(const Origins &Pointer) {
  Places Result;
  for (const Origin &Each : Pointer) {
    if (!Each.Within.empty() || Each.From.Path.size() >= MaxSteps)
      continue;
    Result.push_back(Each.From);
    if (!Each.IsAddress)
      Result.back().Path.push_back(nullptr);
  }
  return Result;
}

Places memberOf(Places Objects, const clang::FieldDecl &Field) {
  for (Place &Object : Objects)
    Object.Path.push_back(&Field);
  return Objects;
}

Origins select(const Origins &Whole, const Steps &Members) {
  Origins Result;
  for (Origin Each : Whole) {
    if (startsWith(Each.Within, Members)) {
      Each.Within.erase(Each.Within.begin(),
                        Each.Within.begin() + std::ssize(Members));
    } else if (!Each.IsAddress && startsWith(Members, Each.Within)) {
      llvm::append_range(Each.From.Path,
                         llvm::drop_begin(Members, Each.Within.size()));
      Each.Within.clear();
    } else {
      continue;
    }
    Result.push_back(std::move(Each));
  }
  return Result;
}

void include(Origins &Whole, const Steps &Members, const Origins &Part) {
  for (Origin Each : Part) {
    Each.Within.insert(Each.Within.begin(), Members.begin(), Members.end());
    if (auto Same = llvm::find(Whole, Each); Same != Whole.end())
      Same->From.IsShifted |= Each.From.IsShifted;
    else if (Whole.size() < MaxOrigins)
      Whole.push_back(std::move(Each));
  }
}

Place Locals::create(Origins Initial, unsigned BranchDepth, bool IsArray) {
  Objects.push_back({std::move(Initial), BranchDepth, IsArray});
  return {Place::Root::Local, static_cast<unsigned>(Objects.size() - 1)};
}

Origins Locals::load(const Places &From) const {
  Origins Result;
  for (const Place &Each : From) {
    if (Each.In == Place::Root::Local)
      include(Result, {}, select(Objects[Each.Index].Value, Each.Path));
    else if (Each.In == Place::Root::Parameter)
      include(Result, {}, {{{}, {Each.In, Each.Index, nullptr, Each.Path}}});
  }
  return Result;
}

void Locals::addMakeup(const Places &To, IndexMakeup More) {
  for (const Place &Each : To)
    if (Each.In == Place::Root::Local)
      Objects[Each.Index].Makeup |= More;
}

void Locals::store(const Places &Into, const Origins &Value,
                   unsigned BranchDepth) {
  for (const Place &Each : Into) {
    if (Each.In != Place::Root::Local)
      continue;
    Object &Target = Objects[Each.Index];
    if (Into.size() == 1 && !Target.IsArray &&
        Target.BranchDepth == BranchDepth)
      llvm::erase_if(Target.Value, [&](const Origin &Old) {
        return startsWith(Old.Within, Each.Path);
      });
    include(Target.Value, Each.Path, Value);
  }
}

} // namespace cudatidy::kernel
