#include "persist/state_hash.hpp"

#include "core/hasher.hpp"
#include "persist/state_fields.hpp"

namespace strobe::detail {

template <int D>
std::uint64_t hash_of(const WorldState<D>& state) {
    Hasher hasher;
    const auto add = [&](auto number) { hasher.add(number); };
    const NumberArchive<decltype(add)> archive{add};

    visit_settings(state, archive);
    state.for_each_body([&](Index body) {
        visit_body(state, body, archive);
        state.for_each_collider(body, [&](Index collider) { visit_collider(state, collider, archive); });
        visit_body_bookkeeping(state, body, archive);
    });
    state.for_each_joint([&](Index joint) { visit_joint(state, joint, archive); });
    state.for_each_system([&](const auto& tables) {
        tables.objects().slots.for_each([&](Index index) { visit_object(tables.objects(), index, archive); });
    });
    state.pairs.touching.for_each([&](Index pair) { visit_contact(state, pair, archive); });
    visit_world_bookkeeping(state, archive);
    return hasher.value();
}

template std::uint64_t hash_of(const WorldState<2>&);
template std::uint64_t hash_of(const WorldState<3>&);

}  // namespace strobe::detail
