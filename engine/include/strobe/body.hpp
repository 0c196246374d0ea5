#pragma once

/// @file
/// Rigid bodies. Vectors are in world axes unless named local.

#include <strobe/detail/views.hpp>
#include <strobe/events.hpp>
#include <strobe/export.hpp>
#include <strobe/id.hpp>
#include <strobe/math.hpp>

#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>
#include <vector>

namespace strobe {

/// What moves a body.
enum class BodyType : std::uint8_t {
    Dynamic,    ///< Moved by forces, contacts and joints.
    Kinematic,  ///< Moved by its velocity alone. It pushes dynamic bodies, and nothing pushes it.
    Static,     ///< Does not move.
};

/// World axes along and about which a dynamic body cannot move. 2D reads `linear_x`, `linear_y` and `angular_z`.
struct AxisLocks {
    /// @{
    /// No moving along this axis.
    bool linear_x = false;
    bool linear_y = false;
    bool linear_z = false;
    /// @}
    /// @{
    /// No turning about this axis.
    bool angular_x = false;
    bool angular_y = false;
    bool angular_z = false;
    /// @}

    /// The locks of a body that stays upright.
    static constexpr AxisLocks rotation() { return {.angular_x = true, .angular_y = true, .angular_z = true}; }
    friend constexpr bool operator==(const AxisLocks&, const AxisLocks&) = default;
};

/// The elements of a symmetric, positive definite 3 by 3 matrix, in kg m^2.
struct InertiaTensor {
    /// @{
    /// The moment about this axis.
    float xx = 1;
    float yy = 1;
    float zz = 1;
    /// @}
    /// @{
    /// Off the diagonal: minus the product of inertia.
    float xy = 0;
    float xz = 0;
    float yz = 0;
    /// @}

    friend constexpr bool operator==(const InertiaTensor&, const InertiaTensor&) = default;
};

/// Rotational inertia, in kg m^2.
template <int D>
using Inertia = std::conditional_t<D == 2, float, InertiaTensor>;
using Inertia2 = Inertia<2>;
using Inertia3 = Inertia<3>;

/// How a body answers to forces.
template <int D>
struct MassProperties {
    float mass = 1;         ///< In kg. Positive.
    Vec<D> center{};        ///< Of mass, in the body's frame.
    Inertia<D> inertia{1};  ///< About the centre of mass, in the body's axes. Positive.

    friend constexpr bool operator==(const MassProperties&, const MassProperties&) = default;
};

using MassProperties2 = MassProperties<2>;
using MassProperties3 = MassProperties<3>;

/// What a body is made with.
template <int D>
struct BodyDef {
    BodyType type = BodyType::Dynamic;  ///< It can be changed later, as can all of these.
    Position<D> position{};             ///< Of the body's origin, within 1,000 km of `World::origin` on each axis.
    Rotation<D> rotation{};             ///< About that origin.
    Vec<D> linear_velocity{};           ///< Of the centre of mass, in m/s. Ignored for a static body.
    Angular<D> angular_velocity{};      ///< In rad/s. Ignored for a static body.
    float linear_damping = 0;           ///< In 1/s: speed decays as exp(-damping t). Not negative.
    float angular_damping = 0;          ///< Likewise.
    float gravity_scale = 1;            ///< Multiplies the world's gravity. It may be 0 or negative.
    AxisLocks locks{};                  ///< None by default.
    /// Every fast body is swept. A bullet is swept at any speed, and stops at the exact point where it meets a moving
    /// body, where another body may sink in a little or carry a lighter one ahead.
    bool bullet = false;
    bool can_sleep = true;        ///< False keeps its whole island awake.
    bool enabled = true;          ///< A disabled body keeps its state, but neither moves nor collides.
    int substeps = 0;             ///< Raises the substeps of this body's island, up to 256. 0: the world's.
    std::string_view name{};      ///< Copied. Shown in errors.
    std::uint64_t user_data = 0;  ///< The game's own. The engine only hands it back.
    /// By default these come from the colliders. A body whose colliders have no mass weighs 1 kg.
    std::optional<MassProperties<D>> mass_properties{};
};

using BodyDef2 = BodyDef<2>;
using BodyDef3 = BodyDef<3>;

/// Reads a body. Safe to keep until its world is destroyed. With a stale id, each call is misuse and returns a
/// neutral value.
template <int D>
class STROBE_API ConstBody {
public:
    /// The id that the view was made with.
    [[nodiscard]] BodyId id() const { return id_; }

    /// Of the body's origin, from the world's true zero.
    [[nodiscard]] PrecisePosition<D> precise_position() const;
    [[nodiscard]] Position<D> position() const;  ///< Of the body's origin.
    [[nodiscard]] Rotation<D> rotation() const;  ///< Takes the body's axes to the world's.
    [[nodiscard]] Pose<D> pose() const;          ///< Both of those.
    /// For drawing between steps: the pose `fraction` (0 to 1) of the way through the last one. A teleport leaves
    /// nothing to blend.
    [[nodiscard]] Pose<D> interpolated_pose(float fraction) const;
    /// Where `Body::set_kinematic_target` has the body go in the next step. Empty if nowhere.
    [[nodiscard]] std::optional<Pose<D>> kinematic_target() const;
    /// In the world.
    [[nodiscard]] Position<D> center_of_mass() const;
    /// Takes a point from the body's frame to the world.
    [[nodiscard]] Position<D> world_point(const Vec<D>& local) const;
    /// Takes a point from the world to the body's frame.
    [[nodiscard]] Vec<D> local_point(const Position<D>& point) const;

