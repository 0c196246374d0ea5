#include "fuzz/driver/driver.hpp"

#include "fuzz/driver/calls.hpp"

namespace strobe::fuzz {
namespace {

template <int D>
std::string make_any_calls(Input& input, Reach& reach) {
    Session<D> session(input, reach);
    while (!input.is_spent() && session.fault().empty()) WorldCalls<D>::any(session);
    SavingCalls<D>::check_replay(session);
    return session.fault();
}

template <int D>
std::string use_built_shape(Input& input, Reach& reach) {
    Session<D> session(input, reach);
    World<D>& world = session.world();
    const bool is_solid = input.flag();
    const std::size_t count = 2 + input.below(input.one_in(4) ? 250 : 30);
    const Shape<D> shape = !is_solid      ? ShapeCalls<D>::level(session, count)
                           : input.flag() ? ShapeCalls<D>::hull(session, count)
                                          : ShapeCalls<D>::composite(session, std::min<std::size_t>(count, 40));
    const auto add = [&](BodyType type, const Pose<D>& pose) {
        BodyId body;
        session.edit([&] { body = world.create_body({type, pose.position, pose.rotation}); });
        session.edit([&] { world.create_collider(body, shape); });
    };
    add(input.one_in(4) ? BodyType::Kinematic : BodyType::Static, {session.values.origin});

    const auto step = [&] { WorldCalls<D>::step(session); };
    const auto query = [&] { QueryCalls<D>::query(session); };
    for (int calls = 0; calls < 40 && !input.is_spent() && session.fault().empty(); ++calls) {
        input.pick(
            "use shape", step, step, query, query,                                                              //
            [&] { BodyCalls<D>::create(session); },                                                             //
            [&] { is_solid ? add(BodyType::Dynamic, session.values.pose()) : BodyCalls<D>::create(session); },  //
            [&] { world.characters().empty() ? CharacterCalls<D>::create(session) : CharacterCalls<D>::move(session); },
            [&] { input.flag() ? VehicleCalls<D>::create(session) : BodyCalls<D>::create_pool(session); },
            [&] { BodyCalls<D>::edit_body(session); },  //
            [&] { input.one_in(4) ? WorldCalls<D>::draw(session) : BodyCalls<D>::read_body(session); });
    }
    SavingCalls<D>::check_replay(session);
    return session.fault();
}

}  // namespace

std::string drive_api(std::span<const std::uint8_t> bytes, Reach& reach) {
    Input input(bytes);
    return input.flag() ? make_any_calls<3>(input, reach) : make_any_calls<2>(input, reach);
}

std::string drive_shapes(std::span<const std::uint8_t> bytes, Reach& reach) {
    Input input(bytes);
    return input.below(3) > 0 ? use_built_shape<3>(input, reach) : use_built_shape<2>(input, reach);
}

}  // namespace strobe::fuzz
