// A joint of the file is a set of limits and drives. Those on single axes are the axes of a six-degree-of-freedom
// joint. A limit on the distance is a distance joint beside that, and a cone about a fixed point is a ball joint.

#include "joints.hpp"

#include "affine.hpp"

namespace strobe::gltf::detail {
namespace {

constexpr std::array<AxisDef, 3> free_axes{{{.limit = {}}, {.limit = {}}, {.limit = {}}}};

/// A limit on two or three axes at once, which is round.
struct RoundLimit {
    std::vector<std::size_t> axes;
    Range range;
    LimitSpring spring;
};

class JointMaker {
public:
    JointMaker(World3& world, const SixDofJointDef& ends) : world_(world), def_(ends) {
        def_.linear = def_.angular = free_axes;
    }

    void add_limit(const Field& limit) {
        const bool is_angular = !limit["linearAxes"];
        RoundLimit own{
            {},
            {limit["min"].number(-constants::infinity), limit["max"].number(constants::infinity)},
            {.stiffness = limit["stiffness"].number(), .damping = limit["stiffness"] ? limit["damping"].number() : 0}};
        for (const Field& axis : limit[is_angular ? "angularAxes" : "linearAxes"].items())
            own.axes.push_back(axis.index(3, "axis"));
        if (own.axes.empty() || own.axes.size() > 3) limit.fail("must have from 1 to 3 linearAxes or angularAxes");
        if (own.range.min > own.range.max) limit.fail("has a min above its max");
        if (limit["stiffness"] && own.spring.stiffness == 0) return;

        if (own.axes.size() == 1) {
            narrow(is_angular, own.axes[0], own.range, own.spring);
        } else if (own.range.max > 0 && !is_angular && own.axes.size() == 3) {
            distance_ = own;
        } else if (own.range.max > 0 && is_angular && own.axes.size() == 2 && own.axes[0] != own.axes[1]) {
            cone_ = own;
        } else {
            narrow_to_square(is_angular, own);
        }
    }

    /// The force is k (x_target - x) + c (v_target - v), times the effective mass in the mode "acceleration".
    void add_drive(const Field& drive) {
        const std::string type = drive["type"].text();
        if (type != "linear" && type != "angular") drive["type"].fail("must be linear or angular");
        const std::size_t index = drive["axis"].index(3, "axis");
        AxisDef& axis = (type == "angular" ? def_.angular : def_.linear)[index];
        const float mass = drive["mode"].text() == "acceleration" ? effective_mass(type == "angular", index) : 1;
        const float stiffness = drive["positionTarget"] ? mass * drive["stiffness"].number() : 0;
        const float damping = mass * drive["damping"].number();
        const float speed = drive["velocityTarget"].number();
        const float max_force = drive["maxForce"].number(constants::infinity);
        if (stiffness != 0) {
            const float target = drive["positionTarget"].number() + damping * speed / stiffness;
            axis.motor = {.max_force = max_force, .target = target, .stiffness = stiffness, .damping = damping};
        } else if (speed != 0) {
            // It reaches the same speed, and stalls at the same force.
            axis.motor = {.speed = speed, .max_force = std::min(max_force, damping * std::abs(speed))};
        } else if (max_force > 0) {
            axis.spring.damping = damping;
        }
    }

    std::vector<JointId> create() {
        std::vector<JointId> made;
        if (distance_) {
            auto rope = with_ends<DistanceJointDef3>();
            rope.limit = {std::max(distance_->range.min, 0.0f), distance_->range.max};
            rope.limit_spring = distance_->spring;
            made.push_back(world_.create_joint(rope));
        }
        const bool is_pinned =
            def_.linear == std::array<AxisDef, 3>{} && def_.linear_limit_springs == std::array<LimitSpring, 3>{};
        if (cone_ && is_pinned) {
            made.push_back(create_ball());
        } else if (cone_) {
            narrow_to_square(true, *cone_);
        }
        if (made.empty() || def_.linear != free_axes || def_.angular != free_axes)
            made.push_back(world_.create_joint(def_));
        return made;
    }

private:
    void narrow(bool is_angular, std::size_t axis, const Range& range, const LimitSpring& spring) {
        Range& own = (is_angular ? def_.angular : def_.linear)[axis].limit;
        own = {std::max(own.min, range.min), std::min(own.max, range.max)};
        (is_angular ? def_.angular_limit_springs : def_.linear_limit_springs)[axis] = spring;
    }
    /// The same bound on each axis is exact for a lock, and otherwise allows too much along the diagonals.
    void narrow_to_square(bool is_angular, const RoundLimit& limit) {
        const float most = std::max(limit.range.max, 0.0f);
        for (const std::size_t axis : limit.axes) narrow(is_angular, axis, {-most, most}, limit.spring);
    }

    template <class Def>
    [[nodiscard]] Def with_ends() const {
        return {.body_a = def_.body_a,
                .body_b = def_.body_b,
                .frame_a = def_.frame_a,
                .frame_b = def_.frame_b,
                .collide_connected = def_.collide_connected,
                .name = def_.name};
    }

    /// It takes over the point, the cone and the limit on twisting.
    JointId create_ball() {
        const std::size_t twist = 3 - cone_->axes[0] - cone_->axes[1];
        const Pose3 z_to_twist{{}, Rotation3::between({0, 0, 1}, Affine{}.axes[twist])};
        auto ball = with_ends<BallJointDef>();
        ball.frame_a = ball.frame_a * z_to_twist;
        ball.frame_b = ball.frame_b * z_to_twist;
        ball.swing_limit = cone_->range.max;
        ball.twist_limit = std::exchange(def_.angular[twist].limit, {});
        ball.limit_spring = cone_->spring;
        def_.linear = free_axes;
        return world_.create_joint(ball);
    }

    /// The reduced mass of the two bodies, or their reduced moment about the axis through the joint.
    [[nodiscard]] float effective_mass(bool is_angular, std::size_t index) const {
        float inverse = 0;
        for (const auto& [id, frame] : {std::pair(def_.body_a, def_.frame_a), std::pair(def_.body_b, def_.frame_b)}) {
            if (!id || world_.body(id).type() != BodyType::Dynamic) continue;
            const auto [mass, center, inertia] = world_.body(id).mass_properties();
            const Vec3 a = frame.rotation * Affine{}.axes[index];
            const float moment = inertia.xx * a.x * a.x + inertia.yy * a.y * a.y + inertia.zz * a.z * a.z +
                                 2 * (inertia.xy * a.x * a.y + inertia.xz * a.x * a.z + inertia.yz * a.y * a.z);
            inverse += 1 / (is_angular ? moment + mass * length_squared(cross(a, center - frame.position)) : mass);
        }
        return inverse > 0 ? 1 / inverse : 0;
    }

    World3& world_;
    SixDofJointDef def_;
    std::optional<RoundLimit> distance_;
    std::optional<RoundLimit> cone_;
};

}  // namespace

std::vector<JointId> create_joints(World3& world, const Field& description, const SixDofJointDef& ends) {
    JointMaker maker(world, ends);
    for (const Field& limit : description["limits"].items()) maker.add_limit(limit);
    for (const Field& drive : description["drives"].items()) maker.add_drive(drive);
    return maker.create();
}

}  // namespace strobe::gltf::detail
