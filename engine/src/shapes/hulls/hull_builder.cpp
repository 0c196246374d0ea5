#include <strobe/call_stats.hpp>
#include <strobe/shapes.hpp>

#include <algorithm>
#include <string>
#include <utility>

#include "core/containers/sort.hpp"
#include "core/float_mode.hpp"
#include "core/hasher.hpp"
#include "math/convert.hpp"
#include "shapes/describe.hpp"
#include "shapes/hulls/hull_surface.hpp"
#include "shapes/hulls/polytope.hpp"
#include "shapes/moments.hpp"

namespace strobe {
namespace detail {
namespace {

template <int D>
using Facets = std::vector<Facet<D>>;

template <int D>
Fault input_fault(std::span<const Vec<D>> points) {
    if (Fault fault = count_fault("points", points.size(), D, Hull<D>::max_points)) return fault;
    return points_fault(points);
}

/// Puts the segments of a polygon in order, each a face of its own.
void order_ring(Facets<2>& facets) {
    const auto start_of = [](const Facet<2>& facet) { return facet.corners[0]; };
    sort_items(facets, {}, start_of);
    for (std::size_t i = 0; i < facets.size(); ++i) {
        if (i > 0) std::swap(facets[i], *std::ranges::find(facets, facets[i - 1].corners[1], start_of));
        facets[i].face = i;
    }
}

/// Copies the points that are corners, and makes the facets refer to the copies.
template <int D>
void add_vertices(HullData<D>& hull, Facets<D>& facets, std::span<const Vec<D>> points) {
    std::vector<std::size_t> used;
    for (Facet<D>& facet : facets) {
        for (std::size_t& corner : facet.corners) {
            const auto index = static_cast<std::size_t>(std::ranges::find(used, corner) - used.begin());
            if (index == used.size()) {
                used.push_back(corner);
                hull.vertices.push_back(points[corner]);
            }
            corner = index;
        }
    }
}

template <int D>
Vector<D, double> precise_vertex(const HullData<D>& hull, std::size_t index) {
    return to_engine(hull.vertices[index]).template cast<double>();
}

/// Packs `element(0)` to `element(count - 1)`, which are vectors, into quads.
template <int N, class Function>
std::vector<Vector<N, Quad>> pack(int count, const Function& element) {
    std::vector<Vector<N, Quad>> quads;
    for (int first = 0; first < count; first += 4) {
        const auto lane = [&](int k) -> Vector<N> { return element(std::min(first + k, count - 1)); };
        quads.push_back(
            Vector<N, Quad>::from([&](int i) { return make_quad(lane(0)[i], lane(1)[i], lane(2)[i], lane(3)[i]); }));
    }
    return quads;
}

template <int D>
std::size_t face_count_of(const Facets<D>& facets) {
    return std::ranges::max(facets, {}, &Facet<D>::face).face + 1;
}

template <int D>
Vector<D> normal_of(const Facets<D>& facets, std::size_t face) {
    Vector<D, double> sum = Vector<D, double>::Zero();
    for (const Facet<D>& facet : facets) {
        if (facet.face == face) sum += facet.normal * facet.area;
    }
    return sum.normalized().template cast<float>();
}

/// The convex outline of some vertices, counter-clockwise about `normal`, by Andrew's monotone chain.
std::vector<std::size_t> outline_of(const HullData<3>& hull, std::vector<std::size_t> vertices, const Vector3& normal) {
    const Matrix<3, 2> tangents = tangents_of(normal);
    const auto flat = [&](std::size_t i) {
        return Vector<2, double>::from(
            [&](int k) { return tangents.col(k).cast<double>().dot(precise_vertex(hull, i)); });
    };
    sort_items(vertices, {}, [&](std::size_t i) { return std::tuple(flat(i)[0], flat(i)[1], i); });
    vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
    const auto turns_left = [&](std::size_t a, std::size_t b, std::size_t c) {
        return cross(flat(b) - flat(a), flat(c) - flat(b))[0] > 0;
    };

    std::vector<std::size_t> outline;
    for (int chain = 0; chain < 2; ++chain) {
        const std::size_t start = outline.size();
        for (const std::size_t vertex : vertices) {
            while (outline.size() >= start + 2 && !turns_left(outline[outline.size() - 2], outline.back(), vertex))
                outline.pop_back();
            outline.push_back(vertex);
        }
        outline.pop_back();
        std::ranges::reverse(vertices);
    }
    return outline;
}

/// The corners of a face in order. None if its facets do not fill a convex polygon: it would then have edges that its
/// neighbours lack.
std::vector<std::size_t> corners_of(const HullData<3>& hull, const Facets<3>& facets, std::size_t face) {
    std::vector<std::size_t> corners;
    std::vector<std::pair<std::size_t, std::size_t>> border;
    for (const Facet<3>& facet : facets) {
        for (std::size_t i = 0; i < 3 && facet.face == face; ++i) {
            const std::size_t from = facet.corners[i];
            const std::size_t to = facet.corners[(i + 1) % 3];
            corners.push_back(from);
            if (std::erase(border, std::pair(to, from)) == 0) border.emplace_back(from, to);
        }
    }
    if (corners.size() == 3) return corners;
    corners = outline_of(hull, corners, normal_of(facets, face));
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (std::erase(border, std::pair(corners[i], corners[(i + 1) % corners.size()])) == 0) return {};
    }
    return border.empty() ? corners : std::vector<std::size_t>{};
}

/// Takes the smallest facets out of each face that is not convex, and makes faces of them, until it is.
void split_dented_faces(const HullData<3>& hull, Facets<3>& facets) {
    const std::size_t merged_count = face_count_of(facets);
    std::size_t count = merged_count;
    for (std::size_t face = 0; face < merged_count; ++face) {
        while (corners_of(hull, facets, face).empty())
            std::ranges::find(facets.rbegin(), facets.rend(), face, &Facet<3>::face)->face = count++;
    }
}

template <int D>
void add_planes(HullData<D>& hull, const Facets<D>& facets) {
    for (std::size_t face = 0, count = face_count_of(facets); face < count; ++face) {
        const Vector<D> normal = normal_of(facets, face);
        hull.planes.push_back({normal, hull.extent(normal)});
    }
    const auto normals = pack<D>(hull.face_count(), [&](int i) { return hull.plane(i).normal; });
    const auto offsets = pack<1>(hull.face_count(), [&](int i) { return Vector<1>(hull.plane(i).offset); });
    for (std::size_t q = 0; q < normals.size(); ++q) hull.plane_quads.push_back({normals[q], offsets[q][0]});
}

/// Two sides' normals add up to twice the sine of half their corner, which moves by a margin over that sine.
float bluntness_of(std::span<const HalfSpace<3>> sides) {
    float bluntness = 1;
    for (std::size_t i = 0; i < sides.size(); ++i)
        bluntness = min(bluntness, length(sides[i].normal + sides[(i + 1) % sides.size()].normal));
    return bluntness;
}

void add_faces(HullData<2>& hull, const Facets<2>& facets) {
    for (const Facet<2>& facet : facets) {
        for (const std::size_t corner : facet.corners)
            hull.face_corners.items.push_back(static_cast<std::uint32_t>(corner));
        hull.face_corners.end_list();
    }
}

void add_faces(HullData<3>& hull, const Facets<3>& facets) {
    for (std::size_t face = 0; face < hull.planes.size(); ++face) {
        const Vector3& normal = hull.planes[face].normal;
        const std::vector<std::size_t> corners = corners_of(hull, facets, face);
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Vector<3, double> from = precise_vertex(hull, corners[i]);
            const Vector<3, double> to = precise_vertex(hull, corners[(i + 1) % corners.size()]);
            const Vector3 outward = cross(to - from, normal.cast<double>()).normalized().cast<float>();
            hull.face_corners.items.push_back(static_cast<std::uint32_t>(corners[i]));
            hull.face_sides.items.push_back({outward, static_cast<float>(outward.cast<double>().dot(from))});
        }
        hull.face_corners.end_list();
        hull.face_sides.end_list();
        hull.face_bluntness.push_back(bluntness_of(hull.face_sides[static_cast<int>(face)]));
    }
}

void add_edges(HullData<3>& hull, const Facets<3>& facets) {
    const auto narrow = [](std::size_t index) { return static_cast<std::uint8_t>(index); };
    for (const Facet<3>& left : facets) {
        for (const Facet<3>& right : facets) {
            for (std::size_t i = 0; i < 3 && left.face < right.face; ++i) {
                if (!left.borders(right, i)) continue;
                hull.edges.push_back({narrow(left.corners[(i + 1) % 3]), narrow(left.corners[(i + 2) % 3]),
                                      narrow(left.face), narrow(right.face)});
            }
        }
    }
    const int count = hull.edge_count();
    for (int vertex = 0; vertex < hull.vertex_count(); ++vertex) {
        for (int i = 0; i < count; ++i) {
            if (hull.edge(i).from == vertex || hull.edge(i).to == vertex)
                hull.vertex_edges.items.push_back(static_cast<std::uint16_t>(i));
        }
        hull.vertex_edges.end_list();
    }

    const auto starts = pack<3>(count, [&](int i) { return hull.vertex(hull.edge(i).from); });
    const auto ends = pack<3>(count, [&](int i) { return hull.vertex(hull.edge(i).to); });
    const auto lefts = pack<3>(count, [&](int i) { return hull.plane(hull.edge(i).left).normal; });
    const auto rights = pack<3>(count, [&](int i) { return hull.plane(hull.edge(i).right).normal; });
    for (std::size_t q = 0; q < starts.size(); ++q) {
        const Vector<3, Quad> span = ends[q] - starts[q];
        const Quad size = length(span);
        hull.edge_quads.push_back({starts[q], span * inverse_or_zero(size), size, lefts[q], rights[q]});
    }
}

/// Sums over the simplices from vertex 0 to each facet.
template <int D>
void add_mass(HullData<D>& hull, const Facets<D>& facets) {
    const Vector<D, double> origin = precise_vertex(hull, 0);
    Moments<D> moments;
    for (const Facet<D>& facet : facets) {
        moments.add_simplex(Vector<D, double>::Zero(), Vector<D>::array_from([&](int i) {
                                return precise_vertex(hull, facet.corners[static_cast<std::size_t>(i)]) - origin;
                            }));
    }
    hull.volume = static_cast<float>(moments.volume);
    const Vector<D, double> center = moments.first / moments.volume;
    hull.inertia_per_mass = Moments<D>{1, center, moments.second * (1 / moments.volume)}.mass(1).inertia;
    hull.ball.center = (origin + center).template cast<float>();
    hull.ball.radius = max(-highest_face(hull, hull.ball.center).value, 0.0f);
}

template <int D>
HullData<D> assemble_hull(Facets<D> facets, std::span<const Vec<D>> points) {
    HullData<D> hull;
    if constexpr (D == 2) order_ring(facets);
    add_vertices(hull, facets, points);
    hull.vertex_quads = pack<D>(hull.vertex_count(), [&](int i) { return hull.vertex(i); });
    if constexpr (D == 3) split_dented_faces(hull, facets);
    add_planes(hull, facets);
    add_faces(hull, facets);
    if constexpr (D == 3) add_edges(hull, facets);
    add_mass(hull, facets);
    Hasher hasher;
    for (const Vec<D>& vertex : hull.vertices) {
        for (int i = 0; i < D; ++i) hasher.add(vertex[i]);
    }
    hull.digest = hasher.value();
    return hull;
}

}  // namespace
}  // namespace detail

