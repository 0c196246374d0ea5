#include "draw/draw_joints.hpp"

#include "math/convert.hpp"
#include "state/interpolation.hpp"

namespace strobe::detail {
namespace {

template <int D>
class JointDrawing {
public:
    JointDrawing(const State<D>& state, DebugDraw<D>& renderer, Index joint, float fraction)
        : state_(state),
          renderer_(renderer),
          joint_(joint),
          record_(state.joints[joint]),
          fraction_(fraction),
          a_(record_.world_frame_a(pose_at(state.bodies, record_.body_a, fraction)).from(state.settings.origin.point)),
          b_(pose_of(record_.body_b) * record_.frame_b),
          size_(0.3f * state.settings.tolerances.unit) {}

    void draw() {
        if (record_.kind == JointKind::Gear) {
            if (record_.body_a != world_body) line(a_.position, b_.position, arm_color);
            return;
        }
        if (record_.kind != JointKind::Path) draw_anchor(record_.body_a, a_.position);
        draw_anchor(record_.body_b, b_.position);
        if (!is_machine(record_.kind)) line(a_.position, b_.position, link_color);
        switch (record_.kind) {
            case JointKind::Hinge: draw_arc(slot::only, 2); break;
            case JointKind::Slider: draw_rail(slot::only, axis_of(a_, 0)); break;
            case JointKind::Distance: draw_rail(slot::only, unit_gap()); break;
            case JointKind::Wheel:
                draw_rail(slot::suspension, axis_of(a_, 1));
                if (D == 3) draw_arc(slot::steering, 1);
                break;
            case JointKind::Ball:
                draw_arc(slot::twist, 2);
                draw_cone();
                break;
            case JointKind::SixDof:
                for (unsigned axis = 0; axis < 3; ++axis) {
                    draw_rail(slot::first_linear + axis, axis_of(a_, static_cast<int>(axis)));
                    draw_arc(slot::first_angular + axis, static_cast<int>(axis));
                }
                break;
            case JointKind::Pulley: draw_rope(); break;
            case JointKind::Path: draw_path(); break;
            case JointKind::Gear:
            case JointKind::Weld:
            case JointKind::Target: break;
        }
    }

private:
    static constexpr Color link_color{236, 240, 245};
    static constexpr Color arm_color{148, 200, 220};
    static constexpr Color range_color{250, 224, 94};
    static constexpr Color lower_color{74, 222, 128};
    static constexpr Color upper_color{248, 113, 113};
    static constexpr int segments = 16;

    static Vector<D> axis_of(const Transform<D>& frame, int axis) { return frame.rotation.matrix().col(axis % D); }
    [[nodiscard]] Transform<D> pose_of(Index body) const {
        return pose_at(state_.bodies, body, fraction_).from(state_.settings.origin.point);
    }
    [[nodiscard]] Vector<D> unit_gap() const {
        const Vector<D> gap = b_.position - a_.position;
        return length(gap) > state_.settings.tolerances.rounding ? Vector<D>(gap / length(gap)) : axis_of(a_, 0);
    }
    void line(const Vector<D>& from, const Vector<D>& to, Color color) {
        renderer_.line(to_public(from), to_public(to), color);
    }

    void draw_anchor(Index body, const Vector<D>& anchor) {
        if (state_.bodies[body].is_dynamic()) line(pose_of(body) * state_.bodies[body].local_center, anchor, arm_color);
        renderer_.point(to_public(anchor), size_ / 4, link_color);
    }

    void draw_rail(unsigned slot, const Vector<D>& direction) {
        const AxisSettings<D>& axis = state_.joints.settings(joint_, slot);
        const auto at = [&](float offset) -> Vector<D> { return a_.position + direction * offset; };
        if (axis.min == axis.max) return;
        if (axis.min > -infinity) renderer_.point(to_public(at(axis.min)), size_ / 3, lower_color);
        if (axis.max < infinity) renderer_.point(to_public(at(axis.max)), size_ / 3, upper_color);
        if (axis.max - axis.min < infinity) line(at(axis.min), at(axis.max), range_color);
    }

