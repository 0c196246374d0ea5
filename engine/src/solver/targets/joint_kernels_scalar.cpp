#include "solver/joints/joint_kernel_table.hpp"

namespace strobe::detail {

constinit const JointKernelSet scalar_joint_kernels = make_joint_kernel_set<float>();

}  // namespace strobe::detail
