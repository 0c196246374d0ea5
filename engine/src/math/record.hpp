#pragma once

#include <cstddef>
#include <type_traits>

namespace strobe::detail {

/// The alignment of a struct of `T`s that is moved in and out of lanes (see gather.hpp). It pads the float form to
/// whole blocks of four.
template <class T>
inline constexpr std::size_t record_alignment = std::is_same_v<T, float> ? 4 * sizeof(float) : alignof(T);

}  // namespace strobe::detail
