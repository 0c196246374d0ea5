#include "viewer/models.hpp"

#include "viewer/camera.hpp"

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

}  // namespace

Model box_model_2d() {
    return polygon_model(square);
}

Model box_model_3d() {
    Model model;
    for (int axis = 0; axis < 3; ++axis) {
        for (const float side : {-1.0f, 1.0f}) {
            std::vector<Vertex> face;
            for (const Vec2& corner : square) {
                Vertex vertex{.position = {}, .normal = {}, .edge = corner};
                vertex.normal[axis] = vertex.position[axis] = side;
                vertex.position[(axis + 1) % 3] = side * corner.x;
                vertex.position[(axis + 2) % 3] = corner.y;
                face.push_back(vertex);
            }
            add_fan(model, face);
        }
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

Model cylinder_model() {
    using Segment = std::array<Vertex, 2>;
    Model model;
    add_revolution(model, Segment{{{{0, -1}, {0, -1}, {0, 0}}, {{1, -1}, {0, -1}, {1, 0}}}});
    add_revolution(model, Segment{{{{1, -1}, {1, 0}, {-1, 0}}, {{1, 1}, {1, 0}, {1, 0}}}});
    add_revolution(model, Segment{{{{1, 1}, {0, 1}, {1, 0}}, {{0, 1}, {0, 1}, {0, 0}}}});
    return model;
}

Model hull_model(const Hull2& hull) {
    return polygon_model(hull.vertices());
}

Model hull_model(const Hull3& hull) {
    Model model;
    for (int face = 0; face < hull.face_count(); ++face) {
        std::vector<Vec3> corners;
        for (const std::uint32_t index : hull.face(face)) corners.push_back(hull.vertices()[index]);
        add_face(model, corners);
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
