#include "collision/composite/surroundings.hpp"

#include "collision/convex/collide.hpp"
#include "collision/distance.hpp"
#include "collision/proximity.hpp"
#include "core/tuning.hpp"
#include "shapes/composites/convex_parts.hpp"
#include "shapes/levels/part_distance.hpp"

namespace strobe::detail {
namespace {

/// Whether its surface is curved otherwise than by rounding. The point of such a shape that is nearest to an edge is
/// not the one that is nearest to a face.
template <int D>
bool is_curved(const Geometry<D>& geometry) {
    const ShapeKind kind = geometry.kind;
    return kind == ShapeKind::Cylinder || kind == ShapeKind::Cone || kind == ShapeKind::TaperedCylinder ||
           kind == ShapeKind::TaperedCapsule;
}

/// Between two thin shapes they shrink in proportion. Else the far side of a wall would count as the same surface.
Margins seam_margins(const Tolerances& tolerances, float greater_inner_radius) {
    Margins margins(tolerances);
    const float share = min(1.0f, greater_inner_radius / margins.speculative);
    margins.slop *= share;
    margins.speculative *= share;
    return margins;
}

/// A convex shape that does not move, and what touches it.
template <int D>
struct SeamPair {
    const Geometry<D>& a;
    const Geometry<D>& b;
    const Transform<D>& pose_b;
    const Tolerances& tolerances;
    Vector<D> middle_b;
    float inner_radius_b;
    Margins margins;
    const Surroundings<D>& surroundings;

    [[nodiscard]] Vector<D> nearest_on_a(const Vector<D>& point) const {
        const std::optional<NearestPoint<D>> nearest = closest_point(a, point, infinity);
        return nearest ? nearest->point : point;
    }

    [[nodiscard]] bool is_face_buried(const Manifold<D>& manifold) const {
        return detail::is_face_buried<D>(
            points_of(manifold), manifold.normal, middle_b, margins,
            [&](const Vector<D>& place) { return nearest_on_a(place); },
            [&](const SeamProbe<D>& probe) { return surroundings.covers(probe); });
    }

    [[nodiscard]] bool is_corner_buried(const Manifold<D>& manifold) const {
        const Vector<D> point = middle_of_deepest<D>(points_of(manifold), manifold.normal, margins);
        const Vector<D> eye = point + manifold.normal * inner_radius_b;
        const float distance = length(eye - nearest_on_a(eye));
        SeamProbe<D> probe = SeamProbe<D>::off_corner(point, eye, distance, margins);
        // A shape without edges has ghosts only within its neighbour. Just outside, the two form a real groove.
        if (a.kind == ShapeKind::Ball || a.kind == ShapeKind::Capsule || a.kind == ShapeKind::TaperedCapsule)
            probe.reach = margins.noise();
        return surroundings.covers(probe);
    }

    /// The contact of b with the whole plane of `face`.
    [[nodiscard]] Manifold<D> against_plane(const HalfSpace<D>& face) const {
        const Vector<D> foot = middle_b - face.normal * face.height_of(middle_b);
        const Transform<D> pose{pose_b.position - foot, pose_b.rotation};
        Manifold<D> result = empty_manifold(face.normal, 0);
        const auto collide_with = [&](const ConvexPart<D>& block) {
            FeatureCache features;
            const Manifold<D> own = collide(block.geometry, b, block.pose.to_local(pose), tolerances, features);
            for (const ManifoldPoint<D>& point : points_of(own))
                result.points[static_cast<std::size_t>(result.count++)] = {foot + block.pose * point.position,
                                                                           point.separation, point.id};
        };
        const Geometry<D> plane{.kind = ShapeKind::Plane, .form = Form::Composite, .a = face.normal};
        for_each_convex_part(plane, bounds_of(b, pose).grown(tolerances.speculative_distance), collide_with);
        return result;
    }

    /// A curved shape touches a plane at a point or along a line, and an edge beside that. On a rolling shape such a
    /// point moves up or down, so the points of `ghost` are moved to the nearest ones of that line.
    [[nodiscard]] Manifold<D> onto_line_of_contact(const Manifold<D>& ghost, const HalfSpace<D>& face) const {
        const Manifold<D> whole = against_plane(face);
        if (whole.count != 2 || D == 2) return whole;
        const auto& [first, second] = std::tie(whole.points[0], whole.points[1]);
        const auto line = Segment<D>::between(first.position, second.position);
        Manifold<D> result = empty_manifold(whole.normal, 0);
        for (const ManifoldPoint<D>& point : points_of(ghost)) {
            const float share = line.closest_to(point.position);
            result.points[static_cast<std::size_t>(result.count++)] = {
                line.at(share), first.separation + (second.separation - first.separation) * share, point.id};
        }
        return result;
    }

