#pragma once

#include <span>
#include <string>
#include <vector>

#include "api/commands/execute.hpp"
#include "api/queries/explosion.hpp"
#include "api/queries/query_guard.hpp"
#include "edit/body_editor.hpp"
#include "edit/checks.hpp"
#include "edit/collider_editor.hpp"
#include "topology/activation.hpp"

namespace strobe::detail {

inline bool check_threads(const Call& call, int threads) {
    return call.in_range("threads", threads, 1, tuning::max_threads);
}

template <int D>
struct TakeStep {
    static constexpr const char* name = "World::step";
    static constexpr int opcode = 16;
    static constexpr CallKind call_kind = CallKind::Unmetered;
    float dt;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return call.in_range("dt", dt, 0.0f, tuning::max_dt);
    }
    void apply(Simulation<D>& simulation) const {
        if (!simulation.recorder) return step(simulation);
        Recorder<D>& recorder = *simulation.recorder;
        const bool is_timed = simulation.profile_level != ProfileLevel::Off;
        const auto time_of = [&](const auto& record) {
            const Duration start = is_timed ? simulation.clock.now() : Duration{};
            record();
            return is_timed ? simulation.clock.since(start) : Duration{};
        };
        const Duration before = time_of([&] { recorder.begin_step(*this); });
        step(simulation);
        simulation.stats.snapshots.recording += before + time_of([&] { recorder.end_step(dt); });
    }
    void step(Simulation<D>& simulation) const {
        const EditLock lock(simulation.lock_count);
        simulation.step(dt);
    }
};

template <int D>
struct CreateBody {
    static constexpr const char* name = "World::create_body";
    static constexpr int opcode = 17;
    static constexpr CallKind call_kind = CallKind::Creation;
    BodyDef<D> def;

    bool check(Call& call, const WorldState<D>& state) const {
        call.set_subject("body", no_index, def.name);
        return check_def(call, state, def);
    }
    BodyId apply(WorldState<D>& state) const { return state.body_id(BodyEditor<D>(state).create(def)); }
};

template <int D>
struct CreateCollider {
    static constexpr const char* name = "World::create_collider";
    static constexpr int opcode = 18;
    static constexpr CallKind call_kind = CallKind::Creation;
    BodyId id;
    Shape<D> shape;
    ColliderDef<D> def;

    bool check(Call& call, const WorldState<D>& state) const {
        if (!def.name.empty()) call.set_subject("collider", no_index, def.name);
        return check_def(call, shape, def) &&
               check_role(call, make_geometry(shape), state.bodies[id.index].type, def.sensor || def.fluid);
    }
    ColliderId apply(WorldState<D>& state) const {
        return state.collider_id(ColliderEditor<D>(state).create(id.index, shape, def));
    }
};

template <int D>
struct CreateBodies {
    static constexpr const char* name = "World::create_bodies";
    static constexpr int opcode = 126;
    static constexpr CallKind call_kind = CallKind::Creation;
    static constexpr int most_defs = 1 << 24;
    std::span<const BodyDef<D>> defs;
    Shape<D> shape;
    ColliderDef<D> collider;

    bool check(Call& call, const WorldState<D>& state) const {
        if (!check_count(call, "defs", defs.size(), 0, most_defs) || !check_def(call, shape, collider)) return false;
        const Geometry<D> geometry = make_geometry(shape);
        for (Index i = 0; i < defs.size(); ++i) {
            call.set_subject("def", i, defs[i].name);
            if (!check_def(call, state, defs[i]) ||
                !check_role(call, geometry, defs[i].type, collider.sensor || collider.fluid))
                return false;
        }
        return true;
    }
    std::vector<BodyId> apply(WorldState<D>& state) const {
        // A name may be a view of one that the world has, which adding others would move.
        std::string names(collider.name);
        for (const BodyDef<D>& def : defs) names += def.name;
        auto take_name = [rest = std::string_view(names)](std::string_view& view) mutable {
            view = std::exchange(rest, rest.substr(view.size())).substr(0, view.size());
        };
        ColliderDef<D> own_collider = collider;
        take_name(own_collider.name);

        std::vector<BodyId> ids;
        ids.reserve(defs.size());
        state.broad_phase.add_many(defs.size(), [&] {
            for (BodyDef<D> def : defs) {
                take_name(def.name);
                ids.push_back(state.body_id(BodyEditor<D>(state).create(def)));
                ColliderEditor<D>(state).create(ids.back().index, shape, own_collider);
            }
        });
        return ids;
    }
};

template <int D>
struct DestroyBody {
    static constexpr const char* name = "World::destroy";
    static constexpr int opcode = 19;
    static constexpr CallKind call_kind = CallKind::Destruction;
    BodyId id;

    void apply(Simulation<D>& simulation) const { simulation.destroy_body(id.index); }
};

template <int D>
struct DestroyCollider {
    static constexpr const char* name = "World::destroy";
    static constexpr int opcode = 20;
    static constexpr CallKind call_kind = CallKind::Destruction;
    ColliderId id;

    bool check(const Call& call, const WorldState<D>& state) const { return check_not_owned(call, state, id); }
    void apply(Simulation<D>& simulation) const {
        simulation.work_log.note_departure(simulation.state, id);
        ColliderEditor<D>(simulation.state).destroy(id.index);
    }
};

template <int D>
struct DestroyJoint {
    static constexpr const char* name = "World::destroy";
    static constexpr int opcode = 21;
    static constexpr CallKind call_kind = CallKind::Destruction;
    JointId id;

    void apply(WorldState<D>& state) const { JointGraph<D>(state).destroy(id.index); }
};

