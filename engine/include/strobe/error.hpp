#pragma once

/// @file
/// How misuse and ordinary failure are reported.

#include <cstdint>
#include <string>
#include <utility>

namespace strobe {

enum class ErrorCode : std::uint8_t {
    None,
    InvalidId,        ///< The id is null, stale, or of a world with another tag.
    InvalidValue,     ///< A number is not finite, or is out of range.
    InvalidGeometry,  ///< The data makes no shape.
    WrongKind,        ///< The call does not apply to this kind of object.
    WorldLocked,      ///< The call came from a callback that may not make it.
    Unsupported,      ///< This machine or build cannot do what was asked.
    OutOfBounds,      ///< A body left the world's bounds or went non-finite, and was disabled.
    Io,               ///< A file could not be read or written.
};

struct Error {
    ErrorCode code = ErrorCode::None;
    std::string message;  ///< Names the call, the field, the value and the object.
};

/// A value, or the reason why there is none. Shaped like `std::expected`, except that reading the value of a failure
/// is safe: it gives an empty `T`, which every call refuses.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) : error_(std::move(error)), failed_(true) {}

    [[nodiscard]] bool has_value() const { return !failed_; }
    explicit operator bool() const { return has_value(); }
    [[nodiscard]] const T& value() const& { return value_; }
    [[nodiscard]] T value() && { return std::move(value_); }
    const T& operator*() const& { return value_; }
    T operator*() && { return std::move(value_); }
    const T* operator->() const { return &value_; }
    /// Its code is `ErrorCode::None` if there is a value.
    [[nodiscard]] const Error& error() const { return error_; }

private:
    T value_{};
    Error error_;
    bool failed_ = false;
};

}  // namespace strobe
