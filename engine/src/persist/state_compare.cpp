#include "persist/state_compare.hpp"

#include <algorithm>
#include <string>

#include "core/errors/text.hpp"
#include "persist/state_fields.hpp"

namespace strobe::detail {
namespace {

struct FieldText {
    const char* name;
    std::string value;
};

/// The archive for one object of one state. It has no fields if it does not exist there.
struct ObjectText {
    BodyId body;
    std::string title;
    std::vector<FieldText> fields;

    template <class... Values>
    void operator()(const char* name, const Values&... values) {
        std::string text;
        const auto append = [&]<class Number>(Number number) {
            if (!text.empty()) text += ", ";
            if constexpr (std::is_floating_point_v<Number>) {
                text += to_text(number);
            } else if constexpr (std::is_enum_v<Number>) {
                text += std::to_string(static_cast<int>(number));
            } else {
                text += std::to_string(number);
            }
        };
        (for_each_number(values, append), ...);
        fields.push_back({name, text.find(',') == std::string::npos ? text : "(" + text + ")"});
    }
    void cached(const char* name, const auto&... values) { (*this)(name, values...); }
    void label(const char* /*name*/, const auto&... /*values*/) const {}
    void derived(const char* /*name*/, const auto&... /*values*/) const {}
};

template <int D>
std::string label_of(const WorldState<D>& state, const char* kind, Index index, Name name) {
    std::string label = std::string(kind) + " " + std::to_string(index);
    return name.is_empty() ? label : label.append(" \"").append(state.names[name]).append("\"");
}

template <int D>
std::string body_label(const WorldState<D>& state, Index body) {
    return label_of(state, "body", body, state.bodies[body].name);
}

template <int D>
ObjectText describe_world(const WorldState<D>& state, Index /*index*/) {
    ObjectText text{{}, "the world", {}};
    visit_settings(state, text);
    return text;
}

template <int D>
ObjectText describe_body(const WorldState<D>& state, Index body) {
    if (body == world_body || !state.bodies.slots.in_use(body)) return {};
    ObjectText text{state.body_id(body), body_label(state, body), {}};
    visit_body(state, body, text);
    return text;
}

template <int D>
ObjectText describe_collider(const WorldState<D>& state, Index collider) {
    if (!state.colliders.slots.in_use(collider)) return {};
    const ColliderRecord<D>& record = state.colliders[collider];
    ObjectText text{state.body_id(record.body),
                    label_of(state, "collider", collider, record.name) + " of " + body_label(state, record.body),
                    {}};
    visit_collider(state, collider, text);
    return text;
}

template <int D>
ObjectText describe_joint(const WorldState<D>& state, Index joint) {
    if (!state.joints.slots.in_use(joint)) return {};
    ObjectText text{
        state.body_id(state.joints[joint].body_b), label_of(state, "joint", joint, state.joints[joint].name), {}};
    visit_joint(state, joint, text);
    return text;
}

template <int D, class Tables>
ObjectText describe_object(const WorldState<D>& state, Index index) {
    const auto& objects = static_cast<const Tables&>(state).objects();
    if (!objects.slots.in_use(index)) return {};
    const Index body = objects[index].body;
    ObjectText text{state.body_id(body), label_of(state, Tables::object_name, index, state.bodies[body].name), {}};
    visit_object(objects, index, text);
    return text;
}

template <int D>
ObjectText describe_contact(const WorldState<D>& state, Index pair) {
    if (!state.pairs.touching.contains(pair)) return {};
    const PairCache<D>& cache = state.pairs.caches[pair];
    ObjectText text{state.body_id(cache.body_b),
                    "the contact of " + body_label(state, cache.body_b) + " with " + body_label(state, cache.body_a),
                    {}};
    visit_contact(state, pair, text);
    return text;
}

template <int D>
ObjectText describe_body_bookkeeping(const WorldState<D>& state, Index body) {
    if (body == world_body || !state.bodies.slots.in_use(body)) return {};
    ObjectText text{state.body_id(body), "the bookkeeping of " + body_label(state, body), {}};
    visit_body_bookkeeping(state, body, text);
    return text;
}

template <int D>
ObjectText describe_world_bookkeeping(const WorldState<D>& state, Index /*index*/) {
    ObjectText text{{}, "the world's bookkeeping", {}};
    visit_world_bookkeeping(state, text);
    return text;
}

void list_differences(const ObjectText& first, const ObjectText& second, std::vector<Difference>& found) {
    const ObjectText& named = first.fields.empty() ? second : first;
    if (first.fields.empty() != second.fields.empty()) {
        found.push_back({named.body, named.title, "existence", first.fields.empty() ? "absent" : "present",
                         second.fields.empty() ? "absent" : "present"});
        return;
    }
    for (std::size_t i = 0; i < std::max(first.fields.size(), second.fields.size()); ++i) {
        const auto value_in = [&](const ObjectText& text) {
            return i < text.fields.size() ? text.fields[i].value : "absent";
        };
        if (value_in(first) == value_in(second)) continue;
        found.push_back({named.body, named.title, (i < first.fields.size() ? first : second).fields[i].name,
                         value_in(first), value_in(second)});
    }
}

}  // namespace

template <int D>
std::vector<Difference> compare_states(const WorldState<D>& first, const WorldState<D>& second, std::size_t most) {
    std::vector<Difference> found;
    const auto compare = [&](Index first_end, Index second_end, ObjectText (*describe)(const WorldState<D>&, Index)) {
        for (Index i = 0; i < std::max(first_end, second_end) && found.size() < most; ++i) {
            list_differences(describe(first, i), describe(second, i), found);
        }
    };
    compare(1, 1, describe_world<D>);
    compare(first.bodies.slots.end(), second.bodies.slots.end(), describe_body<D>);
    compare(first.colliders.slots.end(), second.colliders.slots.end(), describe_collider<D>);
    compare(first.joints.slots.end(), second.joints.slots.end(), describe_joint<D>);
    first.for_each_system([&]<class Tables>(const Tables& tables) {
        compare(tables.objects().slots.end(), static_cast<const Tables&>(second).objects().slots.end(),
                describe_object<D, Tables>);
    });
    compare(first.pairs.indices.end(), second.pairs.indices.end(), describe_contact<D>);
    // It differs after nearly any other difference, and then adds nothing.
    if (found.empty()) compare(first.bodies.slots.end(), second.bodies.slots.end(), describe_body_bookkeeping<D>);
    if (found.empty()) compare(1, 1, describe_world_bookkeeping<D>);
    found.resize(std::min(found.size(), most));
    return found;
}

template std::vector<Difference> compare_states(const WorldState<2>&, const WorldState<2>&, std::size_t);
template std::vector<Difference> compare_states(const WorldState<3>&, const WorldState<3>&, std::size_t);

}  // namespace strobe::detail
