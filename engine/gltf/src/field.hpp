#pragma once

#include <nlohmann/json.hpp>
#include <strobe/math.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "failure.hpp"

namespace strobe::gltf::detail {

/// A place in the file's JSON, which may hold nothing. Reading it as the wrong type fails with its path.
class Field {
public:
    Field(const nlohmann::json* json, std::string path) : json_(json), path_(std::move(path)) {}

    explicit operator bool() const { return json_ != nullptr; }
    [[nodiscard]] const std::string& path() const { return path_; }
    [[noreturn]] void fail(const std::string& fault) const { throw Failure(path_ + " " + fault); }

    Field operator[](const std::string& key) const {
        if (json_ != nullptr && !json_->is_object()) fail("must be an object");
        const bool is_there = json_ != nullptr && json_->contains(key) && !json_->at(key).is_null();
        return {is_there ? &json_->at(key) : nullptr, path_.empty() ? key : path_ + "." + key};
    }
    [[nodiscard]] Field renamed(std::string path) const { return {json_, std::move(path)}; }

    [[nodiscard]] std::size_t size() const {
        if (json_ != nullptr && !json_->is_array()) fail("must be an array");
        return json_ != nullptr ? json_->size() : 0;
    }
    [[nodiscard]] Field at(std::size_t i) const { return {&json_->at(i), path_ + "[" + std::to_string(i) + "]"}; }
    [[nodiscard]] std::vector<Field> items() const {
        std::vector<Field> all;
        all.reserve(size());
        for (std::size_t i = 0; i < size(); ++i) all.push_back(at(i));
        return all;
    }
    /// As a place in a list of that size, which holds `kind`.
    [[nodiscard]] std::size_t index(std::size_t size, const std::string& kind) const {
        if (json_ == nullptr || !json_->is_number() || number() != std::floor(number())) fail("must be an index");
        return checked_index(static_cast<long long>(std::clamp(json_->get<double>(), -1e18, 1e18)), size, path_, kind);
    }
    /// The item of `list` that this is the index of.
    [[nodiscard]] Field item_of(const Field& list, const std::string& kind) const {
        return list.at(index(list.size(), kind));
    }

    [[nodiscard]] float number(float otherwise = 0) const {
        if (json_ == nullptr) return otherwise;
        if (!json_->is_number()) fail("must be a number");
        constexpr auto greatest = static_cast<double>(std::numeric_limits<float>::max());
        return static_cast<float>(std::clamp(json_->get<double>(), -greatest, greatest));
    }
    [[nodiscard]] bool flag() const {
        if (json_ != nullptr && !json_->is_boolean()) fail("must be true or false");
        return json_ != nullptr && json_->get<bool>();
    }
    [[nodiscard]] std::string text() const {
        if (json_ != nullptr && !json_->is_string()) fail("must be a string");
        return json_ != nullptr ? json_->get<std::string>() : "";
    }
    [[nodiscard]] std::vector<float> numbers(std::size_t count) const {
        if (size() != count) fail("must have " + std::to_string(count) + " numbers");
        std::vector<float> all;
        for (const Field& item : items()) all.push_back(item.number());
        return all;
    }
    [[nodiscard]] Vec3 vector(const Vec3& otherwise = {}) const {
        if (json_ == nullptr) return otherwise;
        const std::vector<float> v = numbers(3);
        return {v[0], v[1], v[2]};
    }
    /// Of unit length.
    [[nodiscard]] Rotation3 rotation() const {
        if (json_ == nullptr) return {};
        const std::vector<float> q = numbers(4);
        const float size = std::sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
        if (!(size > 0.5f && size < 2)) fail("must be of length 1");
        return {q[0] / size, q[1] / size, q[2] / size, q[3] / size};
    }

private:
    const nlohmann::json* json_;
    std::string path_;
};

}  // namespace strobe::gltf::detail
