#pragma once

// Writes the glTF files that the tests load.

#include <strobe/gltf.hpp>

#include <nlohmann/json.hpp>

#include "support/props.hpp"
#include "support/scratch_folder.hpp"

namespace strobe::test {

using Json = nlohmann::json;

inline Json json_of(const char* text) {
    return Json::parse(text);
}

class GltfFile {
public:
    Json json = json_of(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": []}]})");
    std::string buffer;

    /// Each returns the index of what it adds.
    static int add(Json& list, const Json& item) {
        list.push_back(item);
        return static_cast<int>(list.size()) - 1;
    }
    int add_shape(const char* shape) {
        return add(json["extensions"]["KHR_implicit_shapes"]["shapes"], json_of(shape));
    }
    int add_listed(const char* list, const char* item) {
        return add(json["extensions"]["KHR_physics_rigid_bodies"][list], json_of(item));
    }
    int add_node(const char* node, const char* physics = nullptr, int parent = -1) {
        const int index = add(json["nodes"], json_of(node));
        if (physics != nullptr) json["nodes"].back()["extensions"]["KHR_physics_rigid_bodies"] = json_of(physics);
        (parent < 0 ? json["scenes"][0]["nodes"] : json["nodes"][static_cast<std::size_t>(parent)]["children"])
            .push_back(index);
        return index;
    }
    template <class Value>
    int add_view(const std::vector<Value>& values) {
        const std::size_t start = buffer.size();
        buffer.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value));
        const std::size_t size = buffer.size() - start;
        buffer.append(-size % 4, '\0');
        json["buffers"][0]["byteLength"] = buffer.size();
        return add(json["bufferViews"], {{"buffer", 0}, {"byteOffset", start}, {"byteLength", size}});
    }
    template <class Value>
    int add_accessor(const std::vector<Value>& values, int component, const char* type) {
        return add(
            json["accessors"],
            {{"bufferView", add_view(values)}, {"componentType", component}, {"type", type}, {"count", values.size()}});
    }
    int add_mesh(const Soup& soup) {
        const Json primitive{{"attributes", {{"POSITION", add_accessor(soup.vertices, 5126, "VEC3")}}},
                             {"indices", add_accessor(soup.indices, 5125, "SCALAR")}};
        return add(json["meshes"], {{"primitives", {primitive}}});
    }

    [[nodiscard]] std::string glb() const {
        const auto word = [](std::size_t value) { return std::string(reinterpret_cast<const char*>(&value), 4); };
        std::string text = json.dump();
        text.append(-text.size() % 4, ' ');
        const std::string chunks =
            word(text.size()) + "JSON" + text + word(buffer.size()) + std::string("BIN\0", 4) + buffer;
        return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
    }
    Result<gltf::Scene> try_load(World3& world) const {
        const std::string bytes = glb();
        return gltf::load(world, std::as_bytes(std::span(bytes)));
    }
    gltf::Scene load(World3& world) const {
        const Result<gltf::Scene> scene = try_load(world);
        EXPECT_EQ(scene.error().message, "");
        return *scene;
    }
};

/// From 0 to 2 in x and z, at y = 1.
inline Soup raised_floor() {
    Soup soup;
    soup.add_quad({0, 1, 0}, {0, 1, 2}, {2, 1, 2}, {2, 1, 0});
    return soup;
}

/// -100 where there is nothing.
inline float height_at(const World3& world, float x, float z) {
    return world.cast_ray({x, 50, z}, {0, -100, 0}).value_or(Hit3{.point = {0, -100, 0}}).point.y;
}

}  // namespace strobe::test
