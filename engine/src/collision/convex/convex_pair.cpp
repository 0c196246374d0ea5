#include "collision/convex/convex_pair.hpp"

#include "core/tuning.hpp"

namespace strobe::detail {

template <int D>
typename ConvexPair<D>::Axis ConvexPair<D>::find_axis(const Vector<D>& guess) const {
    const ClosestPoints<D> closest = closest_points(a_, b_, b_in_a_, guess, margins_.noise() / 2);
    Axis axis{closest.normal, separation_along(closest.normal), closest.on_a};
    if (axis.separation > margins_.speculative) return axis;
    // Cores that are too near give GJK no reliable direction.
    if (closest.distance + a_.rounding + b_.rounding < margins_.slop) {
        if (axis.separation < -margins_.tie) guess_way_out(axis);
        climb(axis);
        for (const float share : tuning::way_out_shares) probe_way_out(axis, share);
    }
    // An exact normal is worth a little separation: a stack rests on it without creeping.
    try_features(axis, -margins_.noise());
    return axis;
}

template <int D>
float ConvexPair<D>::separation_along(const Vector<D>& normal) const {
    return detail::separation_along(normal, a_, b_, b_in_a_) - a_.rounding - b_.rounding;
}

template <int D>
void ConvexPair<D>::try_normal(Axis& axis, const Vector<D>& normal, float handicap) const {
    const float separation = separation_along(normal);
    if (separation > axis.separation + handicap) axis = {normal, separation, axis.on_a};
}

/// The separation has a peak for each way out, and climbing finds only the nearest. So each shape offers its faces, or
/// if it is round its axes, and the features that those lead to.
template <int D>
void ConvexPair<D>::guess_way_out(Axis& axis) const {
    const auto try_shape = [&](const ConvexProxy<D>& shape, const auto& to_normal) {
        const auto try_faces = [&](const auto& faces) {
            for (int i = 0; i < faces.face_count(); ++i) try_normal(axis, to_normal(faces.plane(i).normal), 0);
        };
        visit_faces(shape, try_faces, [&] {
            for (int i = 0; i < 2 * D; ++i) {
                const Vector<D> normal = to_normal(Vector<D>::Unit(i / 2) * (i % 2 == 0 ? 1.0f : -1.0f));
                Axis start{normal, separation_along(normal), axis.on_a};
                try_features(start, 0);
                if (start.separation > axis.separation) axis = start;
            }
        });
    };
    try_shape(a_, [](const Vector<D>& outward) { return outward; });
    try_shape(b_, [&](const Vector<D>& outward) { return -b_in_a_.rotate(outward); });
}

/// Where a rod crosses an edge, the way out is along no face's normal. If it is far shorter than the best so far, a
/// `share` of that along one of the axes parts the cores, and GJK finds it from there.
template <int D>
void ConvexPair<D>::probe_way_out(Axis& axis, float share) const {
    const float before = axis.separation;
    const float depth = -before - a_.rounding - b_.rounding;
    if (depth < margins_.slop) return;
    for (int i = 0; i < 2 * D; ++i) {
        const Vector<D> direction = Vector<D>::Unit(i / 2) * (i % 2 == 0 ? 1.0f : -1.0f);
        const Placement<D> shifted{b_in_a_.axes, b_in_a_.origin + direction * (share * depth)};
        const ClosestPoints<D> closest = closest_points(a_, b_, shifted, direction, margins_.noise() / 2);
        if (!closest.cores_overlap) try_normal(axis, closest.normal, 0);
    }
    if (axis.separation > before) climb(axis);
}

template <int D>
void ConvexPair<D>::climb(Axis& axis) const {
    for (int round = 0; round < tuning::normal_search_rounds; ++round) {
        const float shift = max(margins_.slop - axis.separation - a_.rounding - b_.rounding, 0.0f);
        const Placement<D> apart{b_in_a_.axes, b_in_a_.origin + axis.normal * shift};
        const ClosestPoints<D> closest = closest_points(a_, b_, apart, axis.normal, margins_.noise() / 2);
        const float before = axis.separation;
        axis.on_a = closest.on_a;
        try_normal(axis, closest.normal, 0);
        if (axis.separation < before + margins_.noise() / 2) return;
    }
}

/// A face offers its normal, an edge the nearest direction at right angles to it, and two edges that which is square to
/// both.
template <int D>
void ConvexPair<D>::try_features(Axis& axis, float handicap) const {
    Features features;
    const Vector<D> normal = axis.normal;
    find_features(normal, features);
    const auto span_of = [](const Feature& edge) {
        return edge.outline.corners().back().position - edge.outline.corners().front().position;
    };
    if constexpr (D == 3) {
        for (const Feature& feature : features) {
            if (feature.outline.corners().size() != 2) continue;
            const Vector<D> along = direction_or(span_of(feature), Vector<D>::Zero());
            try_normal(axis, direction_or(normal - along * along.dot(normal), normal), 0);
        }
        if (!features[0].is_face() && !features[1].is_face()) {
            const Vector<D> across = direction_or(cross(span_of(features[0]), span_of(features[1])), normal);
            try_normal(axis, across.dot(normal) < 0 ? -across : across, 0);
        }
    }
    // a's face comes last, and so wins a tie.
    for (const Feature* feature : {&features[1], &features[0]}) {
        if (feature->is_face()) try_normal(axis, feature->face_normal(normal), handicap);
    }
}

template <int D>
void ConvexPair<D>::find_features(const Vector<D>& normal, Features& features) const {
    auto& [of_a, of_b] = features;
    of_a.rounding = a_.rounding;
    of_a.side = 1;
    a_.support_face(normal, of_a.outline);
    of_b.rounding = b_.rounding;
    of_b.side = -1;
    b_.support_face(-b_in_a_.unrotate(normal), of_b.outline);
    of_b.outline.move_by(b_in_a_);
}

template <int D>
Vector<D> ConvexPair<D>::Feature::face_normal(const Vector<D>& normal) const {
    const auto corners = outline.corners();
    const auto spoke = [&](std::size_t i) { return corners[i].position - corners[0].position; };
    Vector<D> area = Vector<D>::Zero();
    if constexpr (D == 2) {
        area = perpendicular(spoke(1));
    } else {
        for (std::size_t i = 2; i < corners.size(); ++i) area += cross(spoke(i - 1), spoke(i));
    }
    return direction_or(area.dot(normal) < 0 ? -area : area, normal);
}

template <int D>
Manifold<D> ConvexPair<D>::manifold_along(const Axis& axis) const {
    const Vector<D>& normal = axis.normal;
    if (axis.separation > margins_.speculative) return empty_manifold(normal, axis.separation);
    Features features;
    find_features(normal, features);

    Manifold<D> manifold = empty_manifold(normal, axis.separation);
    [[maybe_unused]] PointCandidates candidates(margins_);
    float deepest = infinity;
    const auto add = [&](const Vector<D>& on_a, float separation, std::uint32_t id) {
        deepest = min(deepest, separation);
        if constexpr (D == 2) {
            if (manifold.count < max_manifold_points<D>) add_point(manifold, on_a, separation, id, margins_);
        } else {
            candidates.add(on_a + normal * (separation / 2), separation, id);
        }
    };

    const auto flatness = [&](const Feature& feature) {
        return feature.is_face() ? feature.face_normal(normal).dot(normal) : 0;
    };
    const std::size_t flatter = flatness(features[1]) > flatness(features[0]) + 1e-6f ? 1 : 0;
    if (flatness(features[flatter]) > tuning::nearly_flat_cosine) {
        clip_to_face(features[flatter], features[1 - flatter], normal, add);
    } else if (features[0].outline.corners().size() == 2 && features[1].outline.corners().size() == 2) {
        overlap_edges(features, normal, add);
    }
    // A feature is only a polygon in a round surface, and may miss the deepest point.
    if (deepest > axis.separation + 2 * margins_.tie) {
        manifold.count = std::min(manifold.count, max_manifold_points<D> - 1);
        add(axis.on_a, axis.separation, closest_id);
    }
    if constexpr (D == 3) return candidates.is_empty() ? manifold : candidates.to_manifold(normal);
    return manifold;
}

template <int D>
template <class Add>
void ConvexPair<D>::clip_to_face(const Feature& face, Feature& other, const Vector<D>& normal, const Add& add) const {
    const auto corners = face.outline.corners();
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vector<D>& from = corners[i].position;
        Vector<D> outward = from - corners[(i + 1) % corners.size()].position;
        if constexpr (D == 3) {
            outward = cross(outward, normal);
            const Vector<D>& across = corners[(i + 1 + corners.size() / 2) % corners.size()].position;
            if (outward.dot(across - from) > 0) outward = -outward;
        }
        outward = direction_or(outward, Vector<D>::Zero());
        // The two outlines number their corners alike, so the planes' ids are inverted to keep them apart.
        other.outline.clip({outward, outward.dot(from)}, margins_.noise(), ~corners[i].id);
    }

