#include "math/trigonometry.hpp"

#include <cmath>
#include <limits>
#include <numbers>

namespace strobe::detail {

SineCosine sine_cosine(float angle) {
    if (!std::isfinite(angle))
        return {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::quiet_NaN()};

    // fmod and floor are exact, so they are the same everywhere.
    constexpr double quarter = std::numbers::pi / 2;
    const auto precise = static_cast<double>(angle);
    const double wrapped = std::fabs(angle) < 7 ? precise : std::fmod(precise, 4 * quarter);
    const double quarters = std::floor(wrapped / quarter + 0.5);
    const double x = wrapped - quarters * quarter;

    // Taylor's series in Horner's form; within pi/4 the first term dropped is under 2e-10.
    const double x2 = x * x;
    double sine_series = 1;
    double cosine_series = 1;
    for (int n = 10; n > 0; n -= 2) {
        sine_series = 1 - sine_series * x2 * (1.0 / (n * (n + 1)));
        cosine_series = 1 - cosine_series * x2 * (1.0 / (n * (n - 1)));
    }
    const auto s = static_cast<float>(x * sine_series);
    const auto c = static_cast<float>(cosine_series);
    switch ((static_cast<int>(quarters) + 8) % 4) {
        case 0: return {s, c};
        case 1: return {c, -s};
        case 2: return {-s, -c};
        default: return {-c, s};
    }
}

}  // namespace strobe::detail
