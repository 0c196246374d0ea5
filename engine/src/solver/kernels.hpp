#pragma once

// The table of functions behind which each instruction set's code stands.

#include <strobe/joint_def.hpp>
#include <strobe/simd.hpp>

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "core/containers/renumbering.hpp"
#include "core/threads/shared_maximum.hpp"
#include "core/tuning.hpp"
#include "graph/constraint.hpp"
#include "math/aabb.hpp"
#include "solver/body_data.hpp"
#include "solver/contacts/patch.hpp"
#include "solver/processor.hpp"
#include "solver/softness.hpp"

namespace strobe::detail {

template <int D>
struct PairCache;
template <int D>
struct JointData;
template <int D>
struct AxisData;
template <int D>
struct MachineData;

/// Contacts have a kernel for each of these. One point needs no tilt or twist, and an immovable body a is never loaded.
constexpr Index contact_kind(Index point_count, bool anchored) {
    return (point_count > 1 ? 1U : 0U) + (anchored ? 2U : 0U);
}
inline constexpr Index contact_kind_count = 4;

constexpr Index constraint_kind(JointKind kind) {
    return contact_kind_count + static_cast<Index>(kind);
}
/// A 2D hinge or a ball joint with no limit, motor or spring. Ropes and cloth are made of these, and they need far
/// less.
inline constexpr Index pin_kind = constraint_kind(JointKind::Gear) + 1;
inline constexpr Index constraint_kind_count = pin_kind + 1;

template <int D>
inline constexpr JointKind pinning_kind = D == 2 ? JointKind::Hinge : JointKind::Ball;

template <int D>
constexpr JointKind joint_kind_of(Index kind) {
    return kind == pin_kind ? pinning_kind<D> : static_cast<JointKind>(kind - contact_kind_count);
}

/// Tells a task's threads how many sweeps of bounces it needs: one if anything is bouncy, and another after each in
/// which something struck.
class BounceSweeps {
public:
    void note_bouncy() { note_strike(0); }
    /// Sweeps count from 1, and one does not start until the one before has ended on all threads.
    void note_strike(int sweep) { wanted_.store(sweep + 1, std::memory_order_relaxed); }
    [[nodiscard]] bool wants(int sweep) const {
        return sweep <= tuning::bounce_sweeps && sweep <= wanted_.load(std::memory_order_relaxed);
    }

private:
    std::atomic<int> wanted_ = 0;
};

template <int D>
struct SolverArrays {
    /// From a body, as a task names it, to its row in the next five.
    Renumbering row_of;
    Motion<D>* velocities;
    Motion<D>* travels;  ///< The integral of each velocity over the step so far. Zero for a body that is not awake.
    Frame<D>* frames;
    Borrowed<InverseMass<D>> inverse_masses;
    Borrowed<Drive<D>> drives;
    /// Which bodies have more than iterative contacts to move them. With no rows, none has. See body_batch.hpp.
    Borrowed<bool> has_other_constraints;
    Patch<D>* patches;
    JointData<D>* joints;
    AxisData<D>* axes;
    MachineData<D>* machines;

    [[nodiscard]] Motion<D>& velocity_of(Index body) const { return velocities[row_of[body]]; }
    [[nodiscard]] Motion<D>& travel_of(Index body) const { return travels[row_of[body]]; }
    [[nodiscard]] Frame<D>& frame_of(Index body) const { return frames[row_of[body]]; }
    [[nodiscard]] const InverseMass<D>& inverse_mass_of(Index body) const { return inverse_masses[row_of[body]]; }
    [[nodiscard]] const Drive<D>& drive_of(Index body) const { return drives[row_of[body]]; }
};

/// Where the solver notes the patches that close fast as a step begins. The arrays are indexed by patch.
template <int D>
struct Strikes {
    using Speeds = std::array<float, patch_points<D>>;

    /// Whether a point closes fast enough, and is near enough to be stopped soon.
    template <class T>
    [[nodiscard]] auto counts(const T& closing_speed, const T& separation, float dt) const {
        return both(closing_speed > T(least_speed), separation < closing_speed * T(tuning::impact_steps * dt));
    }

