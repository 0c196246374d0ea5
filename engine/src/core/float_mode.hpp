#pragma once

#include <cstdint>

#include "core/compiler.hpp"

namespace strobe::detail {

/// While it lives, the thread rounds to nearest, keeps subnormals and traps nothing, whatever the game chose. That is
/// the only mode of WebAssembly, and x86 and ARM disagree about which results to flush.
class FloatMode {
public:
    FloatMode();
    ~FloatMode();
    FloatMode(const FloatMode&) = delete;
    FloatMode& operator=(const FloatMode&) = delete;

private:
    std::uint64_t saved_;
};

template <class Function>
STROBE_NOINLINE auto call_out_of_line(const Function& function) {
    return function();
}

/// Returns `compute()`. For arithmetic that only fills registers, which a compiler may move past a `FloatMode`.
template <class Function>
auto in_engine_mode(const Function& compute) {
    const FloatMode mode;
    return call_out_of_line(compute);
}

}  // namespace strobe::detail
