#include "systems/fluid/fluid_survey.hpp"

#include "collision/distance.hpp"
#include "collision/proximity.hpp"
#include "core/containers/runs.hpp"
#include "core/tuning/fluids.hpp"
#include "shapes/composites/convex_parts.hpp"
#include "systems/fluid/waves.hpp"

namespace strobe::detail {
namespace {

/// Calls `visit(normal)` with those of a round shape beside, above and below `point`. They are found by going out until
/// the shape has a nearest point, which is within `reach`.
template <int D, class Visit>
void for_each_normal_near(const Geometry<D>& shape, const Vector<D>& point, const Vector<D>& up, float reach,
                          const Visit& visit) {
    const Vector<D> offset = point - inner_ball(shape).center;
    for (const Vector<D>& way :
         {direction_or<D>(offset - up * up.dot(offset), tangents_of(up).col(0)), up, Vector<D>(-up)}) {
        for (int halvings = 6; halvings >= 0; --halvings) {
            const Vector<D> place = point + way * (reach / static_cast<float>(1 << halvings));
            const std::optional<NearestPoint<D>> nearest = closest_point(shape, place, infinity);
            if (!nearest || !(nearest->distance > 0)) continue;
            visit(nearest->normal);
            break;
        }
    }
}

/// Calls `visit(direction)` with level and slanting ones all round.
template <int D, class Visit>
void for_each_direction_around(const Vector<D>& up, const Visit& visit) {
    const Matrix<D, D - 1> level = tangents_of(up);
    for (int i = 0; i < (D == 2 ? 2 : 8); ++i) {
        const SineCosine turn = sine_cosine(static_cast<float>(i) * (D == 2 ? pi : pi / 4));
        Vector<D> out = level.col(0) * turn.cosine;
        if constexpr (D == 3) out += level.col(1) * turn.sine;
        visit(out);
        if (D == 3 && i % 2 == 1) continue;
        for (const Vector<D>& way : {up, Vector<D>(-up)}) visit(direction_or<D>(out + way, up));
    }
}

/// Calls `visit(plane)` with those that bound a convex shape, in its own frame. A round one is bounded by its tangents
/// near `point`, and by some all round, which matter to a body that is about as large.
template <int D, class Visit>
void for_each_bounding_plane(const Geometry<D>& shape, const Vector<D>& point, const Vector<D>& up,
                             const Visit& visit) {
    const auto tangent = [&](const Vector<D>& normal) {
        visit(HalfSpace<D>{normal, ConvexProxy<D>::of(shape).extent(normal) + shape.rounding});
    };
    visit_convex(shape, [&]<class Kind>(const Kind& own) {
        if constexpr (HasFaces<Kind>) {
            for (int face = 0; face < own.faces().face_count(); ++face) visit(own.faces().plane(face));
        } else if constexpr (requires { own.plain; }) {
            for (int face = 0; face < own.plain.faces().face_count(); ++face)
                tangent(direction_or<D>(own.plain.faces().plane(face).normal.cwiseQuotient(own.scale), up));
        } else {
            const float reach = 2 * (own.core_reach(own.inner_ball().center) + shape.rounding);
            for_each_normal_near(shape, point, up, reach, tangent);
            for_each_direction_around(up, tangent);
        }
    });
}

template <int D>
class FluidSurvey {
public:
    FluidSurvey(const State<D>& state, const BodyPosture<D>& posture, float ahead, std::span<Submersion<D>> submersions)
        : state_(state),
          posture_(posture),
          ahead_(ahead),
          submersions_(submersions),
          up_(direction_or<D>(-state.settings.gravity, Vector<D>::UnitY())) {}

