#pragma once

/// @file
/// Colliders: the shapes that a body carries.

#include <strobe/id.hpp>
#include <strobe/math.hpp>
#include <strobe/shapes.hpp>

#include <cstdint>
#include <string_view>

namespace strobe {

namespace detail {
template <int D>
struct Simulation;
}  // namespace detail

template <int D>
struct Material {
    float friction = 0.6f;  ///< Coulomb's coefficient. Not negative. A pair uses the geometric mean.
    float restitution = 0;  ///< From 0 to 1. A pair uses the greater. Impacts under 1 m/s do not bounce.

    friend constexpr bool operator==(const Material&, const Material&) = default;
};

using Material2 = Material<2>;
using Material3 = Material<3>;

/// Two colliders collide when each one's `category` shares a bit with the other's `mask`, unless a group decides.
struct Filter {
    std::uint64_t category = 1;
    std::uint64_t mask = ~std::uint64_t{0};
    std::int32_t group = 0;  ///< Members of one positive group always collide, and of one negative group never.

    friend constexpr bool operator==(const Filter&, const Filter&) = default;
};

template <int D>
struct ColliderDef {
    Pose<D> pose{};                           ///< In the body's frame.
    float density = D == 2 ? 1.0f : 1000.0f;  ///< In kg/m^2 or kg/m^3. Not negative.
    Material<D> material{};
    Filter filter{};
    std::string_view name{};  ///< Copied. Shown in errors.
    std::uint64_t user_data = 0;
};

using ColliderDef2 = ColliderDef<2>;
using ColliderDef3 = ColliderDef<3>;

/// Reads a collider. Safe to keep until its world is destroyed. With a stale id, each call is misuse and returns a
/// neutral value. The getters of `ColliderDef`'s fields are described there.
template <int D>
class ConstCollider {
public:
    [[nodiscard]] ColliderId id() const { return id_; }
    [[nodiscard]] BodyId body() const;
    [[nodiscard]] Shape<D> shape() const;
    /// In the body's frame.
    [[nodiscard]] Pose<D> pose() const;
    [[nodiscard]] Pose<D> world_pose() const;
    /// A tight box in the world.
    [[nodiscard]] Bounds<D> bounds() const;
    [[nodiscard]] float density() const;
    [[nodiscard]] Material<D> material() const;
    [[nodiscard]] Filter filter() const;
    /// Lasts until the world next changes.
    [[nodiscard]] std::string_view name() const;
    [[nodiscard]] std::uint64_t user_data() const;

protected:
    template <int>
    friend class World;
    ConstCollider(detail::Simulation<D>* simulation, ColliderId id) : simulation_(simulation), id_(id) {}

    detail::Simulation<D>* simulation_;
    ColliderId id_;
};

using ConstCollider2 = ConstCollider<2>;
using ConstCollider3 = ConstCollider<3>;

/// Reads and edits a collider. An edit that could make anything move wakes it, and updates the body's mass. A value
/// that is not finite or is out of range is misuse, and changes nothing.
template <int D>
class Collider : public ConstCollider<D> {
public:
    void set_shape(const Shape<D>& shape) const;
    void set_pose(const Pose<D>& pose) const;
    void set_density(float density) const;
    void set_material(const Material<D>& material) const;
    void set_filter(const Filter& filter) const;
    void set_name(std::string_view name) const;
    void set_user_data(std::uint64_t user_data) const;

private:
    template <int>
    friend class World;
    Collider(detail::Simulation<D>* simulation, ColliderId id) : ConstCollider<D>(simulation, id) {}

    using ConstCollider<D>::simulation_;
    using ConstCollider<D>::id_;
};

using Collider2 = Collider<2>;
using Collider3 = Collider<3>;

}  // namespace strobe
