// Tapered, rounded and scaled shapes, planes, compounds and grids.

#include "../0.1/stage.hpp"

namespace compatibility::release_0_2 {

using namespace release_0_1;

// NOLINTNEXTLINE(bugprone-macro-parentheses): `name` is a template.
#define HAS_ALIASES(name) static_assert(std::is_same_v<name##2, name<2>> && std::is_same_v<name##3, name<3>>)
HAS_ALIASES(Compound);
HAS_ALIASES(CompoundOptions);
HAS_ALIASES(CompoundPart);
HAS_ALIASES(Grid);
HAS_ALIASES(GridCell);
HAS_ALIASES(GridOptions);
HAS_ALIASES(Plane);
HAS_ALIASES(TaperedCapsule);

static_assert(are_in_order(Mix::Maximum, Mix::OverridingMinimum, Mix::OverridingAverage));
static_assert(Material2{}.static_friction == 0 && Box3{}.corner_radius == 0 && Plane3{}.normal == Vec3{0, 1, 0});
static_assert(DecompositionOptions{}.tolerance == 0 && DecompositionOptions{}.max_parts == 32);
static_assert(Compound2::max_parts >= 1 << 20 && Compound2::max_outline_points >= 20'000);
static_assert(Compound3::max_triangles >= 1'000'000 && Grid3::max_cells >= 1 << 28 && Grid3::max_side >= 1 << 16);

/// How high the shape reaches at `x`.
template <int D>
float top_of(const std::type_identity_t<Shape<D>>& shape, ShapeKind kind, float x = 0) {
    World<D> world = strict_world<D>();
    CHECK(shape.kind() == kind);
    add(world, shape, {.type = BodyType::Static});
    return world.cast_ray({x, 10}, {0, -20}).value_or(Hit<D>{}).point.y;
}

USE_2D_3D(convex_solids) {
    CHECK(is_near(top_of<D>(TaperedCapsule<D>{.half_height = 1, .top_radius = 0.5f, .bottom_radius = 1},
                            ShapeKind::TaperedCapsule),
                  1.5f));
    CHECK(is_near(top_of<3>(TaperedCylinder{1, 0.5f, 1}, ShapeKind::TaperedCylinder), 1));
    CHECK(is_near(top_of<D>(Plane<D>{{-1, 1}}, ShapeKind::Plane, 3), 3));
    CHECK(is_near(top_of<D>(Box<D>{all<D>(1), 0.5f}, ShapeKind::Box, 0.8f), 0.9f, 1e-3f));

    std::vector<Vec<D>> points{{0, 1}, {-1, 0}, {1, 0}};
    if constexpr (D == 3) points.insert(points.end(), {{0, 0, 1}, {0, 0, -1}});
    const Hull<D> hull = Hull<D>::from_points(points)->scaled(all<D>(2)).rounded(0.25f);
    CHECK(hull.scale() == all<D>(2) && hull.rounding() == 0.25f && hull.unscaled().scale() == all<D>(1));
    CHECK(is_near(top_of<D>(hull, ShapeKind::Hull), 2.25f, 1e-3f));
}

USE_2D_3D(compounds) {
    const std::array<CompoundPart<D>, 2> parts{{{.shape = Ball<D>{0.5f}, .pose = {{0, 2}}}, {Box<D>{all<D>(0.5f)}}}};
    const std::array<Material<D>, 2> palette{{{.id = 3}, {.id = 4}}};
    const std::array<std::uint8_t, 2> indices{1, 0};
    const Compound<D> compound = *Compound<D>::from_parts(parts, {.materials = {palette, indices}});
    CHECK(compound.part_count() == 2 && compound.parts()[0].pose.position.y == 2 && compound.identity() != nullptr);
    CHECK(compound.palette().size() == 2 && compound.material_index(0) == 1);
    CHECK(is_near(top_of<D>(compound, ShapeKind::Compound), 2.5f));

    World<D> world = strict_world<D>();
    add_ground(world);
    const BodyId body = add(world, compound, {.position = {0, 0.5f}});
    run(world, 1);
    REQUIRE(world.events().contact_begin.size() == 1);
    const ContactBegin<D>& begin = world.events().contact_begin[0];
    CHECK(begin.part_a + begin.part_b == 1 && ContactEdit<D>{}.part_a == ContactEdit<D>{}.part_b);
    for (const Contact<D>& contact : world.body(body).contacts())
        CHECK(contact.own_part == 1 && contact.other_part == 0);
}

USE(decompositions) {
    const std::array<Vec2, 4> outline{{{-2, 0}, {2, 0}, {2, 3}, {-2, 3}}};
    const std::array<Vec2, 3> hole{{{-1, 1}, {1, 1}, {0, 2}}};
    const std::array holes{std::span<const Vec2>(hole)};
    CHECK(
        is_near(top_of<2>(*Compound2::from_outline(outline, OutlineOptions{.holes = holes}), ShapeKind::Compound), 3));

    const std::array<Vec3, 4> corners{{{0, 1, 0}, {-1, 0, 1}, {1, 0, 1}, {0, 0, -1}}};
    const std::array<std::uint32_t, 12> indices{0, 1, 2, 0, 2, 3, 0, 3, 1, 1, 3, 2};
    CHECK(Compound3::from_mesh(corners, indices, {.tolerance = 0.1f, .max_parts = 4})->part_count() == 1);
}

USE_2D_3D(grids) {
    GridCell<D> size{};
    size.fill(1);
    size[1] = 2;
    const std::array<Material<D>, 2> palette{};
    const Grid<D> grid = *Grid<D>::from_cells(size, std::array<std::uint8_t, 2>{1, 1}, 2, {.palette = palette});
    CHECK(grid.size() == size && grid.cell_size() == 2 && grid.palette().size() == 2);
    CHECK(grid.cell_of_part(1) == GridCell<D>{0, 1} && Shape<D>(grid).kind() == ShapeKind::Grid);

    World<D> world = strict_world<D>();
    const Collider<D> collider = world.collider(world.create_collider(world.create_body(), grid));
    collider.set_cell({0, 1}, 0);
    const Grid<D> edited = *collider.shape().template get_if<Grid<D>>();
    CHECK(edited.cell({0, 1}) == 0 && grid.cell({0, 1}) == 1 && edited.identity() != grid.identity());
}

USE(editing_heights) {
    World3 world = strict_world<3>();
    const BodyId ground =
        add(world, *HeightField::from_heights(std::array<float, 9>{}, 3, 3, {1, 1, 1}), {.type = BodyType::Static});
    world.collider(world.body(ground).colliders()[0]).set_height(1, 1, 2);
    CHECK(is_near(world.cast_ray({1, 5, 1}, {0, -9, 0}).value_or(Hit3{}).point.y, 2));

    ErrorCode code{};
    World2 flat({.on_error = [&](const Error& error) { code = error.code; }});
    flat.collider(flat.create_collider(flat.create_body(), Circle{})).set_height(0, 0, 1);
    CHECK(code == ErrorCode::WrongKind);
}

}  // namespace compatibility::release_0_2
