#include "api/replay/player.hpp"

#include "api/commands/all_commands.hpp"
#include "api/replay/replay_query.hpp"
#include "persist/state_compare.hpp"
#include "persist/state_hash.hpp"

namespace strobe::detail {
namespace {

template <int D>
WorldDef<D> def_for_replay(const RecordingData<D>* data, const ReplayDef& given) {
    WorldDef<D> def{.threads = given.threads,
                    .simd = given.simd,
                    .scheduler = given.scheduler,
                    .memory = given.memory,
                    .on_error = given.on_error,
                    .clock = given.clock};
    // These are never called, since the answers are given. But the engine must know to ask.
    if (data != nullptr && data->settings.has_filter_pair) def.filter_pair = [](const ColliderPair&) { return true; };
    if (data != nullptr && data->settings.has_edit_contact) def.edit_contact = [](ContactEdit<D>&) {};
    return def;
}

template <int D>
using EntryReader = EntryStream<D, const ShapeUses<D>>;

/// Is told of a call, and returns whether to make it.
using PrepareCall = std::function<bool(const char* call, const EditSubject& subject)>;

/// Returns whether it could be read.
template <int D, class Command>
bool decode_and_execute(Simulation<D>& simulation, EntryReader<D> stream, const PrepareCall& prepare) {
    const std::optional<Command> command = decoded<Command>(stream);
    if (command && prepare(Command::name, subject_of(simulation.state, *command))) execute(&simulation, *command);
    return command.has_value();
}

template <int D, class... Commands>
constexpr auto players_by_opcode(CommandList<Commands...> /*all*/) {
    std::array<bool (*)(Simulation<D>&, EntryReader<D>, const PrepareCall&), 256> players{};
    ((players[Commands::opcode] = decode_and_execute<D, Commands>), ...);
    return players;
}

}  // namespace

template <int D>
Player<D>::Player(std::shared_ptr<const RecordingData<D>> data, const ReplayDef& def)
    : world(def_for_replay(data.get(), def)), data_(std::move(data)), filter_call_(def.filter_call) {
    if (data_) go_to_keyframe(0);
}

template <int D>
bool Player<D>::may_play(const char* call) {
    if (!data_ || Simulation<D>::of(world) == nullptr) return false;
    if (!is_asking_) return check_unlocked(begin_call(simulation(), call), simulation());
    return begin_call(simulation(), call).refuse(ErrorCode::WorldLocked, "this cannot be called from filter_call");
}

template <int D>
bool Player<D>::step() {
    if (error.code != ErrorCode::None || !may_play("Replay::step")) return false;
    for (;;) {
        const std::optional<Entry> entry = take_entry(unread_);
        if (!entry && segment_ + 1 == data_->segments.size()) return false;
        if (!entry) {
            enter_segment(segment_ + 1);
            check_keyframe();
        } else if (!play(*entry)) {
            error = bad_data("Replay::step: the entry with code " + std::to_string(static_cast<int>(entry->code)) +
                             " after step " + std::to_string(simulation().state.step_number) +
                             " cannot be read: the recording is malformed, or from a later release");
            return false;
        } else if (static_cast<int>(entry->code) == TakeStep<D>::opcode) {
            const std::optional<Entry> digest = take_if(EntryCode::StepDigest);
            if (digest) check_step(decode<StepDigest>(*digest).value_or(StepDigest{}));
            return true;
        }
    }
}

template <int D>
bool Player<D>::seek(std::int64_t step_number) {
    if (!may_play("Replay::seek")) return false;
    std::optional<Place> goal;
    if (data_->segments[0]->keyframe->state.step_number == step_number) goal = {0, 0};
    for (std::size_t index = 0; index < data_->segments.size(); ++index) {
        for (const auto& [number, end] : data_->segments[index]->steps) {
            if (number == step_number) goal = {index, end};
        }
    }
    return goal && play_to(*goal);
}

template <int D>
std::int64_t Player<D>::position() const {
    if (!data_) return 0;
    const auto& steps = segment().steps;
    std::int64_t count =
        std::ranges::upper_bound(steps, place().second, {}, &RecordedSegment<D>::Step::end) - steps.begin();
    for (std::size_t index = 0; index < segment_; ++index) count += std::ssize(data_->segments[index]->steps);
    return count;
}

template <int D>
std::optional<typename Player<D>::Place> Player<D>::place_at(std::int64_t position) const {
    if (position == 0) return Place{0, 0};
    for (std::size_t index = 0; index < data_->segments.size() && position > 0; ++index) {
        const auto& steps = data_->segments[index]->steps;
        if (position <= std::ssize(steps)) return Place{index, steps[static_cast<std::size_t>(position - 1)].end};
        position -= std::ssize(steps);
    }
    return std::nullopt;
}

template <int D>
bool Player<D>::seek_position(std::int64_t position, std::optional<std::int64_t> most_steps) {
    const std::optional<Place> goal = may_play("Replay::seek_position") ? place_at(position) : std::nullopt;
    return goal && play_to(*goal, most_steps);
}

template <int D>
bool Player<D>::resume(std::int64_t position, const SavedState<D>* saved) {
    constexpr const char* call = "Replay::resume";
    const std::optional<Place> goal = may_play(call) ? place_at(position) : std::nullopt;
    const RestoreState<D> restore{saved};
    if (!goal || !restore.check(begin_call(simulation(), call), simulation().state)) return false;
    enter_segment(goal->first);
    error = {};
    if (saves_.empty()) {
        unread_ = unread_.subspan(goal->second);
    } else {
        // Later rollbacks need the worlds that were saved on the way.
        go_to_keyframe(goal->first);
        if (place() < *goal && !play_to(*goal)) return false;
    }
    restore.apply(simulation());
    return true;
}

template <int D>
bool Player<D>::play_to(const Place& goal, std::optional<std::int64_t> most_steps) {
    if (goal.first != segment_ || goal <= place() || error.code != ErrorCode::None) go_to_keyframe(goal.first);
    for (std::int64_t taken = 0; place() < goal && (!most_steps || taken < *most_steps) && step();) ++taken;
    return error.code == ErrorCode::None;
}

template <int D>
template <class Value>
std::optional<Value> Player<D>::decode(const Entry& entry) const {
    return decoded<Value>(EntryReader<D>{Stream::reading(entry.value), segment().uses});
}

template <int D>
std::optional<Entry> Player<D>::take_if(EntryCode code) {
    ByteView rest = unread_;
    const std::optional<Entry> entry = take_entry(rest);
    if (!entry || entry->code != code) return std::nullopt;
    unread_ = rest;
    return entry;
}

template <int D>
void Player<D>::enter_segment(std::size_t segment) {
    segment_ = segment;
    unread_ = this->segment().entries;
    save_count_ = 0;
    saves_.clear();
    for (ByteView rest = unread_; const std::optional<Entry> entry = take_entry(rest);) {
        if (entry->code == EntryCode::RestoreSave) ++saves_[decode<std::uint64_t>(*entry).value_or(0)].uses_left;
    }
}

template <int D>
void Player<D>::go_to_keyframe(std::size_t segment) {
    error = {};
    enter_segment(segment);
    RestoreState<D>{this->segment().keyframe.get()}.apply(simulation());
}

template <int D>
bool Player<D>::play(const Entry& entry) {
    switch (entry.code) {
        case EntryCode::Save: play_save(); return true;
        case EntryCode::RestoreSave:
        case EntryCode::RestoreWorld: return play_restore(entry);
        case EntryCode::Query: return play_query(entry);
        case EntryCode::StateHash: {
            const std::optional<std::uint64_t> hash = decode<std::uint64_t>(entry);
            if (hash) check_hash(*hash);
            return hash.has_value();
        }
        default: return play_command(entry);
    }
}

template <int D>
bool Player<D>::play_command(const Entry& entry) {
    static constexpr auto players = players_by_opcode<D>(AllCommands<D>{});
    using Answers = typename CallbackAnswers<D>::List;
    const std::optional<Entry> noted = take_if(EntryCode::Answers);
    std::optional<Answers> answers = noted ? decode<Answers>(*noted) : Answers();
    const auto player = players[static_cast<std::size_t>(entry.code)];
    if (!answers || player == nullptr) return false;
    const auto prepare = [&](const char* call, const EditSubject& subject) {
        const WorldState<D>& state = simulation().state;
        const bool is_kept =
            keeps({call, state.body_id(subject.body), state.body_id(subject.other_body), subject.name});
        if (!is_kept && static_cast<int>(entry.code) != TakeStep<D>::opcode) return false;
        simulation().rules.answers.give_from(*std::move(answers));
        return true;
    };
    return player(simulation(), {Stream::reading(entry.value), segment().uses}, std::ref(prepare));
}

template <int D>
bool Player<D>::play_query(const Entry& entry) {
    const std::optional<RecordedQuery<D>> query = decode<RecordedQuery<D>>(entry);
    return query && (!keeps({.call = "query", .name = query->filter.tag}) || replay_query(world, *query));
}

template <int D>
bool Player<D>::keeps(const ReplayedCall& call) {
    if (!filter_call_) return true;
    is_asking_ = true;
    const bool is_kept = filter_call_(call);
    is_asking_ = false;
    return is_kept;
}

template <int D>
void Player<D>::play_save() {
    if (const auto needed = saves_.find(save_count_); needed != saves_.end()) {
        needed->second.saved = std::make_unique<SavedState<D>>(nullptr);
        needed->second.saved->assign(simulation().state);
    }
    if (++save_count_ > remembered_saves) saves_.erase(save_count_ - remembered_saves - 1);
}

template <int D>
bool Player<D>::play_restore(const Entry& entry) {
    const std::optional<std::uint64_t> number = decode<std::uint64_t>(entry);
    if (!number) return false;
    if (entry.code == EntryCode::RestoreWorld) {
        if (*number >= segment().restored.size()) return false;
        execute(&simulation(), RestoreState<D>{segment().restored[static_cast<std::size_t>(*number)].get()});
        return true;
    }
    const auto save = saves_.find(*number);
    if (save == saves_.end() || !save->second.saved) return false;
    execute(&simulation(), RestoreState<D>{save->second.saved.get()});
    if (--save->second.uses_left == 0) saves_.erase(save);
    return true;
}

template <int D>
void Player<D>::check_step(const StepDigest& recorded) {
    if (!is_earliest()) return;
    const StepDigest played = digest_of_step(simulation().state);
    for (std::size_t i = 0; i < digest_fields.size(); ++i) {
        if (recorded.hashes[i] == played.hashes[i]) continue;
        return note({{},
                     "the bodies that moved",
                     digest_fields[i],
                     "hash " + std::to_string(recorded.hashes[i]),
                     "hash " + std::to_string(played.hashes[i])});
    }
}

template <int D>
void Player<D>::check_keyframe() {
    const WorldState<D>& recorded = segment().keyframe->state;
    if (!is_earliest() || hash_of(recorded) == hash_of(simulation().state)) return;
    for (Difference& difference : compare_states(recorded, simulation().state, 1)) note(std::move(difference));
}

template <int D>
void Player<D>::check_hash(std::uint64_t recorded) {
    if (!is_earliest()) return;
    const std::uint64_t played = hash_of(simulation().state);
    if (played != recorded) note({{}, "the world", "state_hash", std::to_string(recorded), std::to_string(played)});
}

template <int D>
void Player<D>::note(Difference difference) {
    divergence = {place(), simulation().state.step_number, std::move(difference)};
}

template class Player<2>;
template class Player<3>;

}  // namespace strobe::detail
