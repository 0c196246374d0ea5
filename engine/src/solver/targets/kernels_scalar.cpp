#include "solver/kernel_table.hpp"

namespace strobe::detail {

constinit const KernelSet scalar_kernels = make_kernel_set<float>(Simd::Scalar, scalar_joint_kernels);

}  // namespace strobe::detail
