#pragma once

/// @file
/// The shapes that levels are made of. Each is a surface with no inside and, unless two-sided, one open side, for
/// static and kinematic bodies only, and never a sensor. Each is immutable, cheap to copy, and shared between colliders
/// and worlds. A default one is empty, and no call accepts it. The builders copy what they are given.

#include <strobe/error.hpp>
#include <strobe/export.hpp>
#include <strobe/material.hpp>
#include <strobe/math.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace strobe {

namespace detail {
template <int D>
struct LevelData;
struct ShapeAccess;

template <int D>
constexpr Vec<D> ones() {
    Vec<D> result;
    for (int axis = 0; axis < D; ++axis) result[axis] = 1;
    return result;
}
}  // namespace detail

class Chain;
class Mesh;
class HeightField;

/// A material for each part of a level shape. Left empty, all parts have the collider's material.
template <int D>
struct PartMaterials {
    std::span<const Material<D>> palette{};   ///< At most 256. A world checks them as it does a collider's own.
    std::span<const std::uint8_t> indices{};  ///< Into the palette, one for each part.
};

using PartMaterials2 = PartMaterials<2>;
using PartMaterials3 = PartMaterials<3>;

/// What chains, meshes and height fields share. Their parts are segments in 2D and triangles in 3D.
template <int D>
class STROBE_API LevelShape {
public:
    /// The corners of a part.
    using Corners = std::array<Vec<D>, static_cast<std::size_t>(D)>;

    /// The most parts that a shape has.
    static constexpr int max_parts = 1 << 25;

    /// Counts holes and degenerate parts too, so that parts keep the numbers that they were given.
    [[nodiscard]] int part_count() const;
    /// The corners of a part, scaled, in the order that faces its open side. Nothing for a hole, a part without
    /// length or area, or an index out of range.
    [[nodiscard]] std::optional<Corners> part(int index) const;
    /// Empty if the parts have the collider's material. The span lasts as long as any copy of the shape.
    [[nodiscard]] std::span<const Material<D>> palette() const;
    /// A part's place in the palette. Zero if there is no palette or no such part.
    [[nodiscard]] int material_index(int part) const;
    /// As in `ChainOptions` and `MeshOptions`.
    [[nodiscard]] bool is_two_sided() const;
    /// The product of all that `scaled` has applied. One on each axis at first.
    [[nodiscard]] Vec<D> scale() const { return scale_; }
    /// The same for all copies and scaled instances of one shape while any lives: a key for a renderer's cache.
    [[nodiscard]] const void* identity() const { return data_.get(); }

private:
    friend struct detail::ShapeAccess;
    friend class Chain;
    friend class Mesh;
    friend class HeightField;

    void scale_by(const Vec<D>& factors);

    std::shared_ptr<const detail::LevelData<D>> data_;
    Vec<D> scale_ = detail::ones<D>();
};

using LevelShape2 = LevelShape<2>;
using LevelShape3 = LevelShape<3>;

/// For `Chain::from_points`.
struct ChainOptions {
    bool loop = false;           ///< Adds a segment from the last point to the first.
    PartMaterials2 materials{};  ///< One index for each segment.
    bool two_sided = false;      ///< Makes both sides open, for twice the memory.
};

/// A 2D line of segments. Segment i runs from point i to the next, and is open on the side that a turn from +x towards
/// +y leads to. With y up, ground runs left to right and an island clockwise. With y down, ground runs right to left,
/// and an island counter-clockwise on the screen.
class STROBE_API Chain : public LevelShape<2> {
public:
    /// Repeated points are allowed. Fails with `ErrorCode::InvalidGeometry` if there are too few or too many points, if
    /// all coincide, if a coordinate is not finite or is beyond 1e9, or if the materials do not fit.
    static Result<Chain> from_points(std::span<const Vec2> points, const ChainOptions& options = {});

    /// An instance that shares this one's data. A negative factor mirrors it, open side and all. A world refuses a
    /// scale whose size is not from 1e-6 to 1e6.
    [[nodiscard]] Chain scaled(const Vec2& factors) const;
    /// The instance that was built, without `scale()`. It is the one whose parts to save.
    [[nodiscard]] Chain unscaled() const;
};

/// For `Mesh::from_triangles`.
struct MeshOptions {
    PartMaterials3 materials{};  ///< One index for each triangle.
    bool two_sided = false;      ///< Makes both sides open, for twice the memory.
};

/// 3D triangles. Each is open on the side from which its corners run counter-clockwise.
class STROBE_API Mesh : public LevelShape<3> {
public:
    /// Triangle i has the vertices `indices[3 * i]` to `indices[3 * i + 2]`. Nothing need be welded, closed or
    /// manifold, and triangles without area are skipped. Fails with `ErrorCode::InvalidGeometry` if there is no
    /// triangle with area, if there are too many, if an index is out of range or left over, if a vertex in use is not
    /// finite or is beyond 1e9, or if the materials do not fit.
    static Result<Mesh> from_triangles(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices,
                                       const MeshOptions& options = {});

    /// As `Chain::scaled`.
    [[nodiscard]] Mesh scaled(const Vec3& factors) const;
    /// As `Chain::unscaled`.
    [[nodiscard]] Mesh unscaled() const;
};

/// For `HeightField::from_heights`.
struct HeightFieldOptions {
    std::span<const std::uint8_t> holes{};  ///< Empty, or one for each cell: not zero where the cell is a hole.
    PartMaterials3 materials{};             ///< Two indices for each cell, as it has two triangles.
};

/// 3D terrain over a grid, open upwards. It takes about a quarter of the memory of the same `Mesh`.
///
/// Cell `row * (columns - 1) + column` has the triangles 2 * cell and 2 * cell + 1. Its diagonal runs from its +x
/// corner to its +z corner, and the first triangle is on the side of the origin.
class STROBE_API HeightField : public LevelShape<3> {
public:
    /// Sample `row * columns + column` is at (column, height, row) times `scale`. Fails with
    /// `ErrorCode::InvalidGeometry` if there are under two columns or rows or too many cells, if a span has the wrong
    /// size, if `scale` is not positive, if a coordinate is not finite or is beyond 1e9, if all cells are holes, or if
    /// the materials do not fit.
    static Result<HeightField> from_heights(std::span<const float> heights, int columns, int rows, const Vec3& scale,
                                            const HeightFieldOptions& options = {});

    /// As `Chain::scaled`.
    [[nodiscard]] HeightField scaled(const Vec3& factors) const;
    /// As `Chain::unscaled`.
    [[nodiscard]] HeightField unscaled() const;
    /// The number of samples along x.
    [[nodiscard]] int columns() const;
    /// The number of samples along z.
    [[nodiscard]] int rows() const;
    /// The samples, times the y of the scale that it was built with, but not of `scale()`. The span lasts as long as
    /// any copy of the shape. After `Collider::set_height`, the first call copies them all.
    [[nodiscard]] std::span<const float> heights() const;
    /// The x and z of the scale that it was built with, and 1 for y: what `from_heights` takes with `heights()` to
    /// build the same again. Zero for an empty shape.
    [[nodiscard]] Vec3 spacing() const;
};

}  // namespace strobe
