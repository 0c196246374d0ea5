#include "testbed/files/obj.hpp"

#include "testbed/files/obj_text.hpp"
#include "testbed/files/triangulate.hpp"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <memory>
#include <optional>
#include <span>
#include <sstream>
#include <system_error>

namespace strobe::testbed {
namespace {

constexpr std::size_t largest_file = std::size_t{1} << 30U;
constexpr std::size_t most_corners = 10'000;  // Triangulating takes quadratic time.

/// Collects and checks the values that tinyobjloader reads. It takes whole faces, since the library's own triangulation
/// covers concave ones wrongly.
class ModelReader : tinyobj::MaterialReader {
public:
    explicit ModelReader(std::string text) : stream_(std::move(text)) {}

    Result<ObjModel> read() && {
        tinyobj::callback_t callbacks;
        callbacks.vertex_cb = [](void* reader, double x, double y, double z, double /*w*/) {
            static_cast<ModelReader*>(reader)->add_vertex({x, y, z});
        };
        callbacks.index_cb = [](void* reader, tinyobj::index_t* corners, int count) {
            static_cast<ModelReader*>(reader)->add_face({corners, static_cast<std::size_t>(count)});
        };
        callbacks.object_cb = [](void* reader, const char* name) {
            static_cast<ModelReader*>(reader)->piece_.name = name;
        };
        callbacks.group_cb = [](void* reader, const char** names, int count) {
            if (count > 0) static_cast<ModelReader*>(reader)->piece_.name = *names;
        };
        callbacks.usemtl_cb = [](void* reader, const char* name, int /*id*/) {
            static_cast<ModelReader*>(reader)->piece_.material = name;
        };
        tinyobj::LoadObjWithCallback(stream_, callbacks, this, this);

        if (error_) return *error_;
        if (vertex_count() == 0) return Error{ErrorCode::InvalidGeometry, "it has no vertices"};
        // A face may come before its vertices, so this is known only at the end.
        if (highest_index_ > vertex_count()) {
            return error_at(highest_index_offset_, "a face uses vertex " + std::to_string(highest_index_) +
                                                       ", but there are only " + std::to_string(vertex_count()));
        }
        for (std::size_t i = 0; i < faces_.size(); ++i) {
            if (const auto found = piece_starts_.find(i); found != piece_starts_.end())
                model_.pieces.push_back({found->second.name, found->second.material, model_.indices.size()});
            triangulate(model_.vertices, std::move(faces_[i]), model_.indices);
        }
        return std::move(model_);
    }

private:
    /// The library asks for each word as a file, but Blender writes one name with its spaces.
    bool operator()(const std::string& word, std::vector<tinyobj::material_t>* /*materials*/,
                    std::map<std::string, int>* /*ids*/, std::string* /*warning*/, std::string* /*error*/) override {
        if (!model_.material_file.ends_with(".mtl"))
            model_.material_file += (model_.material_file.empty() ? "" : " ") + word;
        return false;
    }

    [[nodiscard]] int vertex_count() const { return static_cast<int>(model_.vertices.size()); }

    /// `offset` is just past the end of the line, where the stream stands during a callback.
    [[nodiscard]] Error error_at(std::streamoff offset, const std::string& cause) const {
        const std::string text = stream_.str();
        return obj_error(static_cast<std::size_t>(
                             std::count(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(offset), '\n')),
                         cause);
    }

    void refuse(const std::string& cause) {
        if (!error_) error_ = error_at(stream_.tellg(), cause);
    }

    void add_vertex(const std::array<double, 3>& vertex) {
        for (const double coordinate : vertex) {
            if (!std::isfinite(coordinate)) refuse("a coordinate is too large to be a finite number");
        }
        model_.vertices.push_back(vertex);
    }

    void add_face(std::span<const tinyobj::index_t> corners) {
        if (corners.size() > most_corners)
            refuse("a face may have at most " + std::to_string(most_corners) + " corners");
        const ObjPiece* last = faces_.empty() ? nullptr : &piece_starts_.rbegin()->second;
        if (last == nullptr || last->name != piece_.name || last->material != piece_.material)
            piece_starts_[faces_.size()] = piece_;
        std::vector<std::uint32_t>& face = faces_.emplace_back();
        for (const tinyobj::index_t& corner : corners) {
            const int index = corner.vertex_index;
            if (index == 0) refuse("'0' is not the number of a vertex. They count from 1");
            if (index < -vertex_count()) refuse('\'' + std::to_string(index) + "' counts back past the first vertex");
            if (index > highest_index_) {
                highest_index_ = index;
                highest_index_offset_ = stream_.tellg();
            }
            face.push_back(static_cast<std::uint32_t>(index < 0 ? vertex_count() + index : index - 1));
        }
    }

    std::istringstream stream_;
    ObjModel model_;
    std::vector<std::vector<std::uint32_t>> faces_;
    ObjPiece piece_;
    std::map<std::size_t, ObjPiece> piece_starts_;  ///< By face.
    int highest_index_ = 0;
    std::streamoff highest_index_offset_ = 0;
    std::optional<Error> error_;
};

Error system_failure() {
    return {ErrorCode::Io, std::generic_category().message(errno)};
}

}  // namespace

Result<ObjModel> parse_obj(std::string_view bytes) {
    Result<std::string> text = clean_obj_text(bytes);
    if (!text) return text.error();
    return ModelReader(*std::move(text)).read();
}

Result<ObjModel> read_obj(const std::string& path) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
    if (!file) return system_failure();
    std::string bytes;
    std::array<char, 16384> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        if (bytes.size() + count > largest_file) return Error{ErrorCode::Io, "it is over 1 GiB"};
        bytes.append(block.data(), count);
    }
    if (std::ferror(file.get()) != 0) return system_failure();
    return parse_obj(bytes);
}

// The values are linear, as Blender writes them.
std::map<std::string, Color> read_colors(const std::string& path) {
    std::ifstream file(path);
    std::map<std::string, int> ids;
    std::vector<tinyobj::material_t> materials;
    tinyobj::LoadMtl(&ids, &materials, &file, nullptr, nullptr);
    const auto encoded = [](double linear) {
        return static_cast<std::uint8_t>(std::lround(255 * std::pow(std::clamp(linear, 0.0, 1.0), 1 / 2.2)));
    };
    std::map<std::string, Color> colors;
    for (const tinyobj::material_t& material : materials) {
        if (!material.name.empty())
            colors[material.name] = {encoded(material.diffuse[0]), encoded(material.diffuse[1]),
                                     encoded(material.diffuse[2])};
    }
    return colors;
}

}  // namespace strobe::testbed