    /// `pairs` all have one collider.
    void add_collider(std::span<const FluidPair> pairs) {
        const ColliderRecord<D>& collider = state_.colliders[pairs[0].collider];
        const BodyRecord<D>& body = state_.bodies[collider.body];
        const Transform<D> pose = Transform<D>{-(posture_.rotation * body.local_center), posture_.rotation} *
                                  state_.colliders.local_pose_of(collider);
        body_ = &body;
        int collider_count = 0;
        state_.colliders.for_each_of(body, [&](Index) { ++collider_count; });
        has_other_parts_ = collider_count > 1 || !is_convex(collider.geometry);
        weight_ = state_.settings.gravity * state_.bodies.dynamics[collider.body].gravity_scale;
        // The parts of a decomposed mesh bulge and overlap, but together displace only what the solid does.
        float of_parts = 0;
        if (collider.geometry.kind == ShapeKind::Compound)
            for_each_convex_part(collider.geometry,
                                 [&](const ConvexPart<D>& part) { of_parts += mass_of(part.geometry, 1).mass; });
        solid_share_ = of_parts > 0 ? mass_of(collider.geometry, 1).mass / of_parts : 1;
        for_each_convex_part(collider.geometry,
                             [&](const ConvexPart<D>& part) { add_part(pairs, part.geometry, pose * part.pose); });
    }

    Index facet_count = 0;

private:
    /// Of one piece by those before it. Many that overlap would take exponential time, so the rest is left out.
    static constexpr int most_splits = 64;

    struct Piece {
        FluidRegion<D> region;
        Index fluid;
        Vector<D> flow;
        Spin<D> spin;
        float rise;
    };

    class Sink final : public FacetSink<D> {
    public:
        Sink(const FluidSurvey& survey, ImmersionSum<D>& sum) : survey_(survey), sum_(sum) {}
        void add(const FacetCorners<D>& corners) override { sum_.add(corners, survey_.is_covered(corners)); }

    private:
        const FluidSurvey& survey_;
        ImmersionSum<D>& sum_;
    };

    /// Whether another part of the body lies against the middle of a facet of the part in hand.
    [[nodiscard]] bool is_covered(const FacetCorners<D>& corners) const {
        if (!has_other_parts_) return false;
        Vector<D> point = direction_or<D>(facet_area(corners), up_) * (inner_ball(*part_).radius / 20);
        for (const Vector<D>& corner : corners) point += corner / D;
        // The facets of a round part lie within it.
        if (contains_point(*part_, pose_.to_local(point))) return false;
        const Vector<D> in_body = posture_.rotation.inverse() * point + body_->local_center;
        bool is_inside = false;
        state_.colliders.for_each_of(*body_, [&](Index index) {
            const ColliderRecord<D>& other = state_.colliders[index];
            is_inside =
                is_inside || (!other.is_sensor && !state_.colliders.fluids.colliders.contains(index) &&
                              contains_point(other.geometry, state_.colliders.local_pose_of(other).to_local(in_body)));
        });
        return is_inside;
    }

    void add_part(std::span<const FluidPair> pairs, const Geometry<D>& part, const Transform<D>& pose) {
        part_ = &part;
        pose_ = pose;
        box_ = bounds_of(part, pose).grown(0.02f * inner_ball(part).radius);
        piece_count_ = 0;
        for (const FluidPair& pair : pairs) find_pieces(pair.fluid);
        for (std::size_t i = 0; i < piece_count_; ++i) {
            splits_left_ = most_splits;
            add_remainder(pieces_[i], pieces_[i].region, i);
        }
    }

    void find_pieces(Index fluid) {
        const ColliderRecord<D>& record = state_.colliders[fluid];
        const Transform<D> pose = record.world_pose.from(posture_.center);
        // Offsets are added up in doubles, since a sea's origin may be far away and a draught very small.
        const auto placed = [&](const Rotor<D>& rotation, const Vector<D>& shift, const HalfSpace<D>& plane) {
            const Vector<D> normal = rotation * plane.normal;
            const double origin = normal.template cast<double>().dot((record.world_pose.position + shift).coordinates -
                                                                     posture_.center.coordinates);
            return HalfSpace<D>{normal, static_cast<float>(origin + static_cast<double>(plane.offset))};
        };
        if (record.geometry.kind == ShapeKind::Plane) {
            const HalfSpace<D> top = placed(pose.rotation, Vector<D>::Zero(), {record.geometry.a, 0});
            return add_piece(fluid, [&](const auto& visit) { visit(top); });
        }
        const Aabb<D> near = moved(box_.grown(record.highest_crest), Placement<D>::of(pose.inverse()));
        for_each_convex_part(record.geometry, near, [&](const ConvexPart<D>& part) {
            const Transform<D> own = pose * part.pose;
            const Vector<D> shift = pose.rotation * part.pose.position;
            add_piece(fluid, [&](const auto& visit) {
                for_each_bounding_plane<D>(
                    part.geometry, own.to_local(box_.center()), own.rotation.inverse() * up_,
                    [&](const HalfSpace<D>& plane) { visit(placed(own.rotation, shift, plane)); });
            });
        });
    }

