#include "shapes/levels/level_builders.hpp"

#include <strobe/call_stats.hpp>

#include <algorithm>
#include <string>
#include <string_view>

#include "core/float_mode.hpp"
#include "core/hasher.hpp"
#include "math/convert.hpp"
#include "shapes/describe.hpp"
#include "shapes/levels/level.hpp"
#include "shapes/levels/level_digest.hpp"
#include "shapes/shape_access.hpp"

namespace strobe {
namespace detail {
namespace {

constexpr std::size_t max_level_parts = Mesh::max_parts;

template <int D>
Fault add_materials(LevelData<D>& data, const PartMaterials<D>& materials) {
    if (Fault fault = materials_fault(materials, data.part_count)) return fault;
    data.palette.assign(materials.palette.begin(), materials.palette.end());
    data.material_indices = SharedArray(std::vector(materials.indices.begin(), materials.indices.end()));
    return std::nullopt;
}

/// Stores the parts that have an area, four to a leaf. False if there are none. The back of a two-sided part is stored
/// as another with the same index, so that all else knows only one-sided parts.
template <int D, class FrontAt>
bool add_parts(LevelData<D>& data, bool is_two_sided, const FrontAt& front_at) {
    data.is_two_sided = is_two_sided;
    const Index side_count = data.part_count * (is_two_sided ? 2 : 1);
    const auto part_at = [&](Index side) {
        const bool is_back = side >= data.part_count;
        Part<D> part = front_at(is_back ? side - data.part_count : side);
        if (is_back) std::swap(part.corners[0], part.corners[1]);
        return part;
    };
    std::vector<Index> kept;
    std::vector<Vector<D>> centers;
    kept.reserve(side_count);
    centers.reserve(side_count);
    for (Index i = 0; i < side_count; ++i) {
        const Part<D> part = part_at(i);
        if (!part.has_area()) continue;
        kept.push_back(i);
        centers.push_back(part.bounds().center());
    }
    if (kept.empty()) return false;

    data.places.assign(data.part_count, no_index);
    data.quads.reserve(kept.size() / 2 + 1);
    data.tree.build(centers, 4, [&](std::span<const Index> items) {
        typename LevelTree<D>::Child leaf{Aabb<D>::empty(), static_cast<Index>(data.quads.size())};
        std::array<Part<D>, 4> parts;
        for (Index lane = 0; lane < 4; ++lane) {
            parts[lane] = lane < items.size() ? part_at(kept[items[lane]]) : parts[0];
            if (lane < items.size() && kept[items[lane]] < data.part_count)
                data.places[parts[lane].index] = 4 * leaf.index + lane;
            leaf.box = leaf.box.merged(parts[lane].bounds());
        }
        const auto& [a, b, c, d] = parts;
        PartQuad<D> quad{{}, {a.index, b.index, c.index, d.index}, (1U << items.size()) - 1};
        for (std::size_t i = 0; i < quad.corners.size(); ++i) {
            for (int k = 0; k < D; ++k)
                quad.corners[i][k] = make_quad(a.corners[i][k], b.corners[i][k], c.corners[i][k], d.corners[i][k]);
        }
        data.quads.push_back(quad);
        return leaf;
    });
    return true;
}

Fault fill_chain(LevelData<2>& data, std::span<const Vec2> points, const ChainOptions& options) {
    if (Fault fault = count_fault("points", points.size(), options.loop ? 3 : 2, max_level_parts)) return fault;
    if (Fault fault = points_fault(points)) return fault;
    data.part_count = static_cast<Index>(points.size()) - (options.loop ? 0 : 1);
    if (Fault fault = add_materials(data, options.materials)) return fault;
    const auto segment = [&](Index i) {
        return Part<2>{{to_engine(points[i]), to_engine(points[i + 1 < points.size() ? i + 1 : 0])}, i};
    };
    if (!add_parts(data, options.two_sided, segment)) return "all points are at " + describe_point(points[0]);
    return std::nullopt;
}

Fault fill_mesh(LevelData<3>& data, std::span<const Vec3> vertices, std::span<const std::uint32_t> indices,
                const MeshOptions& options) {
    if (Fault fault = triangles_fault(vertices, indices, max_level_parts)) return fault;
    data.part_count = static_cast<Index>(indices.size() / 3);
    if (Fault fault = add_materials(data, options.materials)) return fault;
    const auto triangle = [&](Index i) {
        const auto corner = [&](std::size_t k) { return to_engine(vertices[indices[3 * std::size_t{i} + k]]); };
        return Part<3>{{corner(0), corner(1), corner(2)}, i};
    };
    if (!add_parts(data, options.two_sided, triangle)) return "no triangle has an area";
    return std::nullopt;
}

Fault fill_grid(HeightGrid& grid, std::span<const float> heights, int columns, int rows, const Vec3& scale) {
    if (columns < 2 || rows < 2) {
        return "there are " + std::to_string(columns) + " columns and " + std::to_string(rows) +
               " rows, but there must be at least 2 of each";
    }
    grid.columns = static_cast<Index>(columns);
    grid.rows = static_cast<Index>(rows);
    const std::size_t samples = std::size_t{grid.columns} * grid.rows;
    const std::size_t cells = std::size_t{grid.columns - 1} * (grid.rows - 1);
    if (Fault fault = count_fault("cells", cells, 1, max_level_parts / 2)) return fault;
    if (Fault fault = count_fault("heights", heights.size(), samples, samples)) return fault;
    if (!(to_engine(scale).minCoeff() > 0) || !is_within(scale))
        return "scale is " + describe_point(scale) + ", but must be positive and at most 1e9";

    grid.spacing = {scale.x, scale.z};
    std::vector<float> scaled_heights;
    scaled_heights.reserve(samples);
    for (Index row = 0; row < grid.rows; ++row) {
        for (Index column = 0; column < grid.columns; ++column) {
            const std::size_t i = scaled_heights.size();
            const Vec3 point{static_cast<float>(column) * scale.x, heights[i] * scale.y,
                             static_cast<float>(row) * scale.z};
            if (!is_within(point)) return describe_stray("sample " + std::to_string(i), point);
            scaled_heights.push_back(point.y);
        }
    }
    grid.heights = SharedArray(std::move(scaled_heights));
    return std::nullopt;
}

Aabb<3> box_of_leaf(const HeightGrid& grid, Index leaf) {
    Aabb<3> box = Aabb<3>::empty();
    const PartQuad<3> quad = grid.quad(leaf);
    for_each_lane(quad.lanes, [&](int lane) { box = box.merged(quad.part(lane).bounds()); });
    return box;
}

/// A leaf is two cells of a row.
Fault add_cells(LevelData<3>& data, const HeightFieldOptions& options) {
    HeightGrid& grid = data.grid;
    const std::size_t count = std::size_t{grid.columns - 1} * (grid.rows - 1);
    std::vector<std::uint8_t> holes(count);
    if (!options.holes.empty()) {
        if (Fault fault = count_fault("hole flags", options.holes.size(), count, count)) return fault;
        std::ranges::transform(options.holes, holes.begin(), [](std::uint8_t flag) { return flag != 0; });
    }
    grid.holes = SharedArray(std::move(holes));
    data.part_count = static_cast<Index>(2 * count);
    if (Fault fault = add_materials(data, options.materials)) return fault;

    std::vector<Index> cells;
    std::vector<Vector3> centers;
    for (Index row = 0; row + 1 < grid.rows; ++row) {
        for (Index column = 0; column + 1 < grid.columns; column += 2) {
            const Index cell = row * (grid.columns - 1) + column;
            if (grid.quad(cell).lanes == 0) continue;
            cells.push_back(cell);
            centers.emplace_back(static_cast<float>(column), 0.0f, static_cast<float>(row));
        }
    }
    if (cells.empty()) return "all cells are holes";
    data.tree.build(centers, 1, [&](std::span<const Index> items) {
        return LevelTree<3>::Child{box_of_leaf(grid, cells[items[0]]), cells[items[0]]};
    });
    return std::nullopt;
}

template <int D>
std::uint64_t digest_of(const LevelData<D>& level) {
    Hasher hasher;
    const auto add_all = [&](const auto& numbers) {
        for (const auto number : numbers) hasher.add(number);
    };
    for (const PartQuad<D>& quad : level.quads) {
        for (const Vector<D, Quad>& corner : quad.corners) {
            // Two numbers at a time halve the chain of multiplications.
            for (int i = 0; i < D; ++i) add_all(std::bit_cast<std::array<std::uint64_t, 2>>(lanes_of(corner[i])));
        }
    }
    add_all(level.places);
    add_all(std::array{level.grid.columns, level.grid.rows});
    add_all(level.grid.spacing);
    add_all(level.grid.holes.contiguous());
    add_all(level.material_indices.contiguous());
    for (const Material<D>& material : level.palette) add_material(hasher, material);
    std::uint64_t digest = hasher.value();
    for (std::size_t i = 0; i < level.grid.heights.size(); ++i) digest += hash_of_item(i, level.grid.heights[i]);
    return digest;
}

template <class Built, int D, class Fill>
Result<Built> build_level(std::string_view call, const Fill& fill) {
    const AssetTimer timer(AssetWork::ShapeBuild);
    return in_engine_mode([&]() -> Result<Built> {
        const auto data = std::make_shared<LevelData<D>>();
        if (const Fault fault = fill(*data)) return geometry_error(call, *fault);
        data->digest = digest_of(*data);
        Built shape;
        ShapeAccess::set_data(shape, data);
        return shape;
    });
}

}  // namespace

Fault triangles_fault(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices, std::size_t most) {
    if (indices.size() % 3 != 0)
        return "there are " + std::to_string(indices.size()) + " indices, but there must be three for each triangle";
    if (Fault fault = count_fault("triangles", indices.size() / 3, 1, most)) return fault;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        if (indices[i] >= vertices.size()) {
            return "triangle " + std::to_string(i / 3) + " has the index " + std::to_string(indices[i]) +
                   ", but there are only " + std::to_string(vertices.size()) + " vertices";
        }
        if (!is_within(vertices[indices[i]]))
            return describe_stray("vertex " + std::to_string(indices[i]), vertices[indices[i]]);
    }
    return std::nullopt;
}

EditedField with_height(const HeightField& field, Index column, Index row, float height) {
    const LevelData<3>& before = *ShapeAccess::data<3>(field);
    const Index sample = row * before.grid.columns + column;
    if (before.grid.heights[sample] == height) return {field, Aabb<3>::empty()};
    const auto data = std::make_shared<LevelData<3>>(before);
    HeightGrid& grid = data->grid;
    data->digest += hash_of_item(sample, height) - hash_of_item(sample, grid.heights[sample]);
    grid.heights.set(sample, height);

    const Vector3 point(static_cast<float>(column) * grid.spacing[0], height,
                        static_cast<float>(row) * grid.spacing[1]);
    Aabb<3> region{point, point};
    data->tree.refit(Aabb<3>::around(point, {0, 4 * greatest_coordinate, 0}), [&](Index leaf) {
        region = region.merged(box_of_leaf(before.grid, leaf));
        return box_of_leaf(grid, leaf);
    });
    EditedField edited{field, scaled(region, to_engine(field.scale()))};
    ShapeAccess::set_data(edited.field, data);
    return edited;
}

}  // namespace detail

