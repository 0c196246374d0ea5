#include <strobe/world.hpp>

#include <mutex>

#include "api/commands/character_commands.hpp"
#include "api/commands/ragdoll_commands.hpp"
#include "api/commands/vehicle_commands.hpp"
#include "api/commands/world_commands.hpp"
#include "draw/draw.hpp"
#include "persist/saved_state.hpp"
#include "persist/state_hash.hpp"
#include "systems/vehicle/draw_wheels.hpp"

namespace strobe {

using namespace detail;

namespace {

/// Reports each bad field of `def`, and puts the default in its place.
template <int D>
WorldDef<D> repaired(const Call& call, WorldDef<D> def) {
    const WorldDef<D> defaults;
    if (!call.within("gravity", def.gravity, Call::large)) def.gravity = defaults.gravity;
    if (!check_substeps(call, def.substeps)) def.substeps = defaults.substeps;
    if (!check_threads(call, def.threads)) def.threads = defaults.threads;
    if (!check_length_unit(call, def.length_unit)) def.length_unit = defaults.length_unit;
    if (def.impact_speed && !check_impact_speed(call, "impact_speed", *def.impact_speed)) def.impact_speed.reset();
    if (!is_supported(def.simd)) {
        call.refuse(ErrorCode::Unsupported,
                    "simd is " + std::to_string(static_cast<int>(def.simd)) + ", which this processor cannot run");
        def.simd = defaults.simd;
    }

    return def;
}

template <int D>
Simulation<D>* create_simulation(const WorldDef<D>& given) {
    // There is no world to report to yet, so the errors are held back until there is.
    std::vector<Error> held;
    std::recursive_mutex mutex;
    ErrorLog log([&](const Error& error) { held.push_back(error); }, mutex);
    const WorldDef<D> def = repaired(Call(log, Tolerances{}, "World"), given);

    auto* simulation = std::pmr::polymorphic_allocator<>(Memory::or_heap(def.memory)).new_object<Simulation<D>>(def);
    for (const Error& error : held) simulation->errors.report(error);
    return simulation;
}

template <class Id>
std::vector<Id> ids_in(const Slots& slots) {
    std::vector<Id> ids;
    slots.for_each([&](Index index) { ids.push_back(slots.id_of<Id>(index)); });
    return ids;
}

}  // namespace

template <int D>
World<D>::World() : World(WorldDef<D>{}) {}

template <int D>
World<D>::World(const WorldDef<D>& def) : simulation_(in_engine_mode([&] { return create_simulation(def); })) {}

template <int D>
World<D>::World(World&& other) noexcept = default;

template <int D>
World<D>& World<D>::operator=(World&& other) noexcept = default;

template <int D>
World<D>::~World() = default;

template <int D>
void World<D>::Deleter::operator()(Simulation<D>* simulation) const {
    // A call that is still running would return into freed memory, so the simulation is leaked instead.
    if (!check_unlocked(begin_call(*simulation, "World::~World"), *simulation)) return;
    std::pmr::polymorphic_allocator<>(simulation->memory.resource()).delete_object(simulation);
}

template <int D>
void World<D>::step(float dt) {
    execute(simulation_.get(), TakeStep<D>{dt});
}

template <int D>
BodyId World<D>::create_body(const BodyDef<D>& def) {
    return execute(simulation_.get(), CreateBody<D>{def});
}

template <int D>
ColliderId World<D>::create_collider(BodyId body, const Shape<D>& shape, const ColliderDef<D>& def) {
    return execute(simulation_.get(), CreateCollider<D>{body, shape, def});
}

template <int D>
std::vector<BodyId> World<D>::create_bodies(std::span<const BodyDef<D>> defs, const Shape<D>& shape,
                                            const ColliderDef<D>& collider) {
    return execute(simulation_.get(), CreateBodies<D>{defs, shape, collider});
}

template <int D>
CharacterId World<D>::create_character(const CharacterDef<D>& def) {
    return execute(simulation_.get(), CreateCharacter<D>{def});
}

template <int D>
void World<D>::destroy(BodyId id) {
    execute(simulation_.get(), DestroyBody<D>{id});
}

template <int D>
void World<D>::destroy(ColliderId id) {
    execute(simulation_.get(), DestroyCollider<D>{id});
}

template <int D>
void World<D>::destroy(JointId id) {
    execute(simulation_.get(), DestroyJoint<D>{id});
}

template <int D>
void World<D>::destroy(CharacterId id) {
    execute(simulation_.get(), DestroyCharacter<D>{id});
}

template <int D>
bool World<D>::contains(CharacterId id) const {
    return simulation_ && simulation_->state.contains(id);
}

template <int D>
bool World<D>::contains(JointId id) const {
    return simulation_ && simulation_->state.contains(id);
}

template <int D>
bool World<D>::contains(BodyId id) const {
    return simulation_ && simulation_->state.contains(id);
}

template <int D>
bool World<D>::contains(ColliderId id) const {
    return simulation_ && simulation_->state.contains(id);
}

template <int D>
std::vector<BodyId> World<D>::bodies() const {
    std::vector<BodyId> ids;
    if (simulation_)
        simulation_->state.for_each_body([&](Index body) { ids.push_back(simulation_->state.body_id(body)); });
    return ids;
}

template <int D>
std::vector<ColliderId> World<D>::colliders() const {
    return simulation_ ? ids_in<ColliderId>(simulation_->state.colliders.slots) : std::vector<ColliderId>();
}

template <int D>
std::vector<JointId> World<D>::joints() const {
    return simulation_ ? ids_in<JointId>(simulation_->state.joints.slots) : std::vector<JointId>();
}

template <int D>
std::vector<CharacterId> World<D>::characters() const {
    return simulation_ ? ids_in<CharacterId>(simulation_->state.characters.slots) : std::vector<CharacterId>();
}

template <int D>
VehicleId World<D>::create_vehicle(const VehicleDef<D>& def) {
    return execute(simulation_.get(), CreateVehicle<D>{def});
}

template <int D>
void World<D>::destroy(VehicleId id) {
    execute(simulation_.get(), DestroyVehicle<D>{id});
}

template <int D>
bool World<D>::contains(VehicleId id) const {
    return simulation_ && simulation_->state.contains(id);
}

template <int D>
std::vector<VehicleId> World<D>::vehicles() const {
    return simulation_ ? ids_in<VehicleId>(simulation_->state.vehicles.slots) : std::vector<VehicleId>();
}

template <int D>
RagdollId World<D>::create_ragdoll(const RagdollDef<D>& def, const Pose<D>& pose) {
    return execute(simulation_.get(), CreateRagdoll<D>{def, pose});
}

template <int D>
void World<D>::destroy(RagdollId id) {
    execute(simulation_.get(), DestroyRagdoll<D>{id});
}

template <int D>
bool World<D>::contains(RagdollId id) const {
    return simulation_ && simulation_->state.contains(id);
}

template <int D>
std::vector<RagdollId> World<D>::ragdolls() const {
    return simulation_ ? ids_in<RagdollId>(simulation_->state.ragdolls.slots) : std::vector<RagdollId>();
}

template <int D>
void World<D>::explode(const ExplosionDef<D>& def) {
    execute(simulation_.get(), Explode<D>{def});
}

template <int D>
Vec<D> World<D>::gravity() const {
    return simulation_ ? to_public(simulation_->state.settings.gravity) : Vec<D>{};
}

template <int D>
void World<D>::set_gravity(const Vec<D>& gravity) {
    execute(simulation_.get(), SetGravity<D>{gravity});
}

template <int D>
PrecisePosition<D> World<D>::origin() const {
    return simulation_ ? to_public(simulation_->state.settings.origin.point) : PrecisePosition<D>{};
}

template <int D>
void World<D>::set_origin(const PrecisePosition<D>& origin) {
    execute(simulation_.get(), SetOrigin<D>{origin});
}

template <int D>
int World<D>::substeps() const {
    return simulation_ ? simulation_->state.settings.substeps : 0;
}

template <int D>
void World<D>::set_substeps(int substeps) {
    execute(simulation_.get(), SetSubsteps<D>{substeps});
}

template <int D>
float World<D>::impact_speed() const {
    return simulation_ ? simulation_->state.settings.impact_speed : 0;
}

template <int D>
void World<D>::set_impact_speed(float speed) {
    execute(simulation_.get(), SetImpactSpeed<D>{speed});
}

template <int D>
int World<D>::threads() const {
    return simulation_ ? simulation_->workers.threads() : 0;
}

template <int D>
void World<D>::set_threads(int threads) {
    execute(simulation_.get(), SetThreads<D>{threads});
}

template <int D>
bool World<D>::sleeping() const {
    return simulation_ && simulation_->state.settings.sleeping;
}

template <int D>
void World<D>::set_sleeping(bool sleeping) {
    execute(simulation_.get(), SetSleeping<D>{sleeping});
}

template <int D>
ProfileLevel World<D>::profile_level() const {
    return simulation_ ? simulation_->profile_level : ProfileLevel::Off;
}

template <int D>
void World<D>::set_profile_level(ProfileLevel level) {
    execute(simulation_.get(), SetProfileLevel<D>{level});
}

template <int D>
ZoneListener* World<D>::zone_listener() const {
    return simulation_ ? simulation_->zone_listener : nullptr;
}

template <int D>
void World<D>::set_zone_listener(ZoneListener* listener) {
    execute(simulation_.get(), SetZoneListener<D>{listener});
}

template <int D>
float World<D>::length_unit() const {
    return simulation_ ? simulation_->state.settings.tolerances.unit : 0;
}

template <int D>
std::uint32_t World<D>::tag() const {
    return simulation_ ? simulation_->state.settings.tag : 0;
}

template <int D>
Simd World<D>::simd() const {
    return simulation_ ? simulation_->kernels.wide.simd : Simd::Scalar;
}

template <int D>
void World<D>::save(Snapshot<D>& snapshot) const {
    if (!simulation_ || !check_between_steps(*simulation_, "World::save")) return;
    const MeteredCopy<D> metered(*simulation_, CallKind::Save);
    // Copying gives the source's blocks their versions, and other threads may be saving too.
    const std::lock_guard lock(simulation_->memory.mutex());
    snapshot.storage().assign(simulation_->state);
    if (simulation_->recorder) simulation_->recorder->add_save(*snapshot.saved_);
}

template <int D>
void World<D>::restore(const Snapshot<D>& snapshot) {
    execute(simulation_.get(), RestoreState<D>{snapshot.saved_.get()});
}

template <int D>
void World<D>::start_recording(const RecordingDef& def) {
    execute(simulation_.get(), StartRecording<D>{def});
}

template <int D>
Recording<D> World<D>::stop_recording() {
    Recording<D> recording;
    recording.data_ = execute(simulation_.get(), StopRecording<D>{});
    return recording;
}

template <int D>
Recording<D> World<D>::recording() const {
    Recording<D> recording;
    if (!is_recording() || !check_between_steps(*simulation_, "World::recording")) return recording;
    const MeteredCopy<D> metered(*simulation_, CallKind::Recording);
    recording.data_ = simulation_->recorder->copy();
    return recording;
}

template <int D>
bool World<D>::is_recording() const {
    return simulation_ && simulation_->recorder;
}

template <int D>
Events<D> World<D>::events() const {
    if (!simulation_) return {};
    // The first reader after the origin has moved rewrites the positions.
    const std::lock_guard lock(simulation_->memory.mutex());
    return in_engine_mode([&] { return simulation_->state.events.seen_from(simulation_->state.settings.origin); });
}

template <int D>
const StepStats& World<D>::stats() const {
    static constexpr StepStats none{};
    return simulation_ ? simulation_->stats : none;
}

template <int D>
std::uint64_t World<D>::state_hash() const {
    if (!simulation_ || !check_between_steps(*simulation_, "World::state_hash")) return 0;
    const MeteredCopy<D> metered(*simulation_, CallKind::Hash);
    return hash_of(simulation_->state);
}

template <int D>
std::uint64_t World<D>::error_count() const {
    return simulation_ ? simulation_->errors.count() : 0;
}

template <int D>
void World<D>::draw(DebugDraw<D>& renderer, const DrawOptions& options) const {
    if (!simulation_ || !check_between_steps(*simulation_, "World::draw")) return;
    if (!begin_call(*simulation_, "World::draw").in_range("fraction", options.fraction, 0.0f, 1.0f)) return;
    const EditLock lock(simulation_->lock_count);
    draw_state(simulation_->state, renderer, options);
    if (options.shapes) draw_wheels(simulation_->state, simulation_->state.vehicles, renderer, options.fraction);
}

template class World<2>;
template class World<3>;

}  // namespace strobe
