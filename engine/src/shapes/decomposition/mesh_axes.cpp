#include "shapes/decomposition/mesh_axes.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "math/convert.hpp"

namespace strobe::detail {
namespace {

/// The normals that the most area has, most first. Each is positive along its greatest coordinate.
std::vector<Vector3> common_normals(const TriangleSoup& soup) {
    constexpr std::size_t most_normals = 12;
    constexpr float cells_per_unit = 512;
    std::map<std::array<long, 3>, Vector<3, double>> area_by_cell;
    for (Index triangle = 0; triangle < soup.triangles.size(); ++triangle) {
        const Part<3> part = soup.part(triangle);
        const Vector3 normal = part.normal();
        const float sign = normal[normal.cwiseAbs().max_axis()] < 0 ? -1 : 1;
        const Vector3 cell = normal * (sign * cells_per_unit);
        area_by_cell
            .try_emplace({std::lround(cell[0]), std::lround(cell[1]), std::lround(cell[2])}, Vector<3, double>::Zero())
            .first->second += part.precise_area() * static_cast<double>(sign);
    }
    std::vector<Vector<3, double>> areas;
    areas.reserve(area_by_cell.size());
    for (const auto& entry : area_by_cell) areas.push_back(entry.second);
    std::ranges::stable_sort(areas, std::greater{}, [](const Vector<3, double>& area) { return area.squaredNorm(); });

    std::vector<Vector3> normals(std::min(areas.size(), most_normals));
    for (std::size_t i = 0; i < normals.size(); ++i)
        normals[i] = (areas[i] * (1 / std::sqrt(areas[i].squaredNorm()))).cast<float>();
    return normals;
}

/// The least turn that brings one of the axes into line with the unit vector `direction`.
Rotor<3> turn_onto(const Vector3& direction) {
    const int axis = direction.cwiseAbs().max_axis();
    const Vector3 from = Vector3::Unit(axis) * (direction[axis] < 0 ? -1.0f : 1.0f);
    return Rotor<3>{cross(from, direction), 1 + from.dot(direction)}.normalized();
}

/// With an axis along `first`, and another along the commonest of the `normals` that is square to it, if any is.
Rotor<3> axes_along(const Vector3& first, std::span<const Vector3> normals) {
    Rotor<3> swing = turn_onto(first);
    const auto second = std::ranges::find_if(normals, [&](const Vector3& n) { return abs(n.dot(first)) < 1e-3f; });
    if (second == normals.end()) return swing;
    return swing * turn_onto(swing.inverse() * direction_or<3>(*second - first * first.dot(*second), *second));
}

/// Of its box in those axes, thickened so that a flat mesh has one too.
double volume_in(const Rotor<3>& axes, const TriangleSoup& soup) {
    Aabb<3> box = Aabb<3>::empty();
    for (const Vec3& vertex : soup.vertices) {
        const Vector3 local = axes.inverse() * to_engine(vertex);
        box = box.merged({local, local});
    }
    return box.grown(soup.size() / 100).size().cast<double>().prod();
}

}  // namespace

std::optional<Rotor<3>> modelled_axes(const TriangleSoup& soup) {
    constexpr double worthwhile_share = 0.97;
    const std::vector<Vector3> normals = common_normals(soup);
    std::optional<Rotor<3>> best;
    double least = volume_in(Rotor<3>::identity(), soup);
    for (const Vector3& normal : normals) {
        const Rotor<3> axes = axes_along(normal, normals);
        const double volume = volume_in(axes, soup);
        if (volume < worthwhile_share * least) std::tie(best, least) = std::pair(axes, volume);
    }
    return best;
}

}  // namespace strobe::detail
