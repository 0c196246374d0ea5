#pragma once

// Builds the table of body, pair and contact kernels for one lane type.

#include "solver/body_batch.hpp"
#include "solver/contacts/contact_batch.hpp"
#include "solver/contacts/pair_cache.hpp"
#include "solver/kernel_loops.hpp"

namespace strobe::detail {

template <int D, class T>
STROBE_FLATTEN void prepare_bodies(const Substep<D>& step, const Run<Index>& run) {
    auto* batch = reinterpret_cast<BodyBatch<D, T>*>(run.batches);
    for (Index first = 0; first < run.count; first += run.per_batch, ++batch) {
        Indices<T> bodies;
        for (Index lane = 0; lane < bodies.size(); ++lane) bodies[lane] = item_in_lane<T>(run, first, lane);
        batch->prepare(step, renumbered(bodies, step.row_of));
    }
}

template <int D>
void prefetch_ends(const PairArrays<D>& arrays, Index pair) {
    const PairCache<D>& cache = arrays.caches[pair];
    for (const Index body : {cache.body_a, cache.body_b}) prefetch(&arrays.frames[arrays.row_of[body]]);
    for (const Index collider : {cache.collider_a, cache.collider_b}) prefetch(&arrays.boxes[collider]);
}

template <int D, class T>
STROBE_FLATTEN PairVerdicts judge_pairs(const PairArrays<D>& arrays, const Index* pairs, Index count, Index foreseen) {
    PairVerdicts verdicts{0, 0};
    for (Index first = 0; first < count; first += width_of<T>) {
        if (const Index ahead = first + tuning::prefetch_distance; ahead + width_of<T> <= foreseen) {
            for (Index lane = 0; lane < width_of<T>; ++lane) prefetch_ends(arrays, pairs[ahead + lane]);
        }
        Indices<T> at, body_a, body_b, collider_a, collider_b;  // NOLINT(readability-isolate-declaration)
        for (Index lane = 0; lane < at.size(); ++lane) {
            at[lane] = pairs[first + lane < count ? first + lane : count - 1];
            const PairCache<D>& cache = arrays.caches[at[lane]];
            body_a[lane] = arrays.row_of[cache.body_a];
            body_b[lane] = arrays.row_of[cache.body_b];
            collider_a[lane] = cache.collider_a;
            collider_b[lane] = cache.collider_b;
        }
        const auto overlap = gather<T>(arrays.boxes, collider_a).overlaps(gather<T>(arrays.boxes, collider_b));
        const auto holds =
            gather<T>(arrays.caches, &PairCache<D>::pose, at)
                .still_holds(gather<T>(arrays.frames, body_a).to_local(gather<T>(arrays.frames, body_b)));
        verdicts.parted |= std::uint64_t{bit_mask(!overlap)} << first;
        verdicts.stale |= std::uint64_t{bit_mask(both(overlap, !holds))} << first;
    }
    const std::uint64_t real = ~std::uint64_t{0} >> (64 - count);
    return {verdicts.parted & real, verdicts.stale & real};
}

template <int D, class T>
constexpr Kernels<D> make_kernels(Simd simd, const JointKernels<D>* joints) {
    using Bodies = BodyBatch<D, T>;
    constexpr std::size_t many = patch_points<D>;
    Kernels<D> kernels{
        simd,
        width_of<T>,
        {sizeof(Bodies), prepare_bodies<D, T>, run_pass<D, Index, Bodies, &Bodies::integrate_velocities>,
         run_pass<D, Index, Bodies, &Bodies::integrate_positions>, run_pass<D, Index, Bodies, &Bodies::finish>},
        {},
        joints,
        judge_pairs<D, T>};
    kernels.contacts[contact_kind(1, false)] = kernels_of<D, ContactBatch<D, T, 1, false>>();
    kernels.contacts[contact_kind(1, true)] = kernels_of<D, ContactBatch<D, T, 1, true>>();
    kernels.contacts[contact_kind(many, false)] = kernels_of<D, ContactBatch<D, T, many, false>>();
    kernels.contacts[contact_kind(many, true)] = kernels_of<D, ContactBatch<D, T, many, true>>();
    return kernels;
}

}  // namespace strobe::detail
