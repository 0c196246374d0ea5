// libFuzzer's way in. STROBE_DRIVER names the driver.

#include <cstdio>
#include <cstdlib>

#include "fuzz/driver/driver.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    strobe::fuzz::Reach reach;
    const std::string fault = strobe::fuzz::STROBE_DRIVER({bytes, size}, reach);
    if (fault.empty()) return 0;
    std::fprintf(stderr, "%s\n", fault.c_str());
    std::abort();
}
