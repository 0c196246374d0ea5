#include "fuzz/driver/calls.hpp"

namespace strobe::fuzz {
namespace {

template <int D>
void step_once(Session<D>& session, float dt) {
    World<D>& world = session.world();
    session.edit([&] { world.step(dt); });
    const Events<D> events = world.events();
    REQUIRE_SOUND(events.contact_begin);
    REQUIRE_SOUND(events.impact);
    REQUIRE_SOUND(events.joint_broken);
    REQUIRE_SOUND(events.body_moved);
    REQUIRE(!session.is_free() || session.zones.depth == 0);

    const StepStats& stats = world.stats();
    if (stats.collision.contact_count > 0) ++session.reach.steps_with_contacts;
    if (stats.solver.joint_constraint_count > 0) ++session.reach.steps_with_joints;
    if (stats.islands.awake_body_count < stats.islands.island_count) ++session.reach.steps_with_sleepers;
    if (stats.ragdolls.driven_bone_count > 0) ++session.reach.steps_with_driven_bones;
    if (stats.fluids.facet_count > 0) ++session.reach.steps_with_wet_bodies;
    const auto is_machine = [&](JointId id) { return world.joint(id).kind() >= JointKind::Pulley; };
    if (std::ranges::any_of(world.joints(), is_machine)) ++session.reach.steps_with_machines;
    const auto is_down = [&](VehicleId id) { return world.vehicle(id).wheel(0).has_contact; };
    if (session.is_free() && std::ranges::any_of(world.vehicles(), is_down)) ++session.reach.steps_with_wheels_down;
}

template <int D>
void edit_settings(Session<D>& session) {
    Input& input = session.input;
    World<D>& world = session.world();
    session.edit([&] {
        input.pick(
            "edit world",                                                                   //
            [&] { world.set_gravity(session.values.vector(10)); },                          //
            [&] { world.set_origin(session.values.precise_position(input.one_in(8))); },    //
            [&] { world.set_substeps(input.integer(1, 6)); },                               //
            [&] { world.set_threads(input.integer(1, 4)); },                                //
            [&] { world.set_sleeping(!input.one_in(4)); },                                  //
            [&] { world.set_impact_speed(input.number(0.01f, 3) * session.values.unit); },  //
            [&] { world.set_profile_level(input.one_up_to(ProfileLevel::Detail)); },        //
            [&] { world.set_zone_listener(world.zone_listener() == nullptr ? &session.zones : nullptr); });
    });
    REQUIRE_SOUND(world.gravity());
    REQUIRE_SOUND(world.length_unit());
    REQUIRE(world.impact_speed() >= 0 && std::isfinite(world.origin().x));
    REQUIRE(world.substeps() <= 256 && world.threads() <= 64 && world.tag() <= 1 && is_supported(world.simd()));
    static_cast<void>(std::tuple{world.sleeping(), world.profile_level()});
}

template <int D>
void restore(Session<D>& session, const Snapshot<D>& snapshot) {
    World<D>& world = session.world();
    const std::uint64_t errors = world.error_count();
    session.edit([&] { world.restore(snapshot); });
    if (!session.is_free() || world.error_count() > errors) return;
    REQUIRE(world.state_hash() == snapshot.state_hash() && world.stats().step_number == snapshot.step_number());
}

template <int D>
void compare(Session<D>& session, const Snapshot<D>& first, const Snapshot<D>& second) {
    const std::size_t most = session.input.turns_hostile() ? SIZE_MAX : 1 + session.input.below(4);
    const std::vector<Difference> differences = first.compare(second, most);
    REQUIRE(differences.size() <= most && differences.empty() == (first.state_hash() == second.state_hash()));
    for (const Difference& difference : differences) REQUIRE(difference.text().starts_with(difference.object));
}

template <int D>
void use_snapshots(Session<D>& session) {
    Snapshot<D>& snapshot = session.snapshots[session.input.below(2)];
    Snapshot<D>& other = session.snapshots[session.input.below(2)];
    const auto save = [&] { session.read([&] { session.world().save(snapshot); }); };
    session.input.pick(
        "snapshot", save, save,                               //
        [&] { restore(session, snapshot); },                  //
        [&] { compare(session, snapshot, other); },           //
        [&] { snapshot = other; },                            //
        [&] { snapshot = Snapshot<D>(Snapshot<D>(other)); },  //
        [&] {
            Snapshot<D> taken(std::move(other));
            REQUIRE(taken.empty() == (taken.bytes() == 0));
            snapshot = std::move(taken);
        });
}

/// Whatever has been done to a world, and whatever its callbacks try, a step from a snapshot repeats.
template <int D>
void repeat_step(Session<D>& session) {
    Snapshot<D> before(std::pmr::new_delete_resource());
    session.world().save(before);
    step_once(session, 1.0f / 60);
    const std::uint64_t first = session.world().state_hash();
    restore(session, before);
    step_once(session, 1.0f / 60);
    REQUIRE(session.world().state_hash() == first);
}

/// What a callback cannot do without pulling the world from under its caller.
template <int D>
void change_scene(Session<D>& session) {
    if (!session.is_free()) return;
    const auto arm = [&] { session.arm_callbacks(); };
    session.input.pick(
        "scene", arm, arm,                                                        //
        [&] { repeat_step(session); },                                            //
        [&] { session.tick = Duration(session.input.integer(0, 200)) * 50; },     //
        [&] { session.edited_surface = session.values.material(); },              //
        [&] { session.while_moved_from([&] { WorldCalls<D>::any(session); }); },  //
        [&] {
            if (session.input.one_in(2)) session.swap_worlds();
            if (session.input.one_in(8)) session.start_world();
        });
}

template <int D>
class Renderer final : public DebugDraw<D> {
public:
    explicit Renderer(Session<D>& session) : session_(session) {}

