// A kernel launch as the host code makes it, as plain data.

#ifndef CUDA_TIDY_KERNEL_LAUNCH_H
#define CUDA_TIDY_KERNEL_LAUNCH_H

#include "kernel/Symbolic.h"
#include "clang/AST/Decl.h"
#include <array>
#include <memory>
#include <string>
#include <vector>

namespace cudatidy::kernel {

/// What the host knows of one of the variables in a launch's formulas.
struct HostUnknown {
  Formula Variable = nullptr;
  std::string Name;
  /// The type that it had where it came from, and where that is.
  IntegerType Type;
  clang::SourceLocation At;
  /// A library allows it to be any 64-bit count, as a tensor's length may be.
  bool IsLength = false;
  /// It follows from other numbers in a way that is not known here, as the sum
  /// of a loop or the pitch of a row does.
  bool IsDerived = false;
};

/// Where the host put a number into a type that may not hold it: by converting
/// it, or as the result of arithmetic in 32 bits.
struct Narrowing {
  Formula Exact = nullptr;
  /// They are equal for arithmetic.
  IntegerType From, To;
  const clang::Expr *At = nullptr;
  /// The argument, extent or size of the launch that was computed from it.
  Formula Reaches = nullptr;
  bool ReachesArgument = false;
};

/// A kernel's parameter, or a member of a parameter passed by value.
struct Argument {
  unsigned Parameter = 0;
  std::vector<const clang::FieldDecl *> Members;
  /// For an integer.
  Formula Value = nullptr;
  /// For a pointer: the size of the whole buffer, and how far into it the
  /// pointer is, both in bytes. An offset may be known without a size.
  Formula BufferBytes = nullptr, OffsetBytes = nullptr;
  bool IsNull = false;
  std::string BufferName;
  clang::SourceLocation AllocatedAt;
  /// Unless zero, arguments that share it surely point into one allocation.
  unsigned Allocation = 0;
};

/// A formula is null where the host analysis knows nothing.
struct Launch {
  /// Owns the formulas.
  std::shared_ptr<const Formulas> Owner;
  /// Null when it is not known which kernel starts.
  const clang::FunctionDecl *Kernel = nullptr;
  /// A CUDAKernelCallExpr, or a call of cudaLaunchKernel or a relative.
  const clang::Expr *Site = nullptr;
  /// The function or lambda that holds it.
  const clang::FunctionDecl *In = nullptr;
  /// What __launch_bounds__ allows the kernel, or zero.
  int64_t MostThreads = 0;
  std::array<Formula, 3> Grid{}, Block{};
  Formula SharedBytes = nullptr;
  std::vector<Argument> Arguments;
  /// Formulas that are not zero on the way to the launch: tests and asserts.
  std::vector<Formula> Assumptions;
  /// Whether some test on the way could not be put into Assumptions.
  bool HasHiddenAssumptions = false;
  /// Whether it has no threads, but has some on another path. That mostly comes
  /// from a default for a missing input, with which it is never reached.
  bool IsEmptyAtTimes = false;
  std::vector<HostUnknown> Unknowns;
  std::vector<Narrowing> Narrowings;

  /// Null for a variable that stands for a number too large to hold.
  const HostUnknown *unknown(Formula Variable) const {
    const auto Found = llvm::find_if(Unknowns, [&](const HostUnknown &Each) {
      return Each.Variable == Variable;
    });
    return Found == Unknowns.end() ? nullptr : &*Found;
  }
};

/// Whether an extent is zero, or was negative before it lost its sign.
inline bool isNoCount(int64_t Extent) {
  constexpr int64_t Unsigned = int64_t{1} << 32;
  return Extent <= 0 || (Extent > Unsigned - Unsigned / 4 && Extent < Unsigned);
}

/// Whether two launches at one place give one kernel the same values under the
/// same tests.
bool isSameLaunch(const Launch &A, const Launch &B);

} // namespace cudatidy::kernel

#endif
