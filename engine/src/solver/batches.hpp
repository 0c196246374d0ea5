#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "core/containers/array.hpp"
#include "graph/coloring.hpp"
#include "solver/hub_blocks.hpp"

namespace strobe::detail {

/// Parts of a list. The interior, which no other thread's work depends on, is taken in two halves.
enum class Portion : std::uint8_t { Border, EarlyInterior, LateInterior };

/// The bodies and constraints that one thread works on, laid out for the kernels.
template <int D>
class alignas(cache_line) Batches {
public:
    Batches(const KernelChoice<D>& kernels, Memory& memory)
        : choice_(kernels), runs_(memory), hubs_(kernels.narrow, memory), lines_(memory) {}

    /// `lists` are in order of colour. Both spans must last while passes are run.
    void lay_out(std::span<const Index> bodies, Index border_body_count, std::span<const ConstraintList> lists);
    /// Runs the constraints' first pass, once every thread's bodies are in the step's arrays.
    void prepare_constraints(const Substep<D>& step);

    [[nodiscard]] Index line_count() const { return lines_.size(); }
    /// Not while passes are run.
    void reserve(Index lists, Index lines) {
        runs_.reserve(lists);
        lines_.reserve(lines);
    }
    /// Makes room for the most that `other` has held.
    void reserve_like(const Batches& other) {
        runs_.reserve(most_runs_ = std::max(most_runs_, other.most_runs_));
        lines_.reserve(most_lines_ = std::max(most_lines_, other.most_lines_));
        hubs_.reserve_like(other.hubs_);
    }

    void run(BodyPass<D> pass, const Substep<D>& step) const { (body_kernels_->*pass)(step, bodies_); }
    /// Over all colours, in order.
    void run(ConstraintPass<D> pass, const Substep<D>& step) {
        for (const KindRun& kind : runs_) {
            if (const Kernel<D, Constraint> kernel = kind.kernels->*pass) kernel(step, kind.run);
        }
        hubs_.run(pass, step);
    }

    void run(BodyPass<D> pass, const Substep<D>& step, Portion portion) const;
    void run(ConstraintPass<D> pass, const Substep<D>& step, Index color, Portion portion);

private:
    struct KindRun {
        const ConstraintKernels<D>* kernels;
        Run<Constraint> run;
        Index border_count;
    };

    const KernelChoice<D>& choice_;
    const BodyKernels<D>* body_kernels_ = nullptr;
    Run<Index> bodies_{};
    Index border_body_count_ = 0;
    Array<KindRun> runs_;
    std::array<Index, Coloring::color_count + 1> first_run_{};  ///< By colour.
    std::span<const ConstraintList> overflow_;
    HubBlocks<D> hubs_;
    Array<BatchLine> lines_;
    Index most_runs_ = 0;
    Index most_lines_ = 0;
};

}  // namespace strobe::detail
