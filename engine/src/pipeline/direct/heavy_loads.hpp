#pragma once

#include "core/containers/marks.hpp"
#include "pipeline/direct/contact_loads.hpp"
#include "pipeline/direct/mass_scaling.hpp"
#include "pipeline/direct/mechanisms.hpp"

namespace strobe::detail {

/// Finds the contacts whose load is too great for soft springs, and has their bodies held in the direct solve:
///
/// - those that carry a heavy body's load through light ones,
/// - those that a rigid mechanism presses on,
/// - those that strike a loose mechanism hard enough to open its joints, and
/// - those behind a body that something bouncy strikes, which must not give way.
///
/// From each, it follows the load through the contacts beyond. Where that path widens into a pile, which would be slow
/// to factor, it hands over to `MassScaling`.
template <int D>
class HeavyLoads {
public:
    HeavyLoads(const DirectTables<D>& tables, const ContactLoads<D>& loads, const Mechanisms<D>& mechanisms,
               MassScaling<D>& mass_scaling, Memory& memory)
        : tables_(tables),
          loads_(loads),
          mechanisms_(mechanisms),
          mass_scaling_(mass_scaling),
          path_(memory),
          reached_(memory),
          loaded_(memory),
          piled_(memory) {}

    void update(float dt);

    /// Whether a load's path went through the body in this step, and whether that path was a pile.
    [[nodiscard]] bool is_loaded(Index body) const { return loaded_.contains(body); }
    [[nodiscard]] bool is_in_loaded_pile(Index body) const { return piled_.contains(body); }

private:
    /// A contact, as seen from one of its bodies.
    struct Push {
        Index pusher;
        Index pushed;
        float backing;  ///< The mass behind the pusher: its own, or its rigid mechanism's.
        float ratio;    ///< Of that to the mass that it pushes.
        bool is_against_anchored;
        bool is_bouncy;

        [[nodiscard]] bool is_heavy() const { return is_against_anchored || ratio > tuning::soft_push_ratio; }
        [[nodiscard]] bool matters() const { return is_heavy() || is_bouncy; }
    };
    struct Path {
        Vector<D> direction;
        float load;      ///< Infinite for a bounce.
        bool may_widen;  ///< Its island is small enough for the direct solve, whatever its shape.
        Index layers = 1;
        bool is_supported = false;  ///< Its first body has a joint, or a contact that takes the load.
        bool is_firm = false;       ///< And that is not bouncy.
        bool is_pile = false;
    };

    void check_mechanism(const Mechanism& mechanism, float dt);
    void check_blows(const Mechanism& mechanism, float dt);
    void check_pair(Index pair, float dt);
    [[nodiscard]] Push push_of(Index pusher, Index pushed, bool has_restitution) const;
    /// `normal` is from the pusher, and `contact_force` is along it.
    void check_push(const Push& push, const Vector<D>& normal, float approach_speed, float contact_force, float dt);
    /// `normal` is from body a.
    [[nodiscard]] float approach_speed_of(Index pair, const Vector<D>& normal) const;

    /// Holds the bodies that bear the load, if there are any. Returns false if they are a pile, and holds none.
    bool hold_path(Index pusher, Index pushed, Path path);
    /// Fills `path_`, layer by layer.
    void follow(Path& path, Index pusher, Index pushed);
    /// Adds `other` to the path, if the load goes on to it.
    void extend(Path& path, Index body, Index pair, Index other);
    [[nodiscard]] bool is_in_pile(Index body) const;

    DirectTables<D> tables_;
    const ContactLoads<D>& loads_;
    const Mechanisms<D>& mechanisms_;
    MassScaling<D>& mass_scaling_;
    Array<Index> path_;
    Marks reached_;  ///< By the present search.
    Marks loaded_;
    Marks piled_;
};

}  // namespace strobe::detail
