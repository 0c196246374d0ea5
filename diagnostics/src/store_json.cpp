#include <strobe/diagnostics/export.hpp>

#include "json.hpp"

#include <optional>
#include <utility>

namespace strobe::diagnostics {
namespace {

Json number_or_null(std::optional<double> number) {
    return number ? Json(*number) : Json();
}

Json readings_and_samples(const Diagnostic& diagnostic) {
    Json samples = Json::array();
    for (std::size_t index = 0; index < diagnostic.size(); ++index) {
        const Sample sample = *diagnostic.sample(index);
        samples.push_back(Json::array({sample.seconds, sample.value}));
    }
    return {{"path", diagnostic.path()},
            {"unit", diagnostic.unit()},
            {"enabled", diagnostic.is_enabled()},
            {"value", number_or_null(diagnostic.value())},
            {"smoothed", number_or_null(diagnostic.smoothed())},
            {"average", number_or_null(diagnostic.average())},
            {"min", number_or_null(diagnostic.min())},
            {"max", number_or_null(diagnostic.max())},
            {"p99", number_or_null(diagnostic.percentile(0.99))},
            {"samples", std::move(samples)}};
}

}  // namespace

std::string to_json(const Store& store) {
    Json diagnostics = Json::array();
    for (const Diagnostic* diagnostic : store.diagnostics()) diagnostics.push_back(readings_and_samples(*diagnostic));
    return json_text({{"diagnostics", std::move(diagnostics)}}) + '\n';
}

}  // namespace strobe::diagnostics
