// Queries against the reference, on seeded random scenes. What only grazes a collider may go either way.

#include <functional>
#include <unordered_map>

#include "engine/query/levels.hpp"
#include "engine/query/reference.hpp"

namespace strobe::test {
namespace {

constexpr float graze = 1e-3f;

/// Compound bodies of every type over rough ground. Some sleep, and some were edited after the last step.
template <int D>
struct Jumble {
    static constexpr float reach = D == 2 ? 12 : 5;

    explicit Jumble(std::uint32_t seed, bool only_balls = false) : random(seed) {
        std::vector<Body<D>> bodies;
        for (int i = 0; i < 70; ++i) {
            if (i == 60) run(world, 0.6f);
            const BodyId body =
                world.create_body({.type = static_cast<BodyType>(i % 3),
                                   .position = place(),
                                   .rotation = random.rotation<D>(),
                                   .linear_velocity = random.vector<D>(-1, 1) * static_cast<float>(i % 2)});
            for (int count = i % 4 == 0 ? 2 : 1; count > 0; --count) {
                const float size = random.between(0.2f, 0.8f);
                const Pose<D> local_pose{random.vector<D>(-0.5f, 0.5f), random.rotation<D>()};
                world.create_collider(body, only_balls ? Shape<D>(Ball<D>{size}) : random.shape<D>(size),
                                      {.pose = local_pose, .filter = {.mask = 0}});
            }
            bodies.push_back(world.body(body));
        }
        for (std::size_t i = 0; i < bodies.size(); i += 7) {
            world.destroy(bodies[i].id());
            bodies[i + 1].set_pose({place(), random.rotation<D>()});
            bodies[i + 2].set_enabled(false);
        }
        if (!only_balls) {
            const std::vector<Shape<D>> kinds = grounds<D>(static_cast<std::uint32_t>(2 * reach), 0.3f, random);
            add(world, kinds[seed % kinds.size()],
                {.type = BodyType::Static, .position = vec<D>(-reach, -reach - 2, -reach), .rotation = turn<D>(0.02f)});
        }
        pieces = pieces_of(world);
    }

    Position<D> place() { return random.vector<D>(-reach, reach); }
    /// Near the ground too, and under it.
    Position<D> any_place() { return place() * 1.1f - Vec<D>{0, 2}; }

    [[nodiscard]] const Piece<D>& piece_of(const auto& found) const {
        return *std::ranges::find_if(pieces, [&](const Piece<D>& piece) {
            return piece.collider == found.collider && piece.part == found.part;
        });
    }
    void expect_described(const auto& found) const {
        EXPECT_EQ(found.body, world.collider(found.collider).body());
        EXPECT_EQ(found.material.friction, piece_of(found).facet ? static_cast<float>(found.part % 3) : 0.6f);
    }

