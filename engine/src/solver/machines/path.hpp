#pragma once

#include <strobe/math.hpp>

#include <span>
#include <vector>

#include "math/transform.hpp"

namespace strobe::detail {

/// A curve at the distance s along it.
template <int D>
struct PathSample {
    Transform<D> frame;  ///< Its x is about along the curve, and in 3D it stays upright where the curve allows.
    Vector<D> tangent;   ///< Of unit length.
    Vector<D> bend;      ///< d tangent / ds
    Spin<D> turn_rate;   ///< Of the frame, in radians per unit of s.
};

/// A cubic spline through points, by arc length. An open one goes on straight beyond its ends.
template <int D>
class Path {
public:
    /// The points without those that repeat the one before, or on a closed path the first.
    static std::vector<Vec<D>> distinct_points(std::span<const Vec<D>> points, bool is_closed, float least_gap);

    /// There must be two `points`, or three if it is closed, and they must be distinct.
    Path(std::vector<Vec<D>> points, bool is_closed);

    [[nodiscard]] std::span<const Vec<D>> points() const { return points_; }
    [[nodiscard]] bool is_closed() const { return is_closed_; }
    [[nodiscard]] double length() const { return nodes_.back().distance; }

    [[nodiscard]] PathSample<D> at(double distance) const;
    /// The distance of the place that is nearest to `point`, near to `hint`. If `point` is far from the curve there,
    /// all of it is searched.
    [[nodiscard]] double locate(const Vector<D>& point, double hint) const;

private:
    struct Node {
        double distance;
        Vector<D> position;
        Vector<D> tangent;
        Rotor<D> rotation;
        Spin<D> turn_rate;  ///< Up to the next.
    };

    void place_nodes();
    void orient_nodes();
    [[nodiscard]] double descend(const Vector<D>& point, double distance) const;

    std::vector<Vec<D>> points_;
    bool is_closed_;
    std::vector<Node> nodes_;  ///< Several to each span. On a closed path the last is where the first is.
};

}  // namespace strobe::detail
