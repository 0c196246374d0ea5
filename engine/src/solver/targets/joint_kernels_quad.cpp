#include "solver/joints/joint_kernel_table.hpp"

namespace strobe::detail {

constinit const JointKernels<2> quad_joint_kernels_2d = make_joint_kernels<2, Quad>();
constinit const JointKernels<3> quad_joint_kernels_3d = make_joint_kernels<3, Quad>();

}  // namespace strobe::detail
