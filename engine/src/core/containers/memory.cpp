#include "core/containers/memory.hpp"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace strobe::detail {
namespace {

[[noreturn]] void run_out() {
    std::fputs("strobe: out of memory\n", stderr);
    std::abort();
}

// A block on the C heap is padded to a cache line, and the byte before it says by how much.

std::size_t padding_of(const void* block) {
    return static_cast<const unsigned char*>(block)[-1];
}
void* start_of(void* block) {
    return static_cast<unsigned char*>(block) - padding_of(block);
}

void* grow_on_heap(void* block, std::size_t new_bytes, std::size_t kept_bytes) {
    const std::size_t old_padding = block != nullptr ? padding_of(block) : 0;
    auto* start =
        static_cast<unsigned char*>(std::realloc(block != nullptr ? start_of(block) : nullptr, new_bytes + cache_line));
    if (start == nullptr) run_out();
    const std::size_t padding = cache_line - reinterpret_cast<std::uintptr_t>(start) % cache_line;
    if (padding != old_padding) std::memmove(start + padding, start + old_padding, kept_bytes);
    start[padding - 1] = static_cast<unsigned char>(padding);
    return start + padding;
}

// Sanitizers watch only the C heap. GCC and Clang tell of them in different ways.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define STROBE_IS_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define STROBE_IS_SANITIZED
#endif
#endif

#if defined(__linux__) && !defined(STROBE_IS_SANITIZED)

// The C heap remaps large blocks too, but once a program has freed one, it keeps blocks of up to that size among the
// small ones, and copies them as they grow. What they leave behind stays in the process.
constexpr std::size_t least_mapped = std::size_t{128} * 1024;

void release_to_system(void* block, std::size_t bytes) {
    if (bytes < least_mapped) {
        std::free(start_of(block));
    } else {
        munmap(block, bytes);
    }
}

void* grow_in_system(void* block, std::size_t old_bytes, std::size_t new_bytes, std::size_t kept_bytes) {
    if (new_bytes < least_mapped) return grow_on_heap(block, new_bytes, kept_bytes);
    const bool is_mapped = old_bytes >= least_mapped;
    void* grown = is_mapped ? mremap(block, old_bytes, new_bytes, MREMAP_MAYMOVE)
                            : mmap(nullptr, new_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (grown == MAP_FAILED) run_out();
    if (block != nullptr && !is_mapped) {
        std::memcpy(grown, block, kept_bytes);
        release_to_system(block, old_bytes);
    }
    return grown;
}

#else

void release_to_system(void* block, std::size_t /*bytes*/) {
    std::free(start_of(block));
}

void* grow_in_system(void* block, std::size_t /*old_bytes*/, std::size_t new_bytes, std::size_t kept_bytes) {
    return grow_on_heap(block, new_bytes, kept_bytes);
}

#endif

}  // namespace

void* Memory::grow(void* block, std::size_t old_bytes, std::size_t new_bytes, std::size_t kept_bytes) {
    const std::lock_guard lock(mutex_);
    bytes_in_use_ += new_bytes - old_bytes;
    ++allocation_count_;
    if (resource_ == nullptr) return grow_in_system(block, old_bytes, new_bytes, kept_bytes);

    void* grown = resource_->allocate(new_bytes, cache_line);
    if (block != nullptr) {
        std::memcpy(grown, block, kept_bytes);
        resource_->deallocate(block, old_bytes, cache_line);
    }
    return grown;
}

void Memory::release(void* block, std::size_t bytes) {
    const std::lock_guard lock(mutex_);
    bytes_in_use_ -= bytes;
    if (resource_ == nullptr) {
        release_to_system(block, bytes);
    } else {
        resource_->deallocate(block, bytes, cache_line);
    }
}

std::uint64_t Memory::new_version() {
    // Versions from different worlds meet in one snapshot. With no global counter to share, each world counts from a
    // random 63-bit start. Versions decide only what is copied, never a result.
    if (last_version_ == 0) {
        std::random_device device;
        last_version_ = std::uint64_t{device()} << 31U ^ device();
    }
    return ++last_version_;
}

}  // namespace strobe::detail
