#pragma once

// All the harness that these programs have. They use no test framework, so that they need only what a game needs.

#include <strobe/strobe.hpp>

#include <cmath>

namespace compatibility {

/// Has `main` call `run`. Returns true.
bool add_use(const char* name, void (*run)());
/// Reports a failure unless `holds`, and returns `holds`.
bool check(bool holds, const char* claim, const char* file, int line);

inline bool is_near(float a, float b, float tolerance = 1e-4f) {
    return std::abs(a - b) <= tolerance;
}
template <int D>
bool is_near(const strobe::Vec<D>& a, const strobe::Vec<D>& b, float tolerance = 1e-4f) {
    return length(a - b) <= tolerance;
}

}  // namespace compatibility

#define CHECK(...) ::compatibility::check(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
/// Also leaves the function if it fails.
#define REQUIRE(...) \
    if (!CHECK(__VA_ARGS__)) return

/// Begins a function that uses a part of the API.
#define USE(name)                                                       \
    void name();                                                        \
    const bool name##_is_added = ::compatibility::add_use(#name, name); \
    void name()

// NOLINTBEGIN(bugprone-macro-parentheses): `name` is a template.
/// The same, for a body that reads the dimension as `D`, and runs in both.
#define USE_2D_3D(name)                                                                                   \
    template <int D>                                                                                      \
    void name();                                                                                          \
    const bool name##_is_added =                                                                          \
        ::compatibility::add_use(#name "<2>", name<2>) && ::compatibility::add_use(#name "<3>", name<3>); \
    template <int D>                                                                                      \
    void name()
// NOLINTEND(bugprone-macro-parentheses)
