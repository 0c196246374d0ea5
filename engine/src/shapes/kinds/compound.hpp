#pragma once

#include <optional>

#include "shapes/kinds/composite.hpp"

namespace strobe::detail {

template <int D>
struct CompoundData : CompositeData<D> {
    std::vector<CompoundPart<D>> given;  ///< They keep alive what `parts` point to.
    std::vector<ConvexPart<D>> parts;
    std::vector<std::uint8_t> material_indices;
    bool is_mass_given = false;  ///< It is not the sum of the parts'.
    LevelTree<D> tree;           ///< A leaf is one part.
};

template <int D>
struct CompoundShape : StoredComposite<D, Compound<D>, CompoundData<D>, ShapeKind::Compound> {
    static CompoundShape of(const Geometry<D>& geometry) {
        return {{static_cast<const CompoundData<D>*>(geometry.composite())}};
    }

    void for_each_part(const Aabb<D>& box, PartVisitor<D> visit) const {
        this->data->tree.query(box, [&](Index leaf) { visit(this->data->parts[leaf]); });
    }
    void sweep_parts(const Aabb<D>& box, const Vector<D>& translation, const float& limit, PartVisitor<D> visit) const {
        const float rounding = 5e-7f * (reach_of(box, Vector<D>::Zero()) + this->core_reach(Vector<D>::Zero()));
        this->data->tree.sweep(box.grown(rounding), translation, limit,
                               [&](Index leaf) { visit(this->data->parts[leaf]); });
    }
    void for_each_neighbor(const ConvexPart<D>& part, const Aabb<D>& box, PartVisitor<D> visit) const {
        for_each_part(box, [&](const ConvexPart<D>& other) {
            if (other.numbers.first != part.numbers.first) visit(other);
        });
    }
};

}  // namespace strobe::detail
