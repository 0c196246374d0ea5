#include "shapes/composites/grid_builder.hpp"

#include <strobe/call_stats.hpp>

#include "core/float_mode.hpp"
#include "shapes/moments.hpp"
#include "shapes/part_materials.hpp"

namespace strobe {
namespace detail {
namespace {

/// Adds a cell to the sums and the digest, or with a `sign` of -1 takes it away.
template <int D>
void count_cell(GridData<D>& grid, const Cell<D>& cell, std::uint8_t value, std::int64_t sign) {
    if (value == 0) return;
    const auto place = cell.template cast<std::int64_t>();
    grid.solid_count += sign;
    grid.sum += place * sign;
    grid.sum_of_products = Symmetric<D, std::int64_t>::from(
        [&](int i, int j) { return grid.sum_of_products(i, j) + sign * place[i] * place[j]; });
    grid.digest += static_cast<std::uint64_t>(sign) * hash_of_item(flat_index(cell, grid.size), value);
}

/// A cell's coordinates have a mean square of 1 / 12 about its centre.
template <int D>
void update_grid_mass(GridData<D>& grid) {
    const auto side = static_cast<double>(grid.cell_size);
    const double volume = D == 2 ? side * side : side * side * side;
    const auto count = static_cast<double>(grid.solid_count);
    const auto second = Symmetric<D, double>::from([&](int i, int j) {
        return (static_cast<double>(grid.sum_of_products(i, j)) + (i == j ? count / 12 : 0)) * volume * side * side;
    });
    Moments<D> moments;
    moments.add(Vector<D, double>::Constant(side / 2),
                {count * volume, grid.sum.template cast<double>() * (volume * side), second});
    grid.unit_mass = moments.mass(1);
    grid.ball = {grid.unit_mass.center, grid.cell_size / 2};
}

template <int D>
Fault grid_fault(const GridCell<D>& size, std::size_t cell_count, float cell_size, std::size_t material_count) {
    std::size_t count = 1;
    for (const int side : size) {
        if (side < 1 || side > Grid<D>::max_side)
            return "a side of the size is " + std::to_string(side) + ", but must be from 1 to " +
                   std::to_string(Grid<D>::max_side);
        count *= static_cast<std::size_t>(side);
    }
    if (Fault fault = count_fault("cells in the size", count, 1, Grid<D>::max_cells)) return fault;
    if (Fault fault = count_fault("cells", cell_count, count, count)) return fault;
    if (Fault fault = count_fault("materials in the palette", material_count, 0, max_palette)) return fault;
    return range_fault("cell_size", cell_size, 1e-8f, greatest_coordinate);
}

}  // namespace

template <int D>
Grid<D> with_cell(const Grid<D>& grid, const Cell<D>& cell, std::uint8_t value) {
    const auto data = std::make_shared<GridData<D>>(*ShapeAccess::data(grid));
    count_cell(*data, cell, data->value_at(cell), -1);
    count_cell(*data, cell, value, 1);
    data->cells.set(flat_index(cell, data->size), value);
    update_grid_mass(*data);
    Grid<D> edited;
    ShapeAccess::set_data(edited, data);
    return edited;
}

template Grid2 with_cell(const Grid2&, const Cell<2>&, std::uint8_t);
template Grid3 with_cell(const Grid3&, const Cell<3>&, std::uint8_t);

}  // namespace detail

template <int D>
Result<Grid<D>> Grid<D>::from_cells(GridCell<D> size, std::span<const std::uint8_t> cells, float cell_size,
                                    const GridOptions<D>& options) {
    const AssetTimer timer(AssetWork::ShapeBuild);
    return detail::in_engine_mode([&]() -> Result<Grid> {
        if (const detail::Fault fault = detail::grid_fault<D>(size, cells.size(), cell_size, options.palette.size()))
            return detail::geometry_error("Grid::from_cells", *fault);
        const auto data = std::make_shared<detail::GridData<D>>();
        data->size = detail::to_cell<D>(size);
        data->cell_size = cell_size;
        data->cells = detail::SharedArray(std::vector(cells.begin(), cells.end()));
        data->palette.assign(options.palette.begin(), options.palette.end());
        data->part_count = static_cast<detail::Index>(cells.size());
        data->bounds = data->box_of(data->all());

        detail::Hasher hasher;
        for (const int side : size) hasher.add(side);
        hasher.add(cell_size);
        for (const Material<D>& material : data->palette) detail::add_material(hasher, material);
        data->digest = hasher.value();
        data->all().for_each(
            [&](const detail::Cell<D>& cell) { detail::count_cell(*data, cell, data->value_at(cell), 1); });
        detail::update_grid_mass(*data);
        Grid grid;
        grid.data_ = data;
        return grid;
    });
}

template <int D>
GridCell<D> Grid<D>::size() const {
    return detail::Cell<D>::array_from([&](int i) { return data_ ? data_->size[i] : 0; });
}

template <int D>
float Grid<D>::cell_size() const {
    return data_ ? data_->cell_size : 0;
}

template <int D>
std::uint8_t Grid<D>::cell(GridCell<D> place) const {
    const detail::Cell<D> cell = detail::to_cell<D>(place);
    return data_ && data_->all().contains(cell) ? data_->value_at(cell) : 0;
}

template <int D>
GridCell<D> Grid<D>::cell_of_part(int part) const {
    GridCell<D> place = size();
    for (int& side : place) {
        const int count = std::max(side, 1);
        side = part % count;
        part /= count;
    }
    return place;
}

template <int D>
std::span<const Material<D>> Grid<D>::palette() const {
    if (!data_) return {};
    return data_->palette;
}

template class Grid<2>;
template class Grid<3>;

}  // namespace strobe
