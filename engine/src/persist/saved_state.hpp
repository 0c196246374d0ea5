#pragma once

#include "systems/systems.hpp"

namespace strobe::detail {

/// A state with memory of its own. State is assigned member by member, so none can be left out of a snapshot.
template <int D>
struct SavedState {
    explicit SavedState(std::pmr::memory_resource* resource)
        : memory(resource), state(memory, {Vector<D>::Zero(), 1, true, {}, 0, 1}) {}

    void assign(const WorldState<D>& source) {
        state = source;
        identity = memory.new_version();
    }

    Memory memory;
    WorldState<D> state;
    std::uint64_t identity = 0;  ///< By which a recorder knows what it has seen saved. Equal only for equal states.
};

}  // namespace strobe::detail
