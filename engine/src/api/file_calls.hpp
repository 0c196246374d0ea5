#pragma once

// What snapshots and recordings share in going to and from files.

#include <strobe/bytes.hpp>

#include <string>

namespace strobe::detail {

inline Error named_error(std::string_view call, const Error& error) {
    return {error.code, std::string(call).append(": ").append(error.message)};
}

/// No bytes would replace a good file with one that cannot be read.
inline Result<std::size_t> write_unless_empty(std::string_view call, std::string_view path,
                                              std::span<const std::byte> bytes) {
    if (bytes.empty()) return named_error(call, {ErrorCode::InvalidValue, "it is empty, or takes over 2 GiB"});
    Result<std::size_t> written = write_bytes(path, bytes);
    return written ? written : named_error(call, written.error());
}

template <class Loaded, int D>
Result<Loaded> load_file(std::string_view call, std::string_view path, const LoadOptions<D>& options) {
    const Result<std::vector<std::byte>> bytes = read_bytes(path);
    if (!bytes) return named_error(call, bytes.error());
    Result<Loaded> loaded = Loaded::from_bytes(*bytes, options);
    if (loaded) return loaded;
    return Error{loaded.error().code, loaded.error().message + " ('" + std::string(path) + "')"};
}

}  // namespace strobe::detail
