#pragma once

#include "collision/contact_points.hpp"
#include "collision/distance.hpp"

namespace strobe::detail {

/// The generic convex case: the contact of any two shapes that give `support` and `support_face`, in a's frame.
///
/// The normal is the direction of greatest separation. GJK finds it where the cores are apart. Where they overlap, the
/// best of a few guesses is improved by moving them just apart along it, and asking GJK again. The points are where the
/// two faces or edges that lie along that normal overlap.
template <int D>
class ConvexPair {
public:
    /// The direction along which the shapes are farthest apart, or overlap least.
    struct Axis {
        Vector<D> normal;  ///< From a to b.
        float separation;
        Vector<D> on_a;  ///< Where they are nearest.
    };

    ConvexPair(const ConvexProxy<D>& a, const ConvexProxy<D>& b, const Placement<D>& b_in_a, const Margins& margins)
        : a_(a), b_(b), b_in_a_(b_in_a), margins_(margins) {}

    /// `guess` is a unit vector.
    [[nodiscard]] Axis find_axis(const Vector<D>& guess) const;
    [[nodiscard]] Manifold<D> manifold_along(const Axis& axis) const;

private:
    /// A core's face, edge or point.
    struct Feature {
        Outline<D> outline;
        float rounding;
        float side;  ///< 1 for a's, and -1 for b's.

        [[nodiscard]] bool is_face() const { return outline.corners().size() >= D; }
        /// Of a face, from a to b as `normal` is.
        [[nodiscard]] Vector<D> face_normal(const Vector<D>& normal) const;
    };
    using Features = std::array<Feature, 2>;

    [[nodiscard]] float separation_along(const Vector<D>& normal) const;
    /// Takes `normal` if its separation is greater by more than `handicap`.
    void try_normal(Axis& axis, const Vector<D>& normal, float handicap) const;
    void guess_way_out(Axis& axis) const;
    void probe_way_out(Axis& axis, float share) const;
    void climb(Axis& axis) const;
    void try_features(Axis& axis, float handicap) const;
    void find_features(const Vector<D>& normal, Features& features) const;

    // Each calls `add(point on a, separation, id)`.
    template <class Add>
    void clip_to_face(const Feature& face, Feature& other, const Vector<D>& normal, const Add& add) const;
    template <class Add>
    void overlap_edges(const Features& features, const Vector<D>& normal, const Add& add) const;

    const ConvexProxy<D>& a_;
    const ConvexProxy<D>& b_;
    const Placement<D>& b_in_a_;
    const Margins& margins_;
};

template <int D>
Manifold<D> collide_convex(const Geometry<D>& a, const Geometry<D>& b, const Placement<D>& b_in_a,
                           const Margins& margins) {
    const ConvexProxy<D> proxy_a = ConvexProxy<D>::of(a);
    const ConvexProxy<D> proxy_b = ConvexProxy<D>::of(b);
    const ConvexPair<D> pair(proxy_a, proxy_b, b_in_a, margins);
    const Vector<D> between = b_in_a * inner_ball(b).center - inner_ball(a).center;
    return pair.manifold_along(pair.find_axis(direction_or(between, Vector<D>::UnitY())));
}

}  // namespace strobe::detail
