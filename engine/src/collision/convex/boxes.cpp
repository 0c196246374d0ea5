// Box against box in 3D: the fifteen separating axes, and then one face clipped to another, both in lanes.

#include "collision/convex/polyhedron_pair.hpp"

namespace strobe::detail {
namespace {

using Boxes = PolyhedronPair<BoxPolyhedron, BoxPolyhedron>;

/// A value for each axis, with the last one twice.
Quad quad_of(const Vector3& v) {
    return make_quad(v[0], v[1], v[2], v[2]);
}

Greatest best_face(const Vector3& separations, const Vector3& other_center) {
    const int x_or_y = separations[1] > separations[0] ? 1 : 0;
    const int axis = separations[2] > max(separations[0], separations[1]) ? 2 : x_or_y;
    return {separations[axis], BoxPolyhedron::face_toward(axis, other_center[axis])};
}

/// The best face axis of each box. The face that was used last wins a tie.
Axis best_face_axis(const Boxes& boxes, const CachedAxis& last) {
    const Placement<3> sizes{boxes.b_in_a.axes.cwiseAbs(), boxes.b_in_a.origin};
    const Vector3& b_center = boxes.b_in_a.origin;
    const Vector3 a_center = boxes.b_in_a.inverse().origin;
    const Vector3 from_a = b_center.cwiseAbs() - boxes.a.half - sizes.rotate(boxes.b.half);
    const Vector3 from_b = a_center.cwiseAbs() - boxes.b.half - sizes.unrotate(boxes.a.half);
    const Greatest face_a = best_face(from_a, b_center);
    const Greatest face_b = best_face(from_b, a_center);

    const float good_enough = max(face_a.value, face_b.value) - boxes.margins.tie;
    const auto face_on = [](int axis, const Vector3& separations, const Vector3& center) {
        return Greatest{separations[axis], BoxPolyhedron::face_toward(axis, center[axis])};
    };
    if (last.kind == AxisKind::FaceA && last.index_a < 6 && from_a[last.index_a >> 1] >= good_enough)
        return boxes.face_axis_of_a(face_on(last.index_a >> 1, from_a, b_center));
    if (last.kind == AxisKind::FaceB && last.index_b < 6 && from_b[last.index_b >> 1] >= good_enough)
        return boxes.face_axis_of_b(face_on(last.index_b >> 1, from_b, a_center));
    return face_a.value >= good_enough ? boxes.face_axis_of_a(face_a) : boxes.face_axis_of_b(face_b);
}

/// The best of the nine cross products: index 4i + j stands for axis i of a and axis j of b.
Greatest best_edge_pair(const Boxes& boxes) {
    // Edges this near to parallel have no reliable axis, and a face separates about as well.
    constexpr float least_sine_squared = 1e-6f;
    const Matrix<3, 3>& axes = boxes.b_in_a.axes;
    const Vector3& center = boxes.b_in_a.origin;
    const Vector3& half_a = boxes.a.half;
    const Vector3& half_b = boxes.b.half;
    const Quad half_b_next = quad_of({half_b[1], half_b[2], half_b[0]});
    const Quad half_b_last = quad_of({half_b[2], half_b[0], half_b[1]});

    std::array<Quad, 3> separations;
    STROBE_UNROLL
    for (int i = 0; i < 3; ++i) {
        const int u = BoxPolyhedron::next_axis(i);
        const int v = BoxPolyhedron::next_axis(u);
        // The axis is -along_v on a's axis u, and along_u on its axis v.
        const Quad along_u = quad_of(axes.row(u));
        const Quad along_v = quad_of(axes.row(v));
        const Quad reach_a = abs(along_v) * half_a[u] + abs(along_u) * half_a[v];
        const Quad reach_b = abs(quad_of({axes(i, 2), axes(i, 0), axes(i, 1)})) * half_b_next +
                             abs(quad_of({axes(i, 1), axes(i, 2), axes(i, 0)})) * half_b_last;
        const Quad sine_squared = along_u * along_u + along_v * along_v;
        const Quad room = abs(along_u * center[v] - along_v * center[u]) - reach_a - reach_b;
        separations[static_cast<std::size_t>(i)] =
            select(sine_squared > least_sine_squared, room / sqrt(sine_squared), Quad(lowest_float));
    }
    return find_greatest(12, [&](int i) { return separations[static_cast<std::size_t>(i)]; });
}

Axis edge_axis(const Boxes& boxes, int pair) {
    const int axis_a = pair >> 2;
    const int axis_b = std::min(pair & 3, 2);
    const Vector3 across = cross(boxes.a.plane(2 * axis_a).normal, boxes.b_in_a.axes.col(axis_b));
    const Vector3 normal = across * std::copysign(1 / length(across), across.dot(boxes.b_in_a.origin));
    return boxes.measure(AxisKind::Edges, BoxPolyhedron::edge_toward(axis_a, normal),
                         BoxPolyhedron::edge_toward(axis_b, -boxes.b_in_a.unrotate(normal)), normal);
}

/// A face of a box by its own axes, with its corners in the order (-, -), (+, -), (+, +), (-, +).
struct FaceAxes {
    explicit FaceAxes(int face)
        : up(face >> 1),
          u(BoxPolyhedron::next_axis(up)),
          v(BoxPolyhedron::next_axis(u)),
          sign(BoxPolyhedron::sign_of_bit(face)) {
        const auto first = static_cast<std::uint32_t>(face & 1) << up;
        vertices = {first, first | 1U << u, first | 1U << u | 1U << v, first | 1U << v};
    }

