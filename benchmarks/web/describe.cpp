// Prints a benchmark scene as JSON, so that the engines under Node get the bodies that the native ones do.
// plan.js declares the form.

#include "scenes/benchmark_scenes.hpp"

#include <algorithm>
#include <array>
#include <iostream>
#include <limits>
#include <string>

namespace strobe::scenes {
namespace {

template <class Value>
void print(const Value& value);

template <class... Fields>
void print_object(const Fields&... fields) {
    char separator = '{';
    ((std::cout << std::exchange(separator, ',') << '"' << fields.first << "\":", print(fields.second)), ...);
    std::cout << '}';
}

template <class Value>
std::pair<const char*, const Value&> field(const char* name, const Value& value) {
    return {name, value};
}

template <int D>
void print_fields(const Ball<D>& ball) {
    print_object(field("kind", "ball"), field("radius", ball.radius));
}
template <int D>
void print_fields(const Capsule<D>& capsule) {
    print_object(field("kind", "capsule"), field("a", capsule.a), field("b", capsule.b),
                 field("radius", capsule.radius));
}
template <int D>
void print_fields(const Box<D>& box) {
    print_object(field("kind", "box"), field("halfExtents", box.half_extents));
}
template <int D>
void print_fields(const HullPoints<D>& hull) {
    print_object(field("kind", "hull"), field("points", hull.points));
}
void print_fields(const ChainPoints& chain) {
    print_object(field("kind", "chain"), field("points", chain.points));
}
void print_fields(const MeshTriangles& mesh) {
    print_object(field("kind", "mesh"), field("points", mesh.vertices), field("indices", mesh.indices));
}
template <int D>
void print_fields(const ColliderPlan<D>& collider) {
    print_object(field("shape", collider.shape), field("offset", collider.offset));
}
template <int D>
void print_fields(const JointPlan<D>& joint) {
    const auto limit = joint.is_limited() ? std::optional(std::array{joint.limit.min, joint.limit.max}) : std::nullopt;
    print_object(field("a", joint.body_a), field("b", joint.body_b), field("anchor", joint.anchor),
                 field("ball", joint.ball), field("limit", limit));
}
template <int D>
void print_fields(const Enclosure<D>& enclosure) {
    print_object(field("body", enclosure.body), field("min", enclosure.inside.min), field("max", enclosure.inside.max));
}
template <int D>
void print_fields(const Ray<D>& ray) {
    print_object(field("origin", ray.origin), field("translation", ray.translation));
}

template <int D>
struct BodyAndColliders {
    const BodyPlan<D>* body;
    std::span<const ColliderPlan<D>> colliders;
};

template <int D>
void print_fields(const BodyAndColliders<D>& both) {
    const BodyPlan<D>& body = *both.body;
    const char* type = body.type == BodyType::Static    ? "static"
                       : body.type == BodyType::Dynamic ? "dynamic"
                                                        : "kinematic";
    Vec3 spin;
    if constexpr (D == 2) {
        spin.z = body.angular_velocity;
    } else {
        spin = body.angular_velocity;
    }
    print_object(field("type", type), field("position", body.position), field("velocity", body.linear_velocity),
                 field("spin", spin), field("collides", body.collides), field("colliders", both.colliders));
}

/// No string here needs escaping.
template <class Value>
void print(const Value& value) {
    if constexpr (std::is_convertible_v<Value, const char*>) {
        std::cout << '"' << value << '"';
    } else if constexpr (std::is_same_v<Value, float>) {
        // JSON has no infinity.
        std::cout << std::clamp(value, std::numeric_limits<float>::lowest(), std::numeric_limits<float>::max());
    } else if constexpr (std::is_arithmetic_v<Value>) {
        std::cout << value;
    } else if constexpr (std::is_same_v<Value, Vec2>) {
        print(std::array{value.x, value.y, 0.0f});
    } else if constexpr (std::is_same_v<Value, Vec3>) {
        print(std::array{value.x, value.y, value.z});
    } else if constexpr (requires { value.has_value(); }) {
        value ? print(*value) : void(std::cout << "null");
    } else if constexpr (requires { value.valueless_by_exception(); }) {
        std::visit([](const auto& held) { print(held); }, value);
    } else if constexpr (std::ranges::range<Value>) {
        std::cout << '[';
        for (const char* separator = ""; const auto& item : value) {
            std::cout << std::exchange(separator, ",");
            print(item);
        }
        std::cout << ']';
    } else {
        print_fields(value);
    }
}

template <int D>
bool describe(std::string_view name, float size) {
    const BenchmarkScene<D>* scene = find_benchmark_scene<D>(name);
    if (scene == nullptr) return false;
    const Blueprint<D> plan = scene->describe(size);
    std::vector<BodyAndColliders<D>> bodies;
    bodies.reserve(plan.bodies.size());
    for (const BodyPlan<D>& body : plan.bodies) bodies.push_back({&body, plan.colliders_of(body)});
    SceneRandom random;
    std::vector<std::vector<Ray<D>>> rounds(scene->times_rays ? static_cast<std::size_t>(scene->steps) : 0);
    for (std::vector<Ray<D>>& round : rounds) round = plan.rays.next_round(random);
    constexpr std::array measures{"none", "drift", "height", "gap"};
    print_object(field("dimension", D), field("steps", scene->steps), field("untimedSteps", scene->untimed_steps),
                 field("measure", measures.at(static_cast<std::size_t>(scene->quality))),
                 field("gravity", plan.gravity), field("timeStep", plan.time_step), field("substeps", plan.substeps),
                 field("sleeping", plan.sleeping), field("friction", plan.friction), field("density", plan.density),
                 field("contactsPerBody", plan.contacts_per_body), field("shapes", plan.shapes),
                 field("bodies", bodies), field("joints", plan.joints), field("enclosure", plan.enclosure),
                 field("rays", rounds));
    return true;
}

}  // namespace
}  // namespace strobe::scenes

int main(int argc, char** argv) {
    using strobe::scenes::describe;
    std::cout << std::boolalpha;
    std::cout.precision(std::numeric_limits<float>::max_digits10);
    const std::string_view name = argc == 3 ? argv[1] : "";
    if (name.starts_with("2d/") || name.starts_with("3d/")) {
        if ((name[0] == '2' ? describe<2> : describe<3>)(name.substr(3), std::stof(argv[2]))) return 0;
    }
    std::cerr << "Usage: strobe-describe SCENE SIZE, as in 3d/pile 1\n";
    return 2;
}
