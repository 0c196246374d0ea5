// Compiled with AVX2 on.

#include "solver/joints/joint_kernel_table.hpp"

namespace strobe::detail {

#if XSIMD_WITH_SSE2
constinit const JointKernelSet avx2_joint_kernels = make_joint_kernel_set<Lanes<xsimd::avx2>>();
#endif

}  // namespace strobe::detail
