#include <strobe/debug_draw.hpp>

#include "shapes/composites/convex_parts.hpp"
#include "shapes/kinds.hpp"
#include "shapes/shape.hpp"

namespace strobe {
namespace detail {
namespace {

template <int D>
void draw_outline(const Geometry<D>& geometry, const Pen<D>& pen) {
    visit_shape(geometry, [&](const auto& kind) {
        if constexpr (requires { kind.outline(pen); }) {
            kind.outline(pen);
        } else if (geometry.composite() != nullptr) {
            for_each_convex_part(
                geometry, [&](const ConvexPart<D>& part) { draw_outline(part.geometry, pen.within(part.pose)); });
        }
    });
}

}  // namespace
}  // namespace detail

template <int D>
void DebugDraw<D>::point(const Position<D>& at, float size, Color color) {
    for (int axis = 0; axis < D; ++axis) {
        Position<D> from = at;
        Position<D> to = at;
        from[axis] -= size / 2;
        to[axis] += size / 2;
        line(from, to, color);
    }
}

template <int D>
void DebugDraw<D>::shape(const DrawnShape<D>& drawn) {
    detail::draw_outline(detail::make_geometry(drawn.shape), detail::Pen<D>(*this, drawn));
}

template class DebugDraw<2>;
template class DebugDraw<3>;

}  // namespace strobe
