#pragma once

#include <cstddef>

namespace strobe::diagnostics {

/// Calls to `operator new` so far, in the whole program.
std::size_t allocation_count();

}  // namespace strobe::diagnostics
