#include "solver/joints/joint_kernel_table.hpp"

namespace strobe::detail {

constinit const JointKernelSet quad_joint_kernels = make_joint_kernel_set<Quad>();

}  // namespace strobe::detail
