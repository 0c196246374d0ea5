#pragma once

/// @file
/// How misuse and ordinary failure are reported.

#include <cstdint>
#include <string>
#include <utility>

namespace strobe {

/// The kind of an `Error`.
enum class ErrorCode : std::uint8_t {
    None,             ///< No error: what a `Result` with a value has.
    InvalidId,        ///< The id is null, stale, or of a world with another tag.
    InvalidValue,     ///< A number is not finite, or is out of range.
    InvalidGeometry,  ///< The data makes no shape.
    WrongKind,        ///< The call does not apply to this kind of object.
    WorldLocked,      ///< The call came from a callback that may not make it.
    Unsupported,      ///< This machine or build cannot do what was asked.
    OutOfBounds,      ///< A body left the world's bounds or went non-finite, and was disabled.
    Io,               ///< A file could not be read or written.
    InvalidData,      ///< Bytes are truncated, corrupt or malformed.
    MissingShape,     ///< Bytes leave out a shape that was not supplied.
};

/// What went wrong. It owns its text.
struct Error {
    ErrorCode code = ErrorCode::None;  ///< For a program to act on.
    std::string message;               ///< For people: names the call, the field, the value and the object.
};

/// A value, or the reason why there is none. Shaped like `std::expected`, except that reading the value of a failure
/// is safe: it gives an empty `T`, which every call refuses.
template <class T>
class [[nodiscard]] Result {
public:
    /// A success.
    Result(T value) : value_(std::move(value)) {}
    /// A failure.
    Result(Error error) : error_(std::move(error)), failed_(true) {}

    /// @{
    /// Whether it succeeded.
    [[nodiscard]] bool has_value() const { return !failed_; }
    explicit operator bool() const { return has_value(); }
    /// @}
    /// @{
    /// The value, which is empty after a failure.
    [[nodiscard]] const T& value() const& { return value_; }
    [[nodiscard]] T value() && { return std::move(value_); }
    const T& operator*() const& { return value_; }
    T operator*() && { return std::move(value_); }
    const T* operator->() const { return &value_; }
    /// @}
    /// Its code is `ErrorCode::None` if there is a value.
    [[nodiscard]] const Error& error() const { return error_; }

private:
    T value_{};
    Error error_;
    bool failed_ = false;
};

}  // namespace strobe
