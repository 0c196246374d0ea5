#pragma once

#include <strobe/shapes.hpp>

#include <array>
#include <optional>

namespace strobe::detail {

/// All of a shape but its built data.
struct ShapeNumbers {
    ShapeKind kind = ShapeKind::Ball;
    /// The members of a plain shape, or the scale of a level shape. A hull that is scaled or rounded has its scale, and
    /// then its rounding.
    std::array<float, 8> numbers{};
};

template <int D>
ShapeNumbers numbers_of(const Shape<D>& shape);

/// `built` has the data, or is null for an empty or plain shape. Nothing if the kind is another's, or unknown.
template <int D>
std::optional<Shape<D>> shape_from(const ShapeNumbers& numbers, const Shape<D>* built);

/// The instance that was built, neither scaled nor rounded.
template <int D>
Shape<D> as_built(const Shape<D>& shape);

}  // namespace strobe::detail
