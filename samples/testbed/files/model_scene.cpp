#include "testbed/files/model_scene.hpp"

#include "scenes/demos.hpp"

#include <algorithm>
#include <sstream>

namespace strobe::testbed {
namespace {

constexpr double longest_side = 12;
constexpr float clearance = 1;  // Above the floor that catches what falls off.

struct FittedPoints {
    std::vector<Vec3> points;  ///< Centred on the origin.
    Vec3 half_extents;
    double scale = 1;
};

/// Works in doubles until the model is at the origin, so that one in map coordinates keeps its detail.
FittedPoints fit(const ObjModel& model) {
    std::array<double, 3> low = model.vertices.front();
    std::array<double, 3> high = low;
    double half_longest = 0;
    for (const auto& vertex : model.vertices) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], vertex[axis]);
            high[axis] = std::max(high[axis], vertex[axis]);
            half_longest = std::max(half_longest, high[axis] / 2 - low[axis] / 2);
        }
    }
    const double scale = half_longest > 0 ? longest_side / 2 / half_longest : 1;
    const auto place = [&](const std::array<double, 3>& vertex) {
        const auto along = [&](std::size_t axis) {
            return static_cast<float>(scale * (vertex[axis] - (low[axis] / 2 + high[axis] / 2)));
        };
        return Vec3{along(0), along(1), along(2)};
    };
    FittedPoints fitted{std::vector<Vec3>(model.vertices.size()), place(high), scale};
    std::transform(model.vertices.begin(), model.vertices.end(), fitted.points.begin(), place);
    return fitted;
}

template <class Built>
Result<Shape3> as_shape(const Result<Built>& built) {
    if (!built) return built.error();
    return Shape3{*built};
}

scenes::Script<3> drop_bodies_on(World3& world, const Shape3& shape, const Vec3& half_extents) {
    constexpr int across = 7;
    scenes::add_ground(world);
    scenes::add_fixture(world, shape, {{0, clearance + half_extents.y}}, {.name = "model"});
    // They start no closer together than they are wide, however narrow the model is.
    const Vec2 spread{std::max(half_extents.x, 2.5f), std::max(half_extents.z, 2.5f)};
    const float height = clearance + 2 * half_extents.y + 1;
    for (int i = 0; i < across * across; ++i) {
        const auto share = [](int place) { return static_cast<float>(2 * place + 1) / across - 1; };
        scenes::add_body(world, scenes::assorted_shape<3>(i, 0.3f),
                         {.position = {share(i % across) * spread.x, height, share(i / across) * spread.y}});
    }
    return {};
}

}  // namespace

Result<scenes::Scene> model_scene(const ObjModel& model, ModelUse use) {
    if (use == ModelUse::Ground && model.indices.empty()) {
        return Error{ErrorCode::InvalidGeometry, "it has no faces. To use its points, add --hull"};
    }
    const FittedPoints fitted = fit(model);
    const Result<Shape3> shape = use == ModelUse::Hull ? as_shape(Hull3::from_points(fitted.points))
                                                       : as_shape(Mesh::from_triangles(fitted.points, model.indices));
    if (!shape) return shape.error();

    const std::size_t triangles = model.indices.size() / 3;
    std::ostringstream description;
    if (use == ModelUse::Hull) {
        description << "Bodies fall on the hull of " << model.vertices.size() << " points";
    } else {
        description << "Bodies fall on a mesh of " << triangles << (triangles == 1 ? " triangle" : " triangles");
    }
    description.precision(3);
    description << ", scaled by " << fitted.scale << '.';
    return scenes::make_scene<3>("model", description.str(), {{0, clearance + fitted.half_extents.y}, 10, 0.45f, 0.45f},
                                 [built = *shape, half_extents = fitted.half_extents](World3& world) {
                                     return drop_bodies_on(world, built, half_extents);
                                 });
}

Result<scenes::Scene> load_model_scene(const std::string& path, ModelUse use) {
    const Result<ObjModel> model = read_obj(path);
    Result<scenes::Scene> scene = model ? model_scene(*model, use) : model.error();
    if (!scene) return Error{scene.error().code, "cannot load '" + path + "': " + scene.error().message};
    return scene;
}

}  // namespace strobe::testbed
