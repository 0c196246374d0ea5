#pragma once

// `read` copies a value from its C form to its C++ form, and `write` the other way. These are the generic cases.
// generated/converters.hpp adds those of each struct, which are found through the type of the first argument.

#include <strobe/query.hpp>
#include <strobe/shapes.hpp>

#include <array>
#include <bit>
#include <cstring>
#include <functional>
#include <optional>
#include <ranges>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "call.hpp"

namespace strobe::c {

/// Whether the C type has the same bytes as its C++ twin.
template <class C>
inline constexpr bool is_mirror = std::is_arithmetic_v<C> || std::is_same_v<C, void*>;
template <class C, std::size_t N>
inline constexpr bool is_mirror<C[N]> = is_mirror<C>;

/// Gives the class behind each handle. A handle is that object's address.
template <class C>
struct ClassOf;

template <class C>
concept Mirror = is_mirror<C>;
template <class C>
concept Opaque = requires {
    typename ClassOf<std::remove_const_t<C>>::Type;
};
template <class C>
concept ListOfItems = requires(C list) {
    list.items + list.count;
};
template <class C>
concept Maybe = requires(C optional) {
    optional.has_value;
};

/// The C declarations keep track of what is const.
template <Opaque C>
auto* pointer(C* handle) {
    using Plain = std::remove_const_t<C>;
    return reinterpret_cast<typename ClassOf<Plain>::Type*>(const_cast<Plain*>(handle));
}
template <Opaque C>
auto& object(C* handle) {
    return *pointer(handle);
}
template <Opaque C>
C* handle(const typename ClassOf<C>::Type* address) {
    return reinterpret_cast<C*>(const_cast<typename ClassOf<C>::Type*>(address));
}

template <class To, class From>
void copy_bytes(const From& from, To& to) {
    static_assert(sizeof(From) == sizeof(To) && std::is_trivially_copyable_v<From> && std::is_trivially_copyable_v<To>);
    std::memcpy(static_cast<void*>(&to), static_cast<const void*>(&from), sizeof(To));
}

template <class T, Mirror C>
T from_c(const C& from) {
    if constexpr (std::is_same_v<T, C>) {
        return from;
    } else {
        return std::bit_cast<T>(from);
    }
}

inline const char* or_empty(const char* text) {
    return text != nullptr ? text : "";
}

// From C.

template <Mirror C, class T>
void read(Call& /*call*/, const C& from, T& to) {
    copy_bytes(from, to);
}

template <class T>
void read(Call& /*call*/, const char* from, T& to) {
    to = or_empty(from);
}

template <Opaque C, class T>
void read(Call& /*call*/, C* from, T*& to) {
    to = pointer(from);
}

template <Maybe C, class T>
void read(Call& call, const C& from, std::optional<T>& to) {
    if (from.has_value) read(call, from.value, to.emplace());
}

template <class C, class T>
void read_items(Call& call, const C* items, std::size_t count, std::span<const T>& to) {
    if (!call.need_items(items, count)) return;
    if constexpr (Mirror<C>) {
        static_assert(sizeof(C) == sizeof(T));
        to = {reinterpret_cast<const T*>(items), count};
    } else {
        T* converted = call.arena.array<T>(count);
        for (std::size_t i = 0; i < count; ++i) read(call, items[i], converted[i]);
        to = {converted, count};
    }
}

template <class C, class T>
void read_items(Call& call, const C* items, std::size_t count, std::vector<T>& to) {
    if (!call.need_items(static_cast<const void*>(items), count)) return;
    to.resize(count);
    for (std::size_t i = 0; i < count; ++i) read(call, items[i], to[i]);
}

template <ListOfItems C, class T>
void read(Call& call, const C& from, T& to) {
    read_items(call, from.items, from.count, to);
}

template <class T, class C, int D>
void read_shape(Call& call, const C& from, Shape<D>& to) {
    if constexpr (std::is_pointer_v<C>) {
        if (call.need(from, "the shape's handle")) to = object(from);
    } else {
        to = from_c<T>(from);
    }
}

// To C, which starts zeroed.

template <class T, Mirror C>
void write(Arena& /*arena*/, const T& from, C& to) {
    copy_bytes(from, to);
}

template <class T>
void write(Arena& arena, const T& from, const char*& to) {
    if constexpr (std::is_convertible_v<T, std::string_view>) {
        const std::string_view text = from;
        char* copy = arena.array<char>(text.size() + 1);
        text.copy(copy, text.size());
        to = copy;
    } else {
        write(arena, from.string(), to);
    }
}

template <class T, Opaque C>
void write(Arena& /*arena*/, T* from, C*& to) {
    to = handle<std::remove_const_t<C>>(from);
}

template <class T, Maybe C>
void write(Arena& arena, const std::optional<T>& from, C& to) {
    to.has_value = from.has_value();
    if (from) write(arena, *from, to.value);
}

template <class T, ListOfItems C>
void write(Arena& arena, const T& from, C& to) {
    using Item = std::remove_cvref_t<decltype(*to.items)>;
    to.count = from.size();
    if constexpr (Mirror<Item> && std::ranges::borrowed_range<T>) {
        static_assert(sizeof(Item) == sizeof(from[0]));
        to.items = reinterpret_cast<const Item*>(from.data());
        if (arena.borrows()) return;
    }
    Item* items = arena.array<Item>(from.size());
    for (std::size_t i = 0; i < from.size(); ++i) write(arena, from[i], items[i]);
    to.items = items;
}

/// Does nothing for a shape of another kind.
template <class T, class C>
void write_shape(Arena& arena, const T* from, C& to) {
    if (from == nullptr) return;
    if constexpr (std::is_pointer_v<C>) {
        write(arena, &arena.keep(*from), to);
    } else {
        write(arena, *from, to);
    }
}

template <class View, class C>
void store_view(const View& from, C& to) {
    static_assert(sizeof(View) <= sizeof(C) && std::is_trivially_copyable_v<View>);
    std::memcpy(&to, &from, sizeof(View));
}

/// Zeroes give a view of no world, which does nothing.
template <class View, class C>
View stored_view(const C& from) {
    std::array<std::byte, sizeof(View)> bytes{};
    std::memcpy(bytes.data(), &from, sizeof(View));
    return std::bit_cast<View>(bytes);
}

// Callbacks.

template <class C, class T>
C argument_for(Arena& arena, T& value) {
    using Pointee = std::remove_const_t<std::remove_pointer_t<C>>;
    if constexpr (!std::is_pointer_v<C> || std::is_same_v<C, const char*> || std::is_same_v<C, void*>) {
        C converted{};
        write(arena, value, converted);
        return converted;
    } else if constexpr (Opaque<Pointee>) {
        return handle<Pointee>(new T(std::move(value)));
    } else if constexpr (Mirror<Pointee>) {
        static_assert(sizeof(Pointee) == sizeof(T));
        return reinterpret_cast<C>(&value);
    } else {
        static_assert(std::is_const_v<std::remove_pointer_t<C>>, "what the callback writes would be lost");
        Pointee& converted = arena.keep(Pointee{});
        write(arena, value, converted);
        return &converted;
    }
}

template <class Result, class C, class... Parameters, class... Arguments>
Result call_back(C (*function)(void*, Parameters...), void* context, Arguments&... arguments) {
    [[maybe_unused]] Arena arena;
    if constexpr (std::is_void_v<Result>) {
        function(context, argument_for<Parameters>(arena, arguments)...);
    } else {
        return from_c<Result>(function(context, argument_for<Parameters>(arena, arguments)...));
    }
}

template <class C, class Result, class... Parameters>
void read(Call& /*call*/, const C& from, std::function<Result(Parameters...)>& to) {
    if (from.function == nullptr) return;
    to = [from](Parameters... arguments) { return call_back<Result>(from.function, from.context, arguments...); };
}

template <class C>
void read(Call& /*call*/, const C& from, Predicate& to) {
    if (from.function == nullptr) return;
    to = [from](ColliderId collider) { return call_back<bool>(from.function, from.context, collider); };
}

}  // namespace strobe::c
