#pragma once

// Checks of the engine's own invariants, in the builds that define STROBE_ASSERTIONS. A game's mistakes are never
// asserted: they are reported as errors in every build.

namespace strobe::detail {

/// Prints the condition and its place, and aborts.
[[noreturn]] void fail_assertion(const char* condition, const char* file, int line);

}  // namespace strobe::detail

#if defined(STROBE_ASSERTIONS)
#define STROBE_ASSERT(condition) \
    ((condition) ? void() : ::strobe::detail::fail_assertion(#condition, __FILE__, __LINE__))
#else
// The condition must still compile, and is not evaluated.
#define STROBE_ASSERT(condition) void(sizeof(!(condition)))
#endif
