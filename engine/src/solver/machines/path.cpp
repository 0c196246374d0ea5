#include "solver/machines/path.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "math/convert.hpp"

namespace strobe::detail {
namespace {

/// Hermite's cubic over the parameter t from 0 to `span`, with the slopes that it has at its ends.
template <int D>
struct Cubic {
    Vector<D> start;
    Vector<D> linear;
    Vector<D> quadratic;
    Vector<D> cubic;

    Cubic(const Vector<D>& from, const Vector<D>& from_slope, const Vector<D>& to, const Vector<D>& to_slope,
          float span)
        : start(from), linear(from_slope) {
        const float inverse = inverse_or_zero(span);
        const Vector<D> mean_slope = (to - from) * inverse;
        quadratic = (mean_slope * 3 - from_slope * 2 - to_slope) * inverse;
        cubic = (from_slope + to_slope - mean_slope * 2) * square(inverse);
    }

    [[nodiscard]] Vector<D> position(float t) const { return start + (linear + (quadratic + cubic * t) * t) * t; }
    [[nodiscard]] Vector<D> slope(float t) const { return linear + (quadratic * 2 + cubic * (3 * t)) * t; }
    [[nodiscard]] Vector<D> second_derivative(float t) const { return quadratic * 2 + cubic * (6 * t); }
};

/// The slopes m at the points for which the curvature is continuous, with each span's chord as its parameter. With the
/// chords' lengths l and directions u before (0) and after (1) a point,
///
///     l_1 m_before + 2 (l_0 + l_1) m + l_0 m_after = 3 (l_1 u_0 + l_0 u_1)
///
/// and a free end has 2 m + m_next = 3 u. Each sweep of Gauss-Seidel at least halves the error.
template <int D>
std::vector<Vector<D>> spline_slopes(std::span<const Vec<D>> points, bool is_closed) {
    const std::size_t count = points.size();
    std::vector<Vector<D>> slopes(count, Vector<D>::Zero());
    for (int sweep = 0; sweep < 24; ++sweep) {
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t before = (i + count - 1) % count;
            const std::size_t after = (i + 1) % count;
            const Vector<D> in = to_engine(points[i]) - to_engine(points[before]);
            const Vector<D> out = to_engine(points[after]) - to_engine(points[i]);
            float share_before = length(out) / (length(in) + length(out));
            if (!is_closed && (i == 0 || after == 0)) share_before = i == 0 ? 0 : 1;
            const auto wanted = [](const Vector<D>& chord, const Vector<D>& other_slope) -> Vector<D> {
                return (direction_or<D>(chord, Vector<D>::Zero()) * 3 - other_slope) / 2;
            };
            slopes[i] = wanted(in, slopes[before]) * share_before + wanted(out, slopes[after]) * (1 - share_before);
        }
    }
    return slopes;
}

/// `rotation`, turned the short way until its x is along `tangent`.
template <int D>
Rotor<D> aimed_along(const Rotor<D>& rotation, const Vector<D>& tangent) {
    const Vector<D> x = rotation * Vector<D>(Vector<D>::UnitX());
    const Spin<D> across = cross(x, tangent);
    Spin<D> axis = Spin<D>::Constant(across[0] < 0 ? -1.0f : 1.0f);
    if constexpr (D == 3) axis = direction_or<3>(across, rotation * Vector3(Vector3::UnitY()));
    return (rotor_from_spin<D>(axis * arc_tangent(length(across), x.dot(tangent))) * rotation).normalized();
}

/// Rolls a frame towards level, upright or inverted. That fades as it gets steep, where level has no meaning.
Rotor<3> leveled(const Rotor<3>& rotation) {
    const Matrix<3, 3> axes = rotation.matrix();
    const float sign = axes(1, 1) < 0 ? -1 : 1;
    const float roll = arc_tangent(sign * axes(1, 2), sign * axes(1, 1));
    const float flatness = square(square(1 - square(axes(1, 0))));
    return rotation * rotor_from_spin<3>(Vector3::UnitX() * (roll * flatness));
}

}  // namespace

template <int D>
std::vector<Vec<D>> Path<D>::distinct_points(std::span<const Vec<D>> points, bool is_closed, float least_gap) {
    const auto are_apart = [&](const Vec<D>& a, const Vec<D>& b) {
        return detail::length(to_engine(a) - to_engine(b)) > least_gap;
    };
    std::vector<Vec<D>> kept;
    for (const Vec<D>& point : points) {
        if (kept.empty() || are_apart(point, kept.back())) kept.push_back(point);
    }
    while (is_closed && kept.size() > 1 && !are_apart(kept.front(), kept.back())) kept.pop_back();
    return kept;
}

template <int D>
Path<D>::Path(std::vector<Vec<D>> points, bool is_closed) : points_(std::move(points)), is_closed_(is_closed) {
    place_nodes();
    orient_nodes();
}

