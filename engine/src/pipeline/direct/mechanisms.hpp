#pragma once

#include <optional>
#include <span>

#include "core/threads/workers.hpp"
#include "pipeline/direct/direct_tables.hpp"

namespace strobe::detail {

/// Awake dynamic bodies that joints connect.
struct Mechanism {
    enum class Solve : std::uint8_t {
        Direct,
        DirectUnderLoad,  ///< A loose ragdoll or chain of like masses, or a net. Soft joints serve until it is loaded.
        Iterative,        ///< A net too wide to factor.
    };

    Index first_body;
    Index body_count;
    Index first_joint;
    Index joint_count;
    Index depth;  ///< The layers of a search from its first body.
    float mass;
    Solve solve;
    float heaviest = 0;  ///< Of its bodies' masses.
    bool is_net = false;
    bool is_anchored = false;  ///< To an immovable body.
    bool is_direct = false;    ///< In this step.
    bool is_strained = false;  ///< Soft joints would open too far under the load of the last step.

    [[nodiscard]] bool is_loose_chain() const {
        return solve == Solve::DirectUnderLoad && body_count >= tuning::shortest_chain;
    }
};

/// Finds the mechanisms, and decides which go to the direct solve. It holds nothing that the state does not imply.
template <int D>
class Mechanisms {
public:
    Mechanisms(const DirectTables<D>& tables, Memory& memory)
        : tables_(tables),
          all_(memory),
          bodies_(memory),
          joints_(memory),
          mechanism_by_body_(memory),
          count_by_island_(memory) {}

    /// After the state has been replaced.
    void forget() { revision_.reset(); }
    /// Finds them again if the joints have changed, and holds those that need it in the direct solve. `released` are
    /// the bodies whose hold has just run out.
    void update(Workers& workers, std::span<const Index> awake_bodies, std::span<const Index> released, float dt);
    /// Notes that a body is held in the direct solve, and so its mechanism is.
    void promote(Index body);

    [[nodiscard]] std::span<const Mechanism> all() const { return all_; }
    [[nodiscard]] std::span<const Index> bodies_of(const Mechanism& mechanism) const {
        return {bodies_.data() + mechanism.first_body, mechanism.body_count};
    }
    /// Null for a body without joints.
    [[nodiscard]] const Mechanism* of_body(Index body) const {
        const bool has_one = body < mechanism_by_body_.size() && mechanism_by_body_[body] != no_index;
        return has_one ? &all_[mechanism_by_body_[body]] : nullptr;
    }

private:
    /// A joint, with how far a newton opens it while it is soft and its bodies do not turn, and the most that a newton
    /// metre bends it.
    struct SoftJoint {
        Index joint;
        float gap_per_force;
        float bend_per_torque;
    };

    void find(std::span<const Index> awake_bodies);
    void add_mechanism(Index first);
    void add_joint(Index joint);
    void watch_strain(const Mechanism& mechanism, float dt);
    [[nodiscard]] bool suits_soft_joints(const Mechanism& mechanism) const;
    [[nodiscard]] bool passes_force(Index body) const;
    [[nodiscard]] bool is_loose(Index joint) const;
    [[nodiscard]] Index island_of(const Mechanism& mechanism) const {
        return tables_.islands.island_of(bodies_[mechanism.first_body]);
    }
    /// How many times the usual gap and bend its soft joints may have.
    [[nodiscard]] float allowance_of(const Mechanism& mechanism) const;
    [[nodiscard]] bool is_strained(const Mechanism& mechanism) const;
    /// How far its load would open the joint, and bend it, if it were soft.
    [[nodiscard]] float soft_gap_of(Index joint) const;
    [[nodiscard]] float soft_bend_of(Index joint) const;
    [[nodiscard]] std::span<const SoftJoint> joints_of(const Mechanism& mechanism) const {
        return {joints_.data() + mechanism.first_joint, mechanism.joint_count};
    }

    DirectTables<D> tables_;
    std::optional<std::uint64_t> revision_;
    int substeps_ = 0;
    Array<Mechanism> all_;
    Array<Index> bodies_;
    Array<SoftJoint> joints_;
    Array<Index> mechanism_by_body_;
    Array<Index> count_by_island_;  ///< Of mechanisms, in this step.
};

}  // namespace strobe::detail
