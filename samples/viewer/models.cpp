#include "viewer/models.hpp"

#include "viewer/camera.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace strobe::viewer {
namespace {

using constants::pi;

constexpr std::uint32_t circle_sides = 48;  // In 2D.
constexpr std::uint32_t meridians = 24;
constexpr std::uint32_t parallels = 6;  // From a pole to the equator.

std::uint32_t vertex_count(const Model& model) {
    return static_cast<std::uint32_t>(model.vertices.size());
}

/// The unit vector `part / whole` of a turn from +x.
Vec2 around(std::uint32_t part, std::uint32_t whole) {
    const float angle = 2 * pi * static_cast<float>(part) / static_cast<float>(whole);
    return {std::cos(angle), std::sin(angle)};
}

/// Triangles from the first vertex to each later pair of neighbours.
void add_fan(Model& model, std::span<const Vertex> vertices) {
    const std::uint32_t first = vertex_count(model);
    model.vertices.insert(model.vertices.end(), vertices.begin(), vertices.end());
    for (std::uint32_t i = first + 2; i < vertex_count(model); ++i) {
        model.indices.insert(model.indices.end(), {first, i - 1, i});
    }
}

/// Adds a copy of `piece`, scaled by `size` and moved to `center`.
void add_copy(Model& model, const Model& piece, const Vec3& center, float size, const Vec3& tint) {
    for (const std::uint32_t index : piece.indices) model.indices.push_back(vertex_count(model) + index);
    for (const Vertex& vertex : piece.vertices)
        model.vertices.push_back({center + vertex.position * size, vertex.normal, vertex.edge, tint});
}

/// A polygon in the outline's colour, and over it a smaller one in the body's.
Model outlined(std::vector<Vertex> rim) {
    Model model;
    for (const Vec2 edge : {Vec2{0, 1}, Vec2{1, 0}}) {
        for (Vertex& vertex : rim) vertex.edge = edge;
        add_fan(model, rim);
    }
    return model;
}

Model polygon_model(std::span<const Vec2> corners) {
    const auto outward = [](const Vec2& from, const Vec2& to) {
        return Vec2{to.y - from.y, from.x - to.x}.normalized();
    };
    const std::size_t count = corners.size();
    std::vector<Vertex> rim;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 before = outward(corners[(i + count - 1) % count], corners[i]);
        const Vec2 after = outward(corners[i], corners[(i + 1) % count]);
        // The mitre m has m.before = m.after = 1. It is cut short at a needle's tip.
        const Vec2 mitre = (before + after) / std::fmax(1 + dot(before, after), 0.1f);
        rim.push_back({lift(corners[i]), lift(mitre), {}});
    }
    return outlined(rim);
}

/// A flat convex face, as a fan about its centre so that the shader can tell how near the rim is.
void add_face(Model& model, std::span<const Vec3> corners) {
    Vec3 center;
    for (const Vec3& corner : corners) center += corner / static_cast<float>(corners.size());
    Vec3 area;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        area += cross(corners[i] - center, corners[(i + 1) % corners.size()] - center);
    }
    const Vec3 normal = area.normalized();
    std::vector<Vertex> fan{{center, normal, {0, 0}}};
    for (std::size_t i = 0; i <= corners.size(); ++i) fan.push_back({corners[i % corners.size()], normal, {1, 0}});
    add_fan(model, fan);
}

/// The surface that `profile`, given from bottom to top in the plane z = 0, sweeps about y.
void add_revolution(Model& model, std::span<const Vertex> profile) {
    const std::uint32_t first = vertex_count(model);
    for (const Vertex& vertex : profile) {
        for (std::uint32_t i = 0; i < meridians; ++i) {
            const Vec2 turn = around(i, meridians);
            const auto swept = [&](const Vec3& v) { return Vec3{v.x * turn.x, v.y, -v.x * turn.y}; };
            model.vertices.push_back({swept(vertex.position), swept(vertex.normal), vertex.edge});
        }
    }
    for (std::uint32_t ring = first; ring + meridians < vertex_count(model); ring += meridians) {
        for (std::uint32_t i = 0; i < meridians; ++i) {
            const std::uint32_t a = ring + i;
            const std::uint32_t b = ring + (i + 1) % meridians;
            model.indices.insert(model.indices.end(), {a, b, b + meridians, a, b + meridians, a + meridians});
        }
    }
}

