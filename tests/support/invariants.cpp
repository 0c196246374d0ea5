#include "support/invariants.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "simulation/simulation.hpp"
#include "state/proxy_box.hpp"

namespace strobe::test {
namespace {

using namespace detail;

template <int D>
class Validator {
public:
    explicit Validator(const State<D>& state) : state_(state), bodies_(state.bodies), pairs_(state.pairs) {}

    std::string run() {
        check_bodies();
        check_layers();
        check_pairs();
        check_pairs_are_complete();
        check_colors();
        check_islands();
        check_fluids();
        return fault_;
    }

private:
    void require(bool holds, const char* rule, Index subject = no_index) {
        if (holds || !fault_.empty()) return;
        fault_ = std::string("Broken: ") + rule + (subject == no_index ? "" : " (" + std::to_string(subject) + ")");
    }
    [[nodiscard]] bool is_awake(Index body) const { return bodies_.awake.contains(body); }

    void check_bodies() {
        Index collider_count = 0;
        Index awake_count = 0;
        Index target_count = 0;
        std::array<std::int64_t, 3> count_by_type{};
        state_.for_each_body([&](Index body) {
            const BodyRecord<D>& record = bodies_[body];
            ++count_by_type[static_cast<std::size_t>(record.type)];
            if (is_awake(body)) ++awake_count;
            require(record.can_move() || !is_awake(body), "only a body that can move is awake", body);
            require(is_awake(body) || !record.enabled || !bodies_.is_moving(body), "a sleeper is still", body);
            require((bodies_.dynamics[body].deferred_edits > 0) == bodies_.deferred.contains(body),
                    "deferred edits are listed", body);
            check_solver_aids(body);
            for (const Index other : state_.exclusions.of(body)) {
                require(bodies_.slots.in_use(other) && state_.exclusions.contains(other, body),
                        "bodies pass through each other both ways", body);
            }
            if (bodies_.dynamics[body].target != no_index) {
                ++target_count;
                require(is_awake(body) && bodies_.targets[bodies_.dynamics[body].target].body == body,
                        "a target has its body", body);
            }
            Index previous = no_index;
            const Index count_before = collider_count;
            state_.for_each_collider(body, [&](Index collider) {
                require(state_.colliders[collider].body == body &&
                            (previous == no_index || state_.colliders[collider].previous == previous),
                        "a collider is linked to its body", collider);
                previous = collider;
                ++collider_count;
                if (record.enabled) proxies_.push_back(collider);
            });
            require(previous == no_index || state_.colliders[record.first_collider].previous == previous,
                    "a body knows its last collider", body);
            require(record.collider_count == collider_count - count_before, "a body counts its colliders", body);
        });
        require(awake_count == bodies_.awake.count(), "every awake body exists");
        require(target_count == bodies_.targets.size(), "every target belongs to a body");
        require(collider_count == state_.colliders.slots.count(), "every collider has a body");
        require(count_by_type == bodies_.count_by_type, "bodies are counted by type");
    }

    void check_solver_aids(Index body) {
        const BodyRecord<D>& record = bodies_[body];
        const BodyDynamics<D>& dynamics = bodies_.dynamics[body];
        const bool is_linked = pairs_.by_body.degree(body) > 0 || state_.joints.by_body.degree(body) > 0;
        require(bodies_.solver_rows.has_own_row(body) == (record.type != BodyType::Static || is_linked),
                "a static body has a row for the solver just while it has a pair or a joint", body);
        require(record.is_dynamic() || bodies_.inverse_masses[body].greatest_linear() == 0,
                "only a dynamic body has a mass for the solver", body);
        require((dynamics.hold_time > 0) == bodies_.held.contains(body), "a held body has a time", body);
        require((dynamics.scaled_mass > 0) == bodies_.scaled.contains(body), "a scaled body has a scaled mass", body);
        require((dynamics.speedup > 0) == bodies_.stiffened.contains(body), "a stiffened body has a speedup", body);
        require((dynamics.axial_share > 0) == bodies_.slender.contains(body), "a slender body is listed", body);
        const bool is_aided = dynamics.hold_time > 0 || dynamics.scaled_mass > 0 || dynamics.speedup > 0;
        require(!is_aided || (record.is_dynamic() && record.enabled), "only a solved body is aided", body);
        require(!record.is_dynamic() || bodies_.drives[body].gravity_scale == dynamics.gravity_scale,
                "no scaling outlasts the solve", body);
    }

