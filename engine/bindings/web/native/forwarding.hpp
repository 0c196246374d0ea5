#pragma once

// What the generated glue of the WebAssembly module is written with.

#include <cstdint>
#include <type_traits>

#include "converters.hpp"

/// Calls the JavaScript function that `context` stands for. A struct is passed as its address.
extern "C" __attribute__((import_module("strobe"), import_name("callback"))) double strobe_web_callback(
    void* context, int member, double a, double b, double c);

namespace strobe::c {

template <class T>
double as_number(const T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
        return static_cast<double>(value);
    } else if constexpr (std::is_pointer_v<T>) {
        return static_cast<double>(reinterpret_cast<std::uintptr_t>(value));
    } else {
        return as_number(&value);
    }
}

template <int Member, class Result, class... Parameters>
Result forward(void* context, Parameters... arguments) {
    const std::array<double, 3> numbers{as_number(arguments)...};
    return static_cast<Result>(strobe_web_callback(context, Member, numbers[0], numbers[1], numbers[2]));
}

/// A function of the given type, which passes its arguments on to JavaScript.
template <int Member, class Result, class... Parameters>
void* forwarder(Result (* /*type*/)(void*, Parameters...)) {
    return reinterpret_cast<void*>(&forward<Member, Result, Parameters...>);
}

/// The size lets JavaScript check that it has laid the struct out as the compiler has.
template <class C, class T>
const void* defaults_for(std::size_t* size) {
    *size = sizeof(C);
    return block<C>(T{});
}

}  // namespace strobe::c
