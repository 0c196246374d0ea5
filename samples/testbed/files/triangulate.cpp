#include "testbed/files/triangulate.hpp"

#include <algorithm>
#include <cmath>

namespace strobe::testbed {
namespace {

/// A face, seen along the axis from which it looks largest.
class FlatFace {
public:
    FlatFace(std::span<const std::array<double, 3>> vertices, std::span<const std::uint32_t> corners)
        : vertices_(vertices) {
        double largest = 0;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const Axes axes{(axis + 1) % 3, (axis + 2) % 3};
            double area = 0;
            for (std::size_t i = 2; i < corners.size(); ++i) area += turn(axes, corners[0], corners[i - 1], corners[i]);
            if (std::abs(area) <= largest) continue;
            largest = std::abs(area);
            axes_ = area > 0 ? axes : Axes{axes.y, axes.x};
        }
    }

    /// Whether the triangle is convex at `b` and holds no other corner, so that it can be cut off.
    [[nodiscard]] bool is_ear(std::uint32_t a, std::uint32_t b, std::uint32_t c,
                              std::span<const std::uint32_t> corners) const {
        const auto is_inside = [&](std::uint32_t p) {
            // The cut that leads to a hole passes its corners twice.
            if (vertices_[p] == vertices_[a] || vertices_[p] == vertices_[b] || vertices_[p] == vertices_[c])
                return false;
            return turn(axes_, a, b, p) >= 0 && turn(axes_, b, c, p) >= 0 && turn(axes_, c, a, p) >= 0;
        };
        return turn(axes_, a, b, c) > 0 && std::none_of(corners.begin(), corners.end(), is_inside);
    }

private:
    struct Axes {
        std::size_t x = 0;
        std::size_t y = 1;
    };

    /// Twice the triangle's area, positive if it runs counter-clockwise.
    [[nodiscard]] double turn(Axes axes, std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
        const auto from_a = [&](std::uint32_t to, std::size_t axis) {
            return vertices_[to][axis] - vertices_[a][axis];
        };
        return from_a(b, axes.x) * from_a(c, axes.y) - from_a(b, axes.y) * from_a(c, axes.x);
    }

    std::span<const std::array<double, 3>> vertices_;
    Axes axes_;  ///< In which the face runs counter-clockwise.
};

}  // namespace

void triangulate(std::span<const std::array<double, 3>> vertices, std::vector<std::uint32_t> corners,
                 std::vector<std::uint32_t>& indices) {
    const FlatFace face(vertices, corners);
    std::size_t tip = 0;
    for (std::size_t misses = 0; corners.size() > 3 && misses < corners.size();) {
        const std::size_t count = corners.size();
        tip = (tip + 1) % count;
        const std::uint32_t before = corners[(tip + count - 1) % count];
        const std::uint32_t after = corners[(tip + 1) % count];
        if (!face.is_ear(before, corners[tip], after, corners)) {
            ++misses;
            continue;
        }
        indices.insert(indices.end(), {before, corners[tip], after});
        corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(tip));
        misses = 0;
    }
    for (std::size_t i = 2; i < corners.size(); ++i)
        indices.insert(indices.end(), {corners[0], corners[i - 1], corners[i]});
}

}  // namespace strobe::testbed
