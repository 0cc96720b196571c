// What a kernel does with the memory behind its parameters.

#ifndef CUDA_TIDY_KERNEL_SUMMARY_H
#define CUDA_TIDY_KERNEL_SUMMARY_H

#include "facts/Unit.h"
#include <map>
#include <vector>

namespace cudatidy::kernel {

/// Memory that device code reaches from one parameter, itself or in helpers.
struct Access {
  unsigned Parameter = 0;
  /// The way from the parameter to the pointer that is dereferenced. A field
  /// selects a member (or a lambda's capture), and null loads through a pointer
  /// or reference. So `p[i]` has no steps, `s.data[i]` has {data},
  /// `p->data[i]` has {null, data} and `rows[i][j]` has {null}.
  std::vector<const clang::FieldDecl *> Steps;
  bool Reads = false;
  bool Writes = false;
  /// Whether every write is atomic or volatile, as in deliberate sharing.
  bool IsAtomic = false;
  /// Whether it happens only under a test of some parameter that is not a
  /// bounds test, as in `if (bias)` or `if (useBias)`, or through a pointer
  /// that may be one of several.
  bool IsOptional = false;
  /// Whether some index has an addend that depends on parameters or loaded data
  /// but not on the thread, as in `a[offset + i]` or `a[slot]`.
  bool IsShifted = false;
  clang::SourceLocation At;
};

struct Summary {
  /// False when the project's code has no body for the kernel.
  bool IsKnown = false;
  /// One pointer can have two entries: what is sure, and what is optional.
  std::vector<Access> Accesses;
  /// The __device__, __constant__ and __managed__ variables that it names.
  struct Global {
    const clang::VarDecl *Variable;
    bool Writes;
  };
  std::vector<Global> Globals;
};

class Summaries {
public:
  explicit Summaries(const facts::Unit &Unit) : Unit(Unit) {}

  const Summary &of(const clang::FunctionDecl &Kernel);

private:
  const facts::Unit &Unit;
  std::map<const clang::FunctionDecl *, Summary> Known;
};

} // namespace cudatidy::kernel

#endif
