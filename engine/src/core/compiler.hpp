#pragma once

#include <cstddef>
#include <utility>

// STROBE_FLATTEN inlines all that a kernel calls, so that its lanes stay in registers and its code stays its own.
// STROBE_INLINE is for the few small functions that profiles show as calls.
#if defined(__GNUC__) || defined(__clang__)
#define STROBE_NOINLINE [[gnu::noinline]]
#define STROBE_INLINE [[gnu::always_inline]]
#define STROBE_UNROLL _Pragma("GCC unroll 16")
#if defined(STROBE_QUICK_COMPILE) && !defined(__AVX2__)
// Flat functions are slow to compile and to instrument.
#define STROBE_FLATTEN
#else
#define STROBE_FLATTEN [[gnu::flatten]]
#endif
#else
// MSVC can flatten only a statement. It gets no AVX kernels, so nothing but speed depends on this.
#define STROBE_NOINLINE [[msvc::noinline]]
#define STROBE_FLATTEN
#define STROBE_INLINE
#define STROBE_UNROLL
#endif

namespace strobe::detail {

inline constexpr std::size_t cache_line = 64;

/// Calls `visit(i)` for each i under `Count`, as a constant, so that what it indexes can stay in registers.
template <std::size_t Count, class Visit>
STROBE_INLINE inline void unrolled(const Visit& visit) {
    [&]<std::size_t... I>(std::index_sequence<I...> /*all*/) {
        (visit(std::integral_constant<std::size_t, I>{}), ...);
    }
    (std::make_index_sequence<Count>{});
}

inline void prefetch([[maybe_unused]] const void* address) {
    // WebAssembly has no such instruction, so there the code that finds the address can go too.
#if (defined(__GNUC__) || defined(__clang__)) && !defined(__wasm__)
    __builtin_prefetch(address);
    // GCC takes a function that only prefetches for one with no effect, and drops the calls to it.
    asm volatile("");
#endif
}

/// Starts loading the cache lines of `object` that lie before its member at `end`.
template <class T>
void prefetch_before(const T& object, const void* end) {
    STROBE_UNROLL
    for (const auto* line = reinterpret_cast<const std::byte*>(&object); line < end; line += cache_line) prefetch(line);
    prefetch(static_cast<const std::byte*>(end) - 1);
}

/// Starts loading each cache line of `object`.
template <class T>
void prefetch_all(const T& object) {
    const auto* bytes = reinterpret_cast<const std::byte*>(&object);
    STROBE_UNROLL
    for (std::size_t offset = 0; offset < sizeof(T); offset += cache_line) prefetch(bytes + offset);
    if constexpr (sizeof(T) % cache_line != 0) prefetch(bytes + sizeof(T) - 1);
}

}  // namespace strobe::detail
