#pragma once

#include <strobe/world_def.hpp>

#include <functional>

#include "collision/contact_points.hpp"
#include "core/error_log.hpp"
#include "core/step_timer.hpp"
#include "state/state.hpp"

namespace strobe::detail {

/// Two materials, mixed.
template <int D>
struct Surface {
    float friction;
    float restitution;
    float rolling_resistance;
    Vector<D> velocity;  ///< At which friction carries b along a, in world axes.
};

/// Two colliders and where they meet.
template <int D>
struct ContactPair {
    Index a;
    Index b;
    const Transform<D>& pose_a;  ///< In the world. The manifold is in this frame.
    const Manifold<D>& manifold;
    const Material<D>& material_a;
};

/// What the game has asked for of contacts: filters, materials, one-way platforms and its callbacks. The narrow phase
/// and the sweep both ask here, so that they agree. Safe on many threads.
template <int D>
class ContactRules {
public:
    ContactRules(const State<D>& state, const WorldDef<D>& def, ErrorLog& errors, StepTimer& timer)
        : state_(state),
          errors_(errors),
          timer_(timer),
          filter_pair_(def.filter_pair),
          edit_contact_(def.edit_contact) {}

    /// Whether the two colliders make a pair.
    [[nodiscard]] bool admits(Index a, Index b) const {
        return state_.may_collide(a, b) && (!filter_pair_ || ask_filter(a, b));
    }

    /// Whether `other` is in the way of a character's `capsule`. Unlike in a pair, neither needs to be dynamic.
    [[nodiscard]] bool stops_character(Index capsule, Index other) const {
        const ColliderRecord<D>& a = state_.colliders[capsule];
        const ColliderRecord<D>& b = state_.colliders[other];
        return a.body != b.body && !b.is_sensor && passes(a.filter, b.filter) && !state_.are_joined(a.body, b.body) &&
               (!filter_pair_ || ask_filter(capsule, other));
    }

    /// Whether `holds` or `edit` can have anything to say.
    [[nodiscard]] bool is_special(const ColliderRecord<D>& a, const ColliderRecord<D>& b) const {
        return a.is_one_way || b.is_one_way || is_edited(a, b);
    }
    [[nodiscard]] bool is_edited(const ColliderRecord<D>& a, const ColliderRecord<D>& b) const {
        return (a.edits_contacts || b.edits_contacts) && edit_contact_;
    }

    [[nodiscard]] Surface<D> mix(const ContactPair<D>& contact_pair) const;
    /// False if a one-way collider lets the other through. `travelled` is how many of their last travels the bodies
    /// have made to get here unseen: 1 for the narrow phase, and 0 for a sweep.
    [[nodiscard]] bool holds(const ContactPair<D>& contact_pair, bool was_touching, float travelled) const;
    /// How far b may move into a before the solver stops it. A character's body cannot be pushed, so what is under its
    /// feet is let in, and the character is lifted afterwards.
    [[nodiscard]] float give(const ContactPair<D>& contact_pair) const {
        const Index character = state_.characters.owner_of(state_.colliders[contact_pair.a].body);
        if (character == no_index) return 0;
        const CharacterRecord<D>& record = state_.characters[character];
        const bool is_underfoot =
            record.collider == contact_pair.a && record.stance.ground &&
            record.shape.can_stand_on(-(contact_pair.pose_a.rotation * contact_pair.manifold.normal));
        return is_underfoot ? record.shape.radius : 0;
    }
    /// Calls the game, if the pair asks for that. False if it vetoes the contact.
    bool edit(const ContactPair<D>& contact_pair, Surface<D>& surface) const;

private:
    [[nodiscard]] bool ask_filter(Index a, Index b) const;

    const State<D>& state_;
    ErrorLog& errors_;
    StepTimer& timer_;
    std::function<bool(const ColliderPair&)> filter_pair_;
    std::function<void(ContactEdit<D>&)> edit_contact_;
};

}  // namespace strobe::detail
