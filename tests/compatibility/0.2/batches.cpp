// Making many bodies in one call.

#include "../0.1/stage.hpp"

namespace compatibility::release_0_2 {

using namespace release_0_1;

template <int D>
void use_batches() {
    World<D> world = strict_world<D>();
    const std::vector<BodyDef<D>> defs{{.position = {0, 1}, .user_data = 7},
                                       {.type = BodyType::Static, .position = {5, 0}}};
    const std::vector<BodyId> ids = world.create_bodies(defs, Ball<D>{0.5f}, {.user_data = 8});
    CHECK(ids.size() == 2 && world.body(ids[0]).user_data() == 7 && world.body(ids[1]).type() == BodyType::Static);
    const std::optional<Hit<D>> hit = world.cast_ray({5, 10}, {0, -20});
    CHECK(hit && hit->body == ids[1] && hit->user_data == 8);
    CHECK(world.create_bodies({}, Ball<D>{0.5f}).empty());
}

USE(batches) {
    use_batches<2>();
    use_batches<3>();
}

}  // namespace compatibility::release_0_2
