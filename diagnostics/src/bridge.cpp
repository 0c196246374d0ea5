#include <strobe/diagnostics/bridge.hpp>
#include <strobe/diagnostics/detail/text.hpp>

#include <cmath>
#include <cstddef>

namespace strobe::diagnostics {

Bridge::Bridge(Store& store, const BridgeDef& def)
    : store_(&store), prefix_(def.prefix), history_(def.history), smoothing_seconds_(def.smoothing_seconds) {}

void Bridge::Channel::advance(double dt) {
    if (std::isfinite(dt) && dt > 0) simulated_seconds += dt;
}

void Bridge::Channel::prefetch() const {
#if defined(__GNUC__)
    constexpr std::size_t cache_line = 64;
    for (const Diagnostic* field : fields) {
        if (field == nullptr) continue;
        // What `add` reads comes first in a diagnostic, and is a little longer than a line.
        __builtin_prefetch(field);
        __builtin_prefetch(reinterpret_cast<const std::byte*>(field) + cache_line);
    }
    asm volatile("");  // Or GCC may take the function for one with no effect.
#endif
}

Diagnostic* Bridge::add_field(FieldKind kind, std::initializer_list<std::string_view> parts) {
    std::string path = prefix_;
    for (const std::string_view part : parts) path = detail::join_path(path, part);
    return store_->add(path, {.unit = kind == FieldKind::Timer ? detail::time_unit : "",
                              .history = history_,
                              .smoothing_seconds = kind == FieldKind::Counter ? 0 : smoothing_seconds_});
}

}  // namespace strobe::diagnostics