template <int D>
void Path<D>::place_nodes() {
    constexpr int nodes_per_span = 12;
    constexpr float gauss_node = 0.28867513f;  // 1 / sqrt(12)
    const std::vector<Vector<D>> slopes = spline_slopes<D>(points_, is_closed_);
    for (std::size_t i = 0; i + (is_closed_ ? 0 : 1) < points_.size(); ++i) {
        const std::size_t next = (i + 1) % points_.size();
        const Vector<D> chord = to_engine(points_[next]) - to_engine(points_[i]);
        const Cubic<D> curve(to_engine(points_[i]), slopes[i], to_engine(points_[next]), slopes[next],
                             detail::length(chord));
        const float stride = detail::length(chord) / nodes_per_span;
        for (int k = i == 0 ? 0 : 1; k <= nodes_per_span; ++k) {
            const float t = stride * static_cast<float>(k);
            const auto speed_at = [&](float offset) {
                return detail::length(curve.slope(t + stride * (offset - 0.5f)));
            };
            const auto arc = static_cast<double>(stride * (speed_at(-gauss_node) + speed_at(gauss_node)) / 2);
            nodes_.push_back({k == 0 ? 0 : nodes_.back().distance + arc, curve.position(t),
                              direction_or<D>(curve.slope(t), chord / detail::length(chord)), Rotor<D>::identity(),
                              Spin<D>::Zero()});
        }
    }
}

template <int D>
void Path<D>::orient_nodes() {
    Rotor<D> rotation = Rotor<D>::identity();
    // It starts by turning about y, so that it starts upright.
    if constexpr (D == 3)
        rotation = rotor_from_spin<3>({0, arc_tangent(-nodes_[0].tangent[2], nodes_[0].tangent[0]), 0});
    for (Node& node : nodes_) {
        rotation = aimed_along(rotation, node.tangent);
        if constexpr (D == 3) rotation = leveled(rotation);
        node.rotation = rotation;
    }
    if constexpr (D == 3) {
        // The roll by which a lap fails to close is spread over it.
        const float roll = is_closed_ ? (rotation.inverse() * nodes_[0].rotation).to_spin()[0] : 0;
        for (Node& node : nodes_)
            node.rotation =
                node.rotation * rotor_from_spin<3>({roll * static_cast<float>(node.distance / length()), 0, 0});
    }
    for (std::size_t i = 0; i + 1 < nodes_.size(); ++i) {
        nodes_[i].turn_rate = (nodes_[i + 1].rotation * nodes_[i].rotation.inverse()).to_spin() *
                              inverse_or_zero(static_cast<float>(nodes_[i + 1].distance - nodes_[i].distance));
    }
}

template <int D>
PathSample<D> Path<D>::at(double distance) const {
    if (is_closed_) distance -= length() * std::floor(distance / length());
    if (!(distance >= 0 && distance < length())) {
        const Node& end = distance < 0 ? nodes_.front() : nodes_.back();
        return {{end.position + end.tangent * static_cast<float>(distance - end.distance), end.rotation},
                end.tangent,
                Vector<D>::Zero(),
                Spin<D>::Zero()};
    }
    const Node& to = *std::ranges::upper_bound(nodes_, distance, {}, &Node::distance);
    const Node& from = *(&to - 1);
    const Cubic<D> curve(from.position, from.tangent, to.position, to.tangent,
                         static_cast<float>(to.distance - from.distance));
    const auto t = static_cast<float>(distance - from.distance);
    const Vector<D> tangent = direction_or<D>(curve.slope(t), from.tangent);
    const Vector<D> bend = curve.second_derivative(t);
    return {{curve.position(t), rotor_from_spin<D>(from.turn_rate * t) * from.rotation},
            tangent,
            bend - tangent * tangent.dot(bend),
            from.turn_rate};
}

/// Newton's method on tangent . (point - position) = 0. It overshoots in a sharp bend, and then bisects.
template <int D>
double Path<D>::descend(const Vector<D>& point, double distance) const {
    const double precision = 1e-5 * length() / static_cast<double>(nodes_.size());
    double low = is_closed_ ? distance - length() / 4 : std::numeric_limits<double>::lowest();
    double high = is_closed_ ? distance + length() / 4 : std::numeric_limits<double>::max();
    for (int i = 0; i < 20 && high - low > precision; ++i) {
        const PathSample<D> sample = at(distance);
        const Vector<D> offset = point - sample.frame.position;
        const auto stride = static_cast<double>(sample.tangent.dot(offset) / max(1 - sample.bend.dot(offset), 0.5f));
        if (!(std::abs(stride) > 100 * precision)) return distance + stride;
        (stride > 0 ? low : high) = distance;
        const bool is_bracketed = i > 2 && high - low < length() / 8;
        distance =
            !is_bracketed && distance + stride > low && distance + stride < high ? distance + stride : (low + high) / 2;
    }
    return distance;
}

template <int D>
double Path<D>::locate(const Vector<D>& point, double hint) const {
    const auto reach = static_cast<float>(length() / static_cast<double>(nodes_.size()));
    const double near = descend(point, hint);
    const bool is_within_ends =
        is_closed_ || std::abs(near - length() / 2) <= length() / 2 + static_cast<double>(reach);
    if (is_within_ends && length_squared(point - at(near).frame.position) <= square(reach)) return near;
    const Node& nearest =
        *std::ranges::min_element(nodes_, {}, [&](const Node& node) { return length_squared(point - node.position); });
    const double laps = is_closed_ ? std::round((hint - nearest.distance) / length()) : 0;
    return descend(point, nearest.distance + laps * length());
}

template class Path<2>;
template class Path<3>;

}  // namespace strobe::detail
