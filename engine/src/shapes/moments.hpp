#pragma once

#include <array>

#include "shapes/geometry.hpp"

namespace strobe::detail {

/// The integrals of 1, x and x x^T over a solid, from which its mass follows. Those of its pieces add up.
template <int D>
struct Moments {
    using Real = Vector<D, double>;
    using Second = Symmetric<D, double>;

    double volume = 0;
    Real first = Real::Zero();
    Second second = Second::zero();

    static Second outer(const Real& v) {
        return Second::from([&](int i, int j) { return v[i] * v[j]; });
    }

    [[nodiscard]] Moments scaled(double factor) const { return {volume * factor, first * factor, second * factor}; }

    /// Adds a piece whose own moments are taken about `point`.
    void add(const Real& point, const Moments& piece) {
        volume += piece.volume;
        first += piece.first + point * piece.volume;
        second = second + piece.second + Second::from([&](int i, int j) {
                     return point[i] * (point[j] * piece.volume + piece.first[j]) + piece.first[i] * point[j];
                 });
    }
    /// `mean_squares` are those of each coordinate about the centre.
    void add_aligned(const Real& center, double size, const Real& mean_squares) {
        add(center, {size, Real::Zero(), Second::diagonal(mean_squares * size)});
    }

    /// Adds the triangle or tetrahedron from `apex` to `base`. With the apex as the origin, and s the sum of the
    /// corners c, the mean of x is s / (D + 1), and that of x x^T is (s s^T + sum of c c^T) / ((D + 1)(D + 2)).
    void add_simplex(const Real& apex, std::array<Real, static_cast<std::size_t>(D)> base, double weight = 1) {
        Real sum = Real::Zero();
        Second squares = Second::zero();
        for (Real& corner : base) {
            corner -= apex;
            sum += corner;
            squares = squares + outer(corner);
        }
        const auto area = cross(base[0], base[1]);
        double size = std::abs(area[0]) / 2;
        if constexpr (D == 3) size = std::abs(area.dot(base[2])) / 6;
        size *= weight;
        add(apex, {size, sum * (size / (D + 1)), (squares + outer(sum)) * (size / ((D + 1) * (D + 2)))});
    }

    /// Adds what lies within `radius(y)` of the y axis, from `low` to `high`, by Gauss's rule of two points.
    template <class Radius>
    void add_revolution(double low, double high, const Radius& radius) {
        constexpr int slices = 16;
        constexpr double node = 0.28867513459481287;  // 1 / sqrt(12)
        const double width = (high - low) / slices;
        for (int i = 0; i < 2 * slices; ++i) {
            const int slice = i / 2;
            const double y = low + width * (slice + 0.5 + (i % 2 == 0 ? -node : node));
            const double r = radius(y);
            const double section = D == 2 ? 2 * r : static_cast<double>(pi) * r * r;
            add_aligned(Real::UnitY() * y, section * width / 2,
                        (Real::Constant(1) - Real::UnitY()) * (r * r / (D + 1)));
        }
    }

    [[nodiscard]] MassData<D> mass(float density) const {
        const Real center = volume > 0 ? first / volume : Real::Zero();
        const auto rho = static_cast<double>(density);
        const auto about_center = Symmetric<D>::from(
            [&](int i, int j) { return static_cast<float>(rho * (second(i, j) - center[i] * first[j])); });
        return {static_cast<float>(rho * volume), center.template cast<float>(), inertia_from_moments(about_center)};
    }
};

}  // namespace strobe::detail
