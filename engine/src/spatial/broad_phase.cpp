#include "spatial/broad_phase.hpp"

#include "core/tuning.hpp"

namespace strobe::detail {

template <int D>
BroadPhase<D>::BroadPhase(Memory& memory)
    : layers_{LayerTree{Tree<D>(memory)}, LayerTree{Tree<D>(memory)}, LayerTree{Tree<D>(memory)}},
      layer_of_(memory),
      boxes_(memory),
      searched_boxes_(memory),
      moved_(memory),
      searchers_(memory) {}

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
    moved_.erase(proxy);
}

template <int D>
void BroadPhase<D>::set_layer(Index proxy, Layer layer) {
    this->layer(layer_of_[proxy]).tree.remove(proxy);
    layer_of_.edit(proxy) = layer;
    insert_leaf(proxy);
}

template <int D>
void BroadPhase<D>::teleport(Index proxy, const Aabb<D>& box) {
    boxes_.edit(proxy) = box;
    set_layer(proxy, layer_of_[proxy]);
    moved_.insert(proxy);
}

template <int D>
void BroadPhase<D>::move(Index proxy, const Aabb<D>& box) {
    STROBE_ASSERT(layer_of_[proxy] == Layer::Awake);
    boxes_.edit(proxy) = box;
    layer(Layer::Awake).tree.move(proxy, box);
    moved_.insert(proxy);
}

template <int D>
void BroadPhase<D>::rescan(Index proxy) {
    searched_boxes_.put(proxy, Aabb<D>::empty());
    moved_.insert(proxy);
}

template <int D>
void BroadPhase<D>::insert_leaf(Index proxy) {
    LayerTree& owner = layer(layer_of_[proxy]);
    owner.tree.insert(proxy, boxes_[proxy]);
    owner.wear += tuning::wear_of_insertion;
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
