#pragma once

#include <strobe/strobe.hpp>

#include <optional>
#include <string>
#include <vector>

#include "fuzz/driver/input.hpp"

namespace strobe::fuzz {

using constants::infinity;

using constants::pi;

/// Arguments for the API. Any number in them may turn hostile. The others make a scene some 8 units wide.
template <int D>
class Values {
public:
    explicit Values(Input& input) : input_(input) {}

    Position<D> origin;  ///< Of the scene.
    float unit = 1;

    float size() { return input_.number(0.1f, 1) * unit; }
    Vec<D> numbers(float low, float high) {
        Vec<D> result;
        for (int axis = 0; axis < D; ++axis) result[axis] = input_.number(low, high);
        return result;
    }
    Vec<D> vector(float limit) { return numbers(-limit, limit) * unit; }
    Vec<D> direction() {
        const Vec<D> result = numbers(-1, 1);
        return result == Vec<D>{} && input_.is_tame() ? Vec<D>{0, 1} : result;
    }
    Position<D> position() { return origin + vector(D == 2 ? 4 : 2.5f); }
    /// Near the scene, or for `is_far` up to 10,000 km from it.
    PrecisePosition<D> precise_position(bool is_far = false) {
        const Position<D> near = is_far ? vector(1e7f) : position();
        PrecisePosition<D> place{static_cast<double>(near.x), static_cast<double>(near.y)};
        if constexpr (D == 3) place.z = static_cast<double>(near.z);
        return place;
    }
    Angular<D> angular(float limit) {
        if constexpr (D == 2) {
            return input_.number(-limit, limit);
        } else {
            return numbers(-limit, limit);
        }
    }

    Rotation<D> rotation() {
        const bool is_raw = input_.turns_hostile();
        if (!is_raw && input_.one_in(3)) return {};
        const float angle = input_.number(-pi, pi);
        if constexpr (D == 2) {
            return is_raw ? Rotation2{angle, input_.number(-1, 1)} : Rotation2::from_angle(angle);
        } else {
            const Vec3 axis = numbers(-1, 1);
            return is_raw ? Rotation3{axis.x, axis.y, axis.z, angle} : Rotation3::from_axis_angle(axis, angle);
        }
    }
    Pose<D> pose() { return {position(), rotation()}; }
    Pose<D> offset() { return input_.flag() ? Pose<D>{vector(0.5f), rotation()} : Pose<D>{}; }

    /// Lasts until the next is asked for.
    std::string_view name() {
        const std::size_t length = input_.turns_hostile() ? 65'535 + input_.below(3) : input_.below(20);
        return name_.assign(length, static_cast<char>(input_.byte()));
    }

    /// Often 0, which turns a feature off.
    float zero_or(float high) { return input_.flag() ? input_.number(0, high) : 0; }
    /// For a field that the engine works out if it is left empty.
    std::optional<float> maybe(float low, float high) {
        return input_.flag() ? std::optional(input_.number(low, high)) : std::nullopt;
    }
    /// The length of a list. A hostile one may be just over any of the limits on those.
    std::size_t count(int low, int high) {
        return static_cast<std::size_t>(std::clamp(input_.integer(low, high), 0, 257));
    }
    float strength() { return input_.one_in(4) ? input_.number(0, 1e5f) : infinity; }

    AxisLocks locks() {
        const unsigned bits = input_.one_in(4) ? input_.byte() : 0;
        const auto bit = [&](unsigned place) { return (bits >> place & 1U) != 0; };
        return {bit(0), bit(1), bit(2), bit(3), bit(4), bit(5)};
    }
    MassProperties<D> mass_properties() {
        const float mass = input_.number(1, 100);
        const auto moment = [&] { return input_.number(0.2f, 0.4f) * mass * unit * unit; };
        const auto product = [&] { return zero_or(0.05f) * mass * unit * unit; };
        if constexpr (D == 2) {
            return {mass, vector(0.3f), moment()};
        } else {
            return {mass, vector(0.3f), {moment(), moment(), moment(), product(), product(), product()}};
        }
    }
    BodyType body_type() { return input_.flag() ? input_.one_up_to(BodyType::Static) : BodyType::Dynamic; }
    BodyDef<D> body() {
        if (!input_.one_in(3)) return {.position = position(), .rotation = rotation(), .angular_damping = 5};
        return {body_type(),
                position(),
                rotation(),
                vector(input_.flag() ? 60 : 1),
                angular(5),
                zero_or(5),
                zero_or(5),
                input_.number(0, 2),
                locks(),
                input_.flag(),
                !input_.one_in(8),
                !input_.one_in(8),
                input_.integer(0, 6),
                name(),
                input_.byte(),
                input_.one_in(4) ? std::optional(mass_properties()) : std::nullopt};
    }

