#include <strobe/diagnostics/export.hpp>

#include "json_writer.hpp"
#include "utf8.hpp"

#include <utility>

namespace strobe::diagnostics {
namespace {

std::string csv_field(std::string_view text) {
    std::string field(1, '"');
    // Quotes do not stop a spreadsheet from running a formula, and some skip spaces to find one.
    const std::size_t first = text.find_first_not_of(' ');
    if (first != std::string_view::npos && std::string_view("=+-@").find(text[first]) != std::string_view::npos)
        field += '\'';
    for_each_character(text, [&](std::string_view bytes, CharacterKind kind) {
        if (bytes == "\"") field += '"';
        if (kind == CharacterKind::Control) bytes = "?";
        field += kind == CharacterKind::Invalid ? replacement_character : bytes;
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

std::string to_json(const Store& store) {
    JsonWriter json;
    json.open('{').key("diagnostics").open('[');
    for (const Diagnostic* diagnostic : store.diagnostics()) {
        json.line().open('{').key("path").string(diagnostic->path()).key("unit").string(diagnostic->unit());
        json.key("enabled").boolean(diagnostic->is_enabled());
        json.key("value").number(diagnostic->value()).key("smoothed").number(diagnostic->smoothed());
        json.key("average").number(diagnostic->average()).key("min").number(diagnostic->min());
        json.key("max").number(diagnostic->max()).key("p99").number(diagnostic->percentile(0.99));
        json.key("samples").open('[');
        for (std::size_t index = 0; index < diagnostic->size(); ++index) {
            const Sample sample = *diagnostic->sample(index);
            json.open('[').number(sample.seconds).number(sample.value).close(']');
        }
        json.close(']').close('}');
    }
    json.close(']').close('}');
    return std::move(json).finish();
}

}  // namespace strobe::diagnostics
