#include <strobe/version.hpp>

namespace strobe {

Version library_version() {
    return header_version;
}

}  // namespace strobe
