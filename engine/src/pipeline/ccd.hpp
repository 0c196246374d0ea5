#pragma once

#include <strobe/stats.hpp>

#include <atomic>

#include "collision/time_of_impact.hpp"
#include "core/workers.hpp"
#include "pipeline/finalize.hpp"
#include "pipeline/level_scratch.hpp"
#include "state/state.hpp"
#include "state/work_log.hpp"
#include "topology/contact_rules.hpp"

namespace strobe::detail {

template <int D>
struct CcdTables {
    const Settings<D>& settings;
    const Colliders<D>& colliders;
    Bodies<D>& bodies;
    BroadPhase<D>& broad_phase;
    EventLog<D>& events;
};

/// Continuous collision: stops each fast body where its path first meets a static collider or a level shape, or for a
/// bullet any collider. The rest of its step is lost, and the contact is solved in the next.
template <int D>
class Ccd {
public:
    Ccd(const CcdTables<D>& tables, const ContactRules<D>& rules, WorkLog& log, Memory& memory)
        : tables_(tables),
          rules_(rules),
          log_(log),
          fast_(memory),
          place_in_fast_(memory),
          impacts_(memory),
          crossings_(memory),
          level_scratch_(memory) {}

    void run(Workers& workers, Finalizer<D>& finalizer, SolverStats& stats);

private:
    struct Impact {
        float time = 1;
        Index body = no_index;
    };

    /// Counts the sweeps of one block.
    struct SweepTally {
        const Block& block;
        Array<SweepWork>* log;  ///< Null if none is kept.
        std::int64_t count = 0;

        void add(const SweepWork& work) {
            ++count;
            if (log != nullptr) log->push_back(work);
        }
    };

    /// Calls `visit(i, block, tally)` for each place in `fast_`, on all threads.
    template <class Visit>
    void for_fast_bodies(Workers& workers, const Visit& visit);
    template <class Search>
    void cut_paths(Workers& workers, const Search& search);
    void widen_boxes(Finalizer<D>& finalizer);
    void report_crossings(Workers& workers);
    void find_crossings(Index collider, Array<ProxyPair>& crossings, SweepTally& tally) const;
    [[nodiscard]] bool crosses(Index a, Index b, SweepEffort& effort) const;
    [[nodiscard]] float time_to_move(Index a, Index b, float distance) const;
    [[nodiscard]] float first_solid_time(Index a, Index b, const Block& block, SweepEffort& effort) const;
    [[nodiscard]] std::optional<float> time_between(Index a, Index b, float from, SweepEffort& effort) const;
    [[nodiscard]] bool overlaps_at(Index a, Index b, float time) const;
    [[nodiscard]] bool is_solid_at(Index a, Index b, float time, const Block& block) const;
    [[nodiscard]] Impact first_impact(Index body, std::initializer_list<Layer> layers, SweepTally& tally) const;
    [[nodiscard]] Vector<D> ride_after(Index bullet, const Impact& impact) const;
    void cut_path(Index body, float time);
    [[nodiscard]] bool is_fast(Index body) const;
    [[nodiscard]] bool is_swept_bullet(Index body) const;
    [[nodiscard]] Sweep<D> sweep_of(Index collider) const;
    [[nodiscard]] Aabb<D> swept_box(Index collider, const Sweep<D>& sweep) const;

    struct Cut {
        float time;
        Vector<D> ride;
    };

    CcdTables<D> tables_;
    const ContactRules<D>& rules_;
    WorkLog& log_;
    std::atomic<std::int64_t> sweep_count_ = 0;
    Array<Index> fast_;           ///< In rising order.
    Array<Index> place_in_fast_;  ///< By body. Stale, unless `fast_` leads back.
    Array<Cut> impacts_;
    BlockOutput<ProxyPair> crossings_;
    mutable LevelScratch<D> level_scratch_;
};

}  // namespace strobe::detail