    float least_speed;
    std::uint8_t* is_noted;
    Speeds* speeds;  ///< Zero for a point that does not count.
};

/// The worst errors that the constraints have as a step begins.
struct WorstErrors {
    SharedMaximum overlap;      ///< By patch.
    SharedMaximum squared_gap;  ///< By joint.
};

/// What every kernel of the solver is given.
template <int D>
struct Substep : SolverArrays<D> {
    Strikes<D> strikes;
    WorstErrors* worst;
    Vector<D> gravity;
    Tolerances tolerances;
    float dt;
    float h;            ///< The length of a substep, in seconds.
    float rate;         ///< 1 / h.
    float warm_h;       ///< Turns the last step's forces into this step's first impulses.
    float force_share;  ///< How much of the change in a force is remembered. It is under 1 in a short step.
    Softness<> contact_softness;
    Softness<> anchored_softness;
    Softness<> joint_softness;
    bool is_first;           ///< Of the substeps.
    float elapsed;           ///< Since the step began, up to the positions that the bodies now have.
    bool publish_rotations;  ///< Whether anything will read `frames` before positions are next integrated.
    BounceSweeps* bounces;
    int bounce_sweep;
};

/// Some bodies, or constraints of one kind and colour, and the scratch space for their batches.
template <class Item>
struct Run {
    const Item* items;
    Index count;
    Index per_batch;  ///< The number of lanes.
    std::byte* batches;
    bool is_streamed = false;  ///< The task's batches outgrow the cache, so each pass fetches them from memory.
};

/// The unit of the scratch space for batches.
struct alignas(cache_line) BatchLine {
    std::array<std::byte, cache_line> bytes;
};

constexpr Index lines_for(Index item_count, Index per_batch, std::size_t batch_bytes) {
    return static_cast<Index>((divide_up(item_count, per_batch) * batch_bytes + cache_line - 1) / cache_line);
}

template <int D, class Item>
using Kernel = void (*)(const Substep<D>&, const Run<Item>&);

template <int D>
struct BodyKernels {
    std::size_t batch_bytes;
    Kernel<D, Index> prepare;
    Kernel<D, Index> integrate_velocities;
    Kernel<D, Index> integrate_positions;
    Kernel<D, Index> finish;
};

template <int D>
struct ConstraintKernels {
    std::size_t batch_bytes;
    Kernel<D, Constraint> prepare;
    Kernel<D, Constraint> warm_start;
    Kernel<D, Constraint> solve;
    Kernel<D, Constraint> relax;
    Kernel<D, Constraint> bounce;  ///< Null for joints.
    Kernel<D, Constraint> store;
};

template <int D>
using BodyPass = Kernel<D, Index> BodyKernels<D>::*;
template <int D>
using ConstraintPass = Kernel<D, Constraint> ConstraintKernels<D>::*;

template <int D>
struct PairArrays {
    const PairCache<D>* caches;
    const Index* row_of;  ///< Of each body, in `frames`.
    const Frame<D>* frames;
    const Aabb<D>* boxes;
};

/// A bit for each of up to 64 pairs.
struct PairVerdicts {
    std::uint64_t parted;  ///< Their boxes no longer overlap.
    std::uint64_t stale;   ///< They must be collided again.
};

template <int D>
using JointKernels = std::array<ConstraintKernels<D>, constraint_kind_count - contact_kind_count>;

template <int D>
struct Kernels {
    Simd simd;
    Index width;
    BodyKernels<D> bodies;
    std::array<ConstraintKernels<D>, contact_kind_count> contacts;
    const JointKernels<D>* joints;
    /// It asks ahead for the bodies of the first `foreseen` pairs, which may be more than it judges, or none.
    PairVerdicts (*judge_pairs)(const PairArrays<D>&, const Index* pairs, Index count, Index foreseen);

    [[nodiscard]] const ConstraintKernels<D>& of_kind(Index kind) const {
        return kind < contact_kind_count ? contacts[kind] : (*joints)[kind - contact_kind_count];
    }
};

/// The instruction set of `Quad`.
#if defined(__x86_64__) || defined(_M_X64)
inline constexpr Simd quad_simd = Simd::Sse2;
#elif defined(__wasm__)
inline constexpr Simd quad_simd = Simd::Wasm;
#else
inline constexpr Simd quad_simd = Simd::Neon;
#endif

// Each dimension has its own tables, so that the linker drops those that a game does not use. Joints are compiled apart
// from the rest, which halves the longest compilation.
extern const Kernels<2> scalar_kernels_2d;
extern const Kernels<3> scalar_kernels_3d;
extern const Kernels<2> quad_kernels_2d;
extern const Kernels<3> quad_kernels_3d;
extern const Kernels<2> avx2_kernels_2d;
extern const Kernels<3> avx2_kernels_3d;
extern const Kernels<2> avx512_kernels_2d;
extern const Kernels<3> avx512_kernels_3d;
extern const JointKernels<2> scalar_joint_kernels_2d;
extern const JointKernels<3> scalar_joint_kernels_3d;
extern const JointKernels<2> quad_joint_kernels_2d;
extern const JointKernels<3> quad_joint_kernels_3d;
extern const JointKernels<2> avx2_joint_kernels_2d;
extern const JointKernels<3> avx2_joint_kernels_3d;
extern const JointKernels<2> avx512_joint_kernels_2d;
extern const JointKernels<3> avx512_joint_kernels_3d;

template <int D>
const Kernels<D>& scalar_kernels();

/// A world's kernels. They differ only if `Simd::Auto` takes sixteen lanes. Eight are then as fast or faster for short
/// lists, for the blocks of a hub, and for judging pairs, which mostly gathers.
template <int D>
struct KernelChoice {
    const Kernels<D>& wide;
    const Kernels<D>& narrow;

    [[nodiscard]] const Kernels<D>& for_list_of(Index count) const { return count > narrow.width ? wide : narrow; }
};

/// `simd` must be supported.
template <int D>
KernelChoice<D> choose_kernels(Simd simd);

}  // namespace strobe::detail
