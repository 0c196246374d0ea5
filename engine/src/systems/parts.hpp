#pragma once

// For systems whose objects each have any number of parts, such as wheels or bones.

#include <cstdint>
#include <memory>
#include <vector>

#include "core/containers/slots.hpp"

namespace strobe::detail {

/// An id without the world's tag. It may be stale.
struct Handle {
    Index index = 0;
    std::uint32_t generation = 0;

    static Handle of(const Slots& slots, Index index) { return {index, slots.generation(index)}; }
    [[nodiscard]] bool is_in(const Slots& slots) const { return slots.holds(index, generation); }
    /// Null if it is stale.
    template <class Id>
    [[nodiscard]] Id id_in(const Slots& slots) const {
        return is_in(slots) ? slots.id_of<Id>(index) : Id{};
    }
    friend bool operator==(const Handle&, const Handle&) = default;
};

/// The rows of one object's parts, in order. It never changes, so snapshots share it.
using PartRows = std::shared_ptr<const std::vector<Index>>;

/// Objects, each on a `body` of its own and with `parts`. No result depends on which rows the parts are in.
template <class Record, class Part>
struct PartedObjects {
    PartedObjects(Memory& memory, std::uint32_t tag)
        : slots(memory, tag), records(memory), part_indices(memory), parts(memory), by_body(memory) {}

    Slots slots;
    Table<Record> records;
    FreeList part_indices;
    Table<Part> parts;
    Table<Index> by_body;  ///< It ends at the last body that an object has had.

    const Record& operator[](Index object) const { return records[object]; }
    [[nodiscard]] std::span<const Index> rows_of(Index object) const { return *records[object].parts; }
    [[nodiscard]] const Part& part(Index object, std::size_t number) const { return parts[rows_of(object)[number]]; }
    Part& edit_part(Index object, std::size_t number) { return parts.edit(rows_of(object)[number]); }
    /// `no_index` if the body has none.
    [[nodiscard]] Index on_body(Index body) const { return body < by_body.size() ? by_body[body] : no_index; }

    /// For a slot that is in use already.
    void add_rows(Index object, Record record, std::span<const Part> own_parts) {
        STROBE_ASSERT(on_body(record.body) == no_index);
        const auto rows = std::make_shared<std::vector<Index>>();
        for (const Part& own : own_parts) parts.put(rows->emplace_back(part_indices.acquire()), own);
        record.parts = rows;
        while (by_body.size() <= record.body) by_body.push_back(no_index);
        by_body.edit(record.body) = object;
        while (records.size() <= object) records.push_back({});
        records.edit(object) = std::move(record);
    }
    void remove(Index object) {
        for (const Index row : rows_of(object)) part_indices.release(row);
        by_body.edit(records[object].body) = no_index;
        records.edit(object) = {};
        slots.release(object);
    }
};

}  // namespace strobe::detail
