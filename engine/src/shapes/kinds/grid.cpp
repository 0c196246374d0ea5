#include "shapes/kinds/grid.hpp"

#include <cmath>

#include "shapes/kinds/box.hpp"

namespace strobe::detail {
namespace {

/// Those that `box` overlaps or touches.
template <int D>
CellRange<D> cells_under(const GridData<D>& grid, const Aabb<D>& box) {
    const auto within = [&](float cell, int axis) {
        return static_cast<int>(clamp(cell, 0.0f, static_cast<float>(grid.size[axis])));
    };
    return {Cell<D>::from([&](int i) { return within(std::ceil(box.low[i] / grid.cell_size) - 1, i); }),
            Cell<D>::from([&](int i) { return within(std::floor(box.high[i] / grid.cell_size) + 1, i); })};
}

template <int D>
ConvexPart<D> part_of(const GridData<D>& grid, const CellRange<D>& cells, std::uint32_t feature) {
    const Aabb<D> box = grid.box_of(cells);
    const auto strides = Cell<D>::array_from([&](int i) { return flat_index<D>(Cell<D>::Unit(i), grid.size); });
    return {BoxShape<D>{box.size() / 2}.geometry(),
            {box.center(), Rotor<D>::identity()},
            {flat_index(cells.low, grid.size), grid.cell_size, strides},
            feature};
}

/// A copy of some cells, from which boxes are taken greedily. A box grows sideways before it grows up, so that a floor
/// is one piece.
template <int D>
class CellBlock {
public:
    static constexpr int side = D == 2 ? 32 : 12;

    CellBlock(const GridData<D>& grid, const CellRange<D>& range) : low_(range.low), size_(range.end - range.low) {
        // Cells join if they have one material.
        const std::size_t own_material = std::clamp<std::size_t>(grid.palette.size(), 1, 255);
        auto next = values_.begin();
        range.for_each([&](const Cell<D>& cell) {
            *next++ = static_cast<std::uint8_t>(std::min<std::size_t>(grid.value_at(cell), own_material));
        });
    }

    template <class Visit>
    void take_boxes(const Visit& visit) {
        CellRange<D>{Cell<D>::Zero(), size_}.for_each([&](const Cell<D>& first) {
            if (at(first) == 0) return;
            CellRange<D> box{first, first + Cell<D>::Constant(1)};
            for (const int axis : {0, D - 1, 1}) {
                while (can_grow(box, axis)) ++box.end[axis];
            }
            box.for_each([&](const Cell<D>& cell) { at(cell) = 0; });
            visit(CellRange<D>{low_ + box.low, low_ + box.end});
        });
    }

private:
    std::uint8_t& at(const Cell<D>& cell) { return values_[flat_index(cell, size_)]; }

    bool can_grow(CellRange<D> box, int axis) {
        if (box.end[axis] == size_[axis]) return false;
        const std::uint8_t value = at(box.low);
        box.low[axis] = box.end[axis]++;
        bool is_alike = true;
        box.for_each([&](const Cell<D>& cell) { is_alike &= at(cell) == value; });
        return is_alike;
    }

    Cell<D> low_;
    Cell<D> size_;
    std::array<std::uint8_t, std::size_t{side} * side*(D == 2 ? 1 : side)> values_;
};

/// When a point that moves by `span` is within a box, and the axis along which it enters.
struct BoxPassage {
    double enter = -1e300;
    double leave = 1e300;
    int axis = 0;