template <int D>
int LevelShape<D>::part_count() const {
    return data_ ? static_cast<int>(data_->part_count) : 0;
}

template <int D>
std::optional<typename LevelShape<D>::Corners> LevelShape<D>::part(int index) const {
    if (index < 0 || index >= part_count()) return std::nullopt;
    return detail::in_engine_mode([&]() -> std::optional<Corners> {
        const auto i = static_cast<detail::Index>(index);
        const detail::Index place = data_->grid.columns > 0 ? 4 * (i / 2) + i % 2 : data_->places[i];
        if (place == detail::no_index) return std::nullopt;
        const detail::PartQuad<D> quad = data_->scaled_quad(place / 4, detail::to_engine(scale_));
        if ((quad.lanes >> place % 4 & 1U) == 0) return std::nullopt;
        Corners corners;
        std::ranges::transform(quad.part(static_cast<int>(place % 4)).corners, corners.begin(),
                               [](const detail::Vector<D>& corner) { return detail::to_public(corner); });
        return corners;
    });
}

template <int D>
std::span<const Material<D>> LevelShape<D>::palette() const {
    if (!data_) return {};
    return data_->palette;
}

template <int D>
int LevelShape<D>::material_index(int part) const {
    if (part < 0 || part >= part_count() || data_->palette.empty()) return 0;
    return data_->material_indices[static_cast<std::size_t>(part)];
}

