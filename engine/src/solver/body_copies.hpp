#pragma once

#include <cstring>

#include "core/containers/array.hpp"
#include "solver/kernels.hpp"

namespace strobe::detail {

/// With its padding, in blocks of four floats. Kernels load it so, and would wait for smaller stores to reach the
/// cache.
template <class Row>
void copy_row(Row& to, const Row& from) {
    std::memcpy(static_cast<void*>(&to), &from, sizeof(Row));
}

/// Copies of some bodies, for kernels to work on in place of the originals. A slot is an index into them.
template <int D>
struct BodyCopies {
    explicit BodyCopies(Memory& memory) : velocities(memory), travels(memory), frames(memory), original_rows(memory) {}

    Array<Motion<D>> velocities;
    Array<Motion<D>> travels;
    Array<Frame<D>> frames;
    Array<Index> original_rows;  ///< For what no kernel writes.

    /// New slots hold garbage.
    void resize(Index count) {
        for_each_array([&](auto& array) { array.resize_for_overwrite(count); });
    }
    void reserve(Index count) {
        for_each_array([&](auto& array) { array.reserve(count); });
    }

    /// Copies all but its travel.
    void copy_in(const SolverArrays<D>& originals, Index row, Index slot) {
        copy_row(velocities[slot], originals.velocities[row]);
        copy_row(frames[slot], originals.frames[row]);
        original_rows[slot] = originals.drives.places[row];
    }
    /// Turns `arrays` from the originals to the copies.
    void redirect(SolverArrays<D>& arrays) {
        arrays.row_of = {};
        arrays.velocities = velocities.data();
        arrays.travels = travels.data();
        arrays.frames = frames.data();
        arrays.inverse_masses.places = arrays.drives.places =
            arrays.has_other_constraints.places = {original_rows.data()};
    }

private:
    template <class Visit>
    void for_each_array(const Visit& visit) {
        [&](auto&... arrays) { (visit(arrays), ...); }(velocities, travels, frames, original_rows);
    }
};

}  // namespace strobe::detail
