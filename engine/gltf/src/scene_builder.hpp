#pragma once

#include "geometries.hpp"
#include "surfaces.hpp"

namespace strobe::gltf::detail {

/// Adds a document's scene to worlds. Its shapes are built once, however many worlds it is added to.
class SceneBuilder {
public:
    SceneBuilder(const Document& document, const Options& options);

    Scene add_to(World3& world);
    /// The node that it is working on, for a message about an error that the world reports.
    [[nodiscard]] const std::string& subject() const { return subject_; }

private:
    [[nodiscard]] Node describe(const TreeNode& node) const;
    [[nodiscard]] bool needs_body(std::size_t index) const;
    void add_body(std::size_t index);
    void add_node(std::size_t index);
    void add_collider(std::size_t index, const Shape3& shape, const Field& collider, bool is_sensor);
    void add_joint(std::size_t index);
    /// Notes the subject of any error from here on. One about the node before ends the load.
    void turn_to(std::size_t index);
    void stop_at_error() const;

    const Document& document_;
    const Options& options_;
    NodeTree tree_;
    Geometries geometries_;
    Surfaces surfaces_;
    bool has_physics_;

    World3* world_ = nullptr;
    std::uint64_t errors_before_ = 0;
    Scene scene_;
    std::vector<std::optional<std::size_t>> owners_;  ///< By node: the node whose body it moves with.
    std::string subject_;
};

}  // namespace strobe::gltf::detail
