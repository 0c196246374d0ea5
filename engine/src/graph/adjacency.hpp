#pragma once

#include <algorithm>
#include <vector>

#include "core/containers/table.hpp"

namespace strobe::detail {

/// Which edges (pairs or joints) meet at each body. Adding and removing take constant time.
class Adjacency {
public:
    explicit Adjacency(Memory& memory) : bodies_(memory), ends_(memory) {}

    /// Makes room for its list now, and not when it gets an edge.
    void reserve_body(Index body) {
        if (body >= bodies_.size()) bodies_.put(body, {});
    }
    void reserve_edges(Index count) { ends_.reserve(2 * count); }
    /// No edge from `end` on may be in use.
    void shrink_edges_to(Index end) { ends_.shrink_to(2 * end); }

    void add_edge(Index edge, Index body_a, Index body_b) {
        STROBE_ASSERT(body_a != body_b);
        link(2 * edge, body_a);
        link(2 * edge + 1, body_b);
    }
    void remove_edge(Index edge) {
        unlink(2 * edge);
        unlink(2 * edge + 1);
    }

    [[nodiscard]] Index degree(Index body) const { return head_of(body).degree; }

    /// Calls `visit(edge, other_body)`, newest first. It may remove the edge that it is given.
    template <class Visit>
    void for_each_edge(Index body, const Visit& visit) const {
        for (Index end = head_of(body).first; end != no_index;) {
            const Index next = ends_[end].next;
            visit(end / 2, ends_[end ^ 1U].body);
            end = next;
        }
    }

    /// Whether some edge between the two bodies satisfies `test(edge)`.
    template <class Test>
    [[nodiscard]] bool any_between(Index a, Index b, const Test& test) const {
        if (degree(a) == 0) return false;
        if (degree(b) < degree(a)) std::swap(a, b);
        for (Index end = head_of(a).first; end != no_index; end = ends_[end].next) {
            if (ends_[end ^ 1U].body == b && test(end / 2)) return true;
        }
        return false;
    }

    /// An order in which adding the edges again would give each body the same list. An edge is newer than all that
    /// are left once it is first in both of its lists.
    [[nodiscard]] std::vector<Index> edges_oldest_first() const {
        std::vector<Index> edges;
        std::vector<Index> firsts;
        std::vector<Index> due;
        for (Index body = 0; body < bodies_.size(); ++body) {
            firsts.push_back(bodies_[body].first);
            due.push_back(body);
        }
        while (!due.empty()) {
            const Index body = due.back();
            due.pop_back();
            for (Index end = firsts[body]; end != no_index; end = firsts[body] = ends_[end].next) {
                const End& other = ends_[end ^ 1U];
                if (firsts[other.body] != (end ^ 1U)) break;
                firsts[other.body] = other.next;
                due.push_back(other.body);
                edges.push_back(end / 2);
            }
        }
        std::ranges::reverse(edges);
        return edges;
    }

private:
    struct Head {
        Index first = no_index;
        Index degree = 0;
    };
    /// Edge e has ends 2e and 2e + 1, each in its body's list.
    struct End {
        Index body;
        Index previous;
        Index next;
    };

    [[nodiscard]] Head head_of(Index body) const { return body < bodies_.size() ? bodies_[body] : Head{}; }
    void link(Index end, Index body) {
        reserve_body(body);
        Head& head = bodies_.edit(body);
        ends_.put(end, {body, no_index, head.first});
        if (head.first != no_index) ends_.edit(head.first).previous = end;
        head.first = end;
        ++head.degree;
    }
    void unlink(Index end) {
        const auto [body, previous, next] = ends_[end];
        Head& head = bodies_.edit(body);
        STROBE_ASSERT(head.degree > 0);
        STROBE_ASSERT((previous == no_index ? head.first : ends_[previous].next) == end);
        (previous == no_index ? head.first : ends_.edit(previous).next) = next;
        if (next != no_index) ends_.edit(next).previous = previous;
        --head.degree;
    }

    Table<Head> bodies_;
    Table<End> ends_;
};

}  // namespace strobe::detail
