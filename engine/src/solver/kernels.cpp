#include "solver/kernels.hpp"

#include <xsimd/xsimd.hpp>

namespace strobe {
namespace detail {
namespace {

/// Null if this build or processor lacks `simd`.
const KernelSet* find_kernels(Simd simd) {
    if (simd == Simd::Scalar) return &scalar_kernels;
#if XSIMD_WITH_SSE2
#if defined(__GNUC__)
    // Unlike xsimd 8, this also asks whether the operating system saves the wide registers.
    __builtin_cpu_init();
    const bool has_avx2 = __builtin_cpu_supports("avx2");
#else
    const bool has_avx2 = xsimd::available_architectures().avx2;
#endif
    if (has_avx2 && (simd == Simd::Auto || simd == Simd::Avx2)) return &avx2_kernels;
#endif
    return simd == Simd::Auto || simd == quad_kernels.in_2d.simd ? &quad_kernels : nullptr;
}

}  // namespace

template <int D>
const Kernels<D>& kernels_for(Simd simd) {
    if constexpr (D == 2) {
        return find_kernels(simd)->in_2d;
    } else {
        return find_kernels(simd)->in_3d;
    }
}

template const Kernels<2>& kernels_for(Simd);
template const Kernels<3>& kernels_for(Simd);

}  // namespace detail

bool is_supported(Simd simd) {
    return detail::find_kernels(simd) != nullptr;
}

}  // namespace strobe
