#pragma once

// A command is one edit, as a struct:
//
//   name                  the public call, for errors
//   its fields            the arguments. `id`, if there is one, is the object that is edited, which must exist
//   check(call, state)    reports why it is refused, if it can be
//   apply(state)          the effect, which may take the whole simulation instead

#include "api/api_guard.hpp"

namespace strobe::detail {

template <int D, class Command>
auto apply_command(Simulation<D>& simulation, const Command& command) {
    if constexpr (requires { command.apply(simulation.state); }) {
        return command.apply(simulation.state);
    } else {
        return command.apply(simulation);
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
            if (!take_subject(call, simulation->state, command.id)) return Value();
        }
        if constexpr (requires { &Command::check; }) {
            if (!command.check(call, simulation->state)) return Value();
        }
        return apply_command(*simulation, command);
    });
}

}  // namespace strobe::detail
