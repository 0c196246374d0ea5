#pragma once

#include "collision/level_contacts.hpp"
#include "core/workers.hpp"
#include "solver/patch.hpp"

namespace strobe::detail {

/// Each thread's room for the contacts of one pair with a level shape, which may be any number.
template <int D>
class LevelScratch {
public:
    struct alignas(cache_line) Seat {
        explicit Seat(Memory& memory) : contacts(memory), patches(memory), unclaimed(memory) {}

        LevelContacts<D> contacts;
        Array<Patch<D>> patches;
        Array<Index> unclaimed;  ///< The pair's old patches whose forces no new one has taken over.
    };

    explicit LevelScratch(Memory& memory) : seats_(memory) {}

    /// Any thread may get any pair, so each is given the room that any has needed. Else a warm step could allocate.
    void prepare(const Workers& workers) {
        while (seats_.size() < workers.seats()) seats_.emplace_back(seats_.memory());
        Index most = 0;
        for (const Seat& seat : seats_) most = std::max(most, seat.contacts.most_touches);
        for (Seat& seat : seats_) {
            seat.contacts.touches.reserve(most);
            seat.contacts.clusters.reserve(most);
            seat.patches.reserve(most);
            seat.unclaimed.reserve(most);
        }
    }
    Seat& operator[](const Block& block) { return seats_[block.seat]; }

private:
    Array<Seat> seats_;
};

}  // namespace strobe::detail
