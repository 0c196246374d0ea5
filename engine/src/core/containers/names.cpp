#include "core/containers/names.hpp"

#include <bit>
#include <functional>

namespace strobe::detail {
namespace {

Index block_size(Index length) {
    return std::bit_ceil(length + Index{sizeof(Index)});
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

    const auto length = static_cast<Index>(text.size());
    Index& first_free = first_free_[size_class(length)];
    const Index block = first_free != no_index ? first_free : text_.size();
    if (first_free == no_index) {
        text_.put(block + block_size(length) - 1, 0);
    } else {
        first_free = header_of(block);
    }
    set_header(block, length);
    const char* source = is_inside ? text_.begin() + offset : text.data();
    for (Index i = 0; i < length; ++i) text_.edit(block + Index{sizeof(Index)} + i) = source[i];
    return {block};
}

void Names::remove(Name name) {
    if (name.is_empty()) return;
    set_header(name.block, std::exchange(first_free_[size_class(header_of(name.block))], name.block));
}

void Names::replace(Name& name, std::string_view text) {
    remove(std::exchange(name, add(text)));
}

}  // namespace strobe::detail
