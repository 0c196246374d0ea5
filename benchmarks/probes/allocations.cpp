// Counts allocations by replacing `operator new`. The forms for arrays and `nothrow` call these.

#include "probes/probes.hpp"

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::int64_t> allocations{0};

void* counted(void* memory) {
    if (memory == nullptr) std::abort();
    allocations.fetch_add(1, std::memory_order_relaxed);
    return memory;
}

}  // namespace

namespace strobe::bench {

std::int64_t allocation_count() {
    return allocations.load(std::memory_order_relaxed);
}

}  // namespace strobe::bench

void* operator new(std::size_t size) {
    return counted(std::malloc(size > 0 ? size : 1));
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

void* operator new(std::size_t size, std::align_val_t alignment) {
    const auto unit = static_cast<std::size_t>(alignment);
#ifdef _WIN32
    return counted(_aligned_malloc(size + 1, unit));
#else
    return counted(std::aligned_alloc(unit, (size / unit + 1) * unit));
#endif
}

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
#ifdef _WIN32
    _aligned_free(memory);
#else
    std::free(memory);
#endif
}

void operator delete(void* memory, std::size_t /*size*/, std::align_val_t alignment) noexcept {
    operator delete(memory, alignment);
}
