#pragma once

/// @file
/// Choosing the vector instructions.

#include <strobe/export.hpp>

#include <cstdint>

namespace strobe {

/// The instruction set of the solver. All give the same bits.
enum class Simd : std::uint8_t {
    Auto,    ///< The widest that is supported, but AVX-512 only on AMD's processors, and for long lists.
    Scalar,  ///< One lane, on any processor.
    Sse2,    ///< Four lanes, on x86-64.
    Avx2,    ///< Eight lanes, on x86-64 processors that have it.
    Neon,    ///< Four lanes, on 64-bit ARM.
    Wasm,    ///< Four lanes, in WebAssembly with SIMD128.
    Avx512,  ///< Sixteen lanes, on x86-64 processors that have it.
};

/// Whether this build, on this processor, can run `simd`.
[[nodiscard]] STROBE_API bool is_supported(Simd simd);

}  // namespace strobe
