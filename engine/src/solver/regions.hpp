#pragma once

#include <array>
#include <span>

#include "core/array.hpp"
#include "graph/coloring.hpp"
#include "solver/task.hpp"

namespace strobe::detail {

/// Divides a task among threads by place.
///
/// Each colour moves most of the bodies, and a cache line takes 30 to 130 ns to pass between cores: as long as solving
/// several contacts. So each region of space gets a copy of its bodies, side by side, and the constraints that move
/// them, and one thread keeps to it through every pass. Only the bodies along the borders travel.
///
/// The order of the colours stands, so no division changes a result.
template <int D>
class Regions {
public:
    explicit Regions(Memory& memory);

    /// How many regions are worth making for so many threads. With 1, the task is best solved as it is.
    [[nodiscard]] static Index count_for(const SolverTask<D>& task, Index seats);

    /// Returns the arrays of the copies. Then each region must be filled, on any threads, before any is solved.
    SolverArrays<D> divide(const SolverTask<D>& task, Index count);
    void fill(const SolverTask<D>& task, Index region);
    /// Copies the results back to the task's own arrays.
    void copy_out(const SolverTask<D>& task, Index region) const;

    /// These refer to the copies.
    [[nodiscard]] std::span<const Index> bodies(Index region) const;
    [[nodiscard]] std::span<const ConstraintList> lists(Index region) const { return regions_[region].lists; }
    /// If not, region 0 has all of the colour.
    [[nodiscard]] bool is_divided(Index color) const { return is_divided_[color]; }

private:
    struct alignas(cache_line) Region {
        explicit Region(Memory& memory) : constraints(memory), lists(memory) {}

        Index begin = 0;  ///< Of its slots.
        Index end = 0;
        Array<Constraint> constraints;
        Array<ConstraintList> lists;
    };
    /// The plane between the regions below some number and the rest.
    struct Border {
        int axis;
        float place;
    };

    void draw_borders(const SolverTask<D>& task);
    void split(std::span<Vector<D>> points, Index first, Index end);
    [[nodiscard]] Index region_at(const Vector<D>& point) const;
    void assign_slots(const SolverTask<D>& task);
    void free_slots_from(Index first);
    void admit_outsiders(const SolverTask<D>& task);
    void copy_in(const SolverArrays<D>& from, Index begin, Index end);
    void pick_constraints(const SolverTask<D>& task, Index region);

    Index count_ = 0;
    Index age_ = 0;  ///< Of the borders, in tasks.
    std::array<bool, Coloring::color_count> is_divided_{};
    Array<Region> regions_;
    Array<Border> borders_;  ///< By that number.
    Array<Vector<D>> samples_;
    Array<Index> members_;  ///< The task's bodies, when slots were last assigned.
    Array<Index> region_by_member_;

    /// A slot is an index into the copies. The task's bodies come first, by region. After them come the outsiders:
    /// those that are only read, such as the ground.
    Array<Index> body_by_slot_;
    Array<Index> slot_by_body_;  ///< `no_index` for a body that has none.
    Array<Index> slots_;         ///< 0, 1, 2 and so on.
    Array<Motion<D>> velocities_;
    Array<Motion<D>> travels_;
    Array<Frame<D>> frames_;
    Array<InverseMass<D>> inverse_masses_;
    Array<Drive<D>> drives_;
};

}  // namespace strobe::detail
