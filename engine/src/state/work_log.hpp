#pragma once

#include <cstdint>
#include <span>

#include "collision/casts/time_of_impact.hpp"
#include "core/threads/workers.hpp"
#include "solver/hub_blocks.hpp"
#include "state/departed.hpp"

namespace strobe::detail {

struct SearchWork {
    Index collider;
    Index tree_nodes;
    Index filter_calls;
};

struct CollisionWork {
    ProxyPair colliders;
    Index triangles;
};

struct SweepWork {
    Index collider;  ///< Of the fast body.
    Index other;
    SweepEffort effort;
};

/// What a system did for one body.
struct SystemWork {
    Stage stage;
    Index body;
    Index count;  ///< Of wheels, driven bones, facets or obstacles.
};

/// A body whose island took more substeps than the world's.
struct RaisedBody {
    Index body;
    Index owner;  ///< The body that asked for them, or `no_index` in a deep pile.
    int substeps;
};

/// Items that any threads add, in no fixed order.
template <class T>
class WorkList {
public:
    explicit WorkList(Memory& memory) : lists_(memory) {}

    void reset(Index worker_count) {
        while (lists_.size() < worker_count) lists_.emplace_back(lists_.memory());
        // Any thread may get all of the items.
        Index total = 0;
        for (const List& list : lists_) total += list.size();
        for (List& list : lists_) {
            list.clear();
            list.reserve(total);
        }
    }
    Array<T>& operator[](const Block& block) { return lists_[block.worker]; }
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (const List& list : lists_) {
            for (const T& item : list) visit(item);
        }
    }

private:
    struct alignas(cache_line) List : Array<T> {
        using Array<T>::Array;
    };
    Array<List> lists_;
};

/// At `ProfileLevel::Detail`, what the last step did for whom. The step only jots it down: it is added up when the game
/// asks, by `profile/`.
struct WorkLog {
    enum class Method : std::uint8_t { InLanes, OnHub, Overflow, Direct };
    /// Consecutive items of `constraints`, or with no kind, of `bodies`.
    struct Solved {
        Index kind;
        Index count;
        int substeps;
        Method method;
        Index heavy_load = no_index;  ///< The body because of which they were solved directly, if there is one.
    };

    explicit WorkLog(Memory& memory)
        : rebuilt(memory),
          searches(memory),
          new_pairs(memory),
          pairs(memory),
          collisions(memory),
          changes(memory),
          sweeps(memory),
          systems(memory),
          solved(memory),
          constraints(memory),
          bodies(memory),
          raised(memory),
          departed(memory) {}

    /// Forgets the step before.
    void restart(bool on, Index worker_count) {
        if (!on && !is_on) return;
        is_on = on;
        rebuilt.clear();
        searches.reset(worker_count);
        new_pairs.clear();
        pairs.reset(worker_count);
        collisions.reset(worker_count);
        changes.clear();
        sweeps.reset(worker_count);
        systems.clear();
        solved.clear();
        if (on) solved.reserve(contact_kind_count * Coloring::color_count);  // Kinds come and go in a resting pile too.
        constraints.clear();
        bodies.clear();
        raised.clear();
        departed.clear();
    }

    template <int D>
    void add(const SolverTask<D>& task) {
        solved.push_back({no_index, static_cast<Index>(task.bodies.size()), task.substeps, Method::InLanes});
        bodies.append(task.bodies);
        for (const ConstraintList& list : task.lists) {
            constraints.append(list.items());
            if (list.color != Coloring::overflow) {
                solved.push_back({list.kind, list.count, task.substeps, Method::InLanes});
                continue;
            }
            for (const Constraint& constraint : list.items()) {
                const Method method =
                    as_hub_link(list.kind, constraint, task.arrays, task.tolerances) ? Method::OnHub : Method::Overflow;
                solved.push_back({list.kind, 1, task.substeps, method});
            }
        }
    }

    void add_direct(Index kind, const Constraint& constraint, int substeps, Index heavy_load) {
        solved.push_back({kind, 1, substeps, Method::Direct, heavy_load});
        constraints.push_back(constraint);
    }

    void note(const SystemWork& work) {
        if (is_on) systems.push_back(work);
    }

    template <int D, class Id>
    void note_departure(const State<D>& state, Id id) {
        if (is_on) departed.add(state, id);
    }

    bool is_on = false;
    Array<Index> rebuilt;  ///< The colliders of the trees that were rebuilt.
    WorkList<SearchWork> searches;
    Array<ProxyPair> new_pairs;
    WorkList<ProxyPair> pairs;  ///< All that the narrow phase looked at.
    WorkList<CollisionWork> collisions;
    Array<ProxyPair> changes;  ///< Those for which the contact graph had to change.
    WorkList<SweepWork> sweeps;
    Array<SystemWork> systems;
    Array<Solved> solved;
    /// A patch's index still leads to its colliders after any edit, since only a step reuses one.
    Array<Constraint> constraints;
    Array<Index> bodies;
    int usual_substeps = 0;
    Array<RaisedBody> raised;
    Departed departed;
};

}  // namespace strobe::detail
