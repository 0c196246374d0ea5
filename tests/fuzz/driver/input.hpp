#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace strobe::fuzz {

/// Turns bytes into choices and numbers. Once they are spent it reads zeros.
///
/// C++ does not order a call's arguments, so at most one of them may draw from it. Braces do order theirs.
/// With STROBE_FUZZ_TRACE in the environment, it prints what is drawn.
class Input {
public:
    /// The first byte decides how often a value is hostile.
    explicit Input(std::span<const std::uint8_t> bytes);

    [[nodiscard]] bool is_spent() const { return bytes_.empty(); }
    /// Whether every value is ordinary, and every id live where there is one to give.
    [[nodiscard]] bool is_tame() const { return hostility_ == 0; }

    std::uint8_t byte();
    std::uint64_t bits();
    /// `count` is at most 65,536.
    std::size_t below(std::size_t count);
    bool flag() { return one_in(2); }
    bool one_in(std::size_t count) { return below(count) == count - 1; }
    /// Whether the next value is to be hostile.
    bool turns_hostile();

    /// From `low` to `high` in 240 steps, so that values coincide and a range about zero can give zero.
    float ordinary(float low, float high);
    /// These are in their range unless they turn hostile.
    float number(float low, float high);
    int integer(int low, int high);
    template <class Enum>
    Enum one_up_to(Enum last) {
        return static_cast<Enum>(static_cast<std::uint8_t>(integer(0, static_cast<int>(last))));
    }

    /// Calls one of `choices`.
    template <class... Choices>
    void pick(const char* topic, const Choices&... choices) {
        const std::size_t chosen = below(sizeof...(choices));
        trace(topic, static_cast<double>(chosen));
        std::size_t number = 0;
        ((number++ == chosen ? static_cast<void>(choices()) : void()), ...);
    }

private:
    float hostile_number(bool is_signed);
    void trace(const char* topic, double value) const;

    std::span<const std::uint8_t> bytes_;
    int hostility_ = 0;           ///< Out of 256.
    bool spares_checks_ = false;  ///< Whether hostile numbers are mostly ones that the engine accepts.
    bool is_traced_;
};

}  // namespace strobe::fuzz
