#include "core/errors/assert.hpp"

#include <cstdio>
#include <cstdlib>

namespace strobe::detail {

void fail_assertion(const char* condition, const char* file, int line) {
    std::fprintf(stderr, "strobe: %s:%d: assertion failed: %s\n", file, line, condition);
    std::abort();
}

}  // namespace strobe::detail
