// Colliders, their materials and their shapes.

#include <cstdint>
#include <optional>
#include <utility>

#include "stage.hpp"

namespace compatibility::release_0_1 {

USE_2D_3D(collider_defaults) {
    static_assert(
        are_in_order(Mix::Default, Mix::Average, Mix::GeometricMean, Mix::Minimum, Mix::Product, Mix::Maximum));
    const ColliderDef<D> def;
    CHECK(def.pose == Pose<D>{} && def.density == (D == 2 ? 1.0f : 1000.0f));
    CHECK(def.material == Material<D>{.friction = 0.6f,
                                      .restitution = 0,
                                      .rolling_resistance = 0,
                                      .surface_velocity = {},
                                      .friction_mix = Mix::Default,
                                      .restitution_mix = Mix::Default});
    CHECK(def.filter == Filter{.category = 1, .mask = UINT64_MAX, .group = 0});
    CHECK(!def.sensor && !def.one_way && def.name.empty() && def.user_data == 0 && def.events && !def.edits_contacts);
}

USE_2D_3D(collider_fields) {
    World<D> world = strict_world<D>();
    const BodyId body = world.create_body({.position = {1, 0}});
    const ColliderId id = world.create_collider(body, Ball<D>{1},
                                                {.pose = {.position = {0, 2}},
                                                 .density = 3,
                                                 .material = {.friction = 4},
                                                 .filter = {.group = -5},
                                                 .sensor = true,
                                                 .one_way = Vec<D>{0, 1},
                                                 .name = "head",
                                                 .user_data = 6,
                                                 .events = false,
                                                 .edits_contacts = true});
    const ConstCollider<D> collider = std::as_const(world).collider(id);
    CHECK(collider.id() == id && collider.body() == body && collider.shape().kind() == ShapeKind::Ball);
    CHECK(collider.pose().position == Position<D>{0, 2} && collider.world_pose().position == Position<D>{1, 2});
    CHECK(is_near(collider.bounds().min.y, 1) && is_near(collider.bounds().max.x, 2));
    CHECK(collider.density() == 3 && collider.material().friction == 4 && collider.filter().group == -5);
    CHECK(collider.is_sensor() && collider.one_way() == Vec<D>{0, 1} && collider.name() == "head");
    CHECK(collider.user_data() == 6 && !collider.events() && collider.edits_contacts());

    const Collider<D> editable = world.collider(id);
    editable.set_shape(Box<D>{all<D>(0.5f)});
    editable.set_pose({});
    editable.set_density(7);
    editable.set_material({});
    editable.set_filter({});
    editable.set_sensor(false);
    editable.set_one_way(std::nullopt);
    editable.set_events(true);
    editable.set_edits_contacts(false);
    editable.set_name("foot");
    editable.set_user_data(8);
    CHECK(is_near(world.body(body).mass(), 7) && collider.pose() == Pose<D>{} && collider.material() == Material<D>{});
    CHECK(collider.filter() == Filter{} && !collider.is_sensor() && !collider.one_way() && collider.events());
    CHECK(!collider.edits_contacts() && collider.name() == "foot" && collider.user_data() == 8);
}

/// Where a ray straight down meets `shape`.
template <int D>
float top_of(const Shape<D>& shape) {
    World<D> world = strict_world<D>();
    add(world, shape, {.type = BodyType::Static});
    const std::optional<Hit<D>> hit = world.cast_ray(Position<D>{0, 10} + all<D>(0.001f), {0, -20});
    return hit ? hit->point.y : -infinity;
}

USE_2D_3D(convex_shapes) {
    static_assert(are_in_order(ShapeKind::Ball, ShapeKind::Capsule, ShapeKind::Box, ShapeKind::Hull,
                               ShapeKind::Cylinder, ShapeKind::Mesh, ShapeKind::HeightField, ShapeKind::Chain));
    static_assert(Ball<D>{}.radius == 0.5f && Box<D>{}.half_extents == Vec<D>{});
    static_assert(Capsule<D>{}.a == Vec<D>{0, -0.5f} && Capsule<D>{}.b == Vec<D>{0, 0.5f} &&
                  Capsule<D>{}.radius == 0.5f);
    static_assert(Cylinder{}.half_height == 0.5f && Cylinder{}.radius == 0.5f);
    CHECK(is_near(top_of<D>(Ball<D>{.radius = 2}), 2));
    CHECK(is_near(top_of<D>(Capsule<D>{.a = {0, 0}, .b = {0, 2}, .radius = 1}), 3));
    CHECK(is_near(top_of<D>(Box<D>{.half_extents = all<D>(4)}), 4));
    if constexpr (D == 3) CHECK(is_near(top_of<3>(Cylinder{.half_height = 5, .radius = 1}), 5));

    const Shape<D> shape;
    CHECK(shape.template get_if<Ball<D>>()->radius == 0.5f && shape.template get_if<Box<D>>() == nullptr);
}

USE_2D_3D(hulls) {
    static_assert(Hull<D>::max_vertices >= 128 && Hull<D>::max_points >= 10'000'000);
    std::vector<Vec<D>> points(1);
    for (int corner = 0; corner < 1 << D; ++corner) {
        Vec<D>& point = points.emplace_back();
        for (int axis = 0; axis < D; ++axis) point[axis] = (corner >> axis & 1) == 0 ? -1.0f : 1.0f;
    }
    const Result<Hull<D>> hull = Hull<D>::from_points(points);
    REQUIRE(hull);
    CHECK(hull->vertices().size() == 1U << D && hull->face_count() == 2 * D && hull->face(0).size() == 2 * D - 2);
    CHECK(is_near(top_of<D>(*hull), 1) && Hull<D>().vertices().empty());
    CHECK(Hull<D>::from_points({}).error().code == ErrorCode::InvalidGeometry);
}

/// For a level shape of two parts at a height of 1, with the materials of `two_materials`.
template <int D, class Level>
void use_level(const Result<Level>& built, ShapeKind kind) {
    static_assert(LevelShape<D>::max_parts >= 1 << 25);
    REQUIRE(built);
    const Level scaled = built->scaled(all<D>(2));
    const LevelShape<D>& level = scaled;
    const std::optional<typename LevelShape<D>::Corners> corners = level.part(0);
    CHECK(level.part_count() == 2 && corners && (*corners)[D - 1].y == 2 && !level.part(2));
    CHECK(level.palette().size() == 2 && level.material_index(0) == 1 && level.material_index(1) == 0);
    CHECK(level.scale() == all<D>(2) && level.identity() == built->identity() && Level().part_count() == 0);
    CHECK(Shape<D>(scaled).kind() == kind && is_near(top_of<D>(scaled), 2) && is_near(top_of<D>(scaled.unscaled()), 1));
}

template <int D>
PartMaterials<D> two_materials() {
    static constexpr std::array<Material<D>, 2> palette{};
    static constexpr std::array<std::uint8_t, 2> indices{1, 0};
    return {.palette = palette, .indices = indices};
}

USE(chains) {
    static_assert(!ChainOptions{}.loop && ChainOptions{}.materials.palette.empty() && PartMaterials2{}.indices.empty());
    const std::array<Vec2, 3> points{{{-1, 1}, {1, 1}, {2, 0}}};
    use_level<2>(Chain::from_points(points, {.loop = false, .materials = two_materials<2>()}), ShapeKind::Chain);
    CHECK(Chain::from_points(points, {.loop = true})->part_count() == 3 && !Chain::from_points({}));
}

USE(meshes) {
    const std::array<Vec3, 4> vertices{{{0, 1, 0}, {0, 1, 1}, {1, 1, 0}, {1, 1, 1}}};
    const std::array<std::uint32_t, 6> indices{0, 1, 2, 3, 2, 1};
    use_level<3>(Mesh::from_triangles(vertices, indices, MeshOptions{.materials = two_materials<3>()}),
                 ShapeKind::Mesh);
    CHECK(Mesh::from_triangles(vertices, indices)->palette().empty());
}

USE(height_fields) {
    const std::array heights{0.5f, 0.5f, 0.5f, 0.5f};
    const std::array<std::uint8_t, 1> holes{0};
    const HeightFieldOptions options{.holes = holes, .materials = two_materials<3>()};
    use_level<3>(HeightField::from_heights(heights, 2, 2, {3, 2, 4}, options), ShapeKind::HeightField);
    const HeightField field = *HeightField::from_heights(heights, 2, 2, {3, 2, 4});
    CHECK(field.columns() == 2 && field.rows() == 2 && field.heights()[3] == 1 && field.spacing() == Vec3{3, 1, 4});
}

}  // namespace compatibility::release_0_1