template <int D>
bool LevelShape<D>::is_two_sided() const {
    return data_ && data_->is_two_sided;
}

template <int D>
void LevelShape<D>::scale_by(const Vec<D>& factors) {
    scale_ = detail::in_engine_mode(
        [&] { return detail::to_public(detail::to_engine(scale_).cwiseProduct(detail::to_engine(factors))); });
}

template class LevelShape<2>;
template class LevelShape<3>;

Result<Chain> Chain::from_points(std::span<const Vec2> points, const ChainOptions& options) {
    return detail::build_level<Chain, 2>(
        "Chain::from_points", [&](detail::LevelData<2>& data) { return detail::fill_chain(data, points, options); });
}

Chain Chain::scaled(const Vec2& factors) const {
    Chain instance = *this;
    instance.scale_by(factors);
    return instance;
}

Chain Chain::unscaled() const {
    Chain instance = *this;
    instance.scale_ = detail::ones<2>();
    return instance;
}

Result<Mesh> Mesh::from_triangles(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices,
                                  const MeshOptions& options) {
    return detail::build_level<Mesh, 3>("Mesh::from_triangles", [&](detail::LevelData<3>& data) {
        return detail::fill_mesh(data, vertices, indices, options);
    });
}

Mesh Mesh::scaled(const Vec3& factors) const {
    Mesh instance = *this;
    instance.scale_by(factors);
    return instance;
}

