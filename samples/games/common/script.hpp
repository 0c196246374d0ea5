#pragma once

#include "games/common/time.hpp"

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace strobe::games {

/// Plays a game through the same `Input` as a person. It watches the game rather than counting steps, so it goes on
/// working when a level is tuned or the engine's results change.
template <class Input>
class Script {
public:
    using Condition = std::function<bool()>;
    using Action = std::function<Input()>;

    /// Adds a task: to play `action` in each step until `done`. The script fails if that takes too long.
    void play(std::string task, Action action, Condition done) {
        tasks_.push_back({std::move(task), std::move(action), std::move(done)});
    }
    /// Adds a check. The script fails unless `holds` when the task before it ends.
    void expect(std::string claim, Condition holds) { tasks_.push_back({std::move(claim), {}, std::move(holds)}); }
    /// Has `look` called when the task before it ends, to keep something for a later check.
    void note(const std::function<void()>& look) {
        const auto look_and_go_on = [look] {
            look();
            return true;
        };
        play(
            "take a note", [] { return Input{}; }, look_and_go_on);
    }

    /// The input for the next step. Empty once the script has ended or failed.
    [[nodiscard]] std::optional<Input> next() {
        for (; current_ < tasks_.size() && !failure_; ++current_, task_steps_ = 0) {
            const Task& task = tasks_[current_];
            if (task.done()) {
                if (!task.action) passed_.push_back(task.name);
            } else if (!task.action) {
                failure_ = "it is not true that " + task.name;
            } else if (seconds_of(++task_steps_) > patience_seconds) {
                failure_ = "it could not " + task.name;
            } else {
                return task.action();
            }
        }
        return std::nullopt;
    }

    /// The claims that have held so far.
    [[nodiscard]] const std::vector<std::string>& passed() const { return passed_; }
    [[nodiscard]] const std::optional<std::string>& failure() const { return failure_; }

private:
    struct Task {
        std::string name;
        Action action;  ///< Empty for a check.
        Condition done;
    };

    static constexpr float patience_seconds = 30;

    std::vector<Task> tasks_;
    std::size_t current_ = 0;
    int task_steps_ = 0;
    std::vector<std::string> passed_;
    std::optional<std::string> failure_;
};

}  // namespace strobe::games
