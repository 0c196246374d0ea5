#pragma once

/// @file
/// Histories of the engine's statistics and of a game's own. The ImGui panel is apart, in `<strobe/panel.hpp>`.

#include <strobe/diagnostics/bridge.hpp>
#include <strobe/diagnostics/diagnostic.hpp>
#include <strobe/diagnostics/frame_timer.hpp>
#include <strobe/diagnostics/log.hpp>
#include <strobe/diagnostics/store.hpp>
