#include "systems/systems.hpp"

namespace strobe::detail {

template <int D>
WorldState<D>::WorldState(Memory& memory, const Settings<D>& initial) : Systems<D>::FullState(memory, initial) {}

template <int D>
WorldState<D>& WorldState<D>::operator=(const WorldState& source) = default;

template <int D>
WorldState<D>::~WorldState() = default;

template struct WorldState<2>;
template struct WorldState<3>;

}  // namespace strobe::detail
