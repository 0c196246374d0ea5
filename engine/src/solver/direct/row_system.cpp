#include "solver/direct/row_system.hpp"

namespace strobe::detail {

template <int D>
void RowSystem<D>::measure(std::span<Row> rows) const {
    for (const Link& link : links) {
        for (Index i = 0; i < link.row_count; ++i) rows[link.first_row + i].speed = speed_of(link, i);
    }
}

template <int D>
void RowSystem<D>::start_matrix() const {
    for (std::size_t body = 0; body < bodies.size(); ++body) matrix.rows[body].diagonal = bodies[body].mass;
    std::ranges::fill(matrix.blocks, Square<freedoms<D>>{});
}

template <int D>
void RowSystem<D>::add_slope(const Link& link, double slope, std::span<const Freedoms<D>> terms) const {
    if (slope == 0) return;
    for (Index k = 0; k < link.body_count; ++k) {
        add_outer(matrix.rows[link.bodies[k]].diagonal, slope, terms[k], terms[k]);
        for (Index l = 0; l < link.body_count; ++l) {
            if (link.bodies[k] < link.bodies[l])
                add_outer(matrix.at(link.bodies[k], link.bodies[l]), slope, terms[k], terms[l]);
        }
    }
}

template <int D>
void RowSystem<D>::add_slope(const Link& link, Index first, std::span<const double> combination, double slope) const {
    std::array<Freedoms<D>, max_link_bodies> terms{};
    for (Index i = 0; i < combination.size(); ++i) {
        for (Index k = 0; k < link.body_count; ++k) add_scaled(terms[k], combination[i], jacobian(link, first + i)[k]);
    }
    add_slope(link, slope, std::span(terms).first(link.body_count));
}

template <int D>
void RowSystem<D>::factor() {
    matrix.factor();
    ++factor_count;
}

template <int D>
void RowSystem<D>::find_changes(std::span<Row> rows) const {
    for (auto& row : matrix.rows) row.value = {};
    for (const Link& link : links) {
        for (Index i = 0; i < link.row_count; ++i) {
            const double missing = rows[link.first_row + i].goal - rows[link.first_row + i].impulse;
            if (missing == 0) continue;
            for (Index k = 0; k < link.body_count; ++k)
                add_scaled(matrix.rows[link.bodies[k]].value, missing, jacobian(link, i)[k]);
        }
    }
    matrix.solve();
    for (const Link& link : links) {
        const Freedoms<D>* term = jacobians.subspan(link.first_jacobian).data();
        for (Row& row : rows.subspan(link.first_row, link.row_count)) {
            double change = 0;
            for (Index k = 0; k < link.body_count; ++k) change += dot(*term++, matrix.rows[link.bodies[k]].value);
            row.change = change;
        }
    }
}

template <int D>
void RowSystem<D>::take_step(std::span<Row> rows, double share) const {
    for (std::size_t body = 0; body < bodies.size(); ++body)
        add_scaled(bodies[body].velocity, share, matrix.rows[body].value);
    for (Row& row : rows) {
        row.speed += share * row.change;
        row.impulse = share == 1 ? row.goal : row.impulse + share * (row.goal - row.impulse);
    }
}

template struct RowSystem<2>;
template struct RowSystem<3>;

}  // namespace strobe::detail
