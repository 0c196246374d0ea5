// The fuzzers' drivers, on seeded random bytes.

#include <gtest/gtest.h>

#include <random>
#include <vector>

#include "fuzz/driver/driver.hpp"
#include "support/rounds.hpp"

namespace strobe::fuzz {
namespace {

using Driver = std::string (*)(std::span<const std::uint8_t>, Reach&);

Reach run_seeds(Driver drive, int seeds, std::size_t size) {
    Reach reach;
    std::vector<std::uint8_t> bytes(size);
    for (int seed = 1; seed <= seeds; ++seed) {
        std::mt19937 random(static_cast<std::uint32_t>(seed));
        for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
        EXPECT_EQ(drive(bytes, reach), "") << "seed " << seed;
    }
    return reach;
}

TEST(AnyCalls, KeepEveryRule) {
    const Reach reach = run_seeds(drive_api, test::rounds_or(60), 8000);
    EXPECT_GT(reach.refusals, reach.calls / 100);
    EXPECT_LT(reach.refusals, reach.calls / 3);
    EXPECT_GT(reach.calls_from_callbacks, 100);
    EXPECT_GT(reach.steps_with_contacts, 1000);
    EXPECT_GT(reach.steps_with_joints, 1000);
    EXPECT_GT(reach.steps_with_sleepers, 100);
    EXPECT_GT(reach.steps_with_wheels_down, 100);
    EXPECT_GT(reach.steps_with_driven_bones, 100);
    EXPECT_GT(reach.steps_with_wet_bodies, 100);
    EXPECT_GT(reach.steps_with_machines, 100);
    EXPECT_GT(reach.moves_on_ground, 100);
    EXPECT_GT(reach.steps_replayed, 1000);
}

TEST(AnyBytes, AreRefusedOrGiveAWorldThatGoesOn) {
    const Reach reach = run_seeds(drive_bytes, test::rounds_or(40), 8000);
    EXPECT_GT(reach.files_loaded, 200);
    EXPECT_GT(reach.files_refused, 200);
}

TEST(AnyGeometry, IsRefusedOrWorksInAWorld) {
    const Reach reach = run_seeds(drive_shapes, test::rounds_or(150), 3000);
    EXPECT_GT(reach.shapes_built, 100);
    EXPECT_GT(reach.shapes_refused, 20);
    EXPECT_GT(reach.steps_with_contacts, 1000);
}

}  // namespace
}  // namespace strobe::fuzz
