#include "core/float_mode.hpp"

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#elif defined(_M_ARM64) && !defined(__clang__)
#include <intrin.h>
#endif

namespace strobe::detail {
namespace {

#if defined(__x86_64__) || defined(_M_X64)
constexpr std::uint64_t engine_mode = 0x1F80;  // MXCSR: all traps masked
constexpr std::uint64_t status_bits = 0x3F;

std::uint64_t read_mode() {
    return _mm_getcsr();
}
void write_mode(std::uint64_t mode) {
    _mm_setcsr(static_cast<unsigned>(mode));
}
#elif defined(__aarch64__) || defined(_M_ARM64)
constexpr std::uint64_t engine_mode = 0;  // FPCR
constexpr std::uint64_t status_bits = 0;

#if defined(_M_ARM64) && !defined(__clang__)
std::uint64_t read_mode() {
    return static_cast<std::uint64_t>(_ReadStatusReg(ARM64_FPCR));
}
void write_mode(std::uint64_t mode) {
    _WriteStatusReg(ARM64_FPCR, static_cast<__int64>(mode));
}
#else
std::uint64_t read_mode() {
    std::uint64_t mode = 0;
    asm volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}
void write_mode(std::uint64_t mode) {
    // Without the clobber, GCC moves a call that only computes across this.
    asm volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}
#endif
#elif defined(__wasm__)
// It has one mode, which is the engine's.
constexpr std::uint64_t engine_mode = 0;
constexpr std::uint64_t status_bits = 0;

std::uint64_t read_mode() {
    return engine_mode;
}
void write_mode(std::uint64_t /*mode*/) {}
#else
#error "Strobe runs on x86-64, AArch64 and WebAssembly"
#endif

bool is_engine_mode(std::uint64_t mode) {
    return (mode & ~status_bits) == engine_mode;
}

}  // namespace

FloatMode::FloatMode() : saved_(read_mode()) {
    if (!is_engine_mode(saved_)) write_mode(engine_mode | (saved_ & status_bits));
}

FloatMode::~FloatMode() {
    if (!is_engine_mode(saved_)) write_mode(saved_);
}

}  // namespace strobe::detail
