#pragma once

/// @file
/// Ragdolls: skeletons of bodies and joints that fall limp, or follow an animation.

#include <strobe/collider.hpp>
#include <strobe/detail/views.hpp>
#include <strobe/error.hpp>
#include <strobe/export.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace strobe {

/// One body of a ragdoll, and its joint to its parent. The root has no joint.
template <int D>
struct BoneDef {
    std::string_view name{};      ///< Copied to its body and its joint.
    int parent = -1;              ///< The index of an earlier bone, or -1 for the first.
    Pose<D> pose{};               ///< At rest, in the ragdoll's frame. The joint is at its origin.
    Shape<D> shape{};             ///< Any that a dynamic body can have.
    Pose<D> shape_pose{};         ///< In the bone's frame.
    std::optional<float> mass{};  ///< In kg. By default that of the shape at `ColliderDef::density`.
    Rotation<D> joint_frame{};    ///< In the bone's frame. In 3D its z is the axis of the hinge or of the twist.
    Range limit{-0.5f, 0.5f};     ///< Of the hinge or the twist, in radians from the rest pose.
    /// In 3D, the half angles of an elliptical cone about the joint frame's x and y, in radians. With both 0 the joint
    /// is a hinge. Else each is from 0.01 to 3.
    Vec2 swing_limit{0, 0};
    Vec2 swing_center{0, 0};  ///< The swing about those axes from the rest pose to the middle of the cone.
    /// The joint's torque when limp, in N m. By default a few percent of what holds the limb out level.
    std::optional<float> friction{};
    /// The joint's torque at full strength, in N m. By default enough to walk. The root's turns the whole.
    std::optional<float> max_torque{};
    /// Bones of one ragdoll collide only if they share a bit, so that in 2D the near limbs can pass the far ones.
    std::uint32_t layers = ~std::uint32_t{0};
};

using BoneDef2 = BoneDef<2>;
using BoneDef3 = BoneDef<3>;

/// A tree of bones. Two of them collide unless one is the other's parent, they overlap at rest, or they share no
/// layer.
template <int D>
struct STROBE_API RagdollDef {
    std::vector<BoneDef<D>> bones{};  ///< From 1 to `max_bones`, with the root first.
    Material<D> material{};           ///< Of every collider.
    Filter filter{};                  ///< Likewise.
    std::uint64_t user_data = 0;      ///< Given to every body, collider and joint.

    static constexpr int max_bones = 256;  ///< More are misuse.

    /// A person who stands upright, with the feet at the origin and facing +x. In 2D it is seen from the side. Its 14
    /// bones are "pelvis", "belly", "chest" and "head", and then for the left and the right "upper arm", "forearm",
    /// "thigh", "shin" and "foot", such as "left shin". At rest each has the ragdoll's axes. In 2D the limbs pass each
    /// other, and the arms pass the trunk.
    [[nodiscard]] static RagdollDef humanoid(float height = 1.75f, float mass = 70);

    /// The index of the first bone of that name, or -1.
    [[nodiscard]] int find_bone(std::string_view name) const;
};

using RagdollDef2 = RagdollDef<2>;
using RagdollDef3 = RagdollDef<3>;

/// Reads a ragdoll. Safe to keep until its world is destroyed. With a stale id, each call is misuse and returns a
/// neutral value.
///
/// Its bodies and joints are ordinary ones, and may be edited or destroyed. The ragdoll sets the joints' motors. It
/// ends when its root's body is destroyed.
template <int D>
class STROBE_API ConstRagdoll {
public:
    /// The id that the view was made with.
    [[nodiscard]] RagdollId id() const { return id_; }
    [[nodiscard]] std::vector<BodyId> bodies() const;  ///< By bone. Null for one that has been destroyed.
    /// That of each bone but the root to its parent, in order. Null for one that has been destroyed.
    [[nodiscard]] std::vector<JointId> joints() const;
    /// By bone, in the world, as `ConstBody::interpolated_pose` gives them. A bone that has been destroyed is at the
    /// root.
    [[nodiscard]] std::vector<Pose<D>> pose(float fraction = 1) const;
    [[nodiscard]] float strength() const;               ///< Now, which lags during a blend. 1 at first.
    [[nodiscard]] float bone_strength(int bone) const;  ///< 1 at first.

private:
    friend class World<D>;
    friend class Ragdoll<D>;
    ConstRagdoll(detail::Simulation<D>* simulation, RagdollId id) : simulation_(simulation), id_(id) {}

