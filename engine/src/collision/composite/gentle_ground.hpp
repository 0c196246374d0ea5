#pragma once

// A polyhedron on ground that has no boundary nearby, and whose triangles all face much the same way. That is most
// ground, and it has no ghost contacts to rule out one triangle at a time. The two can meet in only three ways, each of
// which is found for four triangles at once: a vertex on a triangle, an edge across a ridge, and a face on a vertex of
// the ground. All is in the polyhedron's frame.

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <span>
#include <tuple>

#include "collision/composite/part_planes.hpp"
#include "collision/composite/surroundings.hpp"
#include "collision/convex/near_vertices.hpp"

namespace strobe::detail {

/// Finds whether some triangles have a boundary within a region, without matching their edges. Each edge in the region
/// adds a number that its reverse takes away again, so a sum that is not zero shows an edge with one triangle. The
/// number is the edge's term in the shoelace formula, so the boundary of an island adds up to an area.
class BoundaryTest {
public:
    /// `corners` are those of `quad` in a frame near them, where their bits differ more.
    void add(const PartQuad<3>& quad, const std::array<Vector<3, Quad>, 3>& corners, std::uint32_t lanes,
             const Aabb<3, Quad>& region) {
        using Keys = std::array<std::uint32_t, 4>;
        std::array<Keys, 3> xs;
        std::array<Keys, 3> ys;
        STROBE_UNROLL
        for (std::size_t i = 0; i < 3; ++i) {
            xs[i] = std::bit_cast<Keys>(lanes_of(corners[i].dot(spread(Vector3(0.7549f, 0.5698f, 0.3247f)))));
            ys[i] = std::bit_cast<Keys>(lanes_of(corners[i].dot(spread(Vector3(-0.4142f, 0.2361f, 0.8793f)))));
        }
        STROBE_UNROLL
        for (std::size_t from = 0; from < 3; ++from) {
            const std::size_t to = (from + 1) % 3;
            const Aabb<3, Quad> box =
                Aabb<3, Quad>{quad.corners[from], quad.corners[from]}.merged({quad.corners[to], quad.corners[to]});
            const std::uint32_t counted = lanes & bit_mask(box.overlaps(region));
            STROBE_UNROLL
            for (std::size_t lane = 0; lane < 4; ++lane) {
                const std::uint64_t term =
                    std::uint64_t{xs[from][lane]} * ys[to][lane] - std::uint64_t{xs[to][lane]} * ys[from][lane];
                sum_ += term * (counted >> lane & 1U);
            }
        }
    }

    [[nodiscard]] bool has_boundary() const { return sum_ != 0; }

private:
    std::uint64_t sum_ = 0;
};

/// The triangles near a shape.
struct GentleGround {
    static constexpr std::size_t most_quads = 16;

    std::span<const NearQuad<3>> quads;
    HalfSpace<3> top;  ///< Along their mean normal, through their highest corner.
    bool is_flat;

    /// None if the triangles are too unlike, or if the shape's `travel` opposes one, which it may only graze.
    /// `flat_sine` is the least difference in slope that counts.
    static std::optional<GentleGround> of(std::span<const NearQuad<3>> quads, const Vector3& travel, float flat_sine) {
        Vector3 sum = Vector3::Zero();
        for (const NearQuad<3>& quad : quads) for_each_lane(quad.lanes, [&](int lane) { sum += quad.normal(lane); });
        GentleGround ground{quads, {sum * inverse_or_zero(length(sum)), lowest_float}, true};
        const Vector<3, Quad> up = spread(ground.top.normal);
        const float grazing = -tuning::graze_sine * length(travel);
        for (const NearQuad<3>& quad : quads) {
            const auto& [corners, face, sides] = quad.planes;
            const auto is_unfit =
                either(face.normal.dot(up) < tuning::alike_cosine, face.normal.dot(spread(travel)) < grazing);
            if ((bit_mask(is_unfit) & quad.lanes) != 0) return std::nullopt;
            ground.is_flat &= (bit_mask(length_squared(face.normal - up) > square(flat_sine)) & quad.lanes) == 0;
            const std::array heights = lanes_of(max(max(corners[0].dot(up), corners[1].dot(up)), corners[2].dot(up)));
            for_each_lane(quad.lanes, [&](int lane) {
                ground.top.offset = max(ground.top.offset, heights[static_cast<std::size_t>(lane)]);
            });
        }
        return ground;
    }
};

/// Calls `add(normal, part, point, is_uneven)` for each contact point, as `PointClusters::add` takes them.
template <class Polyhedron, class Add>
class GroundCollision {
public:
    GroundCollision(const Polyhedron& shape, const GentleGround& ground, const Margins& margins, const Add& add)
        : shape_(shape), ground_(ground), margins_(margins), add_(add) {}

