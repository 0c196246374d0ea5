#include "state/assets.hpp"

#include "core/hasher.hpp"

namespace strobe::detail {
namespace {

/// Built shapes are told apart by their addresses. Those decide only the buckets, and so no index and no result.
template <int D>
std::uint32_t key_of(const Geometry<D>& geometry) {
    Hasher hasher;
    hasher.add(digest_of(geometry));
    hasher.add(reinterpret_cast<std::uintptr_t>(geometry.shared));
    return static_cast<std::uint32_t>(hasher.value());
}

}  // namespace

template <int D>
Index Assets<D>::acquire(const Shape<D>& shape) {
    if (count() == buckets_.size()) add_buckets();
    const Geometry<D> geometry = make_geometry(shape);
    const std::uint32_t key = key_of(geometry);
    for (Index asset = buckets_[bucket_of(key)]; asset != no_index; asset = entries_[asset].next) {
        if (entries_[asset].key != key || make_geometry(shapes_[asset]) != geometry) continue;
        ++entries_.edit(asset).use_count;
        return asset;
    }
    const Index asset = indices_.acquire();
    shapes_.put(asset, shape);
    entries_.put(asset, {key, no_index, 1});
    link(asset);
    return asset;
}

template <int D>
void Assets<D>::release(Index asset) {
    STROBE_ASSERT(use_count(asset) > 0);
    if (--entries_.edit(asset).use_count > 0) return;
    Index* place = &buckets_.edit(bucket_of(entries_[asset].key));
    while (*place != asset) place = &entries_.edit(*place).next;
    *place = entries_[asset].next;
    shapes_.edit(asset) = {};
    indices_.release(asset);
}

template <int D>
void Assets<D>::link(Index asset) {
    entries_.edit(asset).next = std::exchange(buckets_.edit(bucket_of(entries_[asset].key)), asset);
}

template <int D>
void Assets<D>::add_buckets() {
    const Index size = std::max(2 * buckets_.size(), Index{8});
    buckets_.clear();
    buckets_.put(size - 1, no_index);
    for (Index asset = 0; asset < indices_.end(); ++asset) {
        if (use_count(asset) > 0) link(asset);
    }
}

template class Assets<2>;
template class Assets<3>;

}  // namespace strobe::detail