    Random random;
    World<D> world{weightless<D>()};
    std::vector<Piece<D>> pieces;
};

/// Where a hit may lie: `min` if grazing counts, and `max` if not. Infinity is a miss.
using Brackets = std::unordered_map<ColliderId, Range>;
constexpr Range missed{infinity, infinity};

void note(Brackets& brackets, ColliderId collider, const Range& range) {
    Range& best = brackets.try_emplace(collider, missed).first->second;
    best = {std::min(best.min, range.min), std::min(best.max, range.max)};
}

/// `gap(t)` is the convex distance between two things that close in by no more than `travel`.
Range bracket_of(const std::function<float(float)>& gap, float travel) {
    if (gap(0) < graze) return {};
    for (float t = 0; t <= 1;) {
        const float room = gap(t);
        if (room < 0.1f) return {first_at(gap, graze), first_at(gap, -graze)};
        t += (room - 2 * graze) / travel;
    }
    return missed;
}

template <int D>
Range bracket_of_ray(const Piece<D>& piece, const Ray<D>& ray) {
    if (!piece.facet) {
        if (piece.distance(ray.origin) < -graze) return missed;
        return bracket_of([&](float t) { return piece.distance(ray.origin + ray.translation * t); },
                          length(ray.translation));
    }
    const Vec<D> normal = normal_of(*piece.facet);
    const float descent = -dot(normal, ray.translation);
    const float t = dot(normal, ray.origin - piece.facet->front()) / descent;
    if (descent <= 0 || t < 0 || t > 1) return missed;
    const float off = piece.distance(ray.origin + ray.translation * t);
    if (off > graze) return missed;
    return {t - graze / descent, off < 1e-5f ? t + graze / descent : infinity};
}

template <int D>
void expect_hits(const Jumble<D>& scene, const std::vector<Hit<D>>& all, const std::optional<Hit<D>>& first,
                 const Brackets& brackets) {
    EXPECT_EQ(first, all.empty() ? std::nullopt : std::optional(all.front()));
    EXPECT_TRUE(std::ranges::is_sorted(all, {}, &Hit<D>::fraction));
    for (const auto& [collider, range] : brackets) {
        const auto hit = std::ranges::find(all, collider, &Hit<D>::collider);
        const float fraction = hit == all.end() ? infinity : hit->fraction;
        EXPECT_GE(fraction, range.min) << collider.index;
        EXPECT_LE(fraction, range.max) << collider.index;
    }
    for (const Hit<D>& hit : all) {
        ASSERT_TRUE(brackets.contains(hit.collider));
        scene.expect_described(hit);
        if (hit.fraction == 0) continue;
        EXPECT_CLOSE(scene.piece_of(hit).distance(hit.point), 0, graze);
        EXPECT_CLOSE(scene.piece_of(hit).distance(hit.point + hit.normal * 0.1f), 0.1f, 2 * graze);
    }
}

TEST_2D_3D(BruteForce, RaysAgree) {
    std::size_t hit_count = 0;
    for (std::uint32_t seed = 1; seed <= 4; ++seed) {
        Jumble<D> scene(seed);
        for (int i = 0; i < 140; ++i) {
            Ray<D> ray{scene.any_place(), scene.place() * 2};
            if (i % 4 == 0) ray.translation[i / 4 % D] = 0;
            Brackets brackets;
            for (const Piece<D>& piece : scene.pieces) note(brackets, piece.collider, bracket_of_ray(piece, ray));

            std::vector<Hit<D>> all;
            hit_count +=
                scene.world.cast_ray_all(ray.origin, ray.translation, [&](const Hit<D>& hit) { all.push_back(hit); });
            expect_hits(scene, all, scene.world.cast_ray(ray.origin, ray.translation), brackets);
            EXPECT_EQ(scene.world.cast_ray_any(ray.origin, ray.translation), !all.empty());
            for (const Hit<D>& hit : all) EXPECT_CLOSE(hit.point, ray.origin + ray.translation * hit.fraction, graze);
        }
    }
    EXPECT_GT(hit_count, 100U);
}

/// The reference knows the distance from a ball to anything, so either the query's shape is one, or every collider.
template <int D>
float gap_between(const Shape<D>& shape, const Pose<D>& pose, const Piece<D>& piece) {
    if (const auto* ball = shape.template get_if<Ball<D>>()) return piece.distance(pose.position) - ball->radius;
    return signed_distance(shape, pose, piece.pose.position) - piece.shape.template get_if<Ball<D>>()->radius;
}

/// A collider is passed over where it is buried in a neighbour. Then the shape must have reached one first, and must
/// still hit the collider when that is all there is.
template <int D, class Cast>
void excuse_seams(const World<D>& world, const std::vector<Hit<D>>& all, Brackets& brackets, const Cast& cast) {
    const auto body_of = [&](ColliderId id) { return world.body(world.collider(id).body()); };
    for (auto& entry : brackets) {
        const ColliderId id = entry.first;
        Range& range = entry.second;
        if (range.max == infinity || std::ranges::count(all, id, &Hit<D>::collider) > 0) continue;
        const Hit<D> alone = cast({.predicate = [id](ColliderId other) { return other == id; }}).value();
        EXPECT_GE(alone.fraction, range.min);
        EXPECT_LE(alone.fraction, range.max);
        EXPECT_TRUE(std::ranges::any_of(brackets, [&](const auto& other) {
            return other.first != id && other.second.min <= range.max &&
                   body_of(other.first).type() == body_of(id).type() &&
                   (body_of(id).type() == BodyType::Static || body_of(other.first).id() == body_of(id).id()) &&
                   !level_of(world.collider(other.first).shape()) &&
                   signed_distance(world.collider(other.first).shape(), world.collider(other.first).world_pose(),
                                   alone.point) < 0.02f;
        })) << id.index;
        range.max = infinity;
    }
}

TEST_2D_3D(BruteForce, ShapeCastsAgree) {
    std::size_t hit_count = 0;
    for (std::uint32_t seed = 1; seed <= 4; ++seed) {
        const bool only_balls = seed > 2;
        Jumble<D> scene(seed, only_balls);
        for (int i = 0; i < 50; ++i) {
            const Shape<D> shape = only_balls ? scene.random.template shape<D>(0.5f) : Ball<D>{0.4f};
            const Pose<D> pose{scene.place(), scene.random.template rotation<D>()};
            // It ends over the ground or in it, and so never comes at it from behind.
            const Vec<D> translation = scene.place() * 0.8f - Vec<D>{0, 4} - pose.position;
            Brackets brackets;
            for (const Piece<D>& piece : scene.pieces) {
                const auto gap = [&](float t) {
                    return gap_between(shape, {pose.position + translation * t, pose.rotation}, piece);
                };
                note(brackets, piece.collider, bracket_of(gap, length(translation)));
            }
            std::vector<Hit<D>> all;
            hit_count +=
                scene.world.cast_shape_all(shape, pose, translation, [&](const Hit<D>& hit) { all.push_back(hit); });
            excuse_seams(scene.world, all, brackets, [&](const QueryFilter& filter) {
                return scene.world.cast_shape(shape, pose, translation, filter);
            });
            expect_hits(scene, all, scene.world.cast_shape(shape, pose, translation), brackets);
        }
    }
    EXPECT_GT(hit_count, 100U);
}

/// `query(output)` must list, in order, the pieces whose `gap` is negative. Returns how many it did.
template <int D, class Query, class Gap>
std::size_t expect_overlaps(const Jumble<D>& scene, const Query& query, const Gap& gap) {
    std::vector<Overlap<D>> found(1);  // Too short, and with something to lose.
    const std::size_t count = query(found);
    EXPECT_EQ(found.size(), count);
    EXPECT_TRUE(std::ranges::is_sorted(found, {}, [](const Overlap<D>& overlap) { return overlap.collider.index; }));
    for (const Overlap<D>& overlap : found) {
        EXPECT_LT(gap(scene.piece_of(overlap)), graze);
        scene.expect_described(overlap);
    }
    for (const Piece<D>& piece : scene.pieces) {
        EXPECT_TRUE(gap(piece) > -graze || std::ranges::count(found, piece.collider, &Overlap<D>::collider) == 1);
    }
    return found.size();
}

TEST_2D_3D(BruteForce, OverlapsAgree) {
    std::array<std::size_t, 3> counts{};
    for (std::uint32_t seed = 1; seed <= 4; ++seed) {
        const bool only_balls = seed > 2;
        Jumble<D> scene(seed, only_balls);
        const World<D>& world = scene.world;
        for (int i = 0; i < 150; ++i) {
            const Vec<D> jitter = scene.random.template vector<D>(-0.5f, 0.5f);
            const Position<D> point = scene.pieces[scene.random.below(60)].pose.position + jitter;
            counts[0] += expect_overlaps(
                scene, [&](auto& found) { return world.overlap_point(point, found); },
                [&](const Piece<D>& piece) { return piece.distance(point); });

            const Shape<D> shape = only_balls ? scene.random.template shape<D>(1.5f) : Ball<D>{1.5f};
            const Pose<D> pose{scene.any_place(), scene.random.template rotation<D>()};
            counts[1] += expect_overlaps(
                scene, [&](auto& found) { return world.overlap_shape(shape, pose, found); },
                [&](const Piece<D>& piece) { return gap_between(shape, pose, piece); });

            if (!only_balls) continue;
            const Vec<D> half = scene.random.template vector<D>(0, 3);
            counts[2] += expect_overlaps(
                scene,
                [&](auto& found) {
                    return world.overlap_box({point - half, point + half}, found);
                },
                [&](const Piece<D>& piece) { return gap_between<D>(Box<D>{half}, {point}, piece); });
        }
    }
    for (const std::size_t count : counts) EXPECT_GT(count, 100U);
}

TEST_2D_3D(BruteForce, ClosestPointsAgree) {
    for (std::uint32_t seed = 1; seed <= 4; ++seed) {
        Jumble<D> scene(seed);
        for (int i = 0; i < 100; ++i) {
            const Position<D> point = scene.any_place() * (i % 10 == 0 ? 10.0f : 1.0f);
            float least = infinity;
            for (const Piece<D>& piece : scene.pieces) least = std::min(least, std::max(piece.distance(point), 0.0f));

            const std::optional<ClosestPoint<D>> found = scene.world.closest_point(point);
            ASSERT_TRUE(found);
            scene.expect_described(*found);
            EXPECT_CLOSE(found->distance, least, graze);
            EXPECT_CLOSE(found->point + found->normal * found->distance, point, graze);
            EXPECT_LT(scene.piece_of(*found).distance(found->point), graze);
            EXPECT_EQ(scene.world.closest_point(point, found->distance), found);
            EXPECT_TRUE(least <= graze || !scene.world.closest_point(point, least - graze));
        }
    }
}

}  // namespace
}  // namespace strobe::test
