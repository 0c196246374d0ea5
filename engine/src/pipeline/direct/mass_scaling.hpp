#pragma once

#include "core/containers/marks.hpp"
#include "pipeline/direct/contact_loads.hpp"

namespace strobe::detail {

/// Lets a wide pile of light bodies bear a heavy one, at no cost to the solver.
///
/// A soft contact is as stiff as its bodies are heavy. So the solver is given a share of the heavy body's mass for each
/// body under it, while that body's weight stays its own. Forces at rest are then still true. The load spreads from
/// layer to layer, and the scaling ends where it is no more than the pile's own. The direct solve and impulses use
/// the same mass, since a change of mass under load would create energy.
template <int D>
class MassScaling {
public:
    MassScaling(const DirectTables<D>& tables, const ContactLoads<D>& loads, Memory& memory)
        : tables_(tables), loads_(loads), layers_(memory), reached_(memory), pressing_(memory), originals_(memory) {}

    /// Starts a step. Scaling fades once its load is gone, so that the contacts unload while they are still heavy.
    void fade(float dt);
    void scale_below(Index heavy, float mass);
    /// Between these two, the inverse masses are the scaled ones.
    void apply();
    void revert();

private:
    struct Original {
        Index body;
        InverseMass<D> inverse_mass;
        float gravity_scale;
    };

    /// Appends those that bear `body`, and are not yet in a layer. Returns whether anything bears it.
    bool add_supports(Index body, const Vector<D>& down, bool must_be_loaded);
    void follow_forces(Index body, float dt);
    void scale_up(Index body, float mass);

    DirectTables<D> tables_;
    const ContactLoads<D>& loads_;
    Array<Index> layers_;
    Marks reached_;   ///< By the present search.
    Marks pressing_;  ///< The heavy bodies whose supports have been scaled in this step.
    Array<Original> originals_;
};

}  // namespace strobe::detail
