#include "scenes/catalogue.hpp"
#include "testbed/options.hpp"
#include "testbed/report.hpp"
#include "testbed/ui/search.hpp"

#include <gtest/gtest.h>

#include <regex.h>

#include <sstream>
#include <vector>

namespace strobe::testbed {
namespace {

using Arguments = std::vector<std::string_view>;
using namespace std::chrono_literals;

Result<Options> parse(const Arguments& arguments) {
    return parse_options(arguments, scenes::catalogue());
}

testing::AssertionResult contains(const std::string& text, std::string_view part) {
    if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "no \"" << part << "\" in:\n" << text;
}

/// RFC 8259's grammar, less literals and exponents: replaces each innermost value with a mark until one is left.
bool is_strict_json(std::string text) {
    const auto reduce = [&](const char* pattern, const char* mark) {
        regex_t compiled{};
        EXPECT_EQ(regcomp(&compiled, pattern, REG_EXTENDED), 0);
        bool found = false;
        for (regmatch_t match{}; regexec(&compiled, text.c_str(), 1, &match, 0) == 0; found = true) {
            text.replace(text.begin() + match.rm_so, text.begin() + match.rm_eo, mark);
        }
        regfree(&compiled);
        return found;
    };
    reduce(R"("([^"\[:cntrl:]]|\\["\])*")", "$");
    reduce(R"(-?(0|[1-9][0-9]*)(\.[0-9]+)?)", "#");
    reduce("[ \n]+", "");
    while (reduce(R"(\{(\$:[$#](,\$:[$#])*)?\}|\[([$#](,[$#])*)?\])", "#")) continue;
    return text == "#";
}

TEST(JsonCheck, RefusesWhatOnlyLenientParsersTake) {
    EXPECT_TRUE(is_strict_json(R"({"a": [1, -0.5, "x\"y"], "b": {}})"));
    for (const char* text : {R"({"a": nan})", R"({"a": 1,})", R"({"a": 1.})", R"({"a": 01})", R"({"a": 1 "b": 2})"}) {
        EXPECT_FALSE(is_strict_json(text)) << text;
    }
}

TEST(Options, WithNoArgumentsAWindowOpensWithThePanelHidden) {
    const Result<Options> options = parse({});
    ASSERT_TRUE(options) << options.error().message;
    EXPECT_FALSE(options->headless);
    EXPECT_FALSE(options->stats);
    EXPECT_FALSE(options->steps);
}

TEST(Options, AValueFollowsItsFlagOrAnEqualsSign) {
    const Result<Options> options = parse({"--scene", "2d/pile", "--steps=0", "--threads", "64", "--substeps=8",
                                           "--stats", "--size", "800x600", "--screenshot=a=b.png"});
    ASSERT_TRUE(options) << options.error().message;
    EXPECT_EQ(options->scene, "2d/pile");
    EXPECT_EQ(options->steps, 0);
    EXPECT_EQ(options->threads, 64);
    EXPECT_EQ(options->substeps, 8);
    EXPECT_TRUE(options->stats);
    EXPECT_EQ(options->size.value().width, 800);
    EXPECT_EQ(options->size.value().height, 600);
    EXPECT_EQ(options->screenshot, "a=b.png");
}

TEST(Options, TheLastOfARepeatedFlagWinsAndEachIsChecked) {
    EXPECT_EQ(parse({"--steps=1", "--stats", "--steps", "2", "--stats"})->steps, 2);
    EXPECT_TRUE(contains(parse({"--steps=x", "--steps=2"}).error().message, "not 'x'"));
}

TEST(Options, AValueIsTakenAsItIsWritten) {
    EXPECT_EQ(parse({"--steps", "010"})->steps, 10);
    for (const std::string_view name : {"[a,b]", "/a b", "-1", "true"})
        EXPECT_EQ(parse({"--select", name})->select, name);
}

TEST(Options, JsonImpliesHeadless) {
    EXPECT_TRUE(parse({"--json"})->headless);
}

TEST(Options, WhatNeedsDetailGetsItUnlessALevelIsGiven) {
    EXPECT_EQ(parse({})->profile_level(), ProfileLevel::Stages);
    for (const std::string_view option : {"--why", "--trace=a.json", "--color=cost"}) {
        EXPECT_EQ(parse({option})->profile_level(), ProfileLevel::Detail) << option;
        EXPECT_EQ(parse({option, "--profile=off"})->profile_level(), ProfileLevel::Off) << option;
    }
}

TEST(Options, ATabOpensThePanel) {
    const Result<Options> options = parse({"--tab", "store"});
    EXPECT_TRUE(options->stats);
    EXPECT_EQ(options->tab, diagnostics::PanelTab::Store);
}

TEST(Options, ARefusalNamesTheCause) {
    const std::vector<std::pair<Arguments, std::string_view>> cases{
        {{"--treads", "2"}, "unknown option '--treads'. Did you mean --threads?"},
        {{"-json"}, "Did you mean --json?"},
        {{"-headless"}, "unknown option '-headless'. Did you mean --headless?"},
        {{"--frobnicate"}, "unknown option '--frobnicate'. --help"},
        {{"3d/pile"}, "use --scene NAME"},
        {{""}, "unexpected argument ''"},
        {{"--steps"}, "--steps needs a whole number from 0 to 2147483647."},
        {{"--screenshot", "--stats"}, "--screenshot needs the name of a file."},
        {{"--screenshot="}, "--screenshot needs the name of a file."},
        {{"--stats=1"}, "--stats takes no value"},
        {{"--threads", "0"}, "--threads needs a whole number from 1 to 64, not '0'"},
        {{"--threads", "65"}, "not '65'"},
        {{"--substeps", "257"}, "from 1 to 256"},
        {{"--size", "800"}, "such as 1280x720"},
        {{"--size", "800x0"}, "not '800x0'"},
        {{"--headless", "--screenshot", "a.png"}, "cannot go with --headless"},
        {{"--why", "--select", "ball"}, "--select needs a window, so it cannot go with --why"},
        {{"--why", "--json"}, "cannot go with --json"},
        {{"--profile", "full"}, "--profile needs off, stages or detail, not 'full'"},
        {{"--trace="}, "--trace needs the name of a file."},
        {{"--scene", "pile"}, "no scene 'pile'. Did you mean 2d/pile or 3d/pile?"},
        {{"--scene", "3D/Pyramid"}, "Did you mean 3d/pyramid?"},
        {{"--scene", "2d/restit"}, "Did you mean 2d/restitution?"},
        {{"--scene", "2d/slab"}, "Did you mean 3d/slab?"},
        {{"--scene", "kitchen sink"}, "no scene 'kitchen sink'. --list"},
    };
    for (const auto& [arguments, message] : cases) EXPECT_TRUE(contains(parse(arguments).error().message, message));
}

TEST(Options, ACountMustBeAWholeNumberThatFits) {
    for (const std::string_view count : {"-1", "1.5", "1e3", "10x", " 1", "", "nan", "0x10", "4294967297"}) {
        EXPECT_TRUE(contains(parse({"--steps", count}).error().message, "--steps needs a whole number")) << count;
    }
}

TEST(Search, NeedsEveryWordInAnyOrderAndCase) {
    EXPECT_TRUE(matches("", "3d/pile"));
    EXPECT_TRUE(matches(" PILE  3d", "3d/pile"));
    EXPECT_FALSE(matches("pile 2d", "3d/pile"));
}

Report two_steps() {
    Report report;
    StepStats stats;
    stats.step = 4ms;
    stats.solver.warm_start = 1500001ns;
    stats.collision.pair_count = 100;
    report.add_step(stats);
    stats.solver.warm_start = 499999ns;
    stats.collision.pair_count = 51;
    report.add_step(stats);
    report.state_hash = 0x0fedcba987654321;
    return report;
}

TEST(Report, TheTableHasEachStagesMeanMaximumAndShare) {
    std::ostringstream out;
    print_table(out, two_steps());
    EXPECT_TRUE(contains(out.str(), "1.0000      1.5000       25.0%"));
    EXPECT_TRUE(contains(out.str(), "75.5         100          51"));
}

TEST(Report, OnlyTheStagesHaveAShareOfTheStep) {
    using std::chrono::milliseconds;
    StepStats stats;
    stats.step = milliseconds(4);
    stats.characters = {.moves = milliseconds(5), .update = milliseconds(1)};
    stats.callbacks.on_workers = milliseconds(6);
    stats.queries.overlaps = milliseconds(7);
    Report report;
    report.add_step(stats);
    std::ostringstream out;
    print_table(out, report);
    for (const char* row : {"1.0000       25.0%", "5.0000     outside", "6.0000     outside", "7.0000     outside"})
        EXPECT_TRUE(contains(out.str(), row)) << out.str();
}

TEST(Report, JsonKeepsNanosecondsAndAllOfTheHash) {
    std::ostringstream out;
    print_json(out, two_steps());
    EXPECT_TRUE(is_strict_json(out.str())) << out.str();
    EXPECT_TRUE(contains(out.str(), R"("solver/warm_start": {"mean": 1, "max": 1.500001, "last": 0.499999})"));
    EXPECT_TRUE(contains(out.str(), R"("collision/pair_count": {"mean": 75.5, "max": 100, "last": 51})"));
    EXPECT_TRUE(contains(out.str(), R"("state_hash": "0fedcba987654321")"));
}

TEST(Report, NoStepsGiveZerosAndNotNan) {
    std::ostringstream json;
    print_json(json, Report{});
    EXPECT_TRUE(is_strict_json(json.str())) << json.str();
    std::ostringstream table;
    print_table(table, Report{});
    EXPECT_FALSE(contains(table.str(), "nan"));
}

TEST(Report, TheSceneListIsStrictJson) {
    std::ostringstream out;
    print_list_json(out, scenes::catalogue());
    EXPECT_TRUE(is_strict_json(out.str())) << out.str();
    EXPECT_TRUE(contains(out.str(), R"({"name": "3d/pyramid", "description": ")"));
}

TEST(Report, AHeadlessRunIsTheSceneSteppedAsAsked) {
    const std::vector<scenes::Scene> catalogue = scenes::catalogue();
    const scenes::Scene& scene = *scenes::find_scene(catalogue, "2d/platforms");
    scenes::Run<2> expected(std::get<scenes::Builder<2>>(scene.build), {.substeps = 7});
    for (int i = 0; i < 20; ++i) expected.step();

    const Report report = run_headless(scene, *parse({"--steps=20", "--threads=2", "--substeps=7"}));
    EXPECT_EQ(report.steps, 20);
    EXPECT_EQ(report.threads, 2);
    EXPECT_EQ(report.state_hash, expected.world.state_hash());
}

}  // namespace
}  // namespace strobe::testbed
