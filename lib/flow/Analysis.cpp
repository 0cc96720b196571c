#include "flow/Analysis.h"

namespace cudatidy::flow {

Result analyze(const facts::Unit &, kernel::Summaries &, facts::Statistics &) {
  return {};
}

} // namespace cudatidy::flow
