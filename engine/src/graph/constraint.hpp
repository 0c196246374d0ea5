#pragma once

#include "core/index.hpp"

namespace strobe::detail {

/// A contact patch or a joint.
struct Constraint {
    Index index;
    Index body_a;
    Index body_b;
};

}  // namespace strobe::detail
