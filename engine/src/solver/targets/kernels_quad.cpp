#include "solver/kernel_table.hpp"

namespace strobe::detail {

constinit const Kernels<2> quad_kernels_2d = make_kernels<2, Quad>(quad_simd, &quad_joint_kernels_2d);
constinit const Kernels<3> quad_kernels_3d = make_kernels<3, Quad>(quad_simd, &quad_joint_kernels_3d);

}  // namespace strobe::detail
