#pragma once

// Constraints that a system solves itself, within the substeps: a vehicle's wheels, or the water around a body.

#include <strobe/stats.hpp>

#include "core/containers/bit_set.hpp"
#include "solver/direct/cluster_body.hpp"

namespace strobe::detail {

/// Each pass comes before the iterative solver's of the same name, so that contacts and joints win. All the bodies that
/// it moves are in one island.
template <int D>
class ExternalConstraint {
public:
    virtual void prepare(const Substep<D>& step, const BodyPlaces<D>& places) = 0;
    virtual void warm_start(const Substep<D>& step) = 0;
    virtual void solve(const Substep<D>& step) = 0;
    virtual void relax(const Substep<D>& step) = 0;
    virtual void store(const Substep<D>& step) = 0;

protected:
    ~ExternalConstraint() = default;
};

template <int D>
struct External {
    ExternalConstraint<D>* constraint;
    Stage stage;  ///< Its timer.
    Index body;   ///< One that it moves.
    /// Those of one stage that may move the same body have the same number, and are listed together.
    Index family;
    Index work;  ///< In the units of `tuning::work_of_body`.
};

/// Those of one step, stage by stage.
template <int D>
class Externals {
public:
    explicit Externals(Memory& memory) : all_(memory), moved_(memory), shared_(memory) {}

    void clear() {
        all_.clear();
        moved_.for_each([&](Index body) { moved_.erase(body); });
        shared_.for_each([&](Index body) { shared_.erase(body); });
    }
    void add(const External<D>& external) {
        all_.push_back(external);
        note_moved(external.body);
    }
    void note_moved(Index body) {
        if (moves(body)) shared_.insert(body);
        moved_.insert(body);
    }

    [[nodiscard]] std::span<const External<D>> all() const { return all_; }
    [[nodiscard]] bool moves(Index body) const { return moved_.contains(body); }
    /// Whether several move it, as wheels and water do a ferry.
    [[nodiscard]] bool is_shared(Index body) const { return shared_.contains(body); }

private:
    Array<External<D>> all_;
    BitSet moved_;
    BitSet shared_;
};

/// Share number `part` of `parts`, of those of one stage. It holds whole families.
template <int D>
std::span<const External<D>> share_of(std::span<const External<D>> externals, Index part, Index parts) {
    const auto start_of = [&](Index number) {
        std::size_t at = externals.size() * number / parts;
        while (at > 0 && at < externals.size() && externals[at].family == externals[at - 1].family) ++at;
        return at;
    };
    return externals.subspan(start_of(part), start_of(part + 1) - start_of(part));
}

}  // namespace strobe::detail
