#include "scenes/demos.hpp"

namespace strobe::scenes {
namespace {

template <int D>
Script<D> sensors(World<D>& world) {
    constexpr std::int64_t steps_per_shot = 60;
    constexpr float gate_x = 6;
    add_ground(world);
    add_fixture(world, box<D>(3.5f, 2, 2), {{-4, 2}}, {.sensor = true, .name = "updraught"});
    for (int i = 0; i < 6; ++i) {
        const auto place = static_cast<float>(i);
        add_body(world, assorted_shape<D>(i, 0.35f),
                 {.position = {place - 6.5f, 5 + 0.5f * place}, .linear_damping = 0.3f});
    }
    // The gate keeps its count in its body's user data, where it is part of the world.
    const BodyId gate =
        add_fixture(world, Capsule<D>{{0, -1.5f}, {0, 1.5f}, 0.15f}, {{gate_x, 3}}, {.sensor = true, .name = "gate"});
    add_fixture(world, box<D>(0.2f, 2.5f, 2), {{9, 2.5f}});
    const BodyId shot = add_body(world, Ball<D>{0.15f}, {.enabled = false});

    const auto react = [=](World<D>& stepped, const Controls& /*controls*/) {
        const auto set_gravity_scale = [&](const ColliderPair& pair, float scale) {
            if (pair.body_a != gate && stepped.contains(pair.body_b))
                stepped.body(pair.body_b).set_gravity_scale(scale);
        };
        for (const ColliderPair& pair : stepped.events().sensor_begin) {
            if (pair.body_a == gate) stepped.body(gate).set_user_data(stepped.body(gate).user_data() + 1);
            set_gravity_scale(pair, -1);
        }
        for (const ColliderPair& pair : stepped.events().sensor_end) set_gravity_scale(pair, 1);
        if (stepped.stats().step_number % steps_per_shot == 0) relaunch(stepped.body(shot), {1, 3}, {200, 0});
    };
    return {.before_step = react,
            .status =
                [gate](const World<D>& shown) {
                    return "The gate has counted " + std::to_string(shown.body(gate).user_data());
                },
            .labels = {{{-4, 0.8f}, "updraught"}, {{gate_x, 5.2f}, "gate"}}};
}

/// Replaces a body with four shards.
template <int D>
void shatter(World<D>& world, BodyId id) {
    const Position<D> center = world.body(id).position();
    world.destroy(id);
    for (const Vec<D>& corner : {vec<D>(-1, -1, 1), vec<D>(1, -1, -1), vec<D>(-1, 1, -1), vec<D>(1, 1, 1)}) {
        add_body(world, box<D>(0.12f, 0.12f, 0.12f),
                 {.position = center + 0.14f * corner, .linear_velocity = corner + Vec<D>{0, 2}});
    }
}

/// What rests on a static body, in kg.
template <int D>
float load_on(const World<D>& world, BodyId scale) {
    float impulse = 0;
    for (const Contact<D>& contact : world.body(scale).contacts()) impulse += contact.impulse.y;
    return impulse / (world.gravity().y * time_step);
}

template <int D>
Script<D> events(World<D>& world) {
    constexpr std::uint64_t fragile = 1;
    constexpr float breaking_speed = 7;  // That of a fall of 2.5 m.
    constexpr float radius = 0.35f;
    add_ground(world);
    for (int metres = 1; metres <= 5; ++metres) {
        const auto fall = static_cast<float>(metres);
        add_body(world, Ball<D>{radius}, {.position = {1.8f * fall - 8, radius + fall}}, {.user_data = fragile});
    }
    const BodyId scale = add_fixture(world, box<D>(1.2f, 0.15f, 1.2f), {{5, 0.15f}});
    for (const float y : {1.0f, 2.5f, 4.0f}) {
        world.body(add_body(world, box<D>(0.4f, 0.4f, 0.4f), {.position = {5, y}})).set_mass(10);
    }

    const auto react = [](World<D>& stepped, const Controls& /*controls*/) {
        for (const ContactBegin<D>& hit : stepped.events().contact_begin) {
            if (hit.approach_speed < breaking_speed) continue;
            if (hit.user_data_a == fragile && stepped.contains(hit.body_a)) shatter(stepped, hit.body_a);
            if (hit.user_data_b == fragile && stepped.contains(hit.body_b)) shatter(stepped, hit.body_b);
        }
    };
    const auto status = [scale](const World<D>& shown) {
        const Events<D> last = shown.events();
        const auto count = [](const auto& span, const char* what) { return std::to_string(span.size()) + what; };
        return "The scale reads " + decimal(load_on(shown, scale), 1) +
               " kg\nContacts: " + count(last.contact_begin, " began, ") + count(last.contact_end, " ended. Bodies: ") +
               count(last.body_moved, " moved, ") + count(last.body_slept, " slept, ") + count(last.body_woke, " woke");
    };
    const auto mark_hits = [](const World<D>& drawn, DebugDraw<D>& renderer) {
        for (const ContactBegin<D>& hit : drawn.events().contact_begin) {
            const Vec<D> reach = 0.1f * hit.approach_speed * hit.normal;
            renderer.line(hit.point - reach, hit.point + reach, alert_color);
        }
    };
    return {.before_step = react, .status = status, .draw = mark_hits, .labels = {{{5, 3.4f}, "3 crates of 10 kg"}}};
}

template <int D>
void draw_glass(DebugDraw<D>& renderer, const Shape<D>& shape, const Position<D>& at, Color color) {
    color.a = 70;
    renderer.shape({.shape = shape, .pose = {at}, .color = color, .body = {}, .collider = {}});
}

template <int D>
void draw_hit(DebugDraw<D>& renderer, const Hit<D>& hit) {
    renderer.point(hit.point, 0.1f, alert_color);
    renderer.line(hit.point, hit.point + 0.5f * hit.normal, alert_color);
}

/// A fan of closest-hit rays, and a level ray that pierces all in its way.
template <int D>
void draw_rays(const World<D>& world, DebugDraw<D>& renderer, const Position<D>& origin, float sway) {
    for (int i = -4; i <= 4; ++i) {
        const Vec<D> reach = roll<D>(0.08f * static_cast<float>(i) + 0.15f * sway) * Vec<D>{0, -8};
        const std::optional<Hit<D>> hit = world.cast_ray(origin, reach);
        renderer.line(origin, hit ? hit->point : origin + reach, guide_color);
        if (hit) draw_hit(renderer, *hit);
    }
    const Position<D> side{-10, 0.6f + 0.3f * sway};
    renderer.line(side, side + Vec<D>{20, 0}, guide_color);
    world.cast_ray_all(side, {20, 0}, [&](const Hit<D>& hit) { draw_hit(renderer, hit); });
}

template <int D>
void draw_shape_cast(const World<D>& world, DebugDraw<D>& renderer, const Position<D>& start) {
    const Ball<D> ball{0.5f};
    const Vec<D> drop{0, -8};
    const std::optional<Hit<D>> hit = world.cast_shape(ball, {start}, drop);
    const Position<D> end = start + (hit ? hit->fraction : 1) * drop;
    renderer.line(start, end, guide_color);
    draw_glass<D>(renderer, ball, end, guide_color);
    if (hit) draw_hit(renderer, *hit);
}

template <int D>
void draw_overlap(const World<D>& world, DebugDraw<D>& renderer, const Position<D>& middle) {
    const Box<D> region = box<D>(1.1f, 0.9f, 0.9f);
    draw_glass<D>(renderer, region, middle, guide_color);
    world.overlap_shape(region, {middle}, [&](const Overlap<D>& found) {
        renderer.line(middle, world.body(found.body).position(), alert_color);
    });
}

template <int D>
Script<D> queries(World<D>& world) {
    add_ground(world);
    for (int i = 0; i < 12; ++i) {
        add_body(world, assorted_shape<D>(i, 0.5f + 0.1f * static_cast<float>(i % 4)),
                 {.position = {1.6f * static_cast<float>(i) - 8.8f, 1}});
    }
    const auto ask = [](const World<D>& asked, DebugDraw<D>& renderer) {
        const float sway = sine(end_of_step(asked));
        draw_rays<D>(asked, renderer, {-6.5f, 5}, sway);
        draw_shape_cast<D>(asked, renderer, {-1.8f + 1.2f * sway, 5});
        draw_overlap<D>(asked, renderer, {2.6f + sway, 1.7f});
        const Position<D> probe{7 + sway, 3};
        renderer.point(probe, 0.1f, guide_color);
        if (const auto nearest = asked.closest_point(probe)) renderer.line(probe, nearest->point, alert_color);
    };
    return {.draw = ask,
            .labels = {{{-6.5f, 5.6f}, "rays"},
                       {{-1.8f, 5.6f}, "shape cast"},
                       {{2.6f, 5.6f}, "overlap"},
                       {{7, 5.6f}, "closest point"}}};
}

template <int D>
Script<D> explosions(World<D>& world) {
    constexpr std::int64_t steps_per_blast = 180;
    constexpr std::int64_t first_blast = 60;
    add_ground(world);
    add_fence(world, 10, 10, D == 2 ? 12.0f : 1.5f);
    for (int i = 0; i < 12; ++i) {
        const auto place = static_cast<float>(i);
        add_stack(world,
                  D == 2 ? Position<D>{1.4f * place - 7.7f, 0}
                         : swivel<D>(place * pi / 6) * Vec<D>{2 + static_cast<float>(i % 3), 0},
                  5, 0.3f);
    }
    const ExplosionDef<D> blast{
        .position = {0, 0.1f}, .radius = 2, .falloff = 4, .impulse_per_area = 4 * ColliderDef<D>{}.density};
    return {.before_step =
                [blast](World<D>& stepped, const Controls& /*controls*/) {
                    if (stepped.stats().step_number % steps_per_blast == first_blast) stepped.explode(blast);
                },
            .draw =
                [blast](const World<D>& /*drawn*/, DebugDraw<D>& renderer) {
                    draw_glass<D>(renderer, Ball<D>{blast.radius}, blast.position, alert_color);
                }};
}

}  // namespace

template <int D>
void add_event_demos(std::vector<Scene>& scenes) {
    scenes.insert(
        scenes.end(),
        {
            make_scene<D>("sensors",
                          "One sensor lifts what enters it. The other counts shots at 200 m/s, one a second.",
                          {{0.5f, 3}, 7.5f, 0.15f, 0.25f}, sensors<D>),
            make_scene<D>("events", "Balls that land at over 7 m/s shatter. A scale adds up its contacts' impulses.",
                          {{0, 2.5f}, 6.5f, 0.15f, 0.3f}, events<D>),
            make_scene<D>("queries", "Each kind of query, with what it finds in red. Drag a body into their way.",
                          {{0, 2.5f}, 8, 0.1f, 0.25f}, queries<D>),
            make_scene<D>("explosions",
                          "A blast every three seconds, at full strength in the red ball and fading over 4 m.",
                          {{0, 3}, 8.5f, 0.3f, 0.45f}, explosions<D>),
        });
}

template void add_event_demos<2>(std::vector<Scene>&);
template void add_event_demos<3>(std::vector<Scene>&);

}  // namespace strobe::scenes
