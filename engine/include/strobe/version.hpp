#pragma once

/// @file
/// Which release this is. The build reads the three numbers from here.

#include <strobe/export.hpp>

#include <compare>

// NOLINTBEGIN(modernize-macro-to-enum): they are for the preprocessor.
/// @{
/// For `#if`, in a game that builds with several releases.
#define STROBE_VERSION_MAJOR 0
#define STROBE_VERSION_MINOR 2
#define STROBE_VERSION_PATCH 0
/// @}
// NOLINTEND(modernize-macro-to-enum)

namespace strobe {

/// A release. Source that is written for one builds with every later one.
struct Version {
    int major = 0;  ///< Rises for a milestone.
    int minor = 0;  ///< Rises with additions to the API. A game must then be compiled again.
    int patch = 0;  ///< Rises with fixes alone.

    friend constexpr auto operator<=>(const Version&, const Version&) = default;  // NOLINT(modernize-use-nullptr)
};

/// The release of these headers.
inline constexpr Version header_version{STROBE_VERSION_MAJOR, STROBE_VERSION_MINOR, STROBE_VERSION_PATCH};

/// The release of the library that the program runs with. Machines that must agree on results need the same one.
[[nodiscard]] STROBE_API Version library_version();

}  // namespace strobe
