#pragma once

// A slow and simple model of the shapes, made from the public API alone, to check the engine against.

#include <gtest/gtest.h>
#include <strobe/shapes.hpp>

#include <algorithm>
#include <cmath>
#include <type_traits>
#include <vector>

#include "engine/math/random.hpp"
#include "math/convert.hpp"
#include "shapes/shape.hpp"

namespace strobe::detail {

using Dimensions = testing::Types<std::integral_constant<int, 2>, std::integral_constant<int, 3>>;

template <int D>
std::vector<ShapeKind> shape_kinds() {
    std::vector kinds{ShapeKind::Ball, ShapeKind::Capsule, ShapeKind::Box, ShapeKind::Hull};
    if (D == 3) kinds.insert(kinds.end(), {ShapeKind::Cylinder, ShapeKind::Cone});
    return kinds;
}

template <int D>
std::vector<Vec<D>> box_corners(const Vector<D>& half) {
    std::vector<Vec<D>> corners(1U << D);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        for (int axis = 0; axis < D; ++axis) corners[i][axis] = (i >> axis & 1) != 0 ? half[axis] : -half[axis];
    }
    return corners;
}

/// From a fifth of `size` to the whole of it in reach.
template <int D>
Shape<D> random_shape(ShapeKind kind, Random& random, float size = 1) {
    const Vector<D> extents = random.vector<D>(0.2f, 1) * size;
    if (kind == ShapeKind::Ball) return Ball<D>{extents[0]};
    if (kind == ShapeKind::Box) return Box<D>{to_public(extents)};
    if (kind == ShapeKind::Capsule) {
        return Capsule<D>{to_public(random.vector<D>(-size, size) / 2), to_public(random.vector<D>(-size, size) / 2),
                          extents[0] / 2};
    }
    if constexpr (D == 3) {
        if (kind == ShapeKind::Cylinder) return Cylinder{extents[0], extents[1]};
        if (kind == ShapeKind::Cone) return Cone{extents[0], extents[1]};
    }
    std::vector<Vec<D>> points(static_cast<std::size_t>(6 + random.below(random.below(4) == 0 ? 36 : 8)));
    for (Vec<D>& point : points) point = to_public(random.direction<D>().cwiseProduct(extents));
    return *Hull<D>::from_points(points);
}

/// A shape in a pose: the hull of some corners, a cylinder or a cone, with a rounding around it.
template <int D>
class Solid {
public:
    Solid(const Shape<D>& shape, const Transform<D>& pose) : pose_(pose) {
        if (const auto* ball = shape.template get_if<Ball<D>>()) {
            rounding_ = ball->radius;
            add_segment(Vector<D>::Zero(), Vector<D>::Zero());
        } else if (const auto* capsule = shape.template get_if<Capsule<D>>()) {
            rounding_ = capsule->radius;
            add_segment(to_engine(capsule->a), to_engine(capsule->b));
        } else if (const auto* box = shape.template get_if<Box<D>>()) {
            add_hull(*Hull<D>::from_points(box_corners<D>(to_engine(box->half_extents))));
        } else if (const auto* hull = shape.template get_if<Hull<D>>()) {
            add_hull(*hull);
        } else if (const auto* cylinder = shape.template get_if<Cylinder>()) {
            cylinder_radius_ = cylinder->radius;
            add_segment(Vector<D>::UnitY() * -cylinder->half_height, Vector<D>::UnitY() * cylinder->half_height);
            normals_.push_back(Vector<D>::UnitY());
        } else if (const auto* cone = shape.template get_if<Cone>()) {
            cone_radius_ = cone->radius;
            add_segment(Vector<D>::UnitY() * -cone->half_height, Vector<D>::UnitY() * cone->half_height);
            normals_.push_back(Vector<D>::UnitY());
        }
    }

    [[nodiscard]] const Transform<D>& pose() const { return pose_; }
    void move_to(const Transform<D>& pose) { pose_ = pose; }

    /// How far the solid reaches along a unit vector.
    [[nodiscard]] float extent(const Vector<D>& direction) const {
        const Vector<D> local = pose_.rotation.inverse() * direction;
        float reach = -infinity;
        for (const Vector<D>& corner : corners_) reach = std::max(reach, corner.dot(local));
        reach = std::max(reach, corners_[0].dot(local) + cone_radius_ * std::hypot(local[0], local[D - 1]));
        return reach + rounding_ + cylinder_radius_ * std::hypot(local[0], local[D - 1]) +
               direction.dot(pose_.position);
    }