    void check_layers() {
        const BroadPhase<D>& broad_phase = state_.broad_phase;
        Index kinematic_level_count = 0;
        for (const Index collider : proxies_) {
            const ColliderRecord<D>& record = state_.colliders[collider];
            const Aabb<D>& box = broad_phase.boxes()[collider];
            require(box.contains(contact_box(record, state_.settings.tolerances)), "a box holds its shape", collider);

            const Layer resting = bodies_[record.body].can_move() ? Layer::Asleep : Layer::Static;
            int found = 0;
            broad_phase.tree(is_awake(record.body) ? Layer::Awake : resting).query(box, [&](Index item) {
                if (item == collider) ++found;
            });
            require(found == 1, "a collider is in its body's layer", collider);
            if (bodies_[record.body].type == BodyType::Kinematic && is_level(record.geometry)) ++kinematic_level_count;
        }
        require(kinematic_level_count == state_.colliders.kinematic_levels.count(), "kinematic levels are listed");
        std::size_t size = 0;
        for (const Layer layer : {Layer::Static, Layer::Asleep, Layer::Awake}) size += broad_phase.tree(layer).size();
        require(size == proxies_.size(), "the trees hold only enabled colliders");
    }

    void check_pairs() {
        Index active_count = 0;
        Index touching_count = 0;
        Index pair_count = 0;
        Index patch_count = 0;
        state_.for_each_body([&](Index body) {
            pairs_.by_body.for_each_edge(body, [&](Index pair, Index other) {
                const PairCache<D>& cache = pairs_.caches[pair];
                if (cache.body_b != body) return;
                require(cache.body_a == other && state_.colliders[cache.collider_a].body == other &&
                            state_.colliders[cache.collider_b].body == body,
                        "a pair is listed under its colliders' bodies", pair);
                const bool is_sensor = state_.colliders[cache.collider_a].is_sensor;
                require(is_sensor || bodies_[body].is_dynamic(), "body b is dynamic", pair);
                require(bodies_[body].enabled && bodies_[other].enabled, "a pair's bodies are enabled", pair);
                require(state_.may_collide(cache.collider_a, cache.collider_b), "a pair may collide", pair);
                require(!pairs_.records[pair].is_at_seam || pairs_.may_be_at_seam[body] != 0,
                        "a body knows of its seams", pair);
                require(paired_.insert(std::minmax(cache.collider_a, cache.collider_b)).second, "a pair is unique",
                        pair);
                require(pairs_.find(other, body, cache.collider_a, cache.collider_b) == pair, "a pair can be found",
                        pair);

                const bool is_active = pairs_.active.contains(pair);
                require(is_active == (is_awake(body) || is_awake(other) || pairs_.visiting.contains(pair)),
                        "a pair is active when it has an awake body or is visiting", pair);
                const bool is_touching = pairs_.touching.contains(pair);
                require(is_touching == (pairs_.records[pair].is_met && !is_sensor),
                        "a pair that has met touches or senses", pair);
                require(is_touching == (pairs_.records[pair].first_patch != no_index), "a touching pair has patches",
                        pair);
                require(
                    !pairs_.watched.contains(pair) || (is_touching && is_awake(body) && bodies_[other].is_dynamic()),
                    "a watched pair is an awake contact between dynamic bodies", pair);
                pairs_.for_each_patch(pair, [&](Index patch) {
                    require(pairs_.patch_links[patch].pair == pair, "a patch knows its pair", pair);
                    ++patch_count;
                });
                ++pair_count;
                if (is_active) ++active_count;
                if (is_touching) ++touching_count;
            });
        });
        require(pair_count == pairs_.indices.count(), "every pair is listed");
        require(patch_count == pairs_.patch_indices.count(), "every patch is listed");
        require(active_count == pairs_.active.count(), "every active pair exists");
        require(touching_count == pairs_.touching.count(), "every touching pair exists");
    }