Vec3 material_tint(int index) {
    constexpr std::array<Vec3, 4> tints{{{1, 1, 1}, {0.95f, 1.3f, 1.45f}, {1.4f, 0.9f, 0.65f}, {0.8f, 1.2f, 0.7f}}};
    return tints.at(static_cast<std::size_t>(index) % tints.size());
}

constexpr std::array<Vec2, 4> square{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};

std::array<Vertex, 4> box_face(int axis, float side) {
    std::array<Vertex, 4> face{};
    std::ranges::transform(square, face.begin(), [&](const Vec2& corner) {
        Vertex vertex{.position = {}, .normal = {}, .edge = corner};
        vertex.normal[axis] = vertex.position[axis] = side;
        vertex.position[(axis + 1) % 3] = side * corner.x;
        vertex.position[(axis + 2) % 3] = corner.y;
        return vertex;
    });
    return face;
}

template <int D>
Vec<D> scaled_vertex(const Hull<D>& hull, std::size_t index) {
    Vec<D> vertex = hull.vertices()[index];
    for (int axis = 0; axis < D; ++axis) vertex[axis] *= hull.scale()[axis];
    return vertex;
}

Vec3 cell_center(int x, int y, int z, float size) {
    return Vec3{static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f, static_cast<float>(z) + 0.5f} * size;
}

}  // namespace

Model box_model_2d() {
    return polygon_model(square);
}

Model box_model_3d() {
    Model model;
    for (int axis = 0; axis < 3; ++axis) {
        for (const float side : {-1.0f, 1.0f}) add_fan(model, box_face(axis, side));
    }
    return model;
}

Model capsule_model_2d() {
    std::vector<Vertex> rim;
    for (const float end : {1.0f, -1.0f}) {
        for (std::uint32_t i = 0; i <= circle_sides / 2; ++i) {
            rim.push_back({{0, end, 0}, lift(end * around(i, circle_sides)), {}});
        }
    }
    Model model = outlined(rim);
    // A spoke, without which a ball would not be seen to roll.
    constexpr Vec3 tip{0, 1, 0};
    constexpr Vec2 inner_outline{1, 1};
    add_fan(model, std::array<Vertex, 3>{{{tip, {0, 0.25f}, inner_outline},
                                          {tip, {0.13f, 1}, inner_outline},
                                          {tip, {-0.13f, 1}, inner_outline}}});
    return model;
}

Model capsule_model_3d() {
    std::vector<Vertex> profile;
    for (std::uint32_t i = 0; i <= parallels; ++i) {
        const Vec2 turn = around(i, 4 * parallels);
        profile.push_back({{0, -1, 0}, {turn.y, -turn.x, 0}, {}});
    }
    for (std::uint32_t i = 0; i <= parallels; ++i) profile.push_back({{0, 1, 0}, lift(around(i, 4 * parallels)), {}});
    Model model;
    add_revolution(model, profile);
    return model;
}

Model cylinder_model(float half_height, float top, float bottom) {
    using Segment = std::array<Vertex, 2>;
    const Vec3 outward = Vec3{2 * half_height, bottom - top, 0}.normalized();
    Model model;
    add_revolution(model, Segment{{{{0, -half_height}, {0, -1}, {0, 0}}, {{bottom, -half_height}, {0, -1}, {1, 0}}}});
    add_revolution(model, Segment{{{{bottom, -half_height}, outward, {-1, 0}}, {{top, half_height}, outward, {1, 0}}}});
    add_revolution(model, Segment{{{{top, half_height}, {0, 1}, {1, 0}}, {{0, half_height}, {0, 1}, {0, 0}}}});
    return model;
}

Model hull_model(const Hull2& hull) {
    std::vector<Vec2> corners(hull.vertices().size());
    for (std::size_t i = 0; i < corners.size(); ++i) corners[i] = scaled_vertex(hull, i);
    if (hull.scale().x * hull.scale().y < 0) std::ranges::reverse(corners);
    return polygon_model(corners);
}

Model hull_model(const Hull3& hull) {
    Model model;
    for (int face = 0; face < hull.face_count(); ++face) {
        std::vector<Vec3> corners;
        for (const std::uint32_t index : hull.face(face)) corners.push_back(scaled_vertex(hull, index));
        if (hull.scale().x * hull.scale().y * hull.scale().z < 0) std::ranges::reverse(corners);
        add_face(model, corners);
    }
    return model;
}

// The directions lie between the axes, along which a box has no one farthest point.
Model smooth_model_2d(const Support& support) {
    std::vector<Vertex> rim;
    for (std::uint32_t i = 0; i < circle_sides; ++i) {
        const Vec3 normal = lift(around(2 * i + 1, 2 * circle_sides));
        rim.push_back({support(normal), normal, {}});
    }
    return outlined(rim);
}

