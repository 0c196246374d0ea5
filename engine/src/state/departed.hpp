#pragma once

#include <string_view>

#include "shapes/kinds.hpp"
#include "state/state.hpp"

namespace strobe::detail {

/// What the profiler needs to know of a body.
struct BodyFacts {
    BodyId id;
    bool is_dynamic;
    Name name;

    template <int D>
    static BodyFacts of(const State<D>& state, Index body) {
        return {state.body_id(body), state.bodies[body].is_dynamic(), state.bodies[body].name};
    }
};

struct ColliderFacts {
    ColliderId id;
    Index body;
    ShapeKind kind;
    bool is_sensor;
    bool edits_contacts;
    Index corner_count;
    Name name;

    template <int D>
    static ColliderFacts of(const State<D>& state, Index collider) {
        const ColliderRecord<D>& record = state.colliders[collider];
        const Geometry<D>& geometry = record.geometry;
        const int corners = visit_shape(geometry, [](const auto& shape) { return shape.corner_count(); });
        return {state.collider_id(collider), record.body, geometry.kind, record.is_sensor, record.edits_contacts,
                static_cast<Index>(corners), record.name};
    }
};

/// The bodies and colliders that were destroyed since the last step, which may well be what made it slow: a game
/// removes its bullets before it asks what was expensive.
class Departed {
public:
    explicit Departed(Memory& memory) : bodies_(memory), colliders_(memory), names_(memory) {}

    /// These are called just before the object is destroyed.
    template <int D>
    void add(const State<D>& state, BodyId id) {
        state.for_each_collider(id.index, [&](Index collider) { add(state, state.collider_id(collider)); });
        keep(bodies_, BodyFacts::of(state, id.index), state.names);
    }
    template <int D>
    void add(const State<D>& state, ColliderId id) {
        keep(colliders_, ColliderFacts::of(state, id.index), state.names);
    }
    void clear() {
        forget(bodies_);
        forget(colliders_);
    }

    /// Null if what the step knew by that index is still there.
    [[nodiscard]] const BodyFacts* body(Index index) const { return bodies_.find(index); }
    [[nodiscard]] const ColliderFacts* collider(Index index) const { return colliders_.find(index); }
    [[nodiscard]] const Names& names() const { return names_; }

private:
    template <class Facts>
    struct Roll {
        explicit Roll(Memory& memory) : facts(memory), places(memory) {}

        [[nodiscard]] const Facts* find(Index index) const {
            return index < places.size() && places[index] != no_index ? &facts[places[index]] : nullptr;
        }

        Array<Facts> facts;
        Array<Index> places;  ///< In `facts`, by the object's index.
    };

    template <class Facts>
    void keep(Roll<Facts>& roll, Facts facts, const Names& names) {
        // A later holder of the index was not in the step.
        if (roll.find(facts.id.index) != nullptr) return;
        facts.name = names_.add(names[facts.name]);
        roll.places.grow_to(facts.id.index + 1, no_index);
        roll.places[facts.id.index] = roll.facts.size();
        roll.facts.push_back(facts);
    }
    template <class Facts>
    void forget(Roll<Facts>& roll) {
        for (const Facts& facts : roll.facts) {
            roll.places[facts.id.index] = no_index;
            names_.remove(facts.name);
        }
        roll.facts.clear();
    }

    Roll<BodyFacts> bodies_;
    Roll<ColliderFacts> colliders_;
    Names names_;
};

}  // namespace strobe::detail
