#include "spatial/broad_phase.hpp"

#include "core/tuning.hpp"

namespace strobe::detail {

template <int D>
BroadPhase<D>::BroadPhase(Memory& memory)
    : layers_{LayerTree{Tree<D>(memory)}, LayerTree{Tree<D>(memory)}, LayerTree{Tree<D>(memory)}},
      layer_of_(memory),
      boxes_(memory),
      former_places_(memory),
      former_boxes_(memory),
      moved_(memory),
      searchers_(memory) {
    former_boxes_.put(nowhere, Aabb<D>::empty());
}

template <int D>
void BroadPhase<D>::add(Index proxy, const Aabb<D>& box, Layer layer) {
    layer_of_.put(proxy, layer);
    boxes_.put(proxy, box);
    insert_leaf(proxy);
    rescan(proxy);
}

template <int D>
void BroadPhase<D>::remove(Index proxy) {
    layer(layer_of_[proxy]).tree.remove(proxy);
    forget_move(proxy);
}

template <int D>
void BroadPhase<D>::set_layer(Index proxy, Layer layer) {
    this->layer(layer_of_[proxy]).tree.remove(proxy);
    layer_of_.edit(proxy) = layer;
    insert_leaf(proxy);
}

template <int D>
void BroadPhase<D>::teleport(Index proxy, const Aabb<D>& box) {
    note_move(proxy, std::exchange(boxes_.edit(proxy), box));
    set_layer(proxy, layer_of_[proxy]);
}

template <int D>
void BroadPhase<D>::move(Index proxy, const Aabb<D>& box) {
    STROBE_ASSERT(layer_of_[proxy] == Layer::Awake);
    note_move(proxy, std::exchange(boxes_.edit(proxy), box));
    layer(Layer::Awake).tree.move(proxy, box);
}

template <int D>
void BroadPhase<D>::note_move(Index proxy, const Aabb<D>& former) {
    if (has_moved(proxy)) return;
    former_places_.edit(proxy) = former_boxes_.size();
    former_boxes_.push_back(former);
    moved_.insert(proxy);
}

template <int D>
void BroadPhase<D>::set_last_search(Index proxy, const Aabb<D>& searched, bool has_moved) {
    forget_move(proxy);
    if (has_moved) searched.low[0] > searched.high[0] ? rescan(proxy) : note_move(proxy, searched);
}

template <int D>
void BroadPhase<D>::rescan(Index proxy) {
    former_places_.put(proxy, nowhere);
    moved_.insert(proxy);
}

template <int D>
void BroadPhase<D>::insert_leaf(Index proxy) {
    LayerTree& owner = layer(layer_of_[proxy]);
    owner.awaits_bulk_build = owner.awaits_bulk_build || bulk_size_ > owner.tree.size();
    if (owner.awaits_bulk_build) return owner.tree.insert_at_rebuild(proxy, boxes_[proxy]);
    owner.tree.insert(proxy, boxes_[proxy]);
    owner.wear += tuning::wear_of_insertion;
}

template <int D>
void BroadPhase<D>::end_bulk() {
    bulk_size_ = 0;
    for (LayerTree& each : layers_) {
        if (!std::exchange(each.awaits_bulk_build, false)) continue;
        each.tree.rebuild();
        each.wear = 0;
    }
}

template <int D>
bool BroadPhase<D>::rebuild_if_worn(Layer which) {
    LayerTree& owner = layer(which);
    if (owner.wear <= tuning::wear_limit * owner.tree.size()) return false;
    owner.tree.rebuild();
    owner.wear = 0;
    return true;
}

template class BroadPhase<2>;
template class BroadPhase<3>;

}  // namespace strobe::detail
