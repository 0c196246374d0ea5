#include "shapes/decomposition/mesh_moments.hpp"

#include <algorithm>

#include "core/containers/sort.hpp"
#include "shapes/hulls/hull_surface.hpp"

namespace strobe::detail {
namespace {

using Real = Vector<3, double>;

std::array<Real, 3> corners_of(const Part<3>& part) {
    return {part.corners[0].cast<double>(), part.corners[1].cast<double>(), part.corners[2].cast<double>()};
}

/// What thin columns along one axis find.
struct ColumnSums {
    Moments<3> solid;
    Moments<3> hollow;      ///< What there is of the solid in open shells.
    Moments<3> wound;       ///< Each place counts as often as the surface winds around it.
    bool is_closed = true;  ///< No column passed through an opening.
};

/// Flat faces lie between columns, so the sums are exact for blocks.
class Columns {
public:
    Columns(const TriangleSoup& soup, const Lattice& lattice) : soup_(soup), lattice_(lattice) {
        constexpr int count = 128;
        for (int axis = 0; axis < 3; ++axis) {
            std::vector<float>& own = walls_[static_cast<std::size_t>(axis)] = soup.flat_faces(axis);
            for (int i = 0; i <= count; ++i)
                own.push_back(soup.bounds.low[axis] + soup.bounds.size()[axis] * (static_cast<float>(i) / count));
            sort_items(own);
            for (std::size_t i = 0; i + 1 < own.size(); ++i)
                middles_[static_cast<std::size_t>(axis)].push_back((own[i] + own[i + 1]) / 2);
        }
    }

    [[nodiscard]] ColumnSums sum_along(int axis) const {
        ColumnSums sums;
        soup_.for_each_line(axis, middles_, [&](std::size_t i, std::size_t j, std::span<const Crossing> crossings) {
            Real low = Real::Zero();
            Real high = Real::Zero();
            for (const auto& [other, index] : {std::pair((axis + 1) % 3, i), std::pair((axis + 2) % 3, j)}) {
                low[other] = static_cast<double>(walls_[static_cast<std::size_t>(other)][index]);
                high[other] = static_cast<double>(walls_[static_cast<std::size_t>(other)][index + 1]);
            }
            add_column(sums, axis, low, high, crossings);
        });
        return sums;
    }

private:
    void add_column(ColumnSums& sums, int axis, Real low, Real high, std::span<const Crossing> crossings) const {
        int total = 0;
        for (const Crossing& crossing : crossings) total += crossing.winding;
        sums.is_closed &= total == 0;
        if (crossings.size() % 2 != 0) return;
        int winding = 0;
        for (std::size_t i = 0; i + 1 < crossings.size(); ++i) {
            winding += crossings[i].winding;
            // Where some triangles face the wrong way, the crossings can only be taken in pairs.
            if (total == 0 ? winding == 0 : i % 2 != 0) continue;
            std::tie(low[axis], high[axis]) = std::pair(crossings[i].at, crossings[i + 1].at);
            const Real middle = (low + high) / 2;
            const Real size = high - low;
            sums.wound.add_aligned(middle, size.prod() * winding, size.cwiseProduct(size) / 12);
            sums.solid.add_aligned(middle, size.prod(), size.cwiseProduct(size) / 12);
            if (is_in_open_shell(middle.cast<float>()))
                sums.hollow.add_aligned(middle, size.prod(), size.cwiseProduct(size) / 12);
        }
    }

    [[nodiscard]] bool is_in_open_shell(const Vector3& point) const {
        bool is_in = false;
        lattice_.cell_around(point).for_each([&](const Cell<3>& node) { is_in |= lattice_.is_in_open_shell(node); });
        return is_in;
    }

    const TriangleSoup& soup_;
    const Lattice& lattice_;
    AxisPlaces walls_;
    AxisPlaces middles_;
};

/// Sums over the triangles.
struct SurfaceSums {
    Moments<3> wound;             ///< The exact value of `ColumnSums::wound`, if the surface is closed.
    Real opening = Real::Zero();  ///< The area vector of a lid that would close it.

    explicit SurfaceSums(const TriangleSoup& soup) {
        const Real apex = soup.bounds.center().cast<double>();
        for (Index i = 0; i < soup.triangles.size(); ++i) {
            const std::array<Real, 3> corners = corners_of(soup.part(i));
            const Real area = soup.part(i).precise_area();
            opening -= area;
            wound.add_simplex(apex, corners, area.dot(corners[0] - apex) > 0 ? 1 : -1);
        }
        if (wound.volume >= 0) return;
        wound = wound.scaled(-1);
        opening = -opening;
    }
};

/// The midpoints of its edges integrate any quadratic over a triangle exactly.
Moments<3> sheet_moments(const TriangleSoup& soup) {
    const double thickness = sheet_thickness(static_cast<double>(soup.size()));
    Moments<3> sum;
    for (Index i = 0; i < soup.triangles.size(); ++i) {
        const std::array<Real, 3> corners = corners_of(soup.part(i));
        const double volume = cross(corners[1] - corners[0], corners[2] - corners[0]).norm() / 2 * thickness;
        for (std::size_t k = 0; k < 3; ++k)
            sum.add_aligned((corners[k] + corners[(k + 1) % 3]) / 2, volume / 3, Real::Zero());
    }
    return sum;
}

}  // namespace

Moments<3> moments_of_mesh(const TriangleSoup& soup, const Lattice& lattice) {
    const Columns columns(soup, lattice);
    const std::array sums{columns.sum_along(0), columns.sum_along(1), columns.sum_along(2)};
    const SurfaceSums surface(soup);
    const double opening = surface.opening.norm();

    Moments<3> result;
    if (opening <= static_cast<double>(soup.noise() * soup.size()) &&
        std::ranges::all_of(sums, &ColumnSums::is_closed)) {
        // The exact sum counts overlaps twice. The columns measure only that difference, so a thin wall that they
        // sample badly is still weighed right.
        result = surface.wound;
        for (const ColumnSums& own : sums) {
            result.add(Real::Zero(), own.solid.scaled(1.0 / 3));
            result.add(Real::Zero(), own.wound.scaled(own.wound.volume < 0 ? 1.0 / 3 : -1.0 / 3));
        }
    } else {
        // Columns that pass through an opening are lost, so the axis that finds the most is believed.
        const ColumnSums best = std::ranges::max(sums, {}, [](const ColumnSums& own) { return own.solid.volume; });
        result = best.solid;
        if (best.hollow.volume > best.solid.volume / 2 && surface.opening[1] > opening / 2) {
            result.add(Real::Zero(), best.hollow.scaled(-1));
            result.add(Real::Zero(), sheet_moments(soup));
            return result;
        }
    }
    const bool is_flat = !(result.volume > static_cast<double>(10 * soup.noise() * soup.bounds.half_area()));
    return is_flat ? sheet_moments(soup) : result;
}

}  // namespace strobe::detail