    void run() const {
        for (const std::uint32_t vertex : shape_.corners(shape_.facing(-ground_.top.normal)))
            touch_with_vertex(shape_.vertex(static_cast<int>(vertex)), vertex, false);
        if constexpr (std::is_same_v<Polyhedron, HullData<3>>) {
            for_each_near_vertex(shape_, ground_.top, margins_.speculative,
                                 [&](const Vector3& vertex, std::uint32_t id) { touch_with_vertex(vertex, id, true); });
        }
        if (ground_.is_flat) return;
        touch_with_edges();
        touch_with_faces();
    }

private:
    /// The stretch of an edge that is over one triangle.
    struct Stretch {
        float start;   ///< As a share of the edge.
        float height;  ///< Of the edge's own start, over the triangle's plane.
        float rise;    ///< Of that height, along the whole edge.
        Vector3 normal;
        Index part;

        [[nodiscard]] float height_at(float share) const { return height + rise * share; }
    };
    /// A vertex of the ground under a face, and the one of its triangles that is most nearly parallel to that.
    struct Support {
        Vector3 position;
        Vector3 normal;
        Index part;
        std::uint32_t id;
        bool is_peak;  ///< None of its triangles comes nearer to the face.
    };
    static constexpr std::size_t most_parts = 4 * GentleGround::most_quads;

    void touch_with_vertex(const Vector3& vertex, std::uint32_t id, bool is_uneven) const {
        if (ground_.top.height_of(vertex) > 2 * margins_.speculative) return;
        const Vector<3, Quad> wide = spread(vertex);
        for (const NearQuad<3>& quad : ground_.quads) {
            const Quad heights = quad.planes.face.height_of(wide);
            const auto touches =
                both(heights <= margins_.speculative, quad.planes.overhang(wide) <= seam_width(margins_));
            for_each_lane(quad.lanes & bit_mask(touches), [&](int lane) {
                const Vector3 normal = quad.normal(lane);
                const float height = lane_of(heights, lane);
                add_(normal, quad.index(lane), {vertex - normal * (height / 2), height, id}, is_uneven);
            });
        }
    }

    /// One that is steeper than any of the ground is nearest to that at a vertex.
    void touch_with_edges() const {
        const Vector<3, Quad> up = spread(ground_.top.normal);
        for (int q = 0; 4 * q < shape_.edge_count(); ++q) {
            const EdgeQuad& edges = shape_.edge_quad(q);
            const Quad slope = edges.direction.dot(up);
            const Quad lowest = edges.start.dot(up) + min(slope * edges.length, Quad(0.0f));
            const auto is_underneath = (edges.left_normal + edges.right_normal).dot(up) < 0.0f;
            const auto is_low = lowest <= ground_.top.offset + margins_.speculative;
            for_each_lane(bit_mask(both(both(abs(slope) < tuning::lying_sine, is_low), is_underneath)), [&](int lane) {
                if (const int edge = 4 * q + lane; edge < shape_.edge_count())
                    touch_with_edge(edge_segment(shape_, shape_.edge(edge)), static_cast<std::uint32_t>(edge));
            });
        }
    }

    /// The edge crosses a ridge where it goes on to a triangle over which it rises more. Of the normals between those
    /// two triangles', the contact's is the one that is most nearly square to the edge.
    void touch_with_edge(const Segment<3>& edge, std::uint32_t id) const {
        std::array<Stretch, most_parts> stretches;
        const std::size_t count = list_stretches(edge, stretches);
        for (std::size_t i = 1; i < count; ++i) {
            const Stretch& after = stretches[i];
            const float height = after.height_at(after.start);
            if (after.start == 0 || height > margins_.speculative) continue;
            const Stretch& before = stretch_before(std::span(stretches).first(i), after);
            if (after.rise - before.rise <= margins_.noise()) continue;
            const float share = clamp(before.rise / (before.rise - after.rise), 0.0f, 1.0f);
            const Vector3 blend = before.normal + (after.normal - before.normal) * share;
            const Vector3 normal = blend * (1 / length(blend));
            const Index part = share < 0.5f ? before.part : after.part;
            add_(
                normal, part,
                {edge.at(after.start) - normal * (height / 2), height, combined_feature(id, face_feature + after.part)},
                false);
        }
    }

    /// The last one that joins `next`. Those of a second sheet under the ground do not.
    [[nodiscard]] const Stretch& stretch_before(std::span<const Stretch> earlier, const Stretch& next) const {
        for (std::size_t i = earlier.size(); i-- > 0;) {
            if (abs(earlier[i].height_at(next.start) - next.height_at(next.start)) <= margins_.tie) return earlier[i];
        }
        return earlier.back();
    }

