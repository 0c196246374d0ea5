#pragma once

// The words for what is wrong with a shape or with the input of a builder.

#include <strobe/math.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/text.hpp"
#include "core/tuning.hpp"
#include "math/convert.hpp"

namespace strobe::detail {

/// Empty if nothing is wrong.
using Fault = std::optional<std::string>;

/// The most that a builder takes. A hull's volume, and the square of a triangle's area, then still fit a float.
inline constexpr float greatest_coordinate = 1e9f;

template <int D>
std::string describe_point(const Vec<D>& point) {
    return list_text(to_engine(point));
}

/// False for NaN.
template <int D>
bool is_within(const Vec<D>& point, float limit = greatest_coordinate) {
    for (int i = 0; i < D; ++i) {
        if (!(abs(point[i]) <= limit)) return false;
    }
    return true;
}

/// For a point that is not `is_within` the limit.
template <int D>
std::string describe_stray(const std::string& subject, const Vec<D>& point, float limit = greatest_coordinate) {
    return subject + " is " + describe_point(point) + ", but must be finite and within " + to_text(limit) +
           " of the origin on each axis";
}

template <int D>
Fault points_fault(std::span<const Vec<D>> points) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (!is_within(points[i])) return describe_stray("point " + std::to_string(i), points[i]);
    }
    return std::nullopt;
}

inline Fault size_fault(std::string_view field, float size, const Tolerances& tolerances) {
    const float least = tuning::least_size * tolerances.unit;
    if (size >= least && size <= tolerances.max_size) return std::nullopt;
    return std::string(field) + " is " + to_text(size) + ", but must be from " + to_text(least) + " to " +
           to_text(tolerances.max_size);
}

template <int D>
Fault point_fault(std::string_view field, const Vec<D>& point, const Tolerances& tolerances) {
    if (is_within(point, tolerances.max_size)) return std::nullopt;
    return describe_stray(std::string(field), point, tolerances.max_size);
}

inline Fault count_fault(std::string_view elements, std::size_t count, std::size_t least, std::size_t most) {
    if (count >= least && count <= most) return std::nullopt;
    return "there are " + std::to_string(count) + " " + std::string(elements) + ", but there must be " +
           (least == most ? "" : "from " + std::to_string(least) + " to ") + std::to_string(most);
}

}  // namespace strobe::detail
