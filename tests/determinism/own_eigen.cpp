// A game's own use of Eigen. It is compiled without inlining, so it offers the linker fast-math copies of the small
// functions that the engine uses too.

#include <strobe/math.hpp>

#include <Eigen/Core>
#include <Eigen/Geometry>

namespace game {

float mix(const strobe::Vec2& flat, const strobe::Vec3& deep) {
    const auto a = flat.as<Eigen::Vector2f>();
    const auto b = deep.as<Eigen::Vector3f>();
    const Eigen::Matrix3f outer = b * b.transpose();
    const Eigen::Vector3f c = (outer * outer * b).cross(b) / b.norm() + b.cwiseProduct(b) * 3;
    const strobe::Vec3 back = c;
    return a.dot(a / 3) + a.squaredNorm() + c.dot(b) + c.cwiseAbs().maxCoeff() + (back / 3 + deep * 7).x;
}

}  // namespace game
