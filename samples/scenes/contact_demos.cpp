#include "scenes/demos.hpp"

namespace strobe::scenes {
namespace {

/// A regular polygon in 2D. In 3D, a cut gem with that girdle.
template <int D>
Hull<D> gem(int sides, float radius) {
    std::vector<Vec<D>> points;
    for (int i = 0; i < sides; ++i) {
        const Vec2 rim =
            Rotation2::from_angle(2 * pi * static_cast<float>(i) / static_cast<float>(sides)) * Vec2{radius, 0};
        points.push_back({rim.x, rim.y});
        if constexpr (D == 3) points.push_back({0.6f * rim.x, 0.6f * rim.y, 0.45f * radius});
    }
    if constexpr (D == 3) points.push_back({0, 0, -radius});
    return *Hull<D>::from_points(points);
}

/// The place of item `index` in a column of layers, each `across` items wide and deep.
template <int D>
Position<D> in_layers(int index, int across, float pitch, float bottom) {
    const int layer = index / (D == 2 ? across : across * across);
    const Vec2 stagger = Rotation2::from_angle(golden_angle * static_cast<float>(layer)) * Vec2{0.2f * pitch, 0};
    return vec<D>(pitch * centred(index % across, across) + stagger.x, bottom + pitch * static_cast<float>(layer),
                  pitch * centred(index / across % across, across) + stagger.y);
}

template <int D>
Rotation<D> scattered_rotation(int index) {
    const float angle = golden_angle * static_cast<float>(index);
    return swivel<D>(0.3f * angle) * roll<D>(angle);
}

template <int D>
Script<D> shapes(World<D>& world) {
    add_ground(world);
    add_fence(world, D == 2 ? 8.0f : 5.5f, 5.5f, D == 2 ? 9.0f : 1.2f);
    std::vector<Shape<D>> kinds{Ball<D>{0.45f},           Capsule<D>{{0, -0.32f}, {0, 0.32f}, 0.28f},
                                box<D>(0.4f, 0.4f, 0.4f), gem<D>(D == 2 ? 3 : 8, 0.6f),
                                box<D>(0.6f, 0.2f, 0.3f), gem<D>(5, 0.55f)};
    if constexpr (D == 3) kinds.insert(kinds.end(), {Cylinder{0.35f, 0.42f}, Cone{0.5f, 0.45f}});

    for (int i = 0; i < (D == 2 ? 160 : 320); ++i) {
        add_body(world, kinds[static_cast<std::size_t>(i) % kinds.size()],
                 {.position = in_layers<D>(i, D == 2 ? 8 : 5, 1.45f, 2), .rotation = scattered_rotation<D>(i)});
    }
    return {};
}

template <int D>
Script<D> tower(World<D>& world) {
    add_ground(world);
    constexpr int per_course = D == 2 ? 8 : 18;
    constexpr float tower_radius = 3.4f;
    for (int course = 0; course < 24; ++course) {
        const float y = 0.25f + 0.5f * static_cast<float>(course);
        const int odd = course % 2;
        for (int i = 0; i < (D == 2 ? per_course - odd : per_course); ++i) {
            const float along = static_cast<float>(i) + 0.5f * static_cast<float>(odd);
            const Rotation<D> facing = swivel<D>(2 * pi * along / per_course);
            const Position<D> position =
                D == 2 ? Position<D>{1.05f * (along - 3.5f), y} : facing * vec<D>(0, y, tower_radius);
            add_body(world, box<D>(0.5f, 0.25f, 0.3f), {.position = position, .rotation = facing});
        }
    }
    const float brick_density = ColliderDef<D>{}.density;
    add_body(world, Ball<D>{1.3f},
             {.position = vec<D>(-30, 2, 0.8f), .linear_velocity = {22, 9}, .angular_damping = 0.5f, .name = "ball"},
             {.density = 8 * brick_density});
    return {};
}

template <int D>
Script<D> friction(World<D>& world) {
    constexpr float slope = 25 * pi / 180;
    add_ground(world);
    Script<D> script;
    for (int lane = 0; lane < 6; ++lane) {
        const auto place = static_cast<float>(lane);
        const ColliderDef<D> surface{.material = {.friction = 0.1f * (place + 1)}};
        const Pose<D> ramp{vec<D>(0, D == 2 ? 3 + 2.4f * place : 2.6f, 6.25f - 2.5f * place), roll<D>(-slope)};
        add_body(world, box<D>(6, 0.1f, 0.9f),
                 {.type = BodyType::Static, .position = ramp.position, .rotation = ramp.rotation}, surface);
        add_body(world, box<D>(0.5f, 0.4f, 0.5f), {.position = ramp * Vec<D>{-5, 0.5f}, .rotation = ramp.rotation},
                 surface);
        script.labels.push_back({ramp * Vec<D>{-6.8f, 0.4f}, decimal(surface.material.friction, 1)});
    }
    return script;
}

template <int D>
Script<D> restitution(World<D>& world) {
    constexpr float drop = 6;
    constexpr float radius = 0.5f;
    add_ground(world);
    Script<D> script;
    std::vector<Position<D>> first_peaks;
    for (int i = 0; i <= 5; ++i) {
        const float e = static_cast<float>(i) / 5;
        const float x = 12 * (e - 0.5f);
        add_body(world, Ball<D>{radius}, {.position = {x, radius + drop}}, {.material = {.restitution = e}});
        first_peaks.push_back({x, radius + e * e * drop});
        script.labels.push_back({{x, drop + 3.5f * radius}, decimal(e, 1)});
    }
    script.draw = [first_peaks](const World<D>& /*world*/, DebugDraw<D>& renderer) {
        for (const Position<D>& peak : first_peaks) renderer.line(peak - Vec<D>{0.8f, 0}, peak + Vec<D>{0.8f, 0}, {});
    };
    return script;
}

template <int D>
Script<D> dominoes(World<D>& world) {
    constexpr float spacing = 0.6f;
    add_ground(world);
    float radius = 7;
    float heading = 0;
    for (int i = 0; i < (D == 2 ? 32 : 160); ++i) {
        const Rotation<D> facing = swivel<D>(heading);
        const Position<D> position =
            D == 2 ? Position<D>{spacing * (static_cast<float>(i) - 16), 0.5f} : facing * vec<D>(0, 0.5f, radius);
        const BodyId domino = add_body(world, box<D>(0.06f, 0.5f, 0.28f), {.position = position, .rotation = facing});
        if (i == 0) {
            const Body<D> first = world.body(domino);
            first.apply_impulse({0.5f * first.mass(), 0}, first.world_point({0, 0.5f}));
        }
        // A spiral whose turns are about 1.3 m apart.
        heading += spacing / radius;
        radius -= 0.2f * spacing / radius;
    }
    return {};
}

template <int D>
void attach_table(World<D>& world, BodyId body) {
    world.create_collider(body, box<D>(0.9f, 0.07f, 0.6f), {.pose = {{0, 0.4f}}});
    for (int leg = 0; leg < (D == 2 ? 2 : 4); ++leg) {
        world.create_collider(body, box<D>(0.07f, 0.42f, 0.07f),
                              {.pose = {vec<D>(leg % 2 == 0 ? -0.75f : 0.75f, -0.09f, leg < 2 ? -0.45f : 0.45f)}});
    }
}

template <int D>
void attach_jack(World<D>& world, BodyId body) {
    for (int axis = 0; axis < D; ++axis) {
        Vec<D> tip;
        tip[axis] = 0.75f;
        world.create_collider(body, Capsule<D>{-tip, tip, 0.09f});
        for (const Vec<D>& end : {-tip, tip}) world.create_collider(body, Ball<D>{0.2f}, {.pose = {end}});
    }
}

template <int D>
void attach_ring(World<D>& world, BodyId body) {
    constexpr int links = 10;
    const auto corner = [](int i) { return roll<D>(2 * pi * static_cast<float>(i) / links) * Vec<D>{0.8f, 0}; };
    for (int i = 0; i < links; ++i) world.create_collider(body, Capsule<D>{corner(i), corner(i + 1), 0.13f});
}

template <int D>
Script<D> compounds(World<D>& world) {
    add_ground(world);
    add_fence(world, D == 2 ? 8.0f : 5.0f, 5, D == 2 ? 8.0f : 0.8f);
    const std::array kinds{attach_table<D>, attach_jack<D>, attach_ring<D>};
    for (int i = 0; i < (D == 2 ? 40 : 54); ++i) {
        const BodyId body = world.create_body(
            {.position = in_layers<D>(i, D == 2 ? 5 : 3, 2.5f, 2), .rotation = scattered_rotation<D>(i)});
        kinds.at(static_cast<std::size_t>(i + i / 3) % kinds.size())(world, body);
    }
    return {};
}

template <int D>
Script<D> filters(World<D>& world) {
    add_ground(world);
    const std::array<Shape<D>, 3> kinds{box<D>(0.35f, 0.35f, 0.35f), gem<D>(5, 0.45f), Ball<D>{0.4f}};
    const std::array names{"boxes", "hulls", "balls"};
    const auto shelf_bit = [](std::size_t kind) { return std::uint64_t{2} << kind; };

    Script<D> script;
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        const float y = 7.5f - 3 * static_cast<float>(kind);
        add_body(world, box<D>(7, 0.1f, 1.2f), {.type = BodyType::Static, .position = {0, y}},
                 {.filter = {.category = shelf_bit(kind)}});
        script.labels.push_back({{-8.2f, y}, names.at(kind)});
    }
    for (std::size_t i = 0; i < 12; ++i) {
        const std::size_t kind = i % kinds.size();
        add_body(world, kinds.at(kind), {.position = {1.1f * (static_cast<float>(i) - 5.5f), 10}},
                 {.filter = {.mask = Filter{}.category | shelf_bit(kind)}});
    }
    return script;
}

}  // namespace

