#pragma once

#include <strobe/fluid.hpp>

#include <memory>
#include <vector>

#include "core/containers/bit_set.hpp"

namespace strobe::detail {

/// A `Fluid` that owns its waves.
template <int D>
struct OwnedFluid {
    explicit OwnedFluid(const Fluid<D>& given) : waves(given.waves.begin(), given.waves.end()), def(given) {
        def.waves = waves;
        for (const Wave<D>& wave : waves) highest_crest += wave.amplitude;
    }
    OwnedFluid(const OwnedFluid&) = delete;
    OwnedFluid& operator=(const OwnedFluid&) = delete;

    std::vector<Wave<D>> waves;
    Fluid<D> def;
    float highest_crest = 0;
};

template <int D>
struct FluidRecord {
    std::shared_ptr<const OwnedFluid<D>> fluid;
    double time = 0;  ///< Seconds since the collider became a fluid.
};

/// By collider index.
template <int D>
struct Fluids {
    explicit Fluids(Memory& memory) : colliders(memory), records(memory) {}

    BitSet colliders;
    Table<FluidRecord<D>> records;  ///< It ends at the last collider that has been a fluid.

    const OwnedFluid<D>& operator[](Index collider) const { return *records[collider].fluid; }

    void set(Index collider, const Fluid<D>& fluid) {
        while (records.size() <= collider) records.push_back({});
        records.edit(collider).fluid = std::make_shared<const OwnedFluid<D>>(fluid);
        colliders.insert(collider);
    }
    void remove(Index collider) {
        if (!colliders.contains(collider)) return;
        colliders.erase(collider);
        records.edit(collider) = {};
    }
};

}  // namespace strobe::detail
