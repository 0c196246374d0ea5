#include "collision/composite/burial.hpp"

#include "collision/convex/collide.hpp"
#include "collision/distance.hpp"
#include "collision/proximity.hpp"

namespace strobe::detail {
namespace {

/// Where two parts meet. A shift s of the second frees it if s . normal >= depth.
template <int D>
struct PartOverlap {
    Vector<D> normal = Vector<D>::UnitY();
    float depth = lowest_float;
    PartPair parts{};
};

/// One direction in which b may leave.
template <int D>
struct Exit {
    Vector<D> direction;
    float weight = 1;    ///< The cost of a unit of distance.
    float fall = 0;      ///< The cost of a unit of its square, since on a level way b falls meanwhile.
    float distance = 0;  ///< b must go at least this far.
    float beyond = 0;    ///< And then this far through other colliders.
    bool is_clear = false;

    [[nodiscard]] float cost() const { return (distance + beyond) * (weight + (distance + beyond) * fall); }
};

/// How far a part reaches along `direction`, which is in the frame that `pose` leads to.
template <int D>
float reach_along(const Geometry<D>& part, const Transform<D>& pose, const Vector<D>& direction) {
    return direction.dot(pose.position) + ConvexProxy<D>::of(part).extent(pose.rotation.inverse() * direction) +
           part.rounding;
}

template <int D>
class Burial {
public:
    explicit Burial(const CompositePair<D>& pair)
        : pair_(pair),
          limit_(burial_depth(pair.a, pair.b, pair.tolerances)),
          touch_(least_overlap(pair.b, pair.tolerances)) {}

    std::optional<LevelTouch<D>> way_out(std::span<const LevelTouch<D>> touches) {
        for_each_overlap(Vector<D>::Zero(), [&](const PartOverlap<D>& overlap) {
            PartOverlap<D>& shallowest = *std::ranges::min_element(overlaps_, {}, &PartOverlap<D>::depth);
            if (overlap.depth > shallowest.depth) shallowest = overlap;
        });
        if (!are_opposed(touches) && !is_trapped()) return std::nullopt;
        const PartOverlap<D> deepest = std::ranges::max(overlaps_, {}, &PartOverlap<D>::depth);
        return LevelTouch<D>{push_through(cheapest_exit(deepest.normal)), deepest.parts};
    }

private:
    /// Calls `visit(part of a, part of b, its pose in a's frame)` for those that are near once b has moved by `shift`.
    template <class Visit>
    void for_each_near_pair(const Vector<D>& shift, const Visit& visit) const {
        const Transform<D> shifted{pair_.b_in_a.position + shift, pair_.b_in_a.rotation};
        const float reach = pair_.tolerances.speculative_distance;
        pair_.for_each_part_of_b(shifted, reach, [&](const ConvexPart<D>& b, const Transform<D>& pose) {
            for_each_convex_part(pair_.a, bounds_of(b.geometry, pose).grown(reach),
                                 [&](const ConvexPart<D>& a) { visit(a, b, pose); });
        });
    }

    [[nodiscard]] PartOverlap<D> overlap_of(const ConvexPart<D>& a, const ConvexPart<D>& b,
                                            const Transform<D>& pose) const {
        const Transform<D> b_in_a = a.pose.to_local(pose);
        FeatureCache features;
        const Manifold<D> manifold = collide(a.geometry, b.geometry, b_in_a, pair_.tolerances, features);
        if (manifold.count == 0) return {};
        const ManifoldPoint<D> point = deepest_point(manifold);
        return {a.pose.rotation * manifold.normal,
                -point.separation,
                {a.number_at(point.position), b.number_at(b_in_a.to_local(point.position))}};
    }

    template <class Visit>
    void for_each_overlap(const Vector<D>& shift, const Visit& visit) const {
        for_each_near_pair(shift, [&](const ConvexPart<D>& a, const ConvexPart<D>& b, const Transform<D>& pose) {
            visit(overlap_of(a, b, pose));
        });
    }

    /// A contact on a face that a neighbour covers is moved to one that is exposed, which may be the opposite.
    [[nodiscard]] bool are_opposed(std::span<const LevelTouch<D>> touches) const {
        const auto is_deep = [&](const LevelTouch<D>& touch) {
            return deepest_point(touch.manifold).separation < -limit_;
        };
        return std::ranges::any_of(touches, [&](const LevelTouch<D>& a) {
            return is_deep(a) && std::ranges::any_of(touches, [&](const LevelTouch<D>& b) {
                       return is_deep(b) && a.manifold.normal.dot(b.manifold.normal) < -0.95f;
                   });
        });
    }

    /// Moves b as its contacts would. It is trapped if they oppose each other, or only lead it into other parts.
    [[nodiscard]] bool is_trapped() const {
        Vector<D> shift = Vector<D>::Zero();
        const auto depth_left = [&](const PartOverlap<D>& overlap) {
            return overlap.depth - overlap.normal.dot(shift);
        };
        for (int round = 0; round < tuning::burial_rounds; ++round) {
            for (const PartOverlap<D>& overlap : overlaps_) shift += overlap.normal * max(depth_left(overlap), 0.0f);
        }
        bool is_deep =
            std::ranges::any_of(overlaps_, [&](const auto& overlap) { return depth_left(overlap) > limit_; });
        // A thin body in a seam is deep in neither part.
        const Vector<D> center = pair_.b_in_a * inner_ball(pair_.b).center;
        is_deep = is_deep || is_in_neighbor(center + shift) ||
                  (contains_point(pair_.a, center, touch_) && contains_point<D>(pair_.a, center + shift, touch_));
        if (!is_deep)
            for_each_overlap(shift, [&](const PartOverlap<D>& overlap) { is_deep |= overlap.depth > limit_; });
        return is_deep;
    }

