#include "solver/shares.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

namespace strobe::detail {
namespace {

/// Runs tasks of 50,000 pauses' length on cores of these speeds, with borders that follow the shares only when those
/// have drifted. Returns how long the last took, over the least possible.
float time_after(Shares& shares, const std::vector<float>& speeds, int tasks) {
    const auto count = static_cast<Index>(speeds.size());
    std::vector<float> times(count);
    float longest = 0;
    for (int task = 0; task < tasks; ++task) {
        if (task == 0 || shares.have_drifted()) {
            shares.settle();
            for (Index i = 0; i < count; ++i) times[i] = shares.sum(i, i + 1) / shares.sum(0, count) / speeds[i];
        }
        longest = std::ranges::max(times);
        for (Index i = 0; i < count; ++i) shares.note_pauses(i, static_cast<Index>(50'000 * (1 - times[i] / longest)));
        shares.adapt();
    }
    float total_speed = 0;
    for (const float speed : speeds) total_speed += speed;
    return longest * total_speed;
}

TEST(Shares, FollowTheSpeedsOfTheCores) {
    for (const std::vector<float>& speeds : {std::vector{1.0f, 0.5f}, {0.6f, 1, 1}, {1, 1, 0.5f, 0.5f, 1, 0.5f}}) {
        Shares shares;
        shares.set_count(static_cast<Index>(speeds.size()));
        EXPECT_GT(time_after(shares, speeds, 1), 1.4f);
        EXPECT_LT(time_after(shares, speeds, 100), 1.15f);
        EXPECT_LT(time_after(shares, std::vector(speeds.size(), 1.0f), 100), 1.15f);
    }
}

TEST(Shares, AreNotMovedByOneLongWait) {
    Shares shares;
    shares.set_count(2);
    shares.note_pauses(0, 1'000'000'000);
    shares.adapt();
    EXPECT_GT(shares.sum(0, 1), shares.sum(1, 2));
    EXPECT_FALSE(shares.have_drifted());
}

TEST(Shares, StayWithinTheRoomMadeForThem) {
    Shares shares;
    shares.set_count(2);
    time_after(shares, {1, 0.01f}, 1000);
    EXPECT_NEAR(shares.sum(0, 1) / shares.sum(0, 2) * 1000, static_cast<float>(shares.room_for(1000)), 1);
    EXPECT_NEAR(shares.sum(1, 2), 1 - Shares::greatest_departure, 1e-3f);
}

}  // namespace
}  // namespace strobe::detail
