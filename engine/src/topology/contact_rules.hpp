#pragma once

#include <strobe/world_def.hpp>

#include <functional>
#include <optional>

#include "collision/contact_points.hpp"
#include "core/errors/error_log.hpp"
#include "core/timing/step_timer.hpp"
#include "state/state.hpp"
#include "topology/callback_answers.hpp"
#include "topology/contact_pair.hpp"

namespace strobe::detail {

/// Two materials, mixed.
template <int D>
struct Surface {
    float friction;
    float restitution;
    float rolling_resistance;
    float static_friction;  ///< It counts only if it is the greater.
    Vector<D> velocity;     ///< At which friction carries b along a, in world axes.
};

/// The coefficient of `own`, whose rule is the default, on `other`.
template <int D>
float mixed_friction(float own, const Material<D>& other);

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

    mutable CallbackAnswers<D> answers;
    [[nodiscard]] bool has_filter_pair() const { return static_cast<bool>(filter_pair_); }
    [[nodiscard]] bool has_edit_contact() const { return static_cast<bool>(edit_contact_); }

    /// Whether the two colliders make a pair. `call_count` is raised if it comes to asking the game.
    [[nodiscard]] bool admits(Index a, Index b, Index* call_count = nullptr) const {
        if (!state_.may_collide(a, b)) return false;
        if (call_count != nullptr) ++*call_count;
        return game_admits(a, b);
    }
    /// By `WorldDef::filter_pair` alone.
    [[nodiscard]] bool game_admits(Index a, Index b) const { return !filter_pair_ || ask_filter(a, b); }

    /// Whether `other` is in the way of a collider that the game moves itself. Unlike in a pair, neither needs to be
    /// dynamic.
    [[nodiscard]] bool obstructs(Index other, Index moved) const {
        const ColliderRecord<D>& a = state_.colliders[moved];
        const ColliderRecord<D>& b = state_.colliders[other];
        return a.body != b.body && !b.is_sensor && state_.colliders.pass_filters(a, b) &&
               !state_.are_joined(a.body, b.body) && game_admits(moved, other);
    }

    /// Whether a one-way platform or the game may let the two pass.
    [[nodiscard]] bool is_special(const ColliderRecord<D>& a, const ColliderRecord<D>& b) const {
        return a.is_one_way || b.is_one_way || is_edited(a, b);
    }
    [[nodiscard]] bool is_edited(const ColliderRecord<D>& a, const ColliderRecord<D>& b) const {
        return (a.edits_contacts || b.edits_contacts) && edit_contact_;
    }

    /// Mixes the materials, and asks one-way platforms and the game. Empty if either lets the two pass. The last two
    /// arguments are as for `one_way_holds`.
    [[nodiscard]] std::optional<Surface<D>> surface_of(const ContactPair<D>& contact_pair, bool was_touching,
                                                       float travelled) const;
    /// The same for a touch that has no pair, such as a character's, and without the one-way rule. `normal` is
    /// from a to b, in the world's axes.
    [[nodiscard]] std::optional<Surface<D>> edited_surface(Index a, Index b, Index part, const WorldPoint<D>& point,
                                                           const Vector<D>& normal, float separation) const;

private:
    [[nodiscard]] Surface<D> mix(const ContactPair<D>& contact_pair) const;
    /// Calls the game, if the pair asks for that. False if it vetoes the contact.
    bool edit(const ContactPair<D>& contact_pair, Surface<D>& surface) const;
    [[nodiscard]] Answer<D> ask_edit(const ContactPair<D>& contact_pair, const Surface<D>& surface) const;
    [[nodiscard]] bool ask_filter(Index a, Index b) const;

    const State<D>& state_;
    ErrorLog& errors_;
    StepTimer& timer_;
    std::function<bool(const ColliderPair&)> filter_pair_;
    std::function<void(ContactEdit<D>&)> edit_contact_;
};

}  // namespace strobe::detail
