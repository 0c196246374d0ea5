#pragma once

// Eigen's vector, with its everyday operations done at once. Eigen would return a lazy expression from each, and every
// expression is a new tower of templates that the compiler must build and then remove: most of the engine's compile
// time. Anything that is not listed here is still Eigen's, and converts back.

#include <Eigen/Core>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <type_traits>
#include <utility>

#include "core/compiler.hpp"
#include "math/scalar.hpp"

namespace strobe::detail {

template <int N, class T = float>
struct Vector;

template <class T, class Indices>
class Elementwise;

// NOLINTBEGIN(readability-identifier-naming): these names hide Eigen's.
template <class T, int... I>
class Elementwise<T, std::integer_sequence<int, I...>> : public Eigen::Matrix<T, sizeof...(I), 1> {
    static constexpr int count = sizeof...(I);
    using Self = Vector<count, T>;
    template <int>
    using Element = std::type_identity_t<T>;

public:
    Elementwise() = default;
    explicit(count == 1) Elementwise(const Element<I>&... elements) { ((at(I) = elements), ...); }
    Elementwise(const Elementwise& other) : Eigen::Matrix<T, count, 1>() { ((at(I) = other.at(I)), ...); }
    template <class Expression>
    Elementwise(const Eigen::DenseBase<Expression>& expression) : Eigen::Matrix<T, count, 1>(expression) {}
    Elementwise& operator=(const Elementwise& other) & {  // NOLINT(bugprone-unhandled-self-assignment)
        ((at(I) = other.at(I)), ...);
        return *this;
    }

    /// Element i is `element(i)`.
    template <class Function>
    static Self from(const Function& element) {
        return Self{element(I)...};
    }
    template <class Function>
    static auto array_from(const Function& element) {
        return std::array<decltype(element(0)), sizeof...(I)>{element(I)...};
    }
    static Self Constant(const T& value) { return Self{(void(I), value)...}; }
    static Self Zero() { return Constant(T(0)); }
    static Self Unit(int axis) { return Self{T(I == axis ? 1.0f : 0.0f)...}; }
    static Self UnitX() { return Unit(0); }
    static Self UnitY() { return Unit(1); }
    static Self UnitZ() { return Unit(2); }
    void setZero() { *this = Zero(); }

    T& operator[](int i) { return at(i); }
    const T& operator[](int i) const { return at(i); }

    Self operator-() const { return Self{-at(I)...}; }
    Self operator+(const Self& other) const { return Self{(at(I) + other.at(I))...}; }
    Self operator-(const Self& other) const { return Self{(at(I) - other.at(I))...}; }
    Self operator*(const T& scale) const { return Self{(at(I) * scale)...}; }
    Self operator/(const T& divisor) const { return Self{(at(I) / divisor)...}; }
    void operator+=(const Self& other) & { *this = *this + other; }
    void operator-=(const Self& other) & { *this = *this - other; }
    void operator*=(const T& scale) & { *this = *this * scale; }

    [[nodiscard]] Self cwiseProduct(const Self& other) const { return Self{(at(I) * other.at(I))...}; }
    [[nodiscard]] Self cwiseQuotient(const Self& other) const { return Self{(at(I) / other.at(I))...}; }
    [[nodiscard]] Self cwiseInverse() const { return Self{(T(1) / at(I))...}; }
    [[nodiscard]] Self cwiseMin(const Self& other) const { return Self{std::min(at(I), other.at(I))...}; }
    [[nodiscard]] Self cwiseMax(const Self& other) const { return Self{std::max(at(I), other.at(I))...}; }
    [[nodiscard]] Self cwiseMin(const T& bound) const { return cwiseMin(Constant(bound)); }
    [[nodiscard]] Self cwiseMax(const T& bound) const { return cwiseMax(Constant(bound)); }
    [[nodiscard]] Self cwiseAbs() const {
        using std::abs;
        return Self{abs(at(I))...};
    }
    /// These add from the right, a + (b + c), on every compiler.
    [[nodiscard]] T sum() const { return (at(I) + ...); }
    [[nodiscard]] T dot(const Self& other) const { return ((at(I) * other.at(I)) + ...); }
    [[nodiscard]] T squaredNorm() const { return ((at(I) * at(I)) + ...); }
    [[nodiscard]] T norm() const { return std::sqrt(squaredNorm()); }
    [[nodiscard]] Self normalized() const { return *this / (is_zero() ? T(1) : norm()); }
    [[nodiscard]] T prod() const { return (at(I) * ...); }
    [[nodiscard]] T minCoeff() const { return std::min({at(I)...}); }
    [[nodiscard]] T maxCoeff() const { return std::max({at(I)...}); }
    /// The first axis that has the greatest element.
    [[nodiscard]] int max_axis() const {
        int axis = 0;
        ((axis = at(I) > at(axis) ? I : axis), ...);
        return axis;
    }
    bool operator==(const Elementwise& other) const { return ((at(I) == other.at(I)) && ...); }
    bool operator!=(const Elementwise& other) const { return !(*this == other); }
    [[nodiscard]] bool is_zero() const { return ((at(I) == 0) && ...); }

    template <class Other>
    [[nodiscard]] Vector<count, Other> cast() const {
        if constexpr (std::is_same_v<T, double> && std::is_same_v<Other, float>) {
            // GCC 12 drops the rounding if it vectorises this and a cast back, unless something is done in between.
            return Vector<count, Other>{unsigned_zero(static_cast<float>(at(I)))...};
        } else {
            return Vector<count, Other>{static_cast<Other>(at(I))...};
        }
    }

    /// The first or last `M` elements.
    template <int M>
    [[nodiscard]] Vector<M, T> head() const {
        return Vector<M, T>::from([&](int i) { return at(i); });
    }
    template <int M>
    [[nodiscard]] Vector<M, T> tail() const {
        return Vector<M, T>::from([&](int i) { return at(count - M + i); });
    }
    template <int M>
    void set_head(const Vector<M, T>& part) {
        ((I < M ? void(at(I) = part[I]) : void()), ...);
    }
    template <int M>
    void set_tail(const Vector<M, T>& part) {
        ((I >= count - M ? void(at(I) = part[I - (count - M)]) : void()), ...);
    }

private:
    T& at(int i) { return this->m_storage.data()[i]; }
    [[nodiscard]] const T& at(int i) const { return this->m_storage.data()[i]; }
};
// NOLINTEND(readability-identifier-naming)

template <int N, class T>
struct Vector : Elementwise<T, std::make_integer_sequence<int, N>> {
    using Elementwise<T, std::make_integer_sequence<int, N>>::Elementwise;
    Vector() = default;
    Vector(const Vector&) = default;
    /// Not to a temporary, such as `head()` returns.
    Vector& operator=(const Vector&) & = default;
};

}  // namespace strobe::detail
