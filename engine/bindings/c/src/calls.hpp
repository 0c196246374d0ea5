#pragma once

// The ways in which a generated function takes its arguments and gives its result.

#include <strobe/diagnostics.hpp>
#include <strobe/gltf.hpp>
#include <strobe/strobe.hpp>

#include "convert.hpp"
#include "extras.hpp"

namespace strobe::c {

template <class T, class C>
T defaulted(Call& call, const C* from) {
    T value{};
    if (from != nullptr) read(call, *from, value);
    return value;
}

template <class T, class C>
T required(Call& call, const C* from) {
    call.need(from);
    return defaulted<T>(call, from);
}

template <class T, class C>
std::optional<T> nullable(Call& call, const C* from) {
    if (from == nullptr) return std::nullopt;
    return defaulted<T>(call, from);
}

template <class List, class C>
List list(Call& call, const C* items, std::size_t count) {
    List value;
    read_items(call, items, count, value);
    return value;
}

/// Where the engine writes what `write_back` then puts in `items`.
template <class T, class C>
std::span<T> room(Call& call, C* items, std::size_t count) {
    if (!call.need_items(items, count)) return {};
    if constexpr (Mirror<C>) {
        static_assert(sizeof(C) == sizeof(T));
        return {reinterpret_cast<T*>(items), count};
    } else {
        return {call.arena.array<T>(count), count};
    }
}

template <class C, class T>
C to_c(const T& value) {
    Arena arena;
    C result{};
    write(arena, value, result);
    return result;
}

template <class T, class C>
void write_back(std::span<T> from, C* items) {
    if constexpr (!Mirror<C>) {
        for (std::size_t i = 0; i < from.size(); ++i) items[i] = to_c<C>(from[i]);
    }
}

template <class T, class C>
Output<T> output_to(Call& call, const C& to) {
    if (to.function == nullptr) {
        const std::span<T> items = room<T>(call, to.items, to.capacity);
        static_assert(Mirror<std::remove_pointer_t<decltype(to.items)>>);
        return items;
    }
    return call.arena.keep([to](const T& item) { return call_back<bool>(to.function, to.context, item); });
}

/// A result for `strobe_free`.
template <class C, class T>
C* block(const T& value) {
    auto* result = static_cast<C*>(new_block(sizeof(C)));
    write(arena_of(result), value, *result);
    return result;
}
template <class C, class T>
C* block(const T* value) {
    return value != nullptr ? block<C>(*value) : nullptr;
}
template <class C, class T>
C* block(const std::optional<T>& value) {
    return value ? block<C>(*value) : nullptr;
}

inline char* text_block(std::string_view text) {
    auto* result = static_cast<char*>(new_block(text.size() + 1));
    text.copy(result, text.size());
    return result;
}

template <class C>
C* owned(typename ClassOf<C>::Type value) {
    return handle<C>(new typename ClassOf<C>::Type(std::move(value)));
}
template <class C>
C* owned(std::unique_ptr<typename ClassOf<C>::Type> value) {
    return handle<C>(value.release());
}

template <class C>
C* borrowed(const typename ClassOf<C>::Type* value) {
    return handle<C>(value);
}
template <class C>
C* borrowed(const typename ClassOf<C>::Type& value) {
    return handle<C>(&value);
}

/// Its strings last for good.
template <class C, class T>
C defaults() {
    if constexpr (Mirror<C>) {
        return to_c<C>(T{});
    } else {
        static const C* const kept = block<C>(T{});
        return *kept;
    }
}

}  // namespace strobe::c
