#pragma once

#include "shapes/decomposition/triangle_soup.hpp"
#include "shapes/kinds/grid.hpp"

namespace strobe::detail {

/// Samples of a mesh at the nodes of a lattice: whether each is in the solid, and if not how far from it. The lattice's
/// planes are evenly spaced, with two more that closely flank each large flat face, so that a cut can follow that.
class Lattice {
public:
    using Node = Cell<3>;

    Lattice(const TriangleSoup& soup, float spacing);

    /// The outermost are outside the mesh.
    [[nodiscard]] CellRange<3> all() const { return {Node::Zero(), size_}; }
    [[nodiscard]] const std::vector<float>& planes(int axis) const { return planes_[static_cast<std::size_t>(axis)]; }
    [[nodiscard]] float plane(int axis, int index) const { return planes(axis)[static_cast<std::size_t>(index)]; }
    [[nodiscard]] Vector3 position(const Node& node) const {
        return Vector3::from([&](int axis) { return plane(axis, node[axis]); });
    }
    /// The eight nodes that are nearest around `point`.
    [[nodiscard]] CellRange<3> cell_around(const Vector3& point) const;
    [[nodiscard]] bool flanks_face(int axis, int index) const;
    /// The share of `range` along `axis` that its nodes at `index` stand for, as a length.
    [[nodiscard]] float width(const CellRange<3>& range, int axis, int index) const {
        return (plane(axis, std::min(index + 1, range.end[axis] - 1)) -
                plane(axis, std::max(index - 1, range.low[axis]))) /
               2;
    }

    [[nodiscard]] bool is_solid(const Node& node) const { return sample(node).is_solid; }
    /// Whether it is in the hollow of a cup that is made of one sheet.
    [[nodiscard]] bool is_in_open_shell(const Node& node) const { return !is_solid(node) && looks_inside(node); }
    /// 0 in the solid.
    [[nodiscard]] float distance(const Node& node) const { return distances_[flat_index(node, size_)]; }
    /// Whether the mesh passes between `node` and the next along `axis`.
    [[nodiscard]] bool is_blocked(const Node& node, int axis) const {
        return sample(node).is_blocked[static_cast<std::size_t>(axis)];
    }

private:
    struct Sample {
        std::array<bool, 3> is_blocked{};
        bool is_solid = true;
        std::uint8_t enclosed_sides = 0;  ///< Of the six directions, those in which it looks to be inside.
    };

    [[nodiscard]] const Sample& sample(const Node& node) const { return samples_[flat_index(node, size_)]; }
    Sample& sample(const Node& node) { return samples_[flat_index(node, size_)]; }

    [[nodiscard]] bool looks_inside(const Node& node) const { return sample(node).enclosed_sides >= 4; }

    void place_planes(const TriangleSoup& soup, int axis, float spacing);
    void scan_lines(const TriangleSoup& soup, int axis);
    /// Calls `visit(neighbor, axis, is_blocked)`.
    template <class Visit>
    void for_each_neighbor(const Node& node, const Visit& visit) const;
    void empty_outside();
    void fill_leaks();
    void offer_nearest(const Node& node, const Vector3& point);
    void spread_nearest();

    AxisPlaces planes_;
    AxisPlaces flanks_;
    Node size_;
    std::vector<Sample> samples_;
    std::vector<Vector3> nearest_;  ///< The nearest point of the mesh that is known.
    std::vector<float> distances_;  ///< To that. They are squared until the end.
};

}  // namespace strobe::detail
