// The native side of the exchanges in js/exchange.test.js. It prints hashes, in decimal.
//
//   strobe-native-peer write 2|3 WORLD RECORDING   runs the scene for 60 steps, saves both, and runs 60 more
//   strobe-native-peer read 2|3 WORLD RECORDING    replays the recording, and runs the saved world for 60 steps

#include <iostream>
#include <string_view>

#include "scene.hpp"

namespace {

using namespace strobe;

template <int D>
void run_and_print(World<D>& world) {
    for (int i = 0; i < 60; ++i) world.step(1.0f / 60);
    std::cout << world.state_hash() << '\n';
}

template <int D>
bool write_files(const char* world_path, const char* recording_path) {
    World<D> world;
    world.start_recording();
    test::build_binding_scene(world);
    run_and_print(world);
    Snapshot<D> snapshot;
    world.save(snapshot);
    const bool is_written = snapshot.to_file(world_path) && world.recording().to_file(recording_path);
    run_and_print(world);
    return is_written && world.error_count() == 0;
}

template <int D>
bool read_files(const char* world_path, const char* recording_path) {
    const Result<Recording<D>> recording = Recording<D>::from_file(recording_path);
    Replay<D> replay(*recording);
    while (replay.step()) continue;
    std::cout << replay.world().state_hash() << '\n';

    World<D> world;
    world.restore(*Snapshot<D>::from_file(world_path));
    run_and_print(world);
    return recording && !replay.first_difference() && world.error_count() == 0;
}

}  // namespace

int main(int count, char** arguments) {
    if (count != 5) return 2;
    const bool writes = std::string_view(arguments[1]) == "write";
    const bool is_flat = std::string_view(arguments[2]) == "2";
    const auto run = writes ? (is_flat ? write_files<2> : write_files<3>) : (is_flat ? read_files<2> : read_files<3>);
    return run(arguments[3], arguments[4]) ? 0 : 1;
}
