#pragma once

/// @file
/// The world: it owns the bodies, and steps them.

#include <strobe/body.hpp>
#include <strobe/character.hpp>
#include <strobe/collider.hpp>
#include <strobe/costs.hpp>
#include <strobe/debug_draw.hpp>
#include <strobe/events.hpp>
#include <strobe/export.hpp>
#include <strobe/id.hpp>
#include <strobe/joint.hpp>
#include <strobe/query.hpp>
#include <strobe/ragdoll.hpp>
#include <strobe/recording.hpp>
#include <strobe/snapshot.hpp>
#include <strobe/stats.hpp>
#include <strobe/timeline.hpp>
#include <strobe/vehicle.hpp>
#include <strobe/world_def.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace strobe {

/// A simulation in `D` dimensions.
///
/// Between steps, const calls may run on many threads at once. Other calls need the world to themselves.
///
/// Misuse (a stale id, a bad number, an edit from a callback, or `save` or `state_hash` from inside a step) changes
/// nothing and returns a null or neutral value. It raises `error_count()` and calls `WorldDef::on_error`.
template <int D>
class STROBE_API World {
public:
    /// An empty world, with the defaults of `WorldDef`.
    World();
    /// An empty world. The def is copied.
    explicit World(const WorldDef<D>& def);
    /// @{
    /// Views follow the simulation to its new owner. The world moved from holds nothing and ignores every call.
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    /// @}
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    /// Advances by `dt` seconds, best the same each time. A step of 0 finds the contacts and moves nothing. A
    /// negative one, or one over 1,000, is misuse.
    void step(float dt);

    /// @name Objects
    /// After misuse, each `create` returns a null id.
    /// @{

    /// It collides with nothing until it is given colliders.
    BodyId create_body(const BodyDef<D>& def = {});
    /// Attaches a shape to `body`, and adds its mass. A body may have any number.
    ColliderId create_collider(BodyId body, const Shape<D>& shape, const ColliderDef<D>& def = {});
    /// As `create_body` and then `create_collider` for each def, but faster for many. It takes up to 2^24. The ids are
    /// in the order of the defs. After misuse in any of them it makes none, and the list is empty.
    std::vector<BodyId> create_bodies(std::span<const BodyDef<D>> defs, const Shape<D>& shape,
                                      const ColliderDef<D>& collider = {});
    /// Takes any of the defs of joint_def.hpp and machine_joints.hpp.
    template <JointDefOf<D> Def>
    JointId create_joint(const Def& def) {
        return add_joint(def, nullptr, nullptr);
    }
    /// Puts both frames at `anchor`, along the world's axes, in place of the def's own.
    template <JointDefOf<D> Def>
    JointId create_joint(const Def& def, const Position<D>& anchor) {
        return add_joint(def, &anchor, nullptr);
    }
    /// The same, with the frames turned the short way until the joint's main axis is along `axis`. That is z for a
    /// hinge, ball or wheel (in 2D, the wheel's y), and x for the rest. A 2D hinge has no use for it.
    template <JointDefOf<D> Def>
    JointId create_joint(const Def& def, const Position<D>& anchor, const Vec<D>& axis) {
        return add_joint(def, &anchor, &axis);
    }
    /// Makes a body and a collider for it too.
    CharacterId create_character(const CharacterDef<D>& def = {});
    /// Puts wheels on a body.
    VehicleId create_vehicle(const VehicleDef<D>& def);
    /// Makes a body and a collider for each bone, and their joints. `pose` is that of the ragdoll's frame.
    RagdollId create_ragdoll(const RagdollDef<D>& def, const Pose<D>& pose = {});
    /// Destroys what is attached to the body too, and wakes what it touched.
    void destroy(BodyId id);
    /// Takes its mass from its body, and wakes what it touched.
    void destroy(ColliderId id);
    /// Wakes its bodies. There is no event.
    void destroy(JointId id);
    /// Destroys its body too.
    void destroy(CharacterId id);
    /// Leaves the chassis, and wakes it.
    void destroy(VehicleId id);
    /// Destroys its bodies too.
    void destroy(RagdollId id);
    /// @}

