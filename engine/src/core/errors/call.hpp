#pragma once

#include <strobe/body.hpp>
#include <strobe/collider.hpp>

#include <string>
#include <string_view>

#include "core/errors/error_log.hpp"
#include "core/errors/text.hpp"
#include "core/index.hpp"
#include "core/tuning.hpp"

namespace strobe::detail {

/// Checks the arguments of one public call. Each check returns whether it passed, and otherwise reports why not, as in
///
///     Body::set_linear_damping: damping is -1, but must be from 0 to 1e+09 (body 3 "crate")
class Call {
public:
    /// The bound on velocities, accelerations, and numbers without a unit.
    static constexpr float large = 1e9f;
    /// The bound on forces and impulses, which grow with mass.
    static constexpr float huge = 1e24f;

    Call(ErrorLog& errors, const Tolerances& tolerances, const char* name)
        : errors_(errors), tolerances_(tolerances), name_(name) {}

    /// `index` is `no_index` for an object that is being created.
    void set_subject(const char* kind, Index index, std::string_view name) { subject_ = {kind, index, name}; }

    /// Returns false.
    bool refuse(ErrorCode code, std::string_view reason) const;
    bool refuse_value(std::string_view field, const std::string& value, const std::string& requirement) const;
    bool refuse_id(std::string_view kind, std::uint32_t index, std::uint32_t generation, std::uint32_t tag,
                   std::uint32_t world_tag) const;

    [[nodiscard]] bool in_range(std::string_view field, float value, float min, float max) const;
    [[nodiscard]] bool in_range(std::string_view field, int value, int min, int max) const;
    /// For an enum whose values run from 0 to `last`.
    template <class Enum>
    [[nodiscard]] bool is_one_of(std::string_view field, Enum value, Enum last) const {
        return in_range(field, static_cast<int>(value), 0, static_cast<int>(last));
    }

    [[nodiscard]] bool within(std::string_view field, float value, float limit) const;
    [[nodiscard]] bool within(std::string_view field, const Vec2& value, float limit) const;
    [[nodiscard]] bool within(std::string_view field, const Vec3& value, float limit) const;
    [[nodiscard]] bool is_rotation(std::string_view field, const Rotation2& value) const;
    [[nodiscard]] bool is_rotation(std::string_view field, const Rotation3& value) const;
    [[nodiscard]] bool is_name(std::string_view name) const;

    /// Measured from the origin, or in a body's or a collider's frame.
    template <int D>
    [[nodiscard]] bool is_local_point(std::string_view field, const Vec<D>& value) const {
        return within(field, value, tolerances_.max_size);
    }
    /// Of any length but zero.
    template <int D>
    [[nodiscard]] bool is_direction(std::string_view field, const Vec<D>& value) const {
        return within(field, value, large) &&
               (value.length() >= 1 / large || refuse_value(field, "zero", "a direction"));
    }
    template <int D>
    [[nodiscard]] bool is_local_pose(std::string_view field, const Pose<D>& value) const {
        const Call members(*this, field);
        return members.is_local_point("position", value.position) && members.is_rotation("rotation", value.rotation);
    }

    /// Checks the members of `field`, naming them `field.member`. It must not outlive `outer`.
    Call(const Call& outer, std::string_view field) : Call(outer) {
        outer_ = &outer;
        prefix_ = field;
    }

    [[nodiscard]] const Tolerances& tolerances() const { return tolerances_; }

private:
    struct Subject {
        const char* kind = nullptr;
        Index index = no_index;
        std::string_view name;
    };

    ErrorLog& errors_;
    const Tolerances& tolerances_;
    const char* name_;
    Subject subject_;
    std::string_view prefix_;
    const Call* outer_ = nullptr;
};

}  // namespace strobe::detail
