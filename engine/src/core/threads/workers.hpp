#pragma once

#include <strobe/scheduler.hpp>

#include <algorithm>
#include <atomic>
#include <functional>
#include <memory>
#include <thread>
#include <vector>

#include "core/containers/array.hpp"
#include "core/threads/lockstep.hpp"
#include "core/threads/work_board.hpp"
#include "core/timing/step_timer.hpp"
#include "core/tuning.hpp"

namespace strobe::detail {

/// A build that can have no threads leaves out the code that divides work, which a page would have to download.
#if defined(__wasm__) && !defined(__EMSCRIPTEN_PTHREADS__)
inline constexpr bool can_have_threads = false;
#else
inline constexpr bool can_have_threads = true;
#endif

/// Part of a loop: items `begin` to `end`, of which it is block `number`.
struct Block {
    Index number;
    Index begin;
    Index end;
    Index worker = 0;  ///< No two threads have the same at once. The stepping thread has 0.
};

/// Runs loops on a world's threads: its own, or the game's scheduler's.
class Workers {
public:
    Workers(int threads, Scheduler* scheduler, StepTimer& timer);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers() { stop_threads(); }

    [[nodiscard]] int threads() const { return threads_; }
    void set_threads(int threads);
    [[nodiscard]] Index worker_count() const { return can_have_threads ? worker_count_ : 1; }
    /// No loop has more blocks than this.
    [[nodiscard]] Index max_blocks() const {
        return worker_count() == 1 ? 1 : worker_count_ * tuning::blocks_per_worker;
    }

    /// Calls `work(Block)` to cover `count` items. `grain` is the fewest that are worth handing to another thread. The
    /// first loop that is shared out calls the helpers, and they stay until `dismiss`.
    template <class Work>
    void for_blocks(Index count, Index grain, const Work& work) {
        const Index blocks = std::min(count / grain, max_blocks());
        if (blocks < 2) {
            if (count > 0) work(Block{0, 0, count});
            return;
        }
        const auto share_out_by = [&](const auto& call) {
            share_out(WorkBoard::Loop([call, count, blocks](Index block, Index worker) {
                          const auto boundary = [&](Index b) {
                              return static_cast<Index>(std::uint64_t{count} * b / blocks);
                          };
                          call(Block{block, boundary(block), boundary(block + 1), worker});
                      }),
                      blocks);
        };
        if constexpr (sizeof(Work) <= 4 * sizeof(void*) && std::is_trivially_copyable_v<Work>) {
            share_out_by(work);
        } else {
            share_out_by(std::cref(work));
        }
    }

    /// Calls `work(Lockstep::Member&)` on each thread that takes any of the parts. There are no more parts than
    /// workers.
    template <class Work>
    void in_lockstep(Index parts, const Work& work) {
        for_blocks(parts, 1, [this, series = lockstep_.begin(parts), &work](const Block& block) {
            Lockstep::Member member(lockstep_, series, timer_.of_worker(block.worker));
            if (member.join(block.number)) work(member);
        });
    }

    void dismiss();

private:
    void share_out(const WorkBoard::Loop& loop, Index blocks);
    void serve();
    void stop_threads();

    Scheduler* scheduler_;
    StepTimer& timer_;
    int threads_ = 1;
    Index worker_count_ = 1;
    bool summoned_ = false;
    /// On the global heap, because a job that runs late may keep it after the world's memory is gone.
    std::shared_ptr<WorkBoard> board_;
    Lockstep lockstep_;
    std::vector<std::thread> pool_;
    std::atomic<std::uint32_t> summons_{0};
    std::atomic<bool> stopping_{false};
};

/// What the blocks of a loop found. Reading it back in block order gives the order of a serial loop, however the loop
/// was divided.
template <class T>
class BlockOutput {
public:
    explicit BlockOutput(Memory& memory) : lists_(memory) {}

    void reset(const Workers& workers) {
        while (lists_.size() < workers.max_blocks()) lists_.emplace_back(lists_.memory());
        clear();
    }
    void clear() {
        for (List& list : lists_) list.clear();
    }
    void renew() {
        for (List& list : lists_) list.renew();
    }
    Array<T>& operator[](const Block& block) { return lists_[block.number]; }
    [[nodiscard]] const Array<T>& of_block(Index number) const { return lists_[number]; }

    template <class Visit>
    void for_each(const Visit& visit) const {
        for (const List& list : lists_) {
            for (const T& item : list) visit(item);
        }
    }
    /// Also calls `prefetch_item(item)` on each, some items before its turn, to ask for the memory that `visit` will
    /// need.
    template <class Prefetch, class Visit>
    void for_each_prefetched(const Prefetch& prefetch_item, const Visit& visit) const {
        constexpr Index distance = 8;
        for (const List& list : lists_) {
            for (Index i = 0; i < list.size() + distance && !list.empty(); ++i) {
                if (i < list.size()) prefetch_item(list[i]);
                if (i >= distance) visit(list[i - distance]);
            }
        }
    }
    [[nodiscard]] Index size() const {
        Index total = 0;
        for (const List& list : lists_) total += list.size();
        return total;
    }
    void append_to(Array<T>& all) const {
        for (const List& list : lists_) all.append(list);
    }

private:
    struct alignas(cache_line) List : Array<T> {
        using Array<T>::Array;
    };
    Array<List> lists_;
};

}  // namespace strobe::detail
