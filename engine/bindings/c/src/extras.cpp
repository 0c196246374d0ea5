#include "extras.hpp"

#include "api/queries/for_bindings.hpp"

namespace strobe::c {

template <int D>
std::size_t read_poses(const World<D>& world, std::span<Pose<D>> poses, std::span<const BodyId> bodies,
                       float fraction) {
    return detail::copy_poses(world, poses, bodies, fraction);
}

template std::size_t read_poses(const World2&, std::span<Pose2>, std::span<const BodyId>, float);
template std::size_t read_poses(const World3&, std::span<Pose3>, std::span<const BodyId>, float);

}  // namespace strobe::c
