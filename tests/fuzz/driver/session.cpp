#include "fuzz/driver/session.hpp"

#include <utility>

#include "fuzz/driver/calls.hpp"
#include "support/invariants.hpp"

namespace strobe::fuzz {

template <int D>
Session<D>::Session(Input& source, Reach& tally)
    : input(source), reach(tally), values(source), scheduler_([this](const Job& job) {
          on_callback();
          job();
      }) {
    if (input.one_in(4)) values.unit = input.flag() ? 100 : 0.01f;
    if (!input.is_tame() && input.one_in(8)) values.origin = values.vector(1e6f);
    start_world();
    swap_worlds();
    start_world();
}

template <int D>
void Session<D>::start_world() {
    armed_ = 0;
    const auto filter_pair = [this](const ColliderPair& /*pair*/) {
        on_callback();
        return true;  // The validator expects a pair wherever the filters allow one.
    };
    const auto edit_contact = [this](ContactEdit<D>& contact) {
        on_callback();
        require(is_sound(contact), "a contact to edit is sound");
        if (!edited_surface) return;
        contact.enabled = edited_surface->friction_mix != Mix::Minimum;
        contact.friction = edited_surface->friction;
        contact.restitution = edited_surface->restitution;
        contact.rolling_resistance = edited_surface->rolling_resistance;
        contact.surface_velocity = edited_surface->surface_velocity;
    };
    const Simd simd = input.one_up_to(Simd::Avx512);
    world() = World<D>({.gravity = Vec<D>{0, input.number(-15, -5)} * values.unit,
                        .substeps = input.integer(1, 5),
                        .threads = input.integer(1, 3),
                        .length_unit = input.number(1, 1) * values.unit,
                        .tag = input.one_in(4) ? 1U : 0U,
                        .simd = is_supported(simd) || input.turns_hostile() ? simd : Simd::Auto,
                        .scheduler = &scheduler_,
                        .on_error = [this](const Error& error) { hear(error); },
                        .filter_pair = filter_pair,
                        .edit_contact = edit_contact,
                        .clock = [this] { return now_ += tick; },
                        .impact_speed = input.number(0.1f, 2) * values.unit});
    if (input.one_in(8)) world().set_origin(values.precise_position(true));
    world().set_profile_level(input.one_up_to(ProfileLevel::Detail));

    world().start_recording();

    Box<D> slab;
    for (int axis = 0; axis < D; ++axis) slab.half_extents[axis] = (axis == 1 ? 1 : 50) * values.unit;
    const Position<D> below = values.origin - Vec<D>{0, 4} * values.unit;
    world().create_collider(world().create_body({.type = BodyType::Static, .position = below}), slab);
    audit();
}

template <int D>
void Session<D>::swap_worlds() {
    std::swap(worlds_[0], worlds_[1]);
    audit();
}

template <int D>
void Session<D>::while_moved_from(const std::function<void()>& action) {
    World<D> heir(std::move(world()));
    is_moved_from_ = true;
    action();
    is_moved_from_ = false;
    world() = std::move(heir);
    require(world().state_hash() == hash_, "a world moved from reaches nothing");
}

template <int D>
void Session<D>::edit(const std::function<void()>& change) {
    const std::uint64_t errors = world().error_count();
    if (!is_free()) {
        change();
        require(is_moved_from_ || world().error_count() > errors, "an edit from a callback is refused");
        return;
    }
    was_refused_ = false;
    change();
    if (was_refused_) {
        ++reach.refusals;
        require(world().error_count() > errors, "a refusal is counted");
        require(world().state_hash() == hash_, "a refused call changes nothing");
    }
    audit();
}

template <int D>
void Session<D>::read(const std::function<void()>& look) {
    look();
    if (!is_free()) return;
    require(world().state_hash() == hash_, "a const call changes nothing");
    audit();
}

template <int D>
void Session<D>::on_callback() {
    if (armed_ == 0 || !is_free()) return;
    --armed_;
    ++reach.calls_from_callbacks;
    is_in_callback_ = true;
    WorldCalls<D>::any(*this);
    is_in_callback_ = false;
}

template <int D>
void Session<D>::hear(const Error& error) {
    require(error.code != ErrorCode::None && error.message.find(": ") != std::string::npos, "an error names its call");
    // A step reports these two, and goes on.
    const bool is_report = error.code == ErrorCode::OutOfBounds || error.message.starts_with("WorldDef::edit_contact");
    if (!is_in_callback_ && !is_report) was_refused_ = true;
    // Ordinary points can make too thin a hull, a snapshot can be empty or foreign, and a body far from the origin.
    const auto mentions = [&](const char* word) { return error.message.find(word) != std::string::npos; };
    const bool is_excused = mentions("thickness") || mentions("snapshot") || (mentions("anchor") && has_far_body_);
    const bool is_bad_value = error.code == ErrorCode::InvalidValue && !is_excused;
    require(!input.is_tame() || !(is_report || is_bad_value), "ordinary values raise no error: " + error.message);
    on_callback();
}

template <int D>
void Session<D>::audit() {
    Session& session = *this;
    ++reach.calls;
    hash_ = world().state_hash();
    const std::string broken = test::broken_invariant(world());
    require(broken.empty(), broken);
    has_far_body_ = false;
    for (const BodyId id : world().bodies()) {
        const Body<D> body = world().body(id);
        has_far_body_ = has_far_body_ || length(body.position()) > 9e5f * values.unit;
        REQUIRE_SOUND(body.pose());
        REQUIRE_SOUND(body.linear_velocity());
        REQUIRE_SOUND(body.angular_velocity());
    }
    for (const JointId id : world().joints()) {
        REQUIRE_SOUND(world().joint(id).force());
        REQUIRE_SOUND(world().joint(id).torque());
    }
    for (const CharacterId id : world().characters()) {
        REQUIRE_SOUND(world().character(id).velocity());
        REQUIRE_SOUND(world().character(id).ground());
    }
    for (const VehicleId id : world().vehicles()) {
        const Vehicle<D> vehicle = world().vehicle(id);
        REQUIRE_SOUND(vehicle.engine_speed());
        for (int wheel = 0; wheel < vehicle.wheel_count(); ++wheel) REQUIRE_SOUND(vehicle.wheel(wheel));
    }
}

template <int D>
template <class Kind>
Id<Kind> Session<D>::one_of(const std::vector<Id<Kind>>& live, std::vector<Id<Kind>>& used) {
    if (!live.empty() && !input.turns_hostile()) return used.emplace_back(live[input.below(live.size())]);
    if (!used.empty() && !input.one_in(4)) return used[input.below(std::min<std::size_t>(used.size(), 65'536))];
    const auto forged = [&] { return static_cast<std::uint32_t>(input.integer(0, 3)); };
    return input.flag() ? Id<Kind>{forged(), forged(), forged()} : Id<Kind>{};
}

template <int D>
BodyId Session<D>::body_id() {
    std::vector<BodyId> live = world().bodies();
    // The ground is mostly left alone, so that things come to rest.
    if (live.size() > 1 && !input.one_in(8)) live.erase(live.begin());
    return one_of(live, used_bodies_);
}

template <int D>
ColliderId Session<D>::collider_id() {
    const BodyId body = body_id();
    return one_of(world().contains(body) ? world().body(body).colliders() : std::vector<ColliderId>{}, used_colliders_);
}

template <int D>
JointId Session<D>::joint_id() {
    return one_of(world().joints(), used_joints_);
}

template <int D>
CharacterId Session<D>::character_id() {
    return one_of(world().characters(), used_characters_);
}

template <int D>
VehicleId Session<D>::vehicle_id() {
    return one_of(world().vehicles(), used_vehicles_);
}

template <int D>
RagdollId Session<D>::ragdoll_id() {
    return one_of(world().ragdolls(), used_ragdolls_);
}

template <int D>
void Session<D>::require(bool holds, std::string_view rule) {
    if (holds || !fault_.empty()) return;
    fault_ = std::to_string(D) + "D: this does not hold: " + std::string(rule);
}

template class Session<2>;
template class Session<3>;

}  // namespace strobe::fuzz
