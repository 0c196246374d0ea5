#include <strobe/gltf.hpp>

#include "scene_builder.hpp"

namespace strobe::gltf {
namespace {

/// Whatever a world would refuse is found first in an empty one, so that a failure leaves the game's own untouched.
template <class ReadDocument>
Scene add_document(World3& world, const ReadDocument& read_document, const Options& options) {
    std::optional<AssetTimer> timer(std::in_place, AssetWork::Load);
    const detail::Document document = read_document();
    detail::SceneBuilder builder(document, options);
    std::optional<std::string> refusal;
    World3 trial({.length_unit = world.length_unit(), .on_error = [&](const Error& error) {
                      refusal = refusal.value_or(builder.subject() + ": " + error.message);
                  }});
    trial.set_origin(world.origin());
    try {
        builder.add_to(trial);
    } catch (const detail::Failure&) {
        if (refusal) throw detail::Failure(*refusal);
        throw;
    }
    timer.reset();  // The world times its own edits.
    return builder.add_to(world);
}

template <class Load>
Result<Scene> with_failures_caught(const std::string& subject, const Load& load) {
    try {
        return load();
    } catch (const detail::Failure& failure) {
        return Error{failure.code, subject + failure.what()};
    } catch (const std::exception& other) {
        return Error{ErrorCode::InvalidData, subject + std::string(other.what()).substr(0, 300)};
    }
}

}  // namespace

BodyId Scene::find_body(std::string_view name) const {
    for (const int index : body_nodes) {
        if (const Node& node = nodes[static_cast<std::size_t>(index)]; node.name == name) return node.body;
    }
    const auto found = std::ranges::find_if(nodes, [&](const Node& node) { return node.body && node.name == name; });
    return found != nodes.end() ? found->body : BodyId{};
}

Result<Scene> load(World3& world, const std::filesystem::path& path, const Options& options) {
    const std::u8string name = path.u8string();
    return with_failures_caught("gltf::load: '" + std::string(name.begin(), name.end()) + "': ", [&] {
        std::vector<std::byte> bytes;
        const auto read = [&] {
            bytes = detail::read_file(path, max_bytes);
            return detail::Document(bytes, std::filesystem::absolute(path).parent_path());
        };
        return add_document(world, read, options);
    });
}

Result<Scene> load(World3& world, std::span<const std::byte> bytes, const Options& options) {
    const auto read = [&] { return detail::Document(bytes, options.folder); };
    return with_failures_caught("gltf::load: ", [&] { return add_document(world, read, options); });
}

}  // namespace strobe::gltf
