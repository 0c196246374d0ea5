#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <mutex>

namespace strobe::detail {

/// A world's way to the game's memory resource. It counts, and lets one thread through at a time.
class Memory {
public:
    explicit Memory(std::pmr::memory_resource* resource) : resource_(resource) {}

    void* allocate(std::size_t bytes, std::size_t alignment) {
        const std::lock_guard lock(mutex_);
        bytes_in_use_ += bytes;
        ++allocation_count_;
        return resource_->allocate(bytes, alignment);
    }
    void deallocate(void* block, std::size_t bytes, std::size_t alignment) {
        const std::lock_guard lock(mutex_);
        bytes_in_use_ -= bytes;
        resource_->deallocate(block, bytes, alignment);
    }

    [[nodiscard]] std::pmr::memory_resource* resource() const { return resource_; }
    [[nodiscard]] std::size_t bytes_in_use() const { return bytes_in_use_; }
    [[nodiscard]] std::uint64_t allocation_count() const { return allocation_count_; }
    /// For `Table`. Never 0, and never the same twice.
    std::uint64_t new_version();
    /// The error handler runs under this too: the API promises that the two are never concurrent.
    std::recursive_mutex& mutex() { return mutex_; }

private:
    std::pmr::memory_resource* resource_;
    std::recursive_mutex mutex_;
    std::size_t bytes_in_use_ = 0;
    std::uint64_t allocation_count_ = 0;
    std::uint64_t last_version_ = 0;
};

}  // namespace strobe::detail