    [[nodiscard]] Vec<D> linear_velocity() const;       ///< Of the centre of mass, in m/s.
    [[nodiscard]] Angular<D> angular_velocity() const;  ///< In rad/s.
    /// Of the body's material at `point`, in m/s.
    [[nodiscard]] Vec<D> velocity_at(const Position<D>& point) const;

    /// In kg. 0 unless the body is dynamic.
    [[nodiscard]] float mass() const;
    /// Those that the body has when it is dynamic.
    [[nodiscard]] MassProperties<D> mass_properties() const;
    /// Whether the game has set those. Otherwise they follow the colliders.
    [[nodiscard]] bool has_custom_mass() const;

    /// @{
    /// As in `BodyDef`.
    [[nodiscard]] BodyType type() const;
    [[nodiscard]] float linear_damping() const;
    [[nodiscard]] float angular_damping() const;
    [[nodiscard]] float gravity_scale() const;
    [[nodiscard]] AxisLocks locks() const;
    [[nodiscard]] bool is_bullet() const;
    [[nodiscard]] bool can_sleep() const;
    [[nodiscard]] bool is_enabled() const;
    [[nodiscard]] int substeps() const;
    [[nodiscard]] std::string_view name() const;  ///< Lasts until the world next changes.
    [[nodiscard]] std::uint64_t user_data() const;
    /// @}

    /// False for a static, disabled or sleeping body.
    [[nodiscard]] bool is_awake() const;
    /// Oldest first.
    [[nodiscard]] std::vector<ColliderId> colliders() const;
    /// Newest first.
    [[nodiscard]] std::vector<JointId> joints() const;
    /// The character that owns this body. Null if none does.
    [[nodiscard]] CharacterId character() const;
    /// What the body touched in the last step. Sensors are not listed. Misuse from inside a step.
    [[nodiscard]] std::vector<Contact<D>> contacts() const;

private:
    friend class World<D>;
    friend class Body<D>;
    ConstBody(detail::Simulation<D>* simulation, BodyId id) : simulation_(simulation), id_(id) {}

    detail::Simulation<D>* simulation_;
    BodyId id_;
};

using ConstBody2 = ConstBody<2>;
using ConstBody3 = ConstBody<3>;

/// Reads and edits a body. An edit that could make anything move wakes it. A value that is not finite or is out of
/// range is misuse, and changes nothing. `ConstCharacter::body` lists what a character's body refuses.
template <int D>
class STROBE_API Body : public ConstBody<D> {
public:
    /// A body made static loses its velocity.
    void set_type(BodyType type) const;
    /// @{
    /// Teleports: nothing between the two poses is hit.
    void set_pose(const Pose<D>& pose) const;
    void set_position(const Position<D>& position) const;
    void set_precise_position(const PrecisePosition<D>& position) const;
    void set_rotation(const Rotation<D>& rotation) const;
    /// @}
    /// Has a kinematic body travel to `target` over the next step, pushing what it meets, and stop there. Misuse on
    /// any other type.
    void set_kinematic_target(const Pose<D>& target) const;

    /// Of the centre of mass, in m/s. A static body, and a locked axis, stay at rest.
    void set_linear_velocity(const Vec<D>& velocity) const;
    /// Likewise, in rad/s.
    void set_angular_velocity(const Angular<D>& velocity) const;

    /// In N, at the centre of mass, throughout the next step. Forces and impulses act on enabled dynamic bodies only.
    void apply_force(const Vec<D>& force) const;
    /// The same at `point`, in the world, which also turns the body.
    void apply_force(const Vec<D>& force, const Position<D>& point) const;
    /// In N m, throughout the next step.
    void apply_torque(const Angular<D>& torque) const;
    /// In N s, at the centre of mass, at once. A body in a large pile under a heavy load answers as if it were heavier.
    void apply_impulse(const Vec<D>& impulse) const;
    /// The same at `point`, in the world, which also turns the body.
    void apply_impulse(const Vec<D>& impulse, const Position<D>& point) const;
    /// In N m s, at once.
    void apply_angular_impulse(const Angular<D>& impulse) const;

    /// In kg, and scales the inertia with it. Like `set_mass_properties`, it holds whatever the colliders do.
    void set_mass(float mass) const;
    /// `std::nullopt` takes them from the colliders again.
    void set_mass_properties(const std::optional<MassProperties<D>>& properties) const;

    /// @{
    /// As in `BodyDef`.
    void set_linear_damping(float damping) const;
    void set_angular_damping(float damping) const;
    void set_gravity_scale(float scale) const;
    void set_locks(const AxisLocks& locks) const;
    void set_bullet(bool bullet) const;
    void set_can_sleep(bool can_sleep) const;
    void set_enabled(bool enabled) const;
    void set_substeps(int substeps) const;
    void set_name(std::string_view name) const;
    void set_user_data(std::uint64_t user_data) const;
    /// @}

    /// Wakes the body's island, and restarts the body's sleep timer.
    void wake() const;
    /// Stops a dynamic body's island and puts it to sleep now, even in mid air, dropping any force that waits for the
    /// next step. Returns whether the body sleeps. It does not if it is disabled or not dynamic, if sleeping is off
    /// for the world or one of the island's bodies, or if a motor or a kinematic body is moving the island.
    ///
    /// A new contact wakes a body. So for a level to start asleep, take a step of 0 first, which finds them all.
    bool sleep() const;

private:
    friend class World<D>;
    Body(detail::Simulation<D>* simulation, BodyId id) : ConstBody<D>(simulation, id) {}

    using ConstBody<D>::simulation_;
    using ConstBody<D>::id_;
};

using Body2 = Body<2>;
using Body3 = Body<3>;

}  // namespace strobe
