#include "arena.hpp"

#include <strobe/c/base.h>

#include <cstring>
#include <new>

namespace strobe::c {
namespace {

/// A block's arena lies just before it.
constexpr std::size_t header_size = 16;
static_assert(sizeof(Arena) <= header_size);

}  // namespace

struct Arena::Node {
    Node* older;
    void* address;
    void (*destroy)(void*);
};

void Arena::adopt(void* address, void (*destroy)(void*)) {
    newest_ = new Node{newest_, address, destroy};
}

void Arena::release() {
    while (newest_ != nullptr) {
        const std::unique_ptr<Node> node(std::exchange(newest_, newest_->older));
        node->destroy(node->address);
    }
}

void* new_block(std::size_t size) {
    auto* start = static_cast<std::byte*>(::operator new(header_size + size));
    new (start) Arena(Arena::Lists::Copied);
    return std::memset(start + header_size, 0, size);
}

Arena& arena_of(void* block) {
    return *std::launder(reinterpret_cast<Arena*>(static_cast<std::byte*>(block) - header_size));
}

}  // namespace strobe::c

void strobe_free(void* result) {
    if (result == nullptr) return;
    strobe::c::Arena* arena = &strobe::c::arena_of(result);
    std::destroy_at(arena);
    ::operator delete(arena);
}
