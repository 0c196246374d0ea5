#include "games/playground/yard.hpp"

#include "games/playground/kind.hpp"

#include <initializer_list>
#include <iostream>
#include <map>

namespace strobe::playground {
namespace {

constexpr std::initializer_list<std::uint8_t> yard_file{
#include "yard.inc"
};

}  // namespace

gltf::Scene load_yard(World3& world) {
    const Result<gltf::Scene> yard = gltf::load(world, std::as_bytes(std::span(yard_file)));
    if (!yard) std::cerr << yard.error().message << '\n';

    // The artist's names tell the game what each thing is.
    const std::map<std::string, Kind> kinds{
        {"stairs", Kind::Stair}, {"star", Kind::Star}, {"tub", Kind::Tub}, {"ball", Kind::Ball}};
    for (const gltf::Node& node : yard->nodes) {
        const Kind kind = kinds.contains(node.name) ? kinds.at(node.name) : Kind::Stone;
        for (const ColliderId collider : node.colliders) world.collider(collider).set_user_data(user_data(kind));
    }
    return *yard;
}

}  // namespace strobe::playground
