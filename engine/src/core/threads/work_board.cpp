#include "core/threads/work_board.hpp"

#include <strobe/scheduler.hpp>

#include <algorithm>

#if defined(__x86_64__) || defined(_M_X64)
#include <emmintrin.h>
#endif

#include "core/float_mode.hpp"

namespace strobe {
namespace detail {

void Backoff::pause() {
    if (is_yielding()) {
        std::this_thread::yield();
        return;
    }
    ++spins_;
#if defined(__x86_64__) || defined(_M_X64)
    _mm_pause();
#elif !defined(__wasm__)
    asm volatile("isb");
#endif
}

void WorkBoard::open() {
    workers_[0].holder.store(std::this_thread::get_id(), std::memory_order_relaxed);
    open_.store(true, std::memory_order_release);
}

void WorkBoard::run(const Loop& loop, Index block_count, StepTimer& timer) {
    loop_ = loop;
    timer_ = &timer;
    stage_ = timer.of_worker(0).stage();
    const auto boundary = [&](Index worker) {
        // Helpers take the lowest numbers, and one with no share of its own does not look at the others'.
        return static_cast<std::uint16_t>(
            std::max(divide_up(block_count * worker, worker_count_), std::min(worker, block_count)));
    };
    for (Index worker = 0; worker < worker_count_; ++worker) {
        workers_[worker].share.store({boundary(worker), boundary(worker + 1)}, std::memory_order_release);
    }

    awaited_ += block_count - drain(0);
    const auto is_done = [&] { return helped_.load(std::memory_order_acquire) == awaited_; };
    if (is_done()) return;
    timer.enter(Stage::Wait);
    for (Backoff backoff; !is_done();) backoff.pause();
    timer.enter(stage_);
}

Index WorkBoard::drain(Index worker) {
    Index done = 0;
    for (Index offset = 0; offset < worker_count_; ++offset) {
        const bool is_own = offset == 0;
        std::atomic<Share>& shared = workers_[(worker + offset) % worker_count_].share;
        for (Share share = shared.load(std::memory_order_relaxed); share.front < share.back;) {
            Share rest = share;
            const Index block = is_own ? rest.front++ : --rest.back;
            if (!shared.compare_exchange_weak(share, rest, std::memory_order_acquire, std::memory_order_relaxed))
                continue;
            if (done == 0 && worker > 0) timer_->of_worker(worker).enter(stage_);
            loop_(block, worker);
            ++done;
            share = shared.load(std::memory_order_relaxed);
        }
    }
    if (done > 0 && worker > 0) timer_->of_worker(worker).leave();
    return done;
}

Index WorkBoard::claim_worker() {
    // A job system may run a job inside `submit`, or inside a callback that waits. There, on a thread that is already
    // part of the step, waiting for the step to end would never end.
    const std::thread::id self = std::this_thread::get_id();
    for (Index worker = 0; worker < worker_count_; ++worker) {
        if (workers_[worker].holder.load(std::memory_order_relaxed) == self) return 0;
    }
    for (Index worker = 1; worker < worker_count_; ++worker) {
        std::thread::id nobody;
        if (workers_[worker].holder.compare_exchange_strong(nobody, self, std::memory_order_acquire)) return worker;
    }
    return 0;
}

void WorkBoard::help() {
    if (!open_.load(std::memory_order_acquire)) return;
    const Index worker = claim_worker();
    if (worker == 0) return;

    const FloatMode mode;
    for (Backoff backoff; open_.load(std::memory_order_relaxed);) {
        const Share share = workers_[worker].share.load(std::memory_order_relaxed);
        if (share.front < share.back) {
            prefetch(&loop_);
            helped_.fetch_add(drain(worker), std::memory_order_release);
            backoff = {};
        } else {
            backoff.pause();
        }
    }
    workers_[worker].holder.store({}, std::memory_order_release);
}

}  // namespace detail

void Job::operator()() const {
    if (board_) board_->help();
}

}  // namespace strobe
