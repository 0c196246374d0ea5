#pragma once

// The members of a plain struct, in order, without its listing them. So none can be left out of a recording.

#include <cstddef>
#include <type_traits>
#include <utility>

namespace strobe::detail {

struct AnyMember {
    template <class Member>
    operator Member() const;
};

/// The most initialisers that the struct takes.
template <class Struct, class... Initialisers>
constexpr std::size_t count_members() {
    if constexpr (requires { Struct{Initialisers{}..., AnyMember{}}; }) {
        return count_members<Struct, Initialisers..., AnyMember>();
    } else {
        return sizeof...(Initialisers);
    }
}

/// Calls `use(members...)`.
template <class Struct, class Use>
void with_members(Struct& value, const Use& use) {  // NOLINT(readability-function-cognitive-complexity)
    constexpr std::size_t count = count_members<std::remove_const_t<Struct>>();
    static_assert(count >= 1 && count <= 18);
#define STROBE_UNPACK(n, ...)        \
    if constexpr (count == (n)) {    \
        auto& [__VA_ARGS__] = value; \
        use(__VA_ARGS__);            \
    }
    STROBE_UNPACK(1, a)
    STROBE_UNPACK(2, a, b)
    STROBE_UNPACK(3, a, b, c)
    STROBE_UNPACK(4, a, b, c, d)
    STROBE_UNPACK(5, a, b, c, d, e)
    STROBE_UNPACK(6, a, b, c, d, e, f)
    STROBE_UNPACK(7, a, b, c, d, e, f, g)
    STROBE_UNPACK(8, a, b, c, d, e, f, g, h)
    STROBE_UNPACK(9, a, b, c, d, e, f, g, h, i)
    STROBE_UNPACK(10, a, b, c, d, e, f, g, h, i, j)
    STROBE_UNPACK(11, a, b, c, d, e, f, g, h, i, j, k)
    STROBE_UNPACK(12, a, b, c, d, e, f, g, h, i, j, k, l)
    STROBE_UNPACK(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
    STROBE_UNPACK(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
    STROBE_UNPACK(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
    STROBE_UNPACK(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
    STROBE_UNPACK(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
    STROBE_UNPACK(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
#undef STROBE_UNPACK
}

}  // namespace strobe::detail
