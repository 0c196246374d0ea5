#pragma once

#include <strobe/events.hpp>

#include <array>
#include <cstdint>

#include "core/table.hpp"

namespace strobe::detail {

/// Counts of changes that are not all events.
struct Churn {
    std::int64_t pairs_begun = 0;
    std::int64_t pairs_ended = 0;
    std::int64_t touches_begun = 0;
    std::int64_t touches_ended = 0;
    std::int64_t split_bodies = 0;
};

template <int D>
struct EventLists {
    explicit EventLists(Memory& memory)
        : contact_begin(memory),
          contact_end(memory),
          sensor_begin(memory),
          sensor_end(memory),
          joint_broken(memory),
          body_moved(memory),
          body_slept(memory),
          body_woke(memory),
          impact(memory) {}

    Table<ContactBegin<D>> contact_begin;
    Table<ColliderPair> contact_end;
    Table<ColliderPair> sensor_begin;
    Table<ColliderPair> sensor_end;
    Table<JointBroken<D>> joint_broken;
    Table<BodyMoved<D>> body_moved;
    Table<BodyEvent> body_slept;
    Table<BodyEvent> body_woke;
    Table<Impact<D>> impact;
    Churn churn;

    /// An overlap with a sensor that began and ended between two looks of the narrow phase.
    void add_crossing(const ColliderPair& pair) {
        sensor_begin.push_back(pair);
        sensor_end.push_back(pair);
    }

    /// With `releases_memory`, it gives back the room of those lists that follow the number of contacts.
    void clear(bool releases_memory) {
        const auto clear_all = [](auto&... lists) { (lists.clear(), ...); };
        clear_all(contact_begin, contact_end, sensor_begin, sensor_end, joint_broken, body_moved, body_slept, body_woke,
                  impact);
        const auto shrink_all = [](auto&... lists) { (lists.shrink_to(0), ...); };
        if (releases_memory) shrink_all(contact_begin, contact_end, impact);
        churn = {};
    }
};

/// Edits and the step add to one set of lists while the game reads the other, so its spans survive any edit.
template <int D>
class EventLog {
public:
    explicit EventLog(Memory& memory)
        : lists_{EventLists<D>(memory), EventLists<D>(memory)}, unfinished_impacts_(memory) {}

    EventLists<D>& pending() { return lists_[1 - published_]; }

    /// The end of a step.
    void publish() {
        published_ = 1 - published_;
        pending().clear(lists_to_shrink_ > 0);
        lists_to_shrink_ = std::max(lists_to_shrink_ - 1, 0);
    }
    /// Has each set of lists give back its memory, once the game has seen what is in it.
    void shrink_soon() { lists_to_shrink_ = 2; }

    /// Hits that began so late in the last step that they end in the next, which reports them.
    Table<Impact<D>>& unfinished_impacts() { return unfinished_impacts_; }

    [[nodiscard]] Events<D> published() const {
        const EventLists<D>& lists = lists_[published_];
        return {lists.contact_begin, lists.contact_end, lists.sensor_begin, lists.sensor_end, lists.joint_broken,
                lists.body_moved,    lists.body_slept,  lists.body_woke,    lists.impact};
    }

private:
    std::array<EventLists<D>, 2> lists_;
    std::size_t published_ = 0;
    int lists_to_shrink_ = 0;
    Table<Impact<D>> unfinished_impacts_;
};

}  // namespace strobe::detail