template <int D>
void add_contact_demos(std::vector<Scene>& scenes) {
    constexpr bool flat = D == 2;
    scenes.insert(
        scenes.end(),
        {
            make_scene<D>("shapes", "Every kind of shape lands on every other, and the heap comes to rest.",
                          flat ? Viewpoint{{0, 6}, 9} : Viewpoint{{0, 1.5f}, 7.5f, 0.6f, 0.45f}, shapes<D>),
            make_scene<D>("tower", "Loose bricks stand still until a heavy ball arrives.",
                          flat ? Viewpoint{{2, 8}, 12} : Viewpoint{{2.5f, 4}, 9.5f, 0.75f, 0.3f}, tower<D>),
            make_scene<D>("friction", "Boxes on 25 degree ramps. Those with friction over tan 25 = 0.47 stay put.",
                          flat ? Viewpoint{{2, 9}, 12} : Viewpoint{{1, 2}, 9, 0.7f, 0.5f}, friction<D>),
            make_scene<D>("restitution", "Each ball's first bounce takes it to its line: e squared of the drop.",
                          {{0, 3.8f}, 6, 0.2f, 0.2f}, restitution<D>),
            make_scene<D>("dominoes", "One push topples them all. Each wakes as the one before it arrives.",
                          flat ? Viewpoint{{0, 2}, 8} : Viewpoint{{0, -1.5f}, 7.5f, 0.3f, 0.7f}, dominoes<D>),
            make_scene<D>("compounds", "Tables, jacks and rings: each is one body with many colliders.",
                          flat ? Viewpoint{{0, 6}, 9} : Viewpoint{{0, 1}, 6.5f, 0.6f, 0.5f}, compounds<D>),
            make_scene<D>("filters", "Each kind of shape falls through every shelf but its own.",
                          {{0, 5}, 7.5f, 0.3f, 0.25f}, filters<D>),
        });
}

template void add_contact_demos<2>(std::vector<Scene>&);
template void add_contact_demos<3>(std::vector<Scene>&);

}  // namespace strobe::scenes
