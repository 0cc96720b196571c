// A kernel launch as the host code makes it, as plain data.

#ifndef CUDA_TIDY_KERNEL_LAUNCH_H
#define CUDA_TIDY_KERNEL_LAUNCH_H

#include "clang/AST/Decl.h"
#include <array>
#include <memory>
#include <string>
#include <vector>

namespace cudatidy::kernel {

struct Term;
/// Null where the host analysis knows nothing.
using TermRef = std::shared_ptr<const Term>;

/// An integer expression over mathematical integers. Division truncates, and
/// comparisons give 0 or 1.
struct Term {
  enum class Kind : uint8_t {
    Constant,
    /// Chosen outside this code, so that any value that meets the assumptions
    /// may occur: a parameter of an entry point, argc, the result of atoi.
    Input,
    /// A fixed value that may obey rules which we cannot see: a member, a
    /// global, the result of an opaque call, a value that a loop computed.
    Opaque,
    Add,
    Mul,
    Div,
    Rem,
    Min,
    Max,
    BitAnd,
    BitOr,
    Shl,
    Shr,
    Equal,
    NotEqual,
    LessEqual,
  };
  Kind Is = Kind::Constant;
  /// The constant, or a number that identifies the Input or Opaque.
  int64_t Value = 0;
  /// For an Input or Opaque: its name in the source, and its type's range.
  std::string Name;
  int64_t Lowest = 0, Highest = 0;
  TermRef Left, Right;
};

/// A kernel's parameter, or a member of a parameter passed by value.
struct Argument {
  unsigned Parameter = 0;
  std::vector<const clang::FieldDecl *> Members;
  /// For an integer.
  TermRef Value;
  /// For a pointer: the size of the whole buffer, and how far into it the
  /// pointer is, both in bytes.
  TermRef BufferBytes, OffsetBytes;
  std::string BufferName;
  clang::SourceLocation AllocatedAt;
};

struct Launch {
  /// Null when it is not known which kernel starts.
  const clang::FunctionDecl *Kernel = nullptr;
  /// A CUDAKernelCallExpr, or a call of cudaLaunchKernel or a relative.
  const clang::Expr *Site = nullptr;
  std::array<TermRef, 3> Grid, Block;
  TermRef SharedBytes;
  std::vector<Argument> Arguments;
  /// Terms that are not zero on the way to the launch: tests and asserts.
  std::vector<TermRef> Assumptions;
  /// Whether some test on the way could not be put into Assumptions.
  bool HasHiddenAssumptions = false;
};

} // namespace cudatidy::kernel

#endif