    /// `for_each_plane(visit)` gives its planes, about the body's centre.
    template <class ForEachPlane>
    void add_piece(Index fluid, const ForEachPlane& for_each_plane) {
        if (piece_count_ == pieces_.size()) return;
        const ColliderRecord<D>& record = state_.colliders[fluid];
        const OwnedFluid<D>& own = state_.colliders.fluids[fluid];
        const Vector<D> middle = box_.center();
        const WorldPoint<D> place = posture_.center + middle;
        Piece& piece = pieces_[piece_count_];
        piece.region.clear();
        piece.fluid = fluid;
        piece.spin = Spin<D>::Zero();
        const Vector<D> carried = carrier_velocity(record.body, place);
        const Vector<D> current = record.world_pose.rotation * to_engine(own.def.flow);
        Vector<D> orbit = Vector<D>::Zero();
        bool is_met = true;
        const auto cut = [&](const HalfSpace<D>& plane) {
            is_met =
                is_met && piece.region.cut({plane.normal, plane.offset + plane.normal.dot(carried) * ahead_}, box_);
        };
        for_each_plane([&](HalfSpace<D> plane) {
            if (own.waves.empty() || plane.normal.dot(up_) <= tuning::water_top_cosine) return cut(plane);
            if (const std::optional<HalfSpace<D>> top = top_over(record, plane)) cut(std::exchange(plane, *top));
            const Swell<D> swell =
                Waves<D>(state_, fluid, ahead_).around(place, box_.size() / 2, -plane.height_of(middle));
            const Vector<D> on_top = middle + plane.normal * (swell.height - plane.height_of(middle));
            const Vector<D> normal = direction_or<D>(plane.normal - swell.slope, plane.normal);
            cut({normal, normal.dot(on_top)});
            // What flows along a slope also climbs it. Without that, a light body would be washed under.
            const bool is_near_top = abs(normal.dot(middle - on_top)) < length(box_.size());
            const Vector<D> drift = is_near_top ? Vector<D>(current + swell.velocity) : swell.velocity;
            orbit = swell.velocity + up_ * drift.dot(swell.slope);
            piece.spin = swell.spin;
        });
        piece.flow = current + carried + orbit;
        piece.rise = up_.dot(carried + orbit);
        piece_count_ += is_met ? 1 : 0;
    }

    /// The top of the whole fluid, if another of its parts lies on `plane`. Waves would else open a gap between the
    /// two.
    [[nodiscard]] std::optional<HalfSpace<D>> top_over(const ColliderRecord<D>& fluid,
                                                       const HalfSpace<D>& plane) const {
        if (fluid.geometry.kind != ShapeKind::Compound && fluid.geometry.kind != ShapeKind::Grid) return std::nullopt;
        const Transform<D> pose = fluid.world_pose.from(posture_.center);
        const Vector<D> above =
            box_.center() + plane.normal * (state_.settings.tolerances.slop - plane.height_of(box_.center()));
        if (!contains_point(fluid.geometry, pose.to_local(above))) return std::nullopt;
        const Aabb<D> whole = bounds_of(fluid.geometry, pose);
        return HalfSpace<D>{up_, up_.dot(whole.center()) + up_.cwiseAbs().dot(whole.size()) / 2};
    }

    /// That of a dynamic body is being solved meanwhile, and is left out.
    [[nodiscard]] Vector<D> carrier_velocity(Index body, const WorldPoint<D>& place) const {
        const BodyRecord<D>& record = state_.bodies[body];
        if (record.type != BodyType::Kinematic) return Vector<D>::Zero();
        return state_.bodies.velocities[body].at(place - record.pose.position).linear;
    }

