#pragma once

// Programs that any bytes can steer. Each returns the first fault that it found, or nothing.

#include <cstdint>
#include <span>
#include <string>

namespace strobe::fuzz {

/// What a run reached, by which a test sees that the driver does more than get refused.
struct Reach {
    int calls = 0;
    int refusals = 0;
    int calls_from_callbacks = 0;
    int steps_with_contacts = 0;
    int steps_with_joints = 0;
    int steps_with_sleepers = 0;
    int steps_with_wheels_down = 0;
    int steps_with_driven_bones = 0;
    int steps_with_wet_bodies = 0;
    int steps_with_machines = 0;
    int moves_on_ground = 0;
    int shapes_built = 0;
    int shapes_refused = 0;
    int steps_replayed = 0;
    int files_loaded = 0;
    int files_refused = 0;
};

/// Makes any calls of the public API, with any arguments.
std::string drive_api(std::span<const std::uint8_t> bytes, Reach& reach);

/// Builds a hull, chain, mesh or height field, drops bodies and characters on it, and queries it.
std::string drive_shapes(std::span<const std::uint8_t> bytes, Reach& reach);

/// Saves a world and its recording, damages them under valid checksums, and uses whatever still loads.
std::string drive_bytes(std::span<const std::uint8_t> bytes, Reach& reach);

}  // namespace strobe::fuzz
