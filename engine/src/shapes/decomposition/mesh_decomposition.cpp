// Approximate convex decomposition. As in Mamou's V-HACD, the worst piece is cut along an axis until all fit, and
// neighbours are then joined again where one hull will do. As in CoACD (Wei and others), the hulls are those of the cut
// triangles and not of voxels, and a hull is judged by how far it reaches from the solid, which keeps holes open.

#include "shapes/decomposition/mesh_decomposition.hpp"

#include <algorithm>
#include <map>

#include "shapes/composites/compound_builder.hpp"
#include "shapes/decomposition/mesh_axes.hpp"
#include "shapes/decomposition/mesh_moments.hpp"
#include "shapes/decomposition/pieces.hpp"
#include "shapes/levels/level_builders.hpp"

namespace strobe::detail {
namespace {

constexpr std::string_view from_mesh_call = "Compound::from_mesh";

std::vector<Piece> cut_into_pieces(PieceMaker& maker, const Lattice& lattice, float tolerance, std::size_t most) {
    std::vector<Piece> open{maker.piece_in(lattice.all())};
    std::vector<Piece> done;
    for (std::size_t cuts = 0; !open.empty() && open.size() + done.size() < most && cuts < 2 * most; ++cuts) {
        for (Piece& piece : open) {
            if (piece.error <= tolerance && !piece.is_verified) maker.verify(piece);
        }
        const auto worst = std::ranges::max_element(open, {}, &Piece::error);
        if (worst->error <= tolerance) break;
        const Piece piece = std::move(*worst);
        open.erase(worst);
        const auto halves = maker.best_cut(piece);
        if (!halves) {
            done.push_back(piece);
            continue;
        }
        for (const CellRange<3>& half : *halves) {
            if (Piece own = maker.piece_in(half); !own.corners.empty()) open.push_back(std::move(own));
        }
    }
    done.insert(done.end(), open.begin(), open.end());
    return done;
}

Aabb<3> bounds_of_piece(const Piece& piece) {
    Aabb<3> box = Aabb<3>::empty();
    for (const Vec3& corner : piece.corners) box = box.merged({to_engine(corner), to_engine(corner)});
    return box;
}

/// A piece that was cut off along a flat face is made quite flat, so that its hull is a plate and no sliver.
std::vector<Vec3> flattened(const Piece& piece, float noise) {
    const Aabb<3> box = bounds_of_piece(piece);
    std::vector<Vec3> corners = piece.corners;
    for (int axis = 0; axis < 3; ++axis) {
        if (box.size()[axis] > 5 * noise) continue;
        for (Vec3& corner : corners) corner[axis] = box.center()[axis];
    }
    return corners;
}

/// Joins the two pieces that make the least error, again and again.
class Joiner {
public:
    Joiner(const PieceMaker& maker, const std::vector<Piece>& pieces, float reach) : maker_(maker), reach_(reach) {
        for (const Piece& piece : pieces) add(piece);
    }

    std::vector<Piece> run(float tolerance, std::size_t most) {
        while (pieces_.size() > 1) {
            // Pieces that are far apart are joined only if there are too many.
            while (joins_.empty() && pieces_.size() > most) {
                reach_ *= 2;
                for (const auto& entry : pieces_) add_joins_of(entry.first);
            }
            const auto best = std::ranges::min_element(joins_, {}, [](const Join& join) { return join.piece.error; });
            if (best == joins_.end() || (best->piece.error > tolerance && pieces_.size() <= most)) break;
            if (best->piece.error <= tolerance && !best->piece.is_verified) {
                maker_.verify(best->piece);
                continue;
            }
            const Join chosen = std::move(*best);
            for (const std::size_t gone : {chosen.a, chosen.b}) {
                pieces_.erase(gone);
                std::erase_if(joins_, [&](const Join& join) { return join.a == gone || join.b == gone; });
            }
            add(chosen.piece);
        }
        std::vector<Piece> result;
        result.reserve(pieces_.size());
        for (const auto& entry : pieces_) result.push_back(entry.second);
        return result;
    }

private:
    struct Join {
        std::size_t a;
        std::size_t b;
        Piece piece;
    };

