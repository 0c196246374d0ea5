#pragma once

/// @file
/// Running a world's work on the game's own job system.

#include <strobe/export.hpp>

#include <memory>
#include <utility>

namespace strobe {

namespace detail {
class WorkBoard;
class Workers;
}  // namespace detail

/// An offer to help with a step. It may be run on any thread, late, or never, even after its world is gone.
class STROBE_API Job {
public:
    /// A job that does nothing.
    Job() = default;

    /// Works until the step under way ends. Returns at once if there is none, or if it has all the help it can use.
    void operator()() const;

private:
    friend class detail::Workers;
    explicit Job(std::shared_ptr<detail::WorkBoard> board) : board_(std::move(board)) {}

    std::shared_ptr<detail::WorkBoard> board_;
};

/// The game's job system. The thread that calls `step` works too and can finish alone, so it never waits for a job to
/// start.
class Scheduler {
public:
    virtual ~Scheduler() = default;

    /// Queues `job` for another thread. Each `step` or `cast_rays` calls it at most `WorldDef::threads - 1` times.
    virtual void submit(Job job) = 0;
    /// How many threads can run at once, the one that calls `step` included. A world uses no more than this. 0, the
    /// default, means the machine's cores. It is asked when the world's `threads` is set.
    [[nodiscard]] virtual int concurrency() const { return 0; }
};

}  // namespace strobe
