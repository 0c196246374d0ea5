// Compiled with AVX2 on.

#include "solver/kernel_table.hpp"

namespace strobe::detail {

#if STROBE_HAS_AVX_KERNELS
constinit const Kernels<2> avx2_kernels_2d = make_kernels<2, Lanes<xsimd::avx2>>(Simd::Avx2, &avx2_joint_kernels_2d);
constinit const Kernels<3> avx2_kernels_3d = make_kernels<3, Lanes<xsimd::avx2>>(Simd::Avx2, &avx2_joint_kernels_3d);
#endif

}  // namespace strobe::detail
