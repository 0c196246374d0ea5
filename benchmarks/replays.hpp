#pragma once

/// @file
/// Timing a game's own recordings.

#include "cases.hpp"

namespace strobe::bench {

/// Adds a case for each file of `--replay` and each thread count, named like `3d/FILE_STEM/replay/threads:1`.
void add_replay_cases(Cases& cases);

}  // namespace strobe::bench
