#pragma once

#include "collision/composite/level_contacts.hpp"
#include "core/threads/workers.hpp"
#include "solver/contacts/patch.hpp"

namespace strobe::detail {

/// Each thread's room for the contacts of one pair with a level shape or a composite, which may be any number.
template <int D>
class LevelScratch {
public:
    struct alignas(cache_line) Worker {
        explicit Worker(Memory& memory) : contacts(memory), of_part(memory), patches(memory), old_patches(memory) {}

        LevelContacts<D> contacts;
        LevelContacts<D> of_part;  ///< Of one part of a composite.
        Array<Patch<D>> patches;
        Array<Index> old_patches;  ///< The pair's old patches whose forces no new one has taken over.
    };

    explicit LevelScratch(Memory& memory) : workers_(memory) {}

    /// Any thread may get any pair, so each is given the room that any has needed. Else a warm step could allocate.
    void prepare(const Workers& workers) {
        while (workers_.size() < workers.worker_count()) workers_.emplace_back(workers_.memory());
        Index most = 0;
        for (const Worker& worker : workers_)
            most = std::max({most, worker.contacts.most_touches, worker.of_part.most_touches});
        for (Worker& worker : workers_) {
            for (LevelContacts<D>* contacts : {&worker.contacts, &worker.of_part}) {
                contacts->touches.reserve(most);
                contacts->clusters.reserve(most);
            }
            worker.patches.reserve(most);
            worker.old_patches.reserve(most);
        }
    }
    Worker& operator[](const Block& block) { return workers_[block.worker]; }

private:
    Array<Worker> workers_;
};

}  // namespace strobe::detail
