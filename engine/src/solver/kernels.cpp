#include "solver/kernels.hpp"

#include <tuple>

#if STROBE_HAS_AVX2_KERNELS
#include <cpuid.h>
#endif

namespace strobe {
namespace detail {
namespace {

#if STROBE_HAS_AVX2_KERNELS
/// The operating system must save the wide registers too, which xsimd 8 does not ask. The steps are Intel's.
[[gnu::target("xsave")]] bool can_run_avx2() {
    unsigned eax = 0;
    unsigned ebx = 0;
    unsigned ecx = 0;
    unsigned edx = 0;
    if (__get_cpuid(1, &eax, &ebx, &ecx, &edx) == 0 || (ecx & bit_OSXSAVE) == 0 || (ecx & bit_AVX) == 0) return false;
    constexpr unsigned sse_and_avx_state = 6;
    if ((__builtin_ia32_xgetbv(0) & sse_and_avx_state) != sse_and_avx_state) return false;
    return __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) != 0 && (ebx & bit_AVX2) != 0;
}
#endif

/// Of the two tables, that for `D` dimensions.
template <int D>
constexpr const Kernels<D>& in_dimension(const Kernels<2>& in_2d, const Kernels<3>& in_3d) {
    return std::get<D - 2>(std::tie(in_2d, in_3d));
}

}  // namespace

template <int D>
const Kernels<D>& kernels_for(Simd simd) {
    // These are constants, so that no code refers to the other dimension's tables.
    constexpr const Kernels<D>& scalar = in_dimension<D>(scalar_kernels_2d, scalar_kernels_3d);
    constexpr const Kernels<D>& quad = in_dimension<D>(quad_kernels_2d, quad_kernels_3d);
    if (simd == Simd::Scalar) return scalar;
#if STROBE_HAS_AVX2_KERNELS
    constexpr const Kernels<D>& avx2 = in_dimension<D>(avx2_kernels_2d, avx2_kernels_3d);
    if (simd != quad_simd && can_run_avx2()) return avx2;
#endif
    return quad;
}

template const Kernels<2>& kernels_for(Simd);
template const Kernels<3>& kernels_for(Simd);

}  // namespace detail

bool is_supported(Simd simd) {
#if STROBE_HAS_AVX2_KERNELS
    if (simd == Simd::Avx2) return detail::can_run_avx2();
#endif
    return simd == Simd::Auto || simd == Simd::Scalar || simd == detail::quad_simd;
}

}  // namespace strobe