// Each vertex of a sphere goes to the point that has its normal. The poles are rings too, which a fan closes.
Model smooth_model_3d(const Support& support) {
    constexpr std::uint32_t rings = 4 * parallels;
    std::vector<Vertex> profile;
    for (std::uint32_t i = 0; i < rings; ++i) {
        const Vec2 turn = around(2 * i + 1, 4 * rings);
        profile.push_back({{}, {turn.y, -turn.x, 0}, {}});
    }
    Model model;
    add_revolution(model, profile);
    const Rotation3 half_meridian = Rotation3::from_axis_angle({0, 1, 0}, pi / meridians);
    for (Vertex& vertex : model.vertices) {
        vertex.normal = half_meridian * vertex.normal;
        vertex.position = support(vertex.normal);
    }
    const std::vector<Vertex> top(model.vertices.end() - meridians, model.vertices.end());
    const std::vector<Vertex> bottom(model.vertices.rend() - meridians, model.vertices.rend());
    add_fan(model, top);
    add_fan(model, bottom);
    return model;
}

Model grid_model(const Grid2& grid) {
    const Model tile = box_model_2d();
    Model model;
    for (int part = 0; part < grid.size()[0] * grid.size()[1]; ++part) {
        const GridCell2 cell = grid.cell_of_part(part);
        if (grid.cell(cell) == 0) continue;
        const Vec3 center = cell_center(cell[0], cell[1], 0, grid.cell_size());
        add_copy(model, tile, {center.x, center.y, 0}, grid.cell_size() / 2, material_tint(grid.cell(cell) - 1));
    }
    return model;
}

Model grid_model(const Grid3& grid) {
    std::array<Model, 6> faces;
    for (std::size_t i = 0; i < faces.size(); ++i)
        add_fan(faces[i], box_face(static_cast<int>(i / 2), i % 2 == 0 ? -1 : 1));
    Model model;
    for (int part = 0; part < grid.size()[0] * grid.size()[1] * grid.size()[2]; ++part) {
        const GridCell3 cell = grid.cell_of_part(part);
        const int value = grid.cell(cell);
        for (std::size_t i = 0; value != 0 && i < faces.size(); ++i) {
            GridCell3 neighbour = cell;
            neighbour[i / 2] += i % 2 == 0 ? -1 : 1;
            if (grid.cell(neighbour) != 0) continue;
            add_copy(model, faces[i], cell_center(cell[0], cell[1], cell[2], grid.cell_size()), grid.cell_size() / 2,
                     material_tint(value - 1));
        }
    }
    return model;
}

Model level_model(const LevelShape<2>& chain) {
    constexpr Vec2 surface{0, 1};
    constexpr Vec2 beneath{4, 0};  // So many outlines deep, at any zoom.
    Model model;
    for (int part = 0; part < chain.part_count(); ++part) {
        const auto ends = chain.part(part);
        if (!ends) continue;
        const Vec3 tint = material_tint(chain.material_index(part));
        const auto add_side = [&](const Vec3& from, const Vec3& to) {
            const Vec3 open = cross(Vec3{0, 0, 1}, to - from).normalized();
            add_fan(model, std::array<Vertex, 4>{{{to, open, surface, tint},
                                                  {from, open, surface, tint},
                                                  {from, open, beneath, tint},
                                                  {to, open, beneath, tint}}});
        };
        add_side(lift(ends->front()), lift(ends->back()));
        if (chain.is_two_sided()) add_side(lift(ends->back()), lift(ends->front()));
    }
    return model;
}

Model level_model(const LevelShape<3>& surface) {
    Model model;
    for (int part = 0; part < surface.part_count(); ++part) {
        const auto corners = surface.part(part);
        if (!corners) continue;
        const auto& [a, b, c] = *corners;
        const Vec3 normal = cross(b - a, c - a).normalized();
        const Vec3 tint = material_tint(surface.material_index(part));
        add_fan(model, std::array<Vertex, 3>{{{a, normal, {}, tint}, {b, normal, {}, tint}, {c, normal, {}, tint}}});
        if (!surface.is_two_sided()) continue;
        add_fan(model, std::array<Vertex, 3>{{{b, -normal, {}, tint}, {a, -normal, {}, tint}, {c, -normal, {}, tint}}});
    }
    return model;
}

}  // namespace strobe::viewer
