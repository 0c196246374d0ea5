#pragma once

// Shapes with flat faces. `HullData` stores its features and the box types compute theirs, behind the same functions,
// so that a collision routine is written once for all of them. In 2D, face i runs from vertex i to the next.

#include <strobe/shapes.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "shapes/geometry.hpp"
#include "shapes/quads.hpp"

namespace strobe::detail {

inline constexpr int max_hull_vertices = Hull3::max_vertices;
// Euler's formula, for a surface of triangles.
inline constexpr int max_hull_faces = 2 * max_hull_vertices - 4;
inline constexpr int max_hull_edges = 3 * max_hull_vertices - 6;

template <int D, class T = float>
struct HalfSpace {
    Vector<D, T> normal;  ///< Outward.
    T offset;

    [[nodiscard]] T height_of(const Vector<D, T>& point) const { return normal.dot(point) - offset; }
};

/// An edge of a polyhedron: its two vertices, and the two faces that meet there.
struct Edge {
    std::uint8_t from;
    std::uint8_t to;
    std::uint8_t left;
    std::uint8_t right;
};

/// The geometry of four edges.
struct EdgeQuad {
    Vector<3, Quad> start;
    Vector<3, Quad> direction;  ///< Of unit length.
    Quad length;
    Vector<3, Quad> left_normal;
    Vector<3, Quad> right_normal;
};

/// Lists of differing lengths, stored end to end.
template <class T>
struct Lists {
    std::vector<T> items;
    std::vector<std::uint32_t> starts{0};

    void end_list() { starts.push_back(static_cast<std::uint32_t>(items.size())); }
    std::span<const T> operator[](int list) const {
        const auto i = static_cast<std::size_t>(list);
        return {items.data() + starts[i], starts[i + 1] - starts[i]};
    }
};

template <int D>
struct HullData {
    std::vector<Vec<D>> source;  ///< No more than `max_hull_vertices` points, from which the builder makes just this.
    std::vector<Vec<D>> vertices;
    /// No vertex is above any plane, even where a merged face is not quite flat.
    std::vector<HalfSpace<D>> planes;
    Lists<std::uint32_t> face_corners;
    // The last quad of each kind is padded with copies of the last element.
    std::vector<Vector<D, Quad>> vertex_quads;
    std::vector<HalfSpace<D, Quad>> plane_quads;

    // In 3D only.
    Lists<HalfSpace<D>> face_sides;
    std::vector<float> face_bluntness;
    std::vector<Edge> edges;
    std::vector<EdgeQuad> edge_quads;
    Lists<std::uint16_t> vertex_edges;

    std::uint64_t digest = 0;  ///< A hash of the vertices.
    float volume = 0;
    Symmetric<spin_axes<D>> inertia_per_mass;
    InnerBall<D> ball;  ///< About the centre of mass.

    [[nodiscard]] int vertex_count() const { return static_cast<int>(vertices.size()); }
    [[nodiscard]] int face_count() const { return static_cast<int>(planes.size()); }
    [[nodiscard]] int edge_count() const { return static_cast<int>(edges.size()); }
    [[nodiscard]] Vector<D> vertex(int index) const {
        const Vec<D>& v = vertices[static_cast<std::size_t>(index)];
        if constexpr (D == 2) {
            return {v.x, v.y};
        } else {
            return {v.x, v.y, v.z};
        }
    }
    [[nodiscard]] const HalfSpace<D>& plane(int face) const { return planes[static_cast<std::size_t>(face)]; }
    [[nodiscard]] const HalfSpace<D, Quad>& plane_quad(int q) const { return plane_quads[static_cast<std::size_t>(q)]; }
    [[nodiscard]] Edge edge(int index) const { return edges[static_cast<std::size_t>(index)]; }
    [[nodiscard]] const EdgeQuad& edge_quad(int q) const { return edge_quads[static_cast<std::size_t>(q)]; }
    [[nodiscard]] std::span<const std::uint32_t> corners(int face) const { return face_corners[face]; }
    /// The plane at right angles to a face, through its edge from `corner` to the next.
    [[nodiscard]] const HalfSpace<D>& side(int face, std::size_t corner) const { return face_sides[face][corner]; }
    /// The share of a margin by which a face's sides may move out, if its sharpest corner is to move two at most.
    [[nodiscard]] float bluntness(int face) const { return face_bluntness[static_cast<std::size_t>(face)]; }
    [[nodiscard]] InnerBall<D> inner() const { return ball; }

