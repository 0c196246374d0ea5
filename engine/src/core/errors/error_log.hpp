#pragma once

#include <strobe/error.hpp>

#include <atomic>
#include <cstdint>
#include <functional>
#include <mutex>

namespace strobe::detail {

/// Counts a world's errors, and passes them to the game. Safe on many threads.
class ErrorLog {
public:
    ErrorLog(std::function<void(const Error&)> handler, std::recursive_mutex& mutex)
        : handler_(std::move(handler)), mutex_(mutex) {}

    void report(const Error& error);
    [[nodiscard]] std::uint64_t count() const { return count_; }
    /// Whether the game's handler is running. Errors that it causes are counted, but not handed back to it.
    [[nodiscard]] bool in_handler() const { return in_handler_; }

private:
    std::function<void(const Error&)> handler_;
    std::recursive_mutex& mutex_;
    std::atomic<std::uint64_t> count_{0};
    std::atomic<bool> in_handler_{false};
};

}  // namespace strobe::detail
