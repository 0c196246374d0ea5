#pragma once

#include "shapes/quads.hpp"
#include "solver/kernels.hpp"

namespace strobe::detail {

/// One body's `Motion` in vector registers, for the rows that are solved one after another.
template <int D>
class PackedMotion {
public:
    PackedMotion() = default;
    explicit PackedMotion(const Motion<D>& motion) {
        if constexpr (D == 2) {
            quads_ = {make_quad(motion.linear[0], motion.linear[1], motion.angular[0], 0)};
        } else {
            quads_ = {make_quad(motion.linear[0], motion.linear[1], motion.linear[2], motion.angular[0]),
                      make_quad(motion.angular[1], motion.angular[2], 0, 0)};
        }
    }

    [[nodiscard]] Motion<D> unpacked() const {
        const std::array<float, 4> low = lanes_of(quads_.front());
        const std::array<float, 4> high = lanes_of(quads_.back());
        if constexpr (D == 2) {
            return {Vector2(low[0], low[1]), Spin<2>::Constant(low[2])};
        } else {
            return {Vector3(low[0], low[1], low[2]), Vector3(low[3], high[0], high[1])};
        }
    }

    void add(const PackedMotion& other, float factor) {
        STROBE_UNROLL
        for (std::size_t i = 0; i < quads_.size(); ++i) quads_[i] += other.quads_[i] * factor;
    }

    friend float dot(const PackedMotion& a, const PackedMotion& b) {
        Quad products = a.quads_[0] * b.quads_[0];
        if constexpr (D == 3) products += a.quads_[1] * b.quads_[1];
        const std::array<float, 4> lanes = lanes_of(products);
        return (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]);
    }

private:
    std::array<Quad, D == 2 ? 1 : 2> quads_;
};

}  // namespace strobe::detail