    void line(const Position<D>& from, const Position<D>& to, Color /*color*/) override {
        session_.require(is_sound(from) && is_sound(to), "a drawn line is finite");
        session_.on_callback();
    }
    void point(const Position<D>& at, float size, Color color) override { DebugDraw<D>::point(at, size, color); }
    void shape(const DrawnShape<D>& drawn) override {
        session_.require(is_sound(drawn.pose), "a drawn shape's pose is sound");
        DebugDraw<D>::shape(drawn);
    }

private:
    Session<D>& session_;
};

}  // namespace

template <int D>
void WorldCalls<D>::step(Session<D>& session) {
    Input& input = session.input;
    const float dt = input.flag() ? input.number(1.0f / 240, 1.0f / 20) : 1.0f / 60;
    // Long enough, now and then, for things to fall asleep.
    for (std::size_t steps = input.one_in(16) ? 40 : 1 + input.below(3); steps > 0; --steps) step_once(session, dt);
    // After a step of 0 the validator checks every pair.
    if (input.one_in(4)) step_once(session, 0);
}

template <int D>
void WorldCalls<D>::draw(Session<D>& session) {
    Input& input = session.input;
    Renderer<D> renderer(session);
    const DrawOptions options{input.one_in(4), input.flag(), input.flag(),
                              input.flag(),    input.flag(), input.number(0, 1)};
    session.read([&] { session.world().draw(renderer, options); });
}

template <int D>
void WorldCalls<D>::any(Session<D>& session) {
    using Bodies = BodyCalls<D>;
    using Joints = JointCalls<D>;
    using Characters = CharacterCalls<D>;
    struct Topic {
        std::size_t weight;
        void (*call)(Session<D>&);
    };
    static constexpr std::array<Topic, 30> topics{{{13, &step},
                                                   {9, &Bodies::create},
                                                   {10, &Bodies::edit_body},
                                                   {2, &Bodies::read_body},
                                                   {5, &Bodies::edit_collider},
                                                   {1, &Bodies::read_collider},
                                                   {5, &Joints::create},
                                                   {4, &Joints::edit},
                                                   {2, &Joints::read},
                                                   {2, &Characters::create},
                                                   {5, &Characters::move},
                                                   {2, &Characters::edit},
                                                   {1, &Characters::read},
                                                   {2, &VehicleCalls<D>::create},
                                                   {2, &VehicleCalls<D>::edit},
                                                   {1, &VehicleCalls<D>::read},
                                                   {1, &RagdollCalls<D>::create},
                                                   {2, &RagdollCalls<D>::edit},
                                                   {1, &RagdollCalls<D>::read},
                                                   {1, &Bodies::create_pool},
                                                   {6, &QueryCalls<D>::query},
                                                   {1, &QueryCalls<D>::explode},
                                                   {1, &edit_settings<D>},
                                                   {2, &use_snapshots<D>},
                                                   {1, &SavingCalls<D>::reload},
                                                   {1, &SavingCalls<D>::record},
                                                   {4, &change_scene<D>},
                                                   {1, &draw},
                                                   {2, &read_profile<D>},
                                                   {1, &call_helpers<D>}}};
    std::size_t total = 0;
    for (const Topic& topic : topics) total += topic.weight;
    std::size_t choice = session.input.below(total);
    for (const Topic& topic : topics) {
        if (choice < topic.weight) return topic.call(session);
        choice -= topic.weight;
    }
}

template struct WorldCalls<2>;
template struct WorldCalls<3>;

}  // namespace strobe::fuzz
