#include "surfaces.hpp"

#include <map>
#include <set>

namespace strobe::gltf::detail {
namespace {

/// Where two differ, glTF prefers the average, then the minimum, then the maximum. It is silent on a material
/// without a rule, but its samples need the average, and any stated rule must outrank that.
Mix mix_of(const Field& field) {
    const std::map<std::string, Mix> rules{{"", Mix::Average},
                                           {"average", Mix::OverridingAverage},
                                           {"minimum", Mix::OverridingMinimum},
                                           {"maximum", Mix::Maximum},
                                           {"multiply", Mix::Product}};
    if (!rules.contains(field.text())) field.fail("must be average, minimum, maximum or multiply");
    return rules.at(field.text());
}

Material3 material_of(const Field& field, std::size_t index) {
    return {.friction = field["dynamicFriction"].number(0.6f),
            .restitution = std::min(field["restitution"].number(), 1.0f),
            .friction_mix = mix_of(field["frictionCombine"]),
            .restitution_mix = mix_of(field["restitutionCombine"]),
            .id = static_cast<std::uint32_t>(index + 1),
            .static_friction = field["staticFriction"].number(0.6f)};
}

using Systems = std::set<std::string>;

Systems systems_in(const Field& list) {
    Systems systems;
    for (const Field& name : list.items()) systems.insert(name.text());
    return systems;
}

/// Each set of systems that something is in gets a category of its own. The first is that of no system, which is also
/// the engine's default, and which every filter admits.
std::vector<Filter> filters_of(const Field& list) {
    std::map<Systems, std::uint64_t> categories{{{}, 1}};
    for (const Field& filter : list.items()) {
        const Systems own = systems_in(filter["collisionSystems"]);
        if (categories.contains(own)) continue;
        if (categories.size() == 64) filter.fail("takes the file over 63 different sets of collisionSystems");
        categories.emplace(own, std::uint64_t{1} << categories.size());
    }
    std::vector<Filter> filters;
    for (const Field& filter : list.items()) {
        const Systems admitted = systems_in(filter["collideWithSystems"]);
        const Systems refused = systems_in(filter["notCollideWithSystems"]);
        Filter& own = filters.emplace_back(Filter{.category = categories.at(systems_in(filter["collisionSystems"]))});
        for (const auto& [systems, category] : categories) {
            // The draft's text asks for all of the systems, but files from Blender's layers rely on any one.
            const bool is_admitted =
                !filter["collideWithSystems"] || std::ranges::find_first_of(systems, admitted) != systems.end();
            if (!systems.empty() && (!is_admitted || std::ranges::includes(refused, systems))) own.mask &= ~category;
        }
    }
    return filters;
}

}  // namespace

Surfaces::Surfaces(const Document& document) : filters_(filters_of(document.physics("collisionFilters"))) {
    for (const Field& field : document.physics("physicsMaterials").items())
        materials_.push_back(material_of(field, materials_.size()));
}

void Surfaces::apply(const Field& collider, ColliderDef3& def) const {
    if (const Field index = collider["physicsMaterial"])
        def.material = materials_[index.index(materials_.size(), "physics material")];
    if (const Field index = collider["collisionFilter"])
        def.filter = filters_[index.index(filters_.size(), "collision filter")];
}

}  // namespace strobe::gltf::detail
