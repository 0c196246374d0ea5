#pragma once

// A shape is saved as its kind and a few numbers. A built one, which is a hull or a level shape, also has content: what
// its builder takes to make the same again. So loading trusts no structure, and a later release builds its own.

#include <strobe/bytes.hpp>

#include <array>
#include <optional>

#include "persist/format/chunks.hpp"

namespace strobe::detail {

struct ShapeNumbers {
    ShapeKind kind = ShapeKind::Ball;
    std::array<float, 8> numbers{};  ///< The members of a plain shape, or the scale of a level shape.
};

template <int D>
ShapeNumbers numbers_of(const Shape<D>& shape);

/// `built` is the unscaled shape, or null for an empty or plain one. Nothing if the kind is another's, or unknown.
template <int D>
std::optional<Shape<D>> shape_from(const ShapeNumbers& numbers, const Shape<D>* built);

/// Of the data that the copies of a built shape share. Null for a plain or empty shape.
template <int D>
const void* address_of(const Shape<D>& shape);

/// The shape must have an address.
template <int D>
Bytes content_of(const Shape<D>& shape);
/// About how many bytes a built shape takes in memory.
template <int D>
std::size_t memory_of(const Shape<D>& shape);

template <int D>
Result<Shape<D>> build_from(ByteView content);

}  // namespace strobe::detail