    /// In order along the edge. Returns how many.
    std::size_t list_stretches(const Segment<3>& edge, std::span<Stretch> stretches) const {
        const Vector<3, Quad> start = spread(edge.start);
        const Vector<3, Quad> span = spread(edge.span);
        std::size_t count = 0;
        for (const NearQuad<3>& quad : ground_.quads) {
            Quad enters = 0.0f;
            Quad leaves = 1.0f;
            STROBE_UNROLL
            for (const HalfSpace<3, Quad>& side : quad.planes.sides) {
                // The sides are moved out, so that an edge which runs along one is over both of its triangles.
                const Quad from = side.height_of(start) - margins_.tie;
                const Quad to = from + side.normal.dot(span);
                const Quad crossing = from / (from - to);
                enters = select(from > 0.0f, max(enters, select(to > 0.0f, Quad(1.0f), crossing)), enters);
                leaves = select(to > 0.0f, min(leaves, select(from > 0.0f, Quad(0.0f), crossing)), leaves);
            }
            const Quad heights = quad.planes.face.height_of(start);
            const Quad rises = quad.planes.face.normal.dot(span);
            for_each_lane(quad.lanes & bit_mask(enters < leaves), [&](int lane) {
                const float share = lane_of(enters, lane);
                std::size_t place = count++;
                for (; place > 0 && stretches[place - 1].start > share; --place)
                    stretches[place] = stretches[place - 1];
                stretches[place] = {share, lane_of(heights, lane), lane_of(rises, lane), quad.normal(lane),
                                    quad.index(lane)};
            });
        }
        return count;
    }

    void touch_with_faces() const {
        const Vector<3, Quad> down = spread<3>(-ground_.top.normal);
        for (int q = 0; 4 * q < shape_.face_count(); ++q) {
            for_each_lane(bit_mask(shape_.plane_quad(q).normal.dot(down) > tuning::lying_cosine), [&](int lane) {
                if (4 * q + lane < shape_.face_count()) touch_with_face(4 * q + lane);
            });
        }
    }

    /// Only a peak that no triangle is flush with takes the face's normal. Elsewhere that would be a ghost's.
    void touch_with_face(int face) const {
        std::array<Support, most_parts> supports;
        const HalfSpace<3> plane = shape_.plane(face);
        for (const Support& support : std::span(supports).first(list_supports(face, supports))) {
            const bool is_flush = support.normal.dot(-plane.normal) >= tuning::flush_cosine;
            const Vector3 normal = support.is_peak && !is_flush ? Vector3(-plane.normal) : support.normal;
            const float height = plane.height_of(support.position);
            add_(normal, support.part, {support.position + normal * (height / 2), height, support.id}, false);
        }
    }

    /// Returns how many.
    std::size_t list_supports(int face, std::span<Support> supports) const {
        const auto widened = [](const HalfSpace<3>& plane) {
            return HalfSpace<3, Quad>{spread(plane.normal), plane.offset};
        };
        const HalfSpace<3> plane = shape_.plane(face);
        std::size_t count = 0;
        for (const NearQuad<3>& quad : ground_.quads) {
            const auto& corners = quad.planes.corners;
            std::array<Quad, 3> heights;
            std::array<Quad, 3> overhangs;
            for (std::size_t i = 0; i < 3; ++i) heights[i] = widened(plane).height_of(corners[i]);
            overhangs.fill(lowest_float);
            for (std::size_t corner = 0; corner < shape_.corners(face).size(); ++corner) {
                const HalfSpace<3, Quad> side = widened(shape_.side(face, corner));
                for (std::size_t i = 0; i < 3; ++i) overhangs[i] = max(overhangs[i], side.height_of(corners[i]));
            }
            for (std::size_t i = 0; i < 3; ++i) {
                const auto is_under =
                    both(heights[i] <= margins_.speculative, overhangs[i] <= margins_.tie * shape_.bluntness(face));
                const std::uint32_t lanes = quad.lanes & bit_mask(is_under);
                if (lanes == 0) continue;
                const auto is_nearer = [&](std::size_t other) {
                    return heights[i] - heights[other] > length(corners[other] - corners[i]) * tuning::flush_sine;
                };
                const std::uint32_t slopes = bit_mask(either(is_nearer((i + 1) % 3), is_nearer((i + 2) % 3)));
                for_each_lane(lanes, [&](int lane) {
                    const Support found{
                        lane_of(corners[i], lane), quad.normal(lane), quad.index(lane),
                        combined_feature(face_feature + static_cast<std::uint32_t>(i), quad.index(lane)),
                        (slopes >> lane & 1U) == 0};
                    count = merge(supports, count, found, plane.normal);
                });
            }
        }
        return count;
    }

    /// Returns the new count.
    static std::size_t merge(std::span<Support> supports, std::size_t count, const Support& found,
                             const Vector3& face_normal) {
        for (Support& known : supports.first(count)) {
            if (known.position != found.position) continue;
            if (found.normal.dot(face_normal) < known.normal.dot(face_normal))
                std::tie(known.normal, known.part) = std::tie(found.normal, found.part);
            known.is_peak = known.is_peak && found.is_peak;
            return count;
        }
        if (count < supports.size()) supports[count++] = found;
        return count;
    }

    const Polyhedron& shape_;
    const GentleGround& ground_;
    const Margins& margins_;
    const Add& add_;
};

}  // namespace strobe::detail
