#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/containers/array.hpp"
#include "graph/coloring.hpp"
#include "solver/body_copies.hpp"
#include "solver/constraint_shares.hpp"

namespace strobe::detail {

/// Divides a task among threads by place.
///
/// Each colour moves most of the bodies, and a cache line takes 50 to 250 ns to pass between cores: as long as solving
/// a batch of contacts. So each region of space gets a copy of its bodies, side by side, and the constraints that move
/// them, and one thread keeps to it through every pass. Only the shared bodies travel: those along the borders, which
/// the constraints of two regions use. Each has a cache line to itself.
///
/// The order of the colours stands, so no division changes a result.
template <int D>
class Regions {
public:
    explicit Regions(Memory& memory);

    /// How many regions are worth making for so many threads. With 1, the task is best solved as it is.
    [[nodiscard]] static Index count_for(const SolverTask<D>& task, Index worker_count);

    // The steps of dividing a task, in order. Those that take a region are for each of them, on any threads.
    void assign_bodies(const SolverTask<D>& task, Index count);
    void assign_constraints(const SolverTask<D>& task, Workers& workers);
    void pick_constraints(const SolverTask<D>& task, Index region);
    /// Returns the arrays of the copies.
    SolverArrays<D> copy_border_bodies(const SolverTask<D>& task);
    void fill(const SolverTask<D>& task, Index region);

    /// Copies the results back to the task's own arrays.
    void copy_out(const SolverTask<D>& task, Index region) const;

    /// By body: its place in the copies, or `no_index`.
    [[nodiscard]] const Index* slots() const { return slot_by_body_.data(); }
    /// Enough of `total` items for any one region, wherever the borders are drawn next, so that no warm step allocates.
    [[nodiscard]] Index room_for(Index total) const { return divide_up(total, count_) * 7 / 5; }

    // These refer to the copies.
    /// The shared ones come first.
    [[nodiscard]] std::span<const Index> bodies(Index region) const { return regions_[region].slots; }
    [[nodiscard]] std::span<const Index> shared_bodies(Index region) const;
    [[nodiscard]] std::span<const ConstraintList> lists(Index region) const { return regions_[region].lists; }
    /// The shared bodies, of any region, that this one's constraints of `color` use.
    [[nodiscard]] std::span<const Index> shared_in_color(Index region, Index color) const;

private:
    /// The home of a body that is not the task's. It is above every region's number.
    static constexpr std::uint8_t no_home = 255;

    struct alignas(cache_line) Region {
        explicit Region(Memory& memory)
            : constraints(memory), lists(memory), border_bodies(memory), slots(memory), shared_uses(memory) {}

        Index begin = 0;  ///< Of its bodies, in `sorted_members_`.
        Index end = 0;
        Array<Constraint> constraints;
        Array<ConstraintList> lists;
        Array<Index>
            border_bodies;  ///< The bodies of its constraints that are not its own, some of them many times over.
        Array<Index> slots;
        Index shared_count = 0;
        Array<Index> shared_uses;                                  ///< Slots, in order of colour.
        std::array<Index, Coloring::color_count + 1> first_use{};  ///< By colour.
    };
    struct BorderBody {
        Index body;
        Index former_slot;
    };
    /// A body's centre, and then its index, along which a border may run too.
    using Place = std::array<float, D + 1>;
    /// Where some work is: the bounds of a constraint's bodies, or a body's own place.
    struct Sample {
        Place low;
        Place high;
    };
    /// The plane between the regions below some number and the rest.
    struct Border {
        std::size_t axis;
        float coordinate;

        [[nodiscard]] bool has_below(const Place& place) const { return place[axis] < coordinate; }
    };

    [[nodiscard]] static Place place_of(const SolverTask<D>& task, Index body);
    void draw_borders(const SolverTask<D>& task);
    void split(std::span<Sample> samples, Index first, Index end);
    [[nodiscard]] static Border cheapest_border(std::span<Sample> samples, std::size_t below);
    [[nodiscard]] Index region_at(const Place& place) const;
    void assign_slots(const SolverTask<D>& task);
    void reserve(const SolverTask<D>& task, Region& region) const;
    void admit(Index body, Index slot);
    void sort_borders_first(Region& region);

    Index count_ = 0;
    Index age_ = 0;  ///< Of the borders, in tasks.
    Array<Region> regions_;
    Array<Border> borders_;  ///< By that number.
    Array<Sample> samples_;
    Array<Index> members_;              ///< The task's bodies, when slots were last assigned.
    Array<Index> sorted_members_;       ///< By region.
    Array<std::uint8_t> home_by_body_;  ///< The number of its region.
    ConstraintShares shares_;

    /// A slot is an index into the copies. The task's bodies come first, by region. After them come the border bodies
    /// of this task: the outsiders, which are only read, such as the ground, and then the shared bodies.
    Array<Index> slot_by_body_;  ///< `no_index` for a body that has none.
    Array<BorderBody> border_bodies_;
    Index outsider_count_ = 0;
    Index first_shared_slot_ = 0;
    BodyCopies<D> copies_;
};

}  // namespace strobe::detail
