// A convex shape against a level shape. Each nearby part is collided alone, in the convex shape's frame. A contact that
// is not on a part's face is kept only if its corner is exposed (see surroundings.hpp). A polyhedron on gentle ground
// takes a quicker way (see gentle_ground.hpp).

#include "collision/composite/level_contacts.hpp"

#include <optional>

#include "collision/composite/convex_vs_part.hpp"
#include "collision/composite/gentle_ground.hpp"
#include "collision/composite/graze.hpp"
#include "collision/convex/near_vertices.hpp"
#include "core/tuning.hpp"
#include "shapes/levels/part_distance.hpp"

namespace strobe::detail {
namespace {

template <int D>
struct LevelPair {
    const Geometry<D>& level;
    const Geometry<D>& b;
    const Transform<D>& b_in_level;
    const Tolerances& tolerances;
    const Surroundings<D>* surroundings;
    Index only;  ///< If it is not `no_index`, no other part makes contacts.
    Vector<D> travel;
};

/// What a collision finds besides its clusters. The fields are as in `LevelContacts`.
struct LevelSurvey {
    float clearance = 0;
    Index parts_tested = 0;
};

template <int D, class Convex>
class LevelCollision {
public:
    LevelCollision(const LevelPair<D>& pair, const Convex& convex, PointClusters<D>& clusters)
        : pair_(pair),
          convex_(convex),
          margins_(pair.tolerances),
          placement_(Placement<D>::of(pair.b_in_level)),
          inner_ball_(inner_ball(pair.b)),
          travel_(placement_.unrotate(pair.travel)),
          clusters_(clusters) {}

    LevelSurvey run() {
        const Tolerances& tolerances = pair_.tolerances;
        const Aabb<D> box = bounds_of(pair_.b, pair_.b_in_level).grown(tolerances.recycle_distance);
        const Aabb<D, Quad> wide{spread(box.low), spread(box.high)};
        LevelSurvey survey;
        for_each_quad(pair_.level, box, [&](const PartQuad<D>& quad) {
            const std::uint32_t lanes = bit_mask(quad.boxes().overlaps(wide)) & quad.lanes;
            if (lanes == 0) return;
            survey.parts_tested += lane_count(lanes);
            gather(quad, lanes, wide);
        });
        if (!touch_gentle_ground(box)) collide_gathered();
        survey.clearance = min(nearest_, tolerances.recycle_distance);
        if (clusters_.size() > 0) survey.clearance = is_smooth_ ? tolerances.recycle_distance : margins_.speculative;
        if (has_grazed_) survey.clearance = min(survey.clearance, margins_.slop);
        return survey;
    }

private:
    struct NearPart {
        PartPlanes<D> planes;
        Index index;
        float separation;  ///< Along its normal.
        float beside;
    };

    static constexpr bool is_polyhedron = D == 3 && requires(Convex convex) { convex.shape.edge_count(); };

    /// Keeps the parts that their own planes cannot show to be out of reach.
    void gather(const PartQuad<D>& quad, std::uint32_t lanes, [[maybe_unused]] const Aabb<D, Quad>& region) {
        auto corners = quad.corners;
        STROBE_UNROLL
        for (Vector<D, Quad>& corner : corners)
            corner = placement_.unrotate(Vector<D, Quad>(corner - spread(placement_.origin)));
        if (quad_count_ == quads_.size()) unpack_quads();
        NearQuad<D>& near = quads_[quad_count_];
        PartPlanes<D, Quad>& planes = near.planes = PartPlanes<D, Quad>::facing(corners);
        lanes &= bit_mask(planes.face.height_of(spread(inner_ball_.center)) > 0.0f);
        if constexpr (is_polyhedron) boundary_.add(quad, corners, lanes, region);
        const auto room_before = [&](const HalfSpace<D, Quad>& plane) {
            return -convex_.extent(Vector<D, Quad>(-plane.normal)) - plane.offset;
        };
        const Quad above = room_before(planes.face);
        lanes &= bit_mask(above <= convex_.rounding() + pair_.tolerances.recycle_distance);
        if (lanes == 0) return;
        if (!first_normal_) first_normal_ = lane_of(planes.face.normal, std::countr_zero(lanes));
        is_smooth_ = is_smooth_ &&
                     (bit_mask(planes.face.normal.dot(spread(*first_normal_)) < tuning::smooth_cosine) & lanes) == 0;

        planes.add_sides();
        Quad beside = 0.0f;
        STROBE_UNROLL
        for (const HalfSpace<D, Quad>& side : planes.sides) beside = max(beside, room_before(side));
        const Quad gap = sqrt(square(max(above, Quad(0.0f))) + square(beside)) - convex_.rounding();
        nearest_ = min(nearest_, max(-greatest_lane(-gap), margins_.speculative));

        near.separation = above - convex_.rounding();
        near.beside = beside;
        near.indices = quad.indices;
        near.lanes = lanes & bit_mask(gap <= margins_.speculative);
        quad_count_ += near.lanes != 0 ? 1 : 0;
    }

