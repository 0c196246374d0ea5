#pragma once

#include "shapes/decomposition/lattice.hpp"
#include "shapes/moments.hpp"

namespace strobe::detail {

/// Of what the triangles enclose, in which shells that overlap count once. A sheet that is flat, or open at the top
/// like a bucket, counts as a thin plate. Any other opening is taken for faces that were left out as hidden.
Moments<3> moments_of_mesh(const TriangleSoup& soup, const Lattice& lattice);

}  // namespace strobe::detail