template <int D>
Result<Hull<D>> Hull<D>::from_points(std::span<const Vec<D>> points) {
    const AssetTimer timer(AssetWork::ShapeBuild);
    return detail::in_engine_mode([&]() -> Result<Hull> {
        if (const detail::Fault fault = detail::input_fault(points))
            return detail::geometry_error("Hull::from_points", *fault);
        auto surface = detail::find_hull_surface(points);
        const std::vector<Vec<D>> plate = surface ? std::vector<Vec<D>>() : detail::thickened(points);
        if (!plate.empty()) {
            points = plate;
            surface = detail::find_hull_surface(points);
        }
        if (!surface) return surface.error();
        detail::HullData<D> data = detail::assemble_hull(*std::move(surface), points);
        // A hull is saved as its source, which must be small.
        if (points.size() > max_vertices) return from_points(data.vertices);
        data.source.assign(points.begin(), points.end());
        Hull hull;
        hull.data_ = std::make_shared<detail::HullData<D>>(std::move(data));
        return hull;
    });
}

template <int D>
Hull<D> Hull<D>::scaled(const Vec<D>& factors) const {
    Hull instance = *this;
    instance.scale_ = detail::in_engine_mode(
        [&] { return detail::to_public(detail::to_engine(scale_).cwiseProduct(detail::to_engine(factors))); });
    return instance;
}

template <int D>
Hull<D> Hull<D>::rounded(float radius) const {
    Hull instance = *this;
    instance.rounding_ = radius;
    return instance;
}

template <int D>
Hull<D> Hull<D>::unscaled() const {
    Hull instance;
    instance.data_ = data_;
    return instance;
}

template <int D>
std::span<const Vec<D>> Hull<D>::vertices() const {
    if (!data_) return {};
    return data_->vertices;
}

template <int D>
int Hull<D>::face_count() const {
    return data_ ? data_->face_count() : 0;
}

template <int D>
std::span<const std::uint32_t> Hull<D>::face(int index) const {
    if (index < 0 || index >= face_count()) return {};
    return data_->corners(index);
}

template class Hull<2>;
template class Hull<3>;

}  // namespace strobe