    /// Goes on past every part that b overlaps at the exit's distance.
    void advance(Exit<D>& exit) const {
        const float start = exit.distance;
        const auto pass = [&](const ConvexPart<D>& a, const ConvexPart<D>& b, const Transform<D>& pose) {
            const float past = start + reach_along(a.geometry, a.pose, exit.direction) +
                               reach_along<D>(b.geometry, pose, -exit.direction);
            if (past > exit.distance && overlap_of(a, b, pose).depth > touch_) exit.distance = past;
        };
        for_each_near_pair(exit.direction * start, pass);
        exit.is_clear = exit.distance == start;
        if (exit.is_clear) weigh_neighbors(exit);
    }

    /// An exit into another collider is a last resort, unless it leads up through the layers of a floor.
    void weigh_neighbors(Exit<D>& exit) const {
        const Vector<D> start = back_of_b(exit.direction) + exit.direction * (exit.distance + pair_.tolerances.slop);
        if (!is_in_neighbor(start)) return;
        if (!(exit.direction.dot(pair_.gravity) < -length(pair_.gravity) / 2)) {
            exit.weight *= tuning::blocked_exit_weight;
            return;
        }
        exit.weight *= tuning::layered_exit_weight;
        exit.beyond = pair_.tolerances.speculative_distance;
        for (int i = 0; i < tuning::most_layer_steps && is_in_neighbor(start + exit.direction * exit.beyond); ++i)
            exit.beyond *= 1.5f;
    }

    /// Whether another collider is there. Two chunks of one terrain would else pass b back and forth. A convex shape
    /// pushes out by its nearest face whatever is beyond, as it does a convex body.
    [[nodiscard]] bool is_in_neighbor(const Vector<D>& point) const {
        const float width = seam_width(Margins(pair_.tolerances));
        return is_composite(pair_.a) && pair_.around_a != nullptr &&
               pair_.around_a->covers({point, width, point, width});
    }

    /// The middle of the rear face of b's bounds, as it moves along `direction`.
    [[nodiscard]] Vector<D> back_of_b(const Vector<D>& direction) const {
        const Aabb<D> box = bounds_of(pair_.b, pair_.b_in_a);
        return box.center() - direction * direction.cwiseAbs().dot(box.size() / 2);
    }

    /// Always follows the exit that is cheapest so far, so the first that comes clear is the best.
    [[nodiscard]] Exit<D> cheapest_exit(const Vector<D>& nearest_face) const {
        const Vector<D> down = direction_or<D>(pair_.gravity, Vector<D>::Zero());
        const auto exit_along = [&](const Vector<D>& direction) {
            const float across = length(pair_.gravity - direction * direction.dot(pair_.gravity));
            return Exit<D>{direction, 1 + tuning::downward_exit_weight * max(direction.dot(down), 0.0f),
                           across / square(pair_.tolerances.push_speed)};
        };
        std::array<Exit<D>, 2 * std::size_t{D} + 1> exits;
        auto next = exits.begin();
        for (const float sign : {1.0f, -1.0f}) {
            for (int axis = 0; axis < D; ++axis) *next++ = exit_along(Vector<D>::Unit(axis) * sign);
        }
        *next = exit_along(nearest_face);

        const auto cheapest = [&]() -> Exit<D>& { return *std::ranges::min_element(exits, {}, &Exit<D>::cost); };
        for (int i = 0; i < tuning::most_exit_steps && !cheapest().is_clear; ++i) advance(cheapest());
        if (cheapest().is_clear) return cheapest();

        // All exits are far, so b heads for the nearest side of a's bounds.
        const Aabb<D> box = bounds_of(pair_.a, Transform<D>::identity());
        for (Exit<D>& exit : exits) {
            exit.distance = exit.direction.dot(box.center() - back_of_b(exit.direction)) +
                            exit.direction.cwiseAbs().dot(box.size() / 2);
        }
        return cheapest();
    }

    /// It acts at b's centre of mass, so that b leaves without turning.
    [[nodiscard]] Manifold<D> push_through(const Exit<D>& exit) const {
        Manifold<D> manifold = empty_manifold(exit.direction, 0);
        manifold.points.fill({pair_.b_in_a * mass_of(pair_.b, 1).center, -exit.distance, way_out_feature});
        manifold.count = 1;
        return manifold;
    }

    const CompositePair<D>& pair_;
    float limit_;
    float touch_;
    std::array<PartOverlap<D>, 16> overlaps_;  ///< The deepest that there are now.
};

}  // namespace

template <int D>
std::optional<LevelTouch<D>> find_way_out(const CompositePair<D>& pair, std::span<const LevelTouch<D>> touches) {
    return Burial<D>(pair).way_out(touches);
}

template std::optional<LevelTouch<2>> find_way_out(const CompositePair<2>&, std::span<const LevelTouch<2>>);
template std::optional<LevelTouch<3>> find_way_out(const CompositePair<3>&, std::span<const LevelTouch<3>>);

}  // namespace strobe::detail
