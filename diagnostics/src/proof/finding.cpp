#include "finding.hpp"

#include "why/report.hpp"

#include <strobe/diagnostics/detail/marks.hpp>

#include <algorithm>

namespace strobe::diagnostics {
namespace {

using detail::is_clearly_slower;
using detail::time_text;

/// In nanoseconds. A mark may hold any numbers.
double excess_of(Duration time, Duration usual) {
    return static_cast<double>(time.count()) - static_cast<double>(usual.count());
}

std::string times_text(const Proof& proof, const Evidence& evidence) {
    std::string text =
        joined("Replayed, step ", detail::count_text(proof.step_number), " takes ", time_text(proof.time));
    if (evidence.usual) text += joined(", and a step before it ", time_text(proof.usual));
    if (const std::optional<RecordingMark>& mark = evidence.mark; mark && mark->time > Duration::zero()) {
        text += joined(". When it was recorded it took ", time_text(mark->time));
        if (mark->usual > Duration::zero()) text += joined(", and a usual step ", time_text(mark->usual));
    }
    return text += ".\n";
}

bool was_slowed_by_growth(const Proof& proof, const Evidence& evidence) {
    const StepStats& first = evidence.first_run;
    return first.memory.bytes >= evidence.usual.value_or(first).memory.bytes * 5 / 4 &&
           is_clearly_slower(physics_time(first), proof.time);
}

std::string shortfall_text(const Proof& proof, const Evidence& evidence, const RecordingMark& mark) {
    std::string text = joined("Only ", detail::percent_text(evidence.share_reproduced()), " of the spike comes back.");
    const bool is_unrepeatable = mark.unrepeatable > mark.time / 5;
    const bool is_growth = was_slowed_by_growth(proof, evidence);
    if (is_unrepeatable)
        text +=
            joined(' ', time_text(mark.unrepeatable), " was in work that no replay repeats, such as the recording.");
    if (is_growth)
        text += joined(" The first replay took ", time_text(physics_time(evidence.first_run)),
                       ", since the world's memory grew.");
    return text += is_unrepeatable || is_growth ? "\n" : " The rest was probably outside the engine.\n";
}

void conclude_without_spike(Proof& proof, const Evidence& evidence, const RecordingMark& mark) {
    const StepStats& first = evidence.first_run;
    if (2 * static_cast<double>(mark.unrepeatable.count()) >= excess_of(mark.time, mark.usual)) {
        proof.finding = Finding::Unrepeatable;
        proof.report += joined("The spike does not come back, because ", time_text(mark.unrepeatable),
                               " of it was in work that no replay repeats: the game's callbacks, saves, hashes, the "
                               "recording itself, building shapes, or loading and writing files.\n");
    } else if (evidence.first_difference) {
        proof.finding = Finding::Unplayable;
        proof.report +=
            "The spike does not come back, but that proves nothing, since these are not the recorded steps.\n";
    } else if (was_slowed_by_growth(proof, evidence)) {
        proof.finding = Finding::Unrepeatable;
        proof.report += joined("It was slow only the first time, at ", time_text(physics_time(first)),
                               ", when the world's memory grew.\n");
    } else {
        proof.finding = Finding::Outside;
        proof.report +=
            "The spike does not come back, so its cause was outside the engine: the system, another thread or "
            "program, a page fault or a debugger.\n";
    }
}

/// The experiments are still in the order of their suspects. The likeliest wins, unless another saves clearly more.
/// Going under `floor` earns nothing, or removing the whole scene would always win.
std::optional<Experiment> best_experiment(const Proof& proof, Duration floor) {
    const auto saving = [&](const Experiment& one) { return proof.time - std::max(one.time, floor); };
    std::optional<Experiment> best;
    for (const Experiment& experiment : proof.experiments) {
        if (experiment.is_proven && (!best || 4 * saving(experiment) > 5 * saving(*best))) best = experiment;
    }
    return best;
}

}  // namespace

bool Evidence::is_spike() const {
    return usual && is_clearly_slower(physics_time(quickest_run), physics_time(*usual));
}

double Evidence::share_reproduced() const {
    // A step that was always over its budget is no slower than those around it, here or there.
    if (!mark || !usual || !is_clearly_slower(mark->time, mark->usual)) return 1;
    // This machine may be quicker. An idle world's steps are too short to tell its speed by, so it counts as no slower.
    const double speed = std::clamp(detail::share_of(physics_time(*usual), mark->usual), 0.01, 1.0);
    const double excess = is_spike() ? excess_of(physics_time(quickest_run), physics_time(*usual)) : 0;
    return excess / (speed * excess_of(mark->time, mark->usual));
}

bool Evidence::is_reproduced() const {
    if (mark && !is_spike() && mark->unrepeatable > mark->time / 2 && mark->time > Duration::zero()) return false;
    // A stall may have come on top of a real spike.
    constexpr int surely_slower = 3;
    return share_reproduced() >= 0.25 || (usual && physics_time(quickest_run) >= surely_slower * physics_time(*usual));
}

void conclude(Proof& proof, const Evidence& evidence) {
    proof.report = times_text(proof, evidence);
    if (evidence.first_difference) {
        proof.report += joined("The replay differs from its recording from step ",
                               detail::count_text(*evidence.first_difference), " on, as it may in another release.\n");
    }
    if (evidence.mark && !evidence.is_reproduced()) return conclude_without_spike(proof, evidence, *evidence.mark);

    if (evidence.mark && evidence.share_reproduced() < 0.5)
        proof.report += shortfall_text(proof, evidence, *evidence.mark);

    const Duration floor = evidence.is_spike() ? proof.usual : Duration::zero();
    const Duration needed = (proof.time - floor) / (evidence.is_spike() ? 2 : 4);
    for (Experiment& experiment : proof.experiments) experiment.is_proven = proof.time - experiment.time >= needed;
    const std::optional<Experiment> best = best_experiment(proof, floor);

    std::ranges::stable_sort(proof.experiments, {}, &Experiment::time);
    if (!proof.experiments.empty()) proof.report += "Measured with one change:\n";
    for (const Experiment& experiment : proof.experiments) {
        proof.report +=
            joined("  ", experiment.change, ": ", time_text(proof.time), " becomes ", time_text(experiment.time), '\n');
    }
    proof.finding = best ? Finding::Proven : Finding::Unproven;
    if (best) {
        const double share = detail::share_of(proof.time - std::max(best->time, floor), proof.time - floor);
        proof.report += joined("Proven: ", best->change, ", ", detail::percent_text(share),
                               evidence.is_spike() ? " of the extra time is gone.\n" : " of the time is gone.\n");
    } else {
        proof.report += proof.experiments.empty() ? "Not proven: there is no suspect to test.\n"
                                                  : "Not proven: no change that was tried saves enough.\n";
    }
}

}  // namespace strobe::diagnostics
