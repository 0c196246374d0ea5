#pragma once

#include <array>
#include <cstring>
#include <string_view>

#include "core/containers/table.hpp"

namespace strobe::detail {

struct Name {
    Index block = no_index;  ///< None for the empty name.

    [[nodiscard]] bool is_empty() const { return block == no_index; }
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
    [[nodiscard]] std::string_view operator[](Name name) const {
        if (name.is_empty()) return "";
        return {text_.data() + name.block + sizeof(Index), header_of(name.block)};
    }

private:
    /// A block starts with its text's length, or if it is free with the next free one.
    [[nodiscard]] Index header_of(Index block) const {
        Index header = 0;
        std::memcpy(&header, &text_[block], sizeof header);
        return header;
    }
    void set_header(Index block, Index header) { std::memcpy(&text_.edit(block), &header, sizeof header); }

    Table<char> text_;
    std::array<Index, 18> first_free_;  ///< By the logarithm of the size.
};

}  // namespace strobe::detail
