#include "games/playground/dummy.hpp"

#include "games/playground/directions.hpp"
#include "games/playground/kind.hpp"

namespace strobe::playground {
namespace {

constexpr float knockout_speed = 1;  // Of the chest or the head, in m/s. It recovers from a lesser shove.

}  // namespace

Dummy add_dummy(World3& world, const Position3& feet) {
    RagdollDef3 def = RagdollDef3::humanoid(2, 50);
    def.user_data = user_data(Kind::Dummy);
    const Ragdoll3 ragdoll = world.ragdoll(world.create_ragdoll(def, {feet, turn_to(-pi / 2)}));
    ragdoll.drive_to(ragdoll.pose());
    const auto bone = [&](std::string_view name) {
        return ragdoll.bodies()[static_cast<std::size_t>(def.find_bone(name))];
    };
    return {ragdoll.id(), bone("chest"), bone("head")};
}

void Dummy::fall_if_hit(World3& world) {
    const auto is_hit = [&](BodyId bone) { return length(world.body(bone).linear_velocity()) > knockout_speed; };
    if (!is_standing || !(is_hit(chest) || is_hit(head))) return;
    world.ragdoll(ragdoll).go_limp();
    is_standing = false;
}

}  // namespace strobe::playground
