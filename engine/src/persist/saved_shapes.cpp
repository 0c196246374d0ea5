#include "persist/saved_shapes.hpp"

#include <numeric>

#include "math/convert.hpp"
#include "persist/composite_content.hpp"
#include "persist/format/stream.hpp"
#include "shapes/composites/convex_part.hpp"
#include "shapes/hulls/polytope.hpp"
#include "shapes/levels/level.hpp"
#include "shapes/shape.hpp"
#include "shapes/shape_access.hpp"

namespace strobe {
namespace detail {
namespace {

template <int D>
struct ShapeContent {
    ShapeKind kind = ShapeKind::Hull;
    /// Those of a hull or a chain, three for each triangle of a mesh, or the spacing of a height field.
    std::vector<Vec<D>> points;
    bool is_two_sided = false;
    std::vector<Material<D>> palette;
    std::vector<std::uint8_t> material_indices;
    int columns = 0;
    int rows = 0;
    std::vector<float> heights;
    std::vector<std::uint8_t> holes;
};

/// Nothing for a part that has no area.
template <int D>
std::optional<Part<D>> stored_part(const LevelData<D>& level, Index part) {
    const Index place = level.places[part];
    return place == no_index ? std::nullopt : std::optional(level.quads[place / 4].part(static_cast<int>(place % 4)));
}

/// A loop's first point is repeated at its end. Where a segment has no length, its points are its neighbours'.
void add_geometry(ShapeContent<2>& content, const LevelData<2>& level) {
    for (Index part = 0; part < level.part_count; ++part) {
        const std::optional<Part<2>> segment = stored_part(level, part);
        if (!segment) continue;
        content.points.resize(part + 1, to_public(segment->corners[0]));
        content.points.back() = to_public(segment->corners[0]);
        content.points.push_back(to_public(segment->corners[1]));
    }
    content.points.resize(level.part_count + 1, Vec2(content.points.back()));
}

void add_geometry(ShapeContent<3>& content, const LevelData<3>& level) {
    const HeightGrid& grid = level.grid;
    if (grid.columns > 0) {
        content.points = {{grid.spacing[0], 1, grid.spacing[1]}};
        content.columns = static_cast<int>(grid.columns);
        content.rows = static_cast<int>(grid.rows);
        content.heights = grid.heights.copy();
        content.holes = grid.holes.copy();
        return;
    }
    content.points.resize(std::size_t{3} * level.part_count);
    for (Index part = 0; part < level.part_count; ++part) {
        const std::optional<Part<3>> triangle = stored_part(level, part);
        for (std::size_t i = 0; triangle && i < 3; ++i)
            content.points[std::size_t{3} * part + i] = to_public(triangle->corners[i]);
    }
}

template <int D, class Built>
Result<Shape<D>> as_shape(const Result<Built>& built) {
    if (!built) return bad_data("a shape is malformed: " + built.error().message);
    return Shape<D>(*built);
}

template <int D>
Result<Shape<D>> build_shape(const ShapeContent<D>& content) {
    const PartMaterials<D> materials{content.palette, content.material_indices};
    if (content.kind == ShapeKind::Hull && content.points.size() <= Hull<D>::max_vertices)
        return as_shape<D>(Hull<D>::from_points(content.points));
    if constexpr (D == 2) {
        if (content.kind == ShapeKind::Chain)
            return as_shape<D>(Chain::from_points(content.points, {false, materials, content.is_two_sided}));
    } else if (content.kind == ShapeKind::Mesh) {
        std::vector<std::uint32_t> indices(content.points.size());
        std::iota(indices.begin(), indices.end(), 0U);
        return as_shape<D>(Mesh::from_triangles(content.points, indices, {materials, content.is_two_sided}));
    } else if (content.kind == ShapeKind::HeightField && content.points.size() == 1) {
        return as_shape<D>(HeightField::from_heights(content.heights, content.columns, content.rows, content.points[0],
                                                     {content.holes, materials}));
    }
    return bad_data("a shape is malformed: its content is of no kind");
}

}  // namespace

template <int D>
const void* address_of(const Shape<D>& shape) {
    return make_geometry(shape).shared;
}

template <int D>
Bytes content_of(const Shape<D>& shape) {
    if (const auto* compound = shape.template get_if<Compound<D>>()) return content_of(*compound);
    if (const auto* grid = shape.template get_if<Grid<D>>()) return content_of(*grid);
    const Geometry<D> geometry = make_geometry(shape);
    ShapeContent<D> content;
    content.kind = geometry.kind;
    if (geometry.hull() != nullptr) {
        content.points = geometry.hull()->source;
    } else {
        content.is_two_sided = geometry.level()->is_two_sided;
        content.palette = geometry.level()->palette;
        content.material_indices = geometry.level()->material_indices.copy();
        add_geometry(content, *geometry.level());
    }
    return encoded(content);
}

template <int D>
std::size_t memory_of(const Shape<D>& shape) {
    constexpr std::size_t per_hull_vertex = 256;     // With its faces and edges.
    constexpr std::size_t per_compound_part = 4096;  // With a small hull of its own.
    constexpr std::size_t per_level_part = 24;       // In the tree, and the heights or places.
    const Geometry<D> geometry = make_geometry(shape);
    if (geometry.hull() != nullptr) return geometry.hull()->source.size() * per_hull_vertex;
    if (geometry.kind == ShapeKind::Grid) return geometry.composite()->part_count;
    if (geometry.kind == ShapeKind::Compound) return geometry.composite()->part_count * per_compound_part;
    return geometry.level()->part_count * per_level_part + geometry.level()->quads.size() * sizeof(PartQuad<D>);
}

template <int D>
Result<Shape<D>> build_from(ByteView content) {
    // Every content starts with the count of its members, and then its kind.
    const auto kind = content.size() > 1 ? static_cast<ShapeKind>(content[1]) : ShapeKind::Hull;
    if (kind == ShapeKind::Compound) return as_shape<D>(compound_from<D>(content));
    if (kind == ShapeKind::Grid) return as_shape<D>(grid_from<D>(content));
    const auto read = decoded<ShapeContent<D>>(Stream::reading(content));
    return read ? build_shape(*read) : bad_data("a shape is malformed: its content cannot be read");
}

template const void* address_of(const Shape<2>&);
template const void* address_of(const Shape<3>&);
template Bytes content_of(const Shape<2>&);
template Bytes content_of(const Shape<3>&);
template std::size_t memory_of(const Shape<2>&);
template std::size_t memory_of(const Shape<3>&);
template Result<Shape<2>> build_from<2>(ByteView);
template Result<Shape<3>> build_from<3>(ByteView);

}  // namespace detail

template <int D>
std::uint64_t ShapeLibrary<D>::add(const Shape<D>& shape) {
    const void* address = detail::address_of(shape);
    if (address == nullptr || by_address_.contains(address)) return hash_of(shape);
    const std::uint64_t hash = detail::checksum_of(detail::content_of(shape));
    by_address_[address] = {shape, hash};
    by_hash_.try_emplace(hash, detail::as_built(shape));
    return hash;
}

template <int D>
std::optional<Shape<D>> ShapeLibrary<D>::find(std::uint64_t hash) const {
    const auto found = by_hash_.find(hash);
    return found != by_hash_.end() ? std::optional(found->second) : std::nullopt;
}

template <int D>
std::uint64_t ShapeLibrary<D>::hash_of(const Shape<D>& shape) const {
    const auto found = by_address_.find(detail::address_of(shape));
    return found != by_address_.end() ? found->second.second : 0;
}

template class ShapeLibrary<2>;
template class ShapeLibrary<3>;

}  // namespace strobe
