#include "solver/direct/clusters.hpp"

#include <algorithm>

#include "core/containers/sort.hpp"

namespace strobe::detail {

template <int D>
Clusters<D>::Clusters(Memory& memory)
    : ends_(memory),
      members_(memory),
      clusters_(memory),
      bodies_(memory),
      row_bodies_(memory),
      block_rows_(memory),
      columns_(memory),
      blocks_(memory),
      links_(memory),
      joints_(memory),
      contacts_(memory),
      rows_(memory),
      trial_rows_(memory),
      specs_(memory),
      jacobians_(memory),
      first_wanted_(memory),
      wanted_(memory) {}

template <int D>
void Clusters<D>::clear() {
    const auto clear_all = [](auto&... arrays) { (arrays.clear(), ...); };
    clear_all(ends_, members_, clusters_, bodies_, columns_, links_, joints_, contacts_);
}

template <int D>
std::span<const typename Clusters<D>::Member> Clusters<D>::members_of(Index cluster) const {
    return {members_.data() + start_of(cluster).member, members_.data() + ends_[cluster].member};
}

template <int D>
void Clusters<D>::lay_out(const SolverArrays<D>& arrays) {
    if (ends_.empty()) return;
    row_bodies_.resize_for_overwrite(bodies_.size());
    block_rows_.resize_for_overwrite(bodies_.size());
    count_rows(arrays);
    for (Index cluster = 0; cluster < ends_.size(); ++cluster) find_blocks(cluster);
    blocks_.resize_for_overwrite(columns_.size());

    // No array grows from here on, so the clusters may point into them.
    Index first_row = 0;
    Index first_jacobian = 0;
    Index first_block = 0;
    for (Index cluster = 0; cluster < ends_.size(); ++cluster) bind(cluster, first_row, first_jacobian, first_block);
}

template <int D>
void Clusters<D>::count_rows(const SolverArrays<D>& arrays) {
    Index row_count = 0;
    Index jacobian_count = 0;
    Index joint_count = 0;
    for (const Member& member : members_) {
        Link link{};
        for (const Index body : member.bodies) {
            if (body != no_index) link.bodies[link.body_count++] = body;
        }
        if (member.kind < contact_kind_count) {
            link.row_count = ContactRows<D>::count_rows(arrays.patches[member.constraint.index]);
            link.load_count = arrays.patches[member.constraint.index].point_count;
        } else {
            link.row_count = JointRows<D>::count_rows(joint_kind_of<D>(member.kind), member.constraint.index, arrays);
            ++joint_count;
        }
        row_count += link.row_count;
        jacobian_count += link.row_count * link.body_count;
        links_.push_back(link);
    }
    rows_.resize_for_overwrite(row_count);
    trial_rows_.resize_for_overwrite(row_count);
    specs_.resize_for_overwrite(row_count);
    jacobians_.resize_for_overwrite(jacobian_count);
    joints_.reserve(joint_count);
    contacts_.reserve(members_.size() - joint_count);
}

/// The symbolic factorisation. Eliminating a body couples all of its later neighbours. It is enough to add them to the
/// row of the first such neighbour, which is the body's parent in the elimination tree.
template <int D>
void Clusters<D>::find_blocks(Index cluster) {
    const End start = start_of(cluster);
    const Index size = ends_[cluster].body - start.body;
    first_wanted_.clear();
    first_wanted_.grow_to(size, no_index);
    wanted_.clear();
    const auto want = [&](Index row, Index column) {
        if (row < column) wanted_.push_back({column, std::exchange(first_wanted_[row], wanted_.size())});
    };
    for (Index member = start.member; member < ends_[cluster].member; ++member) {
        const std::span bodies = std::span(links_[member].bodies).first(links_[member].body_count);
        for (const Index row : bodies) std::ranges::for_each(bodies, [&](Index column) { want(row, column); });
    }

    const Index base = columns_.size();
    for (Index row = 0; row < size; ++row) {
        const Index first = columns_.size();
        for (Index at = first_wanted_[row]; at != no_index; at = wanted_[at].next)
            columns_.push_back(wanted_[at].column);
        sort_items(std::span(columns_.begin() + first, columns_.end()));
        columns_.resize_for_overwrite(
            static_cast<Index>(std::unique(columns_.begin() + first, columns_.end()) - columns_.begin()));
        for (Index block = first + 1; block < columns_.size(); ++block) want(columns_[first], columns_[block]);
        block_rows_[start.body + row].first = first - base;
        block_rows_[start.body + row].end = columns_.size() - base;
    }
}

template <int D>
void Clusters<D>::bind(Index cluster, Index& first_row, Index& first_jacobian, Index& first_block) {
    const End start = start_of(cluster);
    const End end = ends_[cluster];
    const auto part = [](auto& array, Index first, Index count) { return std::span(array.data() + first, count); };
    const Index first_joint = joints_.size();
    const Index first_contact = contacts_.size();
    const auto body_at = [&](Index body) { return body == no_index ? nullptr : &bodies_[start.body + body]; };

    Index row_count = 0;
    Index jacobian_count = 0;
    for (Index i = start.member; i < end.member; ++i) {
        Link& link = links_[i];
        link.first_row = std::exchange(row_count, row_count + link.row_count);
        link.first_jacobian = std::exchange(jacobian_count, jacobian_count + link.row_count * link.body_count);
        const LinkRows<D> rows{
            part(rows_, first_row + link.first_row, link.row_count),
            part(specs_, first_row + link.first_row, link.row_count),
            part(jacobians_, first_jacobian + link.first_jacobian, link.row_count * link.body_count)};
        const auto& [kind, constraint, numbers] = members_[i];
        std::array<ClusterBody<D>*, max_link_bodies> bodies{};
        std::ranges::transform(numbers, bodies.begin(), body_at);
        if (kind < contact_kind_count) {
            contacts_.emplace_back(constraint, bodies[0], bodies[1], rows);
        } else {
            joints_.emplace_back(joint_kind_of<D>(kind), constraint, bodies, rows);
        }
    }

    const Index body_count = end.body - start.body;
    const Index block_count = block_rows_[end.body - 1].end;
    Cluster<D>& made = clusters_.emplace_back();
    made.solver.bodies = part(row_bodies_, start.body, body_count);
    made.solver.links = part(links_, start.member, end.member - start.member);
    made.solver.jacobians = part(jacobians_, first_jacobian, jacobian_count);
    made.solver.matrix = {part(block_rows_, start.body, body_count), part(columns_, first_block, block_count),
                          part(blocks_, first_block, block_count)};
    made.bodies = part(bodies_, start.body, body_count);
    made.joints = part(joints_, first_joint, joints_.size() - first_joint);
    made.contacts = part(contacts_, first_contact, contacts_.size() - first_contact);
    made.rows = part(rows_, first_row, row_count);
    made.trial_rows = part(trial_rows_, first_row, row_count);
    made.specs = part(specs_, first_row, row_count);
    made.has_border = end.has_border;
    first_row += row_count;
    first_jacobian += jacobian_count;
    first_block += block_count;
}

template class Clusters<2>;
template class Clusters<3>;

}  // namespace strobe::detail
