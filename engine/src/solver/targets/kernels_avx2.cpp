// Compiled with AVX2 on.

#include "solver/kernel_table.hpp"

namespace strobe::detail {

#if STROBE_HAS_AVX2_KERNELS
constinit const KernelSet avx2_kernels = make_kernel_set<Lanes<xsimd::avx2>>(Simd::Avx2, avx2_joint_kernels);
#endif

}  // namespace strobe::detail
