#pragma once

// Ghost contacts. A body that slides from one tile or triangle to the next meets the edge of the next, and the normal
// there opposes it although the floor is flat. Such a contact is known by what lies around it: some other surface
// passes through the same point and comes out in front of the contact's plane. At a real corner nothing does.

#include <array>
#include <optional>

#include "collision/contact_points.hpp"
#include "core/tuning.hpp"
#include "shapes/shape.hpp"

namespace strobe::detail {

/// Surfaces that are this close are joined.
inline float seam_width(const Margins& margins) {
    return margins.slop / 2;
}

/// The least separation that a face may have if it is to stand in for a ghost with `separation`.
inline float ghost_floor(float separation, const Margins& margins) {
    return 4 * min(separation, 0.0f) - margins.speculative;
}

/// The mean, on the first shape's surface, of the points that are within `depth_range` of the deepest.
template <int D>
Vector<D> middle_of(std::span<const ManifoldPoint<D>> points, const Vector<D>& normal, float depth_range) {
    const float deepest = std::ranges::min(points, {}, &ManifoldPoint<D>::separation).separation;
    Vector<D> sum = Vector<D>::Zero();
    float count = 0;
    for (const ManifoldPoint<D>& point : points) {
        if (point.separation > deepest + depth_range) continue;
        sum += point.position - normal * (point.separation / 2);
        ++count;
    }
    return sum * (1 / count);
}

/// Where to probe the corner that `points` touch.
template <int D>
Vector<D> middle_of_deepest(std::span<const ManifoldPoint<D>> points, const Vector<D>& normal, const Margins& margins) {
    return middle_of(points, normal, margins.tie);
}

/// Where to probe the face that `points` touch: a little way from them towards the `middle` of the moving shape. That
/// leads away from a wall that stands on a floor, and up to the seam on the buried side of a tile.
template <int D>
Vector<D> toward_middle(std::span<const ManifoldPoint<D>> points, const Vector<D>& normal, const Vector<D>& middle,
                        const Margins& margins) {
    const Vector<D> start = middle_of(points, normal, infinity);
    const Vector<D> way = middle - start;
    // Axis by axis, so that a long way along a seam does not swamp the short way up to it.
    const Matrix<D, D - 1> tangents = tangents_of(normal);
    Vector<D> step = Vector<D>::Zero();
    for (int i = 0; i < D - 1; ++i)
        step += tangents.col(i) * clamp(tangents.col(i).dot(way), -2 * margins.speculative, 2 * margins.speculative);
    return start + step;
}

/// Places on a face around a contact, and the `middle` of the shape that touches it there.
template <int D>
struct FaceSample {
    std::array<Vector<D>, 2 * (D - 1)> places;
    Vector<D> middle;

    /// `onto_face(place)` gives the nearest place on the face.
    template <class OntoFace>
    static FaceSample around(std::span<const ManifoldPoint<D>> points, const Vector<D>& normal, const Vector<D>& middle,
                             const Margins& margins, const OntoFace& onto_face) {
        const Vector<D> center = middle_of(points, normal, infinity);
        const Matrix<D, D - 1> tangents = tangents_of(normal);
        FaceSample sample;
        sample.middle = middle;
        for (std::size_t i = 0; i < sample.places.size(); ++i) {
            const float step = i % 2 == 0 ? margins.speculative : -margins.speculative;
            sample.places[i] = onto_face(Vector<D>(center + tangents.col(static_cast<int>(i / 2)) * step));
        }
        return sample;
    }

    [[nodiscard]] FaceSample moved(const Transform<D>& pose) const;
    /// How far the face comes out of `plane`, on the side of the middle.
    [[nodiscard]] float rise_from(const HalfSpace<D>& plane) const;
};

/// Asks whether one convex shape or part comes within `reach` of `point`, and also nearer than `distance` to `eye`.
template <int D>
struct SeamProbe {
    Vector<D> point;
    float reach;
    Vector<D> eye;
    float distance;
    std::optional<FaceSample<D>> face{};  ///< If set, one that this rises from by more than `reach` does not count.

    /// For a point of a face. A flush neighbour buries the face; a ramp that starts there does not.
    static SeamProbe off_face(const Vector<D>& point, const Vector<D>& normal, const Margins& margins) {
        const float width = seam_width(margins);
        return {point, width, point + normal * (2 * width), width};
    }
    /// For a point of an edge or a corner, whose own shape is `distance` from an `eye` out along the normal. A normal
    /// that leans by t over a flush neighbour brings the eye nearer to that by t^2 / 2 of the distance.
    static SeamProbe off_corner(const Vector<D>& point, const Vector<D>& eye, float distance, const Margins& margins) {
        return {point, seam_width(margins), eye, distance * (1 - square(tuning::flush_sine) / 8)};
    }

    [[nodiscard]] Aabb<D> box() const { return Aabb<D>{point, point}.grown(reach); }
    [[nodiscard]] SeamProbe moved(const Transform<D>& pose) const;
    [[nodiscard]] SeamProbe seen_from(const Transform<D>& pose) const;
};

/// Whether the face that `points` touch is buried in a neighbour. `onto_face` is as for `FaceSample`, and
/// `is_covered(probe)` asks the neighbours.
template <int D, class OntoFace, class IsCovered>
bool is_face_buried(std::span<const ManifoldPoint<D>> points, const Vector<D>& normal, const Vector<D>& middle,
                    const Margins& margins, const OntoFace& onto_face, const IsCovered& is_covered) {
    auto probe = SeamProbe<D>::off_face(onto_face(toward_middle(points, normal, middle, margins)), normal, margins);
    if (!is_covered(probe)) return false;
    // The foot of a steep bank is covered as well, and the way to the middle of a board that slides at it leads there.
    probe.face = FaceSample<D>::around(points, normal, middle, margins, onto_face);
    return is_covered(probe);
}

/// Whether `geometry` answers the probe, which is in its frame.
template <int D>
bool covers(const Geometry<D>& geometry, const SeamProbe<D>& probe);

/// The shapes around one shape. Probes are in that one's frame.
template <int D>
class Surroundings {
public:
    [[nodiscard]] virtual bool covers(const SeamProbe<D>& probe) const = 0;

protected:
    ~Surroundings() = default;
};

/// If `manifold`, of the convex shapes `a` and `b`, is a ghost, replaces it with the contact on the face of `a` that is
/// exposed, which may have no points. Returns whether it did.
template <int D>
bool remove_ghost(Manifold<D>& manifold, const Geometry<D>& a, const Geometry<D>& b, const Transform<D>& b_in_a,
                  const Tolerances& tolerances, const Surroundings<D>& surroundings);

/// The same on each of the two shapes that has surroundings.
template <int D>
void remove_ghosts(Manifold<D>& manifold, const Geometry<D>& a, const Geometry<D>& b, const Transform<D>& b_in_a,
                   const Tolerances& tolerances, const Surroundings<D>* around_a, const Surroundings<D>* around_b);

}  // namespace strobe::detail
