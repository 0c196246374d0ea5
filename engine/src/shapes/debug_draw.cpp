#include <strobe/debug_draw.hpp>

#include "math/convert.hpp"
#include "shapes/level.hpp"
#include "shapes/polytope.hpp"

namespace strobe {

using constants::pi;
namespace detail {
namespace {

/// Draws outlines that are given in a shape's frame.
template <int D>
class Pen {
public:
    Pen(DebugDraw<D>& target, const DrawnShape<D>& drawn)
        : target_(target), pose_(to_engine(drawn.pose)), color_(drawn.color) {}

    void ball(float radius) const {
        const Matrix<D, D> axes = Matrix<D, D>::identity() * radius;
        for (int i = 0; i < spin_axes<D>; ++i) arc(Vector<D>::Zero(), axes.col(i), axes.col((i + 1) % D), whole_turn);
        // A spoke shows a circle's rotation.
        if constexpr (D == 2) line(Vector<D>::Zero(), axes.col(0));
    }

    void capsule(const Vector<D>& a, const Vector<D>& b, float radius) const {
        const float span = length(b - a);
        const Vector<D> axis = span > 0 ? Vector<D>((b - a) / span) : Vector<D>::UnitY();
        const Matrix<D, D - 1> sides = tangents_of(axis) * radius;
        tube(a, b, sides);
        for (int i = 0; i < D - 1; ++i) {
            arc(a, sides.col(i), axis * -radius, whole_turn / 2);
            arc(b, sides.col(i), axis * radius, whole_turn / 2);
        }
    }

    void cylinder(float half_height, float radius) const {
        const Vector<D> axis = Vector<D>::UnitY();
        tube(axis * -half_height, axis * half_height, tangents_of(axis) * radius);
    }

    template <class Polytope>
    void polytope(const Polytope& shape) const {
        if constexpr (D == 2) {
            const int count = shape.vertex_count();
            for (int i = 0; i < count; ++i) line(shape.vertex(i), shape.vertex((i + 1) % count));
        } else {
            for (int i = 0; i < shape.edge_count(); ++i)
                line(shape.vertex(shape.edge(i).from), shape.vertex(shape.edge(i).to));
        }
    }

    void level(const Geometry<D>& geometry) const {
        for_each_part(geometry, local_bounds(geometry).grown(1), [&](const Part<D>& part) {
            for (std::size_t i = 0; i < Part<D>::edge_count; ++i) line(part.corners[i], part.corners[(i + 1) % D]);
        });
    }

private:
    static constexpr int whole_turn = 24;  // lines

    void line(const Vector<D>& from, const Vector<D>& to) const {
        target_.line(to_public(pose_ * from), to_public(pose_ * to), color_);
    }

    /// Starts at `center + first`, and turns towards `center + second`.
    void arc(const Vector<D>& center, const Vector<D>& first, const Vector<D>& second, int lines) const {
        Vector<D> from = center + first;
        for (int i = 1; i <= lines; ++i) {
            const SineCosine turn = sine_cosine(2 * pi / whole_turn * static_cast<float>(i));
            const Vector<D> to = center + first * turn.cosine + second * turn.sine;
            line(from, to);
            from = to;
        }
    }

    void tube(const Vector<D>& a, const Vector<D>& b, const Matrix<D, D - 1>& sides) const {
        for (int i = 0; i < D - 1; ++i) {
            line(a + sides.col(i), b + sides.col(i));
            line(a - sides.col(i), b - sides.col(i));
        }
        if constexpr (D == 3) {
            arc(a, sides.col(0), sides.col(1), whole_turn);
            arc(b, sides.col(0), sides.col(1), whole_turn);
        }
    }

    DebugDraw<D>& target_;
    Transform<D> pose_;
    Color color_;
};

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
    const detail::Pen<D> pen(*this, drawn);
    const detail::Geometry<D> geometry = detail::make_geometry(drawn.shape);
    switch (geometry.kind) {
        case ShapeKind::Ball: pen.ball(geometry.rounding); break;
        case ShapeKind::Capsule: pen.capsule(geometry.a, geometry.b, geometry.rounding); break;
        case ShapeKind::Box: pen.polytope(detail::BoxPolytope<D>{{geometry.a}}); break;
        case ShapeKind::Cylinder: pen.cylinder(geometry.a[1], geometry.a[0]); break;
        case ShapeKind::Hull:
            if (geometry.hull != nullptr) pen.polytope(*geometry.hull);
            break;
        case ShapeKind::Mesh:
        case ShapeKind::HeightField:
        case ShapeKind::Chain:
            if (geometry.level != nullptr) pen.level(geometry);
            break;
    }
}

template class DebugDraw<2>;
template class DebugDraw<3>;

}  // namespace strobe
