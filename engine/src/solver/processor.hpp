#pragma once

// Which vector instructions an x86-64 processor has, beyond the SSE2 of them all.

// Without flattening, a copy of an inline function that was compiled for AVX could reach baseline code.
#if defined(__x86_64__) && (defined(__GNUC__) || defined(__clang__))
#define STROBE_HAS_AVX_KERNELS 1
#else
#define STROBE_HAS_AVX_KERNELS 0
#endif

namespace strobe::detail {

struct Processor {
    bool has_avx2 = false;
    bool has_avx512 = false;  ///< Its parts F, DQ and VL.
    /// AVX-512 is measured to gain on AMD's Zen 4. Some of Intel's processors lower their clock for it, which would
    /// slow the whole game.
    bool prefers_avx512 = false;
};

/// All false in a build without `STROBE_HAS_AVX_KERNELS`. It takes microseconds in a virtual machine.
Processor identify_processor();

}  // namespace strobe::detail
