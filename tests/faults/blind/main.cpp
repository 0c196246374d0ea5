// Plants each kind of fault in random healthy scenes, and scores the diagnosis.

#include "command_line/parser.hpp"
#include "trial.hpp"

#include <cstdio>
#include <iostream>

namespace strobe::blind {
namespace {

constexpr double least_share_right = 0.95;
constexpr double most_share_blamed = 0.01;
/// Faults that make no spike are not scored, so there must be few.
constexpr double most_share_mild = 0.1;

struct Options {
    std::optional<int> first_seed;
    std::optional<int> seeds;
    std::optional<int> healthy;
    std::optional<int> dimensions;
    std::optional<std::string> only;
    bool uses_real_clock = false;
    bool shows_misses = false;
    bool shows_only_slowdowns = false;
    bool help = false;

    [[nodiscard]] std::vector<TrialDef> trials(int count) const {
        std::vector<TrialDef> all;
        for (int i = 0; i < count; ++i) {
            for (const int d : {2, 3}) {
                if (dimensions.value_or(d) == d)
                    all.push_back({d, static_cast<std::uint32_t>(first_seed.value_or(1) + i), uses_real_clock});
            }
        }
        return all;
    }
};

command_line::Syntax syntax(Options& options) {
    using namespace command_line;
    return {
        .program = "strobe-blind",
        .summary = "Plants faults in healthy scenes, and scores how often the diagnosis puts the culprit first.",
        .flags = {
            {"--seeds", whole_number(options.seeds, 0, 100'000),
             "Try each kind in N scenes of each dimension. Default: 1."},
            {"--healthy", whole_number(options.healthy, 0, 100'000), "Run N scenes of each with no fault. Default: 5."},
            {"--first-seed", whole_number(options.first_seed, 0, 1'000'000'000), "Count seeds from N. Default: 1."},
            {"--dimensions", whole_number(options.dimensions, 2, 3), "Try only 2D or only 3D."},
            {"--only", name(options.only), "Try only this kind, or the known or the unseen ones."},
            {"--real-clock", switch_on(options.uses_real_clock), "Time the steps, in place of pricing their work."},
            {"--misses", switch_on(options.shows_misses), "Print each report that was wrong."},
            {"--slowdowns", switch_on(options.shows_only_slowdowns),
             "Print only how much slower each fault made a step."},
            {"-h,--help", switch_on(options.help), "Print this."}}};
}

struct Score {
    int right = 0;
    int wrong = 0;
    int mild = 0;

    void add(const FaultOutcome& outcome) { ++(!outcome.diagnosis ? mild : outcome.is_right ? right : wrong); }
    void print(const std::string& name) const {
        std::printf("%-28s %4d of %4d right, %d made no spike\n", name.c_str(), right, right + wrong, mild);
    }
};

void show(const std::string& subject, const TrialDef& def, const diagnostics::Diagnosis& diagnosis) {
    std::printf("\n%s, %dD, seed %u:\n%s\n", subject.c_str(), def.dimensions, def.seed, diagnosis.report.c_str());
}

void score_kinds(const std::string& set, const std::vector<FaultKind>& kinds, const Options& options, Score& total) {
    Score of_set;
    for (const FaultKind& kind : kinds) {
        if (options.only && options.only != kind.name && options.only != set) continue;
        Score of_kind;
        for (const TrialDef& def : options.trials(options.seeds.value_or(1))) {
            const FaultOutcome outcome = run_fault(kind, def);
            if (options.shows_only_slowdowns) {
                std::printf("%-28s %dD, seed %u: %.1f times\n", kind.name.c_str(), def.dimensions, def.seed,
                            outcome.slowdown);
                continue;
            }
            for (Score* score : {&of_kind, &of_set, &total}) score->add(outcome);
            if (options.shows_misses && outcome.diagnosis && !outcome.is_right)
                show(kind.name, def, *outcome.diagnosis);
        }
        if (!options.shows_only_slowdowns) of_kind.print("  " + kind.name);
    }
    if (!options.shows_only_slowdowns) of_set.print("The " + set + " kinds");
}

/// Returns whether few enough were blamed.
bool score_healthy_scenes(const Options& options) {
    const std::vector<TrialDef> trials = options.trials(options.healthy.value_or(options.only ? 0 : 5));
    int spikes = 0;
    int blamed = 0;
    for (const TrialDef& def : trials) {
        const HealthyOutcome outcome = run_healthy(def);
        spikes += outcome.spike_count;
        blamed += outcome.blamed_spike || outcome.blamed_steady ? 1 : 0;
        if (options.shows_misses && outcome.blamed_spike) show("A healthy scene's spike", def, *outcome.blamed_spike);
        if (options.shows_misses && outcome.blamed_steady)
            show("A healthy scene's last step", def, *outcome.blamed_steady);
    }
    std::printf("Healthy scenes               %4d of %4zu blamed, with %d spikes in all\n", blamed, trials.size(),
                spikes);
    return blamed == 0 || blamed < most_share_blamed * static_cast<double>(trials.size());
}

bool passes(const Options& options) {
    Score total;
    score_kinds("known", known_kinds(), options, total);
    score_kinds("unseen", unseen_kinds(), options, total);
    if (options.shows_only_slowdowns) return true;
    total.print("All kinds");
    const int scored = total.right + total.wrong;
    const bool spares_healthy_scenes = score_healthy_scenes(options);
    return spares_healthy_scenes && total.right >= least_share_right * scored &&
           total.mild <= most_share_mild * (scored + total.mild);
}

}  // namespace
}  // namespace strobe::blind

int main(int argc, char** argv) {
    using namespace strobe;
    blind::Options options;
    const command_line::Syntax syntax = blind::syntax(options);
    if (const std::optional<Error> error =
            command_line::parse(syntax, std::vector<std::string_view>(argv + 1, argv + argc))) {
        std::cerr << "strobe-blind: " << error->message << '\n';
        return 2;
    }
    if (options.help) std::cout << command_line::help(syntax);
    return options.help || blind::passes(options) ? 0 : 1;
}
