#pragma once

#include "solver/joints/joint_batch.hpp"

namespace strobe::detail {

static_assert(!is_joint_kind<LaneParts<3, float>>(pin_kind - contact_kind_count), "pin_kind must follow the last kind");

template <int D, class T>
constexpr JointKernels<D> make_joint_kernels() {
    JointKernels<D> kernels{};
    for (Index kind = contact_kind_count; kind < pin_kind; ++kind) {
        with_joint_kind<D, T, LaneParts<D, T>>(joint_kind_of<D>(kind), [&]<class Parts>(std::type_identity<Parts>) {
            kernels[kind - contact_kind_count] = kernels_of<D, JointBatch<D, T, Parts>>();
        });
    }
    kernels[pin_kind - contact_kind_count] = kernels_of<D, JointBatch<D, T, PinParts<D, T, LaneParts<D, T>>>>();
    return kernels;
}

}  // namespace strobe::detail
