#pragma once

// The tuning constants of the step. Each system includes its own from the same folder. Sizes of buffers and bounds on
// rounding stay beside their code.

#include "core/tolerances.hpp"
#include "core/tuning/collision.hpp"
#include "core/tuning/direct_solve.hpp"
#include "core/tuning/solver.hpp"
#include "core/tuning/threads.hpp"
