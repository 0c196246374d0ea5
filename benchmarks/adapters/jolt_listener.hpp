#pragma once

/// @file
/// Conveyors and hit events, which Jolt leaves to a game's contact listener.

#include "scenes/blueprint.hpp"

// Jolt needs this header before its others.
#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Collision/ContactListener.h>

#include <algorithm>
#include <mutex>
#include <vector>

namespace strobe::bench {

/// A body's user data must be its number in the blueprint.
class JoltListener final : public JPH::ContactListener {
public:
    explicit JoltListener(const scenes::Blueprint<3>& blueprint) : blueprint_(blueprint) {}

    /// A listener costs a call for each contact, which the timed scenes must not pay.
    [[nodiscard]] bool is_needed() const {
        const auto is_belt = [](const scenes::BodyDetails<3>& details) { return details.belt_speed != 0; };
        return blueprint_.hit_events || std::ranges::any_of(blueprint_.body_details, is_belt);
    }

    [[nodiscard]] const std::vector<Vec3>& hit_normals() const { return hit_normals_; }
    void forget_hits() { hit_normals_.clear(); }

    /// The bodies still have the velocities from before the hit.
    void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override {
        OnContactPersisted(a, b, manifold, settings);
        const JPH::RVec3 point = manifold.GetWorldSpaceContactPointOn1(0);
        const JPH::Vec3 normal = manifold.mWorldSpaceNormal;
        if ((a.GetPointVelocity(point) - b.GetPointVelocity(point)).Dot(normal) <= hit_speed) return;
        const std::scoped_lock lock(mutex_);
        hit_normals_.push_back({normal.GetX(), normal.GetY(), normal.GetZ()});
    }

    void OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& /*manifold*/,
                            JPH::ContactSettings& settings) override {
        settings.mRelativeLinearSurfaceVelocity = {belt_speed(b) - belt_speed(a), 0, 0};
    }

private:
    static constexpr float hit_speed = 1;  // In m/s: the default of the other engines.

    [[nodiscard]] float belt_speed(const JPH::Body& body) const {
        if (body.GetUserData() >= blueprint_.bodies.size()) return 0;  // A character.
        return blueprint_.details_of(blueprint_.bodies[body.GetUserData()]).belt_speed;
    }

    const scenes::Blueprint<3>& blueprint_;
    std::mutex mutex_;
    std::vector<Vec3> hit_normals_;
};

}  // namespace strobe::bench
