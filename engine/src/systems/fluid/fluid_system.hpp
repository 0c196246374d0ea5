#pragma once

#include "core/containers/marks.hpp"
#include "systems/fluid/floating_body.hpp"
#include "systems/system.hpp"

namespace strobe::detail {

/// A fluid is a sensor, so its pairs tell which bodies may be in it. Its settings are kept with the colliders.
template <int D>
class FluidSystem : public System<D> {
public:
    using Tables = NoTables;
    static constexpr Stage stage = Stage::Fluids;

    FluidSystem(State<D>& state, Tables& /*tables*/, const ContactRules<D>& /*rules*/, Memory& memory)
        : state_(state), carriers_(memory), pairs_(memory), submersions_(memory), bodies_(memory) {}

    [[nodiscard]] bool is_active() const { return state_.colliders.fluids.colliders.count() > 0; }

    /// Wakes what is in a fluid that moves or has waves.
    void before_solve(const SystemStep<D>& step);
    void add_constraints(const SystemStep<D>& step);
    void after_solve(const SystemStep<D>& step);

private:
    /// Calls `visit(FluidPair)` for each of a fluid and a dynamic body, awake or not.
    template <class Visit>
    void for_each_pair(const Visit& visit);
    [[nodiscard]] bool stirs(const FluidPair& pair) const;

    State<D>& state_;
    Marks carriers_;  ///< The bodies that have fluids.
    Array<FluidPair> pairs_;
    Array<Submersion<D>> submersions_;
    Array<FloatingBody<D>> bodies_;
};

}  // namespace strobe::detail
