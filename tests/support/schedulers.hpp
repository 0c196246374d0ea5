#pragma once

// Job systems, well-behaved and otherwise.

#include <strobe/scheduler.hpp>

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace strobe::test {

/// The concurrency by which a world takes every thread that it is asked for, even on a machine with few cores.
inline constexpr int unlimited = 64;

/// Runs jobs on as many threads as it is told, whatever the number of cores.
class ThreadScheduler final : public Scheduler {
public:
    explicit ThreadScheduler(int threads, int concurrency = unlimited) : concurrency_(concurrency) {
        for (int i = 0; i < threads; ++i) threads_.emplace_back([this] { serve(); });
    }
    ~ThreadScheduler() override {
        {
            const std::lock_guard lock(mutex_);
            stopping_ = true;
        }
        changed_.notify_all();
        for (std::thread& thread : threads_) thread.join();
    }

    void submit(Job job) override {
        const std::lock_guard lock(mutex_);
        jobs_.push_back(std::move(job));
        changed_.notify_one();
    }
    [[nodiscard]] int concurrency() const override { return concurrency_; }

private:
    void serve() {
        while (true) {
            std::unique_lock lock(mutex_);
            changed_.wait(lock, [&] { return stopping_ || !jobs_.empty(); });
            if (jobs_.empty()) return;
            const Job job = std::move(jobs_.front());
            jobs_.pop_front();
            lock.unlock();
            job();
        }
    }

    int concurrency_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Job> jobs_;
    bool stopping_ = false;
    std::vector<std::thread> threads_;
};

/// Hands each job to a function.
class FunctionScheduler final : public Scheduler {
public:
    explicit FunctionScheduler(std::function<void(Job)> on_submit) : on_submit_(std::move(on_submit)) {}
    void submit(Job job) override { on_submit_(std::move(job)); }
    [[nodiscard]] int concurrency() const override { return unlimited; }

private:
    std::function<void(Job)> on_submit_;
};

}  // namespace strobe::test
