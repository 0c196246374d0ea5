#include <strobe/debug_draw.hpp>

#include "shapes/kinds.hpp"
#include "shapes/shape.hpp"

namespace strobe {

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
    const detail::Pen<D> pen(*this, drawn);
    detail::visit_shape(detail::make_geometry(drawn.shape), [&](const auto& kind) { kind.outline(pen); });
}

template class DebugDraw<2>;
template class DebugDraw<3>;

}  // namespace strobe
