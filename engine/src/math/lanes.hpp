#pragma once

// Several floats worked on at once. Each operation gives, in each lane, the bits of its twin in scalar.hpp.

#include <Eigen/Core>
#include <xsimd/xsimd.hpp>
#if XSIMD_WITH_SSE2
#include <immintrin.h>
#elif defined(__wasm__)
#include <wasm_simd128.h>
#endif

#include <cstdint>

#include "math/scalar.hpp"

namespace strobe::detail {

/// Wraps xsimd's batch, so that lookup finds only the operations below: xsimd's own `min` and `max` differ between
/// instruction sets and between its releases.
template <class Arch>
struct Lanes {
    using Batch = xsimd::batch<float, Arch>;
    static constexpr int width = static_cast<int>(Batch::size);

    struct Mask {
        xsimd::batch_bool<float, Arch> bits;

        friend Mask operator!(const Mask& a) { return {~a.bits}; }
        friend Mask both(const Mask& a, const Mask& b) { return {a.bits & b.bits}; }
        friend Mask either(const Mask& a, const Mask& b) { return {a.bits | b.bits}; }
        friend bool any(const Mask& a) { return xsimd::any(a.bits); }
    };

    /// GCC keeps a `const` local struct in memory, and never in registers, unless some part of it is mutable.
    mutable Batch batch;

    Lanes() = default;
    Lanes(float value) : batch(value) {}
    explicit Lanes(const Batch& value) : batch(value) {}
    static Lanes load(const float* values) { return Lanes(Batch::load_unaligned(values)); }
    void store(float* values) const { batch.store_unaligned(values); }

    friend Lanes operator+(const Lanes& a, const Lanes& b) { return Lanes(a.batch + b.batch); }
    friend Lanes operator-(const Lanes& a, const Lanes& b) { return Lanes(a.batch - b.batch); }
    friend Lanes operator*(const Lanes& a, const Lanes& b) { return Lanes(a.batch * b.batch); }
    friend Lanes operator-(const Lanes& a) {
        // On AVX-512, xsimd 8 subtracts from zero, which gives a zero the wrong sign.
        if constexpr (width == 16) return Lanes(a.batch ^ Batch(-0.0f));
        return Lanes(-a.batch);
    }
    Lanes& operator+=(const Lanes& other) { return *this = *this + other; }
    Lanes& operator-=(const Lanes& other) { return *this = *this - other; }
    Lanes& operator*=(const Lanes& other) { return *this = *this * other; }
    Lanes& operator/=(const Lanes& other) { return *this = *this / other; }

    friend Mask operator<(const Lanes& a, const Lanes& b) { return {a.batch < b.batch}; }
    friend Mask operator<=(const Lanes& a, const Lanes& b) { return {a.batch <= b.batch}; }
    friend Mask operator>(const Lanes& a, const Lanes& b) { return b < a; }
    friend Mask operator>=(const Lanes& a, const Lanes& b) { return b <= a; }

    friend Lanes select(const Mask& mask, const Lanes& yes, const Lanes& no) {
        return Lanes(xsimd::select(mask.bits, yes.batch, no.batch));
    }
#if XSIMD_WITH_SSE2 || defined(__wasm__)
    friend Lanes operator/(const Lanes& a, const Lanes& b) {
        return Lanes(a.batch / b.batch);
    }
    friend Lanes sqrt(const Lanes& a) {
        return Lanes(xsimd::sqrt(a.batch));
    }
#else
    // On NEON, xsimd 8 refines estimates for these two, which is not the rounded result.
    friend Lanes operator/(const Lanes& a, const Lanes& b) {
        return Lanes(Batch(vdivq_f32(a.batch, b.batch)));
    }
    friend Lanes sqrt(const Lanes& a) {
        return Lanes(Batch(vsqrtq_f32(a.batch)));
    }
#endif
    friend Lanes abs(const Lanes& a) {
        return Lanes(xsimd::abs(a.batch));
    }

    // x86 and WebAssembly have compare-and-select as one instruction, and `bit_mask` too.
    friend Lanes min(const Lanes& a, const Lanes& b) {
#if XSIMD_WITH_SSE2
        if constexpr (width == 16) return Lanes(Batch(_mm512_min_ps(a.batch, b.batch)));
        if constexpr (width == 8) return Lanes(Batch(_mm256_min_ps(a.batch, b.batch)));
        if constexpr (width == 4) return Lanes(Batch(_mm_min_ps(a.batch, b.batch)));
#elif defined(__wasm__)
        return Lanes(Batch(wasm_f32x4_pmin(b.batch, a.batch)));
#else
        return select(a < b, a, b);
#endif
    }
    friend Lanes max(const Lanes& a, const Lanes& b) {
#if XSIMD_WITH_SSE2
        if constexpr (width == 16) return Lanes(Batch(_mm512_max_ps(a.batch, b.batch)));
        if constexpr (width == 8) return Lanes(Batch(_mm256_max_ps(a.batch, b.batch)));
        if constexpr (width == 4) return Lanes(Batch(_mm_max_ps(a.batch, b.batch)));
#elif defined(__wasm__)
        return Lanes(Batch(wasm_f32x4_pmax(b.batch, a.batch)));
#else
        return select(a > b, a, b);
#endif
    }
    /// Bit i is lane i.
    friend std::uint32_t bit_mask(const Mask& mask) {
#if XSIMD_WITH_SSE2
        if constexpr (width == 16) return mask.bits.data;
        if constexpr (width == 8) return static_cast<std::uint32_t>(_mm256_movemask_ps(mask.bits));
        if constexpr (width == 4) return static_cast<std::uint32_t>(_mm_movemask_ps(mask.bits));
#elif defined(__wasm__)
        return wasm_i32x4_bitmask(mask.bits);
#else
        return vaddvq_u32(vandq_u32(mask.bits, uint32x4_t{1, 2, 4, 8}));
#endif
    }
};

inline std::uint32_t bit_mask(bool condition) {
    return condition ? 1 : 0;
}

template <class T>
inline constexpr int width_of = static_cast<int>(sizeof(T) / sizeof(float));

/// The four lanes that every supported processor has, for code that is not chosen at run time.
#if XSIMD_WITH_SSE2
using Quad = Lanes<xsimd::sse2>;
#elif defined(__wasm__)
using Quad = Lanes<xsimd::wasm>;
#else
using Quad = Lanes<xsimd::neon64>;
#endif

}  // namespace strobe::detail

template <class Arch>
struct Eigen::NumTraits<strobe::detail::Lanes<Arch>> : Eigen::NumTraits<float> {
    using Real = strobe::detail::Lanes<Arch>;
    using NonInteger = Real;
    using Nested = Real;
    using Literal = Real;
};
