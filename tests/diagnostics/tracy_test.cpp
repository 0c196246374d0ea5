// The ordinary build has no Tracy. scripts/check-tracy builds this with the real client, and has the linker route the
// adapter's calls through the two functions below on their way to it.

#include <strobe/strobe.hpp>
#include <strobe/tracy.hpp>

#include <gtest/gtest.h>

#include <map>
#include <mutex>
#include <string>
#include <type_traits>
#include <vector>

#if defined(TRACY_ENABLE)

namespace {

struct ZoneCount {
    int outermost = 0;
    int nested = 0;
    const void* location = nullptr;
};

std::mutex zones_mutex;
std::map<std::string, ZoneCount> zones;
int open_count = 0;
thread_local std::vector<std::uint32_t> open_ids;

}  // namespace

extern "C" {

TracyCZoneCtx __real____tracy_emit_zone_begin(const ___tracy_source_location_data* location, int active);
void __real____tracy_emit_zone_end(TracyCZoneCtx context);

TracyCZoneCtx __wrap____tracy_emit_zone_begin(const ___tracy_source_location_data* location, int active) {
    const TracyCZoneCtx context = __real____tracy_emit_zone_begin(location, active);
    const std::lock_guard lock(zones_mutex);
    EXPECT_TRUE(context.active);
    ZoneCount& zone = zones[location->name];
    ++(open_ids.empty() ? zone.outermost : zone.nested);
    if (zone.location == nullptr) zone.location = location;
    EXPECT_EQ(zone.location, location);
    open_ids.push_back(context.id);
    ++open_count;
    return context;
}

void __wrap____tracy_emit_zone_end(TracyCZoneCtx context) {
    __real____tracy_emit_zone_end(context);
    const std::lock_guard lock(zones_mutex);
    ASSERT_FALSE(open_ids.empty());
    EXPECT_EQ(context.id, open_ids.back());
    open_ids.pop_back();
    --open_count;
}
}

TEST(Tracy, HearsOfEveryStepAndStageInStackOrderOnEachThread) {
    strobe::World2 world({.threads = 3, .sleeping = false});
    for (int i = 0; i < 3000; ++i) {
        world.create_collider(world.create_body({.position = {0.9F * static_cast<float>(i), 0}}), strobe::Circle{0.5F});
    }
    world.set_profile_level(strobe::ProfileLevel::Off);
    strobe::diagnostics::TracyZones adapter;
    world.set_zone_listener(&adapter);
    for (int i = 0; i < 50; ++i) world.step(0.01F);

    EXPECT_EQ(open_count, 0);
    EXPECT_EQ(zones["physics step"].outermost, 50);
    EXPECT_GE(zones["collision/narrow_phase"].nested, 50);
    EXPECT_GE(zones["solver/integrate_positions"].nested, 50);
}

#else

static_assert(std::is_base_of_v<strobe::ZoneListener, strobe::diagnostics::TracyZones> &&
                  !std::is_abstract_v<strobe::diagnostics::TracyZones>,
              "A game must compile unchanged without Tracy");

#endif
