#pragma once

// Vehicles that are given only a chassis and wheel positions, and the ground that they drive on.

#include <vector>

#include "support/levels.hpp"
#include "support/rigs.hpp"

namespace strobe::test {

/// A box on two or more axles, of which the first steers. Lengths are in m.
struct Model {
    const char* name;
    float mass;
    Vec3 half_size;
    float wheel_radius;
    std::vector<float> axles{0.7f, -0.7f};  ///< Ahead of its middle, as shares of half its length.
    bool is_two_wheeler = false;
};

inline const Model toy{"toy", 2, {0.2f, 0.03f, 0.1f}, 0.05f};
inline const Model kart{"kart", 150, {0.9f, 0.1f, 0.55f}, 0.14f};
inline const Model saloon{"saloon", 1400, {2.2f, 0.4f, 0.9f}, 0.33f};
inline const Model van{"van", 3000, {2.6f, 1.1f, 0.95f}, 0.38f};
inline const Model lorry{"lorry", 20'000, {4.5f, 1.3f, 1.25f}, 0.55f, {0.7f, -0.35f, -0.65f}};
inline const Model tank{"tank", 40'000, {3.4f, 0.6f, 1.6f}, 0.4f, {0.75f, 0.45f, 0.15f, -0.15f, -0.45f, -0.75f}};
inline const Model motorcycle{"motorcycle", 250, {0.9f, 0.3f, 0.15f}, 0.3f, {0.7f, -0.7f}, true};
inline const std::array road_models{toy, kart, saloon, van, lorry};

template <int D>
std::vector<WheelDef<D>> wheels_of(const Model& model) {
    std::vector<WheelDef<D>> wheels;
    for (const float axle : model.axles) {
        const bool is_single = D == 2 || model.is_two_wheeler;
        for (const float side : is_single ? std::vector{0.0f} : std::vector{-1.0f, 1.0f}) {
            wheels.push_back(
                {.position = vec<D>(axle * model.half_size.x, -model.half_size.y, side * model.half_size.z),
                 .radius = model.wheel_radius,
                 .max_steer = D == 3 && axle == model.axles[0] ? 0.55f : 0});
        }
    }
    return wheels;
}

/// A vehicle and its chassis.
template <int D>
struct Car : Vehicle<D> {
    Body<D> chassis;

    [[nodiscard]] float uprightness() const { return (chassis.rotation() * Vec<D>{0, 1}).y; }
};

/// Its wheels stand on the plane y = 0 of `ground`. `def` may have wheels of its own.
template <int D>
Car<D> add_car(World<D>& world, const Model& model, const std::type_identity_t<Pose<D>>& ground = {},
               std::type_identity_t<VehicleDef<D>> def = {}) {
    const Body<D> chassis = add(world, Box<D>{vec<D>(model.half_size.x, model.half_size.y, model.half_size.z)});
    chassis.set_mass(model.mass);
    chassis.set_pose(ground * Pose<D>{{0, model.half_size.y + model.wheel_radius}});
    const std::vector<WheelDef<D>> wheels = wheels_of<D>(model);
    def.body = chassis.id();
    if (def.wheels.empty()) def.wheels = wheels;
    return {world.vehicle(world.create_vehicle(def)), chassis};
}

/// Its top is the plane y = 0 of `pose`.
template <int D>
Body<D> add_plain(World<D>& world, const std::type_identity_t<Pose<D>>& pose = {}, const Material<D>& material = {}) {
    return add(world, Box<D>{vec<D>(2000, 1, 2000)},
               {.type = BodyType::Static, .position = pose.position, .rotation = pose.rotation},
               {.pose = {{0, -1}}, .material = material});
}

/// Returns whether it got there in time.
template <int D>
bool accelerate_to(World<D>& world, const Car<D>& car, float speed, float seconds = 60, float step = dt) {
    car.set_input({.throttle = 1});
    for (float time = 0; time < seconds && car.speed() < speed; time += step) world.step(step);
    return car.speed() >= speed;
}

}  // namespace strobe::test
