#include "changes.hpp"

#include "why/namesakes.hpp"
#include "why/report.hpp"

namespace strobe::diagnostics {
namespace {

using Kind = Change::Kind;

constexpr std::size_t most_suspects_tested = 3;

bool is_creation(std::string_view call) {
    return call.starts_with("World::create_");
}

void add_changes_for(std::vector<Change>& changes, const Suspect& suspect) {
    const bool is_edit = suspect.effect == Effect::Edits;
    const std::string who =
        bodies_text(suspect.name, suspect.body, is_edit && suspect.body_count > 1 ? 0 : suspect.body_count);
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
    if (suspect.effect == Effect::Substeps)
        add(Kind::ResetSubsteps, joined("with the world's substeps for ", who), false);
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

std::vector<Change> changes_for(const Diagnosis& diagnosis, const std::optional<StepStats>& usual) {
    std::vector<Change> changes;
    if (diagnosis.cause == Cause::Queries) {
        const std::string words = diagnosis.tag.empty()
                                      ? "without the queries"
                                      : joined("without the queries tagged ", detail::quoted_name(diagnosis.tag));
        changes.push_back({.kind = Kind::OmitQueries, .words = words, .pattern = diagnosis.tag});
    }
    if (!diagnosis.call.empty()) add_change_for_call(changes, diagnosis.call, usual);
    for (std::size_t index = 0; index < std::min(diagnosis.suspects.size(), most_suspects_tested); ++index)
        add_changes_for(changes, diagnosis.suspects[index]);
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

template bool apply_change(Change&, World2&, const ReplayedCall&);
template bool apply_change(Change&, World3&, const ReplayedCall&);

}  // namespace strobe::diagnostics
