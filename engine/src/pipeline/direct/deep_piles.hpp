#pragma once

#include <span>

#include "pipeline/direct/contact_loads.hpp"

namespace strobe::detail {

/// Stiffens the piles and towers that are too deep for their bodies' size, and too wide for the direct solve.
///
/// Under n weights, a contact of angular frequency w sinks about n g / w^2, whatever the bodies' size. Where that is
/// too much, a body asks for a speedup k: its island's contacts become k times as fast, in k times the substeps.
template <int D>
class DeepPiles {
public:
    DeepPiles(const DirectTables<D>& tables, const ContactLoads<D>& loads, Memory& memory)
        : tables_(tables), loads_(loads), speedup_by_island_(memory), lapsed_(memory) {}

    /// Starts a step. Returns the bodies whose requests have run out. Those that do not ask again lose them in `end`.
    std::span<const Index> begin(float dt);
    void end();

    /// Asks for what keeps a pile from being crushed. `force` is the greatest on any of the body's contacts.
    void check_depth(Index body, float force);
    /// Asks for what keeps a wall one body thick from buckling, once it has begun to lean. Many never do.
    void check_wall(Index body, Index main_pair, bool was_leaning);
    void ask(Index body, float speedup);

private:
    [[nodiscard]] Vector<D> up() const {
        return -tables_.settings.gravity * inverse_or_zero(length(tables_.settings.gravity));
    }
    /// The share of its size that its own weight presses a contact in.
    [[nodiscard]] float strain_per_weight(Index body) const;
    /// Counts the body's own layer too, and stops where `goes_on(body, layers)` is false.
    template <class GoesOn>
    [[nodiscard]] float layers_along(const Vector<D>& direction, Index body, const GoesOn& goes_on) const;
    /// The normal of the upright plane that all its neighbours are in, or zero if there is none or a contact is not
    /// flat.
    [[nodiscard]] Vector<D> across_wall(Index body) const;
    /// A request for no more than this changes nothing.
    [[nodiscard]] float threshold_for(Index body) const;

    DirectTables<D> tables_;
    const ContactLoads<D>& loads_;
    Array<std::uint8_t> speedup_by_island_;
    Array<Index> lapsed_;
};

}  // namespace strobe::detail
