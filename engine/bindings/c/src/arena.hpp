#pragma once

#include <cstddef>
#include <memory>
#include <utility>

namespace strobe::c {

/// Owns what a converted value points to. It allocates nothing until it is used.
class Arena {
public:
    /// Whether a list whose items need no converting is copied too, so that it outlasts its source.
    enum class Lists : bool { Borrowed, Copied };

    explicit Arena(Lists lists = Lists::Borrowed) : lists_(lists) {}
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;
    ~Arena() {
        if (newest_ != nullptr) release();
    }

    [[nodiscard]] bool borrows() const { return lists_ == Lists::Borrowed; }

    template <class T>
    T& keep(T value) {
        T* kept = new T(std::move(value));
        adopt(kept, [](void* address) { delete static_cast<T*>(address); });
        return *kept;
    }

    /// Value-initialised.
    template <class T>
    T* array(std::size_t count) {
        if (count == 0) return nullptr;
        T* items = new T[count]();
        adopt(static_cast<void*>(items), [](void* address) { delete[] static_cast<T*>(address); });
        return items;
    }

private:
    struct Node;

    void adopt(void* address, void (*destroy)(void*));
    void release();

    Node* newest_ = nullptr;
    Lists lists_;
};

/// Zeroed memory for `strobe_free`, which also frees its arena.
void* new_block(std::size_t size);
Arena& arena_of(void* block);

}  // namespace strobe::c
