#include "shapes/decomposition/surface_distance.hpp"

#include <algorithm>

#include "shapes/levels/part_distance.hpp"

namespace strobe::detail {

SurfaceDistance::SurfaceDistance(const TriangleSoup& soup, const Lattice& lattice, float tolerance)
    : soup_(soup), lattice_(lattice), tolerance_(tolerance) {
    std::vector<Vector3> centers(soup.triangles.size());
    for (Index i = 0; i < centers.size(); ++i) centers[i] = soup.part(i).bounds().center();
    tree_.build(centers, 1, [&](std::span<const Index> items) {
        return LevelTree<3>::Child{soup.part(items[0]).bounds(), items[0]};
    });
}

SurfaceDistance::Nearest SurfaceDistance::nearest_to(const Vector3& point, float reach) const {
    Nearest nearest{reach};
    const Vector<3, Quad> wide = spread(point);
    const auto distances_of = [&](const Aabb<3, Quad>& boxes) {
        return sqrt(length_squared(Vector<3, Quad>::from(
            [&](int i) { return max(max(boxes.low[i] - wide[i], wide[i] - boxes.high[i]), Quad(0.0f)); })));
    };
    tree_.visit_by_distance(distances_of, nearest.distance, [&](Index triangle) {
        const float distance = length(offset_from_part(soup_.part(triangle).corners, point));
        if (distance < nearest.distance) nearest = {distance, triangle};
    });
    return nearest;
}

bool SurfaceDistance::crosses_mesh(const Vector3& from, const Vector3& to) const {
    bool crosses = false;
    tree_.query({from.cwiseMin(to), from.cwiseMax(to)}, [&](Index triangle) {
        const Part<3> part = soup_.part(triangle);
        const auto& [a, b, c] = part.corners;
        const Vector3 area = area_vector(part.corners);
        const auto side_of = [&](const Vector3& p, const Vector3& q) {
            return cross(p - from, q - from).dot(to - from);
        };
        const auto [least, greatest] = std::minmax({side_of(a, b), side_of(b, c), side_of(c, a)});
        crosses |= (area.dot(from - a) > 0) != (area.dot(to - a) > 0) && (least >= 0 || greatest <= 0);
    });
    return crosses;
}

/// It is as the nodes around it that it can see. Where it sees none, it is within a wall.
bool SurfaceDistance::is_solid(const Vector3& point) const {
    std::optional<bool> answer;
    lattice_.cell_around(point).for_each([&](const Lattice::Node& node) {
        if (!answer && !crosses_mesh(point, lattice_.position(node))) answer = lattice_.is_solid(node);
    });
    return answer.value_or(true);
}

/// Halves the facet until each bit is sure to be near enough. Distance changes no faster than the point moves, and the
/// distance from one triangle is convex, so it is greatest at a corner.
std::optional<Bulge> SurfaceDistance::find_bulge(const Part<3>& facet) const {
    const float finest = max(tolerance_ / 16, soup_.size() / 2000);
    const float finest_on_surface = soup_.size() / 200;  // Bounds the time that a tight tolerance takes.
    std::vector<Part<3>> open{facet};
    while (!open.empty()) {
        auto corners = open.back().corners;
        open.pop_back();
        const Vector3 middle = (corners[0] + corners[1] + corners[2]) / 3;
        float radius = 0;
        for (const Vector3& corner : corners) radius = max(radius, length(corner - middle));

        const Nearest nearest = nearest_to(middle, tolerance_ + radius);
        if (nearest.distance > tolerance_) {
            if (!is_solid(middle)) return Bulge{middle, nearest.distance};
            if (radius <= nearest.distance + tolerance_) continue;
        } else {
            const auto is_near = [&](const Vector3& corner) {
                return length(offset_from_part(soup_.part(nearest.triangle).corners, corner)) <= tolerance_;
            };
            if (nearest.distance + radius <= tolerance_ || std::ranges::all_of(corners, is_near)) continue;
            if (radius < (nearest.distance < tolerance_ / 2 ? max(finest_on_surface, finest) : finest)) continue;
        }

        // The longest edge becomes the first.
        const auto edge = [&](std::size_t i) { return length_squared(corners[(i + 1) % 3] - corners[i]); };
        const std::size_t longest = std::ranges::max(std::array<std::size_t, 3>{0, 1, 2}, {}, edge);
        std::rotate(corners.begin(), corners.begin() + static_cast<std::ptrdiff_t>(longest), corners.end());
        const Vector3 split = (corners[0] + corners[1]) / 2;
        open.push_back({{corners[0], split, corners[2]}, 0});
        open.push_back({{split, corners[1], corners[2]}, 0});
    }
    return std::nullopt;
}

}  // namespace strobe::detail
