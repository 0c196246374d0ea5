#include "solver/hub_blocks.hpp"

#include <algorithm>

namespace strobe::detail {
namespace {

/// The sum of the moments of inertia, from their inverse. It is infinite if an axis is locked.
template <int N>
float moment_sum(const Symmetric<N>& inverse_inertia) {
    const float scale = 1 / inverse_inertia.trace();
    if constexpr (N == 1) {
        return scale;
    } else {
        // The trace of an inverse is the sum of the principal minors over the determinant.
        const Symmetric<3> a = inverse_inertia * scale;
        const auto column = [&](int j) { return Vector3(a(0, j), a(1, j), a(2, j)); };
        const Vector3 first_minors = cross(column(1), column(2));
        const float minors = first_minors[0] + cross(column(2), column(0))[1] + cross(column(0), column(1))[2];
        const float determinant = column(0).dot(first_minors);
        return determinant > 1e-6f ? scale * minors / determinant : infinity;
    }
}

/// A bound on the hub's part of K over the partner's, for any constraint between two bodies whose centres are d apart.
/// An impulse P with the moment t about the partner's centre has the moment t + d x P about the hub's. With w an
/// inverse mass and i an inverse moment, the two parts are at most w_h |P|^2 + i_h |t + d x P|^2 and at least w_p |P|^2
/// + i_p |t|^2. By the Cauchy-Schwarz inequality, their ratio is at most (w_h + i_h d^2) / w_p + i_h / i_p.
template <int D>
float hub_share(const SolverArrays<D>& arrays, Index hub, Index partner) {
    const InverseMass<D>& heavy = arrays.inverse_mass_of(hub);
    const InverseMass<D>& light = arrays.inverse_mass_of(partner);
    const float turning = heavy.angular.trace();
    const float distance_squared = length_squared(arrays.frame_of(partner).center - arrays.frame_of(hub).center);
    return (heavy.greatest_linear() + turning * distance_squared) / light.linear.minCoeff() +
           (turning > 0 ? turning * moment_sum(light.angular) : 0);
}

/// Whether a contact bounces, or is hit. A block's overshoot would then leave as energy before any pass took it back.
template <int D>
bool is_impact(const Constraint& contact, const SolverArrays<D>& arrays, const Tolerances& tolerances) {
    const PatchGeometry<D>& patch = arrays.patches[contact.index].geometry;
    const Rotor<D>& rotation = arrays.frame_of(contact.body_a).rotation;
    const Vector<D> closing = arrays.velocity_of(contact.body_a).at(rotation * patch.arm_a).linear -
                              arrays.velocity_of(contact.body_b).at(rotation * patch.arm_b).linear;
    return patch.restitution > 0 || closing.dot(rotation * patch.normal) > tolerances.blow_speed;
}

}  // namespace

template <int D>
std::optional<HubLink> as_hub_link(Index kind, const Constraint& constraint, const SolverArrays<D>& arrays,
                                   const Tolerances& tolerances) {
    HubLink link{constraint.body_a, constraint.body_b, 0};
    if (arrays.inverse_mass_of(link.partner).greatest_linear() < arrays.inverse_mass_of(link.hub).greatest_linear())
        std::swap(link.hub, link.partner);
    // Other threads read an immovable body, so it must not be written.
    const InverseMass<D>& of_hub = arrays.inverse_mass_of(link.hub);
    if (of_hub.greatest_linear() + of_hub.angular.trace() == 0) return std::nullopt;
    link.share = hub_share(arrays, link.hub, link.partner);
    if (!(link.share <= tuning::hub_share_of_constraint)) return std::nullopt;
    return kind < contact_kind_count && is_impact(constraint, arrays, tolerances) ? std::nullopt : std::optional(link);
}

template <int D>
HubBlocks<D>::HubBlocks(const Kernels<D>& kernels, Memory& memory)
    : kernels_(kernels),
      blocks_(memory),
      memberships_(memory),
      chosen_blocks_(memory),
      rest_(memory),
      lines_(memory),
      links_(memory),
      partners_(memory),
      copies_(memory) {}

template <int D>
void HubBlocks<D>::take_from(std::span<ConstraintList> lists, const Substep<D>& step) {
    blocks_.clear();
    if (lists.empty()) return;
    chosen_blocks_.clear();
    for (const ConstraintList& list : lists) {
        for (const Constraint& constraint : list.items())
            chosen_blocks_.push_back(choose_block(list.kind, constraint, step));
        for (const Constraint& constraint : list.items())
            memberships_[constraint.body_a] = memberships_[constraint.body_b] = {};
    }
    lay_out();

    rest_.clear();
    rest_.reserve(chosen_blocks_.size());
    const Index* chosen = chosen_blocks_.data();
    for (ConstraintList& list : lists) {
        const Index first = rest_.size();
        for (const Constraint& constraint : list.items()) {
            const Index block = *chosen++;
            block == no_index ? rest_.push_back(constraint) : add_to_block(blocks_[block], constraint, step.row_of);
        }
        list.constraints = rest_.data() + first;
        list.count = rest_.size() - first;
    }
}

template <int D>
Index HubBlocks<D>::choose_block(Index kind, const Constraint& constraint, const Substep<D>& step) {
    memberships_.grow_to(std::max(constraint.body_a, constraint.body_b) + 1, {});
    const std::optional<HubLink> link = as_hub_link<D>(kind, constraint, step, step.tolerances);
    if (!link) return no_index;
    const auto [hub, partner, share] = *link;

    Index& block = memberships_[hub].as_hub;
    if (block == no_index || blocks_[block].share + share > tuning::hub_share_of_block) {
        block = blocks_.size();
        blocks_.push_back({kind, step.row_of[hub]});
    }
    // A partner is light, so it may be in a block only once. One that is on several hubs must keep to their order.
    Index& last = memberships_[partner].as_partner;
    if (last != no_index && last >= block) return no_index;
    blocks_[block].share += share;
    ++blocks_[block].count;
    return last = block;
}

/// Leaves each block's count at zero, for `add_to_block`.
template <int D>
void HubBlocks<D>::lay_out() {
    Index link_count = 0;
    Index line_count = 0;
    for (Block& block : blocks_) {
        block.first = std::exchange(link_count, link_count + block.count);
        block.first_line = line_count;
        line_count +=
            lines_for(std::exchange(block.count, 0), kernels_.width, kernels_.of_kind(block.kind).batch_bytes);
    }
    most_constraints_ = std::max(most_constraints_, chosen_blocks_.size());
    most_lines_ = std::max(most_lines_, line_count);
    lines_.resize_for_overwrite(line_count);
    links_.resize_for_overwrite(link_count);
    partners_.resize_for_overwrite(link_count);
    copies_.resize(2 * link_count);
}

template <int D>
void HubBlocks<D>::add_to_block(Block& block, const Constraint& constraint, const Renumbering& row_of) {
    const Index link = block.first + block.count++;
    const bool is_hub_a = row_of[constraint.body_a] == block.hub;
    links_[link] = {constraint.index, 2 * link + (is_hub_a ? 0 : 1), 2 * link + (is_hub_a ? 1 : 0)};
    partners_[link] = row_of[is_hub_a ? constraint.body_b : constraint.body_a];
}

template <int D>
void HubBlocks<D>::reserve_like(const HubBlocks& other) {
    most_constraints_ = std::max(most_constraints_, other.most_constraints_);
    most_lines_ = std::max(most_lines_, other.most_lines_);
    [&](auto&... lists) { (lists.reserve(most_constraints_), ...); }(blocks_, chosen_blocks_, rest_, links_, partners_);
    lines_.reserve(most_lines_);
    copies_.reserve(2 * most_constraints_);
    memberships_.grow_to(other.memberships_.size(), {});
}

template <int D>
void HubBlocks<D>::run_blocks(ConstraintPass<D> pass, const Substep<D>& step) {
    using Passes = ConstraintKernels<D>;
    if (pass == &Passes::bounce) return;  // Nothing in a block is bouncy.
    Substep<D> on_copies = step;
    copies_.redirect(on_copies);

    for (const Block& block : blocks_) {
        const Kernel<D, Constraint> kernel = kernels_.of_kind(block.kind).*pass;
        const auto refresh = [&](auto* copies, const auto* originals) {
            for_each_copy(block, [=](Index row, Index slot) { copy_row(copies[slot], originals[row]); });
        };
        const bool moves_bodies = pass != &Passes::prepare && pass != &Passes::store;
        if (pass == &Passes::prepare)
            for_each_copy(block, [&](Index row, Index slot) { copies_.copy_in(step, row, slot); });
        if (pass == &Passes::relax) refresh(on_copies.travels, step.travels);
        if (pass == &Passes::relax && block.kind >= contact_kind_count) refresh(on_copies.frames, step.frames);
        if (moves_bodies) refresh(on_copies.velocities, step.velocities);
        kernel(on_copies, {links_.data() + block.first, block.count, kernels_.width,
                           reinterpret_cast<std::byte*>(lines_.data() + block.first_line)});
        if (moves_bodies) copy_out_velocities(block, step.velocities);
    }
}

template <int D>
template <class Copy>
void HubBlocks<D>::for_each_copy(const Block& block, const Copy& copy) const {
    const Index hub = block.hub;
    Index slot = 2 * block.first;
    for (const Index partner : std::span(partners_.data() + block.first, block.count)) {
        copy(hub, slot++);
        copy(partner, slot++);
    }
}

template <int D>
void HubBlocks<D>::copy_out_velocities(const Block& block, Motion<D>* by_row) const {
    const Motion<D> before = by_row[block.hub];
    Motion<D> change = Motion<D>::zero();
    const Motion<D>* copy = copies_.velocities.data() + 2 * block.first;
    for (const Index partner : std::span(partners_.data() + block.first, block.count)) {
        change = change + (*copy++ - before);
        copy_row(by_row[partner], *copy++);
    }
    by_row[block.hub] = before + change;
}

template std::optional<HubLink> as_hub_link(Index, const Constraint&, const SolverArrays<2>&, const Tolerances&);
template std::optional<HubLink> as_hub_link(Index, const Constraint&, const SolverArrays<3>&, const Tolerances&);
template class HubBlocks<2>;
template class HubBlocks<3>;

}  // namespace strobe::detail
