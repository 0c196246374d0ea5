#include <strobe/diagnostics/export.hpp>

#include "exact_text.hpp"
#include "utf8.hpp"

namespace strobe::diagnostics {
namespace {

std::string csv_field(std::string_view text) {
    std::string field(1, '"');
    // Quotes do not stop a spreadsheet from running a formula, and some skip spaces to find one.
    const std::size_t first = text.find_first_not_of(' ');
    if (first != std::string_view::npos && std::string_view("=+-@").find(text[first]) != std::string_view::npos)
        field += '\'';
    for_each_character(valid_utf8(text), [&](std::string_view bytes, CharacterKind kind) {
        if (bytes == "\"") field += '"';
        field += kind == CharacterKind::Control ? "?" : bytes;
    });
    return field += '"';
}

}  // namespace

std::string to_csv(const Store& store) {
    std::string csv = "path,unit,seconds,value\r\n";
    for (const Diagnostic* diagnostic : store.diagnostics()) {
        const std::string labels =
            csv_field(diagnostic->path()).append(",").append(csv_field(diagnostic->unit())).append(",");
        for (std::size_t index = 0; index < diagnostic->size(); ++index) {
            const Sample sample = *diagnostic->sample(index);
            csv.append(labels)
                .append(exact_text(sample.seconds))
                .append(",")
                .append(exact_text(sample.value))
                .append("\r\n");
        }
    }
    return csv;
}

}  // namespace strobe::diagnostics