    /// False if this is not such ground. `box` is the one that was searched.
    bool touch_gentle_ground([[maybe_unused]] const Aabb<D>& box) {
        if constexpr (is_polyhedron) {
            if (quad_count_ == 0 || near_count_ > 0 || pair_.only != no_index || boundary_.has_boundary()) return false;
            if (has_mixed_materials()) return false;  // Each then needs the whole area that it bears.
            const auto ground =
                GentleGround::of({quads_.data(), quad_count_}, travel_, margins_.noise() / length(box.size()));
            const auto add = [&](const Vector<D>& normal, Index part, const ManifoldPoint<D>& point, bool is_uneven) {
                add_point(normal, part, point, is_uneven);
            };
            if (ground) GroundCollision(convex_.shape, *ground, margins_, add).run();
            return ground.has_value();
        } else {
            return false;
        }
    }

    [[nodiscard]] bool has_mixed_materials() const {
        const SharedArray<std::uint8_t>& materials = pair_.level.level()->material_indices;
        if (materials.empty()) return false;
        const std::uint8_t first = materials[quads_[0].index(std::countr_zero(quads_[0].lanes))];
        bool is_mixed = false;
        for (const NearQuad<D>& quad : std::span(quads_.data(), quad_count_))
            for_each_lane(quad.lanes, [&](int lane) { is_mixed |= materials[quad.index(lane)] != first; });
        return is_mixed;
    }

    STROBE_NOINLINE void unpack_quads() {
        for (const NearQuad<D>& quad : std::span(quads_.data(), std::exchange(quad_count_, 0))) {
            for_each_lane(quad.lanes, [&](int lane) {
                if (near_count_ == near_.size()) collide_unpacked();
                near_[near_count_++] = {quad.part(lane), quad.index(lane), lane_of(quad.separation, lane),
                                        lane_of(quad.beside, lane)};
            });
        }
    }

    void collide_gathered() {
        unpack_quads();
        collide_unpacked();
    }

    STROBE_NOINLINE void collide_unpacked() {
        for (const NearPart& near : std::span(near_.data(), near_count_)) {
            if (pair_.only == no_index || near.index == pair_.only) collide_part(near);
        }
        near_count_ = 0;
    }

    void collide_part(const NearPart& near) {
        const PartPlanes<D>& part = near.planes;
        const Vector<D>& normal = part.face.normal;
        // How deep a point on the face may be. One far deeper than the shapes overlap is beside a ledge, not under it.
        float floor = lowest_float;
        const bool is_shallow = near.separation + convex_.rounding() > -min(margins_.shallow(), inner_ball_.radius);
        if (!is_shallow || part.overhang(convex_.support(-normal)) > 0) {
            const PartAxis<D> axis = convex_.best_axis(part);
            if (axis.separation > margins_.speculative) return;
            const float cosine = axis.normal.dot(normal);
            if (cosine < tuning::flush_cosine && axis.separation > near.separation + face_bias()) {
                if (axis.face != axis.no_face && is_borne_by_neighbor(part, axis)) return;
                if (cosine > tuning::backward_cosine && touch_corner(near, axis)) return;
                if (part.overhang(inner_ball_.center) > 0) {
                    // The shape lies on the part's other side, although the plane passes under its middle.
                    if (cosine < -tuning::smooth_cosine && pair_.level.level()->is_two_sided) return;
                    floor = ghost_floor(axis.separation, margins_);
                }
            }
        }
        touch_own_face(near, floor);
    }

