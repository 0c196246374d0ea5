// Vertical lines through all points cut the plane into slabs, in which the inside of the outline is trapezia. From left
// to right, each trapezium is joined to the piece before it for as long as that stays convex. The inside is found by
// counting windings, so outlines may touch, and may double back along a slit.

#include "shapes/decomposition/outline_decomposition.hpp"

#include <algorithm>

#include "core/containers/sort.hpp"
#include "shapes/composites/compound_builder.hpp"
#include "shapes/describe.hpp"
#include "shapes/hulls/hull_surface.hpp"

namespace strobe::detail {
namespace {

using Point = Vector<2, double>;

/// Twice the area of the triangle, and positive if it turns left.
double turn_of(const Point& a, const Point& b, const Point& c) {
    return cross(b - a, c - a)[0];
}

std::string ring_name(std::size_t ring) {
    return ring == 0 ? "the outline" : "hole " + std::to_string(ring - 1);
}

std::string text_of(const Point& point) {
    return list_text(point.cast<float>());
}

struct Side {
    Point left;
    Point right;
    int winding;       ///< What crossing it upwards adds.
    std::size_t ring;  ///< 0 for the outline, and then the holes.
    std::size_t from;  ///< The number of its first point, as the game gave them.

    [[nodiscard]] double y_at(double x) const {
        return x == right[0] ? right[1] : left[1] + (right[1] - left[1]) * ((x - left[0]) / (right[0] - left[0]));
    }
    [[nodiscard]] std::string name() const {
        return "the edge from point " + std::to_string(from) + " of " + ring_name(ring);
    }
};

/// Adds the sides of a ring, wound so that the outline counts 1 and a hole -1.
Fault add_ring(std::vector<Side>& sides, std::span<const Vec2> points, std::size_t ring) {
    if (points.size() < 3)
        return ring_name(ring) + " has " + std::to_string(points.size()) + " points, but needs at least 3";
    if (Fault fault = points_fault(points)) return "in " + ring_name(ring) + ", " + *fault;
    const auto point = [&](std::size_t i) { return to_engine(points[i % points.size()]).cast<double>(); };
    double area = 0;
    for (std::size_t i = 0; i < points.size(); ++i) area += turn_of(point(0), point(i), point(i + 1));
    const int winding = (area >= 0) == (ring == 0) ? 1 : -1;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (point(i)[0] > point(i + 1)[0]) {
            sides.push_back({point(i + 1), point(i), -winding, ring, i});
        } else if (point(i) != point(i + 1)) {
            sides.push_back({point(i), point(i + 1), winding, ring, i});
        }
    }
    return std::nullopt;
}

/// Where sides meet other than end to end.
struct Meetings {
    Fault crossing;
    std::vector<Point> touches;
};

/// `sides` are in order of their left ends.
Meetings find_meetings(const std::vector<Side>& sides) {
    Meetings found;
    for (auto a = sides.begin(); a != sides.end(); ++a) {
        const auto [low, high] = std::minmax(a->left[1], a->right[1]);
        for (auto b = a + 1; b != sides.end() && b->left[0] <= a->right[0]; ++b) {
            if (std::max(b->left[1], b->right[1]) < low || std::min(b->left[1], b->right[1]) > high) continue;
            const double start = turn_of(a->left, a->right, b->left);
            const double end = turn_of(a->left, a->right, b->right);
            const double across = turn_of(b->left, b->right, a->left) * turn_of(b->left, b->right, a->right);
            if (start * end > 0 || across > 0 || start == end) continue;
            const Point point = b->left + (b->right - b->left) * (start / (start - end));
            if (start * end < 0 && across < 0) {
                found.crossing = a->name() + " crosses " + b->name() + " at " + text_of(point);
                return found;
            }
            if (found.touches.size() < 4 * sides.size()) found.touches.push_back(point);
        }
    }
    return found;
}

/// An outline that crosses itself just at a point has more than one pair of sides that touch there.
std::string describe_bad_winding(std::vector<Point> touches, const Point& place) {
    sort_items(touches, {}, [](const Point& point) { return std::pair(point[0], point[1]); });
    const auto shared = std::adjacent_find(touches.begin(), touches.end());
    if (shared == touches.end()) return "a hole is outside the outline, or in another hole, at " + text_of(place);
    return "an outline crosses itself or another at a point, such as " + text_of(*shared) +
           ", which turns it inside out at " + text_of(place);
}

/// A convex piece, as its lower and upper boundaries from left to right.
struct Strip {
    std::array<std::vector<Point>, 2> chains;
    std::array<const Side*, 2> last_sides;

    /// Adds the trapezium between two sides from `x` to `next_x`, if it starts where this ends and keeps it convex.
    bool extend(const std::array<const Side*, 2>& sides, double x, double next_x) {
        for (std::size_t i = 0; i < 2; ++i) {
            if (sides[i] == last_sides[i]) continue;
            const std::vector<Point>& chain = chains[i];
            const double turn = turn_of(last_sides[i]->left, last_sides[i]->right, sides[i]->right);
            if (chain.back()[1] != sides[i]->y_at(x) || (i == 0 ? turn : -turn) < 0) return false;
            if (chains[0].size() + chains[1].size() + 2 > Hull2::max_vertices) return false;
        }
        for (std::size_t i = 0; i < 2; ++i) {
            if (std::exchange(last_sides[i], sides[i]) == sides[i]) chains[i].pop_back();
            chains[i].emplace_back(next_x, sides[i]->y_at(next_x));
        }
        return true;
    }
};

class SlabSweep {
public:
    explicit SlabSweep(const std::vector<Side>& sides) : sides_(sides) {}

