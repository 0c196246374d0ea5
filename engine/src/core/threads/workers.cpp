#include "core/threads/workers.hpp"

namespace strobe::detail {

Workers::Workers(int threads, Scheduler* scheduler, StepTimer& timer) : scheduler_(scheduler), timer_(timer) {
    set_threads(threads);
}

void Workers::set_threads(int threads) {
    if (threads == threads_) return;
    stop_threads();
    threads_ = threads;
    worker_count_ = can_have_threads ? static_cast<Index>(threads) : 1;
    // Threads beyond the cores would only take turns, and stall a stage whenever one is put aside holding a block.
    const int stated = scheduler_ != nullptr ? scheduler_->concurrency() : 0;
    const Index cores = stated > 0 ? static_cast<Index>(stated) : std::thread::hardware_concurrency();
    if (cores > 0) worker_count_ = std::min(worker_count_, cores);

    timer_.reserve_workers(worker_count_);
    board_ = worker_count_ > 1 ? std::make_shared<WorkBoard>(worker_count_) : nullptr;
    if (scheduler_ != nullptr) return;
    for (Index worker = 1; worker < worker_count_; ++worker) pool_.emplace_back([this] { serve(); });
}

void Workers::share_out(const WorkBoard::Loop& loop, Index blocks) {
    if (!summoned_) {
        summoned_ = true;
        board_->open();
        if (scheduler_ != nullptr) {
            for (Index worker = 1; worker < worker_count_; ++worker) scheduler_->submit(Job(board_));
        } else {
            ++summons_;
            summons_.notify_all();
        }
    }
    board_->run(loop, blocks, timer_);
}

void Workers::dismiss() {
    if (std::exchange(summoned_, false)) board_->close();
}

void Workers::serve() {
    for (std::uint32_t answered = summons_; !stopping_; answered = summons_) {
        board_->help();
        // A game that is catching up steps again at once, and waking a parked thread takes longer than this spin.
        for (Backoff backoff; summons_ == answered && !backoff.is_yielding();) backoff.pause();
        summons_.wait(answered);
    }
}

void Workers::stop_threads() {
    stopping_ = true;
    ++summons_;
    summons_.notify_all();
    for (std::thread& thread : pool_) thread.join();
    pool_.clear();
    stopping_ = false;
}

}  // namespace strobe::detail
