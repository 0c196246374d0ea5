#include "shapes/decomposition/lattice.hpp"

#include <algorithm>

#include "core/containers/sort.hpp"

namespace strobe::detail {

Lattice::Lattice(const TriangleSoup& soup, float spacing) {
    for (int axis = 0; axis < 3; ++axis) place_planes(soup, axis, spacing);
    const auto count = static_cast<std::size_t>(size_.prod());
    samples_.resize(count);
    nearest_.resize(count, Vector3::Constant(1e18f));
    distances_.resize(count, infinity);
    for (int axis = 0; axis < 3; ++axis) scan_lines(soup, axis);
    // A wire may pass between all the lines.
    for (const Vec3& vertex : soup.vertices)
        offer_nearest(cell_around(to_engine(vertex)).end - Node::Constant(1), to_engine(vertex));
    empty_outside();
    fill_leaks();
    spread_nearest();
    for (std::size_t i = 0; i < count; ++i) distances_[i] = samples_[i].is_solid ? 0 : sqrt(distances_[i]);
}

CellRange<3> Lattice::cell_around(const Vector3& point) const {
    const Node above = Node::from([&](int axis) {
        const auto index = std::ranges::lower_bound(planes(axis), point[axis]) - planes(axis).begin();
        return std::clamp(static_cast<int>(index), 1, size_[axis] - 1);
    });
    return {above - Node::Constant(1), above + Node::Constant(1)};
}

bool Lattice::flanks_face(int axis, int index) const {
    const std::vector<float>& flanks = flanks_[static_cast<std::size_t>(axis)];
    return std::ranges::find(flanks, plane(axis, index)) != flanks.end();
}

void Lattice::place_planes(const TriangleSoup& soup, int axis, float spacing) {
    constexpr float fewest = 8;
    constexpr float most = 80;
    constexpr float phase = 0.48f;  // Keeps the planes off the round numbers at which vertices often are.
    const float gap = 2 * soup.noise();
    std::vector<float>& flanks = flanks_[static_cast<std::size_t>(axis)];
    for (const float face : soup.flat_faces(axis)) flanks.insert(flanks.end(), {face - gap, face + gap});

    std::vector<float>& own = planes_[static_cast<std::size_t>(axis)] = flanks;
    own.insert(own.end(), {soup.bounds.low[axis] - gap, soup.bounds.high[axis] + gap});
    const float extent = soup.bounds.size()[axis];
    const int count = static_cast<int>(clamp(extent / spacing, fewest, most));
    for (int i = 0; i < count; ++i) {
        const float place =
            soup.bounds.low[axis] + extent * (static_cast<float>(i) + phase) / static_cast<float>(count);
        if (std::ranges::none_of(own, [&](float other) { return abs(other - place) < 2 * gap; })) own.push_back(place);
    }
    sort_items(own);
    own.erase(std::unique(own.begin(), own.end()), own.end());
    size_[axis] = static_cast<int>(own.size());
}

void Lattice::scan_lines(const TriangleSoup& soup, int axis) {
    soup.for_each_line(axis, planes_, [&](std::size_t i, std::size_t j, std::span<const Crossing> crossings) {
        Node node;
        node[(axis + 1) % 3] = static_cast<int>(i);
        node[(axis + 2) % 3] = static_cast<int>(j);
        int behind = 0;
        int ahead = 0;
        for (const Crossing& crossing : crossings) ahead += crossing.winding;
        auto next = crossings.begin();
        for (node[axis] = 0; node[axis] + 1 < size_[axis]; ++node[axis]) {
            Sample& own = sample(node);
            own.enclosed_sides += static_cast<std::uint8_t>((behind != 0 ? 1 : 0) + (ahead != 0 ? 1 : 0));
            for (; next != crossings.end() && next->at < static_cast<double>(plane(axis, node[axis] + 1)); ++next) {
                own.is_blocked[static_cast<std::size_t>(axis)] = true;
                behind += next->winding;
                ahead -= next->winding;
                Vector3 point = position(node);
                point[axis] = static_cast<float>(next->at);
                offer_nearest(node, point);
                offer_nearest(node + Node::Unit(axis), point);
            }
        }
    });
}

template <class Visit>
void Lattice::for_each_neighbor(const Node& node, const Visit& visit) const {
    for (int axis = 0; axis < 3; ++axis) {
        const Node before = node - Node::Unit(axis);
        if (node[axis] > 0) visit(before, axis, is_blocked(before, axis));
        if (node[axis] + 1 < size_[axis]) visit(node + Node::Unit(axis), axis, is_blocked(node, axis));
    }
}

/// Whatever cannot be reached from outside is solid, whichever way the triangles face.
void Lattice::empty_outside() {
    std::vector<Node> frontier{Node::Zero()};
    sample(Node::Zero()).is_solid = false;
    while (!frontier.empty()) {
        const Node node = frontier.back();
        frontier.pop_back();
        for_each_neighbor(node, [&](const Node& other, int /*axis*/, bool is_walled) {
            if (!is_walled && std::exchange(sample(other).is_solid, false)) frontier.push_back(other);
        });
    }
}

/// A space that looks to be inside is solid too if its openings are small, as cracks and missing triangles are. With a
/// wide opening it may be a cup that is made of one sheet, and stays hollow.
void Lattice::fill_leaks() {
    constexpr double widest_opening_share = 0.1;
    std::vector<bool> is_seen(samples_.size());
    const auto is_new = [&](const Node& node) {
        if (is_solid(node) || !looks_inside(node) || is_seen[flat_index(node, size_)]) return false;
        is_seen[flat_index(node, size_)] = true;
        return true;
    };
    all().for_each([&](const Node& first) {
        if (!is_new(first)) return;
        std::vector<Node> space{first};
        double walls = 0;
        double openings = 0;
        for (std::size_t i = 0; i < space.size(); ++i) {
            const Node node = space[i];
            for_each_neighbor(node, [&](const Node& other, int axis, bool is_walled) {
                const auto side = [&](int across) {
                    return static_cast<double>(width(all(), across % 3, node[across % 3]));
                };
                if (is_walled || !looks_inside(other))
                    (is_walled ? walls : openings) += side(axis + 1) * side(axis + 2);
                if (!is_walled && is_new(other)) space.push_back(other);
            });
        }
        for (const Node& node : space) sample(node).is_solid = openings < widest_opening_share * walls;
    });
}

void Lattice::offer_nearest(const Node& node, const Vector3& point) {
    const Index index = flat_index(node, size_);
    const float squared = length_squared(point - position(node));
    if (squared >= distances_[index]) return;
    distances_[index] = squared;
    nearest_[index] = point;
}

/// Each node takes over its neighbour's nearest point if that is nearer (Danielsson), forwards and then backwards.
void Lattice::spread_nearest() {
    for (const int way : {1, -1, 1, -1}) {
        all().for_each([&](const Node& counted) {
            const Node node = way > 0 ? counted : size_ - Node::Constant(1) - counted;
            if (is_solid(node)) return;
            for (int axis = 0; axis < 3; ++axis) {
                if (counted[axis] > 0)
                    offer_nearest(node, nearest_[flat_index<3>(node - Node::Unit(axis) * way, size_)]);
            }
        });
    }
}

}  // namespace strobe::detail
