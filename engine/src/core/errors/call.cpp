#include "core/errors/call.hpp"

#include <cmath>
#include <initializer_list>

#include "core/containers/names.hpp"

namespace strobe::detail {
namespace {

bool check_within(const Call& call, std::string_view field, std::initializer_list<float> values, float limit) {
    for (const float value : values) {
        if (!(std::fabs(value) <= limit)) {
            return call.refuse_value(field, list_text(values), "finite, and within " + to_text(limit) + " of zero");
        }
    }
    return true;
}

bool check_unit(const Call& call, std::string_view field, std::initializer_list<float> values) {
    float squared = 0;
    for (const float value : values) squared += value * value;
    return std::fabs(squared - 1) <= 0.02f || call.refuse_value(field, list_text(values), "of length 1");
}

}  // namespace

bool Call::refuse(ErrorCode code, std::string_view reason) const {
    std::string message = std::string(name_).append(": ").append(reason);
    if (subject_.kind != nullptr && (subject_.index != no_index || !subject_.name.empty())) {
        constexpr std::size_t most_shown = 80;
        message.append(" (").append(subject_.kind);
        if (subject_.index != no_index) message.append(" ").append(std::to_string(subject_.index));
        if (!subject_.name.empty()) message.append(" \"").append(cut_to(most_shown, subject_.name)).append("\"");
        message += ')';
    }
    errors_.report({code, std::move(message)});
    return false;
}

bool Call::refuse_value(std::string_view field, const std::string& value, const std::string& requirement) const {
    std::string path(field);
    for (const Call* call = this; call->outer_ != nullptr; call = call->outer_)
        path = std::string(call->prefix_).append(".").append(path);
    return refuse(ErrorCode::InvalidValue, path + " is " + value + ", but must be " + requirement);
}

bool Call::refuse_id(std::string_view kind, std::uint32_t index, std::uint32_t generation, std::uint32_t tag,
                     std::uint32_t world_tag) const {
    std::string reason(kind);
    if (generation == 0) return refuse(ErrorCode::InvalidId, reason + " is a null id");
    reason.append(" ").append(std::to_string(index));
    if (tag != world_tag) {
        reason += " belongs to a world with tag " + std::to_string(tag) + ", but this one has tag " +
                  std::to_string(world_tag);
    } else {
        reason += " (generation " + std::to_string(generation) + ") was destroyed, or was never in this world";
    }
    return refuse(ErrorCode::InvalidId, reason);
}

bool Call::in_range(std::string_view field, float value, float min, float max) const {
    return (value >= min && value <= max) ||
           refuse_value(field, to_text(value), "from " + to_text(min) + " to " + to_text(max));
}

bool Call::in_range(std::string_view field, int value, int min, int max) const {
    return (value >= min && value <= max) ||
           refuse_value(field, std::to_string(value), "from " + std::to_string(min) + " to " + std::to_string(max));
}

bool Call::within(std::string_view field, float value, float limit) const {
    return in_range(field, value, -limit, limit);
}

bool Call::within(std::string_view field, const Vec2& value, float limit) const {
    return check_within(*this, field, {value.x, value.y}, limit);
}

bool Call::within(std::string_view field, const Vec3& value, float limit) const {
    return check_within(*this, field, {value.x, value.y, value.z}, limit);
}

bool Call::is_rotation(std::string_view field, const Rotation2& value) const {
    return check_unit(*this, field, {value.cos, value.sin});
}

bool Call::is_rotation(std::string_view field, const Rotation3& value) const {
    return check_unit(*this, field, {value.x, value.y, value.z, value.w});
}

bool Call::is_name(std::string_view name) const {
    return name.size() <= Names::max_length || refuse_value("name", std::to_string(name.size()) + " bytes long",
                                                            "at most " + std::to_string(Names::max_length));
}

}  // namespace strobe::detail
