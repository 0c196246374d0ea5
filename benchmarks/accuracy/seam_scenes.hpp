#pragma once

/// @file
/// The accuracy scenes in which a crate slides without friction over a level surface of several parts. Nothing should
/// slow it or lift it.

#include "accuracy/levels.hpp"
#include "accuracy/props.hpp"
#include "accuracy/trial.hpp"

namespace strobe::bench::accuracy {

/// A 50 kg crate, 1 m wide, settles on `level` at the origin, and is then sent 8 m along x. Of 20 speeds from 2 to
/// 9 m/s, at how many it snags: it loses a tenth of its speed, or is thrown up at 0.5 m/s.
template <int D>
float count_snags(Subject<D>& subject, const Blueprint<D>& level) {
    return count_faults(20, [&](float fraction) {
        const float speed = 2 + 7 * fraction;
        Blueprint<D> plan = level;
        const std::uint32_t crate =
            add(plan, box<D>({0.5f, 0.25f, 0.5f}), 50, {.position = {0, 0.25f}}, {.friction = 0});
        Trial<D> trial(subject, plan);
        trial.run(0.5f);
        trial.set_velocity(crate, {speed, 0});
        const float rise = trial.peak(8 / speed, [&] { return trial.velocity(crate).y; });
        return rise > 0.5f || trial.velocity(crate).x < 0.9f * speed;
    });
}

/// The deck is one dynamic body of 1,000 kg and 24 flush boxes, which lies on the floor.
template <int D>
float snags_on_deck(Subject<D>& subject) {
    Blueprint<D> plan;
    add(plan, box<D>({50, 1, 50}), 1, {.type = BodyType::Static, .position = {0, -1.5f}});
    add_sliced(plan, box<D>({6, 0.25f, 1}), 24, 1000, {.position = {4, -0.25f}}, {.friction = 0});
    return count_snags(subject, plan);
}

/// One chain or mesh of beams 60 cm apart, with pits between them. Their tops are 30 cm wide and level with each other,
/// and their chamfers are 3 cm wide and 2 cm deep. The crate always spans a pit.
template <int D>
float snags_on_beams(Subject<D>& subject) {
    std::vector<Vec2> profile;
    for (int beam = -2; beam < 18; ++beam) {
        for (const Vec2& point : {Vec2{-0.18f, -0.5f}, Vec2{-0.18f, -0.02f}, Vec2{-0.15f, 0}, Vec2{0.15f, 0},
                                  Vec2{0.18f, -0.02f}, Vec2{0.18f, -0.5f}}) {
            profile.push_back(point + Vec2{0.6f * static_cast<float>(beam), 0});
        }
    }
    Blueprint<D> plan;
    add_profile(plan, profile, {.friction = 0}, 3, 5);
    return count_snags(subject, plan);
}

}  // namespace strobe::bench::accuracy
