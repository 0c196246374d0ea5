#include "gltf/file.hpp"

namespace strobe::test {
namespace {

/// A floor, and after it a crate.
GltfFile sound_file() {
    GltfFile file;
    file.add_mesh(raised_floor());
    file.add_shape(R"({"type": "box", "box": {"size": [1, 1, 1]}})");
    file.add_node(R"({"name": "floor"})", R"({"collider": {"geometry": {"mesh": 0}}})");
    file.add_node(R"({"name": "crate", "scale": [1, 1, 1]})",
                  R"({"motion": {"mass": 1}, "collider": {"geometry": {"shape": 0}}})");
    return file;
}

TEST(GltfBadFiles, AnErrorNamesItsCauseAndChangesNothing) {
    const std::string crate = "/nodes/1/extensions/KHR_physics_rigid_bodies";
    const std::vector<std::array<std::string, 3>> faults{
        {crate + "/motion/mass", "-1", "crate"},
        {crate + "/motion/mass", R"("heavy")", "crate"},
        {crate + "/collider/geometry/shape", "7", "crate"},
        {"/nodes/1/scale", "[1e-9, 1e-9, 1e-9]", "crate"},
        {"/nodes/1/children", "[1]", "crate"},
        {"/accessors/0/count", "7", "accessor 0"},
        {"/accessors/0/count", "5", "accessor 1"},
        {"/accessors/0/count", "2000000000", "accessor 0"},
        {"/accessors/1/componentType", "1", "accessor 1"},
        {"/meshes/0/primitives/0/attributes/POSITION", R"("x")", "mesh 0"},
        {"/buffers/0/byteLength", "4000", "buffer"},
        {"/extensionsRequired", R"(["KHR_draco_mesh_compression"])", "KHR_draco_mesh_compression"},
        {"/extras", std::string(300, '[') + std::string(300, ']'), "nested"}};
    for (const auto& [pointer, value, named] : faults) {
        GltfFile file = sound_file();
        file.json[Json::json_pointer(pointer)] = Json::parse(value);
        World3 world;
        add_ground(world);
        const std::uint64_t before = world.state_hash();
        const std::string message = file.try_load(world).error().message;
        EXPECT_NE(message.find(named), std::string::npos) << pointer << ": " << message;
        EXPECT_EQ(world.state_hash(), before);
        EXPECT_EQ(world.error_count(), 0U);
    }
}

TEST(GltfBadFiles, AnyValueMayBeReplacedByAnyOther) {
    const Json values = json_of(R"([null, true, -1, 0, 1, 0.5, 1e39, 4294967296, "", [], {}])");
    const Json leaves = sound_file().json.flatten();
    for (const auto& leaf : leaves.items()) {
        for (const Json& value : values) {
            GltfFile file = sound_file();
            file.json[Json::json_pointer(leaf.key())] = value;
            World3 world;
            EXPECT_TRUE(file.try_load(world) || world.bodies().empty()) << leaf.key() << " = " << value;
            EXPECT_EQ(world.error_count(), 0U) << leaf.key() << " = " << value;
        }
    }
}

TEST(GltfBadFiles, NoTruncatedFileLoads) {
    const std::string bytes = sound_file().glb();
    World3 world;
    for (std::size_t size = 0; size < bytes.size(); size += 7)
        EXPECT_EQ(gltf::load(world, std::as_bytes(std::span(bytes).first(size))).error().code, ErrorCode::InvalidData);
}

TEST(GltfFiles, BuffersComeOnlyFromTheFilesFolder) {
    const ScratchFolder folder;
    std::filesystem::create_directories(folder.path / "level" / "data");
    GltfFile file = sound_file();
    for (const char* name : {"outside.bin", "level/data/my floor.bin"})
        std::ofstream(folder / name, std::ios::binary) << file.buffer;
    const auto load_from = [&](const std::string& uri) {
        file.json["buffers"][0]["uri"] = uri;
        // As Notepad saves it.
        std::ofstream(folder / "level/file.gltf", std::ios::binary) << "\xEF\xBB\xBF" << file.json.dump(1) << "\r\n";
        World3 world;
        return gltf::load(world, folder / "level/file.gltf").error().message;
    };
    for (const char* uri : {"data/my%20floor.bin", "data/my floor.bin", "./data\\my floor.bin"})
        EXPECT_EQ(load_from(uri), "");
    std::vector<std::string> outside{"../outside.bin", "%2e%2e/outside.bin", "data/../../outside.bin",
                                     folder / "outside.bin", "file://" + folder / "outside.bin"};
    std::error_code has_no_links;
    std::filesystem::create_symlink(folder / "outside.bin", folder / "level/link.bin", has_no_links);
    if (!has_no_links) outside.emplace_back("link.bin");
    for (const std::string& uri : outside)
        EXPECT_NE(load_from(uri).find("outside the file's folder"), std::string::npos) << uri;
    EXPECT_NE(load_from("lost.bin").find("lost.bin"), std::string::npos);
}

}  // namespace
}  // namespace strobe::test
