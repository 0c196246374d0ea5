#pragma once

/// @file
/// The accuracy scenes. Each gives one figure, whose right value and bound are in driver/accuracy.py.

#include "adapters/adapter.hpp"
#include "cases.hpp"

#include <vector>

namespace strobe::bench {

/// Adds each scene on each engine. A run has the counter `accuracy/figure`, or `accuracy/failed` if the engine blew up
/// or the scene did not get as far as what it measures, or `accuracy/unsupported` if the engine lacks the feature.
template <int D>
void add_accuracy_cases(Cases& cases, const std::vector<Engine<D>>& engines);

}  // namespace strobe::bench
