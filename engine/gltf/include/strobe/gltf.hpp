#pragma once

/// @file
/// Loads glTF scenes, with the physics of KHR_physics_rigid_bodies. Link `strobe::gltf`.

#include <strobe/debug_draw.hpp>
#include <strobe/export.hpp>
#include <strobe/world.hpp>

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// The importer of glTF files.
namespace strobe::gltf {

/// The most bytes in a file and its buffers together.
inline constexpr std::size_t max_bytes = std::size_t{1} << 30U;
/// The deepest that nodes, and a file's JSON, may be nested.
inline constexpr int max_depth = 256;
/// The most vertices and indices that are read, counting each time that a mesh is used to build a shape.
inline constexpr std::size_t max_elements = 100'000'000;

/// For `load`.
struct Options {
    Pose3 pose{};                          ///< Of the file's origin, in the world.
    float density = 1000;                  ///< In kg/m^3, for bodies whose mass the file does not give.
    DecompositionOptions decomposition{};  ///< For concave meshes that move or are triggers.
    /// Where a file in memory finds its buffers. Without one, it must hold them itself.
    std::filesystem::path folder{};
};

/// One node of the file. To draw it, put its mesh at `world.body(body).pose() * pose`, scaled by `scale`.
struct Node {
    std::string name{};            ///< As in the file.
    BodyId body{};                 ///< That it moves with. Null if it is fixed in the world, or is not in the scene.
    Pose3 pose{};                  ///< In that body's frame, or else in the world's.
    Vec3 scale{1, 1, 1};           ///< Along its own axes, with that of its parents.
    int mesh = -1;                 ///< Its place in the file's meshes, or -1.
    std::optional<Color> color{};  ///< The base colour of that mesh's first material.
    std::vector<ColliderId> colliders{};  ///< Those made for its collider and its trigger.
};

/// What a file has added to a world.
struct STROBE_GLTF_API Scene {
    std::vector<BodyId> bodies{};   ///< Each has its node's name. A parent comes before its children.
    std::vector<JointId> joints{};  ///< Likewise. One of the file may need two.
    std::vector<Node> nodes{};      ///< All of the file's, in its order.
    std::vector<int> body_nodes{};  ///< For each of `bodies`, its place in `nodes`.

    /// The body of the first node with this name that has one, or else of the first that moves with one. Null if there
    /// is none.
    [[nodiscard]] BodyId find_body(std::string_view name) const;
};

/// Adds the default scene of a .gltf or .glb file to `world`. If it has no physics, each mesh becomes a static body.
///
/// After a failure the world is unchanged, and the message names the node, accessor or buffer. The code is
/// `ErrorCode::Io` if the file cannot be read, `ErrorCode::Unsupported` for a required extension that is unknown, and
/// else `ErrorCode::InvalidData`. No file outside its folder is read, and no image.
STROBE_GLTF_API Result<Scene> load(World3& world, const std::filesystem::path& path, const Options& options = {});

/// The same, from the bytes of a file.
STROBE_GLTF_API Result<Scene> load(World3& world, std::span<const std::byte> bytes, const Options& options = {});

}  // namespace strobe::gltf
