#pragma once

// Threads and caches. These change no result.

namespace strobe::detail::tuning {

/// The cache lines that pass between cores in a step for a constraint across a border, over those for one whose bodies
/// another thread finalizes and collides.
inline constexpr int cost_of_crossing = 8;

/// With the three contacts or so that each brings, this many bodies take 300 to 400 KB, and still fill their lanes.
template <int D>
inline constexpr unsigned bodies_per_pack = D == 2 ? 512 : 256;
/// Work is counted in quarters of a contact of several points between two moving bodies.
inline constexpr unsigned work_of_body = 2;
inline constexpr unsigned work_of_packed_body = work_of_body + 3 * 4;
inline constexpr unsigned work_of_direct_row = 16;
inline constexpr unsigned work_of_wheel = 40;
inline constexpr unsigned work_of_floating_body = 120;
/// The least that is worth a thread's while: a microsecond in each of the eight colours or so that most tasks have.
template <int D>
inline constexpr unsigned least_per_region = D == 2 ? 3584 : 1344;
/// Bodies drift across the borders, which costs only time.
inline constexpr unsigned tasks_between_borders = 32;
/// Places a border to within 2% of the work.
inline constexpr unsigned border_samples = 1024;
/// The records of one graph colour are scattered through their table, so the hardware prefetcher cannot predict them.
/// They are prefetched this many items ahead.
inline constexpr unsigned prefetch_distance = 16;
/// A batch of rays casts this many by turns.
inline constexpr unsigned rays_in_flight = 4;
/// 10 MB of batches. Prefetching them costs a pass 5% while the cache holds them, and saves 40% when it does not.
inline constexpr unsigned most_cached_lines = (10U << 20U) / 64;
/// An idle worker spins for this many pauses, some 50 microseconds, before it sleeps.
inline constexpr int idle_pauses = 2000;
/// The fewest of each that are worth handing to another thread: some microseconds of work.
inline constexpr unsigned constraints_per_block = 4096;  ///< To be sorted into shares.
inline constexpr unsigned searches_per_block = 48;
inline constexpr unsigned pairs_per_block = 192;
inline constexpr unsigned bodies_per_block = 128;
inline constexpr unsigned stack_probes_per_block = 12;
inline constexpr unsigned mechanisms_per_block = 64;
/// By each block of a loop. That keeps memory in proportion where every fast body is near every other.
inline constexpr unsigned most_deferred_sweeps = 8192;
/// A parallel loop is cut into this many blocks for each thread.
inline constexpr unsigned blocks_per_worker = 12;
/// A region whose thread has not come in this many pauses, some 25 microseconds, is taken over by another.
inline constexpr int pauses_before_takeover = 1000;
/// These give the other threads a turn at the next.
inline constexpr int pauses_after_takeover = 50;

}  // namespace strobe::detail::tuning
