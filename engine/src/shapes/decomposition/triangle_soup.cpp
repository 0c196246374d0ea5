#include "shapes/decomposition/triangle_soup.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "math/convert.hpp"
#include "shapes/decomposition/winding.hpp"

namespace strobe::detail {
namespace {

using Real = Vector<3, double>;

/// Where the triangle meets the plane at `place` along `axis`, if it does. Each edge is taken from its lower end, so
/// that both its triangles find the same point.
std::optional<std::array<Real, 2>> section_of(const std::array<const Vec3*, 3>& corners, int axis, float place) {
    std::array<Real, 2> ends;
    bool is_met = false;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3* low = corners[i];
        const Vec3* high = corners[(i + 1) % 3];
        const bool rises = (*low)[axis] <= place;
        if (rises == ((*high)[axis] <= place)) continue;
        if (!rises) std::swap(low, high);
        const Real from = to_engine(*low).cast<double>();
        const Real span = to_engine(*high).cast<double>() - from;
        ends[rises ? 0 : 1] = from + span * ((static_cast<double>(place) - from[axis]) / span[axis]);
        is_met = true;
    }
    return is_met ? std::optional(ends) : std::nullopt;
}

}  // namespace

TriangleSoup::TriangleSoup(std::span<const Vec3> given_vertices, std::span<const std::uint32_t> indices) {
    std::map<std::array<float, 3>, Index> vertex_by_place;
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        const auto corner = [&](std::size_t i) { return to_engine(given_vertices[indices[first + i]]); };
        if (!Part<3>{{corner(0), corner(1), corner(2)}, 0}.has_area()) continue;
        std::array<Index, 3>& triangle = triangles.emplace_back();
        for (std::size_t i = 0; i < 3; ++i) {
            const Vector3 at = corner(i);
            const auto [found, is_new] =
                vertex_by_place.try_emplace({at[0], at[1], at[2]}, static_cast<Index>(vertices.size()));
            if (is_new) vertices.push_back(to_public(at));
            triangle[i] = found->second;
            bounds = bounds.merged({at, at});
        }
    }
    unify_winding(triangles);
}

Part<3> TriangleSoup::part(Index triangle) const {
    const auto& [a, b, c] = triangles[triangle];
    return {{to_engine(vertices[a]), to_engine(vertices[b]), to_engine(vertices[c])}, triangle};
}

float TriangleSoup::noise() const {
    return 1e-5f * size() + 5e-7f * bounds.low.cwiseAbs().cwiseMax(bounds.high.cwiseAbs()).maxCoeff();
}

std::vector<float> TriangleSoup::flat_faces(int axis) const {
    constexpr std::size_t most_faces = 12;
    constexpr double least_area_share = 0.002;
    const float tolerance = noise() / 2;
    std::map<float, double> area_by_place;
    double total_area = 0;
    for (Index i = 0; i < triangles.size(); ++i) {
        const Part<3> own = part(i);
        const double area = own.precise_area().norm();
        total_area += area;
        if (own.bounds().size()[axis] > tolerance) continue;
        const float place = own.corners[0][axis];
        const auto near = area_by_place.lower_bound(place - tolerance);
        area_by_place[near != area_by_place.end() && near->first <= place + tolerance ? near->first : place] += area;
    }
    std::vector<std::pair<float, double>> faces(area_by_place.begin(), area_by_place.end());
    std::ranges::stable_sort(faces, std::ranges::greater{}, &std::pair<float, double>::second);
    std::vector<float> places;
    for (const auto& [place, area] : faces) {
        if (places.size() < most_faces && area >= least_area_share * total_area) places.push_back(place);
    }
    return places;
}

void TriangleSoup::for_each_line(int axis, const AxisPlaces& places, const LineVisitor& visit) const {
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    const std::vector<float>& us = places[static_cast<std::size_t>(u)];
    const std::vector<float>& vs = places[static_cast<std::size_t>(v)];
    std::vector<std::vector<Crossing>> lines(us.size());
    for (std::size_t j = 0; j < vs.size(); ++j) {
        for (const auto& [a, b, c] : triangles) {
            const auto section = section_of({&vertices[a], &vertices[b], &vertices[c]}, v, vs[j]);
            if (!section) continue;
            const auto& [from, to] = *section;
            const auto [low, high] = std::minmax(from[u], to[u]);
            const auto as_real = [](float place) { return static_cast<double>(place); };
            for (auto at = std::ranges::lower_bound(us, low, {}, as_real); at != us.end() && as_real(*at) < high;
                 ++at) {
                const double share = (as_real(*at) - from[u]) / (to[u] - from[u]);
                lines[static_cast<std::size_t>(at - us.begin())].push_back(
                    {from[axis] + (to[axis] - from[axis]) * share, from[u] < to[u] ? 1 : -1});
            }
        }
        for (std::size_t i = 0; i < us.size(); ++i) {
            std::ranges::stable_sort(lines[i], {}, &Crossing::at);
            visit(i, j, lines[i]);
            lines[i].clear();
        }
    }
}

}  // namespace strobe::detail
