#include "accuracy/accuracy.hpp"

#include "accuracy/feature_scenes.hpp"
#include "accuracy/hull_scenes.hpp"
#include "accuracy/impact_scenes.hpp"
#include "accuracy/joint_scenes.hpp"
#include "accuracy/resting_scenes.hpp"
#include "accuracy/rim_scenes.hpp"
#include "accuracy/seam_scenes.hpp"
#include "accuracy/tunnelling_scenes.hpp"

#include <cmath>

namespace strobe::bench {
namespace {

using accuracy::Subject;

template <int D>
struct AccuracyScene {
    std::string_view name;
    float (*measure)(Subject<D>&) = nullptr;
};

template <int D>
std::vector<AccuracyScene<D>> accuracy_scenes() {
    using namespace accuracy;
    return {
        {"chain_1", [](Subject<D>& subject) { return chain_stretch(subject, 20, 1); }},
        {"chain_1000", [](Subject<D>& subject) { return chain_stretch(subject, 20, 1000); }},
        {"chain_10000", [](Subject<D>& subject) { return chain_stretch(subject, 20, 10'000); }},
        {"long_chain", [](Subject<D>& subject) { return chain_stretch(subject, 100, 1000); }},
        {"chain_period", chain_period<D>},
        {"chain_energy", chain_energy<D>},
        {"mobile", mobile_gap<D>},
        {"four_bar", four_bar_gap<D>},
        {"beam", beam_sag<D>},
        {"bridge_crate",
         [](Subject<D>& subject) {
             return bridge_sag(subject, {0.25f, 0.25f, 0.25f}, 10);
         }},
        {"bridge_car",
         [](Subject<D>& subject) {
             return bridge_sag(subject, {2, 0.5f, 0.8f}, 1000);
         }},
        {"windmill", windmill_spin<D>},
        {"door", door_rebound<D>},
        {"motor_arm", motor_arm_error<D>},
        {"pendulum", pendulum_height<D>},
        {"joint_apart", speed_after_closing<D>},
        {"load_100", [](Subject<D>& subject) { return load_sinkage(subject, 100, 0); }},
        {"load_1000", [](Subject<D>& subject) { return load_sinkage(subject, 1000, 0); }},
        {"load_dropped", [](Subject<D>& subject) { return load_sinkage(subject, 1000, 1); }},
        {"small_column", [](Subject<D>& subject) { return height_left(subject, column<D>(50, 0.1f)); }},
        {"large_column", [](Subject<D>& subject) { return height_left(subject, column<D>(50, 1)); }},
        {"small_pyramid", [](Subject<D>& subject) { return height_left(subject, pyramid<D>(30, 0.05f)); }},
        {"short_step_chain", [](Subject<D>& subject) { return speed_after_odd_steps(subject, hanging_chain<D>()); }},
        {"short_step_column", [](Subject<D>& subject) { return speed_after_odd_steps(subject, column<D>(8, 1)); }},
        {"thin_rod", rod_rebound<D>},
        {"box_bounce", [](Subject<D>& subject) { return worst_box_bounce(subject).height; }},
        {"box_spin", [](Subject<D>& subject) { return worst_box_bounce(subject).spin; }},
        {"cradle", cradle_rise<D>},
        {"grazing_bounce", grazing_angle<D>},
        {"still_wall", [](Subject<D>& subject) { return passes_through_wall(subject, Mover::Ball, {}); }},
        {"still_wall_bullet",
         [](Subject<D>& subject) { return passes_through_wall(subject, Mover::Ball, {.bullet = true}); }},
        {"moving_wall", [](Subject<D>& subject) { return passes_through_wall(subject, Mover::Wall, {}); }},
        {"moving_wall_bullet",
         [](Subject<D>& subject) { return passes_through_wall(subject, Mover::Wall, {.bullet = true}); }},
        {"thin_door", [](Subject<D>& subject) { return passes_through_door(subject, {}); }},
        {"thin_door_bullet", [](Subject<D>& subject) { return passes_through_door(subject, {.bullet = true}); }},
        {"pressed_ball", pressed_through_ground<D>},
        {"rim", [](Subject<D>& subject) { return depth_at_rim(subject, {}); }},
        {"rim_bullet", [](Subject<D>& subject) { return depth_at_rim(subject, {.bullet = true}); }},
        {"wrist_4", [](Subject<D>& subject) { return wrist_gap(subject, 4); }},
        {"wrist_25", [](Subject<D>& subject) { return wrist_gap(subject, 25); }},
        {"deck_seams", snags_on_deck<D>},
        {"chamfered_beams", snags_on_beams<D>},
        {"hulls_awake", [](Subject<D>& subject) { return settle_hulls(subject).awake_percent; }},
        {"hulls_depth", [](Subject<D>& subject) { return settle_hulls(subject).depth; }},
        {"slow_conveyor", conveyor_travel<D>},
        {"sliced_explosion", sliced_explosion_ratio<D>},
        {"crash_event", crash_events<D>},
        {"car_character", car_speed_after_character<D>},
    };
}

template <int D>
std::string run_accuracy(benchmark::State& state, const AccuracyScene<D>& scene, const Engine<D>& engine) {
    Subject<D> subject{.engine = engine};
    float figure = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        count_iteration(state, time_of([&] { figure = scene.measure(subject); }));
    }
    if (subject.lacks_feature) {
        state.counters["accuracy/unsupported"] = 1;
    } else if (subject.blew_up || !std::isfinite(figure)) {
        state.counters["accuracy/failed"] = 1;
    } else {
        state.counters["accuracy/figure"] = static_cast<double>(figure);
    }
    return subject.failure;
}

}  // namespace

template <int D>
void add_accuracy_cases(Cases& cases, const std::vector<Engine<D>>& engines) {
    for (const Engine<D>& engine : engines) {
        benchmark::AddCustomContext(std::to_string(D) + "d/" + std::string(engine.name), engine.version);
    }
    for (const AccuracyScene<D>& scene : accuracy_scenes<D>()) {
        for (const Engine<D>& engine : engines) {
            cases.add({D, scene.name, engine.name},
                      [=](benchmark::State& state) { return run_accuracy(state, scene, engine); });
        }
    }
}

template void add_accuracy_cases(Cases&, const std::vector<Engine<2>>&);
template void add_accuracy_cases(Cases&, const std::vector<Engine<3>>&);

}  // namespace strobe::bench