    /// @{
    /// False for a null or stale id, which is no misuse here.
    [[nodiscard]] bool contains(BodyId id) const;
    [[nodiscard]] bool contains(ColliderId id) const;
    [[nodiscard]] bool contains(JointId id) const;
    [[nodiscard]] bool contains(CharacterId id) const;
    [[nodiscard]] bool contains(VehicleId id) const;
    [[nodiscard]] bool contains(RagdollId id) const;
    /// @}

    /// @{
    /// A view of the object, which has its getters and setters. The id is checked by each of the view's calls.
    [[nodiscard]] Body<D> body(BodyId id) { return {simulation_.get(), id}; }
    [[nodiscard]] ConstBody<D> body(BodyId id) const { return {simulation_.get(), id}; }
    [[nodiscard]] Collider<D> collider(ColliderId id) { return {simulation_.get(), id}; }
    [[nodiscard]] ConstCollider<D> collider(ColliderId id) const { return {simulation_.get(), id}; }
    [[nodiscard]] Joint<D> joint(JointId id) { return {simulation_.get(), id}; }
    [[nodiscard]] ConstJoint<D> joint(JointId id) const { return {simulation_.get(), id}; }
    [[nodiscard]] Character<D> character(CharacterId id) { return {simulation_.get(), id}; }
    [[nodiscard]] ConstCharacter<D> character(CharacterId id) const { return {simulation_.get(), id}; }
    [[nodiscard]] Vehicle<D> vehicle(VehicleId id) { return {simulation_.get(), id}; }
    [[nodiscard]] ConstVehicle<D> vehicle(VehicleId id) const { return {simulation_.get(), id}; }
    [[nodiscard]] Ragdoll<D> ragdoll(RagdollId id) { return {simulation_.get(), id}; }
    [[nodiscard]] ConstRagdoll<D> ragdoll(RagdollId id) const { return {simulation_.get(), id}; }
    /// @}

    /// @{
    /// Every object of the kind, in order of `Id::index`. Those that characters and ragdolls own are among them.
    [[nodiscard]] std::vector<BodyId> bodies() const;
    [[nodiscard]] std::vector<ColliderId> colliders() const;
    [[nodiscard]] std::vector<JointId> joints() const;
    [[nodiscard]] std::vector<CharacterId> characters() const;
    [[nodiscard]] std::vector<VehicleId> vehicles() const;
    [[nodiscard]] std::vector<RagdollId> ragdolls() const;
    /// @}

    /// @name Queries
    /// They see every edit at once, and allocate only to grow a vector given as `Output`, and for tags at
    /// `ProfileLevel::Detail`. Ties go to the lowest `Id::index`. Those that take an `Output` return how many results
    /// it was given. A query from inside `step` is misuse.
    /// @{

    /// The first hit on the way from `origin` to `origin + translation`. A ray does not hit a collider that it starts
    /// inside, unless that is a compound or a grid which it leaves and enters again.
    [[nodiscard]] std::optional<Hit<D>> cast_ray(const Position<D>& origin, const Vec<D>& translation,
                                                 const QueryFilter& filter = {}) const;
    /// Whether `cast_ray` would hit, found sooner.
    [[nodiscard]] bool cast_ray_any(const Position<D>& origin, const Vec<D>& translation,
                                    const QueryFilter& filter = {}) const;
    /// The first hit on each collider, nearest first.
    std::size_t cast_ray_all(const Position<D>& origin, const Vec<D>& translation, Output<Hit<D>> output,
                             const QueryFilter& filter = {}) const;
    /// Sets `hits[i]` to `cast_ray` of `rays[i]`, using all of the world's threads, which may call the predicate at
    /// once. A bad ray or too short a `hits` is misuse, and then every ray misses.
    void cast_rays(std::span<const Ray<D>> rays, std::span<std::optional<Hit<D>>> hits,
                   const QueryFilter& filter = {}) const;

