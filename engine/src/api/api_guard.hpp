#pragma once

// The way in for every public call. It sees that the world exists, that the id is live, and for an edit that no
// callback is running. If not, it reports the misuse and returns a neutral value.

#include <type_traits>

#include "core/errors/call.hpp"
#include "core/float_mode.hpp"
#include "edit/checks.hpp"
#include "simulation/simulation.hpp"

namespace strobe::detail {

constexpr const char* kind_name(BodyId /*id*/) {
    return "body";
}
constexpr const char* kind_name(ColliderId /*id*/) {
    return "collider";
}
constexpr const char* kind_name(CharacterId /*id*/) {
    return "character";
}
constexpr const char* kind_name(VehicleId /*id*/) {
    return "vehicle";
}
constexpr const char* kind_name(RagdollId /*id*/) {
    return "ragdoll";
}
constexpr const char* kind_name(JointId /*id*/) {
    return "joint";
}

template <int D>
Name name_of(const WorldState<D>& state, BodyId id) {
    return state.bodies[id.index].name;
}
template <int D>
Name name_of(const WorldState<D>& state, ColliderId id) {
    return state.colliders[id.index].name;
}

template <int D>
Name name_of(const WorldState<D>& state, JointId id) {
    return state.joints[id.index].name;
}
template <int D>
Name name_of(const WorldState<D>& state, CharacterId id) {
    return state.bodies[state.characters[id.index].body].name;
}

template <int D>
Name name_of(const WorldState<D>& state, VehicleId id) {
    return state.bodies[state.vehicles[id.index].body].name;
}
template <int D>
Name name_of(const WorldState<D>& state, RagdollId id) {
    return state.bodies[state.ragdolls[id.index].body].name;
}

template <int D>
Call begin_call(const Simulation<D>& simulation, const char* name) {
    return {simulation.errors, simulation.state.settings.tolerances, name};
}

template <int D, class Kind>
bool check_id(const Call& call, const WorldState<D>& state, Id<Kind> id,
              std::string_view field = kind_name(Id<Kind>{})) {
    return state.contains(id) || call.refuse_id(field, id.index, id.generation, id.tag, state.settings.tag);
}

/// Checks `id`, and names its object in any later error.
template <int D, class Kind>
STROBE_NOINLINE bool take_subject(Call& call, const WorldState<D>& state, Id<Kind> id) {
    if (!check_id(call, state, id)) return false;
    call.set_subject(kind_name(id), id.index, state.names[name_of(state, id)]);
    return true;
}

template <int D>
STROBE_NOINLINE bool check_unlocked(const Call& call, const Simulation<D>& simulation) {
    return (simulation.lock_count == 0 && !simulation.errors.in_handler()) ||
           call.refuse(ErrorCode::WorldLocked, "the world cannot be changed from inside one of its callbacks");
}

/// For the edits that would take a character's body or capsule out of its hands.
template <int D>
bool check_not_owned(const Call& call, const WorldState<D>& state, BodyId id) {
    return !state.characters.owns(id.index) ||
           call.refuse(ErrorCode::WrongKind, "the body is a character's, which only Character::move moves");
}
template <int D>
bool check_not_owned(const Call& call, const WorldState<D>& state, ColliderId id) {
    const Index character = state.characters.owner_of(state.colliders[id.index].body);
    return character == no_index || state.characters[character].collider != id.index ||
           call.refuse(ErrorCode::WrongKind, "the collider is a character's capsule: change the character instead");
}

/// For calls that read what other threads may be writing while a step calls the game.
template <int D>
bool check_between_steps(const Simulation<D>& simulation, const char* name) {
    return !simulation.is_stepping ||
           begin_call(simulation, name).refuse(ErrorCode::WorldLocked, "this cannot be called in the middle of a step");
}

/// Refuses edits while it lives.
class EditLock {
public:
    explicit EditLock(std::atomic<int>& count) : count_(count) { ++count_; }
    EditLock(const EditLock&) = delete;
    EditLock& operator=(const EditLock&) = delete;
    ~EditLock() { --count_; }

private:
    std::atomic<int>& count_;
};

/// Returns `get(state)`, which only copies.
template <int D, class Kind, class Get>
auto read(const Simulation<D>* simulation, Id<Kind> id, const char* name, const Get& get) {
    using Value = std::invoke_result_t<Get, const WorldState<D>&>;
    if (simulation == nullptr || !check_id(begin_call(*simulation, name), simulation->state, id)) return Value();
    return get(simulation->state);
}

/// Returns the point or pose that `get(state)` gives, measured from the origin.
template <int D, class Kind, class Get>
auto read_place(const Simulation<D>* simulation, Id<Kind> id, const char* name, const Get& get) {
    return read(simulation, id, name, [&](const WorldState<D>& state) {
        return in_engine_mode([&] { return state.settings.origin.to_game(get(state)); });
    });
}

/// Returns `get(call, state)`, in the engine's floating-point mode.
template <int D, class Kind, class Get>
auto compute(const Simulation<D>* simulation, Id<Kind> id, const char* name, const Get& get) {
    using Value = std::invoke_result_t<Get, const Call&, const WorldState<D>&>;
    if (simulation == nullptr) return Value();
    Call call = begin_call(*simulation, name);
    if (!take_subject(call, simulation->state, id)) return Value();
    return in_engine_mode([&] { return get(call, simulation->state); });
}

}  // namespace strobe::detail
