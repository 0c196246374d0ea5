#include "solver/kernels.hpp"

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

/// Null if this build or processor lacks `simd`.
const KernelSet* find_kernels(Simd simd) {
    if (simd == Simd::Scalar) return &scalar_kernels;
#if STROBE_HAS_AVX2_KERNELS
    if ((simd == Simd::Auto || simd == Simd::Avx2) && can_run_avx2()) return &avx2_kernels;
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
