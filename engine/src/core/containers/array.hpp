#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

#include "core/compiler.hpp"
#include "core/containers/memory.hpp"
#include "core/errors/assert.hpp"
#include "core/index.hpp"

namespace strobe::detail {

/// A growing array that starts on a cache line. Unlike `std::vector`, it moves its elements as bytes, so none may point
/// into itself, and it can grow without writing to the new ones, which the solver's megabytes of scratch space need.
template <class T>
class Array {
public:
    explicit Array(Memory& memory) : memory_(&memory) {}
    Array(const Array&) = delete;
    Array& operator=(const Array&) = delete;
    ~Array() {
        clear();
        if (data_ != nullptr) memory_->release(data_, capacity_ * sizeof(T));
    }

    [[nodiscard]] Index size() const { return size_; }
    [[nodiscard]] Index capacity() const { return capacity_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    T* data() { return data_; }
    [[nodiscard]] const T* data() const { return data_; }
    T* begin() { return data_; }
    T* end() { return data_ + size_; }
    [[nodiscard]] const T* begin() const { return data_; }
    [[nodiscard]] const T* end() const { return data_ + size_; }
    // A sanitizer cannot see an overrun that stays within the capacity.
    T& operator[](Index i) {
        STROBE_ASSERT(i < size_);
        return data_[i];
    }
    const T& operator[](Index i) const {
        STROBE_ASSERT(i < size_);
        return data_[i];
    }
    T& back() { return (*this)[size_ - 1]; }
    [[nodiscard]] Memory& memory() const { return *memory_; }

    /// The arguments must not refer into this array.
    template <class... Arguments>
    T& emplace_back(Arguments&&... arguments) {
        reserve(size_ + 1);
        return *std::construct_at(data_ + size_++, std::forward<Arguments>(arguments)...);
    }
    void push_back(T value) { emplace_back(std::move(value)); }
    /// Returns the first of `count` new elements, which hold garbage.
    T* extend(Index count) {
        resize_for_overwrite(size_ + count);
        return end() - count;
    }
    /// `items` must not be in this array.
    void append(std::span<const T> items) { std::ranges::copy(items, extend(static_cast<Index>(items.size()))); }
    void pop_back() {
        std::destroy_at(&back());
        --size_;
    }
    void clear() {
        std::destroy_n(data_, size_);
        size_ = 0;
    }

    /// Appends copies of `value` until there are at least `size` elements.
    void grow_to(Index size, const T& value) {
        reserve(size);
        for (; size_ < size; ++size_) std::construct_at(data_ + size_, value);
    }
    /// New elements hold garbage.
    void resize_for_overwrite(Index size) {
        static_assert(std::is_trivially_destructible_v<T>);
        reserve(size);
        size_ = size;
    }
    void reserve(Index capacity) {
        if (capacity > capacity_) reallocate(capacity);
    }
    /// Gives back the room beyond the elements.
    STROBE_NOINLINE void shrink() {
        if (capacity_ == size_) return;
        void* kept = size_ > 0 ? memory_->grow(nullptr, 0, size_ * sizeof(T), 0) : nullptr;
        if (kept != nullptr) std::memcpy(kept, static_cast<const void*>(data_), size_ * sizeof(T));
        memory_->release(data_, capacity_ * sizeof(T));
        data_ = static_cast<T*>(kept);
        capacity_ = size_;
    }
    /// Empties it, and swaps its room for as much that has not been written to, which takes no physical memory.
    void renew() {
        const Index capacity = capacity_;
        clear();
        shrink();
        reserve(capacity / 2);  // That doubles it.
    }

private:
    STROBE_NOINLINE void reallocate(Index needed) {
        // The spare room also keeps a count that wavers around its peak from allocating again.
        STROBE_ASSERT(needed <= no_index / 2);
        const Index capacity = std::max(2 * needed, Index{8});
        data_ = static_cast<T*>(memory_->grow(data_, capacity_ * sizeof(T), capacity * sizeof(T), size_ * sizeof(T)));
        capacity_ = capacity;
    }

    T* data_ = nullptr;
    Index size_ = 0;
    Index capacity_ = 0;
    Memory* memory_;
};

}  // namespace strobe::detail
