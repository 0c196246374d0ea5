// Quickhull (Barber, Dobkin and Huhdanpaa), always adding the point that stands out most, so that stopping early
// simplifies well. Which side of a facet a point is on is decided exactly, in integers, on a fine grid. The surface is
// therefore closed and convex whatever the input, and tolerances only choose how much detail to keep.

#include "shapes/hulls/hull_surface.hpp"

#include <strobe/shapes.hpp>

#include <algorithm>
#include <limits>
#include <numeric>
#include <string>

#include "core/containers/sort.hpp"
#include "math/convert.hpp"
#include "shapes/describe.hpp"

namespace strobe::detail {
namespace {

using PointIndices = std::vector<std::size_t>;

/// Grid steps from the middle to each side. A determinant of differences is then under 6 * 2^60.
constexpr double grid_reach = 1 << 19;
/// As shares of the cloud's width: thinner clouds are flat, and smaller bumps are dropped.
constexpr double least_thickness = 1e-5;
constexpr double least_detail = 2e-5;
constexpr double least_width = 1e-9;

template <int D>
struct Cloud {
    using Real = Vector<D, double>;
    using Cell = Vector<D, std::int64_t>;

    std::vector<Cell> cells;
    Real step;      ///< The size of a cell. Each axis has its own, which keeps thin plates precise.
    Real rounding;  ///< How far storing a coordinate as a float may have moved it.
    double width = 0;

    explicit Cloud(std::span<const Vec<D>> points) {
        Aabb<D> box = Aabb<D>::empty();
        for (const Vec<D>& point : points) box = box.merged({to_engine(point), to_engine(point)});
        const Real low = box.low.template cast<double>();
        const Real high = box.high.template cast<double>();
        width = (high - low).maxCoeff();
        step = (high - low).cwiseMax(least_width * least_thickness) / (2 * grid_reach);
        rounding =
            low.cwiseAbs().cwiseMax(high.cwiseAbs()) * static_cast<double>(std::numeric_limits<float>::epsilon()) +
            step;
        cells.reserve(points.size());
        for (const Vec<D>& point : points) {
            const Real steps = (to_engine(point).template cast<double>() - low).cwiseQuotient(step);
            cells.push_back((steps + Real::Constant(0.5)).template cast<std::int64_t>());
        }
    }

    [[nodiscard]] Real between(std::size_t from, std::size_t to) const {
        return (cells[to] - cells[from]).template cast<double>().cwiseProduct(step);
    }
};

/// The corners of a large triangle or tetrahedron within a cloud.
struct Seed {
    PointIndices corners;  ///< Fewer than D + 1 if the cloud is flat.
    double thickness = 0;
    double rounding = 0;
};

template <int D>
Seed find_seed(const Cloud<D>& cloud, const PointIndices& points) {
    using Real = Vector<D, double>;
    const auto farthest_by = [&](const auto& measure) { return *std::ranges::max_element(points, {}, measure); };
    const std::size_t first = farthest_by([&](std::size_t i) { return cloud.between(points[0], i).squaredNorm(); });

    Seed seed{{first}};
    // Removes from a vector its parts along the directions that the corners so far span.
    auto reject = Matrix<D, D, double>::identity();
    for (int dimension = 0; dimension < D; ++dimension) {
        const auto offset_of = [&](std::size_t i) { return Real(reject * cloud.between(first, i)); };
        const std::size_t next = farthest_by([&](std::size_t i) { return offset_of(i).squaredNorm(); });
        seed.thickness = offset_of(next).norm();
        if (seed.thickness <= std::max(least_thickness * cloud.width, least_width)) break;
        const Real direction = offset_of(next) / seed.thickness;
        if (seed.thickness <= 2 * direction.cwiseAbs().dot(cloud.rounding)) break;
        for (int j = 0; j < D; ++j) reject.col(j) -= direction * direction[j];
        seed.corners.push_back(next);
    }
    seed.rounding = cloud.rounding.norm();
    return seed;
}

template <int D>
class Quickhull {
public:
    Quickhull(const Cloud<D>& cloud, const PointIndices& seed, const PointIndices& points, double tolerance,
              std::size_t most = Hull<D>::max_vertices)
        : cloud_(cloud) {
        for (std::size_t omitted = 0; omitted < seed.size(); ++omitted) {
            Corners corners{};
            for (std::size_t i = 0; i < corners.size(); ++i) corners[i] = seed[i < omitted ? i : i + 1];
            if (volume_above(make_patch(corners), seed[omitted]) > 0) std::swap(corners[0], corners[1]);
            patches_.push_back(make_patch(corners));
        }
        for (const std::size_t point : points) assign(point, patches_);

        // A new vertex can bury older ones, so the number of rounds needs a limit of its own.
        for (std::size_t round = 0; round < 8 * most && vertex_count() < most; ++round) {
            const Patch& worst = *std::ranges::max_element(patches_, {}, &Patch::peak_height);
            if (worst.peak_height <= tolerance) break;
            add_vertex(worst.peak);
        }
    }

