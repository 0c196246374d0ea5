#pragma once

#include "testbed/session/session.hpp"
#include "testbed/ui/frame_readings.hpp"

#include <string>

namespace strobe::testbed {

/// The state of the testbed as one line of `key=value`, separated by tabs, for a script that drives it.
[[nodiscard]] std::string describe_state(Session& session, const Settings& settings, const viewer::Camera& camera,
                                         const FrameLog& frames);

}  // namespace strobe::testbed
