#pragma once

#include "systems/character/character_system.hpp"
#include "systems/fluid/fluid_system.hpp"
#include "systems/ragdoll/ragdoll_system.hpp"
#include "systems/vehicle/vehicle_system.hpp"

namespace strobe::detail {

template <int D, class... All>
class SystemList : private All... {
public:
    /// Everything that decides a world's future. A snapshot is another of these, assigned from it.
    struct FullState : State<D>, All::Tables... {
        FullState(Memory& memory, const Settings<D>& initial)
            : State<D>(memory, initial), All::Tables(memory, initial.tag)... {}

        using State<D>::contains;
        using All::Tables::contains...;

        /// Calls `visit(tables)` with those of each system that has any.
        template <class Visit>
        void for_each_system(const Visit& visit) const {
            const auto visit_one = [&]<class Tables>(const Tables& tables) {
                if constexpr (!std::is_same_v<Tables, NoTables>) visit(tables);
            };
            (visit_one(static_cast<const typename All::Tables&>(*this)), ...);
        }
    };

    SystemList(FullState& state, const ContactRules<D>& rules, Memory& memory) : All(state, state, rules, memory)... {}

    template <class One>
    One& get() {
        return *this;
    }
    template <class Visit>
    void for_each(const Visit& visit) {
        (visit(get<All>()), ...);
    }
};

/// Hooks are called in this order. Vehicles are last, since they must find all whose chassis the others wake.
template <int D>
using Systems = SystemList<D, CharacterSystem<D>, RagdollSystem<D>, FluidSystem<D>, VehicleSystem<D>>;

template <int D>
struct WorldState : Systems<D>::FullState {
    // These touch every table, so they are compiled once, in systems.cpp.
    WorldState(Memory& memory, const Settings<D>& initial);
    WorldState(const WorldState&) = delete;
    WorldState& operator=(const WorldState& source);
    ~WorldState();
};

}  // namespace strobe::detail