    void check_pairs_are_complete() {
        const BroadPhase<D>& broad_phase = state_.broad_phase;
        for (const Index a : proxies_) {
            for (const Index b : proxies_) {
                if (a >= b || broad_phase.has_moved(a) || broad_phase.has_moved(b)) continue;
                const bool is_due = broad_phase.boxes()[a].overlaps(broad_phase.boxes()[b]) && state_.may_collide(a, b);
                require(is_due == paired_.contains({a, b}), "colliders are paired when their boxes overlap", a);
            }
        }
    }

    void check_colors() {
        std::set<std::array<Index, 4>> colored;
        for (Index color = 0; color < Coloring::color_count; ++color) {
            std::set<Index> moved;
            state_.coloring.for_each_list(color, [&](Index kind, std::span<const Constraint> list) {
                for (const auto& [index, body_a, body_b] : list) {
                    for (const Index body : {body_a, body_b}) {
                        if (!bodies_[body].is_dynamic()) continue;
                        require(is_awake(body), "a coloured constraint is awake", body);
                        require(color == Coloring::overflow || moved.insert(body).second, "a colour moves a body once",
                                body);
                    }

                    require(colored.insert({kind, index, body_a, body_b}).second, "a constraint has one colour", index);
                }
            });
        }
        pairs_.touching.for_each([&](Index pair) {
            const PairCache<D>& cache = pairs_.caches[pair];
            if (!is_awake(cache.body_b)) return;
            pairs_.for_each_patch(pair, [&](Index patch) {
                const Index kind = contact_kind(pairs_.patches[patch].point_count, !bodies_[cache.body_a].is_dynamic());
                require(colored.erase({kind, patch, cache.body_a, cache.body_b}) == 1,
                        "an awake contact is coloured under its kind", pair);
            });
        });
        Index at_risk_count = 0;
        state_.for_each_joint([&](Index joint) {
            const JointRecord<D>& record = state_.joints[joint];
            const auto is_live = [&](Index body) { return bodies_[body].is_dynamic() && is_awake(body); };
            const BodyRecord<D>& a = bodies_[record.body_a];
            const BodyRecord<D>& b = bodies_[record.body_b];
            require(bodies_.slots.in_use(record.body_a) && bodies_.slots.in_use(record.body_b),
                    "a joint has its bodies", joint);
            const bool has_carriers = record.kind != JointKind::Gear || check_gear(joint);
            require(record.is_acting == (has_carriers && a.enabled && b.enabled && (a.is_dynamic() || b.is_dynamic())),
                    "a joint acts when it can", joint);
            require(!state_.joints.shares_axes(joint) || state_.joints.kernel_kind(joint) == pin_kind,
                    "only pins share their axes", joint);
            if (!record.is_acting || !(is_live(record.body_a) || is_live(record.body_b))) return;
            require(colored.erase({state_.joints.kernel_kind(joint), joint, record.body_a, record.body_b}) == 1,
                    "an awake joint is coloured", joint);
            require(record.is_breakable() == state_.joints.at_risk.contains(joint), "a weak joint is at risk", joint);
            if (record.is_breakable()) ++at_risk_count;
        });
        require(at_risk_count == state_.joints.at_risk.count(), "only awake joints are at risk");
        require(colored.empty(), "only awake constraints are coloured");
    }

    /// Returns whether all the bodies of its two joints are enabled.
    bool check_gear(Index gear) {
        bool are_enabled = true;
        require(state_.joints.gears.contains(gear), "a gear is listed", gear);
        for (const GearedJoint& geared : state_.joints.machine_of(gear).geared) {
            const JointRecord<D>& joint = state_.joints[geared.joint];
            require(state_.joints.slots.in_use(geared.joint) && geared.bodies == std::array{joint.body_a, joint.body_b},
                    "a gear has its joints and their bodies", gear);
            are_enabled = are_enabled && bodies_[joint.body_a].enabled && bodies_[joint.body_b].enabled;
        }
        return are_enabled;
    }

    void check_fluids() {
        state_.colliders.fluids.colliders.for_each([&](Index collider) {
            require(state_.colliders.slots.in_use(collider) && state_.colliders[collider].is_sensor,
                    "a fluid is a sensor", collider);
        });
    }

