#pragma once

#include <array>
#include <string_view>

#include "core/containers/table.hpp"

namespace strobe::detail {

struct Name {
    Index start = 0;
    Index length = 0;
};

/// The text of every object's name, in one flat table. Blocks are powers of two, and each size has a free list.
class Names {
public:
    static constexpr Index max_length = 1U << 16U;

    explicit Names(Memory& memory);

    /// `text` may be a view of another name.
    Name add(std::string_view text);
    void remove(Name name);
    void replace(Name& name, std::string_view text);
    [[nodiscard]] std::string_view operator[](Name name) const { return {text_.data() + name.start, name.length}; }

private:
    Table<char> text_;
    /// By the logarithm of the size. A free block starts with the next one's start.
    std::array<Index, 17> first_free_;
};

}  // namespace strobe::detail
