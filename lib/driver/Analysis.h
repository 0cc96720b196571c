// What a worker does with a job.

#ifndef CUDA_TIDY_DRIVER_ANALYSIS_H
#define CUDA_TIDY_DRIVER_ANALYSIS_H

#include "driver/Job.h"
#include "frontend/Cache.h"
#include <optional>

namespace cudatidy::driver {

/// Parses the file, for the device too if need be, and runs the checks. Leaves
/// the result in Store unless that is null.
FileResult analyse(const Job &Work, frontend::Cache *Store, bool UsesShortcuts);

std::optional<FileResult> cachedResult(const Job &Work, frontend::Cache &Store);

} // namespace cudatidy::driver

#endif