    void check_islands() {
        const Islands& islands = state_.islands;
        std::set<Index> seen;
        Index unlisted = 0;
        state_.for_each_body([&](Index body) {
            if (!bodies_[body].can_move()) return;
            const Index island = islands.island_of(body);
            require(islands.awake().contains(island) == is_awake(body), "an island sleeps as one", body);
            require(bodies_[body].is_dynamic() || islands.size(island) == 1, "a kinematic body is alone", body);
            for_each_link(body, [&](Index other) {
                require(islands.island_of(other) == island, "linked bodies share an island", body);
            });
            ++unlisted;
            if (!seen.insert(island).second) return;

            islands.for_each_body(island, [&](Index member) {
                require(islands.island_of(member) == island, "an island lists its own bodies", member);
                --unlisted;
            });
            const bool is_frayed = islands.marked_for_split().contains(island);
            require(is_frayed || count_connected(body) == islands.size(island), "a whole island is connected", body);
            require(!is_frayed || is_awake(body), "a marked_for_split island is awake", body);
        });
        require(unlisted == 0 && seen.size() == islands.count(), "the islands hold each moving body once");
    }

    template <class Visit>
    void for_each_link(Index body, const Visit& visit) const {
        if (!bodies_[body].is_dynamic()) return;
        pairs_.by_body.for_each_edge(body, [&](Index pair, Index other) {
            if (pairs_.touching.contains(pair) && bodies_[other].is_dynamic()) visit(other);
        });
        state_.joints.by_body.for_each_edge(body, [&](Index joint, Index other) {
            if (state_.joints[joint].is_acting && bodies_[other].is_dynamic()) visit(other);
        });
    }

    [[nodiscard]] std::size_t count_connected(Index seed) const {
        std::set<Index> reached{seed};
        for (std::vector<Index> open{seed}; !open.empty();) {
            const Index body = open.back();
            open.pop_back();
            for_each_link(body, [&](Index other) {
                if (reached.insert(other).second) open.push_back(other);
            });
        }
        return reached.size();
    }

    const State<D>& state_;
    const Bodies<D>& bodies_;
    const Pairs<D>& pairs_;
    std::vector<Index> proxies_;
    std::set<std::pair<Index, Index>> paired_;
    std::string fault_;
};

/// Whether a character, its body and its collider tell the same story.
template <int D>
const char* broken_rule_of(const World<D>& world, const ConstCharacter<D>& character) {
    if (!world.contains(character.body()) || !world.contains(character.collider())) return "a character has its parts";
    const ConstBody<D> body = world.body(character.body());
    const ConstCollider<D> collider = world.collider(character.collider());
    if (body.character() != character.id() || collider.body() != body.id()) return "a character owns its parts";
    if (body.type() != BodyType::Kinematic) return "a character's body is kinematic";
    if (body.position() != character.position()) return "a character's body is at its feet";
    if (length(body.rotation() * strobe::Vec<D>{0, 1} - character.up()) > 1e-3f) return "a character's y axis is up";
    if (collider.is_sensor() || collider.one_way()) return "a character is solid";

    const strobe::Shape<D> shape = collider.shape();
    const auto* capsule = shape.template get_if<strobe::Capsule<D>>();
    if (capsule == nullptr || capsule->radius != character.radius()) return "a character is a capsule of its radius";
    const float height = length(capsule->b - capsule->a) + 2 * capsule->radius;
    if (std::abs(height - character.height()) > 1e-4f * height) return "a character's capsule has its height";

    const std::optional<CharacterContact<D>> ground = character.ground();
    if (ground && !world.contains(ground->collider)) return "a character's ground exists";
    if (ground && world.collider(ground->collider).body() != ground->body) return "a character's ground has its body";
    return nullptr;
}

}  // namespace

template <int D>
std::string broken_invariant(const World<D>& world) {
    for (const CharacterId id : world.characters()) {
        if (const char* rule = broken_rule_of(world, world.character(id)))
            return std::string("Broken: ") + rule + " (" + std::to_string(id.index) + ")";
    }
    for (const VehicleId id : world.vehicles()) {
        if (!world.contains(world.vehicle(id).body())) return "Broken: a vehicle has its chassis";
    }
    for (const RagdollId id : world.ragdolls()) {
        if (!world.contains(world.ragdoll(id).bodies().front())) return "Broken: a ragdoll has its root";
    }
    return Validator<D>(Simulation<D>::of(world)->state).run();
}

template std::string broken_invariant(const World<2>&);
template std::string broken_invariant(const World<3>&);

}  // namespace strobe::test
