#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/errors/assert.hpp"
#include "shapes/hulls/polytope.hpp"
#include "shapes/placement.hpp"

namespace strobe::detail {

/// An id for what two features make together. Equal ids for different features only spoil a warm start.
constexpr std::uint32_t combined_feature(std::uint32_t a, std::uint32_t b) {
    return (a + 1) * 0x9e3779b1U ^ (b + 1) * 0x85ebca6bU;
}

/// A point, a segment or a convex polygon that planes cut down. Each corner keeps an id that says how it came to be.
template <int D>
class Outline {
public:
    struct Corner {
        Vector<D> position;
        std::uint32_t id;
        std::uint32_t edge_id;  ///< Of the edge that leaves it.
    };

    // The corners are left unset: clearing them would cost more than a collision does.
    Outline() {}  // NOLINT(modernize-use-equals-default)

    void clear() { count_ = 0; }
    void add(const Vector<D>& position, std::uint32_t id) {
        STROBE_ASSERT(count_ < capacity);
        buffers_[current_][count_++] = {position, id, id};
    }
    /// Adds the face of a polytope that lies towards `direction`. The ids are those of its vertices.
    template <class Polytope>
    void add_face(const Polytope& shape, const Vector<D>& direction) {
        const int face = shape.facing(direction);
        if constexpr (D == 2) {
            for (const int vertex : {face, face + 1 < shape.vertex_count() ? face + 1 : 0})
                add(shape.vertex(vertex), static_cast<std::uint32_t>(vertex));
        } else {
            for (const std::uint32_t vertex : shape.corners(face)) add(shape.vertex(static_cast<int>(vertex)), vertex);
        }
    }
    void move_by(const Placement<D>& frame) {
        for (Corner& corner : std::span(buffers_[current_]).first(count_)) corner.position = frame * corner.position;
    }
    [[nodiscard]] std::span<const Corner> corners() const { return {buffers_[current_].data(), count_}; }

    /// Keeps what is no higher than `margin` above `plane`, by Sutherland and Hodgman's method.
    void clip(const HalfSpace<D>& plane, float margin, std::uint32_t plane_id) {
        if (count_ == 0) return;
        const std::span<const Corner> old = corners();
        current_ = 1 - current_;
        Buffer& kept = buffers_[current_];
        std::size_t count = 0;
        const Corner* from = &old.back();
        float from_height = plane.height_of(from->position) - margin;
        for (const Corner& to : old) {
            const float to_height = plane.height_of(to.position) - margin;
            // A segment has one edge, and not another that leads back.
            const bool is_edge = old.size() > 2 || &to != old.data();
            if ((from_height > 0) != (to_height > 0) && is_edge && count < capacity) {
                const float share = from_height / (from_height - to_height);
                kept[count++] = {from->position + (to.position - from->position) * share,
                                 combined_feature(from->edge_id, plane_id),
                                 to_height > 0 && old.size() > 2 ? plane_id : from->edge_id};
            }
            if (to_height <= 0 && count < capacity) kept[count++] = to;
            from = &to;
            from_height = to_height;
        }
        count_ = count;
    }

private:
    /// A hull's face and a triangle have no more sides together.
    static constexpr std::size_t capacity = D == 2 ? 2 : std::size_t{max_hull_vertices} + 8;
    using Buffer = std::array<Corner, capacity>;

    std::array<Buffer, 2> buffers_;
    std::size_t current_ = 0;
    std::size_t count_ = 0;
};

/// The box around a convex shape's core.
template <class Convex, int D>
Aabb<D> bounds_by_support(const Convex& shape, const Transform<D>& pose) {
    const Matrix<D, D> axes = pose.rotation.matrix();
    const auto reach = [&](const Vector<D>& direction) { return direction.dot(shape.support(direction)); };
    return {pose.position - Vector<D>::from([&](int i) { return reach(-axes.row(i)); }),
            pose.position + Vector<D>::from([&](int i) { return reach(axes.row(i)); })};
}

/// The width of a 2D shape's core, seen along the unit vector `view`.
template <class Convex>
float projected_width(const Convex& shape, const Vector2& view) {
    const Vector2 across = perpendicular(view);
    return across.dot(shape.support(across)) + (-across).dot(shape.support(-across));
}

}  // namespace strobe::detail
