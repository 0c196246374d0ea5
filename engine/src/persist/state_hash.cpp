#include "persist/state_hash.hpp"

#include <bit>

#include "persist/state_fields.hpp"

namespace strobe::detail {

template <int D>
std::uint64_t hash_of(const WorldState<D>& state) {
    std::uint64_t hash = 1;
    const auto add_number = [&]<class Number>(Number number) {
        std::uint64_t bits = 0;
        if constexpr (std::is_same_v<Number, float>) {
            bits = std::bit_cast<std::uint32_t>(number);
        } else {
            bits = static_cast<std::uint64_t>(number);
        }
        // Each step is a bijection, so states that differ in one number never collide.
        hash = (hash ^ bits) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 29U;
    };
    const auto add = [&](const char* /*name*/, const auto&... values) { (for_each_number(values, add_number), ...); };

    visit_settings(state, add);
    state.for_each_body([&](Index body) {
        visit_body(state, body, add);
        state.for_each_collider(body, [&](Index collider) { visit_collider(state, collider, add); });
    });
    state.for_each_joint([&](Index joint) { visit_joint(state, joint, add); });
    state.characters.slots.for_each([&](Index character) { visit_character(state, character, add); });
    state.pairs.touching.for_each([&](Index pair) { visit_contact(state, pair, add); });
    return hash;
}

template std::uint64_t hash_of(const WorldState<2>&);
template std::uint64_t hash_of(const WorldState<3>&);

}  // namespace strobe::detail
