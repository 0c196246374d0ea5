#pragma once

#include <cmath>
#include <limits>

#include "core/errors/call.hpp"
#include "math/scalar.hpp"
#include "persist/format/numbers.hpp"

namespace strobe::detail {

inline bool require(const Call& call, bool holds, const char* fault) {
    return holds || call.refuse(ErrorCode::InvalidData, fault);
}

/// Whether each of its numbers is within `limit` of zero.
bool is_bounded(const auto& value, float limit) {
    bool is_within = true;
    for_each_number(value, [&]<class Number>(const Number& number) {
        if constexpr (std::is_floating_point_v<Number>) is_within &= std::abs(number) <= static_cast<Number>(limit);
    });
    return is_within;
}

inline constexpr float greatest_float = std::numeric_limits<float>::max();

/// For a rotation or a normal that the engine has made, which is not normalised again.
inline bool is_unit(float norm_squared) {
    return abs(norm_squared - 1) < 1e-3f;
}

}  // namespace strobe::detail
