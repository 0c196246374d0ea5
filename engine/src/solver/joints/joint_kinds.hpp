#pragma once

#include <type_traits>

#include "solver/joints/kinds/ball.hpp"
#include "solver/joints/kinds/distance.hpp"
#include "solver/joints/kinds/hinge.hpp"
#include "solver/joints/kinds/pin.hpp"
#include "solver/joints/kinds/six_dof.hpp"
#include "solver/joints/kinds/slider.hpp"
#include "solver/joints/kinds/target.hpp"
#include "solver/joints/kinds/weld.hpp"
#include "solver/joints/kinds/wheel.hpp"

namespace strobe::detail {

/// Calls `use(std::type_identity<Parts>)` with the parts of a kind, if the dimension has it.
template <int D, class T, class Family, class Use>
constexpr void with_joint_kind(JointKind kind, const Use& use) {
    switch (kind) {
        case JointKind::Hinge: return use(std::type_identity<HingeParts<D, T, Family>>{});
        case JointKind::Slider: return use(std::type_identity<SliderParts<D, T, Family>>{});
        case JointKind::Distance: return use(std::type_identity<DistanceParts<D, T, Family>>{});
        case JointKind::Weld: return use(std::type_identity<WeldParts<D, T, Family>>{});
        case JointKind::Wheel: return use(std::type_identity<WheelParts<D, T, Family>>{});
        case JointKind::Target: return use(std::type_identity<TargetParts<D, T, Family>>{});
        case JointKind::Ball:
            if constexpr (D == 3) use(std::type_identity<BallParts<T, Family>>{});
            return;
        case JointKind::SixDof:
            if constexpr (D == 3) use(std::type_identity<SixDofParts<T, Family>>{});
            return;
        // These have no parts. See machine_data.hpp.
        case JointKind::Pulley:
        case JointKind::Path:
        case JointKind::Gear: return;
    }
}

/// Whether `with_joint_kind` has a case for this value.
template <class Family>
consteval bool is_joint_kind(unsigned value) {
    bool has_case = false;
    with_joint_kind<3, float, Family>(static_cast<JointKind>(value), [&](auto /*parts*/) { has_case = true; });
    return has_case;
}

}  // namespace strobe::detail
