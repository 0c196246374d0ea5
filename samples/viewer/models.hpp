#pragma once

/// @file
/// The triangles of each kind of shape. An instance puts a vertex at `position * scale + normal * radius`, so that one
/// model serves every box, and one every ball and capsule.

#include <strobe/level_shapes.hpp>
#include <strobe/math.hpp>
#include <strobe/shapes.hpp>

#include <cstdint>
#include <functional>
#include <vector>

namespace strobe::viewer {

struct Vertex {
    Vec3 position;
    /// In 2D, the move that takes both of the vertex's edges outward by 1.
    Vec3 normal;
    /// In 3D, a coordinate is 1 or -1 on a sharp edge. In 2D, x is 1 for a vertex drawn inside the outline, and y is 1
    /// for one in the outline's colour.
    Vec2 edge;
    Vec3 tint{1, 1, 1};  ///< Multiplies the instance's red, green and blue.
};

/// Triangles, counter-clockwise seen from outside. In 2D, later ones cover earlier ones.
struct Model {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
};

/// With half extents of 1.
[[nodiscard]] Model box_model_2d();
[[nodiscard]] Model box_model_3d();
/// From y = -1 to 1, with no radius. Scaled to no length, it is a ball.
[[nodiscard]] Model capsule_model_2d();
[[nodiscard]] Model capsule_model_3d();
/// About y, with the radius of each end.
[[nodiscard]] Model cylinder_model(float half_height = 1, float top = 1, float bottom = 1);
/// At its scale, and without its rounding.
[[nodiscard]] Model hull_model(const Hull2& hull);
[[nodiscard]] Model hull_model(const Hull3& hull);

/// The farthest point of a convex shape along a unit direction.
using Support = std::function<Vec3(const Vec3&)>;
/// A convex shape without sharp edges.
[[nodiscard]] Model smooth_model_2d(const Support& support);
[[nodiscard]] Model smooth_model_3d(const Support& support);

/// With a tint for each cell value. In 3D it has only the faces that can be seen.
[[nodiscard]] Model grid_model(const Grid2& grid);
[[nodiscard]] Model grid_model(const Grid3& grid);
/// At the shape's scale, with a tint for each material. A chain is a band on its solid side.
[[nodiscard]] Model level_model(const LevelShape<2>& chain);
[[nodiscard]] Model level_model(const LevelShape<3>& surface);

}  // namespace strobe::viewer
