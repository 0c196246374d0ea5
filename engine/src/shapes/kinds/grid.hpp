#pragma once

#include <optional>

#include "core/containers/shared_array.hpp"
#include "shapes/kinds/composite.hpp"
#include "shapes/ray_passage.hpp"

namespace strobe::detail {

template <int D>
using Cell = Vector<D, int>;

template <int D>
Cell<D> to_cell(const GridCell<D>& place) {
    return Cell<D>::from([&](int i) { return place[static_cast<std::size_t>(i)]; });
}

/// The cells from `low` up to, but without, `end`.
template <int D>
struct CellRange {
    Cell<D> low;
    Cell<D> end;

    [[nodiscard]] bool contains(const Cell<D>& cell) const {
        return cell.cwiseMax(low).cwiseMin(end - Cell<D>::Constant(1)) == cell;
    }
    /// Calls `visit(cell)`, with x varying fastest.
    template <class Visit>
    void for_each(const Visit& visit) const {
        Cell<D> cell = low;
        for (int layer = D == 3 ? low[D - 1] : 0; layer < (D == 3 ? end[D - 1] : 1); ++layer) {
            cell[D - 1] = layer;
            for (cell[1] = low[1]; cell[1] < end[1]; ++cell[1]) {
                for (cell[0] = low[0]; cell[0] < end[0]; ++cell[0]) visit(std::as_const(cell));
            }
        }
    }
};

/// The place of `cell` in an array of that size.
template <int D>
Index flat_index(const Cell<D>& cell, const Cell<D>& size) {
    return static_cast<Index>(cell[0] + size[0] * (cell[1] + (D == 3 ? size[1] * cell[D - 1] : 0)));
}

template <int D>
struct GridData : CompositeData<D> {
    Cell<D> size;
    float cell_size = 0;
    SharedArray<std::uint8_t> cells;

    // Sums over the solid cells, of 1, x and x x^T. They are integers, so edits in any order give the same mass.
    std::int64_t solid_count = 0;
    Vector<D, std::int64_t> sum = Vector<D, std::int64_t>::Zero();
    Symmetric<D, std::int64_t> sum_of_products = Symmetric<D, std::int64_t>::zero();

    [[nodiscard]] CellRange<D> all() const { return {Cell<D>::Zero(), size}; }
    [[nodiscard]] std::uint8_t value_at(const Cell<D>& cell) const { return cells[flat_index(cell, size)]; }
    [[nodiscard]] Aabb<D> box_of(const CellRange<D>& range) const {
        return {range.low.template cast<float>() * cell_size, range.end.template cast<float>() * cell_size};
    }
};

/// Its parts are found afresh for each question, by joining the cells that are near into as few boxes as can be. So a
/// body on a floor meets one box, whose rim is out of its reach.
template <int D>
struct GridShape : StoredComposite<D, Grid<D>, GridData<D>, ShapeKind::Grid> {
    static GridShape of(const Geometry<D>& geometry) {
        return {{static_cast<const GridData<D>*>(geometry.composite())}};
    }

    void for_each_part(const Aabb<D>& box, PartVisitor<D> visit) const;
    void sweep_parts(const Aabb<D>& box, const Vector<D>& translation, const float& limit, PartVisitor<D> visit) const;
    void for_each_neighbor(const ConvexPart<D>& part, const Aabb<D>& box, PartVisitor<D> visit) const;
    [[nodiscard]] std::optional<RayHit<D>> first_hit(const Segment<D>& ray, float max_fraction) const;
};

}  // namespace strobe::detail
