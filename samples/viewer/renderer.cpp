#include "viewer/renderer.hpp"

#include "viewer/shaders.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace strobe::viewer {
namespace {

constexpr Vec3 flat_background{0.08f, 0.09f, 0.12f};
constexpr Vec3 lit_background{0.115f, 0.13f, 0.17f};

// In pixels of an ordinary screen.
constexpr float line_width = 1.4f;
constexpr float point_width = 5;

// How much of a plane is drawn, in metres.
constexpr float plane_half_width = 500;
constexpr float plane_half_depth = 1;

constexpr GLsizei shadow_map_size = 2048;
// As multiples of `Atmosphere::range`.
constexpr float shadow_half_width = 1;
constexpr float shadow_half_depth = 4;
constexpr float fog_distance = 4.5f;

Pose3 lift(const Pose2& pose) {
    return {viewer::lift(pose.position), Rotation3::from_axis_angle({0, 0, 1}, pose.rotation.angle())};
}

Pose3 lift(const Pose3& pose) {
    return pose;
}

const LevelShape<2>* level_of(const Shape2& shape) {
    return shape.get_if<Chain>();
}

const LevelShape<3>* level_of(const Shape3& shape) {
    if (const Mesh* mesh = shape.get_if<Mesh>()) return mesh;
    return shape.get_if<HeightField>();
}

/// A rotation that lays y along the line of `direction`. For a direction in the plane z = 0, it is about z.
Rotation3 align_y(const Vec3& direction) {
    const Vec3 upward = direction.y < 0 ? -direction : direction;
    const Vec3 axis = cross(Vec3{0, 1, 0}, upward);
    return Rotation3::from_axis_angle(axis, std::atan2(length(axis), upward.y));
}

/// Where the shadow map is seen from.
struct Sun {
    Vec3 direction;  ///< Toward it.
    float texel = 0;
    ClipMatrix clip_matrix{};
};

/// The map covers what is near the camera's target. It moves by whole texels, or shadows would crawl as it did.
Sun sun_for(const Camera& camera, float range) {
    const Rotation3 rotation =
        Rotation3::from_axis_angle({0, 1, 0}, -0.75f) * Rotation3::from_axis_angle({1, 0, 0}, -0.85f);
    const float half_width = shadow_half_width * range;
    const float texel = 2 * half_width / shadow_map_size;
    Vec3 center = rotation.inverse() * camera.target;
    for (const int axis : {0, 1}) center[axis] = texel * std::round(center[axis] / texel);
    const Vec3 half_extents{half_width, half_width, shadow_half_depth * range};
    return {rotation * Vec3{0, 0, 1}, texel, parallel_projection({rotation * center, rotation}, half_extents)};
}

/// Red, green and blue, from 0 to 1.
Vec3 shares_of(Color color) {
    return Vec3{static_cast<float>(color.r), static_cast<float>(color.g), static_cast<float>(color.b)} / 255;
}

void begin_picture(gl::MultisampledTarget& target, const Screen& screen, const Vec3& background) {
    const auto pixels = [&](float length) {
        return static_cast<GLsizei>(std::lround(length * screen.pixels_per_unit));
    };
    target.bind(pixels(screen.size.x), pixels(screen.size.y));
    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

template <int D>
Support support_of(const Box<D>& box) {
    return [half = viewer::lift(box.half_extents), radius = box.corner_radius](const Vec3& direction) {
        Vec3 point = direction * radius;
        for (int axis = 0; axis < D; ++axis) point[axis] += std::copysign(half[axis] - radius, direction[axis]);
        return point;
    };
}

template <int D>
Support support_of(const TaperedCapsule<D>& capsule) {
    return [capsule](const Vec3& direction) {
        const Vec3 top = Vec3{0, capsule.half_height, 0} + direction * capsule.top_radius;
        const Vec3 bottom = Vec3{0, -capsule.half_height, 0} + direction * capsule.bottom_radius;
        return dot(top - bottom, direction) > 0 ? top : bottom;
    };
}

template <int D>
Support support_of(const Hull<D>& hull) {
    return [core = hull_model(hull), radius = hull.rounding()](const Vec3& direction) {
        const auto reach = [&](const Vertex& vertex) { return dot(vertex.position, direction); };
        return std::ranges::max(core.vertices, {}, reach).position + direction * radius;
    };
}

template <int D>
Model smooth_model(const auto& shape) {
    return (D == 2 ? smooth_model_2d : smooth_model_3d)(support_of(shape));
}

}  // namespace

Renderer::Renderer() {
    glBindTexture(GL_TEXTURE_2D, shadow_map_.id());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, shadow_map_size, shadow_map_size, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_INT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindFramebuffer(GL_FRAMEBUFFER, shadow_target_.id());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadow_map_.id(), 0);
    const GLenum no_color = GL_NONE;
    glDrawBuffers(1, &no_color);
    glReadBuffer(GL_NONE);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

Result<std::unique_ptr<Renderer>> Renderer::create() {
    std::unique_ptr<Renderer> renderer(new Renderer);
    for (const auto& [program, vertex, fragment] : {
             std::tuple{&renderer->flat_program_, shaders::shape_vertex, shaders::flat_fragment},
             std::tuple{&renderer->depth_program_, shaders::shape_vertex, shaders::depth_fragment},
             std::tuple{&renderer->lit_program_, shaders::shape_vertex, shaders::lit_fragment},
             std::tuple{&renderer->stroke_program_, shaders::stroke_vertex, shaders::stroke_fragment},
         }) {
        Result<gl::Program> compiled = gl::Program::compile(vertex, fragment);
        if (!compiled) return compiled.error();
        *program = *std::move(compiled);
    }
    return renderer;
}

void Renderer::line(const Position2& from, const Position2& to, Color color) {
    line(viewer::lift(from), viewer::lift(to), color);
}

void Renderer::line(const Position3& from, const Position3& to, Color color) {
    strokes_.add({from, to, color, line_width});
}

void Renderer::point(const Position2& at, float size, Color color) {
    point(viewer::lift(at), size, color);
}

// A dot of one size on the screen stays visible at every zoom.
void Renderer::point(const Position3& at, float /*size*/, Color color) {
    strokes_.add({at, at, color, point_width});
}

void Renderer::shape(const DrawnShape2& drawn) {
    add_shape(drawn);
}

void Renderer::shape(const DrawnShape3& drawn) {
    add_shape(drawn);
}

template <int D>
void Renderer::add_shape(const DrawnShape<D>& drawn) {
    const Shape<D>& shape = drawn.shape;
    Batch& boxes = D == 2 ? boxes_2d_ : boxes_3d_;
    Batch& capsules = D == 2 ? capsules_2d_ : capsules_3d_;
    Instance instance{
        .pose = lift(drawn.pose), .color = drawn.color, .ruled = drawn.type == BodyType::Static ? 1.0f : 0.0f};

    if (const auto* box = shape.template get_if<Box<D>>(); box && box->corner_radius == 0) {
        instance.scale = viewer::lift(box->half_extents);
        boxes.add(instance);
    } else if (const auto* plane = shape.template get_if<Plane<D>>()) {
        const Vec3 normal = viewer::lift(plane->normal).normalized();
        instance.pose = instance.pose * Pose3{normal * -plane_half_depth, align_y(normal)};
        instance.scale = {plane_half_width, plane_half_depth, plane_half_width};
        boxes.add(instance);
    } else if (const auto* ball = shape.template get_if<Ball<D>>()) {
        instance.scale = {};
        instance.radius = ball->radius;
        capsules.add(instance);
    } else if (const auto* capsule = shape.template get_if<Capsule<D>>()) {
        const Vec3 half_axis = viewer::lift(capsule->b - capsule->a) / 2;
        instance.pose = instance.pose * Pose3{viewer::lift(capsule->a) + half_axis, align_y(half_axis)};
        instance.scale = {0, length(half_axis), 0};
        instance.radius = capsule->radius;
        capsules.add(instance);
    } else if (const auto* cylinder = shape.template get_if<Cylinder>()) {
        instance.scale = {cylinder->radius, cylinder->half_height, cylinder->radius};
        cylinders_.add(instance);
    } else if (const auto* compound = shape.template get_if<Compound<D>>()) {
        DrawnShape<D> piece = drawn;
        for (const CompoundPart<D>& part : compound->parts()) {
            piece.shape = part.shape;
            piece.pose = drawn.pose * part.pose;
            add_shape(piece);
        }
    } else if (Batch* batch = shared_batch_of(shape)) {
        if (batch->empty()) used_batches_.push_back(batch);
        batch->add(instance);
    } else {
        DebugDraw<D>::shape(drawn);
    }
}

template <int D>
Batch* Renderer::shared_batch_of(const Shape<D>& shape) {
    const auto tapered = [&](float half_height, float top, float bottom) {
        return batch_of(shape, nullptr, {half_height, top, bottom}, 0,
                        [&] { return cylinder_model(half_height, top, bottom); });
    };
    if (const auto* cone = shape.template get_if<Cone>()) return tapered(cone->half_height, 0, cone->radius);
    if (const auto* cylinder = shape.template get_if<TaperedCylinder>())
        return tapered(cylinder->half_height, cylinder->top_radius, cylinder->bottom_radius);
    if (const auto* capsule = shape.template get_if<TaperedCapsule<D>>()) {
        return batch_of(shape, nullptr, {capsule->half_height, capsule->top_radius, capsule->bottom_radius}, 0,
                        [&] { return smooth_model<D>(*capsule); });
    }
    if (const auto* box = shape.template get_if<Box<D>>())
        return batch_of(shape, nullptr, viewer::lift(box->half_extents), box->corner_radius,
                        [&] { return smooth_model<D>(*box); });
    if (const auto* hull = shape.template get_if<Hull<D>>()) {
        return batch_of(shape, hull->vertices().data(), viewer::lift(hull->scale()), hull->rounding(),
                        [&] { return hull->rounding() > 0 ? smooth_model<D>(*hull) : hull_model(*hull); });
    }
    if (const auto* grid = shape.template get_if<Grid<D>>())
        return batch_of(shape, grid->identity(), {}, 0, [&] { return grid_model(*grid); });
    if (const LevelShape<D>* level = level_of(shape))
        return batch_of(shape, level->identity(), viewer::lift(level->scale()), 0, [&] { return level_model(*level); });
    return nullptr;
}

template <int D>
Batch* Renderer::batch_of(const Shape<D>& shape, const void* data, const Vec3& sizes, float rounding,
                          const auto& make_model) {
    const SharedKey key{shape.kind(), data, sizes.x, sizes.y, sizes.z, rounding};
    auto found = shared_batches_.find(key);
    if (found == shared_batches_.end())
        found = shared_batches_.emplace(key, SharedBatch{shape, Batch{make_model()}}).first;
    return &found->second.batch;
}

template <class Visitor>
void Renderer::for_each_batch(Visitor visit) {
    for (Batch* batch : {&boxes_2d_, &capsules_2d_, &boxes_3d_, &capsules_3d_, &cylinders_}) visit(*batch);
    for (Batch* batch : used_batches_) visit(*batch);
}

void Renderer::render(const Camera& camera, const Screen& screen, const Atmosphere& atmosphere) {
    const std::optional<Color>& sky = atmosphere.sky;
    if (camera.projection == Projection::Flat) {
        draw_flat(camera, screen, sky ? shares_of(*sky) : flat_background);
    } else {
        draw_lit(camera, screen, sky ? shares_of(*sky) : lit_background, atmosphere.range.value_or(camera.distance()));
    }
    draw_strokes(camera, screen);
    picture_.resolve();

    std::erase_if(shared_batches_, [](const auto& entry) { return entry.second.batch.empty(); });
    for_each_batch([](Batch& batch) { batch.clear(); });
    used_batches_.clear();
    strokes_.clear();
}

void Renderer::draw_layer(Layer layer) {
    for_each_batch([&](const Batch& batch) { batch.draw(layer); });
}

void Renderer::draw_flat(const Camera& camera, const Screen& screen, const Vec3& background) {
    begin_picture(picture_, screen, background);
    flat_program_.use();
    flat_program_.set("clip_from_world", camera.clip_matrix(screen.size));
    flat_program_.set("outline", line_width * screen.ui_scale * camera.unit_length());
    draw_layer(Layer::Solid);
    draw_layer(Layer::SeeThrough);
}

void Renderer::draw_lit(const Camera& camera, const Screen& screen, const Vec3& background, float range) {
    const Sun sun = sun_for(camera, range);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);

