// A convex shape against a level shape. Each nearby part is collided alone, in the convex shape's frame. A contact that
// is not on a part's face is kept only if its corner is exposed (see part_contacts.hpp). A polyhedron on gentle ground
// takes a quicker way (see gentle_ground.hpp).

#include "collision/composite/level_contacts.hpp"

#include <optional>

#include "collision/composite/convex_vs_part.hpp"
#include "collision/composite/gentle_ground.hpp"
#include "collision/composite/part_contacts.hpp"
#include "core/tuning.hpp"
#include "shapes/levels/part_distance.hpp"

namespace strobe::detail {
namespace {

/// What a collision finds besides its clusters. The fields are as in `LevelContacts` and `PartContacts`.
struct LevelSurvey {
    float clearance = 0;
    Index parts_tested = 0;
    bool is_pierced = false;
};

template <int D, class Convex>
class LevelCollision final : RimCollision<D> {
public:
    LevelCollision(const LevelPair<D>& pair, const Convex& convex, PointClusters<D>& clusters)
        : pair_(pair),
          convex_(convex),
          margins_(pair.tolerances),
          inner_ball_(inner_ball(pair.b)),
          contacts_(pair, inner_ball_, clusters) {}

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
        if (!touch_gentle_ground(box)) {
            collide_gathered();
            if (may_touch_rim_) contacts_.offer_parts_behind(box, *this);
        }
        survey.is_pierced = contacts_.is_pierced();
        survey.clearance = min(nearest_, tolerances.recycle_distance);
        if (contacts_.has_any()) survey.clearance = is_smooth_ ? tolerances.recycle_distance : margins_.speculative;
        if (contacts_.has_grazed()) survey.clearance = min(survey.clearance, margins_.slop);
        return survey;
    }

private:
    static constexpr bool is_polyhedron = D == 3 && requires(Convex convex) { convex.shape.edge_count(); };

