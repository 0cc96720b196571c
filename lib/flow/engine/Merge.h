// Joins paths, so that their number does not grow with the number of branches.
//
// The contract: a join may lose a fault, and never invents one.
// - A resource on which the ways disagree is no longer judged, and work is
//   queued only if it is on both.
// - A value on which they disagree becomes a symbol that is marked as made up.
//   Where a relation between tests is lost, their symbols are marked as
//   blurred.
// - A path that tests a marked symbol is in doubt. Nothing is reported from it
//   unless its History holds a path without joins that passes the same tests.

#ifndef CUDA_TIDY_FLOW_ENGINE_MERGE_H
#define CUDA_TIDY_FLOW_ENGINE_MERGE_H

#include "flow/engine/Machine.h"

namespace cudatidy::flow {

/// What tells two states apart, from the cheapest to forget to the dearest.
enum class Difference : uint8_t {
  None,      ///< At most the outcome of one test.
  Tests,     ///< The outcomes of several tests.
  Numbers,   ///< Variables hold different unknown numbers.
  Flags,     ///< Different constants, or different work is queued.
  Resources, ///< Something is allocated, released or held in only one.
  Control,   ///< They are going to different places.
};

Difference compare(const Machine &M, const State &A, const State &B,
                   Difference Limit = Difference::Control);

/// Makes \p Into stand for both states.
void join(const Machine &M, State &Into, const State &Other);

/// Joins the states that are alike, and more of them the more there are.
void merge(const Machine &M, States &All, bool IsHurried);

} // namespace cudatidy::flow

#endif
