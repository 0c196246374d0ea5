#pragma once

#include <strobe/gltf.hpp>

#include "document.hpp"

namespace strobe::gltf::detail {

/// Reads accessors of any component type, interleaved, quantised or sparse, up to `max_elements` in all.
class Accessors {
public:
    explicit Accessors(const tinygltf::Model& model) : model_(model) {}

    /// The numbers of each element in turn. `type` is one of tinygltf's, and `user` is what refers to the accessor.
    std::vector<double> read(int index, int type, const std::string& user);

private:
    /// Where numbers are, and how they are stored.
    struct Layout {
        int view;
        std::size_t offset;
        int component_type;
        bool is_normalized;
        std::size_t width;
        std::size_t count;
    };

    [[nodiscard]] std::vector<double> read_view(const Layout& layout, const std::string& name) const;

    const tinygltf::Model& model_;
    std::size_t elements_left_ = max_elements;
};

}  // namespace strobe::gltf::detail
