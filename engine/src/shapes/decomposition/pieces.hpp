#pragma once

#include <optional>

#include "shapes/decomposition/surface_distance.hpp"
#include "shapes/hulls/polytope.hpp"

namespace strobe::detail {

/// The convex hull of some of a mesh, and how badly it fits.
struct Piece {
    CellRange<3> nodes;               ///< Its box, from the first of these to the last.
    std::vector<Vec3> corners;        ///< Of the hull, or all its points if they are flat.
    float error = 0;                  ///< The greatest distance from the solid of a node in the hull.
    double excess = 0;                ///< The integral of that distance over the hull.
    Cell<3> worst = Cell<3>::Zero();  ///< The node that has the error.
    bool is_verified = false;         ///< The error also covers what lies between the nodes.
};

/// Makes pieces of one mesh, and cuts them.
class PieceMaker {
public:
    /// Both must outlive it.
    PieceMaker(const TriangleSoup& soup, const Lattice& lattice, float tolerance)
        : soup_(soup),
          lattice_(lattice),
          tolerance_(min(tolerance, 0.05f * soup.size())),
          surface_(soup, lattice, tolerance),
          last_use_(soup.vertices.size()) {}

    /// All of the solid that is in a box.
    Piece piece_in(const CellRange<3>& nodes);
    [[nodiscard]] Piece joined(const Piece& a, const Piece& b) const;
    /// Raises the error of a piece that stands out by more than the tolerance between the nodes.
    void verify(Piece& piece) const;
    /// The two boxes that the best cut makes of a piece's. Nothing if it is too small to cut.
    std::optional<std::array<CellRange<3>, 2>> best_cut(const Piece& piece);

private:
    using Triangles = std::vector<Index>;
    enum class Detail : std::uint8_t { Rough, Fine };

    [[nodiscard]] Aabb<3> box_of(const CellRange<3>& nodes) const;
    [[nodiscard]] Triangles triangles_in(const CellRange<3>& nodes) const;
    std::vector<Vec3> points_in(const CellRange<3>& nodes, const Triangles& triangles);
    [[nodiscard]] Piece piece_of(const CellRange<3>& nodes, std::vector<Vec3> points, Detail detail) const;
    void measure(Piece& piece, std::span<const HalfSpace<3>> planes) const;

    /// The planes along `axis` that are worth trying, between those that bound the piece.
    [[nodiscard]] std::vector<int> trial_planes(const Piece& piece, int axis) const;
    /// By plane: the excess in the gaps that a cut there would open, which have the mesh at both ends along `axis`.
    [[nodiscard]] std::vector<double> opened_excess(const CellRange<3>& nodes, int axis) const;

    const TriangleSoup& soup_;
    const Lattice& lattice_;
    float tolerance_;
    SurfaceDistance surface_;
    std::vector<Index> last_use_;  ///< By vertex: the `use_count_` at which it was last listed.
    Index use_count_ = 0;
};

}  // namespace strobe::detail
