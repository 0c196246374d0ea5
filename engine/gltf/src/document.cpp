#include "document.hpp"

#include <strobe/bytes.hpp>
#include <strobe/gltf.hpp>

namespace strobe::gltf::detail {
namespace {

namespace fs = std::filesystem;
using ByteView = std::span<const std::byte>;

/// The two chunks of a .glb. A .gltf is all JSON.
struct Chunks {
    ByteView json;
    ByteView binary;
};

std::string_view text_of(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Chunks split(ByteView file) {
    if (!text_of(file).starts_with("glTF")) return {file, {}};
    const auto take = [&](std::size_t count) {
        if (count > file.size()) throw Failure("the file is truncated");
        return std::exchange(file, file.subspan(count)).first(count);
    };
    const auto take_word = [&] {
        std::size_t word = 0;
        for (std::size_t i = 0; const std::byte byte : take(4)) word |= std::to_integer<std::size_t>(byte) << (8 * i++);
        return word;
    };
    take(4);
    if (const std::size_t version = take_word(); version != 2)
        throw Failure("it is a .glb of version " + std::to_string(version) + ", and only 2 is read",
                      ErrorCode::Unsupported);
    file = take(std::max<std::size_t>(take_word(), 12) - 12);
    Chunks chunks;
    while (!file.empty()) {
        const std::size_t size = take_word();
        const std::string_view kind = text_of(take(4));
        const ByteView content = take(size);
        if (kind == "JSON") chunks.json = content;
        if (kind.starts_with("BIN")) chunks.binary = content;
    }
    return chunks;
}

nlohmann::json parse(std::string_view text) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
        throw Failure("it is saved as UTF-16, but glTF must be UTF-8");
    if (text.starts_with("version https://git-lfs")) throw Failure("it is a Git LFS pointer, and not the file itself");
    // The callback form of the parser takes quadratic time, so the depth is counted afterwards.
    nlohmann::json json = nlohmann::json::parse(text);
    std::vector<std::pair<const nlohmann::json*, int>> waiting{{&json, 1}};
    while (!waiting.empty()) {
        const auto [value, depth] = waiting.back();
        waiting.pop_back();
        if (depth > max_depth) throw Failure("its JSON is nested more than " + std::to_string(max_depth) + " deep");
        for (const nlohmann::json& item : *value) {
            if (item.is_structured()) waiting.emplace_back(&item, depth + 1);
        }
    }
    if (!json.is_object()) throw Failure("it is JSON, but not glTF");
    return json;
}

void check_version_and_extensions(const Field& root) {
    const Field version = root["asset"]["version"];
    if (!version) throw Failure("it is JSON, but not glTF: it has no asset.version");
    if (!version.text().starts_with("2."))
        throw Failure("it is glTF " + version.text() + ", and only 2.x is read", ErrorCode::Unsupported);
    // The last four only change how things look.
    constexpr std::array known{"KHR_physics_rigid_bodies",
                               "KHR_implicit_shapes",
                               "KHR_mesh_quantization",
                               "KHR_materials_",
                               "KHR_texture_",
                               "EXT_texture_",
                               "KHR_lights_"};
    for (const Field& required : root["extensionsRequired"].items()) {
        const std::string name = required.text();
        if (std::ranges::none_of(known, [&](const char* start) { return name.starts_with(start); }))
            throw Failure("it requires the extension " + name + ", which is not supported", ErrorCode::Unsupported);
    }
}

/// Hands tinygltf the buffers that are not in the JSON, which it asks for in their order.
class BufferFiles {
public:
    static constexpr std::string_view binary_chunk = "<binary chunk>";

    BufferFiles(const Field& buffers, ByteView binary, fs::path folder) : binary_(binary), folder_(std::move(folder)) {
        double total = 0;
        for (const Field& buffer : buffers.items()) {
            total += static_cast<double>(buffer["byteLength"].number());
            if (total > max_bytes) buffer.fail("takes the file over " + std::to_string(max_bytes) + " bytes");
            const std::size_t size = buffer["byteLength"].index(max_bytes + 1, "a length of");
            if (!tinygltf::IsDataURI(buffer["uri"].text())) wanted_.emplace_back(buffer.path(), size);
        }
    }

