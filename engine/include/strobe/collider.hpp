#pragma once

/// @file
/// Colliders: the shapes that a body carries.

#include <strobe/detail/views.hpp>
#include <strobe/export.hpp>
#include <strobe/fluid.hpp>
#include <strobe/id.hpp>
#include <strobe/material.hpp>
#include <strobe/math.hpp>
#include <strobe/shapes.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

namespace strobe {

/// Two colliders collide when each one's `category` shares a bit with the other's `mask`, unless a group decides.
struct Filter {
    std::uint64_t category = 1;              ///< A bit for each thing that this collider is.
    std::uint64_t mask = ~std::uint64_t{0};  ///< A bit for each that it collides with.
    std::int32_t group = 0;  ///< Members of one positive group always collide, and of one negative group never.

    friend constexpr bool operator==(const Filter&, const Filter&) = default;
};

/// What a collider is made with, besides its shape.
template <int D>
struct ColliderDef {
    Pose<D> pose{};                           ///< In the body's frame.
    float density = D == 2 ? 1.0f : 1000.0f;  ///< In kg/m^2 or kg/m^3. Not negative.
    Material<D> material{};                   ///< A shape's palette takes its place.
    Filter filter{};                          ///< By default it collides with everything.
    /// A sensor reports what overlaps it, and has neither contacts nor mass. It sees no other sensor, and a static one
    /// sees nothing static.
    bool sensor = false;
    /// Makes a one-way platform, which holds only what arrives from this direction. In the collider's frame; not zero.
    std::optional<Vec<D>> one_way{};
    std::string_view name{};      ///< Copied. Shown in errors.
    std::uint64_t user_data = 0;  ///< The game's own. Hits and events carry it.
    bool events = true;  ///< A contact or sensor overlap is reported if both colliders have this when it begins.
    bool edits_contacts = false;  ///< Whether `WorldDef::edit_contact` is called for this collider's contacts.
    /// Makes it a volume that floats and drags the dynamic bodies in it. It is then also a sensor.
    std::optional<Fluid<D>> fluid{};
};

using ColliderDef2 = ColliderDef<2>;
using ColliderDef3 = ColliderDef<3>;

/// Reads a collider. Safe to keep until its world is destroyed. With a stale id, each call is misuse and returns a
/// neutral value.
template <int D>
class STROBE_API ConstCollider {
public:
    /// The id that the view was made with.
    [[nodiscard]] ColliderId id() const { return id_; }
    [[nodiscard]] BodyId body() const;         ///< That carries it.
    [[nodiscard]] Shape<D> shape() const;      ///< A copy, which shares a built shape's data.
    [[nodiscard]] Pose<D> pose() const;        ///< In the body's frame.
    [[nodiscard]] Pose<D> world_pose() const;  ///< The body's pose times that.
    /// A box in the world. It is tight, except around a level shape, a compound or a grid that is turned.
    /// That of a grid holds its empty cells too.
    [[nodiscard]] Bounds<D> bounds() const;

    /// @{
    /// As in `ColliderDef`.
    [[nodiscard]] float density() const;
    [[nodiscard]] Material<D> material() const;
    [[nodiscard]] Filter filter() const;
    [[nodiscard]] bool is_sensor() const;
    [[nodiscard]] std::optional<Vec<D>> one_way() const;
    [[nodiscard]] bool events() const;
    [[nodiscard]] bool edits_contacts() const;
    [[nodiscard]] std::string_view name() const;  ///< Lasts until the world next changes.
    [[nodiscard]] std::uint64_t user_data() const;
    [[nodiscard]] std::optional<Fluid<D>> fluid() const;  ///< Its waves last until the world next changes.
    /// @}

    /// How far a fluid's waves now lift its top over `point`, in m. 0 for any other collider.
    [[nodiscard]] float wave_height(const Position<D>& point) const;

private:
    friend class World<D>;
    friend class Collider<D>;
    ConstCollider(detail::Simulation<D>* simulation, ColliderId id) : simulation_(simulation), id_(id) {}

    detail::Simulation<D>* simulation_;
    ColliderId id_;
};

using ConstCollider2 = ConstCollider<2>;
using ConstCollider3 = ConstCollider<3>;

/// Reads and edits a collider. An edit that could make anything move wakes it, and updates the body's mass. A value
/// that is not finite or is out of range is misuse, and changes nothing.
template <int D>
class STROBE_API Collider : public ConstCollider<D> {
public:
    /// It may be of another kind.
    void set_shape(const Shape<D>& shape) const;

    /// Changes one cell of this collider's `Grid` to a value from 0 to 255, and wakes only what is near. Other users of
    /// the shape do not see it. It takes the same time whatever the size of the grid.
    void set_cell(GridCell<D> cell, int value) const;
    /// The same for one sample of a `HeightField`. `height` is as `HeightField::heights` gives them.
    void set_height(int column, int row, float height) const;

    /// @{
    /// As in `ColliderDef`.
    void set_pose(const Pose<D>& pose) const;
    void set_density(float density) const;
    void set_material(const Material<D>& material) const;
    /// Also asks `WorldDef::filter_pair` again about each of the collider's pairs.
    void set_filter(const Filter& filter) const;
    void set_sensor(bool sensor) const;  ///< A fluid must stay one.
    /// Without one it is left a plain sensor. Waves go on from the time that they have reached.
    void set_fluid(const std::optional<Fluid<D>>& fluid) const;
    void set_one_way(const std::optional<Vec<D>>& direction) const;
    void set_events(bool events) const;
    void set_edits_contacts(bool edits) const;
    void set_name(std::string_view name) const;
    void set_user_data(std::uint64_t user_data) const;
    /// @}

private:
    friend class World<D>;
    Collider(detail::Simulation<D>* simulation, ColliderId id) : ConstCollider<D>(simulation, id) {}

    using ConstCollider<D>::simulation_;
    using ConstCollider<D>::id_;
};

using Collider2 = Collider<2>;
using Collider3 = Collider<3>;

}  // namespace strobe
