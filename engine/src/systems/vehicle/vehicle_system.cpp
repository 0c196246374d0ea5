#include "systems/vehicle/vehicle_system.hpp"

#include <algorithm>

#include "core/containers/sort.hpp"
#include "systems/vehicle/steering.hpp"
#include "systems/vehicle/wheel_cast.hpp"
#include "systems/vehicle/wheel_readings.hpp"
#include "topology/activation.hpp"

namespace strobe::detail {

/// A vehicle wakes its ground, which may wake more vehicles.
template <int D>
void VehicleSystem<D>::before_solve(const SystemStep<D>& step) {
    const Bodies<D>& bodies = state_.bodies;
    known_ = {};
    placed_.reset();
    awake_.clear();
    listed_.reset(vehicles_.slots.end());
    for (Index awake_bodies = no_index; std::exchange(awake_bodies, bodies.awake.count()) != bodies.awake.count();) {
        const Index first = awake_.size();
        vehicles_.slots.for_each([&](Index vehicle) {
            const Index body = vehicles_[vehicle].body;
            if (!bodies[body].is_dynamic() || !bodies[body].enabled) return;
            if (!bodies.awake.contains(body)) check_ground(vehicle);
            if (bodies.awake.contains(body) && listed_.insert(vehicle)) awake_.push_back(vehicle);
        });
        step.workers.for_blocks(awake_.size() - first, 16, [&](const Block& block) {
            for (Index i = block.begin; i < block.end; ++i) steer_and_cast(awake_[first + i], step.dt);
        });
        for (Index i = first; i < awake_.size(); ++i) join_ground(awake_[i]);
    }
}

template <int D>
std::uint64_t VehicleSystem<D>::digest_of(const Handle& collider) {
    if (collider != known_.collider) known_ = {collider, digest_of_ground(state_, collider)};
    return known_.digest;
}

/// Whether anything that is awake or has just been placed is within reach of the wheels.
template <int D>
bool VehicleSystem<D>::has_visitor(const VehicleRecord<D>& record) {
    const BroadPhase<D>& broad_phase = state_.broad_phase;
    if (!placed_) {
        placed_ = Aabb<D>::empty();
        for (const Index collider : broad_phase.last_searched()) {
            if (!state_.bodies.awake.contains(state_.colliders[collider].body))
                placed_ = placed_->merged(broad_phase.boxes()[collider]);
        }
    }
    const Aabb<D> reach = world_box(state_.bodies[record.body].pose.position,
                                    Aabb<D>::around(Vector<D>::Zero(), Vector<D>::Constant(record.setup->reach)));
    bool is_visited = placed_->overlaps(reach);
    broad_phase.tree(Layer::Awake).query(reach, [&](Index) { is_visited = true; });
    return is_visited;
}

template <int D>
void VehicleSystem<D>::check_ground(Index vehicle) {
    const VehicleRecord<D>& record = vehicles_[vehicle];
    const bool is_visited = has_visitor(record);
    for (std::size_t i = 0; i < record.setup->wheels.size(); ++i) {
        const WheelRecord<D>& wheel = vehicles_.part(vehicle, i);
        const WheelGround<D>& ground = wheel.ground;
        const std::uint64_t digest = ground ? digest_of(ground.collider) : 0;
        const Index body = digest != 0 ? state_.colliders[ground.collider.index].body : world_body;
        const bool is_stirring =
            state_.bodies[body].is_dynamic() ? state_.bodies.awake.contains(body) : state_.bodies.is_moving(body);
        if (is_stirring) return Activation<D>(state_).wake(record.body, WakeReason::Wheel, body);
        if (digest == ground.digest && !is_visited) continue;

        // An edit or a visitor may be far from the wheel.
        const VehicleTuning<D> tuning(*record.setup, state_.bodies, record.body, state_.settings);
        const WheelGround<D> now = WheelCaster<D>(state_, rules_, record, tuning, 0).cast(i, std::array{&wheel})[0];
        if (now.collider != ground.collider || now.friction != ground.friction || (now && is_conveyor(state_, now)) ||
            abs(ground.normal.dot(now.point - ground.point)) > state_.settings.tolerances.slop / 2)
            return Activation<D>(state_).wake(record.body, WakeReason::Wheel,
                                              now ? state_.colliders[now.collider.index].body : body);
        if (digest != ground.digest) vehicles_.edit_part(vehicle, i).ground.digest = digest;
    }
}

/// A skid is left alone while the handbrake makes it on purpose.
template <int D>
Handling VehicleSystem<D>::handling_of(Index vehicle, float gravity) const {
    const VehicleRecord<D>& record = vehicles_[vehicle];
    float friction = 0;
    float skid = 0;
    float count = 0;
    for (std::size_t i = 0; i < record.setup->wheels.size(); ++i) {
        const WheelRecord<D>& wheel = vehicles_.part(vehicle, i);
        friction = max(friction, wheel.ground.friction);
        if (record.setup->wheels[i].max_steer == 0 && wheel.forces.load() > 0) skid += (wheel.slip[1] - skid) / ++count;
    }
    Handling handling{speed_over_ground(state_, vehicles_, vehicle), (friction > 0 ? friction : 1) * gravity};
    if (record.input.handbrake > 0 && skid * record.input.steer < 0) return handling;
    handling.skid = skid;
    if constexpr (D == 3) {
        handling.turn_rate = -state_.bodies.velocities[record.body].angular.dot(
            state_.bodies[record.body].pose.rotation * record.setup->up);
    }
    return handling;
}

template <int D>
void VehicleSystem<D>::steer_and_cast(Index vehicle, float dt) {
    const VehicleRecord<D>& record = vehicles_[vehicle];
    const VehicleSetup<D>& setup = *record.setup;
    const VehicleTuning<D> tuning(setup, state_.bodies, record.body, state_.settings);
    const float steer = record.input.steer;
    const float lock = steer != 0 ? usable_lock(setup, steer, handling_of(vehicle, tuning.gravity())) : 0;
    const WheelCaster<D> caster(state_, rules_, record, tuning, dt);
    std::array<WheelRecord<D>*, WheelCaster<D>::wheels_at_once> wheels{};
    for (std::size_t first = 0; first < setup.wheels.size(); first += wheels.size()) {
        const std::size_t count = std::min(wheels.size(), setup.wheels.size() - first);
        for (std::size_t i = 0; i < count; ++i) {
            wheels[i] = &vehicles_.edit_part(vehicle, first + i);
            wheels[i]->steer = steer_angle(setup, first + i, lock);
        }
        const auto grounds = caster.cast(first, std::span(wheels).first(count));
        for (std::size_t i = 0; i < count; ++i) wheels[i]->ground = grounds[i];
    }
}

template <int D>
void VehicleSystem<D>::join_ground(Index vehicle) {
    const VehicleRecord<D>& record = vehicles_[vehicle];
    const VehicleSetup<D>& setup = *record.setup;
    bool is_driven =
        (record.input.throttle != 0 && setup.driven_count > 0) || (record.input.steer != 0 && setup.def.tracked);
    for (const Index row : vehicles_.rows_of(vehicle)) {
        const WheelGround<D>& ground = vehicles_.parts[row].ground;
        if (!ground) continue;
        const Index body = state_.colliders[ground.collider.index].body;
        if (!state_.bodies[body].is_dynamic()) {
            is_driven = is_driven || state_.bodies.is_moving(body) || is_conveyor(state_, ground);
            continue;
        }
        Activation<D>(state_).wake(body, WakeReason::Wheel, record.body);
        state_.islands.link(record.body, body);
        // The link lasts only until the island is next split, which then parts them if the wheel has moved on.
        state_.islands.mark_for_split(body, state_.solve_count);
    }
    if (is_driven) state_.bodies.records.edit(record.body).slow_time = 0;
}

template <int D>
void VehicleSystem<D>::add_constraints(const SystemStep<D>& step) {
    const auto island_of = [&](Index vehicle) { return state_.islands.island_of(vehicles_[vehicle].body); };
    sort_items(awake_, {}, [&](Index vehicle) { return std::pair(island_of(vehicle), vehicle); });
    Index wheel_count = 0;
    for (const Index vehicle : awake_) wheel_count += static_cast<Index>(vehicles_.rows_of(vehicle).size());
    step.stats.vehicles.awake_count = awake_.size();
    step.stats.vehicles.wheel_count = wheel_count;

    // Neither array grows from here on, so the constraints may be pointed to, and may point into the other.
    wheels_.resize_for_overwrite(wheel_count);
    constraints_.clear();
    constraints_.reserve(awake_.size());
    WheelRows<D>* next = wheels_.data();
    for (const Index vehicle : awake_) {
        VehicleRecord<D>& record = vehicles_.records.edit(vehicle);
        const auto count = static_cast<Index>(record.setup->wheels.size());
        const std::span own(std::exchange(next, next + count), count);
        for (Index i = 0; i < count; ++i) {
            own[i].record = &vehicles_.edit_part(vehicle, i);
            const WheelGround<D>& ground = own[i].record->ground;
            const Index body = ground ? state_.colliders[ground.collider.index].body : world_body;
            if (state_.bodies[body].is_dynamic()) step.externals.note_moved(body);
        }
        const float speed = speed_over_ground(state_, vehicles_, vehicle);
        step.externals.add({&constraints_.emplace_back(state_, record, own, speed, step.dt), stage, record.body,
                            island_of(vehicle), count * tuning::work_of_wheel});
        step.log.note({stage, record.body, count});
    }
}

/// Those that have just gone to sleep come to a stop, and note their ground as it is.
template <int D>
void VehicleSystem<D>::after_solve(const SystemStep<D>& /*step*/) {
    known_ = {};
    for (const Index vehicle : awake_) {
        if (state_.bodies.awake.contains(vehicles_[vehicle].body)) continue;
        DriveState& drive = vehicles_.records.edit(vehicle).drive;
        drive = {vehicles_[vehicle].setup->def.engine.idle_speed, drive.gear};
        for (const Index row : vehicles_.rows_of(vehicle)) {
            WheelRecord<D>& wheel = vehicles_.parts.edit(row);
            wheel.rim_speed = 0;
            wheel.slip.setZero();
            wheel.ground.digest = digest_of(wheel.ground.collider);
        }
    }
}

template class VehicleSystem<2>;
template class VehicleSystem<3>;

}  // namespace strobe::detail
