#pragma once

#include <strobe/stats.hpp>

#include "pipeline/direct/heavy_loads.hpp"
#include "pipeline/direct/mechanisms.hpp"
#include "pipeline/direct/stacks.hpp"
#include "solver/direct/clusters.hpp"

namespace strobe::detail {

/// Takes the constraints that the iterative solver cannot hold out of their colours for one step, and makes clusters
/// of them for the direct solve. Every choice follows from the state alone.
///
/// A cluster has the joints of the mechanisms that are direct, the contacts between bodies that are held, and most
/// contacts that its bodies have with immovable ones.
template <int D>
class DirectPlan {
public:
    DirectPlan(const DirectTables<D>& tables, Memory& memory)
        : tables_(tables),
          mechanisms_(tables, memory),
          loads_(tables),
          mass_scaling_(tables, loads_, memory),
          heavy_loads_(tables, loads_, mechanisms_, mass_scaling_, memory),
          stacks_(tables, mechanisms_, loads_, heavy_loads_, memory),
          clusters_(memory),
          released_(memory),
          members_(memory),
          place_by_body_(memory),
          contacts_(memory),
          loop_contacts_(memory) {}

    /// After the state has been replaced.
    void forget() { mechanisms_.forget(); }
    void begin(Workers& workers, std::span<const Index> awake_bodies, float dt);
    /// Puts the constraints back in their colours, and restores the masses that were scaled.
    void end(SolverStats& stats);

    [[nodiscard]] Clusters<D>& clusters() { return clusters_; }
    [[nodiscard]] const Mechanisms<D>& mechanisms() const { return mechanisms_; }
    /// Those that the direct solve takes.
    template <class Visit>
    void for_each_patch(const Visit& visit) {
        for (Index cluster = 0; cluster < clusters_.all().size(); ++cluster) {
            for (const auto& member : clusters_.members_of(cluster)) {
                if (member.kind < contact_kind_count) visit(member.constraint.index);
            }
        }
    }

private:
    void release_holds(float dt);
    void unload_soft_contacts(Index link);
    void mark_slender_bodies();
    void add_cluster(Index first);
    /// Lists the bodies that direct constraints connect to `first`. Returns whether there are few at any distance.
    bool gather(Index first);
    void add_member(Index body);
    [[nodiscard]] bool is_member(Index body) const {
        return place_by_body_[body] < members_.size() && members_[place_by_body_[body]] == body;
    }
    [[nodiscard]] bool is_direct_mechanism(Index body) const;
    /// Whether the contact between two bodies that are held needs the direct solve. That of neighbouring columns does
    /// not, and would join them in one cluster.
    [[nodiscard]] bool bears_load(Index pair, Index a, Index b) const;
    /// Whether the contact of a cluster's body with an immovable one is solved directly.
    [[nodiscard]] bool needs_firm_ground(Index body, Index pair) const;
    /// Each returns how many constraints it added, counting one between two members twice.
    Index add_joints(Index body);
    Index add_contact(Index pair);
    void add_constraint(Index kind, const Constraint& constraint);

    DirectTables<D> tables_;
    Mechanisms<D> mechanisms_;
    ContactLoads<D> loads_;
    MassScaling<D> mass_scaling_;
    HeavyLoads<D> heavy_loads_;
    Stacks<D> stacks_;
    Clusters<D> clusters_;
    Array<Index> released_;
    Array<Index> members_;        ///< Of all clusters, each in the order that it was found.
    Array<Index> place_by_body_;  ///< In `members_`. Stale, unless that leads back.
    Index first_member_ = 0;      ///< Of the present cluster.
    Array<Index> contacts_;       ///< Its pairs.
    Array<Index> loop_contacts_;  ///< Those that close a loop, and so may be left out.
};

}  // namespace strobe::detail
