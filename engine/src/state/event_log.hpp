#pragma once

#include <strobe/events.hpp>

#include <array>
#include <cstdint>

#include "core/containers/table.hpp"
#include "state/origin.hpp"

namespace strobe::detail {

/// Counts of changes that are not all events.
struct Churn {
    std::int64_t pairs_begun = 0;
    std::int64_t pairs_ended = 0;
    std::int64_t touches_begun = 0;
    std::int64_t touches_ended = 0;
    std::int64_t split_bodies = 0;
};

/// An event whose position is still to be measured from the origin.
template <int D, class Event>
struct PlacedEvent {
    Event event;
    WorldPoint<D> point;
};

/// Events that have a position. Each is also kept precisely, so that it can be measured from another origin.
template <int D, class Event>
struct PlacedEvents {
    explicit PlacedEvents(Memory& memory) : events(memory), points(memory) {}

    Table<Event> events;
    Table<WorldPoint<D>> points;

    [[nodiscard]] Index size() const { return events.size(); }
    /// New rows hold garbage.
    void resize(Index count) {
        events.resize_for_overwrite(count);
        points.resize_for_overwrite(count);
    }
    /// Threads may set different rows at once.
    void set(Index row, const PlacedEvent<D, Event>& placed, const Origin<D>& origin) {
        position_of(events.edit(row) = placed.event) = origin.to_game(placed.point);
        points.edit(row) = placed.point;
    }
    void add(const PlacedEvent<D, Event>& placed, const Origin<D>& origin) {
        resize(size() + 1);
        set(size() - 1, placed, origin);
    }
    void measure_from(const Origin<D>& origin) {
        for (Index row = 0; row < size(); ++row) position_of(events.edit(row)) = origin.to_game(points[row]);
    }
    void clear() {
        events.clear();
        points.clear();
    }
    void shrink_to(Index end) {
        events.shrink_to(end);
        points.shrink_to(end);
    }

private:
    static Position<D>& position_of(Event& event) {
        if constexpr (requires { event.pose; }) {
            return event.pose.position;
        } else {
            return event.point;
        }
    }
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

    PlacedEvents<D, ContactBegin<D>> contact_begin;
    Table<ColliderPair> contact_end;
    Table<ColliderPair> sensor_begin;
    Table<ColliderPair> sensor_end;
    Table<JointBroken<D>> joint_broken;
    PlacedEvents<D, BodyMoved<D>> body_moved;
    Table<BodyEvent> body_slept;
    Table<BodyEvent> body_woke;
    PlacedEvents<D, Impact<D>> impact;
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

/// Edits and the step add to one set of lists while the game reads the other, so its spans survive any edit. Only the
/// step adds events that have positions.
template <int D>
class EventLog {
public:
    explicit EventLog(Memory& memory)
        : lists_{EventLists<D>(memory), EventLists<D>(memory)}, unfinished_impacts_(memory) {}

    EventLists<D>& pending() { return lists_[1 - published_]; }
    [[nodiscard]] const EventLists<D>& pending() const { return lists_[1 - published_]; }
    [[nodiscard]] const EventLists<D>& published() const { return lists_[published_]; }

    /// The end of a step, whose events are measured from `origin`.
    void publish(const Origin<D>& origin) {
        published_ = 1 - published_;
        origin_ = origin;
        pending().clear(lists_to_shrink_ > 0);
        lists_to_shrink_ = std::max(lists_to_shrink_ - 1, 0);
    }
    /// Has each set of lists give back its memory, once the game has seen what is in it.
    void shrink_soon() { lists_to_shrink_ = 2; }

    /// Hits that began so late in the last step that they end in the next, which reports them.
    Table<PlacedEvent<D, Impact<D>>>& unfinished_impacts() { return unfinished_impacts_; }
    [[nodiscard]] const Table<PlacedEvent<D, Impact<D>>>& unfinished_impacts() const { return unfinished_impacts_; }

    /// The published events. They follow a new origin here, so that moving it takes constant time.
    Events<D> seen_from(const Origin<D>& origin) {
        EventLists<D>& lists = lists_[published_];
        if (origin_.point != origin.point) {
            origin_ = origin;
            lists.contact_begin.measure_from(origin);
            lists.body_moved.measure_from(origin);
            lists.impact.measure_from(origin);
        }
        return {lists.contact_begin.events, lists.contact_end,  lists.sensor_begin,
                lists.sensor_end,           lists.joint_broken, lists.body_moved.events,
                lists.body_slept,           lists.body_woke,    lists.impact.events};
    }

private:
    std::array<EventLists<D>, 2> lists_;
    std::size_t published_ = 0;
    Origin<D> origin_;  ///< Of the published lists.
    int lists_to_shrink_ = 0;
    Table<PlacedEvent<D, Impact<D>>> unfinished_impacts_;
};

}  // namespace strobe::detail
