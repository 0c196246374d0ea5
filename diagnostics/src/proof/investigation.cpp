#include <strobe/diagnostics/detail/words.hpp>
#include <strobe/diagnostics/proof.hpp>
#include <strobe/diagnostics/spikes.hpp>

#include "baseline.hpp"
#include "changes.hpp"
#include "finding.hpp"
#include "why/report.hpp"

#include <algorithm>
#include <deque>
#include <numeric>

namespace strobe::diagnostics {

/// A queue of short tasks, each of which may add more.
class Investigation::Work {
public:
    Work() = default;
    Work(const Work&) = delete;
    Work& operator=(const Work&) = delete;
    virtual ~Work() = default;

    bool advance() {
        if (tasks_.empty()) return false;
        Task& task = tasks_.front();
        const bool is_finished = task.run();
        task.steps_left = std::max<std::int64_t>(task.steps_left - 1, 0);
        if (is_finished) tasks_.pop_front();
        ++steps_taken_;
        if (proof.finding != Finding::Pending) tasks_.clear();

        std::int64_t left = unplanned_steps_;
        for (const Task& waiting : tasks_) left += waiting.steps_left;
        progress =
            tasks_.empty()
                ? 1
                : std::max(progress, static_cast<float>(steps_taken_) / static_cast<float>(steps_taken_ + left + 1));
        return !tasks_.empty();
    }

    Proof proof;
    float progress = 0;

protected:
    /// `run` is called until it returns true, which takes about `steps` calls.
    void repeat(std::int64_t steps, std::function<bool()> run) { tasks_.push_back({steps, std::move(run)}); }
    void once(const std::function<void()>& run) {
        repeat(1, [run] {
            run();
            return true;
        });
    }

    std::int64_t unplanned_steps_ = 0;  ///< A guess at those of the tasks that are still to be added.

private:
    struct Task {
        std::int64_t steps_left;
        std::function<bool()> run;
    };

    std::deque<Task> tasks_;
    std::int64_t steps_taken_ = 0;
};

/// It finds the step, plays up to it and diagnoses it, and then runs it again and again with and without each change.
/// Places are `Replay::position`s.
template <int D>
class Investigation::WorkIn final : public Investigation::Work {
public:
    WorkIn(const Recording<D>& recording, ProofDef def)
        : def_(std::move(def)),
          runs_(std::clamp(def_.runs, 1, 100)),
          replay_(recording,
                  {.threads = std::clamp(def_.threads, 1, 64),
                   .on_error = [](const Error& /*error*/) {},  // A change leaves calls with nothing to act on.
                   .clock = def_.work_clock ? std::function([this] { return def_.work_clock(stats()); }) : nullptr,
                   .filter_call = [this](const ReplayedCall& call) { return filter(call); }}),
          evidence_{.mark = recording.mark()} {
        const std::optional<std::int64_t> marked =
            evidence_.mark ? recording.position_of(evidence_.mark->step_number) : std::nullopt;
        unplanned_steps_ = 3 * lead_steps;
        if (recording.step_count() == 0) {
            once([this] { give_up("The recording has no step."); });
        } else if (marked) {
            plan_diagnosis(*marked);
        } else if (evidence_.mark) {
            const std::string reason = joined("The recording ", recording.is_cut() ? "was cut short, and " : "",
                                              "lacks the marked step ", detail::count_text(evidence_.mark->step_number),
                                              ". Its last step is ", detail::count_text(recording.last_step()), '.');
            once([this, reason] { give_up(reason); });
        } else {
            plan_search(recording.step_count());
        }
    }

private:
    /// Enough to tell what is usual, and for an island to fall asleep.
    static constexpr auto lead_steps = static_cast<std::int64_t>(most_baseline_steps);

    struct Trial {
        std::unique_ptr<Change> change{};
        Snapshot<D> early_start{};  ///< At `warm_up_`, if the change starts early.
        /// The least of each part over the runs. All do the same work, and an interruption spoils only a part of one.
        std::optional<detail::ByPart<Duration>> times{};

        void add_run(const detail::ByPart<Duration>& run) {
            detail::ByPart<Duration>& least = times ? *times : times.emplace(run);
            for (std::size_t part = 0; part < run.size(); ++part) least[part] = std::min(least[part], run[part]);
        }
        [[nodiscard]] Duration time() const {
            return times ? std::accumulate(times->begin(), times->end(), Duration{}) : Duration{};
        }
    };

    World<D>& world() { return replay_.world(); }
    [[nodiscard]] const StepStats& stats() const { return replay_.world().stats(); }
    bool filter(const ReplayedCall& call) { return change_ == nullptr || apply_change(*change_, world(), call); }

    void give_up(const std::string& reason) {
        proof.finding = Finding::Unplayable;
        proof.report = reason + '\n';
    }
    void step(Change* change = nullptr) {
        change_ = change;
        if (!replay_.step()) give_up(replay_.error().message);
        change_ = nullptr;
    }

    void plan_search(std::int64_t step_count) {
        const auto spikes =
            std::make_shared<SpikeRecorder>(SpikeRecorderDef{.median_multiple = 2, .floor = {}, .max_spikes = 1});
        repeat(step_count, [this, spikes, step_count, worst = Duration(), target = step_count]() mutable {
            step();
            const Spike* spike = spikes->record(stats());
            if (spike != nullptr && spike->diagnosis.cause != Cause::HeldUp && spike->time - spike->limit > worst)
                std::tie(worst, target) = std::pair(spike->time - spike->limit, replay_.position());
            if (replay_.position() < step_count) return false;
            plan_diagnosis(target);
            return true;
        });
    }

