#include "core/threads/lockstep.hpp"

#include "core/tuning.hpp"

namespace strobe::detail {
namespace {

static_assert(Lockstep::max_parts <= 64, "A thread keeps its parts as the bits of one word");

}  // namespace

bool Lockstep::Member::join(Index part) {
    if (!claim(part)) return false;
    const Stage stage = clock_.stage();
    Backoff backoff;
    int pauses_left = tuning::pauses_before_takeover;
    for (Index other = 0; other < series_.parts; ++other) {
        while (!has_caught_up(other)) {
            clock_.enter(Stage::Wait);
            backoff.pause();
            if (--pauses_left <= 0 && claim(other)) pauses_left = tuning::pauses_after_takeover;
        }
    }
    clock_.enter(stage);
    return true;
}

void Lockstep::Member::wait() {
    const Stage stage = clock_.stage();
    Backoff backoff;
    for (Index other = 0; other < series_.parts; ++other) {
        while (!has_caught_up(other)) {
            // The first look mostly fails only because the news is on its way.
            if (backoff.spins() > 0) clock_.enter(Stage::Wait);
            backoff.pause();
        }
    }
    clock_.enter(stage);
}

void Lockstep::Member::end_round() {
    ++rounds_;
    for_each_part(
        [&](Index part) { lockstep_.parts_[part].progress.store(series_.start + rounds_, std::memory_order_release); });
}

bool Lockstep::Member::claim(Index part) {
    std::atomic<std::uint64_t>& progress = lockstep_.parts_[part].progress;
    std::uint64_t seen = progress.load(std::memory_order_relaxed);
    if (seen >= series_.start || !progress.compare_exchange_strong(seen, series_.start)) return false;
    own_ |= std::uint64_t{1} << part;
    return true;
}

bool Lockstep::Member::has_caught_up(Index part) const {
    return (own_ >> part & 1U) != 0 ||
           lockstep_.parts_[part].progress.load(std::memory_order_acquire) >= series_.start + rounds_;
}

}  // namespace strobe::detail