    const Vector<D> face_normal = face.face_normal(normal);
    for (const auto& corner : other.outline.corners()) {
        // Along `normal`, from the face's plane to the corner.
        const float rise = face_normal.dot(corner.position - corners[0].position) / face_normal.dot(normal);
        const Vector<D> on_core = face.side > 0 ? corner.position - normal * rise : corner.position;
        const float separation = face.side * rise - face.rounding - other.rounding;
        add(on_core + normal * a_.rounding, separation, combined_feature(corner.id, face.side > 0 ? 0 : 1));
    }
}

/// Edges that lie side by side touch at both ends of their overlap.
template <int D>
template <class Add>
void ConvexPair<D>::overlap_edges(const Features& features, const Vector<D>& normal, const Add& add) const {
    const auto edge_of = [](const Feature& feature) {
        return Segment<D>::between(feature.outline.corners()[0].position, feature.outline.corners()[1].position);
    };
    const Segment<D> edge_a = edge_of(features[0]);
    const Segment<D> edge_b = edge_of(features[1]);
    const Interval beside = part_alongside(edge_a, edge_b);
    for (std::uint32_t end = 0; end < 2 && beside.low < beside.high; ++end) {
        const Vector<D> on_a = edge_a.at(beside.end(end));
        const Vector<D> offset = edge_b.at(edge_b.closest_to(on_a)) - on_a;
        const float rise = normal.dot(offset);
        if (length(offset - normal * rise) <= margins_.slop)
            add(on_a + normal * a_.rounding, rise - a_.rounding - b_.rounding, vertex_feature(end));
    }
}

template class ConvexPair<2>;
template class ConvexPair<3>;

}  // namespace strobe::detail
