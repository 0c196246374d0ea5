#pragma once

#include <initializer_list>

#include "core/tuning/characters.hpp"
#include "systems/character/obstacles.hpp"
#include "systems/character/planes.hpp"

namespace strobe::detail {

/// What a slide met.
template <int D>
struct Slide {
    Planes<D> planes;
    Touch<D> last;
};

/// A character in the middle of being moved. Its stance is a copy, with places measured from where the feet began.
template <int D>
struct Mover {
    Mover(const CharacterShape<D>& own_shape, const Stance<D>& initial, const NearbyColliders<D>& nearby,
          ObstacleScratch<D>& scratch, const Tolerances& tolerances)
        : shape(own_shape),
          stance(initial),
          clearances(tolerances),
          obstacles(nearby, scratch, shape, stance, clearances) {}
    Mover(const Mover&) = delete;
    Mover& operator=(const Mover&) = delete;
    ~Mover() = default;

    /// Moves as far as `displacement` is free, and returns what it met.
    std::optional<Obstruction<D>> advance(const Vector<D>& displacement, const Exemption& exemption = {}) {
        if (length_squared(displacement) == 0) return std::nullopt;
        std::optional<Obstruction<D>> impact = obstacles.sweep(feet, displacement, exemption);
        feet += displacement * (impact ? impact->fraction : 1);
        return impact;
    }

    /// Moves by `displacement`, along whatever it meets, until `stops(touch)`.
    template <class Stops>
    Slide<D> slide_until(Vector<D> displacement, const Stops& stops, const Exemption& exemption = {}) {
        Slide<D> result;
        for (std::size_t i = 0; i < tuning::max_slides; ++i) {
            const std::optional<Obstruction<D>> impact = advance(result.planes.allowed(displacement), exemption);
            if (!impact) break;
            result.last = impact->touch;
            if (stops(impact->touch)) break;
            displacement *= 1 - impact->fraction;
            result.planes.add(impact->touch.normal);
        }
        return result;
    }
    Slide<D> slide(const Vector<D>& displacement, const Exemption& exemption = {}) {
        return slide_until(
            displacement, [](const Touch<D>&) { return false; }, exemption);
    }

    /// Gathers at once all that a move of `distance` any way, and the search for ground after it, can meet.
    void look_around(float distance) {
        const Vector<D> below = feet - shape.up * shape.snap_distance;
        obstacles.cover(shape.bounds(feet).merged(shape.bounds(below)).grown(distance));
    }

    const CharacterShape<D> shape;
    Stance<D> stance;
    const Clearances clearances;
    Obstacles<D> obstacles;
    Vector<D> feet = Vector<D>::Zero();
};

}  // namespace strobe::detail
