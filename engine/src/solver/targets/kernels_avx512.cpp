// Compiled with AVX-512 on.

#include "solver/kernel_table.hpp"

namespace strobe::detail {

#if STROBE_HAS_AVX_KERNELS
constinit const Kernels<2> avx512_kernels_2d =
    make_kernels<2, Lanes<xsimd::avx512f>>(Simd::Avx512, &avx512_joint_kernels_2d);
constinit const Kernels<3> avx512_kernels_3d =
    make_kernels<3, Lanes<xsimd::avx512f>>(Simd::Avx512, &avx512_joint_kernels_3d);
#endif

}  // namespace strobe::detail
