#include "solver/kernel_table.hpp"

namespace strobe::detail {

constinit const Kernels<2> scalar_kernels_2d = make_kernels<2, float>(Simd::Scalar, &scalar_joint_kernels_2d);
constinit const Kernels<3> scalar_kernels_3d = make_kernels<3, float>(Simd::Scalar, &scalar_joint_kernels_3d);

}  // namespace strobe::detail
