#pragma once

// The pairs of a level shape and a solid convex shape, which have a patch for each normal and material.

#include <span>
#include <tuple>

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

/// Returns how many triangles it tested.
template <int D>
STROBE_NOINLINE Index update_level_contacts(const PairJob<D>& job, typename LevelScratch<D>::Worker& scratch) {
    const ColliderRecord<D>& level = job.a;
    auto& [contacts, patches, old_patches] = scratch;
    with_seams(job, [&](const Surroundings<D>& seams) {
        collide_level(scratch.contacts, level.geometry, job.b.geometry, job.b_in_a(), job.tolerances(), &seams,
                      job.steady_travel());
    });

    patches.clear();
    old_patches.clear();
    job.tables.pairs.for_each_patch(job.pair, [&](Index patch) { scratch.old_patches.push_back(patch); });
    bool is_squeezed = false;
    for (const auto& [manifold, part] : contacts.touches) {
        const ContactPair<D> contact_pair = job.contact_at(manifold, part);
        const std::optional<Surface<D>> surface = job.rules.surface_of(contact_pair, job.was_met(), 1);
        if (!surface) continue;
        Patch<D>& patch = *patches.extend(1);
        match_old_patch<D>(job.tables.pairs, patch, level.local_pose.rotation * manifold.normal, old_patches);
        update_patch(patch, job, contact_pair, *surface);
        is_squeezed = is_squeezed || report_if_squeezed(job, manifold);
    }
    store_patches<D>(job, patches);

    if (contacts.touches.empty()) {
        recycle_gap(job, contacts.clearance);
    } else if (patches.size() == contacts.touches.size() && !is_squeezed && !job.rules.is_edited(level, job.b)) {
        const float clearance = job.b.geometry.hull != nullptr ? job.tolerances().speculative_distance : infinity;
        const float distance = patches.size() > 1 && job.is_slow() ? job.tolerances().slop : contacts.clearance;
        recycle_within(job, min(min(distance, contacts.clearance), job.b.inner_radius / 4), clearance);
    }
    return contacts.parts_tested;
}

}  // namespace strobe::detail
