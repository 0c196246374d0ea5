#pragma once

#include "solver/joints/joint_batch.hpp"

namespace strobe::detail {

template <int D, class T>
constexpr JointKernels<D> make_joint_kernels() {
    JointKernels<D> kernels{};
    const auto of = [&](JointKind kind) -> ConstraintKernels<D>& { return kernels[static_cast<std::size_t>(kind)]; };
    of(JointKind::Hinge) = kernels_of<D, JointBatch<D, T, HingeParts<D, T>>>();
    of(JointKind::Slider) = kernels_of<D, JointBatch<D, T, SliderParts<D, T>>>();
    of(JointKind::Distance) = kernels_of<D, JointBatch<D, T, DistanceParts<D, T>>>();
    of(JointKind::Weld) = kernels_of<D, JointBatch<D, T, WeldParts<D, T>>>();
    of(JointKind::Wheel) = kernels_of<D, JointBatch<D, T, WheelParts<D, T>>>();
    of(JointKind::Target) = kernels_of<D, JointBatch<D, T, TargetParts<D, T>>>();
    kernels[pin_kind - contact_kind_count] = kernels_of<D, JointBatch<D, T, PinParts<D, T>>>();
    if constexpr (D == 3) {
        of(JointKind::Ball) = kernels_of<D, JointBatch<D, T, BallParts<T>>>();
        of(JointKind::SixDof) = kernels_of<D, JointBatch<D, T, SixDofParts<T>>>();
    }
    return kernels;
}

template <class T>
constexpr JointKernelSet make_joint_kernel_set() {
    return {make_joint_kernels<2, T>(), make_joint_kernels<3, T>()};
}

}  // namespace strobe::detail
