// Compiled with AVX-512 on.

#include "solver/joints/joint_kernel_table.hpp"

namespace strobe::detail {

#if STROBE_HAS_AVX_KERNELS
constinit const JointKernels<2> avx512_joint_kernels_2d = make_joint_kernels<2, Lanes<xsimd::avx512f>>();
constinit const JointKernels<3> avx512_joint_kernels_3d = make_joint_kernels<3, Lanes<xsimd::avx512f>>();
#endif

}  // namespace strobe::detail