Mesh Mesh::unscaled() const {
    Mesh instance = *this;
    instance.scale_ = detail::ones<3>();
    return instance;
}

Result<HeightField> HeightField::from_heights(std::span<const float> heights, int columns, int rows, const Vec3& scale,
                                              const HeightFieldOptions& options) {
    return detail::build_level<HeightField, 3>("HeightField::from_heights", [&](detail::LevelData<3>& data) {
        const detail::Fault fault = detail::fill_grid(data.grid, heights, columns, rows, scale);
        return fault ? fault : detail::add_cells(data, options);
    });
}

HeightField HeightField::scaled(const Vec3& factors) const {
    HeightField instance = *this;
    instance.scale_by(factors);
    return instance;
}

HeightField HeightField::unscaled() const {
    HeightField instance = *this;
    instance.scale_ = detail::ones<3>();
    return instance;
}

int HeightField::columns() const {
    return data_ ? static_cast<int>(data_->grid.columns) : 0;
}

int HeightField::rows() const {
    return data_ ? static_cast<int>(data_->grid.rows) : 0;
}

std::span<const float> HeightField::heights() const {
    if (!data_) return {};
    return data_->grid.heights.contiguous();
}

Vec3 HeightField::spacing() const {
    return data_ ? Vec3{data_->grid.spacing[0], 1, data_->grid.spacing[1]} : Vec3{};
}

}  // namespace strobe