    /// Negative inside. Beyond a polytope's edge it is the height above a face, which is less than the distance.
    [[nodiscard]] float height_of(const Vector<D>& point) const {
        const Vector<D> local = pose_.to_local(point);
        if (cylinder_radius_ > 0)
            return std::max(std::hypot(local[0], local[D - 1]) - cylinder_radius_, std::abs(local[1]) - corners_[1][1]);
        if (cone_radius_ > 0) {
            const float half_height = corners_[1][1];
            const float beyond_side =
                2 * half_height * std::hypot(local[0], local[D - 1]) + cone_radius_ * (local[1] - half_height);
            return std::max(beyond_side / std::hypot(2 * half_height, cone_radius_), -half_height - local[1]);
        }
        if (rounding_ > 0) {
            const Vector<D> span = corners_[1] - corners_[0];
            const float t = std::clamp(span.dot(local - corners_[0]) / (span.squaredNorm() + 1e-30f), 0.0f, 1.0f);
            return (local - corners_[0] - span * t).norm() - rounding_;
        }
        float height = -infinity;
        for (std::size_t i = 0; i < normals_.size(); ++i)
            height = std::max(height, normals_[i].dot(local) - offsets_[i]);
        return height;
    }

    /// The room between the solids along a unit vector from this one to `other`.
    [[nodiscard]] float separation(const Solid& other, const Vector<D>& direction) const {
        return -other.extent(-direction) - extent(direction);
    }

    /// The greatest separation along any face normal or cross product of edges: for polytopes that overlap, minus the
    /// depth, and otherwise a lower bound on the signed distance.
    [[nodiscard]] float best_axis_separation(const Solid& other) const {
        float best = -infinity;
        const auto consider = [&](const Vector<D>& axis) {
            if (axis.norm() < 1e-4f) return;
            best = std::max({best, separation(other, axis.normalized()), separation(other, -axis.normalized())});
        };
        consider(Vector<D>::UnitX());
        for (const Solid* solid : {this, &other}) {
            for (const Vector<D>& normal : solid->normals_) consider(solid->pose_.rotation * normal);
        }
        if constexpr (D == 3) {
            for (const Vector3& own : edges_) {
                for (const Vector3& edge : other.edges_)
                    consider(cross(pose_.rotation * own, other.pose_.rotation * edge));
            }
        }
        return best;
    }

private:
    void add_segment(const Vector<D>& from, const Vector<D>& to) {
        corners_ = {from, to};
        edges_.push_back((to - from).normalized());
        if constexpr (D == 2) normals_.push_back(perpendicular(edges_.back()));
    }

    void add_hull(const Hull<D>& hull) {
        for (const Vec<D>& vertex : hull.vertices()) corners_.push_back(to_engine(vertex));
        for (int i = 0; i < hull.face_count(); ++i) {
            const auto face = hull.face(i);
            const auto corner = [&](std::size_t k) {
                return Vector<D, double>(corners_[face[k % face.size()]].template cast<double>());
            };
            Vector<D, double> normal = Vector<D, double>::Zero();
            if constexpr (D == 2) {
                normal = perpendicular<double>(corner(0) - corner(1));
            } else {
                for (std::size_t k = 0; k < face.size(); ++k) {
                    normal += cross(corner(k) - corner(0), corner(k + 1) - corner(0));
                    if (face[k] < face[(k + 1) % face.size()])
                        edges_.push_back((corner(k + 1) - corner(k)).normalized().template cast<float>());
                }
            }
            normals_.push_back(normal.normalized().template cast<float>());
            offsets_.push_back(normals_.back().dot(corners_[face[0]]));
        }
    }

    Transform<D> pose_;
    std::vector<Vector<D>> corners_;
    std::vector<Vector<D>> edges_;
    std::vector<Vector<D>> normals_;
    std::vector<float> offsets_;
    float rounding_ = 0;
    float cylinder_radius_ = 0;
    float cone_radius_ = 0;
};

}  // namespace strobe::detail
