#pragma once

#include "core/containers/array.hpp"
#include "solver/direct/cluster.hpp"

namespace strobe::detail {

/// Lays out a step's clusters in shared arrays, and works out which blocks the factoring of each will fill in.
template <int D>
class Clusters {
public:
    /// A constraint of a cluster. Its bodies are numbered within the cluster, and an immovable one is `no_index`.
    struct Member {
        Index kind;
        Constraint constraint;
        std::array<Index, max_link_bodies> bodies;  ///< a, b and then a gear's carriers, none of them twice.
    };

    explicit Clusters(Memory& memory);

    void clear();
    /// Bodies are eliminated in the order that they are added, so the leaves of a tree should come first.
    void add_body(const ClusterBody<D>& body) { bodies_.push_back(body); }
    /// A cluster's joints come before its contacts.
    void add_constraint(const Member& member) { members_.push_back(member); }
    /// Makes a cluster of everything that was added since the previous call.
    void end_cluster(bool has_border) { ends_.push_back({bodies_.size(), members_.size(), has_border}); }
    /// Call this after the last `end_cluster`.
    void lay_out(const SolverArrays<D>& arrays);

    [[nodiscard]] std::span<Cluster<D>> all() { return clusters_; }
    [[nodiscard]] std::span<const Member> members_of(Index cluster) const;

private:
    struct End {
        Index body;
        Index member;
        bool has_border;
    };
    /// An element of a linked list of columns.
    struct Column {
        Index column;
        Index next;
    };

    void count_rows(const SolverArrays<D>& arrays);
    void find_blocks(Index cluster);
    void bind(Index cluster, Index& first_row, Index& first_jacobian, Index& first_block);
    [[nodiscard]] End start_of(Index cluster) const { return cluster == 0 ? End{} : ends_[cluster - 1]; }

    Array<End> ends_;
    Array<Member> members_;
    Array<Cluster<D>> clusters_;

    Array<ClusterBody<D>> bodies_;
    Array<RowBody<D>> row_bodies_;
    Array<BlockRow<freedoms<D>>> block_rows_;
    Array<Index> columns_;
    Array<Square<freedoms<D>>> blocks_;
    Array<Link> links_;
    Array<JointRows<D>> joints_;
    Array<ContactRows<D>> contacts_;
    Array<Row> rows_;
    Array<Row> trial_rows_;
    Array<RowSpec> specs_;
    Array<Freedoms<D>> jacobians_;

    Array<Index> first_wanted_;  ///< By body, into `wanted_`.
    Array<Column> wanted_;
};

}  // namespace strobe::detail
