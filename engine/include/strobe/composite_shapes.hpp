#pragma once

/// @file
/// Solid shapes that are made of many convex parts. Each goes on any type of body, may be a sensor, and has one box in
/// the broad phase. Each is immutable, cheap to copy, and shared between colliders and worlds. A default one is empty,
/// and no call accepts it. The builders copy what they are given, and give the same result on every platform.

#include <strobe/error.hpp>
#include <strobe/export.hpp>
#include <strobe/level_shapes.hpp>
#include <strobe/material.hpp>
#include <strobe/math.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <span>

namespace strobe {

namespace detail {
template <int D>
struct CompoundData;
template <int D>
struct GridData;
}  // namespace detail

template <int D>
struct CompoundPart;

/// For `Compound::from_parts`.
template <int D>
struct CompoundOptions {
    PartMaterials<D> materials{};  ///< One index for each part.
};

using CompoundOptions2 = CompoundOptions<2>;
using CompoundOptions3 = CompoundOptions<3>;

/// For `Compound::from_outline`.
struct OutlineOptions {
    std::span<const std::span<const Vec2>> holes{};  ///< The outline of each, in either winding.
};

/// For `Compound::from_mesh`.
struct DecompositionOptions {
    /// How far the parts may stand out from the mesh, in its units. 0 means 1% of its longest side.
    float tolerance = 0;
    int max_parts = 32;  ///< From 1 to 256. If they are too few for the tolerance, it is the tolerance that gives way.
};

/// Many convex parts as one shape. A collider costs the same memory, and the same time to create, however many it has.
template <int D>
class STROBE_API Compound {
public:
    /// The most parts that a compound has.
    static constexpr int max_parts = 1 << 20;
    /// The most points that `from_outline` takes, holes included.
    static constexpr int max_outline_points = 20'000;
    /// The most triangles that `from_mesh` takes.
    static constexpr int max_triangles = 1'000'000;

    /// Its mass is the sum of the parts', even where they overlap. Fails with `ErrorCode::InvalidGeometry` if there are
    /// no parts or too many, if one is not convex or has a bad size or pose, or if the materials do not fit.
    static Result<Compound> from_parts(std::span<const CompoundPart<D>> parts, const CompoundOptions<D>& options = {});

    /// In 2D, the area within an outline. It may have either winding, repeated and collinear points and a closing
    /// point, and may touch itself. Fails with `ErrorCode::InvalidGeometry` if an outline crosses itself or another,
    /// has no area or too many points, or if a hole is not inside it.
    static Result<Compound> from_outline(std::span<const Vec2> points,
                                         const OutlineOptions& options = {}) requires(D == 2);

    /// In 3D, convex hulls that together follow a concave mesh, given as for `Mesh::from_triangles`. It need not be
    /// welded or closed, and its shells may overlap. The mass is that of the solid within the mesh. Fails with
    /// `ErrorCode::InvalidGeometry` as `Mesh::from_triangles` does, or if an option is out of range.
    static Result<Compound> from_mesh(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices,
                                      const DecompositionOptions& options = {}) requires(D == 3);

    /// Hits and contacts name a part by its place in `parts()`.
    [[nodiscard]] int part_count() const;
    /// The span lasts as long as any copy of the shape.
    [[nodiscard]] std::span<const CompoundPart<D>> parts() const;
    /// @{
    /// As in `LevelShape`.
    [[nodiscard]] std::span<const Material<D>> palette() const;
    [[nodiscard]] int material_index(int part) const;
    [[nodiscard]] const void* identity() const { return data_.get(); }
    /// @}

private:
    friend struct detail::ShapeAccess;
    std::shared_ptr<const detail::CompoundData<D>> data_;
};

using Compound2 = Compound<2>;
using Compound3 = Compound<3>;

/// A number of cells along each axis: the place of a cell, or the size of a grid.
template <int D>
using GridCell = std::array<int, static_cast<std::size_t>(D)>;
using GridCell2 = GridCell<2>;
using GridCell3 = GridCell<3>;

/// For `Grid::from_cells`.
template <int D>
struct GridOptions {
    /// The material of each cell value, so the first is never used. A value past its end has the collider's material.
    std::span<const Material<D>> palette{};
};

using GridOptions2 = GridOptions<2>;
using GridOptions3 = GridOptions<3>;

/// A tile map in 2D, or voxels in 3D. `Collider::set_cell` gives one collider an edited copy, which shares all else.
template <int D>
class STROBE_API Grid {
public:
    /// The most cells that a grid has.
    static constexpr int max_cells = 1 << 28;
    /// The most along one axis.
    static constexpr int max_side = 1 << 16;

    /// x varies fastest, and 0 is empty. The low corner of the first cell is the origin. All cells may be empty. Fails
    /// with `ErrorCode::InvalidGeometry` if a side or `cell_size` is out of range, if `cells` has the wrong size, or if
    /// the palette has over 256 materials.
    static Result<Grid> from_cells(GridCell<D> size, std::span<const std::uint8_t> cells, float cell_size,
                                   const GridOptions<D>& options = {});

    /// @{
    /// As it was built with. Zero for an empty shape.
    [[nodiscard]] GridCell<D> size() const;
    [[nodiscard]] float cell_size() const;
    /// @}
    /// The value of a cell. 0 outside the grid.
    [[nodiscard]] std::uint8_t cell(GridCell<D> place) const;
    /// The cell that a hit or a contact names as its part, which is the cell's place in `cells`.
    [[nodiscard]] GridCell<D> cell_of_part(int part) const;
    /// @{
    /// As in `LevelShape`. An edited copy has another identity.
    [[nodiscard]] std::span<const Material<D>> palette() const;
    [[nodiscard]] const void* identity() const { return data_.get(); }
    /// @}

private:
    friend struct detail::ShapeAccess;
    std::shared_ptr<const detail::GridData<D>> data_;
};

using Grid2 = Grid<2>;
using Grid3 = Grid<3>;

}  // namespace strobe
