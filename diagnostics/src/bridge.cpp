#include <strobe/diagnostics/bridge.hpp>
#include <strobe/diagnostics/detail/text.hpp>

#include <cmath>

namespace strobe::diagnostics {

Bridge::Bridge(Store& store, const BridgeDef& def)
    : store_(&store), prefix_(def.prefix), history_(def.history), smoothing_seconds_(def.smoothing_seconds) {}

void Bridge::Channel::advance(double dt) {
    if (std::isfinite(dt) && dt > 0) simulated_seconds += dt;
}

Diagnostic* Bridge::add_field(FieldKind kind, std::initializer_list<std::string_view> parts) {
    std::string path = prefix_;
    for (const std::string_view part : parts) path = detail::join_path(path, part);
    return store_->add(path, {.unit = kind == FieldKind::Timer ? detail::time_unit : "",
                              .history = history_,
                              .smoothing_seconds = kind == FieldKind::Counter ? 0 : smoothing_seconds_});
}

}  // namespace strobe::diagnostics
