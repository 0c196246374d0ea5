#pragma once

/// @file
/// Histories of the engine's statistics and of a game's own, spikes, their causes and the proof of those, and exports.
/// The ImGui panel is apart, in `<strobe/panel.hpp>`, and so is the Tracy adapter, in `<strobe/tracy.hpp>`.

#include <strobe/diagnostics/bridge.hpp>
#include <strobe/diagnostics/diagnosis.hpp>
#include <strobe/diagnostics/diagnostic.hpp>
#include <strobe/diagnostics/export.hpp>
#include <strobe/diagnostics/frame_timer.hpp>
#include <strobe/diagnostics/log.hpp>
#include <strobe/diagnostics/proof.hpp>
#include <strobe/diagnostics/spike_saver.hpp>
#include <strobe/diagnostics/spikes.hpp>
#include <strobe/diagnostics/step_costs.hpp>
#include <strobe/diagnostics/step_history.hpp>
#include <strobe/diagnostics/store.hpp>
