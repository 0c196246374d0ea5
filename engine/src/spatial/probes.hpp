#pragma once

// What a `TreeWalk` searches with. A probe measures how far off four children of a node are. It errs
// towards near, so that rounding never hides an item, and the shape of a tree cannot change what is found.

#include <array>

#include "spatial/tree.hpp"

namespace strobe::detail {

/// Several times the relative error of the few operations that a measure takes.
inline constexpr float probe_slack = 0x1p-20f;
/// Twice the relative error of rounding a place to floats.
inline constexpr float probe_padding = 0x1p-23f;

/// A moving box, or a ray if it has no size. Its measure is the fraction of the translation at which it arrives.
template <int D>
class CastProbe {
public:
    CastProbe(const Aabb<D>& start, const Vector<D>& translation) {
        const float padding = probe_padding * max(start.low.cwiseAbs().maxCoeff(), start.high.cwiseAbs().maxCoeff());
        const Aabb<D> box = start.grown(padding);
        for (int i = 0; i < D; ++i) {
            // Unlike an infinite rate, a huge one gives no NaN where the box starts on a plane.
            const float rate = 1 / max(abs(translation[i]), 1e-30f);
            const bool is_falling = translation[i] < 0;
            const std::array sides{box.low[i], box.high[i]};
            const float signed_rate = is_falling ? -rate : rate;
            axes_[static_cast<std::size_t>(i)] = {sides[!is_falling], sides[is_falling],
                                                  signed_rate * (1 - probe_slack), signed_rate * (1 + probe_slack),
                                                  is_falling};
        }
    }

    /// Sets `entry`, and returns which boxes are reached by `limit`.
    STROBE_INLINE Quad::Mask measure(const TreeNode<D>& node, Index first, const Quad& limit, Quad& entry) const {
        entry = 0;
        Quad exit = limit;
        STROBE_UNROLL
        for (std::size_t i = 0; i < D; ++i) {
            const Axis& axis = axes_[i];
            const Quad near_side = Quad::load(&(axis.is_falling ? node.high : node.low)[i][first]);
            const Quad far_side = Quad::load(&(axis.is_falling ? node.low : node.high)[i][first]);
            entry = max(entry, (near_side - axis.front) * axis.entry_rate);
            exit = min(exit, (far_side - axis.back) * axis.exit_rate);
        }
        return entry <= exit;
    }

private:
    struct Axis {
        Quad front;
        Quad back;
        Quad entry_rate;
        Quad exit_rate;
        bool is_falling;
    };
    std::array<Axis, D> axes_;
};

/// A point. Its measure is the distance.
template <int D>
class PointProbe {
public:
    explicit PointProbe(const Vector<D>& point)
        : point_(point.template cast<Quad>()), padding_(probe_padding * point.cwiseAbs().maxCoeff()) {}

    /// Sets `distance`, and returns which boxes are within `limit`, which must be finite.
    Quad::Mask measure(const TreeNode<D>& node, Index first, const Quad& limit, Quad& distance) const {
        const Aabb<D, Quad> boxes = node.boxes(first);
        Quad squared = 0;
        for (int i = 0; i < D; ++i) {
            squared += square(max(max(boxes.low[i] - point_[i], point_[i] - boxes.high[i]), Quad(0)));
        }
        distance = sqrt(squared) * Quad(1 - probe_slack) - padding_;
        return distance <= limit;
    }

private:
    Vector<D, Quad> point_;
    Quad padding_;
};

}  // namespace strobe::detail
