#pragma once

#include "viewer/gl.hpp"
#include "viewer/models.hpp"

#include <strobe/debug_draw.hpp>

#include <cstdint>
#include <vector>

namespace strobe::viewer {

/// One copy of a model.
struct Instance {
    Pose3 pose{};
    Vec3 scale{1, 1, 1};
    float radius = 0;
    Color color{};
    float ruled = 0;  ///< 1 draws a metre grid on level faces.
};

/// See-through shapes are drawn after solid ones, and cast no shadow.
enum class Layer : std::uint8_t { Solid, SeeThrough };

/// A model on the GPU, and this frame's copies of it. Each layer is one draw call.
class Batch {
public:
    explicit Batch(const Model& model);

    void add(const Instance& instance) { (instance.color.a == 255 ? solid_ : see_through_).push_back(instance); }
    [[nodiscard]] bool empty() const { return solid_.empty() && see_through_.empty(); }
    void draw(Layer layer) const;
    void clear();

private:
    gl::VertexArray layout_;
    gl::Buffer vertices_;
    gl::Buffer indices_;
    gl::Buffer instances_;
    GLsizei index_count_;
    std::vector<Instance> solid_;
    std::vector<Instance> see_through_;
};

/// A line of constant width on the screen. With no length, it is a dot.
struct Stroke {
    Position3 from;
    Position3 to;
    Color color;
    float width = 1;  ///< In pixels of an ordinary screen.
};

/// This frame's strokes: one draw call.
class StrokeBatch {
public:
    StrokeBatch();

    void add(const Stroke& stroke) { strokes_.push_back(stroke); }
    void draw() const;
    void clear() { strokes_.clear(); }

private:
    gl::VertexArray layout_;
    gl::Buffer buffer_;
    std::vector<Stroke> strokes_;
};

}  // namespace strobe::viewer
