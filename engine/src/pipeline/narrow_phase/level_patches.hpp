#pragma once

// The solid pairs with a level shape or a composite, which have a patch for each normal and material.

#include <numeric>
#include <span>
#include <tuple>

#include "collision/composite/composite_contacts.hpp"
#include "pipeline/narrow_phase/level_scratch.hpp"
#include "pipeline/narrow_phase/pair_seams.hpp"
#include "pipeline/narrow_phase/patch_update.hpp"
#include "pipeline/narrow_phase/recycling.hpp"

namespace strobe::detail {

/// Warm starts `patch` from the one of `old_patches` whose normal is nearest, and removes that one from them.
template <int D>
void match_old_patch(const Pairs<D>& pairs, Patch<D>& patch, const Vector<D>& normal, std::span<Index> old_patches) {
    Index* nearest = nullptr;
    float greatest = tuning::warm_start_cosine;
    for (Index& old : old_patches) {
        if (old == no_index) continue;
        const float cosine = pairs.patches[old].geometry.normal.dot(normal);
        if (cosine > greatest) std::tie(nearest, greatest) = std::tuple(&old, cosine);
    }
    if (nearest != nullptr) {
        patch = pairs.patches[std::exchange(*nearest, no_index)];
    } else {
        patch.reset();
    }
}

/// Writes the pair's chain of patches, and leaves those that it has no room for among the spares.
template <int D>
void store_patches(const PairJob<D>& job, std::span<const Patch<D>> patches) {
    Pairs<D>& pairs = job.tables.pairs;
    bool has_changed = false;
    std::size_t stored = 0;
    pairs.for_each_patch(job.pair, [&](Index index) {
        if (stored == patches.size()) {
            has_changed = true;
            return;
        }
        Patch<D>& patch = pairs.patches.edit(index);
        has_changed = has_changed || (patch.point_count == 1) != (patches[stored].point_count == 1);
        patch = patches[stored++];
    });
    if (!has_changed && stored == patches.size()) return;
    job.report_patches(static_cast<Index>(patches.size()));
    job.spare_patches.append(patches.subspan(stored));
}

/// That of the pair's most loaded patch, in the frame of collider a. Zero if the pair does not touch.
template <int D>
Vector<D> last_normal_of(const PairJob<D>& job) {
    Vector<D> normal = Vector<D>::Zero();
    float greatest = lowest_float;
    job.tables.pairs.for_each_patch(job.pair, [&](Index index) {
        const Patch<D>& patch = job.tables.pairs.patches[index];
        const float force = std::accumulate(patch.forces.normal.begin(), patch.forces.normal.end(), 0.0f);
        if (force > greatest) std::tie(normal, greatest) = std::tuple(patch.geometry.normal, force);
    });
    return job.a_in_body().rotation.inverse() * normal;
}

template <int D>
void find_touches(const PairJob<D>& job, typename LevelScratch<D>::Worker& scratch) {
    const Geometry<D>& a = job.a.geometry;
    const Geometry<D>& b = job.b.geometry;
    const Vector<D> last_normal = is_level(a) && a.level()->is_two_sided ? last_normal_of(job) : Vector<D>::Zero();
    with_both_seams(job, [&](const Surroundings<D>* around_a, const Surroundings<D>* around_b) {
        if (is_level(a) && is_convex(b)) {
            return collide_level(scratch.contacts, a, b, job.b_in_a(), job.tolerances(), around_a, job.steady_travel(),
                                 last_normal);
        }
        const Vector<D> gravity = job.a.world_pose.rotation.inverse() * job.tables.settings.gravity;
        collide_composite<D>(scratch.contacts, scratch.of_part,
                             {a, b, job.b_in_a(), job.tolerances(), around_a, around_b, job.steady_travel(), gravity,
                              job.is_on_floor(), last_normal});
    });
}

/// Returns how many parts it tested.
template <int D>
STROBE_NOINLINE Index update_part_contacts(const PairJob<D>& job, typename LevelScratch<D>::Worker& scratch) {
    auto& [contacts, of_part, patches, old_patches] = scratch;
    find_touches(job, scratch);

    patches.clear();
    old_patches.clear();
    job.tables.pairs.for_each_patch(job.pair, [&](Index patch) { scratch.old_patches.push_back(patch); });
    bool is_squeezed = false;
    float greatest_distance = min(contacts.clearance, job.b.inner_radius / 4);
    for (const auto& [manifold, parts] : contacts.touches) {
        const ContactPair<D> contact_pair = job.contact_at(manifold, parts);
        const std::optional<Surface<D>> surface = job.rules.surface_of(contact_pair, job.was_met(), 1);
        if (!surface) continue;
        Patch<D>& patch = *patches.extend(1);
        match_old_patch<D>(job.tables.pairs, patch, job.a_in_body().rotation * manifold.normal, old_patches);
        greatest_distance = min(greatest_distance, update_patch(patch, job, contact_pair, *surface));
        is_squeezed = is_squeezed || report_if_squeezed(job, manifold);
    }
    store_patches<D>(job, patches);

    if (contacts.touches.empty()) {
        recycle_gap(job, contacts.clearance);
    } else if (patches.size() == contacts.touches.size() && !is_squeezed && !job.rules.is_edited(job.a, job.b)) {
        const bool may_rock =
            job.b.geometry.kind == ShapeKind::Hull || is_composite(job.a.geometry) || is_composite(job.b.geometry);
        if ((patches.size() > 1 && job.is_slow()) || may_a_roll(job))
            greatest_distance = min(greatest_distance, job.tolerances().slop);
        recycle_within(job, greatest_distance, may_rock ? job.tolerances().speculative_distance : infinity);
    }
    return contacts.parts_tested;
}

}  // namespace strobe::detail