    [[nodiscard]] std::vector<Facet<D>> facets() const {
        std::vector<Facet<D>> result;
        result.reserve(patches_.size());
        for (const Patch& patch : patches_) result.push_back(patch.facet);
        return result;
    }

private:
    using Corners = decltype(Facet<D>::corners);

    /// A facet, and the points outside it that are still to be enclosed.
    struct Patch {
        Facet<D> facet;
        Vector<D, std::int64_t> exact_normal;
        double height_per_volume = 0;
        PointIndices outside;
        std::size_t peak = 0;
        double peak_height = 0;
    };

    [[nodiscard]] std::size_t vertex_count() const { return D == 2 ? patches_.size() : patches_.size() / 2 + 2; }

    [[nodiscard]] Patch make_patch(const Corners& corners) const {
        Patch patch;
        const Vector<D, std::int64_t> first = cloud_.cells[corners[1]] - cloud_.cells[corners[0]];
        if constexpr (D == 2) {
            patch.exact_normal = -perpendicular(first);
        } else {
            patch.exact_normal = cross(first, cloud_.cells[corners[2]] - cloud_.cells[corners[0]]);
        }
        const Vector<D, double> normal = patch.exact_normal.template cast<double>().cwiseQuotient(cloud_.step);
        patch.height_per_volume = 1 / normal.norm();
        patch.facet = {corners, normal * patch.height_per_volume, normal.norm() * cloud_.step.prod() / (D - 1)};
        return patch;
    }

    /// Exact, and positive if `point` is outside.
    [[nodiscard]] std::int64_t volume_above(const Patch& patch, std::size_t point) const {
        return patch.exact_normal.dot(cloud_.cells[point] - cloud_.cells[patch.facet.corners[0]]);
    }

    /// Gives `point` to the patch that it is highest above, if there is one.
    void assign(std::size_t point, std::span<Patch> patches) const {
        Patch* owner = nullptr;
        double greatest = 0;
        for (Patch& patch : patches) {
            const double height = static_cast<double>(volume_above(patch, point)) * patch.height_per_volume;
            if (height <= greatest) continue;
            greatest = height;
            owner = &patch;
        }
        if (owner == nullptr) return;
        owner->outside.push_back(point);
        if (greatest <= owner->peak_height) return;
        owner->peak = point;
        owner->peak_height = greatest;
    }

    /// Replaces the patches that `apex` sees with a cone from their outline to it.
    void add_vertex(std::size_t apex) {
        std::vector<Patch> seen;
        std::vector<Patch> kept;
        for (Patch& patch : patches_) (volume_above(patch, apex) > 0 ? seen : kept).push_back(std::move(patch));
        patches_ = std::move(kept);

        const std::size_t cone_start = patches_.size();
        for (const Patch& patch : seen) {
            for (std::size_t i = 0; i < D; ++i) {
                if (std::ranges::any_of(seen, [&](const Patch& other) { return patch.facet.borders(other.facet, i); }))
                    continue;
                Corners corners = patch.facet.corners;
                corners[i] = apex;
                patches_.push_back(make_patch(corners));
            }
        }
        for (const Patch& patch : seen) {
            for (const std::size_t point : patch.outside) assign(point, std::span(patches_).subspan(cone_start));
        }
    }