    /// The first hit of a shape that moves from `pose` by `translation`. A collider that it touches or overlaps
    /// at the start is hit at fraction 0 if the shape moves further in, and not at all if it moves along or away.
    [[nodiscard]] std::optional<Hit<D>> cast_shape(const Shape<D>& shape, const Pose<D>& pose,
                                                   const Vec<D>& translation, const QueryFilter& filter = {}) const;
    /// The first hit on each collider, nearest first.
    std::size_t cast_shape_all(const Shape<D>& shape, const Pose<D>& pose, const Vec<D>& translation,
                               Output<Hit<D>> output, const QueryFilter& filter = {}) const;

    /// The colliders that hold `point`, in order of `Id::index`.
    std::size_t overlap_point(const Position<D>& point, Output<Overlap<D>> output,
                              const QueryFilter& filter = {}) const;
    /// The colliders whose shapes, and not only their bounds, overlap `box`, in the same order.
    std::size_t overlap_box(const Bounds<D>& box, Output<Overlap<D>> output, const QueryFilter& filter = {}) const;
    /// The colliders that overlap a shape, in the same order.
    std::size_t overlap_shape(const Shape<D>& shape, const Pose<D>& pose, Output<Overlap<D>> output,
                              const QueryFilter& filter = {}) const;
    /// Whether `overlap_shape` would find anything: false where there is room for the shape.
    [[nodiscard]] bool overlap_shape_any(const Shape<D>& shape, const Pose<D>& pose,
                                         const QueryFilter& filter = {}) const;
    /// The colliders of `overlap_shape`, with where and how deep the shape is in each. A level shape gives one for each
    /// part that is in the way, and only from its open side.
    std::size_t collide_shape(const Shape<D>& shape, const Pose<D>& pose, Output<Penetration<D>> output,
                              const QueryFilter& filter = {}) const;
    /// The nearest point of any collider within `max_distance` metres, which is not negative.
    [[nodiscard]] std::optional<ClosestPoint<D>> closest_point(const Position<D>& point,
                                                               float max_distance = constants::infinity,
                                                               const QueryFilter& filter = {}) const;
    /// @}

    /// Changes the velocities of the bodies in reach at once, and wakes them.
    void explode(const ExplosionDef<D>& def);

    /// @{
    /// As in `WorldDef`.
    [[nodiscard]] Vec<D> gravity() const;
    void set_gravity(const Vec<D>& gravity);  ///< In m/s^2. A change wakes every body.
    [[nodiscard]] int substeps() const;
    void set_substeps(int substeps);
    [[nodiscard]] int threads() const;
    void set_threads(int threads);
    [[nodiscard]] bool sleeping() const;
    void set_sleeping(bool sleeping);  ///< Turning it off wakes every body.
    [[nodiscard]] float impact_speed() const;
    void set_impact_speed(float speed);
    [[nodiscard]] float length_unit() const;
    [[nodiscard]] std::uint32_t tag() const;
    [[nodiscard]] Simd simd() const;  ///< The instruction set in use: never `Simd::Auto`.
    /// @}

    /// The place that every `Position`, given or returned, is measured from. The world's true zero at first.
    [[nodiscard]] PrecisePosition<D> origin() const;
    /// Takes constant time, wakes nothing and changes no result. `events()` follows it, and a snapshot keeps it.
    void set_origin(const PrecisePosition<D>& origin);

    [[nodiscard]] ProfileLevel profile_level() const;   ///< `ProfileLevel::Stages` at first.
    void set_profile_level(ProfileLevel level);         ///< Applies from the next step on.
    [[nodiscard]] ZoneListener* zone_listener() const;  ///< Null at first.
    /// Null for none. It must last until it is replaced, or the world steps no more.
    void set_zone_listener(ZoneListener* listener);

