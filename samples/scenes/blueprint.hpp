#pragma once

/// @file
/// A scene as plain data, so that Strobe and any other engine can be given the same bodies.

#include "scenes/layout.hpp"

#include <strobe/strobe.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace strobe::scenes {

using constants::pi;

/// A convex hull that each engine builds in its own way.
template <int D>
struct HullPoints {
    std::vector<Vec<D>> points;
};

/// Ground, from left to right.
struct ChainPoints {
    std::vector<Vec2> points;
};

struct MeshTriangles {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;  ///< Three for each triangle, counter-clockwise.
};

/// The last kind is for static bodies, with no offset.
template <int D>
using ShapePlan =
    std::variant<Ball<D>, Capsule<D>, Box<D>, HullPoints<D>, std::conditional_t<D == 2, ChainPoints, MeshTriangles>>;

/// What few bodies have of their own. It is kept apart so that a blueprint of many like bodies stays small.
template <int D>
struct BodyDetails {
    Rotation<D> rotation{};  ///< A body that has a joint must start unrotated.
    float density = 1;
    float friction = 0.6f;
    float restitution = 0;
    float belt_speed = 0;  ///< Makes a conveyor of an unrotated body: its top carries things along x, in m/s.
    bool bullet = false;   ///< Turns on the continuous collision that an engine offers for single bodies.
};

/// Likewise, for joints.
template <int D>
struct JointDetails {
    Vec<D> gap{};           ///< From the anchor on body a to the anchor on body b, at the start.
    float motor_hertz = 0;  ///< Of a critically damped position motor, of any torque, that holds a hinge at 0.
};

inline constexpr std::uint16_t no_details = 0xFFFF;

template <int D>
struct BodyPlan {
    BodyType type = BodyType::Dynamic;
    Position<D> position{};
    Vec<D> linear_velocity{};
    Angular<D> angular_velocity{};
    bool collides = true;                ///< False: filtered to touch nothing.
    std::uint16_t details = no_details;  ///< Into `Blueprint::body_details`.
    std::uint32_t first_collider = 0;    ///< Into `Blueprint::colliders`.
    std::uint32_t collider_count = 0;
};

template <int D>
struct ColliderPlan {
    std::uint32_t shape = 0;  ///< Into `Blueprint::shapes`.
    Vec<D> offset{};          ///< In the body's frame.
};

/// Pins two bodies together, and keeps them from colliding with each other.
template <int D>
struct JointPlan {
    std::uint32_t body_a = 0;  ///< Into `Blueprint::bodies`.
    std::uint32_t body_b = 0;
    Position<D> anchor{};                ///< In the world, at the start.
    bool ball = false;                   ///< In 3D, a ball joint without limits. Otherwise a hinge about z.
    bool weld = false;                   ///< A weld, in place of either.
    std::uint16_t details = no_details;  ///< Into `Blueprint::joint_details`.
    Range limit{};                       ///< Of a hinge, in radians.

    [[nodiscard]] bool is_limited() const { return limit != Range{}; }
};

/// A car that faces +x, with four driven wheels on rays, automatic gears and a driver who holds the controls still. The
/// units are those of `VehicleDef`. Its tyres, anti-roll bars, clutch, differentials and torque curve are each engine's
/// defaults.
struct CarPlan {
    float mass = 1500;  ///< Which its chassis must have.
    /// Their centres at rest: front left, front right, rear left and rear right. The front ones steer.
    std::array<Vec3, 4> wheels{
        {{1.3f, -0.4f, -0.8f}, {1.3f, -0.4f, 0.8f}, {-1.3f, -0.4f, -0.8f}, {-1.3f, -0.4f, 0.8f}}};
    float wheel_radius = 0.35f;
    float wheel_inertia = 1.4f;
    float max_steer = 0.5f;
    float stiffness = 37'500;  ///< Its weight compresses the springs by `droop_travel`.
    float damping_ratio = 0.5f;
    float bump_travel = 0.175f;
    float droop_travel = 0.1f;
    float max_torque = 300;
    float engine_inertia = 0.2f;
    float idle_speed = 100;
    float max_speed = 630;
    std::array<float, 5> gear_ratios{12, 8, 6, 4.5f, 3.5f};
    float throttle = 0.5f;
    float steer = 0.05f;
};

/// The space that the dynamic bodies must stay in: above the ground, or inside a bin or a drum.
template <int D>
struct Enclosure {
    std::uint32_t body = 0;  ///< Into `Blueprint::bodies`.
    Bounds<D> inside{};      ///< In that body's frame.
};

/// Where a scene's random rays lie. Each number is uniform within plus or minus its spread.
template <int D>
struct RayPlan {
    int count = 0;  ///< In a round.
    Position<D> origin{};
    Vec<D> origin_spread{};
    int rows = 1;  ///< The origin is raised to a random one of these.
    float row_pitch = 0;
    Vec<D> translation{};
    Vec<D> translation_spread{};