    const Cloud<D>& cloud_;
    std::vector<Patch> patches_;
};

/// Grows each face from the largest facet left, over neighbours within `tolerance` of that facet's plane.
template <int D>
void group_into_faces(std::vector<Facet<D>>& facets, const Cloud<D>& cloud, double tolerance) {
    std::ranges::stable_sort(facets, std::ranges::greater{}, &Facet<D>::area);
    constexpr std::size_t no_face = std::numeric_limits<std::size_t>::max();
    for (Facet<D>& facet : facets) facet.face = no_face;

    std::size_t face_count = 0;
    for (Facet<D>& largest : facets) {
        if (largest.face != no_face) continue;
        const auto is_in_plane = [&](std::size_t point) {
            return largest.normal.dot(cloud.between(point, largest.corners[0])) <= tolerance;
        };
        largest.face = face_count++;
        std::vector<const Facet<D>*> frontier{&largest};
        while (!frontier.empty()) {
            const Facet<D>& member = *frontier.back();
            frontier.pop_back();
            for (Facet<D>& other : facets) {
                const auto shared = std::ranges::count_if(other.corners, [&](std::size_t i) { return member.has(i); });
                if (other.face != no_face || shared != D - 1 || other.normal.dot(largest.normal) <= 0) continue;
                if (!std::ranges::all_of(other.corners, is_in_plane)) continue;
                other.face = largest.face;
                frontier.push_back(&other);
            }
        }
    }
}

/// The vertices at which at least `least_faces` faces meet.
template <int D>
PointIndices find_vertices(const std::vector<Facet<D>>& facets, std::size_t least_faces) {
    std::vector<std::pair<std::size_t, std::size_t>> corner_faces;
    for (const Facet<D>& facet : facets) {
        for (const std::size_t corner : facet.corners) corner_faces.emplace_back(corner, facet.face);
    }
    sort_items(corner_faces);
    corner_faces.erase(std::unique(corner_faces.begin(), corner_faces.end()), corner_faces.end());

    PointIndices vertices;
    std::size_t run = 0;
    for (std::size_t i = 0; i < corner_faces.size(); ++i) {
        run = i > 0 && corner_faces[i].first == corner_faces[i - 1].first ? run + 1 : 1;
        if (run == least_faces) vertices.push_back(corner_faces[i].first);
    }
    return vertices;
}

PointIndices all_of_count(std::size_t count) {
    PointIndices all(count);
    std::iota(all.begin(), all.end(), std::size_t{0});
    return all;
}

template <int D>
Error flatness_error(std::span<const Vec<D>> points, const PointIndices& corners) {
    constexpr std::array places{"at ", "on the line through ", "in the plane through "};
    std::string message = "Hull::from_points: the points are flat: all " + std::to_string(points.size()) + " lie " +
                          places[corners.size() - 1];
    for (const std::size_t corner : corners) {
        if (corner != corners.front()) message += " and ";
        message += "point " + std::to_string(corner) + " " + describe_point(points[corner]);
    }
    return {ErrorCode::InvalidGeometry, message};
}

}  // namespace

template <int D>
Result<std::vector<Facet<D>>> find_hull_surface(std::span<const Vec<D>> points) {
    const Cloud<D> cloud(points);
    PointIndices candidates = all_of_count(points.size());
    Seed seed = find_seed(cloud, candidates);
    if (seed.corners.size() <= D) return flatness_error(points, seed.corners);
    const double tolerance = std::min(std::max(least_detail * cloud.width, 2 * seed.rounding), 0.02 * seed.thickness);

    // A point that stood out when it was added may end up within a face or an edge. Start again without those.
    std::vector<Facet<D>> facets;
    for (int round = 0; round < 8 && seed.corners.size() > D; ++round) {
        facets = Quickhull<D>(cloud, seed.corners, candidates, tolerance).facets();
        group_into_faces(facets, cloud, tolerance);
        candidates = find_vertices(facets, D);
        if (candidates.size() <= D || candidates.size() == find_vertices(facets, 1).size()) break;
        seed = find_seed(cloud, candidates);
    }
    return facets;
}

template <int D>
std::vector<Facet<D>> find_rough_surface(std::span<const Vec<D>> points, float tolerance, std::size_t most_vertices) {
    const Cloud<D> cloud(points);
    const PointIndices all = all_of_count(points.size());
    const Seed seed = find_seed(cloud, all);
    if (seed.corners.size() <= D) return {};
    // A point beyond the sharp rim of a thin hull stands out from the facets by only thickness / width of its distance.
    const double thinness = std::min(4 * seed.thickness / cloud.width, 1.0);
    const double detail = std::min(static_cast<double>(tolerance) * thinness, seed.thickness / 4);
    return Quickhull<D>(cloud, seed.corners, all, std::max(detail, 2 * seed.rounding), most_vertices).facets();
}

template <int D>
std::vector<Vec<D>> thickened(std::span<const Vec<D>> points) {
    const Cloud<D> cloud(points);
    const Seed seed = find_seed(cloud, all_of_count(points.size()));
    if (seed.corners.size() != D) return {};
    const auto spoke = [&](std::size_t i) {
        return to_engine(points[seed.corners[i]]).template cast<double>() -
               to_engine(points[seed.corners[0]]).template cast<double>();
    };
    Vector<D, double> normal;
    if constexpr (D == 2) {
        normal = perpendicular(spoke(1));
    } else {
        normal = cross(spoke(1), spoke(2));
    }
    const double thickness = std::max(sheet_thickness(cloud.width), 8 * seed.rounding);
    const Vec<D> rise = to_public((normal.normalized() * (thickness / 2)).template cast<float>());
    std::vector<Vec<D>> corners;
    corners.reserve(2 * points.size());
    for (const Vec<D>& point : points) corners.insert(corners.end(), {point - rise, point + rise});
    return corners;
}

template std::vector<Facet<2>> find_rough_surface(std::span<const Vec2>, float, std::size_t);
template std::vector<Facet<3>> find_rough_surface(std::span<const Vec3>, float, std::size_t);
template std::vector<Vec2> thickened(std::span<const Vec2>);
template std::vector<Vec3> thickened(std::span<const Vec3>);
template Result<std::vector<Facet<2>>> find_hull_surface(std::span<const Vec2>);
template Result<std::vector<Facet<3>>> find_hull_surface(std::span<const Vec3>);

}  // namespace strobe::detail
