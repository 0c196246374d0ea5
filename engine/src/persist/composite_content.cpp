#include "persist/composite_content.hpp"

#include <unordered_map>

#include "persist/format/stream.hpp"
#include "persist/shape_numbers.hpp"
#include "shapes/composites/compound_builder.hpp"
#include "shapes/part_materials.hpp"
#include "state/convert.hpp"

namespace strobe::detail {
namespace {

template <int D>
struct PartContent {
    ShapeNumbers shape{};
    std::size_t hull = 0;  ///< Counting from 1, if it is one.
    Pose<D> pose{};
};

template <int D>
struct CompoundContent {
    ShapeKind kind = ShapeKind::Compound;
    std::vector<std::vector<Vec<D>>> hulls{};
    std::vector<PartContent<D>> parts{};
    std::vector<Material<D>> palette{};
    std::vector<std::uint8_t> material_indices{};
    std::optional<MassProperties<D>> unit_mass{};  ///< Unless it is the sum of the parts'.
};

template <int D>
struct GridContent {
    ShapeKind kind = ShapeKind::Grid;
    GridCell<D> size{};
    float cell_size = 0;
    std::string_view cells{};
    std::vector<Material<D>> palette{};
};

Error unreadable(const char* what) {
    return {ErrorCode::InvalidData, what};
}

}  // namespace

template <int D>
Bytes content_of(const Compound<D>& compound) {
    const CompoundData<D>& data = *ShapeAccess::data(compound);
    CompoundContent<D> content{.palette = data.palette, .material_indices = data.material_indices};
    if (data.is_mass_given) content.unit_mass = to_public(data.unit_mass);
    std::unordered_map<const HullData<D>*, std::size_t> hull_numbers{{nullptr, 0}};
    for (std::size_t i = 0; i < data.parts.size(); ++i) {
        const HullData<D>* hull = data.parts[i].geometry.hull();
        const auto [number, is_new] = hull_numbers.try_emplace(hull, hull_numbers.size());
        if (is_new) content.hulls.push_back(hull->source);
        content.parts.push_back({numbers_of(data.given[i].shape), number->second, data.given[i].pose});
    }
    return encoded(content);
}

template <int D>
Result<Compound<D>> compound_from(ByteView content) {
    const auto read = decoded<CompoundContent<D>>(Stream::reading(content));
    if (!read) return unreadable("its content cannot be read");
    std::vector<Shape<D>> hulls;
    for (const std::vector<Vec<D>>& points : read->hulls) {
        if (points.size() > Hull<D>::max_vertices) return unreadable("a hull has too many points");
        const Result<Hull<D>> hull = Hull<D>::from_points(points);
        if (!hull) return hull.error();
        hulls.push_back(*hull);
    }
    std::vector<CompoundPart<D>> parts;
    for (const PartContent<D>& part : read->parts) {
        const auto shape =
            shape_from<D>(part.shape, part.hull > 0 && part.hull <= hulls.size() ? &hulls[part.hull - 1] : nullptr);
        if (!shape) return unreadable("a part is of no kind");
        parts.push_back({*shape, part.pose});
    }
    const auto mass = read->unit_mass ? std::optional(to_engine(*read->unit_mass)) : std::nullopt;
    Result<Compound<D>> built = build_compound<D>("Compound", parts, {read->palette, read->material_indices}, mass);
    if (built && mass && !ShapeAccess::data(*built)->is_mass_given)
        return unreadable("its mass does not fit its parts");
    return built;
}

template <int D>
Bytes content_of(const Grid<D>& grid) {
    const GridData<D>& data = *ShapeAccess::data(grid);
    const std::vector<std::uint8_t> cells = data.cells.copy();
    return encoded(GridContent<D>{ShapeKind::Grid,
                                  grid.size(),
                                  data.cell_size,
                                  {reinterpret_cast<const char*>(cells.data()), cells.size()},
                                  data.palette});
}

template <int D>
Result<Grid<D>> grid_from(ByteView content) {
    const auto read = decoded<GridContent<D>>(Stream::reading(content));
    if (!read) return unreadable("its content cannot be read");
    const std::span cells(reinterpret_cast<const std::uint8_t*>(read->cells.data()), read->cells.size());
    return Grid<D>::from_cells(read->size, cells, read->cell_size, {read->palette});
}

template Bytes content_of(const Compound2&);
template Bytes content_of(const Compound3&);
template Bytes content_of(const Grid2&);
template Bytes content_of(const Grid3&);
template Result<Compound2> compound_from<2>(ByteView);
template Result<Compound3> compound_from<3>(ByteView);
template Result<Grid2> grid_from<2>(ByteView);
template Result<Grid3> grid_from<3>(ByteView);

}  // namespace strobe::detail
