#pragma once

#include <strobe/debug_draw.hpp>

#include "math/convert.hpp"

namespace strobe::detail {

/// Draws lines that are given in a shape's frame.
template <int D>
class Pen {
public:
    Pen(DebugDraw<D>& target, const DrawnShape<D>& drawn)
        : target_(target), pose_(to_engine(drawn.pose)), color_(drawn.color) {}

    /// For a part, which has that pose in the shape.
    [[nodiscard]] Pen within(const Transform<D>& part) const {
        Pen pen = *this;
        pen.pose_ = pose_ * part;
        return pen;
    }

    void line(const Vector<D>& from, const Vector<D>& to) const {
        target_.line(to_public(pose_ * from), to_public(pose_ * to), color_);
    }

    /// These start at `center + first`, and turn towards `center + second`.
    void circle(const Vector<D>& center, const Vector<D>& first, const Vector<D>& second) const {
        arc(center, first, second, lines_per_turn);
    }
    void half_circle(const Vector<D>& center, const Vector<D>& first, const Vector<D>& second) const {
        arc(center, first, second, lines_per_turn / 2);
    }

    /// `sides` are radii at right angles to it, and to each other.
    void tube(const Vector<D>& a, const Vector<D>& b, const Matrix<D, D - 1>& sides) const {
        for (int i = 0; i < D - 1; ++i) {
            line(a + sides.col(i), b + sides.col(i));
            line(a - sides.col(i), b - sides.col(i));
        }
        if constexpr (D == 3) {
            circle(a, sides.col(0), sides.col(1));
            circle(b, sides.col(0), sides.col(1));
        }
    }

    template <class Polytope>
    void edges(const Polytope& shape) const {
        if constexpr (D == 2) {
            const int count = shape.vertex_count();
            for (int i = 0; i < count; ++i) line(shape.vertex(i), shape.vertex((i + 1) % count));
        } else {
            for (int i = 0; i < shape.edge_count(); ++i)
                line(shape.vertex(shape.edge(i).from), shape.vertex(shape.edge(i).to));
        }
    }

private:
    static constexpr int lines_per_turn = 24;

    void arc(const Vector<D>& center, const Vector<D>& first, const Vector<D>& second, int lines) const {
        Vector<D> from = center + first;
        for (int i = 1; i <= lines; ++i) {
            const SineCosine turn = sine_cosine(2 * pi / lines_per_turn * static_cast<float>(i));
            const Vector<D> to = center + first * turn.cosine + second * turn.sine;
            line(from, to);
            from = to;
        }
    }

    DebugDraw<D>& target_;
    Transform<D> pose_;
    Color color_;
};

}  // namespace strobe::detail