    /// Returns a place where the winding is neither 0 nor 1, if there is one.
    std::optional<Point> run() {
        std::vector<double> lines;
        for (const Side& side : sides_) lines.insert(lines.end(), {side.left[0], side.right[0]});
        sort_items(lines);
        lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
        for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
            enter_slab(lines[i], lines[i + 1]);
            if (const std::optional<Point> place = fill_slab(lines[i], lines[i + 1])) return place;
        }
        return std::nullopt;
    }

    /// Slivers that are too thin for a hull are left out.
    [[nodiscard]] std::vector<CompoundPart2> parts() const {
        std::vector<CompoundPart2> result;
        for (const Strip& strip : strips_) {
            std::vector<Vec2> corners;
            for (const std::vector<Point>& chain : strip.chains) {
                for (const Point& point : chain) corners.push_back(to_public(point.cast<float>()));
            }
            if (!find_rough_surface<2>(corners, infinity, 3).empty()) result.push_back({*Hull2::from_points(corners)});
        }
        return result;
    }

private:
    /// No two sides cross, so those that go on keep their order.
    void enter_slab(double x, double next_x) {
        std::erase_if(active_, [&](const Side* side) { return side->right[0] <= x; });
        const auto height = [&](const Side* side) { return side->y_at(x) + side->y_at(next_x); };
        for (; next_side_ < sides_.size() && sides_[next_side_].left[0] <= x; ++next_side_) {
            const Side* side = &sides_[next_side_];
            if (side->right[0] > x) active_.insert(std::ranges::upper_bound(active_, height(side), {}, height), side);
        }
    }

    std::optional<Point> fill_slab(double x, double next_x) {
        const std::vector<std::size_t> before = std::exchange(open_, {});
        auto candidate = before.begin();
        int winding = 0;
        for (std::size_t i = 0; i + 1 < active_.size(); ++i) {
            const std::array sides{active_[i], active_[i + 1]};
            winding += sides[0]->winding;
            if (winding == 0) continue;
            const double middle = (x + next_x) / 2;
            const double low = sides[0]->y_at(middle);
            const double high = sides[1]->y_at(middle);
            if (high - low <= 1e-12 * (std::abs(low) + std::abs(middle))) continue;
            if (winding != 1) return Point(middle, (low + high) / 2);

            while (candidate != before.end() && strips_[*candidate].chains[0].back()[1] < sides[0]->y_at(x))
                ++candidate;
            if (candidate != before.end() && strips_[*candidate].extend(sides, x, next_x)) {
                open_.push_back(*candidate++);
                continue;
            }
            const auto chain = [&](const Side* side) {
                return std::vector<Point>{{x, side->y_at(x)}, {next_x, side->y_at(next_x)}};
            };
            open_.push_back(strips_.size());
            strips_.push_back({{chain(sides[0]), chain(sides[1])}, sides});
        }
        return std::nullopt;
    }

    const std::vector<Side>& sides_;
    std::size_t next_side_ = 0;
    std::vector<const Side*> active_;  ///< Those that span the slab, from the lowest.
    std::vector<Strip> strips_;
    std::vector<std::size_t> open_;  ///< The strips that reach the slab's right side, from the lowest.
};

Fault find_outline_parts(std::span<const Vec2> points, const OutlineOptions& options,
                         std::vector<CompoundPart2>& parts) {
    std::size_t count = points.size();
    for (const std::span<const Vec2> hole : options.holes) count += hole.size();
    if (Fault fault = count_fault("points", count, 3, Compound2::max_outline_points)) return fault;
    std::vector<Side> sides;
    for (std::size_t ring = 0; ring <= options.holes.size(); ++ring) {
        if (Fault fault = add_ring(sides, ring == 0 ? points : options.holes[ring - 1], ring)) return fault;
    }
    std::ranges::stable_sort(sides, {}, [](const Side& side) { return side.left[0]; });
    Meetings meetings = find_meetings(sides);
    if (meetings.crossing) return meetings.crossing;

    SlabSweep sweep(sides);
    if (const std::optional<Point> place = sweep.run())
        return describe_bad_winding(std::move(meetings.touches), *place);
    parts = sweep.parts();
    return parts.empty() ? Fault("the outline has no area") : std::nullopt;
}

}  // namespace

Result<Compound2> decompose_outline(std::span<const Vec2> points, const OutlineOptions& options) {
    constexpr std::string_view call = "Compound::from_outline";
    std::vector<CompoundPart2> parts;
    if (const Fault fault = find_outline_parts(points, options, parts)) return geometry_error(call, *fault);
    return build_compound<2>(call, parts);
}

}  // namespace strobe::detail
