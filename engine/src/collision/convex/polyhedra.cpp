// A hull against a hull or a box in 3D, by separating axes: the last one first, then faces, then pairs of edges.

#include <optional>

#include "collision/convex/edge_axes.hpp"
#include "collision/convex/face_search.hpp"
#include "collision/convex/polyhedron_pair.hpp"

namespace strobe::detail {
namespace {

/// The quads of a shape's edges that are worth testing, with a bit for each such edge.
struct EdgeShortlist {
    struct Entry {
        int quad;
        std::uint32_t lanes;
    };

    std::array<Entry, (max_hull_edges + 3) / 4> entries;
    std::size_t count = 0;

    [[nodiscard]] std::span<const Entry> view() const { return {entries.data(), count}; }
};

/// The edges of `shape` that could separate by more than `to_beat`. Along their axis, both the other shape's inner ball
/// and its vertex that is deepest along `toward_other` would have to be that far away.
template <class Shape, class Other>
void shortlist_edges(const Shape& shape, const Other& other, const Placement<3>& other_frame,
                     const Vector3& toward_other, float to_beat, EdgeShortlist& list) {
    const Vector<3, Quad> vertex = spread(other_frame * other.support(-other_frame.unrotate(toward_other)));
    const Vector<3, Quad> center = spread(other_frame * other.inner().center);
    const Quad center_height = to_beat + other.inner().radius;
    for (int q = 0; 4 * q < shape.edge_count(); ++q) {
        const EdgeQuad& edges = shape.edge_quad(q);
        std::uint32_t lanes = bit_mask(arcs_reaching(edges, center, center_height));
        if (lanes == 0) continue;
        lanes &= bit_mask(arcs_reaching(edges, vertex, to_beat));
        lanes &= (1U << std::min(shape.edge_count() - 4 * q, 4)) - 1;
        list.entries[list.count] = {q, lanes};
        list.count += lanes != 0 ? 1 : 0;
    }
}

template <class A, class B>
std::optional<Axis> measure_edges(const PolyhedronPair<A, B>& pair, int index_a, int index_b) {
    const Edge edge = pair.a.edge(index_a);
    const Vector3 span = pair.b_in_a.rotate(edge_segment(pair.b, pair.b.edge(index_b)).span);
    const ArcAxis<float> axis = axis_on_arc<float>(pair.a.plane(edge.left).normal, pair.a.plane(edge.right).normal,
                                                   span * inverse_or_zero(length(span)));
    if (!axis.exists) return std::nullopt;
    return pair.measure(AxisKind::Edges, index_a, index_b, axis.normal);
}

/// Replaces `best`, a face axis, if a pair of edges is clearly better.
template <class A, class B>
void search_edges(const PolyhedronPair<A, B>& pair, Axis& best) {
    const float to_beat = best.separation + 2 * pair.margins.tie;
    const Placement<3> a_in_b = pair.b_in_a.inverse();
    EdgeShortlist list_a;
    shortlist_edges(pair.a, pair.b, pair.b_in_a, best.normal, to_beat, list_a);
    if (list_a.count == 0) return;
    EdgeShortlist list_b;
    shortlist_edges(pair.b, pair.a, a_in_b, -a_in_b.rotate(best.normal), to_beat, list_b);
    if (list_b.count == 0) return;

    // One edge of a against four of b, in b's frame.
    Greatest found_b{to_beat, -1};
    int found_a = 0;
    const auto try_edge = [&](int index_a) {
        const Edge edge = pair.a.edge(index_a);
        const Vector<3, Quad> start = spread(a_in_b * pair.a.vertex(edge.from));
        const Vector<3, Quad> span = spread(a_in_b.rotate(edge_segment(pair.a, edge).span));
        const Vector<3, Quad> left = spread(a_in_b.rotate(pair.a.plane(edge.left).normal));
        const Vector<3, Quad> right = spread(a_in_b.rotate(pair.a.plane(edge.right).normal));
        for (const EdgeShortlist::Entry& entry : list_b.view()) {
            // The axis must be on both arcs, with b's reversed.
            const EdgeQuad& edges = pair.b.edge_quad(entry.quad);
            const std::uint32_t crossing =
                entry.lanes & bit_mask(both(edges.left_normal.dot(span) * edges.right_normal.dot(span) < 0.0f,
                                            left.dot(edges.direction) * right.dot(edges.direction) < 0.0f));
            if (crossing == 0) continue;
            const ArcAxis<Quad> axis = axis_on_arc(left, right, edges.direction);
            const Quad::Mask opposed = axis.normal.dot(edges.left_normal + edges.right_normal) < 0.0f;
            const Quad separations = axis.normal.dot(edges.start - start);
            for_each_lane(crossing & bit_mask(both(axis.exists, opposed)), [&](int lane) {
                if (lane_of(separations, lane) <= found_b.value) return;
                found_b = {lane_of(separations, lane), 4 * entry.quad + lane};
                found_a = index_a;
            });
        }
    };
    for (const EdgeShortlist::Entry& entry : list_a.view())
        for_each_lane(entry.lanes, [&](int lane) { try_edge(4 * entry.quad + lane); });
    if (found_b.index < 0) return;

    // Measured against the whole shapes, so that rounding between nearly parallel edges cannot invent a gap.
    const std::optional<Axis> edges = measure_edges(pair, found_a, found_b.index);
    if (edges && edges->separation > to_beat) best = *edges;
}

template <class A, class B>
Axis search_axes(const PolyhedronPair<A, B>& pair) {
    const float enough = pair.margins.speculative;
    Axis best = pair.face_axis_of_a(most_separating_face(pair.a, pair.b, pair.b_in_a, enough));
    if (best.separation > enough) return best;
    const Greatest face_b = most_separating_face(pair.b, pair.a, pair.b_in_a.inverse(), enough);
    if (face_b.value > best.separation + pair.margins.tie) best = pair.face_axis_of_b(face_b);
    if (best.separation <= enough) search_edges(pair, best);
    return best;
}

/// The cached axis in the present pose. The indices are checked, in case a shape has been replaced since.
template <class A, class B>
std::optional<Axis> measure_cached(const PolyhedronPair<A, B>& pair, const FeatureCache& cache) {
    const CachedAxis cached(cache);
    const Placement<3>& frame = pair.b_in_a;
    if (cached.kind == AxisKind::FaceA && cached.index_a < pair.a.face_count()) {
        const HalfSpace<3>& plane = pair.a.plane(cached.index_a);
        const float reach = pair.b.extent(Vector3(-frame.unrotate(plane.normal)));
        return pair.face_axis_of_a({plane.height_of(frame.origin) - reach, cached.index_a});
    }
    if (cached.kind == AxisKind::FaceB && cached.index_b < pair.b.face_count()) {
        Axis axis = pair.face_axis_of_b({0, cached.index_b});
        axis.separation =
            axis.normal.dot(frame.origin) - pair.b.plane(cached.index_b).offset - pair.a.extent(axis.normal);
        return axis;
    }
    if (cached.kind == AxisKind::Edges && cached.index_a < pair.a.edge_count() && cached.index_b < pair.b.edge_count())
        return measure_edges(pair, cached.index_a, cached.index_b);
    if (cached.kind == AxisKind::Free)
        return pair.measure(AxisKind::Free, 0, 0, direction_or<3>(CachedAxis::read_free(cache), Vector3::UnitY()));
    return std::nullopt;
}

template <class A, class B>
Manifold<3> collide_polyhedra(const PolyhedronPair<A, B>& pair, FeatureCache& cache) {
    if (const std::optional<Axis> last = measure_cached(pair, cache)) {
        if (last->separation > pair.margins.speculative) return empty_manifold(last->normal, last->separation);
        if (last->kind != AxisKind::Free && last->separation > -pair.margins.shallow()) {
            Manifold<3> manifold = pair.touch(*last);
            if (pair.confirms(*last, manifold)) return manifold;
        }
    }
    return pair.finish(search_axes(pair), cache);
}

}  // namespace

Manifold<3> collide_pair(const BoxPolyhedron& a, const HullData<3>& b, const Placement<3>& b_in_a,
                         const Margins& margins, FeatureCache& cache) {
    return collide_polyhedra<BoxPolyhedron, HullData<3>>({a, b, b_in_a, margins}, cache);
}

Manifold<3> collide_pair(const HullData<3>& a, const HullData<3>& b, const Placement<3>& b_in_a, const Margins& margins,
                         FeatureCache& cache) {
    return collide_polyhedra<HullData<3>, HullData<3>>({a, b, b_in_a, margins}, cache);
}

}  // namespace strobe::detail
