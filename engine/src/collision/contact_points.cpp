#include "collision/contact_points.hpp"

#include "core/tuning.hpp"

namespace strobe::detail {
namespace {

struct Choice {
    std::size_t index = 0;
    float score = 0;

    void consider(std::size_t candidate, float candidate_score, float handicap) {
        const bool wins = candidate_score > score * handicap;
        index = wins ? candidate : index;
        score = wins ? candidate_score : score;
    }
};

}  // namespace

void PointCandidates::choose_four(Manifold<3>& manifold) const {
    // Coordinates in the contact plane, and the deepest separation.
    const Matrix<3, 2> tangents = tangents_of(manifold.normal);
    std::array<Vector2, capacity> flat;
    float deepest = infinity;
    for (std::size_t i = 0; i < count_; ++i) {
        const Vector3 offset = points_[i].position - points_[0].position;
        flat[i] = {tangents.col(0).dot(offset), tangents.col(1).dot(offset)};
        deepest = min(deepest, points_[i].separation);
    }

    // Of the points that tie for deepest, start with the farthest in a direction that no usual edge is square to.
    const Vector2 skew(0.92f, 0.39f);
    Choice first{0, lowest_float};
    for (std::size_t i = 0; i < count_; ++i)
        first.consider(i, select(points_[i].separation <= deepest + margins_.tie, skew.dot(flat[i]), lowest_float), 1);
    const Vector2 a = flat[first.index];

    Choice second;
    for (std::size_t i = 0; i < count_; ++i) second.consider(i, length_squared(flat[i] - a), tuning::point_hysteresis);
    const Vector2 b = flat[second.index];

    Choice third;
    for (std::size_t i = 0; i < count_; ++i)
        third.consider(i, abs(cross(b - a, flat[i] - a)[0]), tuning::point_hysteresis);
    const Vector2 c = flat[third.index];

    const float inward = std::copysign(1.0f, cross(b - a, c - a)[0]);
    Choice fourth;
    for (std::size_t i = 0; i < count_; ++i) {
        const auto area_outside = [&](const Vector2& from, const Vector2& to) {
            return inward * cross(flat[i] - from, to - from)[0];
        };
        fourth.consider(i, max(area_outside(a, b), max(area_outside(b, c), area_outside(c, a))),
                        tuning::point_hysteresis);
    }

    // A choice without a score repeats an earlier one, or is in line with them.
    manifold.points = {points_[first.index], points_[second.index], points_[third.index], points_[fourth.index]};
    manifold.count = 1;
    for (const Choice& choice : {second, third, fourth}) {
        if (choice.score <= 0) break;
        ++manifold.count;
    }
}

}  // namespace strobe::detail
