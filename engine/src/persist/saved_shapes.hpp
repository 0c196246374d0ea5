#pragma once

// A shape is saved as its kind and a few numbers. A built one, such as a hull or a mesh, also has content: what
// its builder takes to make the same again. So loading trusts no structure, and a later release builds its own.

#include <strobe/bytes.hpp>

#include "persist/format/chunks.hpp"
#include "persist/shape_numbers.hpp"

namespace strobe::detail {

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
