// The public headers compile after <windows.h>, which defines `min` and `max` as macros.

#include <gtest/gtest.h>

// Microsoft's standard library guards itself against the macros. Others do not, so their headers come first.
#include <array>
#include <chrono>
#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <limits>
#include <memory>
#include <memory_resource>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming)
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
// NOLINTEND(readability-identifier-naming)

#include <strobe/diagnostics.hpp>
#include <strobe/strobe.hpp>

TEST(WindowsMacros, AreStillThereAfterThePublicHeaders) {
    EXPECT_EQ(min(1, 2) + max(3, 4), 5);
}
