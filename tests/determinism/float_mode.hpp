#pragma once

// The floating-point mode of this thread, as a game might set it.

#include <cfenv>
#include <cstdint>

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace strobe::test {

/// Rounding, flushing and traps, without the flags that record what has happened.
inline std::uint64_t read_float_mode() {
#if defined(__x86_64__) || defined(_M_X64)
    return _mm_getcsr() & ~std::uint32_t{_MM_EXCEPT_MASK};
#elif defined(__wasm__)
    return 0;
#else
    std::uint64_t mode = 0;
    asm volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
#endif
}

/// Rounds upwards and, on x86, flushes subnormals and traps what makes a NaN or an infinity. WebAssembly has no modes.
inline void set_awkward_float_mode() {
#if !defined(__wasm__)
    std::fesetround(FE_UPWARD);
#endif
#if defined(__x86_64__) || defined(_M_X64)
    constexpr std::uint32_t flush_inputs_and_results = 0x8040;
    _mm_setcsr((_mm_getcsr() | flush_inputs_and_results) &
               ~std::uint32_t{_MM_EXCEPT_MASK | _MM_MASK_INVALID | _MM_MASK_DIV_ZERO | _MM_MASK_OVERFLOW});
#endif
}

}  // namespace strobe::test