    [[nodiscard]] tinygltf::FsCallbacks callbacks() {
        tinygltf::FsCallbacks all{};
        all.FileExists = [](const std::string&, void*) { return true; };
        all.ExpandFilePath = [](const std::string& path, void*) { return path; };
        all.ReadWholeFile = [](std::vector<unsigned char>* out, std::string*, const std::string& name, void* files) {
            *out = static_cast<BufferFiles*>(files)->read_next(name);
            return true;
        };
        all.user_data = this;
        return all;
    }

private:
    std::vector<unsigned char> read_next(const std::string& name) {
        const auto [buffer, size] = wanted_.at(next_++);
        const std::vector<std::byte> file =
            name == binary_chunk ? std::vector<std::byte>() : read_file(locate(buffer, name), max_bytes);
        const std::string_view bytes = text_of(name == binary_chunk ? binary_ : ByteView(file));
        if (bytes.size() < size)
            throw Failure(buffer + " has " + std::to_string(bytes.size()) + " of its " + std::to_string(size) +
                          " bytes");
        return {bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(size)};
    }

    /// Links are followed before the path is judged.
    [[nodiscard]] fs::path locate(const std::string& buffer, std::string name) const {
        const std::string subject = buffer + " is in '" + name.substr(0, 200) + "', ";
        if (folder_.empty()) throw Failure(subject + "but a file in memory has no folder to find that in");
        std::ranges::replace(name, '\\', '/');
        const fs::path folder = fs::weakly_canonical(fs::absolute(folder_));
        const bool is_relative =
            !name.starts_with('/') && name.find_first_of(std::string(":\0", 2)) == std::string::npos;
        const fs::path path =
            is_relative ? fs::weakly_canonical(folder / std::u8string(name.begin(), name.end())) : fs::path();
        const fs::path within = path.lexically_relative(folder);
        if (within.empty() || *within.begin() == "..") throw Failure(subject + "which is outside the file's folder");
        return path;
    }

    ByteView binary_;
    fs::path folder_;
    std::vector<std::pair<std::string, std::size_t>> wanted_;
    std::size_t next_ = 0;
};

/// What tinygltf is to read. Images, and all else that has no bearing on physics, cannot then make a load fail.
nlohmann::json geometry_of(const nlohmann::json& json) {
    nlohmann::json part = nlohmann::json::object();
    for (const char* key : {"asset", "buffers", "bufferViews", "accessors", "meshes", "skins"}) {
        if (json.contains(key)) part[key] = json[key];
    }
    for (nlohmann::json& buffer : part["buffers"]) buffer.emplace("uri", BufferFiles::binary_chunk);
    // tinygltf would refuse indices that are all sparse, so they go as an attribute.
    for (nlohmann::json& mesh : part["meshes"]) {
        for (nlohmann::json& primitive : mesh["primitives"]) {
            if (!primitive.contains("indices")) continue;
            primitive["attributes"]["indices"] = primitive["indices"];
            primitive.erase("indices");
        }
    }
    return part;
}

/// Names the accessor or mesh that tinygltf stopped at, which its messages do not.
std::string first_unread(const tinygltf::Model& model, const Field& root) {
    if (model.bufferViews.size() < root["bufferViews"].size()) return "";
    if (model.accessors.size() < root["accessors"].size())
        return "accessor " + std::to_string(model.accessors.size()) + ": ";
    for (std::size_t index = 0; const Field& mesh : root["meshes"].items()) {
        if (index == model.meshes.size() || model.meshes[index].primitives.size() < mesh["primitives"].size())
            return "mesh " + std::to_string(index) + ": ";
        ++index;
    }
    return "";
}

}  // namespace

std::vector<std::byte> read_file(const fs::path& path, std::size_t most) {
    const std::u8string utf8 = path.u8string();
    const std::string name(utf8.begin(), utf8.end());
    if (std::error_code error; fs::file_size(path, error) > most && !error)
        throw Failure("'" + name + "' has more than " + std::to_string(most) + " bytes");
    Result<std::vector<std::byte>> bytes = read_bytes(name);
    if (!bytes) throw Failure(bytes.error().message, ErrorCode::Io);
    return *std::move(bytes);
}

Document::Document(std::span<const std::byte> bytes, const fs::path& folder) {
    if (bytes.size() > max_bytes) throw Failure("it has more than " + std::to_string(max_bytes) + " bytes");
    const Chunks chunks = split(bytes);
    json_ = parse(text_of(chunks.json));
    check_version_and_extensions(root());

    BufferFiles files(root()["buffers"], chunks.binary, folder);
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(files.callbacks());
    const std::string text = geometry_of(json_).dump();
    std::string error;
    std::string warning;
    const bool is_read =
        loader.LoadASCIIFromString(&model_, &error, &warning, text.data(), static_cast<unsigned>(text.size()), "");
    // It leaves out a primitive that it cannot read, and goes on.
    if (is_read && error.empty()) return;
    throw Failure(first_unread(model_, root()) + error.substr(0, std::min<std::size_t>(error.find('\n'), 200)));
}

}  // namespace strobe::gltf::detail