    /// Adds what there is of `region` outside the first `earlier` pieces. What is outside a convex piece is outside its
    /// first plane, or inside that and outside the second, and so on.
    void add_remainder(const Piece& piece, FluidRegion<D> region, std::size_t earlier) {
        if (earlier == 0) return add_region(piece, region);
        const float tolerance = state_.settings.tolerances.slop / 100;
        const auto is_within = [&](const HalfSpace<D>& plane) {
            return std::ranges::any_of(region.planes(), [&](const HalfSpace<D>& own) {
                return own.normal.dot(plane.normal) > 1 - 1e-6f &&
                       own.height_of(box_.center()) > plane.height_of(box_.center()) - tolerance;
            });
        };
        const auto flipped = [](const HalfSpace<D>& plane) { return HalfSpace<D>{-plane.normal, -plane.offset}; };
        const std::span<const HalfSpace<D>> planes = pieces_[earlier - 1].region.planes();
        if (std::ranges::any_of(planes, [&](const HalfSpace<D>& plane) { return is_within(flipped(plane)); }))
            return add_remainder(piece, region, earlier - 1);
        for (const HalfSpace<D>& plane : planes) {
            if (is_within(plane)) continue;
            if (FluidRegion<D> outside = region; outside.cut(flipped(plane), box_) && splits_left_ > 0) {
                --splits_left_;
                add_remainder(piece, outside, earlier - 1);
            }
            if (!region.cut(plane, box_)) return;
        }
    }

    void add_region(const Piece& piece, const FluidRegion<D>& region) {
        Immersion<D> found;
        ImmersionSum<D> sum(found, region, box_.center(), up_, inner_ball(*part_).radius / 2);
        Sink sink(*this, sum);
        list_facets<D>(*part_, pose_, up_, sink);
        facet_count += sum.facet_count;
        const float share = solid_share_ * mass_of(*part_, 1).mass * inverse_or_zero(sum.whole_volume);
        const float volume = found.volume * share;
        if (!(volume > 0)) return;

        const Fluid<D>& fluid = state_.colliders.fluids[piece.fluid].def;
        Submersion<D>& own = *std::ranges::find(submersions_, piece.fluid, &Submersion<D>::fluid);
        const Vector<D> lift = weight_ * (-fluid.density * share);
        own.volume += volume;
        own.waterplane_area += found.waterplane_area * share;
        own.buoyancy = own.buoyancy + Motion<D>{lift * found.volume, cross(found.moment, lift)};
        own.flow += (piece.flow - own.flow) * (volume / own.volume);
        own.spin += (piece.spin - own.spin) * (volume / own.volume);
        own.rise += (up_ * piece.rise - own.rise) * (volume / own.volume);
        found.waterplane.add_to(own.stiffness, max(lift.dot(up_), 0.0f));
        // A plate has the drag density drag area speed^2 / 2, and two faces.
        found.wetted.add_to(own.drag, fluid.density * fluid.drag / 4);
    }

    const State<D>& state_;
    BodyPosture<D> posture_;
    float ahead_;
    std::span<Submersion<D>> submersions_;
    Vector<D> up_;

    // Of the collider and the part in hand.
    const BodyRecord<D>* body_ = nullptr;
    bool has_other_parts_ = false;
    Vector<D> weight_;  ///< Of a unit of mass.
    float solid_share_ = 1;
    const Geometry<D>* part_ = nullptr;
    Transform<D> pose_;
    Aabb<D> box_;
    std::array<Piece, 16> pieces_;  ///< Of fluid, from the densest.
    std::size_t piece_count_ = 0;
    int splits_left_ = 0;
};

}  // namespace

template <int D>
Index survey_fluids(const State<D>& state, std::span<const FluidPair> pairs, const BodyPosture<D>& posture, float ahead,
                    std::span<Submersion<D>> submersions) {
    for (Submersion<D>& own : submersions) own = {.fluid = own.fluid, .impulse = own.impulse};
    FluidSurvey<D> survey(state, posture, ahead, submersions);
    for_each_run(pairs, &FluidPair::collider, [&](std::span<const FluidPair> own) { survey.add_collider(own); });
    return survey.facet_count;
}

template Index survey_fluids(const State<2>&, std::span<const FluidPair>, const BodyPosture<2>&, float,
                             std::span<Submersion<2>>);
template Index survey_fluids(const State<3>&, std::span<const FluidPair>, const BodyPosture<3>&, float,
                             std::span<Submersion<3>>);

}  // namespace strobe::detail
