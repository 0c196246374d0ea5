#pragma once

// The loops that turn a batch's member functions into kernels. Each loop inlines everything that it calls. Otherwise a
// file compiled for a wider instruction set could emit a copy of a shared inline function, and the linker could choose
// that copy for code that must run on any processor.

#include "core/containers/bit_set.hpp"
#include "math/gather.hpp"
#include "solver/kernels.hpp"

namespace strobe::detail {

/// The constraints that share a batch. Their bodies are given as rows of the `SolverArrays`.
template <class T>
struct ConstraintLanes {
    Indices<T> index;
    Indices<T> body_a;
    Indices<T> body_b;
};

/// Lanes past the end repeat the last item. They compute and store the same values, so no kernel needs a mask.
template <class T, class Item>
const Item& item_in_lane(const Run<Item>& run, Index first, Index lane) {
    const Index wanted = first + lane;
    return run.items[wanted < run.count ? wanted : run.count - 1];
}

/// A bit for each of the bodies that only iterative contacts move, and that so repeats its own warm start.
template <class T, int D>
std::uint32_t lanes_that_repeat(const Substep<D>& step, const Indices<T>& bodies) {
    std::uint32_t lanes = all_lanes<T>;
    if (step.has_other_constraints.rows == nullptr) return lanes;
    for (Index lane = 0; lane < bodies.size(); ++lane)
        lanes ^= (step.has_other_constraints[bodies[lane]] ? 1U : 0U) << lane;
    return lanes;
}

/// Few batches have a lane that can win, so this is mostly one comparison.
template <class T>
void offer_lanes(SharedMaximum& greatest, const T& values, const Indices<T>& items) {
    const std::uint32_t contenders = ~bit_mask(values < T(greatest.value())) & all_lanes<T>;
    if (contenders == 0) [[likely]]
        return;
    const auto each = std::bit_cast<std::array<float, width_of<T>>>(values);
    for_each_bit(contenders, [&](Index lane) { greatest.offer(each[lane], items[lane]); });
}

template <class Prefetch>
void prefetch_items(const Run<Constraint>& run, Index begin, Index end, const Prefetch& prefetch_item) {
    for (Index i = begin; i < end && i < run.count; ++i) prefetch_item(run.items[i].index);
}

/// A pass reads only parts of each batch, and out of order, so the hardware prefetcher does not detect a stream.
/// Batches that do not fit in the cache are therefore prefetched about 4 KB ahead.
template <class Batch>
inline constexpr Index batches_ahead = 4096 / sizeof(Batch) + 1;

template <auto A, auto B>
inline constexpr bool is_same_pass = false;
template <auto Pass>
inline constexpr bool is_same_pass<Pass, Pass> = true;

template <auto Pass, class Batch>
void prefetch_batch(const Batch& batch) {
    if constexpr (requires { batch.template prefetch_item<Pass>(); }) {
        batch.template prefetch_item<Pass>();
    } else {
        prefetch_all(batch);
    }
}

/// Prefetches the body data that `prepare` will read for the batch that starts at `first`.
template <class T, int D>
void prefetch_bodies(const Substep<D>& step, const Run<Constraint>& run, Index first) {
    for (Index lane = 0; lane < width_of<T>; ++lane) {
        const Constraint& constraint = item_in_lane<T>(run, first, lane);
        for (const Index body : {constraint.body_a, constraint.body_b}) {
            prefetch(&step.frame_of(body));
            prefetch_all(step.inverse_mass_of(body));
        }
    }
}

template <int D, class Batch>
STROBE_FLATTEN void prepare_constraints(const Substep<D>& step, const Run<Constraint>& run) {
    using T = typename Batch::Lane;
    auto* batch = reinterpret_cast<Batch*>(run.batches);
    const auto prefetch_item = [&](Index index) { Batch::prefetch_prepare(step, index); };
    prefetch_items(run, 0, tuning::prefetch_distance, prefetch_item);
    bool bounces = false;
    for (Index first = 0; first < run.count; first += run.per_batch, ++batch) {
        prefetch_items(run, first + tuning::prefetch_distance, first + tuning::prefetch_distance + width_of<T>,
                       prefetch_item);
        if (run.is_streamed && first + batches_ahead<Batch> * run.per_batch < run.count) {
            prefetch_batch<&Batch::prepare>(batch[batches_ahead<Batch>]);
            prefetch_bodies<T>(step, run, first + tuning::prefetch_distance);
        }
        ConstraintLanes<T> lanes;
        for (Index lane = 0; lane < lanes.index.size(); ++lane) {
            const Constraint& constraint = item_in_lane<T>(run, first, lane);
            lanes.index[lane] = constraint.index;
            lanes.body_a[lane] = constraint.body_a;
            lanes.body_b[lane] = constraint.body_b;
        }
        batch->prepare(step,
                       {lanes.index, renumbered(lanes.body_a, step.row_of), renumbered(lanes.body_b, step.row_of)});
        bounces = bounces || batch->bounces();
    }
    if (bounces) step.bounces->note_bouncy();
}

template <int D, class Batch>
STROBE_FLATTEN void store_constraints(const Substep<D>& step, const Run<Constraint>& run) {
    auto* batch = reinterpret_cast<Batch*>(run.batches);
    const auto prefetch_item = [&](Index index) { Batch::prefetch_store(step, index); };
    for (Index first = 0; first < run.count; first += run.per_batch, ++batch) {
        prefetch_items(run, first + tuning::prefetch_distance,
                       first + tuning::prefetch_distance + width_of<typename Batch::Lane>, prefetch_item);
        batch->store(step);
    }
}

template <int D, class Item, class Batch, void (Batch::*Pass)(const Substep<D>&)>
STROBE_FLATTEN void run_pass(const Substep<D>& step, const Run<Item>& run) {
    auto* batch = reinterpret_cast<Batch*>(run.batches);
    const bool is_streamed = run.is_streamed;
    for (Index left = divide_up(run.count, width_of<typename Batch::Lane>); left > 0; --left, ++batch) {
        if (is_streamed && left > batches_ahead<Batch>) prefetch_batch<Pass>(batch[batches_ahead<Batch>]);
        (batch->*Pass)(step);
    }
}

template <int D, class Batch>
constexpr ConstraintKernels<D> kernels_of() {
    ConstraintKernels<D> kernels{sizeof(Batch),
                                 prepare_constraints<D, Batch>,
                                 run_pass<D, Constraint, Batch, &Batch::warm_start>,
                                 run_pass<D, Constraint, Batch, &Batch::solve>,
                                 run_pass<D, Constraint, Batch, &Batch::relax>,
                                 nullptr,
                                 store_constraints<D, Batch>};
    if constexpr (requires { &Batch::bounce; }) kernels.bounce = run_pass<D, Constraint, Batch, &Batch::bounce>;
    return kernels;
}

}  // namespace strobe::detail