    /// Keeps the parts that their own planes cannot show to be out of reach.
    void gather(const PartQuad<D>& quad, std::uint32_t lanes, [[maybe_unused]] const Aabb<D, Quad>& region) {
        const auto corners = contacts_.in_own_frame(quad);
        if (quad_count_ == quads_.size()) unpack_quads();
        NearQuad<D>& near = quads_[quad_count_];
        PartPlanes<D, Quad>& planes = near.planes = PartPlanes<D, Quad>::facing(corners);
        if (pair_.keeps_side) lanes &= ~bit_mask(contacts_.faces_against(planes.face.normal));
        const std::uint32_t open = bit_mask(planes.face.height_of(spread(inner_ball_.center)) > 0.0f);
        may_touch_rim_ = may_touch_rim_ || (lanes & ~open) != 0;
        lanes &= open;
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
            if (quad_count_ == 0 || !contacts_.gathered().empty() || pair_.only != no_index || boundary_.has_boundary())
                return false;
            if (has_mixed_materials()) return false;  // Each then needs the whole area that it bears.
            const auto ground = GentleGround::of({quads_.data(), quad_count_}, contacts_.travel(),
                                                 margins_.noise() / length(box.size()));
            const auto add = [&](const Vector<D>& normal, Index part, const ManifoldPoint<D>& point, bool is_uneven) {
                contacts_.add_point(normal, part, point, is_uneven);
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
                if (contacts_.is_full()) {
                    collide_unpacked();
                    contacts_.forget_parts();
                }
                contacts_.gather(quad.near_part(lane));
            });
        }
    }

    void collide_gathered() {
        unpack_quads();
        collide_unpacked();
    }

    STROBE_NOINLINE void collide_unpacked() {
        for (const NearPart<D>& near : contacts_.gathered()) {
            if (pair_.only == no_index || near.index == pair_.only) collide_part(near);
        }
    }

    /// A board that leans on a rim has its middle behind the plane of the part there, though it touches the open side.
    void touch_rims(const NearQuad<D>& behind) override {
        const HalfSpace<D, Quad>& face = behind.planes.face;
        const Quad reach = convex_.extent(face.normal) + convex_.rounding() - face.offset;
        for_each_lane(behind.lanes & bit_mask(reach > 0.0f), [&](int lane) {
            if (pair_.only == no_index || behind.index(lane) == pair_.only)
                touch_rim(behind.near_part(lane), lane_of(reach, lane));
        });
    }

    /// The shape comes out in front of the part's plane by `reach`. If it is deeper in the rim, it touches from behind.
    void touch_rim(const NearPart<D>& near, float reach) {
        const PartAxis<D> axis = convex_.best_axis(near.planes);
        if (axis.separation <= -reach || axis.normal.dot(near.planes.face.normal) < tuning::flush_sine) return;
        nearest_ = min(nearest_, max(axis.separation, margins_.speculative));
        if (axis.separation > margins_.speculative) return;
        const std::optional<Vector<D>> point = find_corner_points(near, axis);
        if (point && contacts_.leans_on_rim(near, axis, *point)) contacts_.add_corner_points(near, axis.normal);
    }

    void collide_part(const NearPart<D>& near) {
        const PartPlanes<D>& part = near.planes;
        const Vector<D>& normal = part.face.normal;
        const bool is_shallow = near.separation + convex_.rounding() > -min(margins_.shallow(), inner_ball_.radius);
        if (is_shallow && part.overhang(convex_.support(-normal)) <= 0) return touch_own_face(near, lowest_float);

        const PartAxis<D> axis = convex_.best_axis(part);
        if (axis.separation > margins_.speculative) return;
        // How deep a point on the face may be. One far deeper than the shapes overlap is beside a ledge, not under it.
        float floor = lowest_float;
        const float cosine = axis.normal.dot(normal);
        if (cosine < tuning::flush_cosine && axis.separation > near.separation + face_bias(normal)) {
            if (axis.face != axis.no_face && contacts_.is_borne_by_neighbor(part, axis)) return;
            if (cosine > tuning::backward_cosine && touch_corner(near, axis)) return;
            if (part.overhang(inner_ball_.center) > 0) {
                // The shape lies on the part's other side, although the plane passes under its middle.
                if (cosine < -tuning::smooth_cosine && pair_.level.level()->is_two_sided) return;
                floor = ghost_floor(axis.separation, margins_);
            }
        }
        touch_own_face(near, floor);
        // A curved shape that is just past a rim is flush with the face, and yet may have no point over it.
        if (cosine >= tuning::flush_cosine && axis.separation != lowest_float && contacts_.points().empty() &&
            curve_radius(normal) > 0 && contacts_.is_on_rim(part, axis.on_part) && find_corner_points(near, axis))
            contacts_.add_corner_points(near, axis.normal);
    }

    /// By how much another axis must beat the part's normal. Those of round shapes are exact.
    [[nodiscard]] float face_bias(const Vector<D>& normal) const { return curve_radius(normal) > 0 ? 0 : margins_.tie; }

    /// Of the shape's surface, where it faces a part with this normal.
    [[nodiscard]] float curve_radius([[maybe_unused]] const Vector<D>& normal) const {
        if constexpr (requires { convex_.shape.face_count(); }) return 0;
        return convex_.rounding() > 0 ? convex_.rounding() : contacts_.rolling_radius_on(normal);
    }

    /// False if the contact is a ghost.
    bool touch_corner(const NearPart<D>& near, const PartAxis<D>& axis) {
        const std::optional<Vector<D>> point = find_corner_points(near, axis);
        if (!point || !contacts_.is_exposed(near, axis, *point)) return false;
        contacts_.add_corner_points(near, axis.normal);
        return true;
    }

    /// Returns the place on the part that stands for them, if there are any.
    STROBE_NOINLINE std::optional<Vector<D>> find_corner_points(const NearPart<D>& near, const PartAxis<D>& axis) {
        contacts_.forget_points();
        convex_.touch(near.planes, axis, outline_, [&](const Vector<D>& on_part, float separation, std::uint32_t id) {
            contacts_.keep(axis.normal, on_part, separation, combined_feature(near.index, id));
        });
        if (contacts_.points().empty()) return std::nullopt;
        return convex_.rounding() > 0 ? axis.on_part : middle_of_deepest(contacts_.points(), axis.normal, margins_);
    }

    STROBE_NOINLINE void touch_own_face(const NearPart<D>& near, float floor) {
        const PartPlanes<D>& part = near.planes;
        const Vector<D>& normal = part.face.normal;
        float margin = seam_width(margins_) + tuning::flush_sine * curve_radius(normal);
        contacts_.forget_points();
        if (near.beside > margin + margins_.tie) return;
        outline_.clear();
        convex_.outline(-normal, outline_);
        // The sharp corner of a sliver would move far.
        for (std::size_t i = 0; D == 3 && i < part.count; ++i)
            margin = min(margin, 2 * margin * length(part.sides[i].normal + part.sides[(i + 1) % part.count].normal));
        for (std::uint32_t i = 0; i < part.count; ++i)
            outline_.clip(part.sides[i], margin, face_feature + 3 * near.index + i);

        for (const auto& corner : outline_.corners()) {
            const float height = part.face.height_of(corner.position);
            if (height - convex_.rounding() < floor) return;
            contacts_.keep(normal, corner.position - normal * height, height - convex_.rounding(), corner.id);
        }
        const std::size_t face_point_count = contacts_.points().size();
        if (is_plain_hull(pair_.b)) contacts_.keep_near_vertices(part, margin, floor);
        if (contacts_.points().empty()) return;
        if ((pair_.surroundings != nullptr || !is_smooth_) && part.overhang(inner_ball_.center) > -margins_.slop &&
            contacts_.is_face_buried(part, !is_smooth_))
            return;
        contacts_.add_points(near, normal, contacts_.points().size() > face_point_count);
    }

    const LevelPair<D>& pair_;
    Convex convex_;
    Margins margins_;
    InnerBall<D> inner_ball_;
    PartContacts<D> contacts_;

    bool may_touch_rim_ = false;
    std::optional<Vector<D>> first_normal_;
    bool is_smooth_ = true;
    float nearest_ = infinity;  ///< No part is nearer than this, unless it touches.
    BoundaryTest boundary_;
    std::size_t quad_count_ = 0;
    std::array<NearQuad<D>, GentleGround::most_quads> quads_;
    Outline<D> outline_;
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
                   const Vector<D>& travel, const Vector<D>& last_normal) {
    LevelPair<D> pair{level, b, b_in_level, tolerances, surroundings, no_index, travel, last_normal};
    PointClusters<D> clusters = clusters_for(pair, &contacts.clusters);
    LevelSurvey survey = fill_clusters(clusters, pair);
    if (survey.is_pierced) {
        pair.keeps_side = true;
        clusters.clear();
        survey = fill_clusters(clusters, pair);
    }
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
                            const Tolerances&, const Surroundings<2>*, const Vector2&, const Vector2&);
template std::optional<Manifold<2>> collide_level_part(const Geometry<2>&, Index, const Geometry<2>&,
                                                       const Transform<2>&, const Tolerances&, const Surroundings<2>*,
                                                       const Vector2&);
template void collide_level(LevelContacts<3>&, const Geometry<3>&, const Geometry<3>&, const Transform<3>&,
                            const Tolerances&, const Surroundings<3>*, const Vector3&, const Vector3&);
template std::optional<Manifold<3>> collide_level_part(const Geometry<3>&, Index, const Geometry<3>&,
                                                       const Transform<3>&, const Tolerances&, const Surroundings<3>*,
                                                       const Vector3&);

}  // namespace strobe::detail
