#pragma once

#include <strobe/error.hpp>

#include <stdexcept>
#include <string>

namespace strobe::gltf::detail {

/// Ends a load. It never leaves the library.
struct Failure : std::runtime_error {
    explicit Failure(const std::string& message, ErrorCode kind = ErrorCode::InvalidData)
        : std::runtime_error(message), code(kind) {}

    ErrorCode code;
};

/// `index` as a place in a list of `size`. `user` is what refers to it, and `kind` what the list holds.
inline std::size_t checked_index(long long index, std::size_t size, const std::string& user, const std::string& kind) {
    if (index >= 0 && static_cast<std::size_t>(index) < size) return static_cast<std::size_t>(index);
    throw Failure(user + " refers to " + kind + " " + std::to_string(index) + ", but the file has " +
                  std::to_string(size));
}

/// The shape that a builder has made for `user`.
template <class Built>
Built built_for(const std::string& user, const Result<Built>& result) {
    if (!result) throw Failure(user + ": " + result.error().message);
    return *result;
}

}  // namespace strobe::gltf::detail
