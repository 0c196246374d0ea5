#pragma once

#include <strobe/collider.hpp>

#include "document.hpp"

namespace strobe::gltf::detail {

/// The file's physics materials and collision filters, in the engine's terms.
class Surfaces {
public:
    explicit Surfaces(const Document& document);

    /// Sets the material and the filter that a collider or a trigger names.
    void apply(const Field& collider, ColliderDef3& def) const;

private:
    std::vector<Material3> materials_;
    std::vector<Filter> filters_;
};

}  // namespace strobe::gltf::detail