    /// Whether a curved shape rolls on `face` at an edge that it shares with a neighbour.
    template <class Polytope>
    [[nodiscard]] bool rolls_over_seam(const Manifold<D>& manifold, const Polytope& polytope) const {
        if (!is_curved(b) || rolling_radius(b, Vector<D>(pose_b.rotation.inverse() * -manifold.normal)) == 0)
            return false;
        const float width = seam_width(margins);
        const Vector<D> point = middle_of_deepest<D>(points_of(manifold), manifold.normal, margins);
        return highest_face(polytope, Vector<D>(point - manifold.normal * (2 * width))).value > -width &&
               surroundings.covers({point, width, point, width});
    }

    /// The points of b that `ghost` has, measured against a face instead. Only those over the face are kept.
    template <class Polytope>
    [[nodiscard]] Manifold<D> onto_face(const Manifold<D>& ghost, const Polytope& polytope,
                                        const HalfSpace<D>& face) const {
        const Manifold<D> manifold = is_curved(b) ? onto_line_of_contact(ghost, face) : ghost;
        Manifold<D> result = empty_manifold(face.normal, 0);
        for (const ManifoldPoint<D>& point : points_of(manifold)) {
            const Vector<D> core = point.position + manifold.normal * (point.separation / 2 + b.rounding);
            const float height = face.height_of(core);
            const Vector<D> on_a = core - face.normal * height;
            if (highest_face(polytope, on_a).value > seam_width(margins) + tuning::flush_sine * b.rounding) continue;
            add_point(result, on_a, height - b.rounding, point.id, Margins(tolerances));
        }
        return result;
    }

