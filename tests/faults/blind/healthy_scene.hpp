#pragma once

#include "props.hpp"

#include <deque>

namespace strobe::blind {

/// A random game that does nothing wrong. It has some of each system, edits and queries in every frame, and small
/// things that come, go, wake and sleep. All but the tubs lies at negative x.
template <int D>
class HealthyScene {
public:
    HealthyScene(World<D>& world, std::uint32_t seed)
        : random_(seed * 2654435761U),
          ground_(add_ground(world)),
          tubs_(world, 100 * between(2, 4), seed),
          rays_(between(10, 100)) {
        stack_tops_ = add_columns(world, {-45, 0}, between(2, 5), between(1, 3), "box");
        add_pond(world, {-80, 0}, 8, "pond");
        for (int i = between(0, 4); i > 0; --i)
            add_float(world, on_lattice<D>({-80, 0.2f}, i, 3, 1), numbered("duck", i));
        if (between(0, 1) == 1) add_chain(world, {-100, 4}, between(3, 8), 0.4f, "lamp chain");
        for (int i = between(0, 2); i > 0; --i)
            add_ragdoll(world, on_lattice<D>({-120, 0}, i, 2, 3), numbered("dummy", i));
        for (int i = between(0, 4); i > 0; --i) {
            const std::string name = numbered("villager", i);
            walkers_.push_back(world.create_character({.position = on_lattice<D>({-150, 0}, i, 3, 3), .name = name}));
        }
        for (int i = between(0, 3); i > 0; --i)
            cars_.push_back(add_car(world, on_lattice<D>({-220, 0}, i, 2, 15), numbered("car", i)));
    }

    [[nodiscard]] ColliderId ground() const { return ground_; }
    [[nodiscard]] const scenes::Tubs<D>& tubs() const { return tubs_; }

    void before_step(World<D>& world) {
        const float sway = scenes::sine(scenes::end_of_step(world));
        tubs_.rock(world);
        for (const CharacterId walker : walkers_) world.character(walker).move({2 * sway, -2}, scenes::time_step);
        for (const VehicleId car : cars_) world.vehicle(car).set_input({.throttle = 0.3f * sway});
        for (int i = rays_ + between(0, 10); i > 0; --i)
            static_cast<void>(
                world.cast_ray(tubs_.somewhere_inside(random_) + Vec<D>{0, 3}, {0, -6}, {.tag = "footsteps"}));
        if (between(0, 7) == 0) drop_a_leaf(world);
        if (between(0, 19) == 0) {
            const auto pick = static_cast<std::size_t>(between(0, static_cast<int>(stack_tops_.size()) - 1));
            world.body(stack_tops_[pick]).set_linear_velocity({0, 1});
        }
    }

private:
    int between(int least, int most) {
        return least + static_cast<int>(random_.uniform(0, static_cast<float>(most - least) + 0.999f));
    }

    static ColliderId add_ground(World<D>& world) {
        return world.create_collider(
            world.create_body({.type = BodyType::Static, .position = {0, -1}, .name = "ground"}), box<D>(400, 1, 400));
    }

    void drop_a_leaf(World<D>& world) {
        leaves_.push_back(
            add_body(world, box<D>(0.1f, 0.05f, 0.1f),
                     {.position = Position<D>{-30, 2} + random_.within(vec<D>(3, 1, 3)), .name = "leaf"}));
        if (leaves_.size() <= 6) return;
        world.destroy(leaves_.front());
        leaves_.pop_front();
    }

    scenes::SceneRandom random_;
    ColliderId ground_;
    scenes::Tubs<D> tubs_;
    int rays_;
    std::vector<BodyId> stack_tops_;
    std::vector<CharacterId> walkers_;
    std::vector<VehicleId> cars_;
    std::deque<BodyId> leaves_;
};

}  // namespace strobe::blind
