#include "graph/islands.hpp"

namespace strobe::detail {

void Islands::add_body(Index body) {
    adopt(indices_.acquire(), {&body, 1}, true);
}

void Islands::adopt(Index island, std::span<const Index> bodies, bool is_awake) {
    islands_.put(island, {});
    set_awake(island, is_awake);
    for (const Index body : bodies) {
        members_.put(body, {});
        append(island, body);
    }
}

void Islands::remove_body(Index body) {
    const Member member = std::exchange(members_.edit(body), {});
    STROBE_ASSERT(member.island != no_index);
    Island& island = islands_.edit(member.island);
    (member.previous == no_index ? island.first : members_.edit(member.previous).next) = member.next;
    (member.next == no_index ? island.last : members_.edit(member.next).previous) = member.previous;
    if (--island.size == 0) release(member.island);
}

void Islands::link(Index body_a, Index body_b) {
    Index larger = island_of(body_a);
    Index smaller = island_of(body_b);
    STROBE_ASSERT(awake_.contains(larger) && awake_.contains(smaller));
    if (larger == smaller) return;
    if (size(larger) < size(smaller)) std::swap(larger, smaller);

    for (Index body = islands_[smaller].first; body != no_index;) {
        const Index next = members_[body].next;
        append(larger, body);
        body = next;
    }
    if (marked_for_split_.contains(smaller)) mark_for_split(body_a, islands_[smaller].cut_at);
    release(smaller);
}

void Islands::mark_for_split(Index body, std::int64_t now) {
    const Index island = island_of(body);
    if (marked_for_split_.contains(island) && islands_[island].cut_at <= now) return;
    marked_for_split_.insert(island);
    islands_.edit(island).cut_at = now;
}

void Islands::append(Index island, Index body) {
    Island& record = islands_.edit(island);
    members_.edit(body) = {island, record.last, no_index};
    (record.last == no_index ? record.first : members_.edit(record.last).next) = body;
    record.last = body;
    ++record.size;
}

void Islands::release(Index island) {
    awake_.erase(island);
    marked_for_split_.erase(island);
    indices_.release(island);
}

}  // namespace strobe::detail