    /// Whether a face of the shape lies on a neighbour that starts at the part's top edge, as over a chamfer. The part
    /// then falls away under the shape, and its own face would push that sideways.
    [[nodiscard]] bool is_borne_by_neighbor(const PartPlanes<D>& part, const PartAxis<D>& axis) const {
        const Vector<D> top =
            std::ranges::max(part.corners, {}, [&](const Vector<D>& corner) { return axis.normal.dot(corner); });
        return std::ranges::any_of(std::span(near_.data(), near_count_), [&](const NearPart& near) {
            return near.planes.face.normal.dot(axis.normal) > 1 - 1e-5f &&
                   abs(near.planes.face.height_of(top)) <= margins_.tie && near.planes.overhang(top) <= margins_.tie &&
                   near.separation <= axis.separation + 2 * margins_.tie;
        });
    }

    /// By how much another axis must beat the part's normal. Those of round shapes are exact.
    [[nodiscard]] float face_bias() const { return convex_.rounding() > 0 ? 0 : margins_.tie; }

    /// False if the contact is a ghost.
    bool touch_corner(const NearPart& near, const PartAxis<D>& axis) {
        point_count_ = 0;
        convex_.touch(near.planes, axis, outline_, [&](const Vector<D>& on_part, float separation, std::uint32_t id) {
            keep(axis.normal, on_part, separation, combined_feature(near.index, id));
        });
        if (point_count_ == 0) return false;

        const bool is_round = convex_.rounding() > 0;
        const Vector<D> point = is_round ? axis.on_part : middle_of_deepest(points(), axis.normal, margins_);
        const Vector<D> eye =
            point + axis.normal * (is_round ? axis.separation + convex_.rounding() : inner_ball_.radius);
        const Vector<D> offset = offset_from_part(near.planes.corners, eye);
        const float distance = length(offset);
        // This is how the side of a thin shape would meet ground that rises under it.
        if (!is_round && distance < tuning::along_part_sine * inner_ball_.radius) return false;
        // Rounding must not let two parts that share an edge cover each other. It cannot where both are measured from
        // the same eye in the same frame.
        const float noise =
            2e-7f * (near.planes.corners[0].cwiseAbs().maxCoeff() + placement_.origin.cwiseAbs().maxCoeff());
        // A thin face may clip the part short of the corner, where the neighbours that cover it are.
        const Vector<D> corner = is_round ? point : Vector<D>(eye - offset);
        const auto probe_within = [&](float nearer) { return SeamProbe<D>::off_corner(corner, eye, nearer, margins_); };
        if (is_covered_nearby(probe_within(is_round ? distance : distance - noise), axis.normal) ||
            is_covered(probe_within(distance - noise), true))
            return false;
        add_points(near, axis.normal, false);
        return true;
    }

    void touch_own_face(const NearPart& near, float floor) {
        const PartPlanes<D>& part = near.planes;
        const Vector<D>& normal = part.face.normal;
        float margin = seam_width(margins_) + tuning::flush_sine * convex_.rounding();
        if (near.beside > margin + margins_.tie) return;
        outline_.clear();
        convex_.outline(-normal, outline_);
        // The sharp corner of a sliver would move far.
        for (std::size_t i = 0; D == 3 && i < part.count; ++i)
            margin = min(margin, 2 * margin * length(part.sides[i].normal + part.sides[(i + 1) % part.count].normal));
        for (std::uint32_t i = 0; i < part.count; ++i)
            outline_.clip(part.sides[i], margin, face_feature + 3 * near.index + i);

        point_count_ = 0;
        for (const auto& corner : outline_.corners()) {
            const float height = part.face.height_of(corner.position);
            if (height - convex_.rounding() < floor) return;
            keep(normal, corner.position - normal * height, height - convex_.rounding(), corner.id);
        }
        const std::size_t face_point_count = point_count_;
        if (is_plain_hull(pair_.b)) keep_near_vertices(part, margin, floor);
        if (point_count_ == 0) return;
        if ((pair_.surroundings != nullptr || !is_smooth_) && part.overhang(inner_ball_.center) > -margins_.slop) {
            const Vector<D> inward = toward_middle(points(), normal, inner_ball_.center, margins_);
            const Vector<D> point = inward - offset_from_part(part.corners, inward);
            if (is_covered(SeamProbe<D>::off_face(point, normal, margins_), !is_smooth_)) return;
        }
        add_points(near, normal, point_count_ > face_point_count);
    }

