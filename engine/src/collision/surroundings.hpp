#pragma once

// Ghost contacts. A body that slides from one tile or triangle to the next meets the edge of the next, and the normal
// there opposes it although the floor is flat. Such a contact is known by what lies around it: some other surface
// passes through the same point and comes out in front of the contact's plane. At a real corner nothing does.

#include "collision/contact_points.hpp"
#include "geometry/geometry.hpp"

namespace strobe::detail {

/// Surfaces that are this close are joined.
inline float seam_width(const Margins& margins) {
    return margins.slop / 2;
}

/// Asks whether one convex shape or part comes within `reach` of `point`, and also nearer than `distance` to `eye`.
template <int D>
struct SeamProbe {
    Vector<D> point;
    float reach;
    Vector<D> eye;
    float distance;

    /// For a point of a face. A flush neighbour buries the face; a ramp that starts there does not.
    static SeamProbe off_face(const Vector<D>& point, const Vector<D>& normal, const Margins& margins) {
        const float width = seam_width(margins);
        return {point, width, point + normal * (2 * width), width};
    }
    /// For a point of an edge or a corner, which is `distance` from `eye`. `doubt` is that distance's relative error.
    static SeamProbe off_corner(const Vector<D>& point, const Vector<D>& eye, float distance, float doubt,
                                const Margins& margins) {
        return {point, seam_width(margins), eye, distance * (1 - doubt)};
    }

    [[nodiscard]] Aabb<D> box() const { return Aabb<D>{point, point}.grown(reach); }
    [[nodiscard]] SeamProbe moved(const Transform<D>& pose) const {
        return {pose * point, reach, pose * eye, distance};
    }
};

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

}  // namespace strobe::detail
