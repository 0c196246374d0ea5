#include "persist/world_bytes.hpp"

#include "core/float_mode.hpp"
#include "persist/format/rows.hpp"
#include "persist/load_caches.hpp"
#include "persist/load_objects.hpp"
#include "persist/rebuild_caches.hpp"
#include "persist/world_capture.hpp"

namespace strobe::detail {
namespace {

using TableViews = std::vector<TableView>;

template <class Row>
void write_table(const char* name, const std::vector<Row>& rows, TableKind kind, std::vector<OwnedTable>& description,
                 std::vector<OwnedTable>& caches) {
    if (rows.empty()) return;
    OwnedTable own{name, static_cast<std::uint32_t>(rows.size()), {}};
    OwnedTable cached = own;
    ColumnWriter own_columns(own);
    ColumnWriter cached_columns(cached);
    RowArchive<ColumnWriter> archive{kind == TableKind::Cache ? cached_columns : own_columns, cached_columns};
    for (const Row& row : rows) archive.row(row);
    if (!own.columns.empty()) description.push_back(std::move(own));
    if (!cached.columns.empty()) caches.push_back(std::move(cached));
}

const TableView* find_table(const TableViews& tables, std::string_view name) {
    const auto found = std::ranges::find(tables, name, &TableView::name);
    return found != tables.end() ? &*found : nullptr;
}

/// A table that is not there has no rows. Returns what is wrong, if anything.
template <class Row>
std::string read_table(const char* name, std::vector<Row>& rows, TableKind kind, const TableViews& description,
                       const TableViews& caches) {
    const TableView* table = find_table(kind == TableKind::Cache ? caches : description, name);
    if (table == nullptr) return {};
    ColumnReader own_columns(table, kind == TableKind::Events);
    ColumnReader cached_columns(find_table(caches, name), false);
    RowArchive<ColumnReader> archive{own_columns, cached_columns};
    std::size_t size = 0;
    for (const TableView::Column& column : table->columns) size += column.data.size();
    // The count is believed only as far as there are bytes for it. No row is eight times its size in the file.
    rows.reserve(std::min<std::size_t>(table->row_count, 8 * size / sizeof(Row)));
    while (rows.size() < table->row_count && own_columns.fault().empty() && cached_columns.fault().empty())
        archive.row(rows.emplace_back());
    return own_columns.fault().empty() ? cached_columns.fault() : own_columns.fault();
}

template <int D>
std::optional<Error> read_rows(const TableViews& description, const TableViews& caches, WorldRows<D>& rows) {
    std::string fault;
    rows.for_each_table([&](const char* name, auto& table, TableKind kind) {
        if (fault.empty()) fault = read_table(name, table, kind, description, caches);
    });
    return fault.empty() ? std::nullopt : std::optional(bad_data("the data is malformed: " + fault));
}

template <int D>
std::optional<Error> check_overlaps(const WorldRows<D>& rows, const WorldState<D>& state, std::uint64_t most) {
    const BroadPhase<D>& broad_phase = state.broad_phase;
    // Two that have both moved find each other, so each counts as half.
    std::uint64_t halves = 0;
    for (const ColliderRow<D>& row : rows.colliders) {
        if (!broad_phase.has_moved(row.index)) continue;
        const auto count = [&](Index other) {
            halves += other == row.index ? 0U : broad_phase.has_moved(other) ? 1U : 2U;
        };
        for (const Layer layer : {Layer::Static, Layer::Asleep, Layer::Awake}) {
            if (layer != Layer::Static || state.bodies[row.record.body].can_move())
                broad_phase.tree(layer).query(broad_phase.boxes()[row.index], count);
        }
        if (halves / 2 > most) {
            return Error{ErrorCode::InvalidData, "the world has more than " + std::to_string(most) +
                                                     " new overlaps between colliders, which is max_new_overlaps"};
        }
    }
    return std::nullopt;
}

/// Without `caches`, they are rebuilt.
template <int D>
std::optional<Error> load_world(const TableViews& description, const TableViews& caches, const LoadOptions<D>& options,
                                SavedState<D>& loaded) {
    WorldRows<D> rows;
    SavedState<D> draft(nullptr);
    if (std::optional<Error> error = read_rows(description, caches, rows)) return error;
    if (std::optional<Error> error = load_objects(rows, options.known_shapes, draft.state)) return error;
    if (caches.empty()) {
        enter_all(draft.state);
    } else if (rows.settings[0].revision != cache_revision || !load_caches(rows, draft.state)) {
        return bad_data("the caches are of no use");
    }
    if (std::optional<Error> error = check_overlaps(rows, draft.state, options.max_new_overlaps)) return error;
    if (caches.empty()) rebuild_contacts(rows, draft.state);
    load_events(rows, draft.state);
    // A copy has its blocks' versions, so that threads may restore from it at once.
    loaded.assign(draft.state);
    return std::nullopt;
}

}  // namespace

template <int D>
Bytes world_to_bytes(const WorldState<D>& state, const SaveOptions<D>& options) {
    std::vector<OwnedTable> description;
    std::vector<OwnedTable> caches;
    capture_rows(state, options).for_each_table([&](const char* name, const auto& rows, TableKind kind) {
        write_table(name, rows, kind, description, caches);
    });
    Bytes file;
    append_header(file, D, false);
    if (!append_tables(file, ChunkKind::Description, description)) return {};
    if (options.caches && !append_tables(file, ChunkKind::Caches, caches)) return {};
    append_chunk(file, ChunkKind::End, {});
    return file;
}

template <int D>
std::optional<Error> world_from_bytes(ByteView file, const LoadOptions<D>& options, SavedState<D>& loaded) {
    const Result<FileChunks> split = split_into_chunks(file, D, false);
    if (!split) return split.error();
    if (split->is_cut)
        return bad_data("the data is truncated: it ends after " + std::to_string(file.size()) + " bytes");
    // These are copies, since a FlatBuffer must be aligned.
    const auto content_of_chunk = [&](ChunkKind kind) {
        const auto found = std::ranges::find(split->chunks, kind, &Chunk::kind);
        return found != split->chunks.end() ? Bytes(found->content.begin(), found->content.end()) : Bytes();
    };
    const Bytes description_bytes = content_of_chunk(ChunkKind::Description);
    const Bytes cache_bytes = content_of_chunk(ChunkKind::Caches);
    const Result<TableViews> description = view_tables(description_bytes);
    if (!description) return description.error();

    return in_engine_mode([&] {
        // Caches only make the world go on bit for bit. It opens whole without them, whatever is wrong with them.
        const Result<TableViews> caches = view_tables(cache_bytes);
        const bool is_loaded = caches && !caches->empty() && !load_world(*description, *caches, options, loaded);
        return is_loaded ? std::nullopt : load_world(*description, {}, options, loaded);
    });
}

template Bytes world_to_bytes(const WorldState<2>&, const SaveOptions<2>&);
template Bytes world_to_bytes(const WorldState<3>&, const SaveOptions<3>&);
template std::optional<Error> world_from_bytes(ByteView, const LoadOptions<2>&, SavedState<2>&);
template std::optional<Error> world_from_bytes(ByteView, const LoadOptions<3>&, SavedState<3>&);

}  // namespace strobe::detail
