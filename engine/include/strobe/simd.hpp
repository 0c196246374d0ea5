#pragma once

/// @file
/// Choosing the vector instructions.

#include <strobe/export.hpp>

#include <cstdint>

namespace strobe {

/// The instruction set of the solver. All give the same bits.
enum class Simd : std::uint8_t { Auto, Scalar, Sse2, Avx2, Neon };

/// Whether this build, on this processor, can run `simd`.
[[nodiscard]] STROBE_API bool is_supported(Simd simd);

}  // namespace strobe