    void add(const Piece& piece) {
        pieces_[next_number_] = piece;
        add_joins_of(next_number_++);
    }
    /// With the neighbours that are older.
    void add_joins_of(std::size_t number) {
        const Piece& piece = pieces_[number];
        const Aabb<3> near = bounds_of_piece(piece).grown(reach_);
        for (const auto& [older, other] : pieces_) {
            if (older < number && near.overlaps(bounds_of_piece(other)))
                joins_.push_back({older, number, maker_.joined(other, piece)});
        }
    }

    const PieceMaker& maker_;
    float reach_;
    std::map<std::size_t, Piece> pieces_;
    std::size_t next_number_ = 0;
    std::vector<Join> joins_;
};

Fault options_fault(const DecompositionOptions& options) {
    if (Fault fault = range_fault("tolerance", options.tolerance, 0, greatest_coordinate)) return fault;
    return range_fault("max_parts", static_cast<float>(options.max_parts), 1, 256);
}

bool has_area(const TriangleSoup& soup) {
    return !soup.triangles.empty() && soup.size() >= 1e-6f;
}

/// `soup` is given in those axes.
Result<Compound3> decompose_along(const Rotor<3>& axes, const TriangleSoup& soup, const DecompositionOptions& options) {
    const float tolerance = options.tolerance > 0 ? max(options.tolerance, 10 * soup.noise()) : 0.01f * soup.size();
    const auto most = static_cast<std::size_t>(options.max_parts);
    const Lattice lattice(soup, min(1.5f * tolerance, soup.size() / 32));
    PieceMaker maker(soup, lattice, tolerance);
    // Cutting into more than are allowed lets the joining find better borders than the cuts alone would.
    const std::vector<Piece> pieces = cut_into_pieces(maker, lattice, tolerance, 2 * most);

    std::vector<CompoundPart3> parts;
    for (const Piece& piece :
         Joiner(maker, pieces, min(tolerance, soup.size() / 100) + soup.noise()).run(tolerance, most)) {
        if (const Result<Hull3> hull = Hull3::from_points(flattened(piece, soup.noise())))
            parts.push_back({*hull, {.rotation = to_public(axes)}});
    }
    if (parts.empty()) return geometry_error(from_mesh_call, "the triangles lie along a line");
    const MassData<3> mass = moments_of_mesh(soup, lattice).mass(1);
    return build_compound<3>(from_mesh_call, parts, {},
                             MassData<3>{mass.mass, axes * mass.center, rotate_tensor(axes, mass.inertia)});
}

}  // namespace

Result<Compound3> decompose_mesh(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices,
                                 const DecompositionOptions& options) {
    if (const Fault fault = options_fault(options)) return geometry_error(from_mesh_call, *fault);
    if (const Fault fault = triangles_fault(vertices, indices, Compound3::max_triangles))
        return geometry_error(from_mesh_call, *fault);
    const TriangleSoup soup(vertices, indices);
    if (!has_area(soup)) return geometry_error(from_mesh_call, "no triangle has an area");

    const std::optional<Rotor<3>> axes = modelled_axes(soup);
    if (!axes) return decompose_along(Rotor<3>::identity(), soup, options);
    std::vector<Vec3> upright(vertices.size());
    std::ranges::transform(vertices, upright.begin(),
                           [&](const Vec3& vertex) { return to_public(Vector3(axes->inverse() * to_engine(vertex))); });
    // Turning rounds the vertices, which may take the last area from a mesh of slivers.
    const TriangleSoup turned(upright, indices);
    return has_area(turned) ? decompose_along(*axes, turned, options)
                            : decompose_along(Rotor<3>::identity(), soup, options);
}

}  // namespace strobe::detail