    void draw_rope() {
        Vector<D> from = a_.position;
        for (const WorldPoint<D>& pulley : state_.joints.machine_of(joint_).pulleys) {
            const Vector<D> to = pulley - state_.settings.origin.point;
            line(std::exchange(from, to), to, link_color);
            renderer_.point(to_public(to), size_ / 2, range_color);
        }
        line(from, b_.position, link_color);
    }

    void draw_path() {
        const Path<D>& path = *state_.joints.machine_of(joint_).path;
        const std::size_t count = segments / 2 * path.points().size();
        const auto at = [&](std::size_t i) {
            return a_ * path.at(path.length() * static_cast<double>(i) / static_cast<double>(count)).frame.position;
        };
        for (std::size_t i = 0; i < count; ++i) line(at(i), at(i + 1), range_color);
    }

    /// The range about one of frame a's axes, and a hand that shows where frame b is in it.
    void draw_arc(unsigned slot, int about) {
        const AxisSettings<D>& axis = state_.joints.settings(joint_, slot);
        if (axis.min == axis.max || (axis.min == -infinity && axis.max == infinity)) return;
        const int zero = (about + 1) % 3;
        const auto at = [&](float angle) { return on_circle(a_.position, zero, (about + 2) % 3, size_, angle); };
        if (axis.min > -infinity) line(a_.position, at(axis.min), lower_color);
        if (axis.max < infinity) line(a_.position, at(axis.max), upper_color);
        line(a_.position, a_.position + axis_of(b_, zero) * (1.2f * size_), link_color);
        if (axis.max - axis.min < infinity) draw_curve(axis.min, min(axis.max, axis.min + 2 * pi), at);
    }

    void draw_cone() {
        const float limit = state_.joints.settings(joint_, slot::swing).max;
        if (limit >= pi) return;
        const auto at = [&](float angle) {
            Spin<D> swing = Spin<D>::Zero();
            if constexpr (D == 3) {
                const SineCosine turn = sine_cosine(angle);
                swing = Spin<D>(turn.cosine, turn.sine / state_.joints.data[joint_].frames.swing_aspect, 0) * limit;
            }
            return a_ * (rotor_from_spin<D>(swing) * Vector<D>(Vector<D>::Unit(D - 1) * size_));
        };
        draw_curve(0, 2 * pi, at);
        for (const float angle : {0.0f, pi / 2, pi, -pi / 2}) line(a_.position, at(angle), range_color);
        line(a_.position, a_.position + axis_of(b_, 2) * (1.2f * size_), link_color);
    }

    [[nodiscard]] Vector<D> on_circle(const Vector<D>& center, int x, int y, float radius, float angle) const {
        const SineCosine turn = sine_cosine(angle);
        return center + (axis_of(a_, x) * turn.cosine + axis_of(a_, y) * turn.sine) * radius;
    }

    template <class Curve>
    void draw_curve(float from, float to, const Curve& at) {
        const auto angle = [&](int i) { return from + (to - from) * static_cast<float>(i) / segments; };
        for (int i = 0; i < segments; ++i) line(at(angle(i)), at(angle(i + 1)), range_color);
    }

    const State<D>& state_;
    DebugDraw<D>& renderer_;
    Index joint_;
    const JointRecord<D>& record_;
    float fraction_;
    Transform<D> a_;
    Transform<D> b_;
    float size_;
};

}  // namespace

template <int D>
void draw_joint(const State<D>& state, DebugDraw<D>& renderer, Index joint, float fraction) {
    const JointRecord<D>& record = state.joints[joint];
    if (state.bodies[record.body_a].enabled && state.bodies[record.body_b].enabled)
        JointDrawing<D>(state, renderer, joint, fraction).draw();
}

template void draw_joint(const State<2>&, DebugDraw<2>&, Index, float);
template void draw_joint(const State<3>&, DebugDraw<3>&, Index, float);

}  // namespace strobe::detail
