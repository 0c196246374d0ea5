#pragma once

#include <cstdint>

#include "core/containers/interned.hpp"
#include "core/hasher.hpp"
#include "shapes/shape.hpp"

namespace strobe::detail {

/// Built shapes are told apart by their addresses.
template <int D>
struct ShapeIdentity {
    static Geometry<D> of(const Shape<D>& shape) { return make_geometry(shape); }
    static std::uint64_t hash(const Geometry<D>& geometry) {
        return hash_of_item(digest_of(geometry), reinterpret_cast<std::uintptr_t>(geometry.shared));
    }
};

/// The shapes that colliders use. It keeps alive what their geometry points to.
template <int D>
using Assets = Interned<Shape<D>, ShapeIdentity<D>>;

}  // namespace strobe::detail
