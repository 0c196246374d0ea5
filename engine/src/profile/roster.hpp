#pragma once

#include <string_view>

#include "state/departed.hpp"

namespace strobe::detail {

/// The bodies and colliders as the last step knew them, those destroyed since included.
template <int D>
class Roster {
public:
    Roster(const State<D>& state, const Departed& departed) : state_(state), departed_(departed) {}

    [[nodiscard]] BodyFacts body(Index index) const {
        const BodyFacts* facts = departed_.body(index);
        return facts != nullptr ? *facts : BodyFacts::of(state_, index);
    }
    [[nodiscard]] ColliderFacts collider(Index index) const {
        const ColliderFacts* facts = departed_.collider(index);
        return facts != nullptr ? *facts : ColliderFacts::of(state_, index);
    }
    [[nodiscard]] std::string_view body_name(Index index) const {
        return (departed_.body(index) != nullptr ? departed_.names() : state_.names)[body(index).name];
    }
    /// Its body's, if it has none.
    [[nodiscard]] std::string_view collider_name(Index index) const {
        const ColliderFacts facts = collider(index);
        if (facts.name.is_empty()) return body_name(facts.body);
        return (departed_.collider(index) != nullptr ? departed_.names() : state_.names)[facts.name];
    }

private:
    const State<D>& state_;
    const Departed& departed_;
};

}  // namespace strobe::detail
