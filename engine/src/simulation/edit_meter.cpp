#include "simulation/edit_meter.hpp"

#include <strobe/detail/name_pattern.hpp>

#include <algorithm>
#include <tuple>

#include "core/containers/sort.hpp"

namespace strobe::detail {
namespace {

constexpr std::uint64_t exactly_timed_calls = 4;
/// A paused world that is edited for long must not grow without end. Later names join the group "*".
constexpr Index most_edit_groups = 4096;

bool is_sampled(CallKind kind) {
    return kind == CallKind::Teleport || kind == CallKind::Push;
}

}  // namespace

EditMeter::NoteScope::NoteScope(EditMeter& meter, ProfileLevel level) {
    if (level == ProfileLevel::Off || !SampledTime::is_sample(++meter.note_serial_)) return;
    sampler_ = &meter;
    start_ = SampledTime::start(meter.clock_);
}

EditMeter::NoteScope::~NoteScope() {
    if (sampler_ != nullptr) sampler_->notes_.add_sample(SampledTime::since(start_, sampler_->clock_));
}

EditMeter::Timing EditMeter::begin(CallKind kind, ProfileLevel level, const char* call, std::string_view name) {
    Kind& totals = of(kind);
    totals.count.store(totals.count.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    Timing timing{kind};
    if (level == ProfileLevel::Off) return timing;
    if (level == ProfileLevel::Detail && kind <= CallKind::CharacterMove) timing.group = group_for(kind, call, name);
    if (++totals.metered_count <= exactly_timed_calls || !is_sampled(kind)) {
        timing.method = Timing::Method::Exact;
        timing.start = clock_.now();
    } else if (SampledTime::is_sample(++serial_)) {
        timing.method = Timing::Method::Sample;
        timing.start = SampledTime::start(clock_);
    }
    return timing;
}

void EditMeter::end(const Timing& timing, BodyId body) {
    Duration time{};
    if (timing.method == Timing::Method::Exact) {
        time = clock_.since(timing.start);
        of(timing.kind).time.add_exact(1, time);
        of(timing.kind).exact_time += time;
    } else if (timing.method == Timing::Method::Sample) {
        time = SampledTime::since(timing.start, clock_);
        of(timing.kind).time.add_sample(time);
    }
    if (timing.group == no_index) return;
    Group& group = logs_[open_log_].groups[timing.group];
    if (group.count > 0 && group.body != body) group.has_several_bodies = true;
    if (group.count == 0 || time > group.longest) std::tie(group.body, group.longest) = std::pair(body, time);
    ++group.count;
    if (timing.method == Timing::Method::Exact) {
        group.time += time;
    } else {
        ++group.estimated_count;
    }
}

void EditMeter::add_copy(CallKind kind, Duration time) {
    of(kind).count.fetch_add(1, std::memory_order_relaxed);
    of(kind).time.add_exact(0, time);
}

Index EditMeter::group_for(CallKind kind, const char* call, std::string_view name) {
    Log& log = logs_[open_log_];
    if (log.groups.size() >= most_edit_groups) name = "*";
    key_.clear();
    key_.append(std::string_view(call));
    key_.push_back(' ');
    append_name_pattern(key_, name);
    Index& place = log.places[{key_.data(), key_.size()}];
    if (place == 0) {
        log.groups.push_back({call, kind, log.names.size(), static_cast<Index>(name.size())});
        log.names.append(name);
        place = log.groups.size();
    }
    return place - 1;
}

void EditMeter::collect(StepStats& stats, bool may_time) {
    const auto collect_kind = [&](CallKind kind, Duration& time) {
        Kind& totals = of(kind);
        const std::uint64_t count = take_count(totals.count);
        if (count == 0) return std::int64_t{0};
        const std::uint64_t metered = std::exchange(totals.metered_count, 0);
        const Duration taken = is_sampled(kind) ? totals.time.take(metered) : totals.time.take_exact();
        time = may_time ? taken : Duration{};
        const Duration estimated = std::max(time - std::exchange(totals.exact_time, {}), Duration{});
        totals.mean =
            estimated / static_cast<std::int64_t>(std::max(metered, exactly_timed_calls + 1) - exactly_timed_calls);
        return static_cast<std::int64_t>(count);
    };
    EditStats& edits = stats.edits;
    edits.creation_count = collect_kind(CallKind::Creation, edits.creations);
    edits.destruction_count = collect_kind(CallKind::Destruction, edits.destructions);
    edits.teleport_count = collect_kind(CallKind::Teleport, edits.teleports);
    edits.push_count = collect_kind(CallKind::Push, edits.pushes);
    edits.reshape_count = collect_kind(CallKind::Reshape, edits.reshapes);
    edits.explosion_count = collect_kind(CallKind::Explosion, edits.explosions);
    edits.setting_count = collect_kind(CallKind::Setting, edits.settings);
    collect_kind(CallKind::CharacterMove, stats.characters.moves);
    SnapshotStats& snapshots = stats.snapshots;
    snapshots.save_count = collect_kind(CallKind::Save, snapshots.saves);
    snapshots.restore_count = collect_kind(CallKind::Restore, snapshots.restores);
    snapshots.hash_count = collect_kind(CallKind::Hash, snapshots.hashes);
    collect_kind(CallKind::Recording, snapshots.recording);
    if (const std::uint64_t serial = note_serial_; serial != collected_notes_) {
        const Duration time = notes_.take(serial - std::exchange(collected_notes_, serial));
        if (may_time) snapshots.recording += time;
    }

    Log& next = logs_[open_log_ = 1 - open_log_];
    next.places.clear();
    next.groups.clear();
    next.names.clear();
}

std::vector<EditCost> EditMeter::costs() const {
    const Log& log = logs_[1 - open_log_];
    std::vector<EditCost> costs;
    costs.reserve(log.groups.size());
    for (const Group& group : log.groups) {
        const std::string_view name(log.names.data() + group.name_start, group.name_length);
        EditCost& cost = costs.emplace_back(
            EditCost{.call = group.call,
                     .body = group.body,
                     .has_several_bodies = group.has_several_bodies,
                     .time = group.time + kinds_[static_cast<std::size_t>(group.kind)].mean * group.estimated_count,
                     .count = group.count});
        if (group.has_several_bodies) {
            append_name_pattern(cost.name, name);
        } else {
            cost.name = name;
        }
    }
    sort_items(costs, {}, [](const EditCost& cost) {
        return std::tuple(-cost.time, -cost.count, std::string_view(cost.call), std::string_view(cost.name));
    });
    return costs;
}

}  // namespace strobe::detail
