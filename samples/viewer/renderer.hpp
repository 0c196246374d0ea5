#pragma once

#include "viewer/batch.hpp"
#include "viewer/camera.hpp"
#include "viewer/gl.hpp"
#include "viewer/window.hpp"

#include <strobe/debug_draw.hpp>

#include <map>
#include <memory>
#include <optional>
#include <tuple>
#include <variant>
#include <vector>

namespace strobe::viewer {

/// What surrounds the shapes.
struct Atmosphere {
    std::optional<Color> sky{};  ///< Empty for a dark grey.
    /// In 3D, the metres around the camera's target that have shadows and little fog. Empty for its distance from
    /// there.
    std::optional<float> range{};
};

/// Draws worlds of either dimension: outlined in 2D, and lit with shadows in 3D. Pass it to `World::draw`, then call
/// `render`. A shape whose colour has an alpha under 255 is drawn as glass. Lines and points lie over all shapes.
class Renderer final : public DebugDraw2, public DebugDraw3 {
public:
    /// The renderer must not outlive the open `Window`. Fails if the driver refuses a shader.
    static Result<std::unique_ptr<Renderer>> create();

    void line(const Position2& from, const Position2& to, Color color) override;
    void line(const Position3& from, const Position3& to, Color color) override;
    void point(const Position2& at, float size, Color color) override;
    void point(const Position3& at, float size, Color color) override;
    void shape(const DrawnShape2& drawn) override;
    void shape(const DrawnShape3& drawn) override;

    /// Fills the window with all that was given since the last call.
    void render(const Camera& camera, const Screen& screen, const Atmosphere& atmosphere = {});

private:
    /// The batch of a shape that has a model of its own. It keeps the shape alive, so that no other can take the
    /// address that it is found by.
    struct SharedBatch {
        std::variant<Shape2, Shape3> shape;
        Batch batch;
    };

    /// The kind of shape, the address of its data if it is built, three of its sizes or its scale, and its rounding.
    using SharedKey = std::tuple<ShapeKind, const void*, float, float, float, float>;

    Renderer();

    template <int D>
    void add_shape(const DrawnShape<D>& drawn);
    /// Null for a shape that has no model.
    template <int D>
    Batch* shared_batch_of(const Shape<D>& shape);
    template <int D>
    Batch* batch_of(const Shape<D>& shape, const void* data, const Vec3& sizes, float rounding, const auto& make_model);
    template <class Visitor>
    void for_each_batch(Visitor visit);

    void draw_layer(Layer layer);
    void draw_flat(const Camera& camera, const Screen& screen, const Vec3& background);
    void draw_lit(const Camera& camera, const Screen& screen, const Vec3& background, float range);
    void draw_strokes(const Camera& camera, const Screen& screen);

    gl::Program flat_program_;
    gl::Program depth_program_;
    gl::Program lit_program_;
    gl::Program stroke_program_;
    gl::MultisampledTarget picture_;
    gl::Texture shadow_map_;
    gl::Framebuffer shadow_target_;

    Batch boxes_2d_{box_model_2d()};
    Batch capsules_2d_{capsule_model_2d()};
    Batch boxes_3d_{box_model_3d()};
    Batch capsules_3d_{capsule_model_3d()};
    Batch cylinders_{cylinder_model()};
    std::map<SharedKey, SharedBatch> shared_batches_;
    /// This frame's, by first use. The order of their addresses would let faces that coincide change between runs.
    std::vector<Batch*> used_batches_;
    StrokeBatch strokes_;
};

}  // namespace strobe::viewer
