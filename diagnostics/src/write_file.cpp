#include <strobe/bytes.hpp>
#include <strobe/diagnostics/detail/text.hpp>
#include <strobe/diagnostics/export.hpp>

namespace strobe::diagnostics {

Result<std::size_t> write_file(std::string_view path, std::string_view contents) {
    Result<std::size_t> written = write_bytes(path, std::as_bytes(std::span(contents)));
    if (!written) return Error{ErrorCode::Io, std::string(detail::printable(written.error().message))};
    return written;
}

}  // namespace strobe::diagnostics