    STROBE_NOINLINE void keep_near_vertices(const PartPlanes<D>& part, float margin, float floor) {
        for_each_near_vertex(*pair_.b.hull(), part.face, margins_.speculative,
                             [&](const Vector<D>& vertex, std::uint32_t id) {
                                 const float height = part.face.height_of(vertex);
                                 if (height >= floor && part.overhang(vertex) <= margin)
                                     keep(part.face.normal, vertex - part.face.normal * height, height, id);
                             });
    }

    /// Most ghosts are covered by a part that is at hand, which saves a search of the tree. A part whose face is flush
    /// with the `normal` takes the contact over.
    [[nodiscard]] bool is_covered_nearby(const SeamProbe<D>& probe, const Vector<D>& normal) const {
        return std::ranges::any_of(std::span(near_.data(), near_count_), [&](const NearPart& near) {
            const PartPlanes<D>& part = near.planes;
            return max(abs(part.face.height_of(probe.point)), part.overhang(probe.point)) <= margins_.tie &&
                   (part.face.normal.dot(normal) >= tuning::flush_cosine ||
                    length_squared(offset_from_part(part.corners, probe.eye)) < square(probe.distance));
        });
    }

    [[nodiscard]] STROBE_NOINLINE bool is_covered(const SeamProbe<D>& own, bool by_level_too) const {
        const SeamProbe<D> probe{placement_ * own.point, own.reach, placement_ * own.eye, own.distance};
        return (by_level_too && covers(pair_.level, probe)) ||
               (pair_.surroundings != nullptr && pair_.surroundings->covers(probe));
    }

    void keep(const Vector<D>& normal, const Vector<D>& on_part, float separation, std::uint32_t id) {
        if (separation <= margins_.speculative && point_count_ < points_.size())
            points_[point_count_++] = {on_part + normal * (separation / 2), separation, id};
    }
    [[nodiscard]] std::span<const ManifoldPoint<D>> points() const { return {points_.data(), point_count_}; }

    STROBE_NOINLINE void add_points(const NearPart& near, const Vector<D>& normal, bool is_uneven) {
        const auto part = ConvexProxy<D>::of(Part<D>{near.planes.corners, near.index});
        if (is_grazed(part, pair_.b, Placement<D>::identity(), normal, travel_, pair_.tolerances)) {
            has_grazed_ = true;
            return;
        }
        for (const ManifoldPoint<D>& point : points()) add_point(normal, near.index, point, is_uneven);
    }

    STROBE_NOINLINE void add_point(const Vector<D>& normal, Index part, const ManifoldPoint<D>& point, bool is_uneven) {
        const SharedArray<std::uint8_t>& materials = pair_.level.level()->material_indices;
        clusters_.add(normal, {part}, materials.empty() ? 0 : materials[part], point, is_uneven);
    }

    const LevelPair<D>& pair_;
    Convex convex_;
    Margins margins_;
    Placement<D> placement_;
    InnerBall<D> inner_ball_;
    Vector<D> travel_;
    bool has_grazed_ = false;

    std::optional<Vector<D>> first_normal_;
    bool is_smooth_ = true;
    float nearest_ = infinity;  ///< No part is nearer than this, unless it touches.
    BoundaryTest boundary_;
    std::size_t quad_count_ = 0;
    std::array<NearQuad<D>, GentleGround::most_quads> quads_;
    std::size_t near_count_ = 0;
    std::array<NearPart, 48> near_;

