#include "shapes/decomposition/winding.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "core/containers/sort.hpp"

namespace strobe::detail {
namespace {

using IndexTriple = std::array<Index, 3>;

/// A few twins are left, since they are where two solids touch.
void drop_second_sides(std::vector<IndexTriple>& triangles) {
    std::set<IndexTriple> seen;
    std::vector<IndexTriple> single;
    for (const IndexTriple& triangle : triangles) {
        IndexTriple sorted = triangle;
        sort_items(sorted);
        if (seen.insert(sorted).second) single.push_back(triangle);
    }
    if (20 * single.size() <= 11 * triangles.size()) triangles = std::move(single);
}

struct EdgeUse {
    std::size_t triangle;
    bool ascends;
};

}  // namespace

void unify_winding(std::vector<IndexTriple>& triangles) {
    drop_second_sides(triangles);
    const auto edge_of = [&](std::size_t triangle, std::size_t corner) {
        const Index from = triangles[triangle][corner];
        const Index to = triangles[triangle][(corner + 1) % 3];
        return std::pair(std::pair(std::min(from, to), std::max(from, to)), from < to);
    };
    std::map<std::pair<Index, Index>, std::vector<EdgeUse>> uses;
    for (std::size_t i = 0; i < 3 * triangles.size(); ++i) {
        const auto [edge, ascends] = edge_of(i / 3, i % 3);
        uses[edge].push_back({i / 3, ascends});
    }

    // Neighbours that face the same way run their edge in opposite directions.
    std::vector<std::optional<bool>> opposes_first(triangles.size());
    for (std::size_t first = 0; first < triangles.size(); ++first) {
        if (opposes_first[first]) continue;
        opposes_first[first] = false;
        std::vector<std::size_t> shell{first};
        for (std::size_t i = 0; i < 3 * shell.size(); ++i) {
            const std::size_t own = shell[i / 3];
            const auto [edge, ascends] = edge_of(own, i % 3);
            const std::vector<EdgeUse>& sharers = uses[edge];
            const EdgeUse other = sharers.front().triangle == own ? sharers.back() : sharers.front();
            if (sharers.size() != 2 || opposes_first[other.triangle]) continue;
            opposes_first[other.triangle] = (opposes_first[own] == true) != (ascends == other.ascends);
            shell.push_back(other.triangle);
        }
        const bool most_oppose =
            2 * std::ranges::count_if(shell, [&](std::size_t i) { return opposes_first[i] == true; }) >
            std::ssize(shell);
        for (const std::size_t i : shell) {
            if (opposes_first[i] != most_oppose) std::swap(triangles[i][1], triangles[i][2]);
        }
    }
}

}  // namespace strobe::detail
