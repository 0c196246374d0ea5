#include "solver/direct/joint_rows.hpp"

#include <algorithm>

#include "core/containers/bit_set.hpp"
#include "core/errors/assert.hpp"
#include "solver/direct/row_parts.hpp"

namespace strobe::detail {
namespace {

/// A distance joint of zero length has no direction, so it is solved as a pin. Any other is a rod, and has sway rows.
template <int D>
bool is_rod(JointKind kind, const JointData<D>& joint, const AxisData<D>* axes) {
    if (kind != JointKind::Distance) return false;
    const AxisSettings<D>& length = axes[joint.axes[slot::only]].settings;
    return length.max > 0 || length.limit_spring.is_spring();
}

/// Aims the parts of a joint at `pose`, and calls `visit(part, is_angular)` on each that is active.
template <int D, class Visit>
void visit_parts(JointKind kind, const JointData<D>& joint, const AxisData<D>* axes, const JointPose<D, float>& pose,
                 const Visit& visit) {
    const auto visit_all = [&]<class Parts>(std::type_identity<Parts>) {
        Parts parts;
        const auto bind = [&]<class Part>(Part& part) {
            if constexpr (requires { part.settings; }) {
                part.settings = &axes[joint.axes[Part::slot]].settings;
                return part.is_active();
            } else {
                return true;
            }
        };
        const auto bind_all = [&](auto&... part) { return (0 + ... + static_cast<int>(bind(part))) > 0; };
        if constexpr (requires { parts.motor_target; }) parts.motor_target = joint.frames.motor_target;
        if constexpr (requires { parts.swing_aspect; }) parts.swing_aspect = joint.frames.swing_aspect;
        if (std::apply(bind_all, parts.linear())) parts.aim_linear(pose, {});
        if (std::apply(bind_all, parts.angular())) parts.aim_angular(pose, {});
        std::apply([&](auto&... part) { ((bind(part) ? visit(part, std::false_type{}) : void()), ...); },
                   parts.linear());
        std::apply([&](auto&... part) { ((bind(part) ? visit(part, std::true_type{}) : void()), ...); },
                   parts.angular());
    };
    if (kind == JointKind::Distance && !is_rod(kind, joint, axes))
        return visit_all(std::type_identity<PinParts<D, float, NotedParts<D>>>{});
    with_joint_kind<D, float, NotedParts<D>>(kind, visit_all);
}

/// Calls `add(source)` for each of a joint's rows.
template <int D, class Add>
void list_rows(JointKind kind, const JointData<D>& joint, const SolverArrays<D>& arrays, const Add& add) {
    using Use = typename JointRows<D>::Use;
    const AxisData<D>* axes = arrays.axes;
    std::uint8_t measure = 0;
    const auto add_locks = [&](std::size_t count, bool is_angular) {
        for (std::size_t i = 0; i < count; ++i) add({Use::Lock, measure++, 0, is_angular});
    };
    const auto add_freedom = [&](std::uint8_t slot, bool is_angular) {
        const AxisSettings<D>& axis = axes[joint.axes[slot]].settings;
        const auto add_if = [&](bool is_there, Use use) {
            if (is_there) add({use, measure, slot, is_angular});
        };
        const bool is_locked = axis.min == axis.max && !axis.limit_spring.is_spring();
        add_if(is_locked, Use::Equal);
        add_if(!is_locked && axis.min > -infinity, Use::Lower);
        add_if(!is_locked && axis.max < infinity, Use::Upper);
        add_if(!is_locked && axis.motor_max_force > 0, Use::Motor);
        add_if(!is_locked && axis.spring.is_on(), Use::Spring);
        ++measure;
    };

    if (kind == JointKind::Gear) {
        const auto& geared = arrays.machines[joint.machine].geared;
        add_locks(1, !geared[1].is_slider);
        const auto hinges = std::ranges::count(geared, false, &GearedJoint::is_slider);
        for (int way = 0; way < 2 * hinges; ++way) add({Use::TopSpeed, measure, 0, true});
        return;
    }
    if (kind == JointKind::Pulley) {
        for (std::uint8_t own = slot::only; own <= slot::side_b; ++own) add_freedom(own, false);
        return;
    }
    if (kind == JointKind::Path) {
        add_locks(D - 1, false);
        add_locks(arrays.machines[joint.machine].turns_with_path ? spin_axes<D> : 0, true);
        return add_freedom(slot::only, false);
    }
    const JointPose<D, float> pose{Vector<D>::Zero(), Rotor<D>::identity(), Rotor<D>::identity(), 0, Spin<D>::Zero()};
    visit_parts<D>(kind, joint, axes, pose, [&]<class Part>(const Part& part, bool is_angular) {
        if constexpr (requires { Part::is_lock; }) {
            add_locks(part.count, is_angular);
        } else if constexpr (requires { Part::is_servo; }) {
            for (int i = 0; i < part.error.size(); ++i) add({Use::Servo, measure++, Part::slot, is_angular});
        } else {
            add_freedom(Part::slot, is_angular);
        }
    });
    for (int i = 0; is_rod(kind, joint, axes) && i < D - 1; ++i) add({Use::Sway, measure++, 0, false});
}

/// How far the end of the arm r departs from its tangent when it rotates by t = `turn`. With a = |t|, Rodrigues'
/// formula gives
///
///     exp(t) r - r - t x r = (1 - cos a) / a^2 t x (t x r) - (1 - sin a / a) t x r
///
/// Both coefficients are evaluated by their Taylor series.
template <int D>
Vector<D> departure(const Spin<D>& turn, const Vector<D>& arm) {
    const Spin<D> usable = clamp_length(turn, tuning::max_turn);
    const float a2 = length_squared(usable);
    const Vector<D> tangent = cross(usable, arm);
    return cross(usable, tangent) * (0.5f - a2 * (1.0f / 24 - a2 / 720)) - tangent * (a2 * (1.0f / 6 - a2 / 120));
}

/// The same for a body that twists and then swings.
template <int D>
Vector<D> departure(const Spin<D>& turn, const Spin<D>& twist, const Vector<D>& arm) {
    if (length_squared(twist) == 0) return departure<D>(turn, arm);
    const Spin<D> swing = turn - twist;
    const Vector<D> of_twist = departure<D>(twist, arm);
    const Vector<D> twisted = cross(twist, arm) + of_twist;
    return of_twist + cross(swing, twisted) + departure<D>(swing, Vector<D>(arm + twisted));
}

/// The eigenvectors of a symmetric matrix, as columns, by Jacobi's rotations.
Matrix<3, 3> eigenvectors_of(Square<3> m) {
    Square<3> vectors{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (std::size_t turn = 0; turn < 12; ++turn) {
        const std::size_t p = turn % 3;
        const std::size_t q = (turn + 1) % 3;
        if (!(m[p][q] * m[p][q] > 1e-8 * m[p][p] * m[q][q])) continue;
        const double cotangent = (m[q][q] - m[p][p]) / (2 * m[p][q]);
        const double tangent = (cotangent < 0 ? -1 : 1) / (std::abs(cotangent) + std::sqrt(1 + cotangent * cotangent));
        const double cosine = 1 / std::sqrt(1 + tangent * tangent);
        const auto rotate = [&](double& x, double& y) {
            y = (tangent * std::exchange(x, (x - tangent * y) * cosine) + y) * cosine;
        };
        for (std::size_t i = 0; i < 3; ++i) rotate(m[i][p], m[i][q]);
        for (std::size_t i = 0; i < 3; ++i) rotate(m[p][i], m[q][i]);
        for (std::size_t i = 0; i < 3; ++i) rotate(vectors[i][p], vectors[i][q]);
    }
    Matrix<3, 3> columns;
    for (int i = 0; i < 9; ++i)
        columns(i / 3, i % 3) =
            static_cast<float>(vectors[static_cast<std::size_t>(i / 3)][static_cast<std::size_t>(i % 3)]);
    return columns;
}

/// To keep its length d after a sideways move s, a rod's end must also move inwards by
/// d - sqrt(d^2 - s^2) = s^2 / (d + sqrt(d^2 - s^2)).
template <int D>
float swing_shortfall(const Coordinate<D, float>& rod, const Vector<D>& move) {
    const float across = min(length_squared(move - rod.direction * rod.direction.dot(move)), square(rod.position));
    return across * inverse_or_zero(rod.position + sqrt(square(rod.position) - across));
}

bool pushes_own_anchors(JointKind kind) {
    return kind == JointKind::Hinge || kind == JointKind::Ball || kind == JointKind::Weld ||
           kind == JointKind::Distance || kind == JointKind::Pulley;
}

}  // namespace

template <int D>
Index JointRows<D>::count_rows(JointKind kind, Index joint, const SolverArrays<D>& arrays) {
    Index count = 0;
    list_rows<D>(kind, arrays.joints[joint], arrays, [&](const Source&) { ++count; });
    return count;
}

template <int D>
void JointRows<D>::prepare(const Substep<D>& step, const BodyPlaces<D>& places,
                           const std::array<double, 2>& strongest) {
    const JointData<D>& joint = step.joints[constraint_.index];
    ends_ = {constraint_.body_a, constraint_.body_b, constraint_.body_a, constraint_.body_b};
    if (is_machine(kind_)) positions_ = machine_of(step).positions;
    for (std::size_t side = 0; side < 2 && kind_ == JointKind::Gear; ++side)
        ends_[2 + side] = machine_of(step).geared[side].carrier_of(ends_[side]);
    std::ranges::transform(ends_, places_.begin(), [&](Index body) { return places.of(body); });
    start_offset_ = joint.frames.offset(places_[0].frame->center, places_[1].frame->center);
    step_impulse_ = Motion<D>::zero();
    is_rod_ = is_rod(kind_, joint, step.axes);
    if (bodies_[0] == nullptr) bodies_[1]->note_pivot(joint.frames.anchor_b);
    if (bodies_[1] == nullptr) bodies_[0]->note_pivot(joint.frames.anchor_a);
    std::size_t count = 0;
    list_rows<D>(kind_, joint, step, [&](const Source& source) {
        sources_[count] = source;
        link_.rows[count] = {};
        link_.specs[count++] = {.is_angular = source.is_angular};
    });
    STROBE_ASSERT(count == link_.rows.size() && count <= max_rows);
    servo_axes_.fill(Matrix<3, 3>::identity());
    aim(step);

    for (std::size_t row = 0; row < count; ++row) {
        const bool starts_servo = sources_[row].use == Use::Servo && (row == 0 || sources_[row - 1].use != Use::Servo ||
                                                                      sources_[row - 1].slot != sources_[row].slot);
        if (starts_servo) align_servo(step, row);
        describe_row(step, row, strongest);
    }
    aim_goals(step);
}

/// Groups a servo's rows. A stiffness given in hertz is proportional to the effective mass, which depends on direction.
/// The rows then lie along the eigenvectors of the mobility, where they are decoupled.
template <int D>
void JointRows<D>::align_servo(const Substep<D>& step, std::size_t first) {
    const bool is_angular = sources_[first].is_angular;
    link_.rows[first].group = is_angular ? spin_axes<D> : D;
    if (settings_of(step, first).motor_spring.hertz == 0) return;
    servo_axes_[is_angular] = eigenvectors_of(mobility_of(first, link_.rows[first].group));
    aim(step);
}

template <int D>
void JointRows<D>::describe_row(const Substep<D>& step, std::size_t row, const std::array<double, 2>& strongest) {
    const JointData<D>& joint = step.joints[constraint_.index];
    const auto [use, measure, slot, is_angular] = sources_[row];
    Row& bounds = link_.rows[row];
    RowSpec& spec = link_.specs[row];
    const auto start_from = [&](float force) { spec.last_impulse = static_cast<double>(force * step.warm_h); };
    const auto make_spring = [&](const SpringRate<float>& rate) {
        const double mobility = rate.hertz > 0 ? mobility_of(row, 1)[0][0] : 0;
        const double mass = mobility > 1e-9 * bounds.mobility ? 1 / mobility : 0;
        const double omega = static_cast<double>(2 * pi * rate.hertz);
        spec.role = Role::Spring;
        spec.stiffness = mass * omega * omega + static_cast<double>(rate.stiffness);
        spec.damping = 2 * mass * omega * static_cast<double>(rate.damping_ratio) + static_cast<double>(rate.damping);
    };
    const float size = 2 * sqrt(longest_arm_squared(step)) + length(pose_.gap);
    spec.slack = is_angular
                     ? tuning::angular_slack
                     : clamp(tuning::joint_slack_share * size, step.tolerances.least_slack, step.tolerances.slack);

    const Motion<D>& direction = measure_of(row).direction;
    const float remembered = is_angular ? direction.angular.dot(joint.memory.angular_force)
                                        : direction.linear.dot(joint.memory.linear_force);
    if (use == Use::Lock) return start_from(remembered);
    if (use == Use::Sway) {
        spec.role = Role::Sway;
        return;
    }
    if (use == Use::TopSpeed) {
        spec.role = Role::Limit;
        bounds.low = 0;
        return;
    }
    const auto& [axis, forces] = step.axes[joint.axes[slot]];
    if (use == Use::Equal) {
        start_from(forces.lower - forces.upper);
    } else if (use == Use::Lower || use == Use::Upper) {
        spec.role = Role::Limit;
        bounds.low = 0;
        if (axis.limit_spring.is_spring()) make_spring(axis.limit_spring);
        start_from(use == Use::Lower ? forces.lower : forces.upper);
    } else if (use == Use::Spring) {
        make_spring(axis.spring);
        start_from(forces.spring);
    } else {
        spec.role = Role::Drive;
        bounds.high =
            std::min(static_cast<double>(axis.motor_max_force) * static_cast<double>(step.h), strongest[is_angular]);
        bounds.low = -bounds.high;
        if (axis.motor_spring.is_spring()) make_spring(axis.motor_spring);
        start_from(use == Use::Servo ? remembered : forces.motor);
    }
}

/// Sets each row's error C, and each motor's target speed.
template <int D>
void JointRows<D>::aim_goals(const Substep<D>& step) const {
    for (std::size_t row = 0; row < link_.rows.size(); ++row) {
        RowSpec& spec = link_.specs[row];
        const Use use = sources_[row].use;
        const float position = spec.error = measure_of(row).position;
        if (use == Use::Lock || use == Use::Sway || use == Use::TopSpeed) continue;
        const AxisSettings<D>& axis = settings_of(step, row);
        if (use == Use::Servo) {
            const Motion<D>& direction = measure_of(row).direction;
            spec.is_brake = axis.template servo_speed<3>().is_zero();
            if (spec.is_brake) continue;
            spec.goal = spec.is_angular
                            ? direction.angular.dot(in_world_axes(pose_.a, axis.template servo_speed<spin_axes<D>>()))
                            : direction.linear.dot(in_world_axes(pose_.a, axis.template servo_speed<D>()));
            continue;
        }
        if (use == Use::Upper) {
            spec.error = axis.max - position;
        } else if (use != Use::Motor) {
            spec.error -= use == Use::Spring ? axis.spring_rest : axis.min;
        } else if (axis.limit_spring.is_spring()) {
            spec.error -= axis.motor_target;
            spec.goal = axis.motor_speed;
        } else {
            // The motor's target and speed are clamped to what a rigid limit allows. Otherwise the motor and the limit
            // would build up opposing impulses.
            const auto top_speed = [&](float room) { return max(room - spec.slack, 0.0f) * step.rate; };
            spec.error -= clamp(axis.motor_target, axis.min, axis.max);
            spec.goal = clamp(axis.motor_speed, -top_speed(position - axis.min), top_speed(axis.max - position));
        }
        spec.is_brake = spec.goal == 0;
    }
}

template <int D>
void JointRows<D>::follow_move(const Substep<D>& step) {
    aim(step);
    aim_goals(step);
}

template <int D>
void JointRows<D>::aim(const Substep<D>& step) {
    const JointData<D>& joint = step.joints[constraint_.index];
    const Rotor<D>& body_a = places_[0].frame->rotation;
    const Rotor<D>& body_b = places_[1].frame->rotation;
    const Motion<D> travel = travel_of(step, 1) - travel_of(step, 0);
    arms_ = {body_a * joint.frames.anchor_a, body_b * joint.frames.anchor_b};
    pose_ = {start_offset_ + travel.linear + (arms_[1] - arms_[0]), body_a * joint.frames.rotation_a,
             body_b * joint.frames.rotation_b, joint.memory.twist, travel.angular};
    // If the anchors may be apart, the impulse acts on both bodies at b's anchor. That conserves angular momentum.
    if (!pushes_own_anchors(kind_)) arms_[0] += pose_.gap;

    if (kind_ == JointKind::Gear) return aim_gear(step);
    if (kind_ == JointKind::Pulley) return aim_pulley(step);
    kind_ == JointKind::Path ? measure_path(step) : measure_parts(step);
    for (std::size_t row = 0; row < link_.rows.size(); ++row)
        set_jacobian(row, relative_terms(measure_of(row).direction * sign_of(row), arms_[0], arms_[1]));
}

template <int D>
void JointRows<D>::measure_parts(const Substep<D>& step) {
    const JointData<D>& joint = step.joints[constraint_.index];
    JointMeasure<D>* next = measures_.data();
    visit_parts<D>(kind_, joint, step.axes, pose_, [&]<class Part, class IsAngular>(const Part& part, IsAngular) {
        constexpr int size = IsAngular::value ? spin_axes<D> : D;
        const auto add = [&](const Vector<size>& direction, float position) {
            if constexpr (IsAngular::value) {
                *next++ = {{Vector<D>::Zero(), direction}, position};
            } else {
                *next++ = {{direction, Spin<D>::Zero()}, position};
            }
        };
        if constexpr (requires { Part::is_lock; }) {
            for (std::size_t i = 0; i < part.count; ++i) add(part.axes[i], part.axes[i].dot(part.error));
        } else if constexpr (requires { Part::is_servo; }) {
            for (int i = 0; i < size; ++i) {
                const Vector<size> axis = servo_axes_[IsAngular::value].col(i).template head<size>();
                add(axis, axis.dot(part.error));
            }
        } else {
            add(part.coordinate.direction, part.coordinate.position);
        }
    });
    if (is_rod_) {
        const Matrix<D, D - 1> across = tangents_of(distance_of(pose_).direction);
        for (int i = 0; i < D - 1; ++i) *next++ = {{across.col(i), Spin<D>::Zero()}, 0};
    }
}

/// A substep changes a row's error by h (C' + curvature). For two anchors, the curvature is the difference of their
/// departures from their tangents, divided by h, along the row's direction.
///
/// A row that held C' at zero would move the anchors along their tangents, and correcting the resulting error would
/// lose energy in every substep. Holding C' + curvature at zero moves them along their chords. That is the RATTLE
/// integrator (Andersen, 1983), whose energy does not drift.
template <int D>
float JointRows<D>::predict_curvature(const Substep<D>& step, bool moves_immovable) {
    if (kind_ == JointKind::Gear) return 0;
    std::array<Motion<D>, 2> velocities;
    std::array<Spin<D>, 2> twists;
    std::array<Vector<D>, 2> departures;
    for (std::size_t end = 0; end < 2; ++end) {
        std::tie(velocities[end], twists[end]) =
            bodies_[end] != nullptr
                ? bodies_[end]->world_velocity()
                : std::pair<Motion<D>, Spin<D>>(moves_immovable ? *places_[end].velocity : Motion<D>::zero(),
                                                Spin<D>::Zero());
        // The curvature of a slower spin is lost in rounding, and its powers would underflow.
        constexpr float least_spin = 1e-4f;
        for (Spin<D>* spin : {&velocities[end].angular, &twists[end]}) *spin = zero_if_under(*spin, least_spin);
        departures[end] = departure<D>(velocities[end].angular * step.h, twists[end] * step.h, arms_[end]);
    }
    const auto& [a, b] = velocities;
    Motion<D> curvature{(departures[1] - departures[0]) * step.rate, Spin<D>::Zero()};
    const Vector<D> sliding = b.at(arms_[1]).linear - a.at(arms_[0]).linear;
    if (is_rod_) {
        const Coordinate<D, float> rod = distance_of(pose_);
        curvature.linear += rod.direction * (swing_shortfall<D>(rod, sliding * step.h) * step.rate);
    } else if (!pushes_own_anchors(kind_)) {
        curvature.linear -= cross(clamp_length(Spin<D>(a.angular * step.h), 1.0f), sliding);  // Coriolis.
    }
    if (kind_ == JointKind::Path) {
        // A bend that is passed within the substep turns no further than its own angle.
        const float speed = abs(path_tangent_.dot(sliding));
        curvature.linear -= clamp_length(Vector<D>(path_bend_ * (speed * step.h)), 0.5f) * (speed / 2);
        curvature.linear = clamp_length(curvature.linear, step.tolerances.max_speed);
    }
    const auto of_pulley_side = [&](std::size_t end) {
        const Vector<D> move = velocities[end].at(arms_[end]).linear * step.h;
        return (ropes_[end].direction.dot(departures[end]) + swing_shortfall(ropes_[end], move)) * step.rate;
    };
    if constexpr (D == 3) {
        // Rotations do not commute: exp(p) exp(q) = exp(p + q + (p x q) / 2), to second order.
        const Spin<D> commutator =
            cross(b.angular, twists[1]) - cross(a.angular, twists[0]) - cross(a.angular, b.angular);
        curvature.angular = clamp_length(Spin<D>(commutator * (step.h / 2)), step.rate / 4);
    }

    float greatest = 0;
    for (std::size_t row = 0; row < link_.rows.size(); ++row) {
        const Motion<D>& direction = measure_of(row).direction;
        RowSpec& spec = link_.specs[row];
        // The commutator is only part of the curvature of a cone or twist limit, and using that part alone could add
        // energy. With no curvature term, a limit can only remove energy.
        // Spinning at w along such a limit overruns it by about (w h)^2 in a substep, which the correction takes back.
        if (spec.is_angular && spec.role == Role::Limit) {
            if (D == 3 && moves_immovable) spec.overrun = length_squared(b.angular - a.angular) * step.h;
            continue;
        }
        float now = sign_of(row) * (direction.linear.dot(curvature.linear) + direction.angular.dot(curvature.angular));
        if (kind_ == JointKind::Pulley) {
            const std::array<float, 2> weights = pulley_weights(step, row);
            now = weights[0] * of_pulley_side(0) + weights[1] * of_pulley_side(1);
        }
        const float change = abs(now - std::exchange(spec.curvature, now));
        if (spec.role == Role::Lock || (spec.role == Role::Limit && !link_.rows[row].is_saturated))
            greatest = max(greatest, spec.is_angular ? change * step.tolerances.unit : change);
    }
    return greatest;
}

/// The mobility of `count` rows, for this joint's two bodies alone and with its locks holding. With M = U^T U, K = J
/// M^-1 J^T is the Gram matrix of the vectors U^-T J^T. Removing their components along the locks' vectors, by
/// Gram-Schmidt, turns it into the Schur complement that joint_batch.hpp describes.
template <int D>
Square<3> JointRows<D>::mobility_of(std::size_t first, std::size_t count) const {
    constexpr std::size_t n = freedoms<D>;
    std::array<Cholesky<n>, 2> factors;
    std::size_t movable = 0;
    for (const ClusterBody<D>* body : std::span(bodies_).first(2)) {
        if (body != nullptr) factors[movable++] = Cholesky<n>(body->row_body().mass);
    }
    std::array<Doubles<2 * n>, n> basis;
    std::size_t basis_size = 0;
    const auto free_part = [&](std::size_t row) {
        Doubles<2 * n> scaled{};
        for (std::size_t end = 0; end < movable; ++end) {
            Freedoms<D> term = link_.jacobians[row * movable + end];
            factors[end].forward(term);
            std::ranges::copy(term, &scaled[end * n]);
        }
        for (std::size_t i = 0; i < basis_size; ++i) add_scaled(scaled, -dot(basis[i], scaled), basis[i]);
        return scaled;
    };
    for (std::size_t row = 0; row < link_.rows.size(); ++row) {
        if (sources_[row].use != Use::Lock && sources_[row].use != Use::Equal) continue;
        const Doubles<2 * n> part = free_part(row);
        if (!(dot(part, part) > 1e-12 * link_.rows[row].mobility)) continue;
        basis[basis_size] = {};
        add_scaled(basis[basis_size++], 1 / std::sqrt(dot(part, part)), part);
    }

    std::array<Doubles<2 * n>, 3> parts;
    Square<3> mobility{};
    for (std::size_t i = 0; i < count; ++i) {
        parts[i] = free_part(first + i);
        for (std::size_t j = 0; j <= i; ++j) mobility[i][j] = mobility[j][i] = dot(parts[i], parts[j]);
    }
    return mobility;
}

template <int D>
Motion<D> JointRows<D>::impulse_of(std::span<const Row> rows) const {
    Motion<D> total = Motion<D>::zero();
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (sources_[row].use != Use::Sway)
            total = total + measure_of(row).direction * (sign_of(row) * static_cast<float>(rows[row].impulse));
    }
    return total;
}

/// If the last substep's load was over twice the step's mean, the mean is used. No inertia had been added for such a
/// late peak, and adding it now, at the body's current spin, would add energy.
template <int D>
void JointRows<D>::recall_load(const Substep<D>& step) {
    measure_load(false);
    const float mean = length(step.joints[constraint_.index].memory.mean_force) * step.warm_h;
    if (solved_load_ > 2 * mean) solved_load_ = mean;
}

template <int D>
void JointRows<D>::measure_load(bool is_relaxed) {
    const float size = length(impulse_of(link_.rows).linear);
    if (is_relaxed) {
        relax_load_ = clamp(size - solved_load_, 0.0f, solved_load_);
    } else {
        solved_load_ = min(size, std::numeric_limits<float>::max());
    }
}

template <int D>
void JointRows<D>::add_stiffness(const Substep<D>& step) const {
    for (std::size_t end = 0; end < 2; ++end) {
        ClusterBody<D>* body = bodies_[end];
        if (body == nullptr) continue;
        body->add_stiffness(impulse_time(step), arms_[end]);
        const ClusterBody<D>* other = bodies_[1 - end];
        if (other == nullptr && pushes_own_anchors(kind_) && !is_rod_ && kind_ != JointKind::Pulley) {
            body->add_held_inertia(body->mass() * length_squared(arms_[end]));
        } else if (kind_ == JointKind::Weld) {
            const float reduced_mass = 1 / (1 / body->mass() + 1 / other->mass());
            body->add_held_inertia((other->mean_inertia() + reduced_mass * length_squared(arms_[1] - arms_[0])) / 2);
        }
    }
}

/// Tension F in a rod of length d acts as a sideways spring of stiffness F / d. Implicit Euler would add the mass h^2
/// F / d in that direction. Only the part that exceeds the row's own effective mass is added.
template <int D>
double JointRows<D>::sway_mass(const Substep<D>& step, std::size_t row) const {
    const auto stiffness = static_cast<double>(impulse_time(step) / max(length(pose_.gap), step.tolerances.slack));
    const double mobility = link_.rows[row].mobility;
    return stiffness * mobility > 1 ? stiffness - 1 / mobility : 0;
}

template <int D>
bool JointRows<D>::lacks_mass(const Substep<D>& step) const {
    if (!is_rod_) return false;
    const std::size_t last = link_.rows.size() - 1;
    return (sway_mass(step, last) - tuning::sway_damping_credit * link_.specs[last].damping) *
               link_.rows[last].mobility >
           tuning::most_sway_share;
}

template <int D>
void JointRows<D>::apply_stiffness(const Substep<D>& step) const {
    if (!is_rod_) return;
    for (std::size_t row = link_.rows.size() - (D - 1); row < link_.rows.size(); ++row) {
        RowSpec& spec = link_.specs[row];
        const double before = std::exchange(spec.damping, sway_mass(step, row));
        if (spec.damping > before) spec.goal *= static_cast<float>(std::sqrt(before / spec.damping));
    }
}

template <int D>
void JointRows<D>::count_impulses(std::span<const Row> rows) {
    step_impulse_ = step_impulse_ + impulse_of(rows);
}

template <int D>
const AxisSettings<D>& JointRows<D>::settings_of(const Substep<D>& step, std::size_t row) const {
    return step.axes[step.joints[constraint_.index].axes[sources_[row].slot]].settings;
}

template <int D>
void JointRows<D>::store(const Substep<D>& step) const {
    JointData<D>& joint = step.joints[constraint_.index];
    Motion<D> held = Motion<D>::zero();
    std::array<AxisForces<D>, max_joint_axes> axes{};
    std::uint32_t slots = 0;
    std::uint32_t angular_slots = 0;
    for (std::size_t row = 0; row < link_.rows.size(); ++row) {
        const float force = static_cast<float>(link_.rows[row].impulse) * step.rate;
        AxisForces<D>& axis = axes[sources_[row].slot];
        switch (sources_[row].use) {
            case Use::Lock:
            case Use::Servo: held = held + measure_of(row).direction * force; continue;
            case Use::Sway:
            case Use::TopSpeed: continue;
            case Use::Equal: (force > 0 ? axis.lower : axis.upper) = abs(force); break;
            case Use::Lower: axis.lower = max(force, 0.0f); break;
            case Use::Upper: axis.upper = max(force, 0.0f); break;
            case Use::Motor: axis.motor = force; break;
            case Use::Spring: axis.spring = force; break;
        }
        slots |= 1U << sources_[row].slot;
        if (link_.specs[row].is_angular) angular_slots |= 1U << sources_[row].slot;
    }
    for_each_bit(slots, [&](Index slot) {
        AxisForces<D>& forces = step.axes[joint.axes[slot]].forces;
        if (step.force_share < 1) axes[slot].blend_with(forces, step.force_share);
        forces = axes[slot];
        forces.zero_tiny((angular_slots >> slot & 1U) != 0 ? square(step.tolerances.unit) : step.tolerances.unit);
    });

    const Motion<D> mean = step_impulse_ * (1 / step.elapsed);
    JointMemory<D> memory{held.linear, held.angular, mean.linear, mean.angular, final_twist_of(pose_)};
    if (step.force_share < 1) memory.blend_with(joint.memory, step.force_share);
    memory.zero_tiny(step.tolerances.unit);
    joint.memory = memory;
    // Bodies that a solve has lost are put back, so their last positions must be kept too.
    if (is_machine(kind_) && std::abs(positions_[0]) + std::abs(positions_[1]) < 1e15)
        machine_of(step).positions = positions_;
    if (kind_ == JointKind::Gear) forget_slip(step);
}

template class JointRows<2>;
template class JointRows<3>;

}  // namespace strobe::detail