    template <class Polytope>
    [[nodiscard]] bool remove_ghost(Manifold<D>& manifold, const Polytope& polytope, const Placement<D>& b_in_a) const {
        const Vector<D, Quad> normals = spread(manifold.normal);
        const Greatest facing =
            find_greatest(polytope.face_count(), [&](int q) { return polytope.plane_quad(q).normal.dot(normals); });
        const HalfSpace<D> nearest = polytope.plane(facing.index);
        const bool is_on_face = facing.value > 1 - 1e-6f;
        if (is_on_face) {
            // Plain ground: b is right over the face.
            const Vector<D> below = middle_b - nearest.normal * (nearest.height_of(middle_b) + margins.tie);
            if (highest_face(polytope, below).value < 0) return false;
            if (!is_face_buried(manifold)) {
                if (!rolls_over_seam(manifold, polytope)) return false;
                manifold = onto_face(manifold, polytope, nearest);
                return true;
            }
        } else if (facing.value > tuning::flush_cosine) {
            // So slight a lean is beyond the test for corners. Anything on the far side of the edge is enough.
            const Vector<D> point = middle_of_deepest<D>(points_of(manifold), manifold.normal, margins);
            if (!surroundings.covers({point, seam_width(margins), point, seam_width(margins)})) return false;
        } else if (!is_corner_buried(manifold)) {
            return false;
        }

        const float separation = deepest_point(manifold).separation;
        const ConvexProxy<D> proxy = ConvexProxy<D>::of(b);
        Manifold<D> best = empty_manifold(manifold.normal, 0);
        float best_separation = ghost_floor(separation, margins);
        for (int face = 0; face < polytope.face_count(); ++face) {
            if (is_on_face && face == facing.index) continue;
            const HalfSpace<D>& plane = polytope.plane(face);
            const float apart =
                plane.height_of(b_in_a.origin) - proxy.extent(-b_in_a.unrotate(plane.normal)) - b.rounding;
            if (apart <= best_separation) continue;
            const Manifold<D> candidate = onto_face(manifold, polytope, plane);
            if (candidate.count == 0 || is_face_buried(candidate)) continue;
            best = candidate;
            best_separation = apart;
        }
        // Deep in a seam, a ghost is better than nothing to stand on.
        if (best.count == 0 && separation < -margins.speculative) return false;
        manifold = best;
        return true;
    }
};

}  // namespace

template <int D>
STROBE_NOINLINE FaceSample<D> FaceSample<D>::moved(const Transform<D>& pose) const {
    FaceSample result = *this;
    for (Vector<D>& place : result.places) place = pose * place;
    result.middle = pose * middle;
    return result;
}

template <int D>
float FaceSample<D>::rise_from(const HalfSpace<D>& plane) const {
    const float side = plane.height_of(middle) > 0 ? 1 : -1;
    float rise = lowest_float;
    for (const Vector<D>& place : places) rise = max(rise, side * plane.height_of(place));
    return rise;
}

template <int D>
STROBE_NOINLINE SeamProbe<D> SeamProbe<D>::moved(const Transform<D>& pose) const {
    SeamProbe result{pose * point, reach, pose * eye, distance};
    if (face) result.face = face->moved(pose);
    return result;
}

template <int D>
STROBE_NOINLINE SeamProbe<D> SeamProbe<D>::seen_from(const Transform<D>& pose) const {
    SeamProbe result{pose.to_local(point), reach, pose.to_local(eye), distance};
    if (face) result.face = face->moved(pose.inverse());
    return result;
}

template <int D>
STROBE_NOINLINE bool covers(const Geometry<D>& geometry, const SeamProbe<D>& probe) {
    const auto hides_face = [&](const Vector<D>& normal, const Vector<D>& point) {
        return probe.face->rise_from({normal, normal.dot(point)}) <= probe.reach;
    };
    if (is_convex(geometry)) {
        if (!closest_point(geometry, probe.point, probe.reach) || !closest_point(geometry, probe.eye, probe.distance))
            return false;
        const auto under_middle = probe.face ? closest_point(geometry, probe.face->middle, infinity) : std::nullopt;
        return !under_middle || hides_face(under_middle->normal, under_middle->point);
    }
    bool is_covered = false;
    if (is_composite(geometry)) {
        for_each_convex_part(geometry, probe.box(), [&](const ConvexPart<D>& part) {
            is_covered = is_covered || covers(part.geometry, probe.seen_from(part.pose));
        });
        return is_covered;
    }
    const Aabb<D, Quad> box{spread(probe.box().low), spread(probe.box().high)};
    for_each_quad(geometry, probe.box(), [&](const PartQuad<D>& quad) {
        std::uint32_t lanes = is_covered ? 0 : quad.lanes & bit_mask(quad.boxes().overlaps(box));
        for (const auto& [point, distance] :
             {std::pair(probe.eye, probe.distance), std::pair(probe.point, probe.reach)}) {
            if (lanes == 0) return;
            lanes &= bit_mask(length_squared(offset_from_part(quad.corners, spread(point))) < square(distance));
        }
        for_each_lane(lanes, [&](int lane) {
            is_covered = is_covered || !probe.face || hides_face(quad.part(lane).normal(), quad.part(lane).corners[0]);
        });
    });
    return is_covered;
}

template <int D>
bool remove_ghost(Manifold<D>& manifold, const Geometry<D>& a, const Geometry<D>& b, const Transform<D>& b_in_a,
                  const Tolerances& tolerances, const Surroundings<D>& surroundings) {
    const InnerBall<D> ball = inner_ball(b);
    const Placement<D> placement = Placement<D>::of(b_in_a);
    const SeamPair<D> pair{a,
                           b,
                           b_in_a,
                           tolerances,
                           placement * ball.center,
                           ball.radius,
                           seam_margins(tolerances, max(ball.radius, inner_ball(a).radius)),
                           surroundings};
    const auto use_a_face = [&](const auto& faces) { return pair.remove_ghost(manifold, faces, placement); };
    return visit_faces(a, use_a_face, [&] {
        // A round shape has no face to fall back on, so it leaves a ghost's work to the neighbour that covers it.
        if (deepest_point(manifold).separation < -tolerances.speculative_distance || !pair.is_corner_buried(manifold))
            return false;
        manifold = empty_manifold(manifold.normal, 0);
        return true;
    });
}

template <int D>
void remove_ghosts(Manifold<D>& manifold, const Geometry<D>& a, const Geometry<D>& b, const Transform<D>& b_in_a,
                   const Tolerances& tolerances, const Surroundings<D>* around_a, const Surroundings<D>* around_b) {
    if (around_a != nullptr) remove_ghost(manifold, a, b, b_in_a, tolerances, *around_a);
    if (manifold.count == 0 || around_b == nullptr) return;
    const Placement<D> frame = Placement<D>::of(b_in_a);
    Manifold<D> mirrored = manifold;
    swap_roles(mirrored, frame.inverse());
    if (!remove_ghost<D>(mirrored, b, a, b_in_a.inverse(), tolerances, *around_b)) return;
    swap_roles(mirrored, frame);
    manifold = mirrored;
}

template void remove_ghosts(Manifold<2>&, const Geometry<2>&, const Geometry<2>&, const Transform<2>&,
                            const Tolerances&, const Surroundings<2>*, const Surroundings<2>*);
template void remove_ghosts(Manifold<3>&, const Geometry<3>&, const Geometry<3>&, const Transform<3>&,
                            const Tolerances&, const Surroundings<3>*, const Surroundings<3>*);
template struct FaceSample<2>;
template struct FaceSample<3>;
template struct SeamProbe<2>;
template struct SeamProbe<3>;
template bool covers(const Geometry<2>&, const SeamProbe<2>&);
template bool covers(const Geometry<3>&, const SeamProbe<3>&);
template bool remove_ghost(Manifold<2>&, const Geometry<2>&, const Geometry<2>&, const Transform<2>&, const Tolerances&,
                           const Surroundings<2>&);
template bool remove_ghost(Manifold<3>&, const Geometry<3>&, const Geometry<3>&, const Transform<3>&, const Tolerances&,
                           const Surroundings<3>&);

}  // namespace strobe::detail
