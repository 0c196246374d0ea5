#include "api/queries/for_bindings.hpp"

#include <string>

#include "api/api_guard.hpp"
#include "state/interpolation.hpp"

namespace strobe::detail {

template <int D>
void report(const World<D>& world, const Error& error) {
    if (const Simulation<D>* simulation = Simulation<D>::of(world)) simulation->errors.report(error);
}

template <int D>
std::size_t copy_poses(const World<D>& world, std::span<Pose<D>> poses, std::span<const BodyId> bodies,
                       float fraction) {
    const Simulation<D>* simulation = Simulation<D>::of(world);
    if (simulation == nullptr) return 0;
    const WorldState<D>& state = simulation->state;
    const Call call = begin_call(*simulation, "World::read_poses");
    if (!call.in_range("fraction", fraction, 0.0f, 1.0f)) return 0;
    for (const BodyId id : bodies) {
        if (!check_id(call, state, id)) return 0;
    }
    std::size_t count = bodies.size();
    if (bodies.empty()) state.for_each_body([&](Index /*body*/) { ++count; });
    if (poses.size() < count) {
        call.refuse(ErrorCode::InvalidValue, "there is room for " + std::to_string(poses.size()) +
                                                 " poses, but there are " + std::to_string(count) + " bodies");
        return 0;
    }

    return in_engine_mode([&] {
        std::size_t next = 0;
        const auto copy = [&](Index body) {
            poses[next++] = state.settings.origin.to_game(pose_at(state.bodies, body, fraction));
        };
        if (bodies.empty()) state.for_each_body(copy);
        for (const BodyId id : bodies) copy(id.index);
        return count;
    });
}

template void report(const World2&, const Error&);
template void report(const World3&, const Error&);
template std::size_t copy_poses(const World2&, std::span<Pose2>, std::span<const BodyId>, float);
template std::size_t copy_poses(const World3&, std::span<Pose3>, std::span<const BodyId>, float);

}  // namespace strobe::detail