    /// Copies the whole simulation, its events too, but not the settings that change no result or the callbacks.
    void save(Snapshot<D>& snapshot) const;
    /// Makes this world the one that was saved, `step_number` included. Ids come back valid, and those made afterwards
    /// repeat. An empty snapshot, or one from a world of another tag, is misuse.
    void restore(const Snapshot<D>& snapshot);

    /// Records all that is done to the world from now on, in place of any recording so far. If the def's file cannot be
    /// written, that is reported and nothing changes.
    void start_recording(const RecordingDef& def = {});
    /// Returns `recording()`, and ends it and its file.
    Recording<D> stop_recording();
    /// What has been recorded so far. Empty unless the world is recording. Misuse from inside a step.
    [[nodiscard]] Recording<D> recording() const;
    [[nodiscard]] bool is_recording() const;  ///< Between `start_recording` and `stop_recording`.

    /// What happened in the last step, and through the edits before it.
    [[nodiscard]] Events<D> events() const;

    /// @name Profiling
    /// These describe the last step. All but `stats` are misuse from inside a step.
    /// @{

    /// Its timers and counters. The reference lasts as long as the simulation, and each step renews what it shows.
    [[nodiscard]] const StepStats& stats() const;
    /// How many constraints were solved in each colour, up to the last in use. The overflow is no colour.
    [[nodiscard]] std::vector<std::int64_t> constraints_by_color() const;
    /// What keeps the body's island awake now.
    [[nodiscard]] AwakeCause awake_cause(BodyId id) const;
    /// Every island that woke in the last `remembered_wake_steps` steps or since, and why. The oldest come first. A
    /// `restore` forgets them.
    [[nodiscard]] std::vector<Wake> wakes() const;
    /// A body of the same island, which is the same one for all of its members until the world changes. Null for a
    /// static or disabled body.
    [[nodiscard]] BodyId island_of(BodyId id) const;
    /// @}

    /// @name Detailed profiling
    /// These are empty unless the last step was taken at `ProfileLevel::Detail`, and are misuse from inside a step.
    /// Lists have the most expensive first, and at most `count` items. Each of the first four may take about as long as
    /// the step to work out.
    /// @{

    /// Estimated from the work done for each: see `BodyCost`.
    [[nodiscard]] std::vector<BodyCost> costliest_bodies(std::size_t count) const;
    /// By pair of colliders.
    [[nodiscard]] std::vector<PairCost> costliest_pairs(std::size_t count) const;
    /// By kinds of shape, such as hulls on meshes.
    [[nodiscard]] std::vector<ShapePairCost> costliest_shape_pairs(std::size_t count) const;
    /// The islands are those that the bodies are in now.
    [[nodiscard]] std::vector<IslandCost> costliest_islands(std::size_t count) const;
    /// Adds up to `stats().queries`. Queries made below `ProfileLevel::Detail` count as having no tag.
    [[nodiscard]] std::vector<QueryCost> query_costs() const;
    /// Adds up to `stats().edits` and the moves of characters, except for calls made below `ProfileLevel::Detail`.
    [[nodiscard]] std::vector<EditCost> edit_costs() const;
    /// When each thread worked in each stage.
    [[nodiscard]] Timeline timeline() const;
    /// @}

    /// A digest of all that decides the world's future. It is the same for every instruction set and thread count,
    /// within one release.
    [[nodiscard]] std::uint64_t state_hash() const;
    /// How many errors this world has reported.
    [[nodiscard]] std::uint64_t error_count() const;
    /// Shows the enabled bodies, with their joints and wheels, to `renderer`. Misuse from inside a step.
    void draw(DebugDraw<D>& renderer, const DrawOptions& options = {}) const;

private:
    template <class Def>
    STROBE_API JointId add_joint(const Def& def, const Position<D>* anchor, const Vec<D>* axis);

    struct Deleter {
        void operator()(detail::Simulation<D>* simulation) const;
    };
    friend struct detail::Simulation<D>;
    std::unique_ptr<detail::Simulation<D>, Deleter> simulation_;
};

using World2 = World<2>;
using World3 = World<3>;

}  // namespace strobe