    /// The vertex farthest along `direction`, and how far that is.
    [[nodiscard]] Greatest farthest(const Vector<D>& direction) const {
        const Vector<D, Quad> along = spread(direction);
        return find_greatest(vertex_count(),
                             [&](int q) { return vertex_quads[static_cast<std::size_t>(q)].dot(along); });
    }
    [[nodiscard]] Vector<D> support(const Vector<D>& direction) const { return vertex(farthest(direction).index); }
    /// How far the shape reaches along `direction`.
    [[nodiscard]] float extent(const Vector<D>& direction) const {
        const Vector<D, Quad> along = spread(direction);
        Quad reach = lowest_float;
        for (const Vector<D, Quad>& quad : vertex_quads) reach = max(reach, quad.dot(along));
        return greatest_lane(reach);
    }
    [[nodiscard]] Quad extent(const Vector<D, Quad>& directions) const {
        Quad reach = lowest_float;
        for (int i = 0; i < vertex_count(); ++i) reach = max(reach, directions.dot(spread(vertex(i))));
        return reach;
    }

    /// The face that meets something flat that comes from `direction`. It has the farthest vertex, and the flattest
    /// edge there; the face with the nearest normal may have neither.
    [[nodiscard]] int facing(const Vector<D>& direction) const {
        return facing(direction, farthest(direction).index, *this);
    }
    /// The same for a scaled `copy`, whose farthest vertex is `tip`.
    template <class Copy>
    [[nodiscard]] int facing(const Vector<D>& direction, int tip, const Copy& copy) const {
        int left = tip;
        int right = (tip == 0 ? vertex_count() : tip) - 1;
        if constexpr (D == 3) {
            left = right = 0;
            float flattest = lowest_float;
            for (const int index : vertex_edges[tip]) {
                const Edge candidate = edge(index);
                const Vector<D> along = copy.vertex(candidate.to) - copy.vertex(candidate.from);
                const float flatness = -square(along.dot(direction)) / length_squared(along);
                left = flatness > flattest ? candidate.left : left;
                right = flatness > flattest ? candidate.right : right;
                flattest = max(flatness, flattest);
            }
        }
        return copy.plane(left).normal.dot(direction) >= copy.plane(right).normal.dot(direction) ? left : right;
    }
};

/// What boxes of both dimensions share.
template <int D>
struct BoxBase {
    Vector<D> half;

    [[nodiscard]] static constexpr int face_count() { return 2 * D; }
    [[nodiscard]] static constexpr int vertex_count() { return 1 << D; }
    [[nodiscard]] InnerBall<D> inner() const { return {Vector<D>::Zero(), half.minCoeff()}; }
    [[nodiscard]] Vector<D> support(const Vector<D>& direction) const {
        Vector<D> corner;
        STROBE_UNROLL
        for (int i = 0; i < D; ++i) corner[i] = std::copysign(half[i], direction[i]);
        return corner;
    }
    template <class T>
    [[nodiscard]] T extent(const Vector<D, T>& direction) const {
        T reach = abs(direction[0]) * T(half[0]);
        STROBE_UNROLL
        for (int i = 1; i < D; ++i) reach += abs(direction[i]) * T(half[i]);
        return reach;
    }
};

/// Faces +x, +y, -x, -y.
struct BoxPolygon : BoxBase<2> {
    [[nodiscard]] Vector2 vertex(int index) const {
        static constexpr std::array<float, 5> signs{-1, 1, 1, -1, -1};
        const auto i = static_cast<std::size_t>(index);
        return {signs[i + 1] * half[0], signs[i] * half[1]};
    }
    [[nodiscard]] HalfSpace<2> plane(int face) const {
        static constexpr std::array<float, 5> sines{0, 1, 0, -1, 0};
        const auto i = static_cast<std::size_t>(face);
        return {{sines[i + 1], sines[i]}, half[face & 1]};
    }
    [[nodiscard]] HalfSpace<2, Quad> plane_quad(int /*q*/) const {
        return {{make_quad(1, 0, -1, 0), make_quad(0, 1, 0, -1)}, make_quad(half[0], half[1], half[0], half[1])};
    }
    [[nodiscard]] static int facing(const Vector2& direction) {
        const int axis = abs(direction[1]) > abs(direction[0]) ? 1 : 0;
        return axis + (direction[axis] < 0 ? 2 : 0);
    }
};

/// Bit k of a vertex's index is set on the positive side of axis k. Face 2k is on the negative side and 2k + 1 on the
/// positive. Edges 4k to 4k + 3 run along axis k.
struct BoxPolyhedron : BoxBase<3> {
    static constexpr int next_axis(int axis) { return (1 << axis) & 3; }
    static constexpr int face_toward(int axis, float sign) { return 2 * axis + (sign > 0 ? 1 : 0); }
    static constexpr float sign_of_bit(int bits) { return static_cast<float>(2 * (bits & 1) - 1); }

