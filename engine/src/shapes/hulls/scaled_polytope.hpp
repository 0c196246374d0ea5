#pragma once

#include <type_traits>

#include "shapes/hulls/polytope.hpp"
#include "shapes/moments.hpp"
#include "shapes/pen.hpp"
#include "shapes/ray_passage.hpp"

namespace strobe::detail {

/// A polytope that is scaled along its axes, and then grown by `rounding` in every direction.
template <int D, class Polytope>
struct ScaledPolytope {
    const Polytope& base;
    Vector<D> scale;
    float rounding;

    [[nodiscard]] Vector<D> vertex(int index) const { return base.vertex(index).cwiseProduct(scale); }
    [[nodiscard]] int vertex_count() const { return base.vertex_count(); }
    [[nodiscard]] decltype(auto) corners(int face) const requires(D == 3) { return base.corners(face); }
    /// Of the core.
    [[nodiscard]] HalfSpace<D> plane(int face) const;

    /// As `HullData::facing`. Scaling changes which face is flattest, but leaves a box's normals alone.
    [[nodiscard]] int facing(const Vector<D>& direction) const {
        if constexpr (std::is_same_v<Polytope, HullData<D>>) {
            return base.facing(direction, base.farthest(direction.cwiseProduct(scale)).index, *this);
        } else {
            return base.facing(direction);
        }
    }

    [[nodiscard]] Moments<D> moments() const;
    void cast_ray(RayPassage<D>& passage) const;
    void outline(const Pen<D>& pen) const;

private:
    /// Calls `visit(from, to, normal, other normal)` where two faces meet. In 2D that is a vertex, so `to` is `from`.
    template <class Visit>
    void for_each_ridge(const Visit& visit) const;
};

}  // namespace strobe::detail
