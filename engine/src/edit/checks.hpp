#pragma once

// The rules for defs and their larger fields, which creation, the setters and loading share.

#include <strobe/body.hpp>
#include <strobe/collider.hpp>

#include "core/errors/call.hpp"
#include "edit/mass.hpp"
#include "shapes/levels/level.hpp"
#include "state/convert.hpp"

namespace strobe::detail {

/// Such as "wheels[2]".
inline std::string item_name(std::string_view list, std::size_t index) {
    return std::string(list) + "[" + std::to_string(index) + "]";
}
inline bool check_count(const Call& call, std::string_view list, std::size_t count, int least, int most) {
    return call.in_range("the number of " + std::string(list),
                         static_cast<int>(std::min<std::size_t>(count, 1U << 30U)), least, most);
}
inline bool check_optional(const Call& call, std::string_view field, const std::optional<float>& value, float least,
                           float most) {
    return !value || call.in_range(field, *value, least, most);
}

inline bool check_substeps(const Call& call, int substeps) {
    return call.in_range("substeps", substeps, 1, tuning::max_substeps);
}
inline bool check_impact_speed(const Call& call, std::string_view field, float speed) {
    return call.in_range(field, speed, 1 / Call::large, infinity);
}
inline bool check_length_unit(const Call& call, float unit) {
    return call.in_range("length_unit", unit, 1e-4f, 1e4f);
}

template <int D>
bool check_position(const Call& call, std::string_view field, const PrecisePosition<D>& position) {
    const float extent = call.tolerances().world_extent;
    return to_engine(position).is_within(extent) ||
           call.refuse_value(field, list_text(to_engine(position).coordinates),
                             "within " + to_text(extent) + " of the world's zero along each axis");
}

template <int D>
bool check_position(const Call& call, const State<D>& state, std::string_view field, const Position<D>& position) {
    return call.is_local_point(field, position) &&
           check_position(call, field, to_public(state.settings.origin.to_world(position)));
}

template <int D>
bool check_pose(const Call& outer, const State<D>& state, std::string_view field, const Pose<D>& pose) {
    const Call call(outer, field);
    return check_position(call, state, "position", pose.position) && call.is_rotation("rotation", pose.rotation);
}

template <int D>
bool check_mass(const Call& call, const MassProperties<D>& properties) {
    if (!call.in_range("mass", properties.mass, min_mass, max_mass) ||
        !call.is_local_point("center", properties.center)) {
        return false;
    }
    const auto inertia = to_engine(properties).inertia;
    if (is_usable_inertia(inertia)) return true;
    return call.refuse_value("inertia", list_text(inertia.elements),
                             "positive definite, with moments from " + to_text(min_mass) + " to " + to_text(max_mass));
}

/// The fields that a body's def and its `BodyDynamics` share.
bool check_traits(const Call& call, BodyType type, const auto& body) {
    return call.is_one_of("type", type, BodyType::Static) &&
           call.in_range("linear_damping", body.linear_damping, 0.0f, Call::large) &&
           call.in_range("angular_damping", body.angular_damping, 0.0f, Call::large) &&
           call.within("gravity_scale", body.gravity_scale, Call::large) &&
           call.in_range("substeps", body.substeps, 0, tuning::max_substeps);
}

template <int D>
bool check_def(const Call& call, const State<D>& state, const BodyDef<D>& def) {
    return check_traits(call, def.type, def) && check_position(call, state, "position", def.position) &&
           call.is_rotation("rotation", def.rotation) &&
           call.within("linear_velocity", def.linear_velocity, Call::large) &&
           call.within("angular_velocity", def.angular_velocity, Call::large) && call.is_name(def.name) &&
           (!def.mass_properties || check_mass(Call(call, "mass_properties"), *def.mass_properties));
}

template <int D>
bool check_material(const Call& outer, const Material<D>& material, std::string_view field = "material") {
    const Call call(outer, field);
    return call.in_range("friction", material.friction, 0.0f, Call::large) &&
           call.in_range("static_friction", material.static_friction, 0.0f, Call::large) &&
           call.in_range("restitution", material.restitution, 0.0f, 1.0f) &&
           call.in_range("rolling_resistance", material.rolling_resistance, 0.0f, Call::large) &&
           call.within("surface_velocity", material.surface_velocity, Call::large) &&
           call.is_one_of("friction_mix", material.friction_mix, Mix::OverridingAverage) &&
           call.is_one_of("restitution_mix", material.restitution_mix, Mix::OverridingAverage);
}

template <int D>
bool check_palette(const Call& call, std::span<const Material<D>> palette) {
    for (std::size_t i = 0; i < palette.size(); ++i) {
        if (!check_material(call, palette[i], item_name("palette", i))) return false;
    }
    return true;
}

/// A level shape has no inside, so it can have no mass and can sense nothing.
template <int D>
bool check_role(const Call& call, const Geometry<D>& geometry, BodyType type, bool is_sensor) {
    if (geometry.kind == ShapeKind::Plane && type == BodyType::Dynamic)
        return call.refuse(ErrorCode::WrongKind,
                           "a Plane cannot be on a dynamic body, as it has no end: use a Box instead");
    if (!is_level(geometry) || (type != BodyType::Dynamic && !is_sensor)) return true;
    const char* role = is_sensor ? "a sensor" : "on a dynamic body";
    return call.refuse(ErrorCode::WrongKind, std::string("a ") + level_name(geometry.kind) + " cannot be " + role +
                                                 ", as it has no inside: use a Compound or convex shapes instead");
}

inline bool check_solid_mass(const Call& call, float density, float mass) {
    return (mass >= min_mass && mass <= max_mass) ||
           call.refuse_value("density", to_text(density) + ", which gives a mass of " + to_text(mass),
                             "0, or give a mass from " + to_text(min_mass) + " to " + to_text(max_mass));
}

/// A shape and a density are checked together, because it is their product that must be usable.
template <int D>
bool check_solid(const Call& call, const Shape<D>& shape, float density) {
    if (const std::optional<std::string> fault = find_fault(shape, call.tolerances())) {
        return call.refuse(ErrorCode::InvalidValue, *fault);
    }
    if (!call.in_range("density", density, 0.0f, Call::huge)) return false;
    const Geometry<D> geometry = make_geometry(shape);
    if (!check_palette(call, palette_of(geometry))) return false;
    if (density == 0 || is_level(geometry) || geometry.kind == ShapeKind::Plane) return true;
    // Edits can leave a grid with one cell, or with all.
    if (geometry.kind == ShapeKind::Grid) {
        const float cell = mass_of(make_geometry<D>(Box<D>{ones<D>() * inner_ball(geometry).radius}), density).mass;
        return check_solid_mass(call, density, cell) &&
               check_solid_mass(call, density, cell * static_cast<float>(part_count_of(geometry)));
    }
    return check_solid_mass(call, density, mass_of(geometry, density).mass);
}

template <int D>
bool check_wave(const Call& call, const Wave<D>& wave) {
    const Tolerances& tolerances = call.tolerances();
    return call.in_range("amplitude", wave.amplitude, 0.0f, tolerances.max_size / Fluid<D>::max_waves) &&
           call.in_range("wavelength", wave.wavelength, tuning::least_size * tolerances.unit, tolerances.max_size) &&
           call.is_direction("direction", wave.direction) && call.within("phase", wave.phase, 1e6f) &&
           check_optional(call, "speed", wave.speed, -tolerances.max_speed, tolerances.max_speed);
}

template <int D>
bool check_fluid(const Call& outer, const Fluid<D>& fluid) {
    const Call call(outer, "fluid");
    if (!call.in_range("density", fluid.density, 0.0f, Call::large) || !call.in_range("drag", fluid.drag, 0.0f, 1e6f) ||
        !call.within("flow", fluid.flow, call.tolerances().max_speed) ||
        !check_count(outer, "fluid.waves", fluid.waves.size(), 0, Fluid<D>::max_waves))
        return false;
    for (std::size_t i = 0; i < fluid.waves.size(); ++i) {
        if (!check_wave(Call(call, item_name("waves", i)), fluid.waves[i])) return false;
    }
    return true;
}

template <int D>
bool check_def(const Call& call, const Shape<D>& shape, const ColliderDef<D>& def) {
    return check_solid(call, shape, def.density) && call.is_local_pose("pose", def.pose) &&
           check_material(call, def.material) && (!def.one_way || call.is_direction("one_way", *def.one_way)) &&
           call.is_name(def.name) && (!def.fluid || check_fluid(call, *def.fluid));
}

}  // namespace strobe::detail
