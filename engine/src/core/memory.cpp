#include "core/memory.hpp"

#include <random>

namespace strobe::detail {

std::uint64_t Memory::new_version() {
    // Versions from different worlds meet in one snapshot. With no global counter to share, each world counts from a
    // random 63-bit start. Versions decide only what is copied, never a result.
    if (last_version_ == 0) {
        std::random_device device;
        last_version_ = std::uint64_t{device()} << 31U ^ device();
    }
    return ++last_version_;
}

}  // namespace strobe::detail
