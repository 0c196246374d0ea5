#include "fuzz/driver/calls.hpp"

namespace strobe::fuzz {
namespace {

/// Mostly one that suits the body.
template <int D>
Shape<D> shape_for(Session<D>& session, BodyId body) {
    const bool is_dynamic = !session.world().contains(body) || session.world().body(body).type() == BodyType::Dynamic;
    if (session.input.one_in(6)) return ShapeCalls<D>::composite(session, 9);
    if (!session.input.one_in(is_dynamic ? 32 : 2)) return ShapeCalls<D>::convex(session);
    return session.input.one_in(8) ? Plane<D>{session.values.direction()} : ShapeCalls<D>::level(session, 9);
}

/// Edits the first grid or height field from `chosen` on, or else `chosen`, which refuses.
template <int D>
void edit_cell(Session<D>& session, const Collider<D>& chosen) {
    for (const ColliderId id : session.world().colliders()) {
        const Collider<D> collider = session.world().collider(id);
        const Shape<D> shape = collider.shape();
        if (id.index < chosen.id().index) continue;
        if (const auto* grid = shape.template get_if<Grid<D>>()) {
            const GridCell<D> cell = session.values.cell(grid->size());
            return collider.set_cell(cell, session.input.integer(0, 2));
        }
        if (const auto* field = shape.template get_if<HeightField>()) {
            const GridCell2 sample = Values<2>(session.input).cell({field->columns(), field->rows()});
            return collider.set_height(sample[0], sample[1], session.input.number(-1, 1));
        }
    }
    if (session.input.flag()) return chosen.set_cell({}, 1);
    chosen.set_height(0, 0, 1);
}

template <int D>
void add_collider(Session<D>& session, BodyId body) {
    const Shape<D> shape = shape_for(session, body);
    session.edit([&] { session.world().create_collider(body, shape, session.values.collider()); });
}

template <int D>
void add_batch(Session<D>& session) {
    const Shape<D> shape = shape_for(session, {});
    std::vector<BodyDef<D>> defs(session.input.below(5));
    for (BodyDef<D>& def : defs) def = session.values.body();
    const ColliderDef<D> collider = session.values.collider();
    // Only the last name that was drawn still exists.
    for (BodyDef<D>& def : defs) def.name = collider.name;
    session.edit([&] { session.world().create_bodies(defs, shape, collider); });
}

}  // namespace

template <int D>
void BodyCalls<D>::create(Session<D>& session) {
    // The validator's time grows with the square of the count.
    constexpr std::size_t most_bodies = 24;
    if (session.world().bodies().size() >= most_bodies) {
        session.edit([&] { session.world().destroy(session.body_id()); });
        return;
    }
    if (session.input.one_in(12)) return add_batch(session);
    BodyId body;
    session.edit([&] { body = session.world().create_body(session.values.body()); });
    if (!session.input.one_in(16)) add_collider(session, body);
}

template <int D>
void BodyCalls<D>::create_pool(Session<D>& session) {
    Values<D>& values = session.values;
    const BodyType type = session.input.one_in(4) ? BodyType::Kinematic : BodyType::Static;
    const Position<D> place = values.position() - Vec<D>{0, 3} * values.unit;
    const Shape<D> shape = session.input.one_in(4) ? Shape<D>(Plane<D>{values.direction()})
                                                   : Shape<D>(Box<D>{values.numbers(2, 6) * values.unit});
    BodyId body;
    session.edit([&] { body = session.world().create_body({type, place}); });
    session.edit([&] { session.world().create_collider(body, shape, {.fluid = values.fluid()}); });
}

template <int D>
void BodyCalls<D>::edit_body(Session<D>& session) {
    Input& input = session.input;
    Values<D>& values = session.values;
    const Body<D> body = session.world().body(session.body_id());
    if (input.one_in(12)) return add_collider(session, body.id());

    // Ordinary loads are in proportion to the body.
    const MassProperties<D> mass = session.world().contains(body.id()) ? body.mass_properties() : MassProperties<D>{};
    const auto push = [&] {
        const float scale = input.turns_hostile() ? 1 : mass.mass;
        return values.vector(10) * scale;
    };
    const auto twist = [&] { return values.angular(1) * mass.mass * values.unit * values.unit; };
    const Position<D> point = values.position();
    session.edit([&] {
        input.pick(
            "edit body",                                                         //
            [&] { session.world().destroy(body.id()); },                         //
            [&] { body.set_type(values.body_type()); },                          //
            [&] { body.set_pose(values.pose()); },                               //
            [&] { body.set_position(point); },                                   //
            [&] { body.set_precise_position(values.precise_position()); },       //
            [&] { body.set_rotation(values.rotation()); },                       //
            [&] { body.set_kinematic_target(values.pose()); },                   //
            [&] { body.set_linear_velocity(values.vector(30)); },                //
            [&] { body.set_angular_velocity(values.angular(10)); },              //
            [&] { body.apply_force(push()); },                                   //
            [&] { body.apply_force(push(), point); },                            //
            [&] { body.apply_torque(twist()); },                                 //
            [&] { body.apply_impulse(push()); },                                 //
            [&] { body.apply_impulse(push(), point); },                          //
            [&] { body.apply_angular_impulse(twist()); },                        //
            [&] { body.set_mass(input.number(1, 100)); },                        //
            [&] { body.set_mass_properties(values.mass_properties()); },         //
            [&] { body.set_mass_properties(std::nullopt); },                     //
            [&] { body.set_linear_damping(values.zero_or(5)); },                 //
            [&] { body.set_angular_damping(values.zero_or(5)); },                //
            [&] { body.set_gravity_scale(input.number(-1, 2)); },                //
            [&] { body.set_locks(values.locks()); },                             //
            [&] { body.set_bullet(input.flag()); },                              //
            [&] { body.set_can_sleep(!input.one_in(4)); },                       //
            [&] { body.set_enabled(!input.one_in(3)); },                         //
            [&] { body.set_substeps(input.integer(0, 8)); },                     //
            [&] { body.set_name(input.flag() ? values.name() : body.name()); },  //
            [&] { body.set_user_data(input.bits()); },                           //
            [&] { body.wake(); },                                                //
            [&] { REQUIRE(!body.sleep() || !body.is_awake()); });
    });
}

template <int D>
void BodyCalls<D>::read_body(Session<D>& session) {
    const World<D>& world = session.world();
    const ConstBody<D> body = world.body(session.body_id());
    const Position<D> point = session.values.position();
    session.read([&] {
        REQUIRE_SOUND(Pose<D>{body.position(), body.rotation()});
        REQUIRE(std::isfinite(body.precise_position().x));
        REQUIRE_SOUND(body.interpolated_pose(session.input.number(0, 1)));
        REQUIRE_SOUND(body.kinematic_target());
        REQUIRE_SOUND(body.center_of_mass());
        REQUIRE_SOUND(body.world_point(point));
        REQUIRE_SOUND(body.local_point(point));
        REQUIRE_SOUND(body.velocity_at(point));
        REQUIRE_SOUND(body.mass_properties());
        REQUIRE_SOUND(body.linear_damping() + body.angular_damping() + body.gravity_scale());
        REQUIRE_SOUND(body.contacts());
        REQUIRE(body.type() <= BodyType::Static && body.substeps() >= 0 && body.name().size() <= 65'536);
        REQUIRE(body.mass() == 0 || body.type() == BodyType::Dynamic);
        REQUIRE(!body.is_awake() || body.is_enabled());
        for (const ColliderId id : body.colliders()) REQUIRE(world.collider(id).body() == body.id());
        for (const JointId id : body.joints()) REQUIRE(world.contains(id));
        REQUIRE(!body.character() || world.character(body.character()).body() == body.id());
        // Any value of these is fine.
        static_cast<void>(
            std::tuple{body.locks(), body.is_bullet(), body.can_sleep(), body.has_custom_mass(), body.user_data()});
    });
}

template <int D>
void BodyCalls<D>::edit_collider(Session<D>& session) {
    Input& input = session.input;
    Values<D>& values = session.values;
    const Collider<D> collider = session.world().collider(session.collider_id());
    session.edit([&] {
        input.pick(
            "edit collider",                                                   //
            [&] { session.world().destroy(collider.id()); },                   //
            [&] { collider.set_shape(shape_for(session, collider.body())); },  //
            [&] { edit_cell(session, collider); },                             //
            [&] { collider.set_pose(values.offset()); },                       //
            [&] { collider.set_density(values.density()); },                   //
            [&] { collider.set_material(values.material()); },                 //
            [&] { collider.set_filter(values.filter()); },                     //
            [&] { collider.set_sensor(input.flag()); },                        //
            [&] { collider.set_fluid(values.fluid_one_in(2)); },               //
            [&] { collider.set_one_way(values.one_way()); },                   //
            [&] { collider.set_events(input.flag()); },                        //
            [&] { collider.set_edits_contacts(input.flag()); },                //
            [&] { collider.set_name(values.name()); },                         //
            [&] { collider.set_user_data(input.bits()); });
    });
}

template <int D>
void BodyCalls<D>::read_collider(Session<D>& session) {
    const World<D>& world = session.world();
    const ConstCollider<D> collider = world.collider(session.collider_id());
    session.read([&] {
        REQUIRE(world.contains(collider.body()) == world.contains(collider.id()));
        REQUIRE(std::ranges::count(world.colliders(), collider.id()) == (world.contains(collider.id()) ? 1 : 0));
        REQUIRE_SOUND(collider.pose());
        REQUIRE_SOUND(collider.world_pose());
        REQUIRE_SOUND(collider.bounds());
        REQUIRE_SOUND(collider.density());
        REQUIRE_SOUND(collider.material());
        REQUIRE_SOUND(collider.one_way());
        REQUIRE_SOUND(collider.fluid());
        REQUIRE_SOUND(collider.wave_height(session.values.position()));
        REQUIRE(!collider.fluid() || collider.is_sensor());
        const ShapeKind kind = collider.shape().kind();
        REQUIRE(kind < ShapeKind::Mesh || kind > ShapeKind::Chain || !collider.is_sensor());
        static_cast<void>(std::tuple{collider.filter(), collider.events(), collider.edits_contacts(),
                                     std::string(collider.name()), collider.user_data()});
    });
}

template struct BodyCalls<2>;
template struct BodyCalls<3>;

}  // namespace strobe::fuzz
