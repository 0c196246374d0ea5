#include "collision/composite/part_contacts.hpp"

#include <algorithm>

#include "collision/composite/graze.hpp"
#include "collision/convex/near_vertices.hpp"
#include "core/tuning.hpp"
#include "shapes/levels/part_distance.hpp"

namespace strobe::detail {

template <int D>
float PartContacts<D>::rolling_radius_on(const Vector<D>& normal) const {
    return rolling_radius(pair_.b, Vector<D>(-normal));
}

template <int D>
void PartContacts<D>::offer_parts_behind(const Aabb<D>& box, RimCollision<D>& rims) const {
    const Vector<D, Quad> middle = spread(inner_ball_.center);
    for_each_quad(pair_.level, box, [&](const PartQuad<D>& quad) {
        NearQuad<D> behind{PartPlanes<D, Quad>::facing(in_own_frame(quad)), 0.0f, 0.0f, quad.indices,
                           quad.lanes_over(box)};
        behind.lanes &= bit_mask(behind.planes.face.height_of(middle) <= 0.0f);
        if (pair_.keeps_side) behind.lanes &= ~bit_mask(faces_against(behind.planes.face.normal));
        behind.planes.add_sides();
        behind.lanes &= bit_mask(behind.planes.overhang(middle) > 0.0f);
        if (behind.lanes != 0) rims.touch_rims(behind);
    });
}

template <int D>
STROBE_NOINLINE void PartContacts<D>::keep_near_vertices(const PartPlanes<D>& part, float margin, float floor) {
    for_each_near_vertex(*pair_.b.hull(), part.face, margins_.speculative,
                         [&](const Vector<D>& vertex, std::uint32_t id) {
                             const float height = part.face.height_of(vertex);
                             if (height >= floor && part.overhang(vertex) <= margin)
                                 keep(part.face.normal, vertex - part.face.normal * height, height, id);
                         });
}

template <int D>
bool PartContacts<D>::is_exposed(const NearPart<D>& near, const PartAxis<D>& axis, const Vector<D>& point) const {
    const bool is_round = pair_.b.rounding > 0;
    const Vector<D> eye = point + axis.normal * (is_round ? axis.separation + pair_.b.rounding : inner_ball_.radius);
    const Vector<D> offset = offset_from_part(near.planes.corners, eye);
    const float distance = length(offset);
    // This is how the side of a thin shape would meet ground that rises under it.
    if (!is_round && distance < tuning::along_part_sine * inner_ball_.radius) return false;
    // Rounding must not let two parts that share an edge cover each other, nor a part's back, which starts at
    // another corner, cover its front.
    float farthest = 0;
    for (const Vector<D>& corner : near.planes.corners) farthest = max(farthest, corner.cwiseAbs().maxCoeff());
    const float noise = 2e-7f * (farthest + placement_.origin.cwiseAbs().maxCoeff());
    // A thin face may clip the part short of the corner, where the neighbours that cover it are.
    const Vector<D> corner = is_round ? point : Vector<D>(eye - offset);
    const auto probe_within = [&](float nearer) { return SeamProbe<D>::off_corner(corner, eye, nearer, margins_); };
    return !is_covered_nearby(probe_within(is_round ? distance : distance - noise), axis.normal) &&
           !is_covered(probe_within(distance - noise), true);
}

template <int D>
bool PartContacts<D>::leans_on_rim(const NearPart<D>& near, const PartAxis<D>& axis, const Vector<D>& point) const {
    const auto gives_it = [&](const NearPart<D>& other) {
        return contains(other.planes, point) && other.planes.face.normal.dot(axis.normal) > 0;
    };
    if (pair_.only == no_index && std::ranges::any_of(gathered(), gives_it)) return false;
    // Under a board that is rolled a little, each part of a fine rim is covered by the next.
    const bool lies_on_it = axis.normal.dot(near.planes.face.normal) > tuning::smooth_cosine;
    return (lies_on_it && is_on_rim(near.planes, point)) || is_exposed(near, axis, point);
}

template <int D>
bool PartContacts<D>::is_on_rim(const PartPlanes<D>& part, const Vector<D>& point) const {
    const float width = seam_width(margins_);
    return std::ranges::any_of(part.sides, [&](const HalfSpace<D>& side) {
        const Vector<D> beyond = point + side.normal * (3 * width);
        return side.height_of(point) > -width && !is_covered({beyond, width, beyond, width}, true);
    });
}

template <int D>
bool PartContacts<D>::is_borne_by_neighbor(const PartPlanes<D>& part, const PartAxis<D>& axis) const {
    const Vector<D> top =
        std::ranges::max(part.corners, {}, [&](const Vector<D>& corner) { return axis.normal.dot(corner); });
    return std::ranges::any_of(gathered(), [&](const NearPart<D>& near) {
        return near.planes.face.normal.dot(axis.normal) > 1 - 1e-5f && contains(near.planes, top) &&
               near.separation <= axis.separation + 2 * margins_.tie;
    });
}

template <int D>
bool PartContacts<D>::contains(const PartPlanes<D>& part, const Vector<D>& point) const {
    return max(abs(part.face.height_of(point)), part.overhang(point)) <= margins_.tie;
}

/// Most ghosts are covered by a part that is at hand, which saves a search of the tree. A part whose face is flush
/// with the `normal` takes the contact over.
template <int D>
bool PartContacts<D>::is_covered_nearby(const SeamProbe<D>& probe, const Vector<D>& normal) const {
    return std::ranges::any_of(gathered(), [&](const NearPart<D>& near) {
        const PartPlanes<D>& part = near.planes;
        return contains(part, probe.point) &&
               (part.face.normal.dot(normal) >= tuning::flush_cosine ||
                length_squared(offset_from_part(part.corners, probe.eye)) < square(probe.distance));
    });
}

template <int D>
bool PartContacts<D>::is_face_buried(const PartPlanes<D>& part, bool by_level_too) const {
    return detail::is_face_buried(
        points(), part.face.normal, inner_ball_.center, margins_,
        [&](const Vector<D>& place) -> Vector<D> { return place - offset_from_part(part.corners, place); },
        [&](const SeamProbe<D>& probe) { return is_covered(probe, by_level_too); });
}

template <int D>
STROBE_NOINLINE bool PartContacts<D>::is_covered(const SeamProbe<D>& own, bool by_level_too) const {
    SeamProbe<D> probe{placement_ * own.point, own.reach, placement_ * own.eye, own.distance};
    if (own.face) probe.face = own.face->moved(pair_.b_in_level);
    return (by_level_too && covers(pair_.level, probe)) ||
           (pair_.surroundings != nullptr && pair_.surroundings->covers(probe));
}

template <int D>
STROBE_NOINLINE void PartContacts<D>::add_points(const NearPart<D>& near, const Vector<D>& normal, bool is_uneven) {
    const auto part = ConvexProxy<D>::of(Part<D>{near.planes.corners, near.index});
    if (is_grazed(part, pair_.b, Placement<D>::identity(), normal, travel_, pair_.tolerances)) {
        has_grazed_ = true;
        return;
    }
    float& deepest = faces_against(near.planes.face.normal) ? deepest_against_ : deepest_along_;
    for (const ManifoldPoint<D>& point : points()) {
        if (is_under_other_material(near, point.position - normal * (point.separation / 2))) continue;
        deepest = min(deepest, point.separation);
        add_point(normal, near.index, point, is_uneven);
    }
}

/// The points of several parts that slope away under one face are in no one plane.
template <int D>
void PartContacts<D>::add_corner_points(const NearPart<D>& near, const Vector<D>& normal) {
    const auto [deepest, highest] = std::ranges::minmax(points(), {}, &ManifoldPoint<D>::separation);
    add_points(near, normal, highest.separation > deepest.separation + margins_.tie);
}

/// As terrain is under a road. Under its own material a point does no harm, since it joins the same manifold.
template <int D>
bool PartContacts<D>::is_under_other_material(const NearPart<D>& own, const Vector<D>& point) const {
    const SharedArray<std::uint8_t>& materials = pair_.level.level()->material_indices;
    if (materials.empty()) return false;
    return std::ranges::any_of(gathered(), [&](const NearPart<D>& near) {
        const PartPlanes<D>& part = near.planes;
        return materials[near.index] != materials[own.index] && part.face.height_of(point) < -margins_.tie &&
               part.face.normal.dot(own.planes.face.normal) > tuning::alike_cosine && part.overhang(point) <= 0;
    });
}

template <int D>
STROBE_NOINLINE void PartContacts<D>::add_point(const Vector<D>& normal, Index part, const ManifoldPoint<D>& point,
                                                bool is_uneven) {
    const SharedArray<std::uint8_t>& materials = pair_.level.level()->material_indices;
    clusters_.add(normal, {part}, materials.empty() ? 0 : materials[part], point, is_uneven);
}

template class PartContacts<2>;
template class PartContacts<3>;

}  // namespace strobe::detail
