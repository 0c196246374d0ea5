#pragma once

// What nearly every unit of the engine includes. No source relies on this list.

#include <strobe/strobe.hpp>

#include <algorithm>
#include <atomic>
#include <memory_resource>
#include <mutex>
#include <thread>
#include <vector>

#include "math/convert.hpp"
#include "math/gather.hpp"

namespace strobe::detail {

// Each of Eigen's classes takes a tenth of a second to instantiate. Asking for its size does that here, once.
template <class T>
inline constexpr std::size_t size_of_vectors = sizeof(Vector<1, T>) + sizeof(Vector<2, T>) + sizeof(Vector<3, T>);
static_assert(size_of_vectors<float> + size_of_vectors<double> + size_of_vectors<Quad> > 0);

}  // namespace strobe::detail
