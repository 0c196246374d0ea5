#include "solver/kernel_table.hpp"

namespace strobe::detail {

constinit const KernelSet quad_kernels =
    make_kernel_set<Quad>(XSIMD_WITH_SSE2 ? Simd::Sse2 : Simd::Neon, quad_joint_kernels);

}  // namespace strobe::detail
