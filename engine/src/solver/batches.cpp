#include "solver/batches.hpp"

namespace strobe::detail {

template <int D>
void Batches<D>::lay_out(std::span<const Index> bodies, std::span<const ConstraintList> lists) {
    bodies_ = {bodies.data(), static_cast<Index>(bodies.size()), kernels_.width, nullptr};
    runs_.clear();
    Index color = 0;
    for (const ConstraintList& list : lists) {
        while (color <= list.color) first_run_[color++] = runs_.size();
        // The overflow's constraints may share a body, so they go one at a time.
        const Kernels<D>& kernels = list.color == Coloring::overflow ? kernels_for<D>(Simd::Scalar) : kernels_;
        runs_.push_back({&kernels.of_kind(list.kind), {list.constraints, list.count, kernels.width, nullptr}});
    }
    while (color < first_run_.size()) first_run_[color++] = runs_.size();

    // Each run starts on a cache line of its own.
    const auto for_each_run = [&](const auto& visit) {
        const auto lines = [](const auto& run, std::size_t batch_bytes) {
            return static_cast<Index>((divide_up(run.count, run.per_batch) * batch_bytes + cache_line - 1) /
                                      cache_line);
        };
        visit(bodies_.batches, lines(bodies_, kernels_.bodies.batch_bytes));
        for (auto& [kernels, run] : runs_) visit(run.batches, lines(run, kernels->batch_bytes));
    };
    Index total = 0;
    for_each_run([&](std::byte*, Index lines) { total += lines; });
    lines_.clear();
    Line* next = lines_.extend(total);
    most_runs_ = std::max(most_runs_, runs_.size());
    most_lines_ = std::max(most_lines_, total);
    for_each_run([&](std::byte*& batches, Index lines) {
        batches = reinterpret_cast<std::byte*>(std::exchange(next, next + lines));
    });
}

template class Batches<2>;
template class Batches<3>;

}  // namespace strobe::detail
