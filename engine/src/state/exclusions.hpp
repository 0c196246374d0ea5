#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "core/containers/table.hpp"

namespace strobe::detail {

/// Pairs of bodies that never collide, whatever their filters: the bones of a ragdoll that overlap at rest.
class Exclusions {
public:
    explicit Exclusions(Memory& memory) : lists_(memory) {}

    /// In ascending order.
    [[nodiscard]] std::span<const Index> of(Index body) const {
        return body < lists_.size() && lists_[body] ? std::span<const Index>(*lists_[body]) : std::span<const Index>();
    }
    [[nodiscard]] bool contains(Index a, Index b) const { return std::ranges::binary_search(of(a), b); }

    void add(Index a, Index b) {
        if (contains(a, b)) return;
        change(a, [&](std::vector<Index>& list) { list.insert(std::ranges::upper_bound(list, b), b); });
        change(b, [&](std::vector<Index>& list) { list.insert(std::ranges::upper_bound(list, a), a); });
    }
    void remove_body(Index body) {
        if (of(body).empty()) return;
        for (const Index other : of(body)) change(other, [&](std::vector<Index>& list) { std::erase(list, body); });
        lists_.edit(body) = nullptr;
    }

private:
    /// Snapshots share the lists, so a change makes a new one.
    template <class Edit>
    void change(Index body, const Edit& edit) {
        const auto list = std::make_shared<std::vector<Index>>(of(body).begin(), of(body).end());
        edit(*list);
        while (lists_.size() <= body) lists_.push_back(nullptr);
        lists_.edit(body) = list;
    }

    Table<std::shared_ptr<const std::vector<Index>>> lists_;  ///< By body. It ends at the last that has had one.
};

}  // namespace strobe::detail
