#pragma once

#include "solver/direct/link_rows.hpp"
#include "solver/joints/joint_pose.hpp"
#include "solver/machines/machine_data.hpp"

namespace strobe::detail {

/// A coordinate q of a joint. Its rate is `direction` . (dv, dw), in the notation of joint_pose.hpp.
template <int D>
struct JointMeasure {
    Motion<D> direction;
    float position;
};

/// A joint of any kind in the direct solve. Its rows come from the parts in joint_kinds.hpp, which `JointBatch` also
/// uses. Each row follows one coordinate q. For a lock or a servo, q is the part's error along one of its axes.
///
///     use       role               C                   bound on L
///     Lock      Lock               q                   none
///     Equal     Lock               q - min             none
///     Lower     Limit or Spring    q - min             L >= 0
///     Upper     Limit or Spring    max - q             L >= 0
///     Spring    Spring             q - spring_rest     none
///     Motor     Drive or Spring    q - motor_target    |L| <= h max_force
///     Servo     Drive or Spring    q                   |L| <= h max_force, for all its rows as one vector
///     Sway      Sway               none                none
///     TopSpeed  Limit              a substep's turn    L >= 0
///
/// A limit or a motor has the role Spring if its settings give it a stiffness.
template <int D>
class JointRows {
public:
    /// What a row stands for, and so where its force is kept.
    enum class Use : std::uint8_t { Lock, Servo, Lower, Upper, Equal, Motor, Spring, Sway, TopSpeed };
    struct Source {
        Use use;
        std::uint8_t measure;
        std::uint8_t slot;
        bool is_angular;
    };
    /// Six axes, each with two stops, a motor and a spring.
    static constexpr std::size_t max_rows = 24;
    static constexpr std::size_t max_measures = 12;

    [[nodiscard]] static Index count_rows(JointKind kind, Index joint, const SolverArrays<D>& arrays);

    /// `bodies` are a, b and then a gear's carriers. One that is immovable, or is listed already, is null.
    JointRows(JointKind kind, const Constraint& constraint, const std::array<ClusterBody<D>*, max_link_bodies>& bodies,
              const LinkRows<D>& link)
        : kind_(kind), constraint_(constraint), bodies_(bodies), link_(link) {}

    /// `strongest` is the greatest linear and angular impulse that any motor may apply in a substep.
    void prepare(const Substep<D>& step, const BodyPlaces<D>& places, const std::array<double, 2>& strongest);
    /// Updates the errors and Jacobians after positions are integrated.
    void follow_move(const Substep<D>& step);
    /// Sets each row's curvature from the bodies' current velocities. Returns the greatest change in a rigid row's.
    float predict_curvature(const Substep<D>& step, bool moves_immovable);

    /// Records the linear impulse on the anchors. The relax pass's part of it is known only from the previous substep.
    void measure_load(bool is_relaxed);
    /// The same, from the forces stored in the previous step.
    void recall_load(const Substep<D>& step);
    void add_stiffness(const Substep<D>& step) const;
    /// These two do for a rod's sway rows what `ClusterBody::lacks_inertia` and `apply_stiffness` do for a body.
    [[nodiscard]] bool lacks_mass(const Substep<D>& step) const;
    void apply_stiffness(const Substep<D>& step) const;

    /// Adds the rows' present impulses to the step's.
    void count_impulses(std::span<const Row> rows);
    void store(const Substep<D>& step) const;

    [[nodiscard]] float longest_arm_squared(const Substep<D>& step) const {
        const JointFrames<D>& frames = step.joints[constraint_.index].frames;
        return max(bodies_[0] != nullptr ? length_squared(frames.anchor_a) : 0,
                   bodies_[1] != nullptr ? length_squared(frames.anchor_b) : 0);
    }
    [[nodiscard]] bool is_anchored() const { return bodies_[0] == nullptr || bodies_[1] == nullptr; }
    [[nodiscard]] const LinkRows<D>& link() const { return link_; }

private:
    void aim(const Substep<D>& step);
    void measure_parts(const Substep<D>& step);
    // In machine_rows.cpp.
    void aim_gear(const Substep<D>& step);
    void forget_slip(const Substep<D>& step) const;
    void aim_pulley(const Substep<D>& step);
    void measure_path(const Substep<D>& step);
    /// How many times each side's length counts in a row.
    [[nodiscard]] std::array<float, 2> pulley_weights(const Substep<D>& step, std::size_t row) const;

    [[nodiscard]] MachineData<D>& machine_of(const Substep<D>& step) const {
        return step.machines[step.joints[constraint_.index].machine];
    }
    [[nodiscard]] Motion<D> travel_of(const Substep<D>& step, std::size_t end) const {
        return step.elapsed > 0 ? *places_[end].travel : Motion<D>::zero();
    }
    /// `terms` are by end, in world axes.
    template <std::size_t Count>
    void set_jacobian(std::size_t row, std::array<Motion<D>, Count> terms) const {
        std::array<LinkEnd<D>, Count> ends;
        for (std::size_t end = 0; end < Count; ++end) {
            ends[end] = {bodies_[end], *places_[end].velocity};
            if (bodies_[end] != nullptr) terms[end].angular = bodies_[end]->to_solver_axes(terms[end].angular);
        }
        link_.set_jacobian(row, ends, terms);
    }
    void describe_row(const Substep<D>& step, std::size_t row, const std::array<double, 2>& strongest);
    void aim_goals(const Substep<D>& step) const;
    void align_servo(const Substep<D>& step, std::size_t first);
    /// h^2 |F|, with a margin for the load to grow within the substep.
    [[nodiscard]] float impulse_time(const Substep<D>& step) const {
        return tuning::stiffness_margin * step.h * (solved_load_ + relax_load_);
    }
    [[nodiscard]] Square<3> mobility_of(std::size_t first, std::size_t count) const;
    [[nodiscard]] Motion<D> impulse_of(std::span<const Row> rows) const;
    [[nodiscard]] double sway_mass(const Substep<D>& step, std::size_t row) const;
    [[nodiscard]] const AxisSettings<D>& settings_of(const Substep<D>& step, std::size_t row) const;
    [[nodiscard]] const JointMeasure<D>& measure_of(std::size_t row) const { return measures_[sources_[row].measure]; }
    [[nodiscard]] float sign_of(std::size_t row) const { return sources_[row].use == Use::Upper ? -1 : 1; }

    JointKind kind_;
    Constraint constraint_;
    std::array<ClusterBody<D>*, max_link_bodies> bodies_;
    LinkRows<D> link_;

    bool is_rod_ = false;
    std::array<Index, max_link_bodies> ends_;  ///< The bodies, as `bodies_` lists them.
    std::array<BodyPlace<D>, max_link_bodies> places_;
    std::array<Source, max_rows> sources_;
    std::array<JointMeasure<D>, max_measures> measures_;
    /// The axes of its linear and its angular servo, along which their masses are diagonal.
    std::array<Matrix<3, 3>, 2> servo_axes_;
    Vector<D> start_offset_;  ///< Between the centres of mass.
    JointPose<D, float> pose_;
    std::array<Vector<D>, 2> arms_;
    float solved_load_ = 0;  ///< The size of the linear impulse, before relaxing.
    float relax_load_ = 0;   ///< What relaxing added to that in the previous substep.
    Motion<D> step_impulse_;

    MachinePositions positions_;
    std::array<Coordinate<D, float>, 2> ropes_;  ///< A pulley's sides.
    Vector<D> path_tangent_;
    Vector<D> path_bend_;
};

}  // namespace strobe::detail