    void plan_diagnosis(std::int64_t target) {
        target_ = target;
        // A restore leaves the caches cold, so each run begins a step early.
        warm_up_ = std::max<std::int64_t>(target - 2, 0);
        lead_ = std::max<std::int64_t>(warm_up_ - lead_steps, 0);
        unplanned_steps_ = 2 * lead_steps;
        repeat(std::min(lead_, 2 * lead_steps), [this] {
            if (replay_.position() != lead_ && !replay_.seek_position(lead_, 1)) give_up(replay_.error().message);
            return replay_.position() == lead_;
        });
        repeat(target_ - lead_, [this] { return lead_in(); });
        for (int run = 1; run < runs_; ++run) {
            once([this] {
                run_from(start_, ProfileLevel::Detail);
                if (physics_time(stats()) < physics_time(evidence_.quickest_run)) keep_run();
            });
        }
        once([this] { plan_trials(); });
    }

    /// Plays the next of the steps up to the target. Returns whether that was it.
    bool lead_in() {
        world().set_profile_level(ProfileLevel::Off);
        if (replay_.position() == lead_) world().save(early_start_);
        if (replay_.position() == warm_up_) world().save(start_);
        world().set_profile_level(ProfileLevel::Detail);
        step();
        history_.record(stats());
        if (replay_.position() < target_) return false;

        evidence_.first_run = stats();
        evidence_.usual = history_.usual_before(history_.newest()->serial);
        evidence_.first_difference = replay_.first_difference();
        keep_run();
        wakers_ = costs_.wakers;  // A restore forgets them.
        return true;
    }

    void keep_run() {
        evidence_.quickest_run = stats();
        costs_ = step_costs(world());
    }

    void run_from(const Snapshot<D>& start, ProfileLevel level, Change* change = nullptr) {
        replay_.resume(warm_up_, start);
        world().set_profile_level(level);
        for (std::int64_t place = warm_up_; place < target_; ++place) step(change);
    }

    void plan_trials() {
        unplanned_steps_ = 0;
        costs_.wakers = wakers_;
        diagnosis_ = diagnose(evidence_.quickest_run, evidence_.usual, costs_);
        trials_.emplace_back();
        if (evidence_.is_reproduced()) {
            for (Change& change :
                 changes_for(diagnosis_, evidence_.is_spike() ? evidence_.usual : std::nullopt, world()))
                trials_.push_back({std::make_unique<Change>(std::move(change))});
        }
        for (Trial& trial : trials_) {
            if (trial.change && trial.change->starts_early) plan_early_start(trial);
        }
        // In turn, so that a slow spell of the machine favours none.
        for (int run = 0; run < runs_; ++run) {
            for (Trial& trial : trials_) once([this, &trial] { measure(trial); });
        }
        once([this] { finish(); });
    }

    void plan_early_start(Trial& trial) {
        once([this] { replay_.resume(lead_, early_start_); });
        repeat(warm_up_ - lead_, [this, &trial] {
            if (replay_.position() == warm_up_) {
                world().save(trial.early_start);
                return true;
            }
            step(trial.change.get());
            return false;
        });
    }

    void measure(Trial& trial) {
        run_from(trial.early_start.empty() ? start_ : trial.early_start, ProfileLevel::Stages, trial.change.get());
        trial.add_run(detail::part_times(stats()));
    }

    void finish() {
        proof = {.step_number = evidence_.first_run.step_number,
                 .time = trials_.front().time(),
                 .usual = physics_time(evidence_.usual.value_or(StepStats{})),
                 .diagnosis = diagnosis_};
        for (const Trial& trial : trials_) {
            if (trial.change) proof.experiments.push_back({trial.change->words, trial.change->suspect, trial.time()});
        }
        conclude(proof, evidence_);
    }

    ProofDef def_;
    int runs_;
    Change* change_ = nullptr;
    Replay<D> replay_;

    std::int64_t lead_ = 0;
    std::int64_t warm_up_ = 0;
    std::int64_t target_ = 0;  ///< Just after the step.
    Snapshot<D> early_start_;  ///< At `lead_`.
    Snapshot<D> start_;        ///< At `warm_up_`.

    StepHistory history_;
    Evidence evidence_;
    StepCosts costs_;
    std::vector<WakerCost> wakers_;
    Diagnosis diagnosis_;
    std::deque<Trial> trials_;  ///< The first has no change.
};

Investigation::Investigation(const Recording2& recording, const ProofDef& def)
    : work_(std::make_unique<WorkIn<2>>(recording, def)) {}
Investigation::Investigation(const Recording3& recording, const ProofDef& def)
    : work_(std::make_unique<WorkIn<3>>(recording, def)) {}
Investigation::Investigation(Investigation&& other) noexcept = default;
Investigation& Investigation::operator=(Investigation&& other) noexcept = default;
Investigation::~Investigation() = default;

bool Investigation::advance() {
    return work_->advance();
}

float Investigation::progress() const {
    return work_->progress;
}

const Proof& Investigation::proof() const {
    return work_->proof;
}

namespace {

Proof complete(Investigation investigation) {
    while (investigation.advance()) {
    }
    return investigation.proof();
}

}  // namespace

Proof prove(const Recording2& recording, const ProofDef& def) {
    return complete(Investigation(recording, def));
}

Proof prove(const Recording3& recording, const ProofDef& def) {
    return complete(Investigation(recording, def));
}

}  // namespace strobe::diagnostics
