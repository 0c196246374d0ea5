#include "solver/batches.hpp"

namespace strobe::detail {
namespace {

/// A batch belongs to the border if any of its lanes does.
template <class Item>
Run<Item> portion_of(const Run<Item>& run, std::size_t batch_bytes, Index border_count, Portion portion) {
    const Index all = divide_up(run.count, run.per_batch);
    const Index border = std::min(divide_up(border_count, run.per_batch), all);
    const std::array<Index, 4> cuts{0, border, (border + all) / 2, all};
    const Index first = cuts[static_cast<std::size_t>(portion)];
    const Index begin = std::min(first * run.per_batch, run.count);
    const Index end = std::min(cuts[static_cast<std::size_t>(portion) + 1] * run.per_batch, run.count);
    return {run.items + begin, end - begin, run.per_batch, run.batches + first * batch_bytes, run.is_streamed};
}

}  // namespace

template <int D>
void Batches<D>::lay_out(std::span<const Index> bodies, Index border_body_count,
                         std::span<const ConstraintList> lists) {
    const auto body_count = static_cast<Index>(bodies.size());
    const Kernels<D>& for_bodies = choice_.for_list_of(body_count);
    body_kernels_ = &for_bodies.bodies;
    bodies_ = {bodies.data(), body_count, for_bodies.width, nullptr};
    border_body_count_ = border_body_count;
    runs_.clear();
    Index color = 0;
    for (const ConstraintList& list : lists) {
        while (color <= list.color) first_run_[color++] = runs_.size();
        // The overflow's constraints may share a body, so they go one at a time.
        const Kernels<D>& kernels =
            list.color == Coloring::overflow ? scalar_kernels<D>() : choice_.for_list_of(list.count);
        runs_.push_back(
            {&kernels.of_kind(list.kind), {list.constraints, list.count, kernels.width, nullptr}, list.border_count});
    }
    while (color < first_run_.size()) first_run_[color++] = runs_.size();
    overflow_ = lists.subspan(first_run_[Coloring::overflow]);

    // Each run starts on a cache line of its own.
    const auto for_each_run = [&](const auto& visit) {
        visit(bodies_, lines_for(bodies_.count, bodies_.per_batch, body_kernels_->batch_bytes));
        for (KindRun& kind : runs_)
            visit(kind.run, lines_for(kind.run.count, kind.run.per_batch, kind.kernels->batch_bytes));
    };
    Index total = 0;
    for_each_run([&](const auto&, Index lines) { total += lines; });
    lines_.clear();
    BatchLine* next = lines_.extend(total);
    most_runs_ = std::max(most_runs_, runs_.size());
    most_lines_ = std::max(most_lines_, total);
    for_each_run([&](auto& run, Index lines) {
        run.batches = reinterpret_cast<std::byte*>(std::exchange(next, next + lines));
        run.is_streamed = total > tuning::most_cached_lines;
    });
}

template <int D>
void Batches<D>::prepare_constraints(const Substep<D>& step) {
    std::array<ConstraintList, constraint_kind_count> room;
    const std::span rest(room.begin(), std::ranges::copy(overflow_, room.begin()).out);
    hubs_.take_from(rest, step);
    Index place = first_run_[Coloring::overflow];
    for (const ConstraintList& list : rest) {
        runs_[place].run.items = list.constraints;
        runs_[place++].run.count = list.count;
    }
    run(&ConstraintKernels<D>::prepare, step);
}

template <int D>
void Batches<D>::run(BodyPass<D> pass, const Substep<D>& step, Portion portion) const {
    (body_kernels_->*pass)(step, portion_of(bodies_, body_kernels_->batch_bytes, border_body_count_, portion));
}

template <int D>
void Batches<D>::run(ConstraintPass<D> pass, const Substep<D>& step, Index color, Portion portion) {
    for (Index i = first_run_[color]; i < first_run_[color + 1]; ++i) {
        const KindRun& kind = runs_[i];
        const Kernel<D, Constraint> kernel = kind.kernels->*pass;
        const Run<Constraint> run = portion_of(kind.run, kind.kernels->batch_bytes, kind.border_count, portion);
        if (kernel != nullptr && run.count > 0) kernel(step, run);
    }
    if (color == Coloring::overflow && portion == Portion::Border) hubs_.run(pass, step);
}

template class Batches<2>;
template class Batches<3>;

}  // namespace strobe::detail
