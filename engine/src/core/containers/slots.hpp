#pragma once

#include <cstdint>

#include "core/containers/table.hpp"

namespace strobe::detail {

/// Hands out indices, reusing the one released last.
class FreeList {
public:
    explicit FreeList(Memory& memory) : free_(memory) {}

    Index acquire() {
        if (free_.empty()) return end_++;
        const Index index = free_.back();
        free_.pop_back();
        return index;
    }
    void release(Index index) {
        STROBE_ASSERT(index < end_ && count() > 0);
        free_.push_back(index);
    }
    void clear() {
        free_.clear();
        end_ = 0;
    }
    /// For loading: `count` indices are in use, and `free` has the others below their end.
    void assign(Index count, std::span<const Index> free) {
        free_.assign(free);
        end_ = count + free_.size();
    }
    /// For when those in use have been renumbered from 0 without gaps.
    void close_gaps() {
        end_ = count();
        free_.shrink_to(0);
    }

    /// One past the highest index ever handed out.
    [[nodiscard]] Index end() const { return end_; }
    [[nodiscard]] Index count() const { return end_ - free_.size(); }
    [[nodiscard]] std::span<const Index> free() const { return free_; }

private:
    Table<Index> free_;
    Index end_ = 0;
};

/// Hands out the indices behind public ids. A slot's generation counts up, and is odd while the slot is in use.
class Slots {
public:
    /// `tag` is the world's, and is in each id.
    Slots(Memory& memory, std::uint32_t tag) : indices_(memory), generations_(memory), tag_(tag) {}

    Index acquire() {
        const Index index = indices_.acquire();
        generations_.put(index, index < generations_.size() ? generations_[index] + 1 : 1);
        return index;
    }
    void release(Index index) {
        STROBE_ASSERT(in_use(index));
        ++generations_.edit(index);
        indices_.release(index);
    }
    /// For loading.
    void assign(std::span<const std::uint32_t> generations, std::span<const Index> free, std::uint32_t tag) {
        generations_.assign(generations);
        indices_.assign(static_cast<Index>(generations.size() - free.size()), free);
        tag_ = tag;
    }

    [[nodiscard]] std::span<const std::uint32_t> generations() const { return generations_; }
    [[nodiscard]] std::uint32_t generation(Index index) const { return generations_[index]; }
    [[nodiscard]] bool in_use(Index index) const { return index < end() && generations_[index] % 2 == 1; }
    [[nodiscard]] bool holds(Index index, std::uint32_t generation) const {
        return in_use(index) && generations_[index] == generation;
    }
    template <class Id>
    [[nodiscard]] Id id_of(Index index) const {
        return {index, generations_[index], tag_};
    }
    template <class Id>
    [[nodiscard]] bool contains(Id id) const {
        return id.tag == tag_ && holds(id.index, id.generation);
    }
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (Index index = 0; index < end(); ++index) {
            if (in_use(index)) visit(index);
        }
    }
    [[nodiscard]] Index end() const { return indices_.end(); }
    [[nodiscard]] Index count() const { return indices_.count(); }
    /// The indices that will be handed out next, the last first.
    [[nodiscard]] std::span<const Index> free() const { return indices_.free(); }

private:
    FreeList indices_;
    Table<std::uint32_t> generations_;
    std::uint32_t tag_;
};

}  // namespace strobe::detail
