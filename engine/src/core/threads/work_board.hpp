#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <cstring>
#include <thread>
#include <type_traits>

#include "core/containers/array.hpp"
#include "core/timing/step_timer.hpp"
#include "core/tuning.hpp"

namespace strobe::detail {

/// Waits without sleeping: it spins at first, and then yields, in case the awaited thread needs this core.
class Backoff {
public:
    void pause();
    [[nodiscard]] int spins() const { return spins_; }
    [[nodiscard]] bool is_yielding() const { return spins_ >= tuning::idle_pauses; }

private:
    int spins_ = 0;
};

/// Where the stepping thread posts blocks of work, and helpers claim them.
///
/// Each worker gets the same share of every loop, so that a thread tends to meet the data it had before, and steals
/// from the others when it is done. A loop ends when its blocks are done, whoever did them: a helper that is late or
/// descheduled holds up nothing but a block that it has claimed.
class WorkBoard {
public:
    /// A function of `(block, worker)`. It is held by value, so that a helper finds all of it on one cache line.
    class Loop {
    public:
        Loop() = default;
        template <class Function>
        explicit Loop(const Function& function)
            : call_([](const void* held, Index block, Index worker) {
                  (*static_cast<const Function*>(held))(block, worker);
              }) {
            static_assert(sizeof(Function) <= sizeof(held_) && std::is_trivially_copyable_v<Function>);
            std::memcpy(held_.data(), &function, sizeof(Function));
        }
        void operator()(Index block, Index worker) const { call_(held_.data(), block, worker); }

    private:
        void (*call_)(const void* held, Index block, Index worker) = nullptr;
        alignas(std::uint64_t) std::array<std::byte, 5 * sizeof(std::uint64_t)> held_{};
    };

    explicit WorkBoard(Index worker_count) : worker_count_(worker_count) {}

    // For the stepping thread, which is worker 0.
    void open();
    void run(const Loop& loop, Index block_count, StepTimer& timer);
    void close() { open_.store(false, std::memory_order_relaxed); }

    /// For any other thread: takes the number of a free worker, and works until the board closes.
    void help();

private:
    /// Unclaimed blocks. The owner takes from the front and thieves from the back.
    struct alignas(4) Share {
        std::uint16_t front;
        std::uint16_t back;
    };
    struct alignas(cache_line) Worker {
        std::atomic<Share> share{Share{0, 0}};
        std::atomic<std::thread::id> holder{};  ///< No thread, while the worker is free.
    };

    /// Returns 0 if this thread cannot have one.
    Index claim_worker();
    /// Returns how many blocks it ran.
    Index drain(Index worker);

    std::array<Worker, tuning::max_threads> workers_;
    // These are read only by the holder of a claim, while they cannot change.
    alignas(cache_line) Loop loop_{};
    StepTimer* timer_ = nullptr;
    Stage stage_ = Stage::Other;
    alignas(cache_line) std::atomic<Index> helped_{0};
    alignas(cache_line) Index awaited_ = 0;
    alignas(cache_line) std::atomic<bool> open_{false};
    Index worker_count_;
};

}  // namespace strobe::detail
