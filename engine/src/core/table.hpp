#pragma once

#include <span>

#include "core/array.hpp"

namespace strobe::detail {

/// An array of simulation state, as opposed to scratch space. Reading and writing are spelt differently, so that every
/// write can be seen.
template <class T>
class Table {
public:
    explicit Table(Memory& memory) : rows_(memory) {}

    [[nodiscard]] Index size() const { return rows_.size(); }
    [[nodiscard]] bool empty() const { return rows_.empty(); }
    [[nodiscard]] const T* data() const { return rows_.data(); }
    [[nodiscard]] const T* begin() const { return rows_.begin(); }
    [[nodiscard]] const T* end() const { return rows_.end(); }
    [[nodiscard]] const T& back() const { return rows_[size() - 1]; }
    const T& operator[](Index i) const { return rows_[i]; }

    /// Threads may edit different rows at once.
    T& edit(Index i) { return rows_[i]; }
    /// For kernels. Whoever hands this out also calls `edit` on each row that they may write.
    T* data_for_kernels() { return rows_.data(); }

    /// Sets row `i`. Any rows missing before it are filled with the same value.
    void put(Index i, T value) {
        while (size() < i) push_back(value);
        if (i == size()) {
            push_back(std::move(value));
        } else {
            edit(i) = std::move(value);
        }
    }
    void push_back(T value) { rows_.push_back(std::move(value)); }
    void pop_back() { rows_.pop_back(); }
    /// New rows hold garbage, and take no physical memory until they are written.
    void resize_for_overwrite(Index size) { rows_.resize_for_overwrite(size); }
    void reserve(Index capacity) { rows_.reserve(capacity); }
    void clear() { rows_.clear(); }

private:
    Array<T> rows_;
};

}  // namespace strobe::detail
