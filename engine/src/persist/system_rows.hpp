#pragma once

// The rows of machines, fluids, vehicles and ragdolls. A def or a list of points is one column, encoded as in
// stream.hpp.

#include <string_view>
#include <vector>

#include "systems/systems.hpp"

namespace strobe::detail {

template <int D>
struct MachineRow {
    MachineData<D> data{};
    bool is_closed = false;
    std::string_view points;

    void fields(auto& archive) const {
        data.fields(archive);
        archive("closed", is_closed);
        archive("points", points);
    }
};

struct FluidRow {
    Index collider = 0;
    double time = 0;
    std::string_view def;

    void fields(auto& archive) const {
        archive("collider", collider);
        archive("time", time);
        archive("def", def);
    }
};

template <int D>
struct VehicleRow {
    Index index = 0;
    VehicleRecord<D> record{};
    std::string_view def;

    void fields(auto& archive) const {
        archive("index", index);
        record.fields(archive);
        archive("def", def);
    }
};

template <int D>
struct RagdollRow {
    Index index = 0;
    RagdollRecord<D> record{};
    Index bone_count = 0;

    void fields(auto& archive) const {
        archive("index", index);
        record.fields(archive);
        archive("bones", bone_count);
    }
};

struct ExclusionRow {
    Index body_a = 0;
    Index body_b = 0;

    void fields(auto& archive) const { archive("bodies", body_a, body_b); }
};

}  // namespace strobe::detail
