#pragma once

// The way in for every query, and the way out for its results.

#include <strobe/query.hpp>

#include <optional>

#include "api/api_guard.hpp"
#include "persist/recording/recorder.hpp"

namespace strobe::detail {

/// Hands results to an `Output`, and counts them.
template <class T>
class OutputWriter {
public:
    explicit OutputWriter(const Output<T>& output) : output_(output) {}

    [[nodiscard]] bool calls_game() const { return output_.call_ != nullptr; }
    [[nodiscard]] std::size_t count() const { return count_; }
    /// Returns whether more are wanted.
    bool write(const T& item) {
        if (calls_game()) {
            ++count_;
            return output_.call_(output_.function_, item);
        }
        if (count_ < output_.items_.size()) output_.items_[count_++] = item;
        return count_ < output_.items_.size();
    }

private:
    const Output<T>& output_;
    std::size_t count_ = 0;
};

/// Fills in the fields that every kind of result has.
template <class Found, int D>
Found found_at(const State<D>& state, Index collider, Index part) {
    const ColliderRecord<D>& record = state.colliders[collider];
    return {.body = state.body_id(record.body),
            .collider = state.collider_id(collider),
            .part = part_number(part),
            .material = state.colliders.material_at(record, part),
            .user_data = record.user_data};
}

template <int D>
QueryMeter::Scope meter_query(const Simulation<D>& simulation, QueryKind kind, const QueryFilter& filter) {
    return {simulation.query_meter, kind, simulation.profile_level, filter.tag};
}

template <int D>
bool check_query_shape(const Call& call, const State<D>& state, const Shape<D>& shape, const Pose<D>& pose) {
    if (const std::optional<std::string> fault = find_fault(shape, call.tolerances())) {
        return call.refuse(ErrorCode::InvalidValue, *fault);
    }
    if (is_level(make_geometry(shape)) || shape.kind() == ShapeKind::Plane) {
        return call.refuse(ErrorCode::WrongKind,
                           "shape is a plane, chain, mesh or height field, but must be convex, a compound or a grid");
    }
    return check_pose(call, state, "pose", pose);
}

template <int D>
bool check_filter(const Call& call, const WorldState<D>& state, const QueryFilter& filter) {
    return !filter.ignore || check_id(call, state, filter.ignore, "filter.ignore");
}

/// Records a query once it has been answered, when `describe()` gives its arguments.
template <int D, class Describe>
class QueryNote {
public:
    QueryNote(const Simulation<D>& simulation, const QueryFilter& given, const Describe& describe)
        : simulation_(simulation), describe_(describe), filter_(asked_through(answers_, given)) {
        answers_.start_noting();
    }
    QueryNote(const QueryNote&) = delete;
    QueryNote& operator=(const QueryNote&) = delete;
    STROBE_NOINLINE ~QueryNote() {
        const EditMeter::NoteScope metered(simulation_.edit_meter, simulation_.profile_level);
        RecordedQuery<D> query = describe_();
        query.filter = filter_;
        query.answers = answers_.stop_noting();
        simulation_.recorder->add_query(query);
    }

    /// The one to ask with.
    [[nodiscard]] const QueryFilter& filter() const { return filter_; }

private:
    const Simulation<D>& simulation_;
    const Describe& describe_;
    CallbackAnswers<D> answers_;
    QueryFilter filter_;
};

/// Returns `respond(call, filter)` in the engine's floating-point mode, if the world can be asked with `filter`.
template <int D, class Describe, class Respond>
auto ask(const Simulation<D>* simulation, const char* name, const QueryFilter& filter, bool calls_game,
         const Describe& describe, const Respond& respond) {
    using Value = std::invoke_result_t<Respond, const Call&, const QueryFilter&>;
    if (simulation == nullptr) return Value();
    const Call call = begin_call(*simulation, name);
    if (simulation->is_stepping) {
        // Other threads may be moving the colliders.
        call.refuse(ErrorCode::WorldLocked, "the world cannot be queried from inside a step");
        return Value();
    }
    if (!check_filter(call, simulation->state, filter)) return Value();
    // Threads would contend for the lock, so it is taken only where the game gets a chance to edit.
    std::optional<EditLock> lock;
    if (calls_game || filter.predicate) lock.emplace(simulation->lock_count);
    const auto respond_with = [&](const QueryFilter& used) {
        return in_engine_mode([&] { return respond(call, used); });
    };
    if (!simulation->recorder) [[likely]]
        return respond_with(filter);
    const QueryNote<D, Describe> note(*simulation, filter, describe);
    return respond_with(note.filter());
}

}  // namespace strobe::detail