    std::size_t point_count_ = 0;
    std::array<ManifoldPoint<D>, std::size_t{max_hull_vertices} + 8> points_;  ///< Of the part in hand.
    Outline<D> outline_;
    PointClusters<D>& clusters_;
};

template <int D>
PointClusters<D> clusters_for(const LevelPair<D>& pair, Array<PointCluster<D>>* more) {
    return {more, Margins(pair.tolerances), inner_ball(pair.b).radius, alike_cosine_for(pair.b)};
}

template <int D>
STROBE_NOINLINE LevelSurvey fill_clusters(PointClusters<D>& clusters, const LevelPair<D>& pair) {
    const Geometry<D>& b = pair.b;
    const Margins margins(pair.tolerances);
    const auto run = [&]<class Convex>(const Convex& convex) {
        return LevelCollision<D, Convex>(pair, convex, clusters).run();
    };
    const auto run_round = [&](const CapsuleShape<D>& round) {
        return run(RoundVsPart<D>{round.core(), round.radius, margins});
    };
    return visit_convex(b, [&]<class Kind>(const Kind& shape) {
        if constexpr (HasFaces<Kind>) {
            return run(PolytopeVsPart<D, std::remove_cvref_t<decltype(shape.faces())>>{shape.faces(), margins});
        } else if constexpr (Kind::kind == ShapeKind::Ball) {
            return run_round(shape.as_capsule());
        } else if constexpr (Kind::kind == ShapeKind::Capsule) {
            return run_round(shape);
        } else if constexpr (Kind::kind == ShapeKind::Cylinder) {
            if constexpr (D == 3) return run(CylinderVsPart{shape, margins});  // Clang 14 would try it in 2D.
        } else {
            return run(ConvexVsPart<D>{ConvexProxy<D>::of(b), margins});
        }
    });
}

}  // namespace

template <int D>
void collide_level(LevelContacts<D>& contacts, const Geometry<D>& level, const Geometry<D>& b,
                   const Transform<D>& b_in_level, const Tolerances& tolerances, const Surroundings<D>* surroundings,
                   const Vector<D>& travel) {
    const LevelPair<D> pair{level, b, b_in_level, tolerances, surroundings, no_index, travel};
    PointClusters<D> clusters = clusters_for(pair, &contacts.clusters);
    const LevelSurvey survey = fill_clusters(clusters, pair);
    contacts.clearance = survey.clearance;
    contacts.parts_tested = survey.parts_tested;
    contacts.take_touches(clusters, Placement<D>::of(b_in_level), tolerances);
}

template <int D>
std::optional<Manifold<D>> collide_level_part(const Geometry<D>& level, Index part, const Geometry<D>& b,
                                              const Transform<D>& b_in_level, const Tolerances& tolerances,
                                              const Surroundings<D>* surroundings, const Vector<D>& travel) {
    const LevelPair<D> pair{level, b, b_in_level, tolerances, surroundings, part, travel};
    PointClusters<D> clusters = clusters_for<D>(pair, nullptr);
    fill_clusters(clusters, pair);
    if (clusters.size() == 0) return std::nullopt;
    return clusters.finish(0, Placement<D>::of(b_in_level)).manifold;
}

template void collide_level(LevelContacts<2>&, const Geometry<2>&, const Geometry<2>&, const Transform<2>&,
                            const Tolerances&, const Surroundings<2>*, const Vector2&);
template std::optional<Manifold<2>> collide_level_part(const Geometry<2>&, Index, const Geometry<2>&,
                                                       const Transform<2>&, const Tolerances&, const Surroundings<2>*,
                                                       const Vector2&);
template void collide_level(LevelContacts<3>&, const Geometry<3>&, const Geometry<3>&, const Transform<3>&,
                            const Tolerances&, const Surroundings<3>*, const Vector3&);
template std::optional<Manifold<3>> collide_level_part(const Geometry<3>&, Index, const Geometry<3>&,
                                                       const Transform<3>&, const Tolerances&, const Surroundings<3>*,
                                                       const Vector3&);

}  // namespace strobe::detail
