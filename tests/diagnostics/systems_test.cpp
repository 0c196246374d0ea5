// The report blames vehicles, ragdolls and fluids for the time that they take.

#include <strobe/diagnostics.hpp>
#include <strobe/diagnostics/detail/words.hpp>

#include "steps.hpp"

#include <gtest/gtest.h>

namespace strobe::diagnostics {
namespace {

void expect_blamed(StepStats step, Stage stage, const char* counter) {
    step.step += step.time_in(stage);
    const Diagnosis diagnosis = diagnose(step, ordinary_step(1));
    EXPECT_EQ(diagnosis.cause, Cause::Work) << diagnosis.report;
    EXPECT_EQ(diagnosis.stage, stage);
    EXPECT_SHOWS(diagnosis.report, counter);
}

TEST(SystemsReport, BlamesManyWheels) {
    StepStats step = ordinary_step(9);
    step.vehicles = {.update = 8ms, .awake_count = 2000, .wheel_count = 8000};
    expect_blamed(step, Stage::Vehicles, "wheels");
}

TEST(SystemsReport, BlamesManyDrivenBones) {
    StepStats step = ordinary_step(9);
    step.ragdolls = {.update = 6ms, .driven_bone_count = 40'000};
    expect_blamed(step, Stage::Ragdolls, "driven bones");
}

TEST(SystemsReport, BlamesAFineShapeInAFluid) {
    StepStats step = ordinary_step(9);
    step.fluids = {.update = 8ms, .body_count = 3, .facet_count = 200'000};
    expect_blamed(step, Stage::Fluids, "facets measured in fluids");
}

TEST(SystemsReport, AStallAmongVehiclesIsNotTheirFault) {
    StepStats usual = ordinary_step(1);
    usual.vehicles = {.update = 40us, .awake_count = 10, .wheel_count = 40};
    usual.step += usual.vehicles.update;
    StepStats stalled = usual;
    stalled.step += 50ms;
    stalled.vehicles.update += 50ms;
    EXPECT_EQ(diagnose(stalled, usual).cause, Cause::HeldUp);
}

TEST(SystemsReport, NamesTheWheelsOrFacetsOfABody) {
    EXPECT_EQ(detail::work_text({.rows = 90, .wheels = 4}, {.solver = 1us, .systems = 1ms}), "4 wheels");
    EXPECT_EQ(detail::work_text({.rows = 90, .facets = 12}, {.solver = 1us, .systems = 1ms}), "12 wet facets");
}

}  // namespace
}  // namespace strobe::diagnostics