    detail::Simulation<D>* simulation_;
    RagdollId id_;
};

using ConstRagdoll2 = ConstRagdoll<2>;
using ConstRagdoll3 = ConstRagdoll<3>;

/// Reads and poses a ragdoll, which starts limp. Each `pose` has one for every bone, in the world. A bad value is
/// misuse, and changes nothing.
template <int D>
class STROBE_API Ragdoll : public ConstRagdoll<D> {
public:
    /// Teleports the bones, and stops them.
    void set_pose(std::span<const Pose<D>> pose) const;
    /// Gives every bone that velocity, in m/s.
    void set_linear_velocity(const Vec<D>& velocity) const;

    /// Makes the bones kinematic, and has them reach `pose` in the next step. They push, and nothing pushes them.
    void follow(std::span<const Pose<D>> pose) const;
    /// Makes the bones dynamic, and has motors take them to `pose` in the next step, as far as their strength allows.
    /// They then hold it. The root is pulled by a target joint that the ragdoll adds to the world.
    void drive_to(std::span<const Pose<D>> pose) const;
    /// Ends `follow` and `drive_to`. The bones go on with the velocities that they had.
    void go_limp() const;

    /// Blends the strength of all motors over that many seconds. 0 is limp and 1 is full. The torque goes as its
    /// square.
    void set_strength(float strength, float seconds = 0) const;
    /// A factor on that for one bone, from 0 to 1. With 0 for the root, nothing holds the whole up.
    void set_bone_strength(int bone, float strength) const;

private:
    friend class World<D>;
    Ragdoll(detail::Simulation<D>* simulation, RagdollId id) : ConstRagdoll<D>(simulation, id) {}

    using ConstRagdoll<D>::simulation_;
    using ConstRagdoll<D>::id_;
};

using Ragdoll2 = Ragdoll<2>;
using Ragdoll3 = Ragdoll<3>;

/// One node of a game's animation skeleton.
template <int D>
struct SkeletonNode {
    std::string_view name{};  ///< A bone of the same name follows it.
    int parent = -1;          ///< The index of an earlier node, or -1.
    Pose<D> pose{};           ///< In the ragdoll's frame, when the ragdoll is at rest.
};

using SkeletonNode2 = SkeletonNode<2>;
using SkeletonNode3 = SkeletonNode<3>;

/// Converts poses between a ragdoll and a finer skeleton. All poses of one call are in one frame, such as the world's.
template <int D>
class STROBE_API SkeletonMap {
public:
    /// Fails, naming the bone or node, if a bone has no node of its name or a parent is out of order.
    [[nodiscard]] static Result<SkeletonMap> from_names(const RagdollDef<D>& ragdoll,
                                                        std::span<const SkeletonNode<D>> skeleton);

    /// The bones' poses for those of the nodes. Empty unless there is one for each node.
    [[nodiscard]] std::vector<Pose<D>> to_ragdoll(std::span<const Pose<D>> nodes) const;
    /// The nodes' poses for those of the bones. A node without a bone keeps the pose that it has against its parent in
    /// `animated`, or at rest if that is empty. Empty if either has another size than it should.
    [[nodiscard]] std::vector<Pose<D>> to_skeleton(std::span<const Pose<D>> bones,
                                                   std::span<const Pose<D>> animated = {}) const;

private:
    struct Node {
        int parent;
        int bone;  // -1 if it has none.
        Pose<D> rest;
    };
    struct Bone {
        int node;
        Pose<D> in_node;
    };

    std::vector<Node> nodes_;
    std::vector<Bone> bones_;
};

using SkeletonMap2 = SkeletonMap<2>;
using SkeletonMap3 = SkeletonMap<3>;

}  // namespace strobe
