#pragma once

// A command is one edit, as a struct:
//
//   name                  the public call, for errors
//   opcode                its number in recordings, which never changes. It must be listed in all_commands.hpp
//   call_kind             its timer and counter, unless it is a setting
//   its fields            the arguments. `id`, if there is one, is the object that is edited, which must exist
//   joint_kind            for a joint's `id`, the kind that it must be of. An `axis` must be one that the joint has
//   check(call, state)    reports why it is refused, if it can be
//   apply(state)          the effect, which may take the whole simulation instead

#include "api/api_guard.hpp"
#include "api/metered_calls.hpp"
#include "persist/recording/recorder.hpp"

namespace strobe::detail {

/// The opcode of a command that changes no result, or that records itself with another code.
inline constexpr int unrecorded = 0;

template <int D, class Command>
auto apply_command(Simulation<D>& simulation, const Command& command) {
    if constexpr (requires { command.apply(simulation.state); }) {
        return command.apply(simulation.state);
    } else {
        return command.apply(simulation);
    }
}

/// A view of a joint's part may outlive a rollback, after which its id can name a joint of another kind.
template <int D, class Command>
bool check_joint_part(const Call& call, const State<D>& state, const Command& command) {
    bool has_part = true;
    if constexpr (requires { Command::joint_kind; }) {
        has_part = state.joints[command.id.index].kind == Command::joint_kind;
    } else if constexpr (requires { command.axis; }) {
        has_part = command.axis < axis_count<D>(state.joints[command.id.index].kind);
    }
    return has_part || call.refuse(ErrorCode::WrongKind, "the joint is of another kind");
}

template <int D>
STROBE_NOINLINE void end_recorded_command(const Simulation<D>& simulation) {
    Recorder<D>& recorder = *simulation.recorder;
    recorder.end_command();
    if (!recorder.is_segment_due()) return;
    const MeteredCopy<D> metered(simulation, CallKind::Recording);
    recorder.begin_segment();
}

/// Records a command while it is applied.
template <int D, class Command>
class RecordedCall {
public:
    RecordedCall(const Simulation<D>& simulation, const Command& command) {
        if constexpr (Command::opcode != unrecorded) {
            if (!simulation.recorder) return;
            recorded_ = &simulation;
            const EditMeter::NoteScope metered(simulation.edit_meter, simulation.profile_level);
            simulation.recorder->begin_command(command);
        }
    }
    RecordedCall(const RecordedCall&) = delete;
    RecordedCall& operator=(const RecordedCall&) = delete;
    ~RecordedCall() {
        if (recorded_ != nullptr) end_recorded_command(*recorded_);
    }

private:
    const Simulation<D>* recorded_ = nullptr;
};

template <class Command>
constexpr CallKind call_kind_of() {
    if constexpr (requires { Command::call_kind; }) {
        return Command::call_kind;
    } else {
        return CallKind::Setting;
    }
}

template <int D, class Command>
auto apply_metered(Simulation<D>& simulation, const Command& command) {
    constexpr CallKind kind = call_kind_of<Command>();
    if constexpr (kind == CallKind::Unmetered) {
        return apply_command(simulation, command);
    } else {
        const RecordedCall<D, Command> recorded(simulation, command);
        const MeteredEdit<D> metered(simulation, kind, Command::name, subject_of(simulation.state, command));
        if constexpr (kind == CallKind::Creation) {
            return metered.created(apply_command(simulation, command));
        } else {
            return apply_command(simulation, command);
        }
    }
}

/// The one way in which a public call changes a world. A refused command changes nothing, and gives a neutral value.
template <int D, class Command>
auto execute(Simulation<D>* simulation, const Command& command) {
    using Value = decltype(apply_command(*simulation, command));
    if (simulation == nullptr) return Value();
    Call call = begin_call(*simulation, Command::name);
    if (!check_unlocked(call, *simulation)) return Value();
    return in_engine_mode([&] {
        if constexpr (requires { command.id; }) {
            if (!take_subject(call, simulation->state, command.id) ||
                !check_joint_part(call, simulation->state, command))
                return Value();
        }
        if constexpr (requires { &Command::check; }) {
            if (!command.check(call, simulation->state)) return Value();
        }
        return apply_metered(*simulation, command);
    });
}

}  // namespace strobe::detail
