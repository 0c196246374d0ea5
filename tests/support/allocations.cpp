#include "support/allocations.hpp"

#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::size_t> allocation_total = 0;
thread_local bool is_in_resource = false;

void note_allocation() {
    if (!is_in_resource) ++allocation_total;
}

}  // namespace

// Not inlined, or GCC pairs the `malloc` and `free` inside with the callers' `delete` and `new`, and warns.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    note_allocation();
    return std::malloc(size + 1);
}
void* operator new(std::size_t size) {
    if (void* block = operator new(size, std::nothrow)) return block;
    throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* block) noexcept {
    std::free(block);
}
void operator delete(void* block, std::size_t /*size*/) noexcept {
    operator delete(block);
}

#ifdef STROBE_WATCH_MALLOC
// glibc lets a program replace these, and gives its own under other names. The aligned `operator new` ends up here too.
// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
extern "C" {
void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* block, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);

void* malloc(std::size_t size) noexcept {
    note_allocation();
    return __libc_malloc(size);
}
void* calloc(std::size_t count, std::size_t size) noexcept {
    note_allocation();
    return __libc_calloc(count, size);
}
void* realloc(void* block, std::size_t size) noexcept {
    note_allocation();
    return __libc_realloc(block, size);
}
void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
    note_allocation();
    return __libc_memalign(alignment, size);
}
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
#endif

namespace strobe::test {

std::size_t heap_allocations() {
    return allocation_total;
}

bool sees_malloc() {
#ifdef STROBE_WATCH_MALLOC
    return true;
#else
    return false;
#endif
}

void* CountedResource::do_allocate(std::size_t bytes, std::size_t alignment) {
    ++allocations;
    bytes_in_use += bytes;
    is_in_resource = true;
    void* block = std::pmr::new_delete_resource()->allocate(bytes, alignment);
    is_in_resource = false;
    return block;
}

void CountedResource::do_deallocate(void* block, std::size_t bytes, std::size_t alignment) {
    bytes_in_use -= bytes;
    std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
}

}  // namespace strobe::test
