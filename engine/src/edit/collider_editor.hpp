#pragma once

#include "state/state.hpp"
#include "topology/contact_rules.hpp"

namespace strobe::detail {

/// The edits to colliders that involve more than their own records. Arguments have been checked.
template <int D>
class ColliderEditor {
public:
    explicit ColliderEditor(State<D>& state) : state_(state) {}

    Index create(Index body, const Shape<D>& shape, const ColliderDef<D>& def);
    void destroy(Index collider);
    void reshape(Index collider, const Shape<D>& shape, const Transform<D>& local_pose);
    /// `shape` differs from the present one only within `region`, which is in the collider's frame.
    void edit_region(Index collider, const Shape<D>& shape, const Aabb<D>& region);
    void set_filter(Index collider, const Filter& filter, const ContactRules<D>& rules);
    void set_sensor(Index collider, bool sensor);
    void set_fluid(Index collider, const std::optional<Fluid<D>>& fluid);
    /// The part of `set_fluid` that loading needs.
    void add_fluid_rows(Index collider, const Fluid<D>& fluid);
    void set_density(Index collider, float density);
    /// Has the next step collide its pairs afresh.
    void recheck_pairs(Index collider);

    // For the body's own edits, which see to the pairs and the mass.
    void add_proxy(Index collider);
    void remove_proxy(Index collider);
    void follow_body(Index collider);
    void release(Index collider);

    // For loading, which gives each collider its slot and its box.
    /// Makes it the last of its body's.
    void add_rows(Index collider, ColliderRecord<D> record, const Shape<D>& shape, const Transform<D>& local_pose,
                  const ColliderTraits<D>& traits);
    void add_proxy(Index collider, const Aabb<D>& box, Layer layer);

private:
    void set_shape(Index collider, const Shape<D>& shape);
    void start_leeway(Index collider);
    void note_kinematic_level(Index collider);
    [[nodiscard]] bool looks_the_same(const ColliderRecord<D>& before, Index collider, Index other) const;
    [[nodiscard]] MassData<D> mass_part(Index collider) const;
    /// `removed` is the collider's `mass_part` before the edit.
    void update_mass(Index collider, const MassData<D>& removed);
    [[nodiscard]] Aabb<D> proxy_box(Index collider) const;

    State<D>& state_;
};

}  // namespace strobe::detail
