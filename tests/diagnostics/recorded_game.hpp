#pragma once

#include <strobe/diagnostics.hpp>

#include "support/worlds.hpp"
#include "work_clock.hpp"

namespace strobe::diagnostics {

/// A pile that never sleeps and stacks that do, with the flight recorder on, at the default profile level.
template <int D>
struct RecordedGame {
    explicit RecordedGame(WorldDef<D> def = {}, int stack_count = 60) : world(with_clock(std::move(def))) {
        stats_ = &world.stats();
        const Body<D> ground_body = test::add_ground(world);
        ground_body.set_name("ground");
        ground = ground_body.colliders().front();
        hero = test::add_pyramid(world, 8).id();
        world.body(hero).set_name("hero car");
        world.body(hero).set_can_sleep(false);
        for (int i = 0; i < stack_count; ++i) {
            const float distance = 8 + 1.5f * static_cast<float>(i % 60);
            for (const Body<D>& crate : test::add_stack(world, 3, i < 60 ? distance : -distance))
                crate.set_name("crate");
        }
        test::run(world, 1);
        world.start_recording({.keep_seconds = 2});
        for (int i = 0; i < 170; ++i) step();
    }

    const Spike* step() {
        world.step(test::dt);
        return spikes.record(world);
    }

    WorkClock clock;
    World<D> world;
    SpikeRecorder spikes{{.floor = {}, .cooldown_steps = 0}};
    ColliderId ground;
    BodyId hero;

private:
    WorldDef<D> with_clock(WorldDef<D> def) {
        def.clock = [this] { return clock(*stats_); };
        return def;
    }

    const StepStats* stats_;
};

}  // namespace strobe::diagnostics