template <int D>
struct Explode {
    static constexpr const char* name = "World::explode";
    static constexpr int opcode = 22;
    static constexpr CallKind call_kind = CallKind::Explosion;
    ExplosionDef<D> def;

    bool check(const Call& call, const WorldState<D>& state) const {
        return check_position(call, state, "position", def.position) &&
               call.in_range("radius", def.radius, 0.0f, Call::large) &&
               call.in_range("falloff", def.falloff, 0.0f, Call::large) &&
               call.within("impulse_per_area", def.impulse_per_area, Call::large) &&
               check_filter(call, state, def.filter);
    }
    void apply(Simulation<D>& simulation) const {
        const EditLock lock(simulation.lock_count);
        ExplosionDef<D> asked = def;
        asked.filter = asked_through(simulation.rules.answers, def.filter);
        explode(simulation, asked);
    }
};

template <int D>
struct SetGravity {
    static constexpr const char* name = "World::set_gravity";
    static constexpr int opcode = 23;
    Vec<D> gravity;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return call.within("gravity", gravity, Call::large);
    }
    void apply(WorldState<D>& state) const {
        if (state.settings.gravity == to_engine(gravity)) return;
        state.settings.gravity = to_engine(gravity);
        Activation<D>(state).wake_all();
    }
};

template <int D>
struct SetOrigin {
    static constexpr const char* name = "World::set_origin";
    static constexpr int opcode = 24;
    PrecisePosition<D> origin;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return check_position(call, "origin", origin);
    }
    void apply(WorldState<D>& state) const { state.settings.origin = {to_engine(origin)}; }
};

template <int D>
struct SetSubsteps {
    static constexpr const char* name = "World::set_substeps";
    static constexpr int opcode = 25;
    int substeps;

    bool check(const Call& call, const WorldState<D>& /*state*/) const { return check_substeps(call, substeps); }
    void apply(WorldState<D>& state) const { state.settings.substeps = substeps; }
};

template <int D>
struct SetThreads {
    static constexpr const char* name = "World::set_threads";
    static constexpr int opcode = unrecorded;
    static constexpr CallKind call_kind = CallKind::Unmetered;
    int threads;

    bool check(const Call& call, const WorldState<D>& /*state*/) const { return check_threads(call, threads); }
    void apply(Simulation<D>& simulation) const { simulation.workers.set_threads(threads); }
};

template <int D>
struct SetSleeping {
    static constexpr const char* name = "World::set_sleeping";
    static constexpr int opcode = 26;
    bool sleeping;

    void apply(WorldState<D>& state) const {
        if (std::exchange(state.settings.sleeping, sleeping) && !sleeping) Activation<D>(state).wake_all();
    }
};

template <int D>
struct SetImpactSpeed {
    static constexpr const char* name = "World::set_impact_speed";
    static constexpr int opcode = 27;
    float speed;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return check_impact_speed(call, "speed", speed);
    }
    void apply(WorldState<D>& state) const { state.settings.impact_speed = speed; }
};

template <int D>
struct SetProfileLevel {
    static constexpr const char* name = "World::set_profile_level";
    static constexpr int opcode = unrecorded;
    static constexpr CallKind call_kind = CallKind::Unmetered;
    ProfileLevel level;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return call.is_one_of("level", level, ProfileLevel::Detail);
    }
    void apply(Simulation<D>& simulation) const { simulation.profile_level = level; }
};

template <int D>
struct SetZoneListener {
    static constexpr const char* name = "World::set_zone_listener";
    static constexpr int opcode = unrecorded;
    static constexpr CallKind call_kind = CallKind::Unmetered;
    ZoneListener* listener;

    void apply(Simulation<D>& simulation) const { simulation.zone_listener = listener; }
};

template <int D>
struct RestoreState {
    static constexpr const char* name = "World::restore";
    static constexpr int opcode = unrecorded;
    static constexpr CallKind call_kind = CallKind::Restore;
    const SavedState<D>* saved;

    bool check(const Call& call, const WorldState<D>& state) const {
        if (saved == nullptr) return call.refuse(ErrorCode::InvalidValue, "the snapshot is empty");
        return saved->state.settings.tag == state.settings.tag ||
               call.refuse_value("the snapshot's tag", std::to_string(saved->state.settings.tag),
                                 "this world's, which is " + std::to_string(state.settings.tag));
    }
    void apply(Simulation<D>& simulation) const {
        if (simulation.recorder) simulation.recorder->add_restore(*saved);
        simulation.restore(saved->state);
    }
};

template <int D>
struct StartRecording {
    static constexpr const char* name = "World::start_recording";
    static constexpr int opcode = unrecorded;
    static constexpr CallKind call_kind = CallKind::Recording;
    RecordingDef def;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return call.in_range("keep_seconds", def.keep_seconds, tuning::min_dt, infinity);
    }
    void apply(Simulation<D>& simulation) const {
        auto recorder = std::make_shared<Recorder<D>>(simulation.state, simulation.rules, simulation.errors, def);
        if (const std::optional<Error> error = def.path.empty() ? std::nullopt : recorder->write_to(def.path)) {
            begin_call(simulation, name).refuse(error->code, error->message);
        } else {
            simulation.recorder = std::move(recorder);
        }
    }
};

template <int D>
struct StopRecording {
    static constexpr const char* name = "World::stop_recording";
    static constexpr int opcode = unrecorded;
    static constexpr CallKind call_kind = CallKind::Recording;

    std::shared_ptr<const RecordingData<D>> apply(Simulation<D>& simulation) const {
        const std::shared_ptr<Recorder<D>> recorder = std::move(simulation.recorder);
        return recorder ? recorder->copy() : nullptr;
    }
};

}  // namespace strobe::detail
