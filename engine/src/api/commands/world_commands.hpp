#pragma once

#include <string>

#include "api/checks.hpp"
#include "api/commands/execute.hpp"
#include "edit/body_editor.hpp"
#include "edit/collider_editor.hpp"
#include "topology/activation.hpp"

namespace strobe::detail {

inline bool check_substeps(const Call& call, int substeps) {
    return call.in_range("substeps", substeps, 1, tuning::max_substeps);
}
inline bool check_impact_speed(const Call& call, std::string_view field, float speed) {
    return call.in_range(field, speed, 1 / Call::large, infinity);
}
inline bool check_threads(const Call& call, int threads) {
    return call.in_range("threads", threads, 1, tuning::max_threads);
}

template <int D>
struct TakeStep {
    static constexpr const char* name = "World::step";
    float dt;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return call.in_range("dt", dt, 0.0f, tuning::max_dt);
    }
    void apply(Simulation<D>& simulation) const {
        const EditLock lock(simulation.lock_count);
        simulation.step(dt);
    }
};

template <int D>
struct CreateBody {
    static constexpr const char* name = "World::create_body";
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
    BodyId id;
    Shape<D> shape;
    ColliderDef<D> def;

    bool check(Call& call, const WorldState<D>& state) const {
        if (!def.name.empty()) call.set_subject("collider", no_index, def.name);
        return check_def(call, shape, def) &&
               check_role(call, make_geometry(shape), state.bodies[id.index].type, def.sensor);
    }
    ColliderId apply(WorldState<D>& state) const {
        return state.collider_id(ColliderEditor<D>(state).create(id.index, shape, def));
    }
};

template <int D>
struct DestroyBody {
    static constexpr const char* name = "World::destroy";
    BodyId id;

    void apply(Simulation<D>& simulation) const { simulation.destroy_body(id.index); }
};

template <int D>
struct DestroyCollider {
    static constexpr const char* name = "World::destroy";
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
    JointId id;

    void apply(WorldState<D>& state) const { JointGraph<D>(state).destroy(id.index); }
};

template <int D>
struct SetGravity {
    static constexpr const char* name = "World::set_gravity";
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
    PrecisePosition<D> origin;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return check_position(call, "origin", origin);
    }
    void apply(WorldState<D>& state) const { state.settings.origin = {to_engine(origin)}; }
};

template <int D>
struct SetSubsteps {
    static constexpr const char* name = "World::set_substeps";
    int substeps;

    bool check(const Call& call, const WorldState<D>& /*state*/) const { return check_substeps(call, substeps); }
    void apply(WorldState<D>& state) const { state.settings.substeps = substeps; }
};

template <int D>
struct SetThreads {
    static constexpr const char* name = "World::set_threads";
    int threads;

    bool check(const Call& call, const WorldState<D>& /*state*/) const { return check_threads(call, threads); }
    void apply(Simulation<D>& simulation) const { simulation.workers.set_threads(threads); }
};

template <int D>
struct SetSleeping {
    static constexpr const char* name = "World::set_sleeping";
    bool sleeping;

    void apply(WorldState<D>& state) const {
        if (std::exchange(state.settings.sleeping, sleeping) && !sleeping) Activation<D>(state).wake_all();
    }
};

template <int D>
struct SetImpactSpeed {
    static constexpr const char* name = "World::set_impact_speed";
    float speed;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return check_impact_speed(call, "speed", speed);
    }
    void apply(WorldState<D>& state) const { state.settings.impact_speed = speed; }
};

template <int D>
struct SetProfileLevel {
    static constexpr const char* name = "World::set_profile_level";
    ProfileLevel level;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return call.is_one_of("level", level, ProfileLevel::Detail);
    }
    void apply(Simulation<D>& simulation) const { simulation.profile_level = level; }
};

template <int D>
struct SetZoneListener {
    static constexpr const char* name = "World::set_zone_listener";
    ZoneListener* listener;

    void apply(Simulation<D>& simulation) const { simulation.zone_listener = listener; }
};

template <int D>
struct RestoreState {
    static constexpr const char* name = "World::restore";
    const WorldState<D>* saved;

    bool check(const Call& call, const WorldState<D>& state) const {
        if (saved == nullptr) return call.refuse(ErrorCode::InvalidValue, "the snapshot is empty");
        return saved->settings.tag == state.settings.tag ||
               call.refuse_value("the snapshot's tag", std::to_string(saved->settings.tag),
                                 "this world's, which is " + std::to_string(state.settings.tag));
    }
    void apply(Simulation<D>& simulation) const { simulation.restore(*saved); }
};

}  // namespace strobe::detail
