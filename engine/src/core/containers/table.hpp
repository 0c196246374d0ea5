#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <span>

#include "core/containers/array.hpp"

namespace strobe::detail {

/// An array of simulation state, as opposed to scratch space. Reading and writing are spelt differently, so that it
/// knows which of its blocks have changed, and assignment copies only the blocks that differ.
///
/// A block's version names its content: blocks of equal versions are equal, in whichever table. A write takes the
/// version away, and being copied gives a new one. A table that is never copied has none, and pays one comparison.
template <class T>
class Table {
public:
    explicit Table(Memory& memory) : rows_(memory), versions_(memory) {}
    Table(const Table&) = delete;

    /// `source` must not be in use on another thread, unless it has been copied since it last changed.
    STROBE_NOINLINE Table& operator=(const Table& source) {
        if (&source == this || (source.empty() && empty())) return *this;
        source.seal();
        resize_like(source);
        for (Index block = 0; block < source.versions_.size(); ++block) {
            if (std::exchange(versions_[block], source.versions_[block]) == source.versions_[block]) continue;
            const Index first = block * block_rows;
            copy_rows(source, first, std::min(block_rows, size() - first));
        }
        return *this;
    }

    [[nodiscard]] Index size() const { return rows_.size(); }
    [[nodiscard]] bool empty() const { return rows_.empty(); }
    [[nodiscard]] const T* data() const { return rows_.data(); }
    [[nodiscard]] const T* begin() const { return rows_.begin(); }
    [[nodiscard]] const T* end() const { return rows_.end(); }
    [[nodiscard]] const T& back() const { return rows_[size() - 1]; }
    const T& operator[](Index i) const { return rows_[i]; }

    /// Threads may edit different rows at once.
    T& edit(Index i) {
        if (i / block_rows < versions_.size()) {
            const std::atomic_ref<std::uint64_t> version(versions_[i / block_rows]);
            if (version.load(std::memory_order_relaxed) != no_version)
                version.store(no_version, std::memory_order_relaxed);
        }
        return rows_[i];
    }
    /// For kernels. If the table `is_versioned`, whoever hands this out also calls `edit` on each row that they write.
    T* data_for_kernels() { return rows_.data(); }
    [[nodiscard]] bool is_versioned() const { return !versions_.empty(); }

    /// Sets row `i`. Any rows missing before it are filled with the same value.
    void put(Index i, T value) {
        while (size() < i) push_back(value);
        if (i == size()) {
            push_back(std::move(value));
        } else {
            edit(i) = std::move(value);
        }
    }
    void push_back(T value) {
        forget_from(size());
        rows_.push_back(std::move(value));
    }
    void pop_back() {
        rows_.pop_back();
        forget_from(size());
    }
    /// New rows hold garbage, and take no physical memory until they are written.
    void resize_for_overwrite(Index size) {
        forget_from(std::min(size, rows_.size()));
        rows_.resize_for_overwrite(size);
    }
    void reserve(Index capacity) { rows_.reserve(capacity); }
    /// Drops the rows from `end` on, if there are any, and gives back all spare room.
    void shrink_to(Index end) {
        resize_for_overwrite(std::min(end, size()));
        rows_.shrink();
    }
    void clear() {
        rows_.clear();
        versions_.clear();
    }
    void assign(std::span<const T> rows) {
        clear();
        rows_.append(rows);
    }

private:
    static constexpr std::uint64_t no_version = 0;
    /// About 4 KB: small enough that a lone moving body costs little, and large enough that looking costs less.
    static constexpr Index block_rows = std::bit_floor(std::max(static_cast<Index>(4096 / sizeof(T)), Index{1}));
    /// Eigen's fixed-size types are plain numbers, though they declare copy constructors.
    static constexpr bool is_flat = std::is_trivially_destructible_v<T>;

    void forget_from(Index row) {
        if (row / block_rows < versions_.size()) versions_.resize_for_overwrite(row / block_rows);
    }
    void seal() const {
        const Index blocks = divide_up(size(), block_rows);
        versions_.grow_to(blocks, no_version);
        for (std::uint64_t& version : versions_) {
            if (version == no_version) version = rows_.memory().new_version();
        }
    }
    void resize_like(const Table& source) {
        if (size() != source.size()) forget_from(std::min(size(), source.size()));
        versions_.grow_to(source.versions_.size(), no_version);
        if constexpr (is_flat) {
            rows_.resize_for_overwrite(source.size());
        } else {
            while (size() > source.size()) rows_.pop_back();
            rows_.grow_to(source.size(), T{});
        }
    }
    void copy_rows(const Table& source, Index first, Index count) {
        if constexpr (is_flat) {
            std::memcpy(static_cast<void*>(&rows_[first]), &source[first], count * sizeof(T));
        } else {
            std::copy_n(&source[first], count, &rows_[first]);
        }
    }

    Array<T> rows_;
    mutable Array<std::uint64_t> versions_;  ///< Blocks past its end have none.
};

/// Working space that a piece of state keeps for itself. Assigning the state leaves it alone.
template <class T>
class Scratch : public Array<T> {
public:
    using Array<T>::Array;
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch& /*source*/) { return *this; }  // NOLINT(bugprone-unhandled-self-assignment)
};

/// A fixed number of tables.
template <class T>
class Tables : public Array<Table<T>> {
public:
    Tables(Memory& memory, Index count) : Array<Table<T>>(memory) {
        while (this->size() < count) this->emplace_back(memory);
    }
    Tables(const Tables&) = delete;
    Tables& operator=(const Tables& source) {  // NOLINT(bugprone-unhandled-self-assignment): each table handles it.
        std::copy(source.begin(), source.end(), this->begin());
        return *this;
    }
};

}  // namespace strobe::detail
