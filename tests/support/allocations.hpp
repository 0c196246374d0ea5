#pragma once

// Watching the global heap, and a resource that stands apart from it.

#include <cstddef>
#include <memory_resource>

namespace strobe::test {

/// The calls so far, on any thread, of `operator new`, and where `sees_malloc` of `malloc` and its kin.
std::size_t heap_allocations();
bool sees_malloc();

/// What this takes from the heap is left out of `heap_allocations`.
struct CountedResource final : std::pmr::memory_resource {
    void* do_allocate(std::size_t bytes, std::size_t alignment) override;
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    std::size_t allocations = 0;
    std::size_t bytes_in_use = 0;
};

}  // namespace strobe::test
