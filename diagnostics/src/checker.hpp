#pragma once

#include <strobe/diagnostics/store.hpp>

#include <cstddef>
#include <string_view>

namespace strobe::diagnostics {

/// Checks the arguments of one call. A check that fails raises the store's error, and returns false.
class Checker {
public:
    /// `path` names the diagnostic that the call is about, if there is one.
    Checker(const Store& store, std::string_view call, std::string_view path = {})
        : store_(store), call_(call), path_(path) {}

    [[nodiscard]] bool path() const;
    [[nodiscard]] bool history(std::size_t samples) const;
    [[nodiscard]] bool finite(std::string_view field, double value) const;
    [[nodiscard]] bool time_span(std::string_view field, double seconds) const;
    [[nodiscard]] bool fraction(double value) const;

private:
    [[nodiscard]] bool refuse(std::string_view field, std::string_view value, std::string_view rule) const;

    const Store& store_;
    std::string_view call_;
    std::string_view path_;
};

}  // namespace strobe::diagnostics
