// Vectors, rotations, ids, results and the version.

#include <map>
#include <unordered_set>

#include "stage.hpp"

namespace compatibility::release_0_1 {

static_assert(STROBE_VERSION_MAJOR > 0 || STROBE_VERSION_MINOR >= 1);
static_assert(header_version == Version{STROBE_VERSION_MAJOR, STROBE_VERSION_MINOR, STROBE_VERSION_PATCH});
static_assert(Version{} == Version{.major = 0, .minor = 0, .patch = 0} && Version{0, 9, 9} < Version{1, 0, 0});

USE(version) {
    CHECK(library_version() >= Version{.minor = 1});
}

/// As GLM's vectors look from outside.
template <int D>
struct GlmVector {
    template <class... Numbers>
    explicit GlmVector(Numbers... numbers) : values{numbers...} {}
    static constexpr int length() { return D; }
    float operator[](int axis) const { return values[axis]; }

    float values[3];
};

/// As Eigen's do.
template <int D>
struct EigenVector {
    enum { SizeAtCompileTime = D };
    double operator[](int axis) const { return axis + 1; }
};

USE_2D_3D(vectors) {
    static_assert(Vec2{}.x == 0 && Vec2{}.y == 0 && Vec3{1, 2}.z == 0 && Vec3{1, 2, 3}[2] == 3);
    static_assert(pi > 3.14159f && pi < 3.1416f && infinity > 1e38f);
    const Vec<D> v{3, 4};
    CHECK(v.x == 3 && v[1] == 4 && v != Vec<D>{});
    CHECK(v + v == v * 2 && v - v == Vec<D>{} && -v == -1 * v && v / 2 == Vec<D>{1.5f, 2});
    CHECK(v.dot({1, 1}) == 7 && dot(v, v) == 25 && v.length() == 5 && length(v) == 5);
    CHECK(v.length_squared() == 25 && length_squared(v) == 25);
    CHECK(is_near(v.normalized(), {0.6f, 0.8f}) && normalized(Vec<D>{}) == Vec<D>{});
    CHECK(v.cross({1, 0}) == spin<D>(-4) && cross(Vec<D>{1, 0}, v) == spin<D>(4));
    CHECK(distance(Position<D>{1, 1}, Position<D>{4, 5}) == 5 && lerp(v, -v, 0.25f) == v / 2);

    Vec<D> w = v;
    w += v;
    w *= 3;
    w -= v;
    w /= 5;
    w[0] = 1;
    CHECK(w == Vec<D>{1, 4});

    const Vec<D> from_glm = v.template as<GlmVector<D>>();
    const Vec<D> from_eigen = EigenVector<D>{};
    CHECK(from_glm == v && from_eigen[D - 1] == D);
}

USE_2D_3D(rotations_and_poses) {
    static_assert(Rotation2{} == Rotation2{.cos = 1, .sin = 0} &&
                  Rotation3{} == Rotation3{.x = 0, .y = 0, .z = 0, .w = 1});
    const Rotation<D> quarter = turn<D>(pi / 2);
    const Vec<D> x{1, 0};
    CHECK(is_near(quarter * x, {0, 1}) && is_near(quarter.inverse() * x, {0, -1}));
    CHECK(is_near((quarter * turn<D>(0.5f)).angle(), pi / 2 + 0.5f));
    CHECK(is_near(Rotation<D>::between(x, {0, 2}) * x, {0, 1}));
    CHECK(is_near(slerp(Rotation<D>{}, quarter, 0.5f).angle(), pi / 4));
    if constexpr (D == 3) CHECK(is_near(quarter.axis(), {0, 0, 1}));

    const Pose<D> pose{.position = {1, 2}, .rotation = quarter};
    CHECK(Pose<D>{} == Pose<D>{{0, 0}, {}});
    CHECK(is_near(pose * x, {1, 3}) && is_near((pose.inverse() * pose).position, {}));

    static_assert(Bounds<D>{} == Bounds<D>{.min = {0, 0}, .max = {0, 0}});
    static_assert(Range{} == Range{.min = -infinity, .max = infinity});
}

template <class Kind>
void use_id(Id<Kind> null) {
    static_assert(std::is_trivially_copyable_v<Id<Kind>> && !std::is_convertible_v<Id<Kind>, bool>);
    const Id<Kind> id{.index = 1, .generation = 2, .tag = 3};
    CHECK(!null && id && null != id && null < id);
    CHECK(std::unordered_set{null, id, id}.size() == 2);
    CHECK(std::map<Id<Kind>, int>{{id, 1}}.contains(id));
}

USE(ids) {
    use_id(BodyId{});
    use_id(ColliderId{});
    use_id(JointId{});
    use_id(CharacterId{});
}

USE(results) {
    static_assert(are_in_order(ErrorCode::None, ErrorCode::InvalidId, ErrorCode::InvalidValue,
                               ErrorCode::InvalidGeometry, ErrorCode::WrongKind, ErrorCode::WorldLocked,
                               ErrorCode::Unsupported, ErrorCode::OutOfBounds, ErrorCode::Io));
    const Result<Vec2> good = Vec2{1, 2};
    CHECK(good && good.has_value() && good->x == 1 && (*good).y == 2 && good.value() == Vec2{1, 2});
    CHECK(good.error().code == ErrorCode::None && Error{}.code == ErrorCode::None);
    CHECK(Result<int>(7).value() == 7 && *Result<int>(8) == 8);

    const Result<int> bad = Error{.code = ErrorCode::Io, .message = "why"};
    CHECK(!bad && *bad == 0 && bad.error().message == "why");
}

}  // namespace compatibility::release_0_1