    [[nodiscard]] std::vector<Ray<D>> next_round(SceneRandom& random) const {
        std::vector<Ray<D>> rays(static_cast<std::size_t>(count));
        for (Ray<D>& ray : rays) {
            const int row = static_cast<int>(random.uniform(0, static_cast<float>(rows)));
            ray.origin = origin + random.within(origin_spread) + Vec<D>{0, row_pitch * static_cast<float>(row)};
            ray.translation = translation + random.within(translation_spread);
        }
        return rays;
    }
};

template <int D>
struct Blueprint {
    Vec<D> gravity{0, -10};
    float time_step = 1.0f / 60;
    int substeps = 4;
    bool sleeping = false;
    bool default_damping = false;         ///< Leaves it on, in an engine that damps bodies by default.
    bool hit_events = false;              ///< Turns them on, in an engine that does not always report them.
    float friction = 0.6f;                ///< Of every body that has no details.
    float density = 1;                    ///< Likewise.
    std::uint32_t contacts_per_body = 6;  ///< Room enough for each dynamic body, in an engine of fixed capacity.
    std::vector<ShapePlan<D>> shapes;
    std::vector<BodyPlan<D>> bodies;
    std::vector<ColliderPlan<D>> colliders;
    std::vector<JointPlan<D>> joints;
    std::vector<BodyDetails<D>> body_details;
    std::vector<JointDetails<D>> joint_details;
    std::optional<Enclosure<D>> enclosure;
    /// Of uneven ground at a place, which the dynamic bodies must stay above. Null if there is none.
    float (*ground_height)(const Position<D>&) = nullptr;
    RayPlan<D> rays{};
    CarPlan car{};
    std::vector<std::uint32_t> chassis;  ///< Into `bodies`. Each is made a `car`, in 3D only.
    /// Its bones are capsules and boxes with a given mass and friction.
    RagdollDef<D> ragdoll{};
    /// Where to make a limp `ragdoll`. Their bones are numbered as bodies, after those of `bodies`.
    std::vector<Pose<D>> ragdoll_poses;

    [[nodiscard]] std::size_t bone_count() const { return ragdoll_poses.size() * ragdoll.bones.size(); }

    /// Returns the shape's index.
    std::uint32_t add_shape(ShapePlan<D> shape) {
        shapes.push_back(std::move(shape));
        return static_cast<std::uint32_t>(shapes.size() - 1);
    }

    /// Adds a body without colliders, and returns its index.
    std::uint32_t add_body(BodyPlan<D> body) {
        body.first_collider = static_cast<std::uint32_t>(colliders.size());
        body.collider_count = 0;
        bodies.push_back(body);
        return static_cast<std::uint32_t>(bodies.size() - 1);
    }

    /// Returns the value for `BodyPlan::details`.
    std::uint16_t add_details(const BodyDetails<D>& details) {
        body_details.push_back(details);
        return static_cast<std::uint16_t>(body_details.size() - 1);
    }

    /// Returns the value for `JointPlan::details`.
    std::uint16_t add_details(const JointDetails<D>& details) {
        joint_details.push_back(details);
        return static_cast<std::uint16_t>(joint_details.size() - 1);
    }

    /// Attaches a shape to the body that was added last.
    void attach(std::uint32_t shape, const Vec<D>& offset = {}) {
        colliders.push_back({shape, offset});
        ++bodies.back().collider_count;
    }

    [[nodiscard]] std::span<const ColliderPlan<D>> colliders_of(const BodyPlan<D>& body) const {
        return std::span(colliders).subspan(body.first_collider, body.collider_count);
    }

    [[nodiscard]] BodyDetails<D> details_of(const BodyPlan<D>& body) const {
        if (body.details == no_details) return {.density = density, .friction = friction};
        return body_details[body.details];
    }

    [[nodiscard]] JointDetails<D> details_of(const JointPlan<D>& joint) const {
        return joint.details == no_details ? JointDetails<D>{} : joint_details[joint.details];
    }

    /// The joint's anchor on `body`, in the world, at the start.
    [[nodiscard]] Position<D> world_anchor(const JointPlan<D>& joint, std::uint32_t body) const {
        return body == joint.body_b ? joint.anchor + details_of(joint).gap : joint.anchor;
    }

    /// The joint's anchor in the frame of `body`.
    [[nodiscard]] Vec<D> local_anchor(const JointPlan<D>& joint, std::uint32_t body) const {
        return world_anchor(joint, body) - bodies[body].position;
    }
};

/// Gives `world` the blueprint's gravity, substeps, sleep setting, bodies, joints, cars and ragdolls. Returns the
/// bodies' ids, in order.
template <int D>
std::vector<BodyId> build(const Blueprint<D>& blueprint, World<D>& world);

}  // namespace strobe::scenes
