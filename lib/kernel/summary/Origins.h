// Where the values of device code come from, for kernel summaries.

#ifndef CUDA_TIDY_KERNEL_SUMMARY_ORIGINS_H
#define CUDA_TIDY_KERNEL_SUMMARY_ORIGINS_H

#include "clang/AST/Decl.h"
#include <vector>

namespace cudatidy::kernel {

/// As in Access: a field selects a member, and null loads through a pointer.
using Steps = std::vector<const clang::FieldDecl *>;

/// Some storage. All elements of an array are one place.
struct Place {
  enum class Root : uint8_t { Parameter, Local, Global };
  Root In = Root::Local;
  /// The parameter's position, or the number of the local object.
  unsigned Index = 0;
  const clang::VarDecl *Global = nullptr;
  Steps Path;
  /// As in Access, for the last pointer on the path.
  bool IsShifted = false;

  bool operator==(const Place &Other) const {
    return In == Other.In && Index == Other.Index && Global == Other.Global &&
           Path == Other.Path;
  }
};
using Places = std::vector<Place>;

/// Says that a value, or its member Within, is the address of a place or what
/// that place held when the kernel started.
struct Origin {
  Steps Within;
  Place From;
  bool IsAddress = false;

  bool operator==(const Origin &) const = default;
};
using Origins = std::vector<Origin>;

Origins addressOf(const Places &Objects);
Places pointeesOf(const Origins &Pointer);
Places memberOf(Places Objects, const clang::FieldDecl &Field);
/// The origins of one member of a value.
Origins select(const Origins &Whole, const Steps &Members);
/// Adds to Whole the origins of its member.
void include(Origins &Whole, const Steps &Members, const Origins &Part);

/// What an integer is made of.
struct IndexMakeup {
  bool HasThread = false;
  /// Parameters, or loaded data.
  bool HasArgument = false;
  /// An addend that has the latter without the former.
  bool HasShift = false;

  IndexMakeup &operator|=(const IndexMakeup &Other) {
    HasThread |= Other.HasThread;
    HasArgument |= Other.HasArgument;
    HasShift |= Other.HasShift;
    return *this;
  }
};

/// The local variables and temporaries of one walk through a kernel.
class Locals {
public:
  Place create(Origins Initial, unsigned BranchDepth, bool IsArray);
  Origins load(const Places &From) const;
  /// Replaces the old value only where the store is sure to happen.
  void store(const Places &Into, const Origins &Value, unsigned BranchDepth);
  IndexMakeup makeupOf(const Place &Local) const {
    return Objects[Local.Index].Makeup;
  }
  void addMakeup(const Places &To, IndexMakeup More);

private:
  struct Object {
    Origins Value;
    unsigned BranchDepth;
    bool IsArray;
    IndexMakeup Makeup;
  };
  std::vector<Object> Objects;
};

} // namespace cudatidy::kernel

#endif
