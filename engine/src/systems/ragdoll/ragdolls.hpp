#pragma once

#include <strobe/id.hpp>

#include "math/world_point.hpp"
#include "systems/parts.hpp"

namespace strobe::detail {

template <int D>
struct BoneRecord {
    Handle body{};
    /// To its parent. The root's is the target joint that pulls it, while there is one.
    Handle joint{};
    Index parent = 0;
    float friction = 0;
    float max_torque = 0;
    float strength = 1;
    /// Where it is driven to in the next step, and where it was in the step before.
    WorldTransform<D> target = WorldTransform<D>::identity();
    WorldTransform<D> last_target = WorldTransform<D>::identity();

    void fields(auto& archive) const {
        archive("body", body);
        archive("joint", joint);
        archive("parent", parent);
        archive("friction", friction);
        archive("max_torque", max_torque);
        archive("strength", strength);
        archive("target", target, last_target);
    }
};

template <int D>
struct RagdollRecord {
    Index body = no_index;  ///< The root's.
    bool is_driven = false;
    float max_root_force = 0;
    float strength = 1;
    float final_strength = 1;
    float blend_time = 0;  ///< Seconds until it has that.
    PartRows parts;

    void fields(auto& archive) const {
        archive("body", body);
        archive("is driven", is_driven);
        archive("root's force", max_root_force);
        archive("strength", strength, final_strength, blend_time);
    }
};

template <int D>
using Ragdolls = PartedObjects<RagdollRecord<D>, BoneRecord<D>>;

/// The ragdolls' part of a world's state.
template <int D>
struct RagdollTables {
    RagdollTables(Memory& memory, std::uint32_t tag) : ragdolls(memory, tag) {}

    Ragdolls<D> ragdolls;

    static constexpr const char* object_name = "ragdoll";
    [[nodiscard]] const Ragdolls<D>& objects() const { return ragdolls; }
    [[nodiscard]] bool contains(RagdollId id) const { return ragdolls.slots.contains(id); }
};

}  // namespace strobe::detail
