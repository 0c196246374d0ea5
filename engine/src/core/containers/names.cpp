#include "core/containers/names.hpp"

#include <bit>
#include <cstring>
#include <functional>

namespace strobe::detail {
namespace {

Index block_size(Index length) {
    return std::bit_ceil(std::max(length, Index{8}));
}
std::size_t size_class(Index length) {
    return static_cast<std::size_t>(std::countr_zero(block_size(length)));
}

}  // namespace

Names::Names(Memory& memory) : text_(memory) {
    first_free_.fill(no_index);
}

Name Names::add(std::string_view text) {
    if (text.empty()) return {};
    // Growing moves the table, so a view into it is kept as an offset.
    const bool is_inside = std::less_equal<>()(text_.begin(), text.data()) && std::less<>()(text.data(), text_.end());
    const std::ptrdiff_t offset = is_inside ? text.data() - text_.begin() : 0;

    Name name{.length = static_cast<Index>(text.size())};
    Index& first_free = first_free_[size_class(name.length)];
    if (first_free == no_index) {
        name.start = text_.size();
        text_.put(name.start + block_size(name.length) - 1, 0);
    } else {
        name.start = first_free;
        std::memcpy(&first_free, &text_[name.start], sizeof first_free);
    }
    const char* source = is_inside ? text_.begin() + offset : text.data();
    for (Index i = 0; i < name.length; ++i) text_.edit(name.start + i) = source[i];
    return name;
}

void Names::remove(Name name) {
    if (name.length == 0) return;
    Index& first_free = first_free_[size_class(name.length)];
    std::memcpy(&text_.edit(name.start), &first_free, sizeof first_free);
    first_free = name.start;
}

void Names::replace(Name& name, std::string_view text) {
    remove(std::exchange(name, add(text)));
}

}  // namespace strobe::detail
