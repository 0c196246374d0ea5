#include "state/assets.hpp"

#include <gtest/gtest.h>

#include <map>

#include "engine/math/random.hpp"

namespace strobe::detail {
namespace {

TEST(Assets, StoreEachShapeOnceForAsLongAsItIsUsed) {
    Memory heap(nullptr);
    Assets<3> assets(heap);
    Random random(1);
    std::map<int, Index> asset_by_radius;
    std::map<int, Index> uses;
    for (int round = 0; round < 5000; ++round) {
        const int radius = 1 + random.below(200);
        if (uses[radius] > 0 && random.below(2) == 0) {
            assets.release(asset_by_radius[radius]);
            if (--uses[radius] == 0) asset_by_radius.erase(radius);
        } else {
            const Index asset = assets.acquire(Sphere{static_cast<float>(radius)});
            ASSERT_EQ(asset_by_radius.emplace(radius, asset).first->second, asset);
            ++uses[radius];
        }
        ASSERT_EQ(assets.count(), asset_by_radius.size());
    }
    for (const auto& [radius, asset] : asset_by_radius) {
        EXPECT_EQ(assets[asset].get_if<Sphere>()->radius, static_cast<float>(radius));
        EXPECT_EQ(assets.use_count(asset), uses[radius]);
    }
}

TEST(Assets, TellBuiltShapesApartByTheirDataAndTheirScale) {
    Memory heap(nullptr);
    Assets<2> assets(heap);
    const std::array<Vec2, 2> points{{{0, 0}, {1, 0}}};
    const Chain chain = *Chain::from_points(points);
    const Index asset = assets.acquire(chain);
    EXPECT_EQ(assets.acquire(assets[asset]), asset);
    EXPECT_NE(assets.acquire(chain.scaled({2, 1})), asset);
    EXPECT_NE(assets.acquire(*Chain::from_points(points)), asset);
}

}  // namespace
}  // namespace strobe::detail
