#pragma once

/// @file
/// The whole engine.

#include <strobe/body.hpp>
#include <strobe/bytes.hpp>
#include <strobe/call_stats.hpp>
#include <strobe/character.hpp>
#include <strobe/collider.hpp>
#include <strobe/composite_shapes.hpp>
#include <strobe/costs.hpp>
#include <strobe/debug_draw.hpp>
#include <strobe/error.hpp>
#include <strobe/events.hpp>
#include <strobe/fixed_timestep.hpp>
#include <strobe/fluid.hpp>
#include <strobe/id.hpp>
#include <strobe/joint.hpp>
#include <strobe/level_shapes.hpp>
#include <strobe/machine_joints.hpp>
#include <strobe/material.hpp>
#include <strobe/math.hpp>
#include <strobe/query.hpp>
#include <strobe/ragdoll.hpp>
#include <strobe/recording.hpp>
#include <strobe/replay.hpp>
#include <strobe/scheduler.hpp>
#include <strobe/shapes.hpp>
#include <strobe/simd.hpp>
#include <strobe/snapshot.hpp>
#include <strobe/stats.hpp>
#include <strobe/timeline.hpp>
#include <strobe/vehicle.hpp>
#include <strobe/version.hpp>
#include <strobe/wakes.hpp>
#include <strobe/world.hpp>
#include <strobe/world_def.hpp>
