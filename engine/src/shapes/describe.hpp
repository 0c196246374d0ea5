#pragma once

// The words for what is wrong with a shape or with the input of a builder.

#include <strobe/error.hpp>
#include <strobe/level_shapes.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/errors/text.hpp"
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

inline Fault range_fault(std::string_view field, float value, float least, float most) {
    if (value >= least && value <= most) return std::nullopt;
    return std::string(field) + " is " + to_text(value) + ", but must be from " + to_text(least) + " to " +
           to_text(most);
}

inline Fault size_fault(std::string_view field, float size, const Tolerances& tolerances) {
    return range_fault(field, size, tuning::least_size * tolerances.unit, tolerances.max_size);
}

template <int D>
Fault scale_fault(const std::string& shape, const Vec<D>& scale) {
    constexpr float greatest = 1e6f;
    for (const float size : to_engine(scale).cwiseAbs()) {
        if (size >= 1 / greatest && size <= greatest) continue;
        return "the scale of the " + shape + " is " + describe_point(scale) +
               ", but each factor's size must be from 1e-6 to 1e6";
    }
    return std::nullopt;
}

template <int D>
Fault point_fault(std::string_view field, const Vec<D>& point, const Tolerances& tolerances) {
    if (is_within(point, tolerances.max_size)) return std::nullopt;
    return describe_stray(std::string(field), point, tolerances.max_size);
}

template <int D>
Fault bounds_fault(const std::string& shape, const Aabb<D>& box, const Tolerances& tolerances) {
    for (const Vector<D>& corner : {box.low, box.high}) {
        if (const Fault fault = point_fault("'s bounds", to_public(corner), tolerances))
            return "a corner of the " + shape + *fault;
    }
    return std::nullopt;
}

inline Fault count_fault(std::string_view elements, std::size_t count, std::size_t least, std::size_t most) {
    if (count >= least && count <= most) return std::nullopt;
    return "there are " + std::to_string(count) + " " + std::string(elements) + ", but there must be " +
           (least == most ? "" : "from " + std::to_string(least) + " to ") + std::to_string(most);
}

inline constexpr std::size_t max_palette = 256;

template <int D>
Fault materials_fault(const PartMaterials<D>& materials, std::size_t part_count) {
    const auto& [palette, indices] = materials;
    if (palette.empty() && indices.empty()) return std::nullopt;
    if (Fault fault = count_fault("materials in the palette", palette.size(), 1, max_palette)) return fault;
    if (Fault fault = count_fault("material indices", indices.size(), part_count, part_count)) return fault;
    for (std::size_t part = 0; part < indices.size(); ++part) {
        if (indices[part] < palette.size()) continue;
        return "material index " + std::to_string(part) + " is " + std::to_string(indices[part]) +
               ", but the palette has only " + std::to_string(palette.size());
    }
    return std::nullopt;
}

inline Error geometry_error(std::string_view call, const std::string& fault) {
    return {ErrorCode::InvalidGeometry, std::string(call) + ": " + fault};
}

}  // namespace strobe::detail
