// Compiled with AVX2 on.

#include "solver/joints/joint_kernel_table.hpp"

namespace strobe::detail {

#if STROBE_HAS_AVX2_KERNELS
constinit const JointKernelSet avx2_joint_kernels = make_joint_kernel_set<Lanes<xsimd::avx2>>();
#endif

}  // namespace strobe::detail
