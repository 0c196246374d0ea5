#include <strobe/strobe.hpp>

#include <iostream>

int main() {
    using namespace strobe;
    World2 world;

    const BodyId ground = world.create_body({.type = BodyType::Static, .position = {0, -1}});
    world.create_collider(ground, Box2{{50, 1}});

    const BodyId ball = world.create_body({.position = {0, 5}});
    world.create_collider(ball, Circle{0.5f}, {.material = {.restitution = 0.5f}});

    for (int i = 0; i < 300; ++i) world.step(1.0f / 60);

    std::cout << "The ball rests at a height of " << world.body(ball).position().y << " m.\n"
              << "The last step took " << world.stats().step.count() << " ns.\n";
}