    glBindFramebuffer(GL_FRAMEBUFFER, shadow_target_.id());
    glViewport(0, 0, shadow_map_size, shadow_map_size);
    glClear(GL_DEPTH_BUFFER_BIT);
    depth_program_.use();
    depth_program_.set("clip_from_world", sun.clip_matrix);
    draw_layer(Layer::Solid);

    begin_picture(picture_, screen, background);
    glBindTexture(GL_TEXTURE_2D, shadow_map_.id());
    lit_program_.use();
    lit_program_.set("clip_from_world", camera.clip_matrix(screen.size));
    lit_program_.set("eye", camera.eye().position);
    lit_program_.set("to_sun", sun.direction);
    lit_program_.set("background", background);
    lit_program_.set("fog_distance", fog_distance * range);
    lit_program_.set("line_width", line_width * screen.ui_scale * screen.pixels_per_unit);
    lit_program_.set("shadow_texel", sun.texel);
    lit_program_.set("shadow_from_world", sun.clip_matrix);
    draw_layer(Layer::Solid);
    glDepthMask(GL_FALSE);
    draw_layer(Layer::SeeThrough);
    glDepthMask(GL_TRUE);

    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
}

void Renderer::draw_strokes(const Camera& camera, const Screen& screen) {
    stroke_program_.use();
    stroke_program_.set("clip_from_world", camera.clip_matrix(screen.size));
    stroke_program_.set("viewport", screen.size / screen.ui_scale);
    strokes_.draw();
}

}  // namespace strobe::viewer
