// The simplex is solved in double precision: one that spans a kilometre of ground must still resolve a millimetre.

#include "collision/distance.hpp"

#include <array>
#include <bit>
#include <cstddef>

#include "core/tuning.hpp"

namespace strobe::detail {
namespace {

/// Up to D + 1 points of the shape b - a, whose nearest point to the origin gives the distance.
template <int D>
class Simplex {
public:
    using Real = Vector<D, double>;

    /// A point, as a weighted sum of corners.
    struct Blend {
        Real point;
        double distance_squared;
        std::size_t count;
        std::array<std::size_t, static_cast<std::size_t>(D + 1)> corners;
        std::array<double, static_cast<std::size_t>(D + 1)> weights;
    };

    Simplex(const Real& corner, const Vector<D>& on_a) {
        corners_[0] = corner;
        on_a_[0] = on_a;
        nearest_ = nearest_on(0);
    }

    [[nodiscard]] const Blend& nearest() const { return nearest_; }
    [[nodiscard]] bool holds_origin() const {
        const double size_squared = corners_[nearest_.corners[0]].squaredNorm();
        return nearest_.count > D ||
               nearest_.distance_squared <= square(tuning::gjk_touching_share) * size_squared + 1e-60;
    }
    [[nodiscard]] Real nearest_on_a() const {
        Real sum = Real::Zero();
        for (std::size_t i = 0; i < nearest_.count; ++i)
            sum += on_a_[nearest_.corners[i]].template cast<double>() * nearest_.weights[i];
        return sum;
    }

    /// Adds a corner, and drops those that the nearest point does not need. False if it came no nearer.
    bool extend(const Real& corner, const Vector<D>& on_a) {
        const auto& old = nearest_.corners;
        std::uint32_t used = 0;
        for (std::size_t i = 0; i < nearest_.count; ++i) used |= 1U << old[i];
        const auto slot = static_cast<std::size_t>(std::countr_one(used));
        corners_[slot] = corner;
        on_a_[slot] = on_a;

        Blend next;
        if (nearest_.count == 1) {
            next = nearest_on(slot, old[0]);
        } else if (nearest_.count == 2) {
            next = nearest_on(slot, old[0], old[1]);
        } else {
            next = nearest_on(slot, old[0], old[1], old[2]);
        }
        if (!(next.distance_squared < nearest_.distance_squared)) return false;
        nearest_ = next;
        return true;
    }

private:
    // In each of these, `a` is the newest corner. Only a feature that has it can be nearer than before.

    [[nodiscard]] Blend nearest_on(std::size_t a) const {
        return {corners_[a], corners_[a].squaredNorm(), 1, {a}, {1}};
    }

    [[nodiscard]] Blend nearest_on(std::size_t a, std::size_t b) const {
        const Real span = corners_[b] - corners_[a];
        const double along = -corners_[a].dot(span);
        if (along <= 0) return nearest_on(a);
        if (along >= span.squaredNorm()) return nearest_on(b);
        const double t = along / span.squaredNorm();
        const Real point = corners_[a] + span * t;
        return {point, point.squaredNorm(), 2, {a, b}, {1 - t, t}};
    }

    [[nodiscard]] Blend nearest_on(std::size_t a, std::size_t b, std::size_t c) const {
        const Real ab = corners_[b] - corners_[a];
        const Real ac = corners_[c] - corners_[a];
        const auto normal = cross(ab, ac);
        const double whole = normal.squaredNorm();
        const double share_b = cross(ac, corners_[a]).dot(normal);
        const double share_c = cross(corners_[a], ab).dot(normal);
        if (share_b > 0 && share_c > 0 && share_b + share_c < whole) {
            const double scale = 1 / whole;
            Real point = Real::Zero();
            if constexpr (D == 3) point = normal * (normal.dot(corners_[a]) * scale);
            return {point,
                    point.squaredNorm(),
                    3,
                    {a, b, c},
                    {1 - (share_b + share_c) * scale, share_b * scale, share_c * scale}};
        }
        if (share_b > 0 && share_c <= 0) return nearest_on(a, b);
        if (share_c > 0 && share_b <= 0) return nearest_on(a, c);
        const Blend first = nearest_on(a, b);
        const Blend second = nearest_on(a, c);
        return first.distance_squared <= second.distance_squared ? first : second;
    }

