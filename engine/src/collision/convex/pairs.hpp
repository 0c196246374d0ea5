#pragma once

// The manifold routine of each pair of shapes. Each works in its first shape's frame. Balls and capsules are passed as
// their cores, already in that frame.

#include "collision/contact_points.hpp"
#include "shapes/kinds/cylinder.hpp"
#include "shapes/segment.hpp"

namespace strobe::detail {

template <int D>
struct PlacedBall {
    Vector<D> center;
    float radius;
};

template <int D>
struct PlacedCapsule {
    Segment<D> core;
    float radius;
};

// polygons.cpp
Manifold<2> collide_pair(const BoxPolygon& a, const BoxPolygon& b, const Placement<2>& b_in_a, const Margins& margins,
                         FeatureCache& cache);
Manifold<2> collide_pair(const BoxPolygon& a, const HullData<2>& b, const Placement<2>& b_in_a, const Margins& margins,
                         FeatureCache& cache);
Manifold<2> collide_pair(const HullData<2>& a, const HullData<2>& b, const Placement<2>& b_in_a, const Margins& margins,
                         FeatureCache& cache);
Manifold<2> collide_pair(const BoxPolygon& a, const PlacedCapsule<2>& b, const Margins& margins, FeatureCache& cache);
Manifold<2> collide_pair(const HullData<2>& a, const PlacedCapsule<2>& b, const Margins& margins, FeatureCache& cache);
Manifold<2> collide_pair(const HullData<2>& a, const PlacedBall<2>& b, const Margins& margins, FeatureCache& cache);
Manifold<2> collide_crossed(const PlacedCapsule<2>& a, const PlacedCapsule<2>& b, const Margins& margins);

// boxes.cpp
Manifold<3> collide_pair(const BoxPolyhedron& a, const BoxPolyhedron& b, const Placement<3>& b_in_a,
                         const Margins& margins, FeatureCache& cache);

// polyhedra.cpp
Manifold<3> collide_pair(const BoxPolyhedron& a, const HullData<3>& b, const Placement<3>& b_in_a,
                         const Margins& margins, FeatureCache& cache);
Manifold<3> collide_pair(const HullData<3>& a, const HullData<3>& b, const Placement<3>& b_in_a, const Margins& margins,
                         FeatureCache& cache);

// polyhedron_round.cpp
Manifold<3> collide_pair(const BoxPolyhedron& a, const PlacedCapsule<3>& b, const Margins& margins,
                         FeatureCache& cache);
Manifold<3> collide_pair(const HullData<3>& a, const PlacedCapsule<3>& b, const Margins& margins, FeatureCache& cache);
Manifold<3> collide_pair(const HullData<3>& a, const PlacedBall<3>& b, const Margins& margins, FeatureCache& cache);

// cylinders.cpp. The second shape is a capsule, box, hull or cylinder.
Manifold<3> collide_cylinder(const CylinderShape& cylinder, const Geometry<3>& b, const Placement<3>& b_in_a,
                             const Margins& margins);

}  // namespace strobe::detail
