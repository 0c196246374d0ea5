#pragma once

#include <strobe/error.hpp>
#include <strobe/math.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "math/vector.hpp"

namespace strobe::detail {

/// A triangle of a hull's surface, or a segment in 2D.
template <int D>
struct Facet {
    std::array<std::size_t, static_cast<std::size_t>(D)> corners;  ///< Counter-clockwise seen from outside.
    Vector<D, double> normal;
    double area = 0;
    std::size_t face = 0;  ///< Shared by facets that lie in one plane. Faces are numbered from 0 without gaps.

    [[nodiscard]] bool has(std::size_t point) const {
        return corners.front() == point || corners[1] == point || corners.back() == point;
    }
    /// Whether `other` lies across the ridge that is opposite to one of this facet's corners.
    [[nodiscard]] bool borders(const Facet& other, std::size_t opposite) const {
        for (std::size_t i = 0; i < corners.size(); ++i) {
            if (other.has(corners[i]) == (i == opposite)) return false;
        }
        return true;
    }
};

/// The closed convex surface around finite `points`, with at most `Hull::max_vertices` of them as corners. The first
/// facet of each face is its largest. Fails if the points are flat.
template <int D>
Result<std::vector<Facet<D>>> find_hull_surface(std::span<const Vec<D>> points);

/// The same, with no face merged and only the points that stand out by more than `tolerance`. Empty if they are flat.
template <int D>
std::vector<Facet<D>> find_rough_surface(std::span<const Vec<D>> points, float tolerance, std::size_t most_vertices);

/// The thickness that something flat is given: a millimetre, but from 0.1% to 10% of its width.
inline double sheet_thickness(double width) {
    return std::clamp(1e-3, 1e-3 * width, 0.1 * width);
}

/// The corners of a thin plate around points that are flat in just one direction. None for any others.
template <int D>
std::vector<Vec<D>> thickened(std::span<const Vec<D>> points);

}  // namespace strobe::detail
