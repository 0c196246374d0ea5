#pragma once

#include "solver/external.hpp"
#include "systems/fluid/fluid_survey.hpp"

namespace strobe::detail {

/// Buoyancy and drag on one body, in the notation of softness.hpp.
///
/// A fluid that moves at U pushes with the buoyancy F, which falls by the stiffness K for each unit of travel, and
/// damps with C. A thin, light body would oscillate within a substep, so implicit Euler takes both at its end:
///
///     L = h (F - K travel) - S (V - U),    S = h C + h^2 K
///
/// The travel is that against the fluid's top since F was measured. C is the drag, which grows with the speed, and the
/// damping of bobbing and of spin.
template <int D>
class FloatingBody final : public ExternalConstraint<D> {
public:
    /// The spans are as for `survey_fluids`.
    FloatingBody(State<D>& state, std::span<const FluidPair> pairs, std::span<Submersion<D>> submersions,
                 const Externals<D>& externals)
        : state_(state), pairs_(pairs), submersions_(submersions), externals_(externals) {}

    void prepare(const Substep<D>& step, const BodyPlaces<D>& places) override;
    void warm_start(const Substep<D>& step) override;
    void solve(const Substep<D>& step) override;
    void relax(const Substep<D>& /*step*/) override {}
    void store(const Substep<D>& step) override;

    [[nodiscard]] Index body() const { return pairs_[0].body; }
    [[nodiscard]] Index facet_count() const { return facet_count_; }

private:
    using Block = Square<freedoms<D>>;

    void measure(const Substep<D>& step);
    [[nodiscard]] Motion<D> travel(const Substep<D>& step) const {
        return step.elapsed > 0 ? *place_.travel : Motion<D>::zero();
    }
    /// V - U.
    [[nodiscard]] Motion<D> velocity_in(const Submersion<D>& own) const {
        return {place_.velocity->linear - own.flow, place_.velocity->angular - own.spin};
    }
    [[nodiscard]] float drag_speed(const Motion<D>& velocity) const;
    /// S, for that speed.
    [[nodiscard]] Block resistance(const Submersion<D>& own, float speed, float h) const;
    [[nodiscard]] Freedoms<D> wanted_impulse(const Submersion<D>& own, const Block& resistance,
                                             const Substep<D>& step) const;
    void apply(const Freedoms<D>& impulse) const;
    [[nodiscard]] bool is_settled() const;

    State<D>& state_;
    std::span<const FluidPair> pairs_;
    std::span<Submersion<D>> submersions_;
    const Externals<D>& externals_;
    BodyPlace<D> place_{};
    InverseMass<D> inverse_mass_;
    Block mass_{};  ///< Zero along a locked axis.
    float reach_ = 0;
    Motion<D> measured_at_;    ///< The travel then.
    float measured_time_ = 0;  ///< Into the step.
    Index facet_count_ = 0;
};

}  // namespace strobe::detail
