#pragma once

#include <cstdint>

#include "core/containers/slots.hpp"
#include "shapes/shape.hpp"

namespace strobe::detail {

/// The shapes that colliders use, each stored once however many use it. It keeps alive what their geometry points to.
template <int D>
class Assets {
public:
    explicit Assets(Memory& memory) : indices_(memory), shapes_(memory), entries_(memory), buckets_(memory) {}

    /// Counts one more use of `shape`, and returns its index. `shape` may be one of these.
    Index acquire(const Shape<D>& shape);
    void release(Index asset);

    const Shape<D>& operator[](Index asset) const { return shapes_[asset]; }
    [[nodiscard]] Index count() const { return indices_.count(); }
    [[nodiscard]] Index use_count(Index asset) const { return entries_[asset].use_count; }

private:
    struct Entry {
        std::uint32_t key;
        Index next;  ///< In the same bucket.
        Index use_count;
    };

    [[nodiscard]] Index bucket_of(std::uint32_t key) const { return key & (buckets_.size() - 1); }
    void link(Index asset);
    void add_buckets();

    FreeList indices_;
    Table<Shape<D>> shapes_;
    Table<Entry> entries_;
    Table<Index> buckets_;  ///< A power of two of them, and no fewer than there are shapes.
};

}  // namespace strobe::detail
