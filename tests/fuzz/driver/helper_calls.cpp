#include "fuzz/driver/calls.hpp"

namespace strobe::fuzz {
namespace {

/// Plain arithmetic may overflow, so its results are checked only for ordinary values.
template <int D>
void call_maths(Session<D>& session) {
    const Pose<D> pose = session.values.offset();
    const Vec<D> v = session.values.numbers(-5, 5);
    const Vec<D> direction = v.normalized();
    if (is_sound(v)) REQUIRE(is_normal(direction) || direction == Vec<D>{});

    const Pose<D> identity = pose * pose.inverse();
    const std::array errors{length(identity * v - v) / std::max(session.values.unit, 1.0f),
                            (pose.rotation * pose.rotation.inverse()).angle(),
                            length(pose.rotation * v) - length(v),
                            length(Rotation<D>::between({1, 0}, v) * Vec<D>{1, 0}) - 1,
                            slerp(pose.rotation, {}, 1).angle(),
                            length(lerp(v, -v, 0.5f))};
    const bool is_parallel = cross(v, v) == Angular<D>{} && v.cross(-v) == Angular<D>{};
    for (const float error : errors) REQUIRE((std::abs(error) < 1e-3f && is_parallel) || !session.input.is_tame());
    if constexpr (D == 3) REQUIRE(length(pose.rotation.axis()) < 1.001f || !session.input.is_tame());
    REQUIRE(library_version() == header_version);
}

template <int D>
void call_timestep(Session<D>& session) {
    Input& input = session.input;
    FixedTimestep timestep({input.number(0.01f, 0.1f), input.integer(1, 8)});
    for (int frame = 0; frame < 3; ++frame) {
        const int steps = timestep.advance(static_cast<double>(input.number(0, 0.3f)));
        REQUIRE(steps >= 0 && steps <= timestep.max_steps() && std::isfinite(timestep.dropped_seconds()));
        REQUIRE(timestep.fraction() >= 0 && timestep.fraction() <= 1);
    }
    session.read([&] { REQUIRE_SOUND(timestep.pose(session.world().body(session.body_id()))); });
}

}  // namespace

template <int D>
void call_helpers(Session<D>& session) {
    session.input.flag() ? call_maths(session) : call_timestep(session);
}

template void call_helpers(Session<2>&);
template void call_helpers(Session<3>&);

}  // namespace strobe::fuzz
