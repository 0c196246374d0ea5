#pragma once

// A compact encoding of values, one after another. One function both writes and reads each type, so the two agree.

#include <strobe/math.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/compiler.hpp"
#include "persist/format/chunks.hpp"
#include "persist/format/members.hpp"

namespace strobe::detail {

class Stream {
public:
    /// Appends to `written`, and changes no value that it is given.
    static Stream writing(Bytes& written) { return {&written, {}}; }
    /// Sets each value that it is given. Text then points into `unread`, and a span into the stream.
    static Stream reading(ByteView unread) { return {nullptr, unread}; }

    [[nodiscard]] bool is_reading() const { return written_ == nullptr; }
    [[nodiscard]] ByteView unread() const { return unread_; }
    /// After a failure every value reads as zero.
    [[nodiscard]] bool has_failed() const { return has_failed_; }
    void fail();

    /// Seven bits to a byte, lowest first (LEB128).
    void integer(std::uint64_t& value);
    void number(float& value);
    void number(double& value);
    void bytes(ByteView& value);
    /// The number of items that follow, of which each takes a byte or more.
    std::size_t count(std::size_t own);
    /// Room for the items of a span, which lasts as long as the stream.
    template <class Item>
    std::vector<Item>& new_list() {
        const auto list = std::make_shared<std::vector<Item>>();
        lists_.push_back(list);
        return *list;
    }

private:
    Stream(Bytes* written, ByteView unread) : written_(written), unread_(unread) {}
    template <class Number>
    void fixed(Number& value);

    Bytes* written_;
    ByteView unread_;
    bool has_failed_ = false;
    std::vector<std::shared_ptr<void>> lists_;
};

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

template <class Coder, class Value>
void transcode(Coder& stream, Value& value);

/// A struct gains its new members at the end, so those that older data lacks keep their defaults. The last `omitted`
/// are not written.
template <class Coder, class Struct>
void transcode_members(Coder& stream, Struct& value, std::size_t omitted = 0) {
    with_members(value, [&](auto&... members) {
        std::size_t left = stream.count(sizeof...(members) - omitted);
        ((left > 0 ? (--left, transcode(stream, members)) : void()), ...);
        if (left > 0) stream.fail();
    });
}

/// `Coder` is a `Stream`. One that derives from it may take over a type, with a member `transcode(value)`.
template <class Coder, class Value>
STROBE_NOINLINE void transcode(Coder& stream, Value& value) {  // NOLINT(readability-function-cognitive-complexity)
    if constexpr (requires { stream.transcode(value); }) {
        stream.transcode(value);
    } else if constexpr (std::is_floating_point_v<Value>) {
        stream.number(value);
    } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
        auto wide = static_cast<std::uint64_t>(value);
        stream.integer(wide);
        if (stream.is_reading()) value = static_cast<Value>(wide);
    } else if constexpr (std::is_same_v<Value, Vec2> || std::is_same_v<Value, Vec3>) {
        for (int axis = 0; axis < (std::is_same_v<Value, Vec2> ? 2 : 3); ++axis) stream.number(value[axis]);
    } else if constexpr (std::is_same_v<Value, std::string_view>) {
        ByteView text = std::as_bytes(std::span(value));
        stream.bytes(text);
        if (stream.is_reading()) value = {reinterpret_cast<const char*>(text.data()), text.size()};
    } else if constexpr (requires { value.static_friction; }) {
        // A shape's hash is that of its content, and must not change for a member that the shape does not use.
        transcode_members(stream, value, std::bit_cast<std::uint32_t>(value.static_friction) == 0 ? 1 : 0);
    } else if constexpr (is_optional<Value>) {
        bool is_there = value.has_value();
        transcode(stream, is_there);
        if (stream.is_reading() && is_there) value.emplace();
        if (is_there) transcode(stream, *value);
    } else if constexpr (requires { value.emplace_back(); }) {
        const std::size_t count = stream.count(value.size());
        for (std::size_t i = 0; i < count && !stream.has_failed(); ++i)
            transcode(stream, stream.is_reading() ? value.emplace_back() : value[i]);
    } else if constexpr (requires { value.subspan(0); }) {
        using Item = typename Value::value_type;
        if (stream.is_reading()) {
            std::vector<Item>& items = stream.template new_list<Item>();
            transcode(stream, items);
            value = items;
        } else {
            stream.count(value.size());
            for (const Item& item : value) transcode(stream, const_cast<Item&>(item));
        }
    } else if constexpr (requires { value.begin(); }) {
        for (auto& item : value) transcode(stream, item);
    } else {
        transcode_members(stream, value);
    }
}

/// `stream` must be writing.
template <class Coder, class Value>
void write_value(Coder& stream, const Value& value) {
    transcode(stream, const_cast<Value&>(value));
}

template <class Value>
Bytes encoded(const Value& value) {
    Bytes bytes;
    Stream stream = Stream::writing(bytes);
    write_value(stream, value);
    return bytes;
}

/// Nothing unless the stream holds just one such value.
template <class Value, class Coder>
std::optional<Value> decoded(Coder&& stream) {
    Value value{};
    transcode(stream, value);
    return stream.has_failed() || !stream.unread().empty() ? std::nullopt : std::optional(std::move(value));
}

}  // namespace strobe::detail
