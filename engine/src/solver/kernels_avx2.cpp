// The only file that is compiled with AVX2 on.

#include "solver/kernel_table.hpp"

namespace strobe::detail {

#if XSIMD_WITH_SSE2
constinit const KernelSet avx2_kernels = make_kernel_set<Lanes<xsimd::avx2>>(Simd::Avx2);
#endif

}  // namespace strobe::detail
