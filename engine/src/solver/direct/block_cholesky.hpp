#pragma once

// Sparse Cholesky factorisation of a symmetric matrix of N by N blocks, in doubles.
//
// The loops are explicit and add in a fixed order, so that every compiler and instruction set gives the same bits. The
// matrix has a block row for each body, and an off-diagonal block for each pair of bodies that share a constraint.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>

#include "core/compiler.hpp"
#include "core/index.hpp"

namespace strobe::detail {

template <std::size_t N>
using Doubles = std::array<double, N>;
/// By rows.
template <std::size_t N>
using Square = std::array<Doubles<N>, N>;

template <std::size_t N>
STROBE_INLINE inline double dot(const Doubles<N>& a, const Doubles<N>& b) {
    double sum = a[0] * b[0];
    STROBE_UNROLL
    for (std::size_t i = 1; i < N; ++i) sum += a[i] * b[i];
    return sum;
}

/// `sum += scale * v`
template <std::size_t N>
STROBE_INLINE inline void add_scaled(Doubles<N>& sum, double scale, const Doubles<N>& v) {
    STROBE_UNROLL
    for (std::size_t i = 0; i < N; ++i) sum[i] += scale * v[i];
}

/// `sum += scale * left * right^T`
template <std::size_t N>
void add_outer(Square<N>& sum, double scale, const Doubles<N> left, const Doubles<N> right) {
    STROBE_UNROLL
    for (std::size_t i = 0; i < N; ++i) add_scaled(sum[i], scale * left[i], right);
}

/// A positive definite block A as U^T U, where U is upper triangular.
template <std::size_t N>
class Cholesky {
public:
    Cholesky() = default;
    /// A row whose pivot is lost to rounding is left out: its part of every solution is zero.
    explicit Cholesky(const Square<N>& block) : upper_(block) {
        STROBE_UNROLL
        for (std::size_t i = 0; i < N; ++i) {
            const double scale = upper_[i][i] > 1e-15 * block[i][i] ? 1 / std::sqrt(upper_[i][i]) : 0;
            upper_[i][i] = scale;
            STROBE_UNROLL
            for (std::size_t j = i + 1; j < N; ++j) upper_[i][j] *= scale;
            STROBE_UNROLL
            for (std::size_t k = i + 1; k < N; ++k) {
                STROBE_UNROLL
                for (std::size_t j = k; j < N; ++j) upper_[k][j] -= upper_[i][k] * upper_[i][j];
            }
        }
    }

    /// Multiplies by U^-T.
    void forward(Doubles<N>& x) const {
        STROBE_UNROLL
        for (std::size_t i = 0; i < N; ++i) {
            x[i] *= upper_[i][i];
            STROBE_UNROLL
            for (std::size_t k = i + 1; k < N; ++k) x[k] -= upper_[i][k] * x[i];
        }
    }
    void forward(Square<N>& columns) const {
        Square<N> x = columns;
        STROBE_UNROLL
        for (std::size_t i = 0; i < N; ++i) {
            for (double& element : x[i]) element *= upper_[i][i];
            STROBE_UNROLL
            for (std::size_t k = i + 1; k < N; ++k) add_scaled(x[k], -upper_[i][k], x[i]);
        }
        columns = x;
    }
    /// Multiplies by U^-1.
    void backward(Doubles<N>& x) const {
        STROBE_UNROLL
        for (std::size_t done = 0; done < N; ++done) {
            const std::size_t i = N - 1 - done;
            x[i] *= upper_[i][i];
            STROBE_UNROLL
            for (std::size_t k = 0; k < i; ++k) x[k] -= upper_[k][i] * x[i];
        }
    }
    [[nodiscard]] Doubles<N> solve(Doubles<N> x) const {
        forward(x);
        backward(x);
        return x;
    }

private:
    Square<N> upper_;  ///< U, with each diagonal element replaced by its reciprocal.
};

/// One block row of the upper triangle.
template <std::size_t N>
struct BlockRow {
    Index first;  ///< The index of its first block to the right of the diagonal.
    Index end;
    Square<N> diagonal;
    Cholesky<N> factor;
    Doubles<N> value;  ///< The right side before `solve`, and the solution after.
};

/// A view of the upper triangle, with room for all the blocks that factoring fills in.
template <std::size_t N>
struct BlockMatrix {
    std::span<BlockRow<N>> rows;
    std::span<const Index> columns;  ///< The column of each block, in ascending order within a row.
    std::span<Square<N>> blocks;

    /// `row` is less than `column`.
    [[nodiscard]] Square<N>& at(Index row, Index column) const {
        Index block = rows[row].first;
        while (columns[block] != column) ++block;
        return blocks[block];
    }

    /// Overwrites the blocks.
    void factor() const {
        for (BlockRow<N>& row : rows) {
            row.factor = Cholesky<N>(row.diagonal);
            for (Index block = row.first; block < row.end; ++block) row.factor.forward(blocks[block]);
            for (Index left = row.first; left < row.end; ++left) {
                BlockRow<N>& later = rows[columns[left]];
                subtract_product(later.diagonal, blocks[left], blocks[left]);
                Index target = later.first;
                for (Index right = left + 1; right < row.end; ++right) {
                    while (columns[target] != columns[right]) ++target;
                    subtract_product(blocks[target], blocks[left], blocks[right]);
                }
            }
        }
    }

    void solve() const {
        for (BlockRow<N>& row : rows) {
            Doubles<N> x = row.value;
            row.factor.forward(x);
            row.value = x;
            for (Index block = row.first; block < row.end; ++block) {
                Doubles<N> later = rows[columns[block]].value;
                for (std::size_t i = 0; i < N; ++i) add_scaled(later, -x[i], blocks[block][i]);
                rows[columns[block]].value = later;
            }
        }
        for (auto row = rows.rbegin(); row != rows.rend(); ++row) {
            Doubles<N> x = row->value;
            for (Index block = row->first; block < row->end; ++block) {
                for (std::size_t i = 0; i < N; ++i) x[i] -= dot(blocks[block][i], rows[columns[block]].value);
            }
            row->factor.backward(x);
            row->value = x;
        }
    }

private:
    /// `sum -= left^T right`
    static void subtract_product(Square<N>& sum, const Square<N>& left, const Square<N>& right) {
        for (std::size_t i = 0; i < N; ++i) {
            Doubles<N> row = sum[i];
            STROBE_UNROLL
            for (std::size_t k = 0; k < N; ++k) add_scaled(row, -left[k][i], right[k]);
            sum[i] = row;
        }
    }
};

}  // namespace strobe::detail
