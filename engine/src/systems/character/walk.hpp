#pragma once

// A character's own motion.

#include <array>
#include <span>

#include "core/tuning/characters.hpp"
#include "systems/character/mover.hpp"

namespace strobe::detail {

/// What stopped a horizontal motion.
template <int D>
class Walls {
public:
    /// There is room for `max_slides`.
    void add(const Touch<D>& wall) { touches_[count_++] = wall; }
    [[nodiscard]] std::span<const Touch<D>> touches() const { return {touches_.data(), count_}; }

private:
    std::array<Touch<D>, tuning::max_slides> touches_;
    std::size_t count_ = 0;
};

/// Moves by `velocity` for `dt` seconds, and brings the stance up to date. Returns the walls that it ended against.
template <int D>
Walls<D> move_character(Mover<D>& mover, const Vector<D>& velocity, float dt);

/// Goes along the ground that it stands on, as on a conveyor.
template <int D>
void convey(Mover<D>& mover, const Vector<D>& displacement);

}  // namespace strobe::detail
