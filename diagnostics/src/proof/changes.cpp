#include "changes.hpp"

#include "why/namesakes.hpp"
#include "why/report.hpp"

#include <algorithm>

namespace strobe::diagnostics {
namespace {

using Kind = Change::Kind;

constexpr std::size_t most_suspects_tested = 3;

template <int D>
std::string words_for(const Suspect& suspect, const World<D>& world) {
    if (suspect.effect == Effect::Edits && suspect.body_count > 1)
        return joined(is_creation(suspect.call) ? "the new " : "", bodies_text(suspect.name, suspect.body, 0));
    const auto is_suspected = [&](RagdollId id) {
        const auto bones = world.ragdoll(id).bodies();
        return !bones.empty() && std::ranges::count(suspect.bodies, bones.front()) > 0;
    };
    const std::int64_t ragdolls = suspect.body_count > 1 ? std::ranges::count_if(world.ragdolls(), is_suspected) : 0;
    return ragdolls > 0 ? detail::count_text(ragdolls, "ragdoll", "ragdolls")
                        : bodies_text(suspect.name, suspect.body, suspect.body_count);
}

/// An island takes the most substeps that any of its bodies asks for, so the cure must reach them all.
template <int D>
Change substeps_cure(const Suspect& suspect, std::string who, const World<D>& world) {
    std::set<BodyId> bodies(suspect.bodies.begin(), suspect.bodies.end());
    std::vector<BodyId> others;
    const BodyId island = world.contains(suspect.body) ? world.island_of(suspect.body) : BodyId{};
    for (const BodyId id : world.bodies()) {
        if (world.body(id).substeps() > world.substeps() && world.island_of(id) == island && bodies.insert(id).second)
            others.push_back(id);
    }
    if (others.size() == 1) who += joined(" and ", detail::body_text(world.body(others[0]).name(), others[0]));
    if (others.size() > 1) who += joined(" and ", detail::count_text(std::ssize(others)), " more in its island");
    return {Kind::ResetSubsteps,
            joined("with ", who, " at ", detail::count_text(world.substeps(), "substep", "substeps")), suspect.body,
            std::move(bodies)};
}

template <int D>
void add_changes_for(std::vector<Change>& changes, const Suspect& suspect, const World<D>& world) {
    const std::string who = words_for(suspect, world);
    const bool is_of_sleep = suspect.effect == Effect::Woke || suspect.effect == Effect::KeepsAwake;
    const auto add = [&](Kind kind, std::string words, bool starts_early) {
        changes.push_back({kind,
                           std::move(words),
                           suspect.body,
                           {suspect.bodies.begin(), suspect.bodies.end()},
                           suspect.call,
                           pattern_of(suspect.name),
                           starts_early});
    };
    if (suspect.effect == Effect::CannotSleep)
        return add(Kind::AllowSleep, joined("with can_sleep on for ", who), true);
    if (suspect.call.empty() || is_creation(suspect.call)) {
        add(Kind::Remove, joined("without ", who), is_of_sleep);
    } else {
        // Ids are reused, so a destruction that is left out long before would misdirect later calls.
        add(Kind::OmitCalls, joined("without ", suspect.call, " for ", who),
            is_of_sleep && suspect.call != "World::destroy");
    }
    if (suspect.effect == Effect::Substeps) changes.push_back(substeps_cure(suspect, who, world));
}

void add_change_for_call(std::vector<Change>& changes, const std::string& call, const std::optional<StepStats>& usual) {
    if (call == "World::set_substeps") {
        const int fewer = usual ? static_cast<int>(usual->solver.substep_count) : WorldDef<3>{}.substeps;
        changes.push_back({.kind = Kind::ResetSubsteps,
                           .words = joined("with ", detail::count_text(fewer, "substep", "substeps")),
                           .world_substeps = fewer});
    } else if (call == "World::set_sleeping") {
        changes.push_back({.kind = Kind::AllowSleep, .words = "with sleeping on", .starts_early = true});
    } else if (call != "World::step") {
        changes.push_back(
            {.kind = Kind::OmitCalls, .words = joined("without ", call), .call = call, .starts_early = true});
    }
}

template <int D>
void cure_before_step(const Change& change, World<D>& world) {
    if (change.kind == Kind::ResetSubsteps && change.world_substeps > 0) world.set_substeps(change.world_substeps);
    if (change.kind == Kind::AllowSleep && change.bodies.empty()) world.set_sleeping(true);
    for (const BodyId id : change.bodies) {
        if (!world.contains(id)) continue;
        const Body<D> body = world.body(id);
        if (change.kind == Kind::Remove) body.set_enabled(false);
        if (change.kind == Kind::ResetSubsteps && body.substeps() != 0) body.set_substeps(0);
        if (change.kind == Kind::AllowSleep) body.set_can_sleep(true);
    }
}

}  // namespace

template <int D>
std::vector<Change> changes_for(const Diagnosis& diagnosis, const std::optional<StepStats>& usual,
                                const World<D>& world) {
    std::vector<Change> changes;
    if (diagnosis.cause == Cause::Queries) {
        const std::string words = diagnosis.tag.empty()
                                      ? "without the queries"
                                      : joined("without the queries tagged ", detail::quoted_name(diagnosis.tag));
        changes.push_back({.kind = Kind::OmitQueries, .words = words, .pattern = diagnosis.tag});
    }
    if (!diagnosis.call.empty()) add_change_for_call(changes, diagnosis.call, usual);
    for (std::size_t index = 0; index < std::min(diagnosis.suspects.size(), most_suspects_tested); ++index)
        add_changes_for(changes, diagnosis.suspects[index], world);
    return changes;
}

template <int D>
bool apply_change(Change& change, World<D>& world, const ReplayedCall& call) {
    if (call.call == "World::step") {
        world.set_profile_level(ProfileLevel::Off);
        cure_before_step(change, world);
    }
    world.set_profile_level(ProfileLevel::Stages);
    const auto is_alike = [&] { return pattern_of(call.name) == change.pattern; };
    switch (change.kind) {
        case Kind::OmitQueries: return call.call != "query" || (!change.pattern.empty() && call.name != change.pattern);
        case Kind::OmitCalls: return call.call != change.call || !is_alike();
        case Kind::AllowSleep:
            return change.bodies.empty() ? call.call != "World::set_sleeping"
                                         : call.call != "Body::set_can_sleep" || !change.bodies.contains(call.body);
        case Kind::ResetSubsteps: return true;
        case Kind::Remove: break;
    }
    if (is_creation(call.call) && is_alike() && call.body && is_creation(change.call)) change.bodies.insert(call.body);
    const bool is_removed = change.bodies.contains(call.body) || change.bodies.contains(call.other_body);
    if (!is_creation(call.call) && call.call != "World::destroy") return !is_removed;
    if (is_removed || (!call.body && is_alike())) world.set_profile_level(ProfileLevel::Off);
    return true;
}

template std::vector<Change> changes_for(const Diagnosis&, const std::optional<StepStats>&, const World2&);
template std::vector<Change> changes_for(const Diagnosis&, const std::optional<StepStats>&, const World3&);
template bool apply_change(Change&, World2&, const ReplayedCall&);
template bool apply_change(Change&, World3&, const ReplayedCall&);

}  // namespace strobe::diagnostics