    [[nodiscard]] Blend nearest_on(std::size_t a, std::size_t b, std::size_t c, std::size_t d) const {
        Blend best = nearest_;
        if constexpr (D == 3) {
            const std::array others{b, c, d, b, c};
            const auto from_a = [&](std::size_t i) { return Real(corners_[others[i]] - corners_[a]); };
            const double whole = from_a(0).dot(cross(from_a(1), from_a(2)));
            Blend inside{Real::Zero(), 0, 4, {a, b, c, d}, {1}};
            bool is_inside = true;
            for (std::size_t i = 0; i < 3; ++i) {
                const double share = -corners_[a].dot(cross(from_a(i + 1), from_a(i + 2)));
                if (share * whole > 0) {
                    inside.weights[i + 1] = share / whole;
                    inside.weights[0] -= share / whole;
                    continue;
                }
                is_inside = false;
                const Blend face = nearest_on(a, others[i + 1], others[i + 2]);
                if (face.distance_squared < best.distance_squared) best = face;
            }
            if (is_inside && inside.weights[0] >= 0) return inside;
        }
        return best;
    }

    std::array<Real, static_cast<std::size_t>(D + 1)> corners_;
    std::array<Vector<D>, static_cast<std::size_t>(D + 1)> on_a_;
    Blend nearest_;
};

}  // namespace

template <int D>
ClosestPoints<D> closest_points(const ConvexProxy<D>& a, const ConvexProxy<D>& b, const Placement<D>& b_in_a,
                                const Vector<D>& guess, float tolerance) {
    using Real = Vector<D, double>;
    const auto corner_toward = [&](const Vector<D>& direction, const Vector<D>& on_a) {
        const Vector<D> arm = b_in_a.rotate(b.support(-b_in_a.unrotate(direction)));
        return Real(b_in_a.origin.template cast<double>() - on_a.template cast<double>() + arm.template cast<double>());
    };

    Vector<D> on_a = a.support(guess);
    Simplex<D> simplex(corner_toward(guess, on_a), on_a);
    for (int i = 0; i < tuning::gjk_iterations && !simplex.holds_origin(); ++i) {
        const auto& nearest = simplex.nearest();
        const Vector<D> direction = nearest.point.template cast<float>();
        on_a = a.support(direction);
        const Real corner = corner_toward(direction, on_a);
        // The distance times the most by which it can be too great.
        const double doubt = nearest.distance_squared - nearest.point.dot(corner);
        if (doubt <= nearest.distance_squared * tuning::gjk_precision) break;
        if (square(doubt) <= nearest.distance_squared * square(static_cast<double>(tolerance)) &&
            doubt < nearest.distance_squared / 2)
            break;
        if (!simplex.extend(corner, on_a)) break;
    }

    const Real core_a = simplex.nearest_on_a();
    on_a = core_a.template cast<float>();
    const float roundings = a.rounding + b.rounding;
    if (simplex.holds_origin()) return {-roundings, true, guess, on_a, on_a};
    const Real& between = simplex.nearest().point;
    const double distance = std::sqrt(simplex.nearest().distance_squared);
    const Vector<D> normal = (between * (1 / distance)).template cast<float>();
    return {static_cast<float>(distance) - roundings, false, normal, on_a + normal * a.rounding,
            (core_a + between).template cast<float>() - normal * b.rounding};
}

template ClosestPoints<2> closest_points(const ConvexProxy<2>&, const ConvexProxy<2>&, const Placement<2>&,
                                         const Vector2&, float);
template ClosestPoints<3> closest_points(const ConvexProxy<3>&, const ConvexProxy<3>&, const Placement<3>&,
                                         const Vector3&, float);

}  // namespace strobe::detail
