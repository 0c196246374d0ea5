#include "shapes/decomposition/pieces.hpp"

#include <algorithm>

#include "shapes/hulls/hull_surface.hpp"
#include "shapes/outline.hpp"

namespace strobe::detail {
namespace {

/// From plane `first` to plane `last` along `axis`.
CellRange<3> slab_of(CellRange<3> nodes, int axis, int first, int last) {
    nodes.low[axis] = first;
    nodes.end[axis] = last + 1;
    return nodes;
}

}  // namespace

Aabb<3> PieceMaker::box_of(const CellRange<3>& nodes) const {
    return {lattice_.position(nodes.low), lattice_.position(nodes.end - Cell<3>::Constant(1))};
}

PieceMaker::Triangles PieceMaker::triangles_in(const CellRange<3>& nodes) const {
    const Aabb<3> box = box_of(nodes);
    Triangles found;
    for (Index triangle = 0; triangle < soup_.triangles.size(); ++triangle) {
        if (soup_.part(triangle).bounds().overlaps(box)) found.push_back(triangle);
    }
    return found;
}

/// The corners of the solid within a box are those of its clipped triangles, and those of the box that are in it.
std::vector<Vec3> PieceMaker::points_in(const CellRange<3>& nodes, const Triangles& triangles) {
    const Aabb<3> box = box_of(nodes);
    std::vector<Vec3> points;
    ++use_count_;
    Outline<3> clipped;
    for (const Index triangle : triangles) {
        const Aabb<3> own = soup_.part(triangle).bounds();
        if (!own.overlaps(box)) continue;
        if (box.contains(own)) {
            for (const Index vertex : soup_.triangles[triangle]) {
                if (std::exchange(last_use_[vertex], use_count_) != use_count_)
                    points.push_back(soup_.vertices[vertex]);
            }
            continue;
        }
        clipped.clear();
        for (const Index vertex : soup_.triangles[triangle]) clipped.add(to_engine(soup_.vertices[vertex]), 0);
        for (int axis = 0; axis < 3; ++axis) {
            if (own.low[axis] < box.low[axis]) clipped.clip({-Vector3::Unit(axis), -box.low[axis]}, 0, 0);
            if (own.high[axis] > box.high[axis]) clipped.clip({Vector3::Unit(axis), box.high[axis]}, 0, 0);
        }
        for (const auto& corner : clipped.corners()) points.push_back(to_public(corner.position));
    }
    CellRange<3>{Cell<3>::Zero(), Cell<3>::Constant(2)}.for_each([&](const Cell<3>& sides) {
        const Cell<3> corner = nodes.low + sides.cwiseProduct(nodes.end - nodes.low - Cell<3>::Constant(1));
        if (lattice_.is_solid(corner)) points.push_back(to_public(lattice_.position(corner)));
    });
    return points;
}

Piece PieceMaker::piece_of(const CellRange<3>& nodes, std::vector<Vec3> points, Detail detail) const {
    Piece piece{nodes, {}};
    if (points.empty()) return piece;
    const auto surface_of = [&](const std::vector<Vec3>& cloud) {
        return detail == Detail::Rough ? find_rough_surface<3>(cloud, tolerance_ / 2, 24)
                                       : find_rough_surface<3>(cloud, tolerance_ / 5, Hull3::max_vertices);
    };
    std::vector<Facet<3>> facets = surface_of(points);
    if (facets.empty()) {
        piece.corners = points;
        points = thickened<3>(points);
        if (!points.empty()) facets = surface_of(points);
    } else {
        std::vector<bool> is_listed(points.size());
        for (const Facet<3>& facet : facets) {
            for (const std::size_t corner : facet.corners) {
                if (!is_listed[corner]) piece.corners.push_back(points[corner]);
                is_listed[corner] = true;
            }
        }
    }
    std::vector<HalfSpace<3>> planes;
    for (const Facet<3>& facet : facets) {
        const Vector3 normal = facet.normal.cast<float>();
        planes.push_back({normal, normal.dot(to_engine(points[facet.corners[0]])) + soup_.noise() / 2});
    }
    if (!planes.empty()) measure(piece, planes);
    return piece;
}

/// Goes along each row of nodes, between the places where it enters and leaves the hull.
void PieceMaker::measure(Piece& piece, std::span<const HalfSpace<3>> planes) const {
    const CellRange<3>& nodes = piece.nodes;
    slab_of(nodes, 0, 0, 0).for_each([&](Cell<3> node) {
        const Vector3 start(0, lattice_.plane(1, node[1]), lattice_.plane(2, node[2]));
        float enter = -infinity;
        float leave = infinity;
        for (const HalfSpace<3>& plane : planes) {
            const float height = plane.height_of(start);
            if (plane.normal[0] > 0) leave = min(leave, -height / plane.normal[0]);
            if (plane.normal[0] < 0) enter = max(enter, -height / plane.normal[0]);
            if (enter > leave || (plane.normal[0] == 0 && height > 0)) return;
        }
        double sum = 0;
        for (node[0] = nodes.low[0]; node[0] < nodes.end[0] && lattice_.plane(0, node[0]) <= leave; ++node[0]) {
            const float distance = lattice_.distance(node);
            if (distance == 0 || lattice_.plane(0, node[0]) < enter) continue;
            sum += static_cast<double>(distance * lattice_.width(nodes, 0, node[0]));
            if (distance > piece.error) std::tie(piece.error, piece.worst) = std::pair(distance, node);
        }
        piece.excess +=
            sum * static_cast<double>(lattice_.width(nodes, 1, node[1]) * lattice_.width(nodes, 2, node[2]));
    });
}

Piece PieceMaker::piece_in(const CellRange<3>& nodes) {
    return piece_of(nodes, points_in(nodes, triangles_in(nodes)), Detail::Fine);
}

Piece PieceMaker::joined(const Piece& a, const Piece& b) const {
    std::vector<Vec3> points = a.corners;
    points.insert(points.end(), b.corners.begin(), b.corners.end());
    return piece_of({a.nodes.low.cwiseMin(b.nodes.low), a.nodes.end.cwiseMax(b.nodes.end)}, points, Detail::Fine);
}

void PieceMaker::verify(Piece& piece) const {
    piece.is_verified = true;
    std::vector<Vec3> points = thickened<3>(piece.corners);
    if (points.empty()) points = piece.corners;
    for (const Facet<3>& facet : find_rough_surface<3>(points, soup_.noise(), Hull3::max_vertices)) {
        const auto corner = [&](std::size_t i) { return to_engine(points[facet.corners[i]]); };
        if (const std::optional<Bulge> bulge = surface_.find_bulge({{corner(0), corner(1), corner(2)}, 0})) {
            piece.error = max(piece.error, bulge->distance);
            piece.worst = lattice_.cell_around(bulge->point).low;
            return;
        }
    }
}

std::vector<int> PieceMaker::trial_planes(const Piece& piece, int axis) const {
    constexpr int even_slabs = 6;
    const auto [low, high] = std::ranges::minmax(piece.corners, {}, [&](const Vec3& corner) { return corner[axis]; });
    std::vector<int> inner;
    for (int i = piece.nodes.low[axis] + 1; i + 1 < piece.nodes.end[axis]; ++i) {
        // A cut just inside a flat face takes off a sheet that is an outer wall.
        const float margin = (lattice_.flanks_face(axis, i) ? 1.0f : 5.0f) * soup_.noise();
        if (lattice_.plane(axis, i) > low[axis] + margin && lattice_.plane(axis, i) < high[axis] - margin)
            inner.push_back(i);
    }
    std::vector<int> planes{piece.nodes.low[axis]};
    for (std::size_t i = 0; i < inner.size(); ++i) {
        const auto slab_at = [&](std::size_t k) { return (2 * k + 1) * even_slabs / (2 * inner.size() + 2); };
        if (slab_at(i + 1) != slab_at(i) || inner[i] == piece.worst[axis] || lattice_.flanks_face(axis, inner[i]))
            planes.push_back(inner[i]);
    }
    planes.push_back(piece.nodes.end[axis] - 1);
    return planes;
}

std::vector<double> PieceMaker::opened_excess(const CellRange<3>& nodes, int axis) const {
    std::vector<double> opened(lattice_.planes(axis).size());
    slab_of(nodes, axis, 0, 0).for_each([&](Cell<3> node) {
        const auto side = [&](int across) {
            return static_cast<double>(lattice_.width(nodes, across % 3, node[across % 3]));
        };
        const double section = side(axis + 1) * side(axis + 2);
        std::optional<int> gap_start;
        double gap = 0;
        for (node[axis] = nodes.low[axis]; node[axis] + 1 < nodes.end[axis]; ++node[axis]) {
            gap += static_cast<double>(lattice_.distance(node)) * side(axis);
            if (!lattice_.is_blocked(node, axis)) continue;
            for (int i = gap_start.value_or(node[axis] + 1); i <= node[axis] && gap > 0; ++i)
                opened[static_cast<std::size_t>(i)] += gap * section;
            gap_start = node[axis] + 1;
            gap = 0;
        }
    });
    return opened;
}

/// A cut is judged by the excess that it leaves. Halving a ring or a tube leaves all of it, but lets the next cuts
/// remove it, so a cut is also credited with a share of the excess that it opens up.
std::optional<std::array<CellRange<3>, 2>> PieceMaker::best_cut(const Piece& piece) {
    constexpr double opening_credit = 0.3;
    const CellRange<3>& nodes = piece.nodes;
    const Triangles triangles = triangles_in(nodes);
    std::optional<std::array<CellRange<3>, 2>> best;
    double least_cost = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const std::vector<int> planes = trial_planes(piece, axis);
        const std::size_t slab_count = planes.size() - 1;
        if (slab_count < 2) continue;
        std::vector<std::vector<Vec3>> slabs;
        slabs.reserve(slab_count);
        for (std::size_t i = 0; i < slab_count; ++i)
            slabs.push_back(points_in(slab_of(nodes, axis, planes[i], planes[i + 1]), triangles));

        // The hull on either side of each plane grows from that of the plane before.
        std::vector<double> costs(planes.size());
        std::array<Piece, 2> sides;
        for (std::size_t i = 1; i < slab_count; ++i) {
            const auto grow = [&](Piece& side, const std::vector<Vec3>& slab, int first, int last) {
                side.corners.insert(side.corners.end(), slab.begin(), slab.end());
                side = piece_of(slab_of(nodes, axis, first, last), std::move(side.corners), Detail::Rough);
                return side.excess;
            };
            const std::size_t mirrored = slab_count - i;
            costs[i] += grow(sides[0], slabs[i - 1], planes.front(), planes[i]);
            costs[mirrored] += grow(sides[1], slabs[mirrored], planes[mirrored], planes.back());
        }
        const std::vector<double> opened = opened_excess(nodes, axis);
        for (std::size_t i = 1; i < slab_count; ++i) {
            const double cost = costs[i] - opening_credit * opened[static_cast<std::size_t>(planes[i])];
            if (best && cost >= least_cost) continue;
            least_cost = cost;
            best = {slab_of(nodes, axis, planes.front(), planes[i]), slab_of(nodes, axis, planes[i], planes.back())};
        }
    }
    return best;
}

}  // namespace strobe::detail
