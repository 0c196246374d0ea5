#pragma once

// What any shape can be asked. Each call goes to the shape's kind: see kinds.hpp.

#include <cstdint>
#include <optional>
#include <string>

#include "core/tuning.hpp"
#include "shapes/geometry.hpp"

namespace strobe::detail {

/// Why no collider can have `shape`, naming the field and its value, if there is a reason.
template <int D>
std::optional<std::string> find_fault(const Shape<D>& shape, const Tolerances& tolerances);

/// `shape` must outlive the result if it is a built shape.
template <int D>
Geometry<D> make_geometry(const Shape<D>& shape);

template <int D>
Aabb<D> bounds_of(const Geometry<D>& geometry, const Transform<D>& pose);

template <int D>
MassData<D> mass_of(const Geometry<D>& geometry, float density);

template <int D>
InnerBall<D> inner_ball(const Geometry<D>& geometry);

/// The distance from `point` to the farthest point of the core: the shape without its rounding.
template <int D>
float core_reach(const Geometry<D>& geometry, const Vector<D>& point);

/// A hash of all that describes it, built data included. Equal shapes have the same in every process.
template <int D>
std::uint64_t digest_of(const Geometry<D>& geometry);

}  // namespace strobe::detail