    Material<D> material() {
        return {input_.number(0, 1),
                zero_or(1),
                zero_or(0.2f),
                input_.one_in(4) ? vector(2) : Vec<D>{},
                input_.one_up_to(Mix::OverridingAverage),
                input_.one_up_to(Mix::OverridingAverage),
                input_.byte(),
                zero_or(2)};
    }
    Filter filter() { return input_.flag() ? Filter{input_.byte(), input_.bits(), input_.integer(-1, 1)} : Filter{}; }
    std::optional<Vec<D>> one_way() { return input_.one_in(3) ? std::optional(direction()) : std::nullopt; }
    float density() { return input_.number(0, 4) * ColliderDef<D>{}.density; }
    /// Its waves last until the next is asked for.
    Fluid<D> fluid() {
        waves_.reserve(Fluid<D>::max_waves + 1);
        waves_.resize(count(0, 2));
        for (std::size_t i = 0; i < waves_.size(); ++i) waves_[i] = i < 2 ? wave() : waves_[i % 2];
        return {density(), zero_or(3), input_.flag() ? vector(5) : Vec<D>{}, waves_};
    }
    Wave<D> wave() {
        return {input_.number(0, 0.5f) * unit, input_.number(0.5f, 10) * unit, direction(), input_.number(-pi, pi),
                maybe(-5 * unit, 5 * unit)};
    }
    std::optional<Fluid<D>> fluid_one_in(std::size_t count) {
        return input_.one_in(count) ? std::optional(fluid()) : std::nullopt;
    }
    ColliderDef<D> collider() {
        if (!input_.one_in(3)) return {};
        return {offset(), density(),     material(),        filter(),      input_.one_in(4), one_way(),
                name(),   input_.byte(), !input_.one_in(4), input_.flag(), fluid_one_in(8)};
    }

    CharacterDef<D> character() {
        const float radius = size();
        if (!input_.one_in(3)) return {position(), radius, input_.number(2, 6) * radius};
        return {position(),
                radius,
                input_.number(2, 6) * radius,
                input_.number(0, 1.5f),
                zero_or(2) * unit,
                zero_or(2) * unit,
                direction(),
                zero_or(200),
                zero_or(1e4f),
                filter(),
                name(),
                input_.byte()};
    }

    /// Mostly within `size`.
    GridCell<D> cell(GridCell<D> size) {
        for (int& along : size) along = input_.integer(0, std::max(along - 1, 0));
        return size;
    }

    /// Holds zero, unless it turns hostile.
    Range limit() {
        if (input_.flag()) return input_.flag() ? Range{} : Range{0, 0};
        return {input_.number(-1, 0), input_.number(0, 1)};
    }
    Motor motor() {
        if (!input_.one_in(3)) return {};
        return {input_.number(-3, 3), strength(),    input_.number(-1, 1), zero_or(10),
                input_.number(0, 2),  coefficient(), coefficient()};
    }
    Spring spring() {
        if (!input_.one_in(3)) return {};
        return {zero_or(10), input_.number(0, 2), input_.number(-1, 1), coefficient(), coefficient()};
    }
    LimitSpring limit_spring() {
        if (!input_.one_in(4)) return {};
        return {zero_or(10), input_.number(0, 2), coefficient(), coefficient()};
    }
    /// A stiffness or a damping.
    float coefficient() { return input_.one_in(3) ? input_.number(0, 1e4f) : 0; }
    AxisDef axis() { return {limit(), motor(), spring()}; }
    RotationMotor rotation_motor() {
        return {Values<3>(input_).rotation(),
                zero_or(1e4f),
                zero_or(10),
                input_.number(0, 2),
                coefficient(),
                coefficient(),
                input_.flag() ? Values<3>(input_).numbers(-3, 3) : Vec3{}};
    }

private:
    Input& input_;
    std::string name_;
    std::vector<Wave<D>> waves_;
};

}  // namespace strobe::fuzz