    [[nodiscard]] static constexpr int edge_count() { return 12; }
    [[nodiscard]] static constexpr float bluntness(int /*face*/) { return 1; }
    [[nodiscard]] Vector3 vertex(int index) const {
        return {sign_of_bit(index) * half[0], sign_of_bit(index >> 1) * half[1], sign_of_bit(index >> 2) * half[2]};
    }
    [[nodiscard]] HalfSpace<3> plane(int face) const {
        static constexpr std::array<std::array<float, 3>, 6> normals{
            {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}}};
        const std::array<float, 3>& normal = normals[static_cast<std::size_t>(face)];
        return {{normal[0], normal[1], normal[2]}, half[face >> 1]};
    }
    [[nodiscard]] HalfSpace<3, Quad> plane_quad(int q) const {
        if (q == 1) return {{Quad(0.0f), Quad(0.0f), make_quad(-1, 1, 1, 1)}, half[2]};
        return {{make_quad(-1, 1, 0, 0), make_quad(0, 0, -1, 1), Quad(0.0f)},
                make_quad(half[0], half[0], half[1], half[1])};
    }
    [[nodiscard]] static Edge edge(int index) {
        static constexpr std::array<Edge, 12> edges{{{0, 1, 2, 4},
                                                     {2, 3, 3, 4},
                                                     {4, 5, 2, 5},
                                                     {6, 7, 3, 5},
                                                     {0, 2, 4, 0},
                                                     {4, 6, 5, 0},
                                                     {1, 3, 4, 1},
                                                     {5, 7, 5, 1},
                                                     {0, 4, 0, 2},
                                                     {1, 5, 1, 2},
                                                     {2, 6, 0, 3},
                                                     {3, 7, 1, 3}}};
        return edges[static_cast<std::size_t>(index)];
    }
    /// The edge along `axis` that is farthest along `direction`.
    [[nodiscard]] static int edge_toward(int axis, const Vector3& direction) {
        const int u = next_axis(axis);
        return 4 * axis + (direction[u] > 0 ? 1 : 0) + (direction[next_axis(u)] > 0 ? 2 : 0);
    }
    [[nodiscard]] EdgeQuad edge_quad(int axis) const {
        const int u = next_axis(axis);
        const int v = next_axis(u);
        const Vector<3, Quad> zero = spread<3>(Vector3::Zero());
        EdgeQuad quad{zero, zero, 2 * half[axis], zero, zero};
        quad.direction[axis] = 1.0f;
        quad.left_normal[u] = make_quad(-1, 1, -1, 1);
        quad.right_normal[v] = make_quad(-1, -1, 1, 1);
        quad.start[axis] = -half[axis];
        quad.start[u] = quad.left_normal[u] * half[u];
        quad.start[v] = quad.right_normal[v] * half[v];
        return quad;
    }
    [[nodiscard]] static std::span<const std::uint32_t, 4> corners(int face) {
        static constexpr std::array<std::array<std::uint32_t, 4>, 6> loops{
            {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
        return loops[static_cast<std::size_t>(face)];
    }
    [[nodiscard]] HalfSpace<3> side(int face, std::size_t corner) const {
        static constexpr std::array<std::array<std::uint8_t, 4>, 6> neighbors{
            {{2, 5, 3, 4}, {4, 3, 5, 2}, {4, 1, 5, 0}, {0, 5, 1, 4}, {0, 3, 1, 2}, {2, 1, 3, 0}}};
        return plane(neighbors[static_cast<std::size_t>(face)][corner]);
    }
    [[nodiscard]] static int facing(const Vector3& direction) {
        const Vector3 size = direction.cwiseAbs();
        const int x_or_y = size[1] > size[0] ? 1 : 0;
        const int axis = size[2] > max(size[0], size[1]) ? 2 : x_or_y;
        return face_toward(axis, direction[axis]);
    }
};

template <int D>
using BoxPolytope = std::conditional_t<D == 2, BoxPolygon, BoxPolyhedron>;

/// The face of `polytope` above which `point` is highest, and that height.
template <class Polytope, int D>
Greatest highest_face(const Polytope& polytope, const Vector<D>& point) {
    const Vector<D, Quad> points = spread(point);
    return find_greatest(polytope.face_count(), [&](int q) { return polytope.plane_quad(q).height_of(points); });
}

}  // namespace strobe::detail
