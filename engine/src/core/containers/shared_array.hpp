#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "core/compiler.hpp"
#include "core/errors/assert.hpp"

namespace strobe::detail {

/// An array of a fixed size whose copies share their items, so that both copying it and setting an item take a time
/// that does not grow with it. The first items stay in one block. Pages that are set lie over them, in a tree of
/// which a change copies one path.
template <class T>
class SharedArray {
public:
    SharedArray() = default;
    explicit SharedArray(std::vector<T> items)
        : original_(std::make_shared<const std::vector<T>>(std::move(items))), items_(*original_) {
        while (page_size << depth_ * branch_bits < size()) ++depth_;
    }

    [[nodiscard]] std::size_t size() const { return items_.size(); }
    [[nodiscard]] bool empty() const { return items_.empty(); }
    const T& operator[](std::size_t i) const { return edits_ ? find(i) : items_[i]; }

    void set(std::size_t i, const T& value) {
        STROBE_ASSERT(i < size());
        const auto edits = std::make_shared<Edits>();
        edits->root = with_item(edits_ ? edits_->root.get() : nullptr, depth_, i, value);
        edits_ = edits;
    }

    [[nodiscard]] std::vector<T> copy() const {
        std::vector<T> all(size());
        for (std::size_t first = 0; first < size(); first += page_size)
            std::copy_n(&(*this)[first], std::min(page_size, size() - first), &all[first]);
        return all;
    }
    /// After an edit, the first call makes a whole copy, which lasts as long as any copy of the array.
    [[nodiscard]] std::span<const T> contiguous() const {
        if (!edits_) return items_;
        const std::lock_guard lock(edits_->mutex);
        if (edits_->merged.empty()) edits_->merged = copy();
        return edits_->merged;
    }

private:
    static constexpr std::size_t page_size = std::bit_floor(512 / sizeof(T));
    static constexpr std::size_t branch_bits = 4;

    using Node = std::shared_ptr<const void>;  ///< A page at height 0, and else a branch. Null where nothing is set.
    using Page = std::array<T, page_size>;
    using Branch = std::array<Node, std::size_t{1} << branch_bits>;

    struct Edits {
        Node root;
        std::mutex mutex;
        std::vector<T> merged;
    };

    static std::size_t slot_of(std::size_t i, std::size_t height) {
        return (i / page_size >> (height - 1) * branch_bits) % std::tuple_size_v<Branch>;
    }

    [[nodiscard]] STROBE_NOINLINE const T& find(std::size_t i) const {
        const void* node = edits_->root.get();
        for (std::size_t height = depth_; height > 0 && node != nullptr; --height)
            node = (*static_cast<const Branch*>(node))[slot_of(i, height)].get();
        return node != nullptr ? (*static_cast<const Page*>(node))[i % page_size] : items_[i];
    }

    Node with_item(const void* node, std::size_t height, std::size_t i, const T& value) const {
        if (height == 0) {
            const std::size_t first = i - i % page_size;
            const auto page = std::make_shared<Page>();
            std::copy_n(&(*this)[first], std::min(page_size, size() - first), page->begin());
            (*page)[i - first] = value;
            return page;
        }
        const auto branch = std::make_shared<Branch>(node != nullptr ? *static_cast<const Branch*>(node) : Branch());
        Node& child = (*branch)[slot_of(i, height)];
        child = with_item(child.get(), height - 1, i, value);
        return branch;
    }

    std::shared_ptr<const std::vector<T>> original_;
    std::span<const T> items_;
    std::shared_ptr<Edits> edits_;
    std::size_t depth_ = 0;
};

}  // namespace strobe::detail
