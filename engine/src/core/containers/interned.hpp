#pragma once

#include <cstdint>

#include "core/containers/slots.hpp"

namespace strobe::detail {

/// Values that are each stored once, however many use them. `Identity::of(value)` gives what tells them apart, and
/// `Identity::hash` takes that. The hash decides only the buckets, and so no index and no result.
template <class Value, class Identity>
class Interned {
public:
    explicit Interned(Memory& memory) : indices_(memory), values_(memory), entries_(memory), buckets_(memory) {}

    /// Counts one more use of `value`, and returns its index. `value` may be one of these.
    STROBE_NOINLINE Index acquire(const Value& value) {
        if (count() == buckets_.size()) add_buckets();
        const auto identity = Identity::of(value);
        const auto key = static_cast<std::uint32_t>(Identity::hash(identity));
        for (Index index = buckets_[bucket_of(key)]; index != no_index; index = entries_[index].next) {
            if (entries_[index].key != key || Identity::of(values_[index]) != identity) continue;
            ++entries_.edit(index).use_count;
            return index;
        }
        const Index index = indices_.acquire();
        values_.put(index, value);
        entries_.put(index, {key, no_index, 1});
        link(index);
        return index;
    }
    STROBE_NOINLINE void release(Index index) {
        STROBE_ASSERT(use_count(index) > 0);
        if (--entries_.edit(index).use_count > 0) return;
        Index* place = &buckets_.edit(bucket_of(entries_[index].key));
        while (*place != index) place = &entries_.edit(*place).next;
        *place = entries_[index].next;
        if constexpr (!std::is_trivially_destructible_v<Value>) values_.edit(index) = {};
        indices_.release(index);
    }
    /// Turns `index`, which may be `no_index`, to `value`.
    void replace(Index& index, const Value& value) {
        if (const Index old = std::exchange(index, acquire(value)); old != no_index) release(old);
    }

    const Value& operator[](Index index) const { return values_[index]; }
    [[nodiscard]] Index count() const { return indices_.count(); }
    [[nodiscard]] Index use_count(Index index) const { return entries_[index].use_count; }

private:
    struct Entry {
        std::uint32_t key;
        Index next;  ///< In the same bucket.
        Index use_count;
    };

    [[nodiscard]] Index bucket_of(std::uint32_t key) const { return key & (buckets_.size() - 1); }
    void link(Index index) {
        entries_.edit(index).next = std::exchange(buckets_.edit(bucket_of(entries_[index].key)), index);
    }
    void add_buckets() {
        const Index size = std::max(2 * buckets_.size(), Index{8});
        buckets_.clear();
        buckets_.put(size - 1, no_index);
        for (Index index = 0; index < indices_.end(); ++index) {
            if (use_count(index) > 0) link(index);
        }
    }

    FreeList indices_;
    Table<Value> values_;
    Table<Entry> entries_;
    Table<Index> buckets_;  ///< A power of two of them, and no fewer than there are values.
};

}  // namespace strobe::detail
