#pragma once

#include <tiny_gltf.h>

#include <cstddef>
#include <filesystem>
#include <span>

#include "field.hpp"

namespace strobe::gltf::detail {

inline const std::string physics_extension = "KHR_physics_rigid_bodies";

/// A file that has been parsed. tinygltf reads its buffers, meshes and materials. The nodes and their physics stay
/// JSON, since tinygltf drops empty objects, and `"motion": {}` makes a body.
class Document {
public:
    /// An empty `folder` allows no other files.
    Document(std::span<const std::byte> bytes, const std::filesystem::path& folder);

    [[nodiscard]] Field root() const { return {&json_, ""}; }
    /// One of the extension's lists.
    [[nodiscard]] Field physics(const std::string& list) const { return root()["extensions"][physics_extension][list]; }
    [[nodiscard]] const tinygltf::Model& model() const { return model_; }

private:
    nlohmann::json json_;
    tinygltf::Model model_;
};

/// Fails with `ErrorCode::Io` if it cannot, or if there are more than `most`.
std::vector<std::byte> read_file(const std::filesystem::path& path, std::size_t most);

}  // namespace strobe::gltf::detail
