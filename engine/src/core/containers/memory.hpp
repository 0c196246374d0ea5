#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <mutex>

#include "core/compiler.hpp"

namespace strobe::detail {

/// A world's way to the game's memory resource. It counts, and lets one thread through at a time.
///
/// With no resource it uses the C heap or the system, which remap a large block to grow it. That spares the copy, the
/// moment of holding both, and the outgrown blocks that would stay in the process: a tenth of a world's peak memory.
class Memory {
public:
    explicit Memory(std::pmr::memory_resource* resource) : resource_(resource) {}

    /// Returns a block of `new_bytes` that starts on a cache line, with the first `kept_bytes` of `block`, which may be
    /// null and is released.
    void* grow(void* block, std::size_t old_bytes, std::size_t new_bytes, std::size_t kept_bytes);
    void release(void* block, std::size_t bytes);

    /// For the object that owns this.
    [[nodiscard]] std::pmr::memory_resource* resource() const { return or_heap(resource_); }
    static std::pmr::memory_resource* or_heap(std::pmr::memory_resource* resource) {
        return resource != nullptr ? resource : std::pmr::new_delete_resource();
    }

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