    static Quad u_signs() { return make_quad(-1, 1, 1, -1); }
    static Quad v_signs() { return make_quad(-1, -1, 1, 1); }
    [[nodiscard]] std::uint32_t vertex(int corner) const {
        return vertex_feature(vertices[static_cast<std::size_t>(corner)]);
    }
    /// From a corner to the next.
    [[nodiscard]] std::uint32_t edge(int corner) const {
        return edge_feature(vertices[static_cast<std::size_t>(corner)],
                            vertices[static_cast<std::size_t>(corner + 1) & 3]);
    }

    int up;
    int u;
    int v;
    float sign;
    std::array<std::uint32_t, 4> vertices{};
};

/// Where four lines, each `start + t * span`, enter and leave the slab within `half` of zero.
struct SlabCrossing {
    SlabCrossing(const Quad& start, const Quad& span, float half) {
        const Quad rate = Quad(1.0f) / select(abs(span) > 1e-20f, span, Quad(1e-20f));
        const Quad low = (Quad(-half) - start) * rate;
        const Quad high = (Quad(half) - start) * rate;
        enter = min(low, high);
        leave = max(low, high);
    }

    Quad enter;
    Quad leave;
};

}  // namespace

// The overlap's corners are the ends of each incident edge's part over the face, and those corners of the face that
// are under the incident one. Coordinates are (u, v, height above the face).
Manifold<3> clip_faces(const BoxPolyhedron& reference, int face, const Vector3& normal, const BoxPolyhedron& incident,
                       const Placement<3>& incident_frame, const Margins& margins) {
    const FaceAxes own(face);
    const FaceAxes other(BoxPolyhedron::facing(-incident_frame.unrotate(normal)));
    const auto to_face = [&](const auto& v) { return Vector3(v[own.u], v[own.v], v[own.up] * own.sign); };
    const auto half_axis = [&](int axis) {
        return Vector3(to_face(incident_frame.axes.col(axis)) * incident.half[axis]);
    };
    const Vector3 arm_u = half_axis(other.u);
    const Vector3 arm_v = half_axis(other.v);
    const Vector3 center =
        to_face(incident_frame.origin) - Vector3(0, 0, reference.half[own.up]) + half_axis(other.up) * other.sign;
    const float half_u = reference.half[own.u] + margins.tie;
    const float half_v = reference.half[own.v] + margins.tie;
    const float cosine = normal[own.up] * own.sign;

    PointCandidates candidates(margins);
    const auto add = [&](const Vector<3, Quad>& points, std::uint32_t lanes, const auto& id_of) {
        const Quad separations = points[2] * cosine;
        std::array<std::array<float, 4>, 3> positions;
        positions[static_cast<std::size_t>(own.u)] = lanes_of(points[0]);
        positions[static_cast<std::size_t>(own.v)] = lanes_of(points[1]);
        positions[static_cast<std::size_t>(own.up)] = lanes_of((points[2] * 0.5f + reference.half[own.up]) * own.sign);
        for_each_lane(lanes & bit_mask(separations <= margins.speculative), [&](int lane) {
            const auto i = static_cast<std::size_t>(lane);
            candidates.add({positions[0][i], positions[1][i], positions[2][i]}, lane_of(separations, lane),
                           id_of(lane));
        });
    };

    const Vector<3, Quad> corners =
        spread(center) + spread(arm_u) * FaceAxes::u_signs() + spread(arm_v) * FaceAxes::v_signs();
    const std::uint32_t inside = bit_mask(both(abs(corners[0]) <= half_u, abs(corners[1]) <= half_v));
    add(corners, inside, [&](int lane) { return contact_id(face_feature, other.vertex(lane)); });
    if (inside == 0xf) return candidates.to_manifold(normal);

    const Vector<3, Quad> spans = spread(arm_u) * make_quad(2, 0, -2, 0) + spread(arm_v) * make_quad(0, 2, 0, -2);
    const SlabCrossing along_u(corners[0], spans[0], half_u);
    const SlabCrossing along_v(corners[1], spans[1], half_v);
    const Quad enter = max(max(along_u.enter, along_v.enter), Quad(0.0f));
    const Quad leave = min(min(along_u.leave, along_v.leave), Quad(1.0f));
    const std::uint32_t over_face = bit_mask(enter <= leave);
    const auto add_crossings = [&](const Quad& t, const Quad::Mask& through_u, std::uint32_t lanes) {
        const Vector<3, Quad> points = corners + spans * t;
        const Quad sides = select(through_u, select(points[0] > 0.0f, Quad(1.0f), Quad(3.0f)),
                                  select(points[1] > 0.0f, Quad(2.0f), Quad(0.0f)));
        add(points, lanes,
            [&](int lane) { return contact_id(own.edge(static_cast<int>(lane_of(sides, lane))), other.edge(lane)); });
    };
    const std::uint32_t ends_inside = inside >> 1 | inside << 3;
    add_crossings(enter, along_u.enter > along_v.enter, over_face & ~inside);
    add_crossings(leave, along_u.leave < along_v.leave, over_face & ~ends_inside);

    // The face's corners as center + s * arm_u + t * arm_v.
    const Quad corner_u = FaceAxes::u_signs() * half_u;
    const Quad corner_v = FaceAxes::v_signs() * half_v;
    const float scale = 1 / (arm_u[0] * arm_v[1] - arm_u[1] * arm_v[0]);
    const Quad s = ((corner_u - center[0]) * arm_v[1] - (corner_v - center[1]) * arm_v[0]) * scale;
    const Quad t = ((corner_v - center[1]) * arm_u[0] - (corner_u - center[0]) * arm_u[1]) * scale;
    add({corner_u, corner_v, s * arm_u[2] + t * arm_v[2] + center[2]}, bit_mask(both(abs(s) < 1.0f, abs(t) < 1.0f)),
        [&](int lane) { return contact_id(own.vertex(lane), face_feature); });
    return candidates.to_manifold(normal);
}

Manifold<3> collide_pair(const BoxPolyhedron& a, const BoxPolyhedron& b, const Placement<3>& b_in_a,
                         const Margins& margins, FeatureCache& cache) {
    const Boxes boxes{a, b, b_in_a, margins};
    const CachedAxis last(cache);
    Axis axis = best_face_axis(boxes, last);
    if (axis.separation > margins.speculative) return empty_manifold(axis.normal, axis.separation);

    // Boxes that still rest on the same face need no edge test.
    if (axis.kind == last.kind && axis.index_a == last.index_a && axis.index_b == last.index_b &&
        axis.separation > -margins.shallow()) {
        Manifold<3> manifold = boxes.touch(axis);
        if (boxes.confirms(axis, manifold)) return manifold;
    }

    const float to_beat = axis.separation + 2 * margins.tie;
    if (const Greatest pair = best_edge_pair(boxes); pair.value > to_beat) {
        const Axis edges = edge_axis(boxes, pair.index);
        if (edges.separation > to_beat) axis = edges;
    }
    return boxes.finish(axis, cache);
}

}  // namespace strobe::detail