    template <int D>
    BoxPassage(const Vector<D, double>& low, const Vector<D, double>& high, const Vector<D, double>& span) {
        for (int i = 0; i < D; ++i) {
            if (span[i] == 0) {
                if (low[i] > 0 || high[i] < 0) leave = -1;
                continue;
            }
            const auto [first, last] = std::minmax({low[i] / span[i], high[i] / span[i]});
            if (first > enter) std::tie(enter, axis) = std::pair(first, i);
            leave = std::min(leave, last);
        }
    }
};

}  // namespace

template <int D>
void GridShape<D>::for_each_part(const Aabb<D>& box, PartVisitor<D> visit) const {
    const GridData<D>& grid = *this->data;
    const CellRange<D> near = cells_under(grid, box);
    constexpr int side = CellBlock<D>::side;
    std::uint32_t count = 0;
    const Cell<D> blocks = (near.end - near.low + Cell<D>::Constant(side - 1)) / side;
    CellRange<D>{Cell<D>::Zero(), blocks}.for_each([&](const Cell<D>& block) {
        const Cell<D> low = near.low + block * side;
        CellBlock<D>(grid, {low, near.end.cwiseMin(low + Cell<D>::Constant(side))})
            .take_boxes([&](const CellRange<D>& cells) { visit(part_of(grid, cells, count++)); });
    });
}

/// The path is taken in slices about as long as the box, since one box around all of it could hold the whole grid.
template <int D>
void GridShape<D>::sweep_parts(const Aabb<D>& box, const Vector<D>& translation, const float& limit,
                               PartVisitor<D> visit) const {
    const GridData<D>& grid = *this->data;
    const BoxPassage within((grid.bounds.low - box.high).template cast<double>(),
                            (grid.bounds.high - box.low).template cast<double>(), translation.template cast<double>());
    const float slice_length = max(box.size().maxCoeff(), 4 * grid.cell_size);
    const auto stride = static_cast<double>(slice_length / max(translation.cwiseAbs().maxCoeff(), slice_length));
    const auto end = [&] { return std::min(within.leave, static_cast<double>(limit)); };
    for (double time = std::max(within.enter, 0.0); time <= end();) {
        const Vector<D> from = translation * static_cast<float>(time);
        const Vector<D> to = translation * static_cast<float>(std::min(time + stride, end()));
        for_each_part({box.low + from.cwiseMin(to), box.high + from.cwiseMax(to)}, visit);
        time += stride;
        if (time >= end()) return;
    }
}

template <int D>
void GridShape<D>::for_each_neighbor(const ConvexPart<D>& part, const Aabb<D>& box, PartVisitor<D> visit) const {
    const GridData<D>& grid = *this->data;
    const Aabb<D> own = Aabb<D>::around(part.pose.position, part.geometry.a);
    cells_under(grid, box).for_each([&](const Cell<D>& cell) {
        const ConvexPart<D> other = part_of(grid, {cell, cell + Cell<D>::Constant(1)}, 0);
        if (grid.value_at(cell) != 0 && !own.contains({other.pose.position, other.pose.position})) visit(other);
    });
}

/// Steps from cell to cell (Amanatides and Woo), until it goes from an empty one into a solid one.
template <int D>
std::optional<RayHit<D>> GridShape<D>::first_hit(const Segment<D>& ray, float max_fraction) const {
    using Real = Vector<D, double>;
    const GridData<D>& grid = *this->data;
    const Real start = ray.start.template cast<double>() / static_cast<double>(grid.cell_size);
    const Real span = ray.span.template cast<double>() / static_cast<double>(grid.cell_size);
    const BoxPassage within(-start, grid.size.template cast<double>() - start, span);
    const double last = std::min(within.leave, static_cast<double>(max_fraction));
    double time = std::max(within.enter, 0.0);
    if (span.is_zero() || time > last) return std::nullopt;

    // On a face between two cells, it is still in the one that it comes from.
    Cell<D> cell = Cell<D>::from([&](int i) {
        const double at = start[i] + span[i] * time;
        return static_cast<int>(std::clamp(span[i] > 0 ? std::ceil(at) - 1 : std::floor(at), 0.0, grid.size[i] - 1.0));
    });
    int axis = within.axis;
    for (bool was_empty = within.enter >= 0; time <= last && grid.all().contains(cell);) {
        const bool is_empty = grid.value_at(cell) == 0;
        if (was_empty && !is_empty) {
            return RayHit<D>{static_cast<float>(time), Vector<D>::Unit(axis) * (span[axis] > 0 ? -1.0f : 1.0f),
                             flat_index(cell, grid.size)};
        }
        was_empty = is_empty;
        const Real exits = Real::from(
            [&](int i) { return span[i] == 0 ? 1e300 : (cell[i] + (span[i] > 0 ? 1 : 0) - start[i]) / span[i]; });
        axis = (-exits).max_axis();
        time = std::max(time, exits[axis]);
        cell[axis] += span[axis] > 0 ? 1 : -1;
    }
    return std::nullopt;
}

template struct GridShape<2>;
template struct GridShape<3>;

}  // namespace strobe::detail
