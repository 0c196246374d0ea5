#include "pipeline/direct/stacks.hpp"

#include <algorithm>

namespace strobe::detail {
namespace {

float buckling_limit(bool was_standing) {
    return tuning::buckling_limit * (was_standing ? tuning::hold_hysteresis : 1);
}

}  // namespace

template <int D>
void Stacks<D>::update(Workers& workers, std::span<const Index> awake_bodies, std::span<const Index> released,
                       float dt) {
    const std::span<const Index> lapsed = deep_piles_.begin(dt);
    if (tables_.coloring.size() > 0) {
        checked_.reset(tables_.bodies.slots.end());
        for (const std::span<const Index> standing : {lapsed, released}) {
            for (const Index body : standing) {
                if (const auto candidate = candidate_for(body, true)) check(*candidate);
            }
        }
        probe(workers, awake_bodies);
    }
    deep_piles_.end();
}

/// A stack takes many steps to start leaning, so a few bodies in each are enough. Golden-ratio offsets visit every run
/// of them often.
template <int D>
void Stacks<D>::probe(Workers& workers, std::span<const Index> awake_bodies) {
    const auto count = static_cast<Index>(awake_bodies.size());
    const Index stride = std::clamp(count / tuning::fewest_probes, 1U, tuning::probe_stride);
    const auto step = static_cast<Index>(tables_.solve_count);
    const auto first = static_cast<Index>(std::uint64_t{step * 0x9E3779B9U} * stride >> 32U);
    candidates_.reset(workers);
    workers.for_blocks(divide_up(count - first, stride), tuning::stack_probes_per_block, [&](const Block& block) {
        candidates_[block].reserve(block.end - block.begin);  // A warm step must not allocate.
        for (Index i = block.begin; i < block.end; ++i) {
            const Index body = awake_bodies[first + i * stride];
            const Index size = loads_.island_size(body);
            if (size <= 2 || (step + i) % (size / (4 * tuning::probe_stride) + 1) != 0) continue;
            if (tables_.bodies.held.contains(body)) continue;
            if (const auto candidate = candidate_for(body, false)) candidates_[block].push_back(*candidate);
        }
    });
    candidates_.for_each([&](const Candidate& candidate) { check(candidate); });
}

template <int D>
auto Stacks<D>::candidate_for(Index body, bool was_standing) const -> std::optional<Candidate> {
    if (!tables_.bodies[body].is_dynamic() || heavy_loads_.is_loaded(body) || checked_.contains(body)) return {};
    const auto [main_pair, load, count] = tables_.pairs.most_loaded(body);
    if (count + tables_.joints.by_body.degree(body) < 2 || main_pair == no_index) return {};
    // A column is known by its shape, before it has sunk far enough to bear its load.
    if (buckling(body, load / loads_.weight_of(body)) < buckling_limit(was_standing) &&
        loads_.has_many_neighbours(body))
        return {};
    return Candidate{body, main_pair, load, was_standing};
}

template <int D>
float Stacks<D>::buckling(Index body, float weights) const {
    const float omega = spring_omega(tuning::contact_hertz_per_rate, tables_.settings.substeps);
    return weights * weights * weights * loads_.gravity() *
           inverse_or_zero(square(omega) * 2 * tables_.bodies[body].inner_radius);
}

template <int D>
void Stacks<D>::check(const Candidate& candidate) {
    const auto [body, main_pair, load, was_standing] = candidate;
    if (checked_.contains(body)) return;
    const Stack stack = trace(body, loads_.normal_from(main_pair, body));
    if (stack.is_pile || stack.layers < tuning::fewest_stack_layers || square(stack.layers) < 2 * members_.size()) {
        if (was_standing || is_steady(stack.axis)) deep_piles_.check_wall(body, main_pair, was_standing);
        return deep_piles_.check_depth(body, load);
    }
    if (!was_standing && !is_standing(stack)) return;

    const float by_height = buckling(
        body, static_cast<float>(stack.layers) * abs(stack.axis.dot(tables_.settings.gravity)) / loads_.gravity());
    const bool is_braced = members_.size() > stack.layers + tuning::most_bodies_abreast;
    // Contacts that are k times as fast make the measure k^2 times less.
    const float speedup = sqrt(by_height / (is_braced ? tuning::tower_buckling_limit : tuning::column_buckling_limit));
    // Bodies side by side share their loads in countless ways, which would be slow to solve directly.
    const bool takes_substeps = (is_braced || stack.is_flanked) && speedup < tuning::greatest_speedup;
    // Its whole island pays for those, so a stack that is already tumbling gets none.
    if (takes_substeps && !tables_.bodies.stiffened.contains(body) && !is_standing(stack)) return;
    if (takes_substeps) deep_piles_.ask(body, speedup);
    const bool is_direct = !takes_substeps && by_height * unevenness() > buckling_limit(was_standing);
    for (const Member& member : members_) {
        checked_.insert(member.body);
        if (is_direct) tables_.bodies.hold_direct(member.body);
    }
}

template <int D>
typename Stacks<D>::Stack Stacks<D>::trace(Index first, const Vector<D>& axis) {
    reached_.reset(tables_.bodies.slots.end());
    reached_.insert(first);
    members_.clear();
    members_.push_back({first, 0});
    Stack stack{.axis = axis};
    for (Index next = 0; next < members_.size() && !stack.is_pile;) {
        stack.widths = {};
        for (const Index layer_end = members_.size(); next < layer_end && !stack.is_pile; ++next) {
            const Member member = members_[next];
            loads_.for_each_contact(member.body, [&](Index pair, Index other) {
                if (!reached_.contains(other) && tables_.bodies[other].is_dynamic()) extend(stack, member, pair, other);
            });
            tables_.joints.by_body.for_each_edge(member.body, [&](Index joint, Index other) {
                if (!reached_.contains(other) && tables_.bodies[other].is_dynamic() && tables_.joints[joint].is_acting)
                    extend_by_joint(stack, member, other);
            });
        }
        for (const Index width : stack.widths) stack.layers += width > 0 ? 1 : 0;
        stack.is_pile = stack.is_pile || std::ranges::max(stack.widths) > tuning::widest_load_path;
    }
    return stack;
}

/// Only flat faces make a stack, though it may stand square to others, and a thing or two may lean on it.
template <int D>
void Stacks<D>::extend(Stack& stack, const Member& from, Index pair, Index other) {
    const float cosine = stack.axis.dot(loads_.normal_from(pair, from.body));
    const bool is_ahead = (from.side == 0 ? abs(cosine) : from.side * cosine) > tuning::followed_cosine;
    const bool is_face = loads_.is_face(pair, from.body);
    if (is_side_contact(cosine)) {
        stack.is_flanked = stack.is_flanked || is_face;
    } else if (!is_ahead || !is_face) {
        const bool is_loaded = tables_.pairs.normal_force(pair) > tuning::resting_share * loads_.weight_of(from.body);
        if (is_level_contact(cosine) ? is_face : is_loaded) stack.add_leaning();
    } else if (checked_.contains(other)) {
        return;
    } else if (heavy_loads_.is_in_loaded_pile(other)) {
        stack.is_pile = true;
    } else {
        add_member(stack, other, cosine);
    }
}

/// A joint along the stack passes the load on as a face does. One across it, in a loose chain, holds the body from the
/// side, so chains that lie on each other are no column.
template <int D>
void Stacks<D>::extend_by_joint(Stack& stack, const Member& from, Index other) {
    const Vector<D> offset = tables_.bodies.frames[other].center - tables_.bodies.frames[from.body].center;
    const float cosine = stack.axis.dot(offset) * inverse_or_zero(length(offset));
    if ((from.side == 0 ? abs(cosine) : from.side * cosine) > tuning::stacked_joint_cosine) {
        if (!checked_.contains(other)) add_member(stack, other, cosine);
    } else if (const Mechanism* chain = mechanisms_.of_body(other); chain != nullptr && chain->is_loose_chain()) {
        stack.add_leaning();
    }
}

template <int D>
void Stacks<D>::add_member(Stack& stack, Index body, float cosine) {
    reached_.insert(body);
    members_.push_back({body, cosine < 0 ? -1.0f : 1.0f});
    ++stack.widths[cosine < 0];
}

/// One that is n times as high as it is wide tips over when it leans by 1 / n.
template <int D>
bool Stacks<D>::is_standing(const Stack& stack) const {
    const Vector<D>& gravity = tables_.settings.gravity;
    const float lean_squared = 1 - square(stack.axis.dot(gravity)) * inverse_or_zero(length_squared(gravity));
    const BodyRecord<D>& first = tables_.bodies[members_[0].body];
    const float aspect = static_cast<float>(stack.layers) * first.inner_radius / first.reach;
    return lean_squared * square(aspect) < 1 && is_steady(stack.axis);
}

template <int D>
bool Stacks<D>::is_steady(const Vector<D>& axis) const {
    float tilt_squared = 0;
    for (const Member& member : members_) {
        const Spin<D>& spin = tables_.bodies.velocities[member.body].angular;
        tilt_squared += length_squared(cross(spin, axis)) / static_cast<float>(members_.size());
    }
    return tilt_squared < square(tuning::standing_spin);
}

template <int D>
float Stacks<D>::unevenness() const {
    float total = 0;
    float lightest = infinity;
    for (const Member& member : members_) {
        total += loads_.mass_of(member.body);
        lightest = min(lightest, loads_.mass_of(member.body));
    }
    return total / (lightest * static_cast<float>(members_.size()));
}

template class Stacks<2>;
template class Stacks<3>;

}  // namespace strobe::detail
