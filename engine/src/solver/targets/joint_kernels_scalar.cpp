#include "solver/joints/joint_kernel_table.hpp"

namespace strobe::detail {

constinit const JointKernels<2> scalar_joint_kernels_2d = make_joint_kernels<2, float>();
constinit const JointKernels<3> scalar_joint_kernels_3d = make_joint_kernels<3, float>();

}  // namespace strobe::detail
