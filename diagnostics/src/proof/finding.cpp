#include "finding.hpp"

#include "why/report.hpp"

#include <algorithm>

namespace strobe::diagnostics {
namespace {

using detail::time_text;

bool is_clearly_slower(Duration time, Duration usual) {
    return usual > Duration::zero() && static_cast<double>(time.count()) >= 1.5 * static_cast<double>(usual.count());
}

/// In nanoseconds. A mark may hold any numbers.
double excess_of(Duration time, Duration usual) {
    return static_cast<double>(time.count()) - static_cast<double>(usual.count());
}

std::string times_text(const Proof& proof, const Evidence& evidence) {
    std::string text =
        joined("Replayed, step ", detail::count_text(proof.step_number), " takes ", time_text(proof.time));
    if (evidence.usual) text += joined(", and a step before it ", time_text(proof.usual));
    if (const std::optional<RecordingMark>& mark = evidence.mark) {
        text += joined(". When it was recorded it took ", time_text(mark->time));
        if (mark->usual > Duration::zero()) text += joined(", against ", time_text(mark->usual));
    }
    return text += ".\n";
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
    } else if (first.memory.bytes >= evidence.usual.value_or(first).memory.bytes * 5 / 4 &&
               is_clearly_slower(physics_time(first), proof.time)) {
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

    if (const double share = evidence.share_reproduced(); share < 0.5) {
        proof.report += joined("Only ", detail::percent_text(share),
                               " of the spike comes back. The rest was outside the engine, or in "
                               "work that no replay repeats.\n");
    }

    const Duration needed = evidence.is_spike() ? (proof.time - proof.usual) / 2 : proof.time / 4;
    std::ranges::stable_sort(proof.experiments, {}, &Experiment::time);
    if (!proof.experiments.empty()) proof.report += "Measured with one change:\n";
    for (Experiment& experiment : proof.experiments) {
        experiment.is_proven = proof.time - experiment.time >= needed;
        proof.report +=
            joined("  ", experiment.change, ": ", time_text(proof.time), " becomes ", time_text(experiment.time), '\n');
    }
    proof.finding =
        !proof.experiments.empty() && proof.experiments.front().is_proven ? Finding::Proven : Finding::Unproven;
    if (proof.finding == Finding::Proven) {
        const Experiment& best = proof.experiments.front();
        const Duration whole = evidence.is_spike() ? proof.time - proof.usual : proof.time;
        proof.report +=
            joined("Proven: ", best.change, ", ", detail::percent_text(detail::share_of(proof.time - best.time, whole)),
                   evidence.is_spike() ? " of the extra time is gone.\n" : " of the time is gone.\n");
    } else {
        proof.report += proof.experiments.empty() ? "Not proven: there is no suspect to test.\n"
                                                  : "Not proven: no change that was tried saves enough.\n";
    }
}

}  // namespace strobe::diagnostics
