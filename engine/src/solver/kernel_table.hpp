#pragma once

// Builds the table of kernels for one lane type. Each is flattened into a single function, so that a file compiled for
// a wider instruction set leaves no copy of a shared inline function for the linker to hand to other code.

#include <utility>

#include "solver/body_batch.hpp"
#include "solver/contact_batch.hpp"

namespace strobe::detail {

/// Lanes past the end repeat the last item. They compute and store the same values, so no kernel needs a mask.
template <class T, class Item>
const Item& item_in_lane(const Run<Item>& run, Index first, Index lane) {
    const Index wanted = first + (lane < run.per_batch ? lane : 0);
    return run.items[wanted < run.count ? wanted : run.count - 1];
}

template <int D, class T>
STROBE_FLATTEN void prepare_bodies(const Substep<D>& step, const Run<Index>& run) {
    auto* batch = reinterpret_cast<BodyBatch<D, T>*>(run.batches);
    for (Index first = 0; first < run.count; first += run.per_batch, ++batch) {
        Indices<T> bodies;
        for (Index lane = 0; lane < bodies.size(); ++lane) bodies[lane] = item_in_lane<T>(run, first, lane);
        batch->prepare(step, bodies);
    }
}

template <int D, class Batch>
STROBE_FLATTEN void prepare_constraints(const Substep<D>& step, const Run<Constraint>& run) {
    using T = typename Batch::Lane;
    auto* batch = reinterpret_cast<Batch*>(run.batches);
    bool bounces = false;
    for (Index first = 0; first < run.count; first += run.per_batch, ++batch) {
        ConstraintLanes<T> lanes;
        for (Index lane = 0; lane < lanes.index.size(); ++lane) {
            const Constraint& constraint = item_in_lane<T>(run, first, lane);
            lanes.index[lane] = constraint.index;
            lanes.body_a[lane] = constraint.body_a;
            lanes.body_b[lane] = constraint.body_b;
        }
        batch->prepare(step, lanes);
        bounces = bounces || batch->bounces();
    }
    if (bounces) step.anything_bounces->store(true, std::memory_order_relaxed);
}

template <int D, class Item, class Batch, void (Batch::*Pass)(const Substep<D>&)>
STROBE_FLATTEN void run_pass(const Substep<D>& shared_step, const Run<Item>& run) {
    const Substep<D> step = shared_step;  // A copy, which the compiler knows that no store can change.
    auto* batch = reinterpret_cast<Batch*>(run.batches);
    for (Index left = divide_up(run.count, run.per_batch); left > 0; --left, ++batch) (batch->*Pass)(step);
}

template <int D, class T>
STROBE_FLATTEN PairVerdicts judge_pairs(const PairArrays<D>& arrays, const Index* pairs, Index count) {
    PairVerdicts verdicts{0, 0};
    for (Index first = 0; first < count; first += width_of<T>) {
        Indices<T> at, body_a, body_b, collider_a, collider_b;  // NOLINT(readability-isolate-declaration)
        for (Index lane = 0; lane < at.size(); ++lane) {
            at[lane] = pairs[first + lane < count ? first + lane : count - 1];
            const PairCache<D>& cache = arrays.caches[at[lane]];
            body_a[lane] = cache.body_a;
            body_b[lane] = cache.body_b;
            collider_a[lane] = cache.collider_a;
            collider_b[lane] = cache.collider_b;
        }
        const auto overlap = gather<T>(arrays.boxes, collider_a).overlaps(gather<T>(arrays.boxes, collider_b));
        const auto holds = gather<T>(arrays.caches, &PairCache<D>::pose, at)
                               .still_holds(gather<T>(arrays.frames, body_a), gather<T>(arrays.frames, body_b));
        verdicts.parted |= std::uint64_t{bit_mask(!overlap)} << first;
        verdicts.stale |= std::uint64_t{bit_mask(both(overlap, !holds))} << first;
    }
    const std::uint64_t real = ~std::uint64_t{0} >> (64 - count);
    return {verdicts.parted & real, verdicts.stale & real};
}

template <int D, class Batch>
constexpr ConstraintKernels<D> contact_kernels() {
    return {sizeof(Batch),
            prepare_constraints<D, Batch>,
            run_pass<D, Constraint, Batch, &Batch::warm_start>,
            run_pass<D, Constraint, Batch, &Batch::solve>,
            run_pass<D, Constraint, Batch, &Batch::relax>,
            run_pass<D, Constraint, Batch, &Batch::bounce>,
            run_pass<D, Constraint, Batch, &Batch::store>};
}

template <int D, class T>
constexpr Kernels<D> make_kernels(Simd simd) {
    using Bodies = BodyBatch<D, T>;
    constexpr std::size_t many = patch_points<D>;
    Kernels<D> kernels{simd,
                       width_of<T>,
                       {sizeof(Bodies), prepare_bodies<D, T>, run_pass<D, Index, Bodies, &Bodies::integrate_velocities>,
                        run_pass<D, Index, Bodies, &Bodies::integrate_positions>},
                       {},
                       judge_pairs<D, T>};
    kernels.constraints[contact_kind(1, false)] = contact_kernels<D, ContactBatch<D, T, 1, false>>();
    kernels.constraints[contact_kind(1, true)] = contact_kernels<D, ContactBatch<D, T, 1, true>>();
    kernels.constraints[contact_kind(many, false)] = contact_kernels<D, ContactBatch<D, T, many, false>>();
    kernels.constraints[contact_kind(many, true)] = contact_kernels<D, ContactBatch<D, T, many, true>>();
    return kernels;
}

template <class T>
constexpr KernelSet make_kernel_set(Simd simd) {
    return {make_kernels<2, T>(simd), make_kernels<3, T>(simd)};
}

}  // namespace strobe::detail
