#include "solver/kernels.hpp"

#include <tuple>

namespace strobe {
namespace detail {
namespace {

/// Of the two tables, that for `D` dimensions. As a constant, it lets no code refer to the other.
template <int D>
constexpr const Kernels<D>& in_dimension(const Kernels<2>& in_2d, const Kernels<3>& in_3d) {
    return std::get<D - 2>(std::tie(in_2d, in_3d));
}

}  // namespace

template <int D>
const Kernels<D>& scalar_kernels() {
    constexpr const Kernels<D>& scalar = in_dimension<D>(scalar_kernels_2d, scalar_kernels_3d);
    return scalar;
}

template <int D>
KernelChoice<D> choose_kernels(Simd simd) {
    if (simd == Simd::Scalar) return {scalar_kernels<D>(), scalar_kernels<D>()};
#if STROBE_HAS_AVX_KERNELS
    constexpr const Kernels<D>& avx2 = in_dimension<D>(avx2_kernels_2d, avx2_kernels_3d);
    constexpr const Kernels<D>& avx512 = in_dimension<D>(avx512_kernels_2d, avx512_kernels_3d);
    if (simd == Simd::Avx512) return {avx512, avx512};
    const Processor processor = simd == Simd::Auto ? identify_processor() : Processor{};
    if (processor.prefers_avx512) return {avx512, avx2};
    if (processor.has_avx2 || simd == Simd::Avx2) return {avx2, avx2};
#endif
    constexpr const Kernels<D>& quad = in_dimension<D>(quad_kernels_2d, quad_kernels_3d);
    return {quad, quad};
}

template const Kernels<2>& scalar_kernels();
template const Kernels<3>& scalar_kernels();
template KernelChoice<2> choose_kernels(Simd);
template KernelChoice<3> choose_kernels(Simd);

}  // namespace detail

bool is_supported(Simd simd) {
    if (simd == Simd::Avx2) return detail::identify_processor().has_avx2;
    if (simd == Simd::Avx512) return detail::identify_processor().has_avx512;
    return simd == Simd::Auto || simd == Simd::Scalar || simd == detail::quad_simd;
}

}  // namespace strobe
