#pragma once

#if defined(STROBE_QUICK_COMPILE) && !defined(__AVX2__)
// A flattened function is slow to compile, and takes minutes to instrument. The AVX2 kernels stay flat, which keeps
// their code to themselves.
#define STROBE_FLATTEN
#define STROBE_NOINLINE [[gnu::noinline]]
#define STROBE_UNROLL
#elif defined(__GNUC__)
// Inlines everything that a function calls. Eigen's expressions are only free once all of their layers are gone.
#define STROBE_FLATTEN [[gnu::flatten]]
#define STROBE_NOINLINE [[gnu::noinline]]
#define STROBE_UNROLL _Pragma("GCC unroll 16")
#else
#define STROBE_FLATTEN [[msvc::flatten]]
#define STROBE_NOINLINE __declspec(noinline)
#define STROBE_UNROLL
#endif

namespace strobe::detail {

inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

}  // namespace strobe::detail
