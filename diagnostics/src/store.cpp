#include <strobe/diagnostics/store.hpp>

#include "checker.hpp"

#include <utility>

namespace strobe::diagnostics {

Store::Store(StoreDef def) : on_error_(std::move(def.on_error)) {}

Diagnostic* Store::add(std::string_view path, const DiagnosticDef& def) {
    if (Diagnostic* existing = find(path)) return existing;

    const Checker check(*this, "Store::add", path);
    if (!check.path() || !check.history(def.history) || !check.time_span("smoothing_seconds", def.smoothing_seconds)) {
        return nullptr;
    }
    std::unique_ptr<Diagnostic> owned(new Diagnostic(*this, path, def));
    Diagnostic* added = owned.get();
    by_path_.emplace(added->path(), std::move(owned));
    in_order_.push_back(added);
    return added;
}

Diagnostic* Store::find(std::string_view path) {
    return const_cast<Diagnostic*>(std::as_const(*this).find(path));
}

const Diagnostic* Store::find(std::string_view path) const {
    const auto found = by_path_.find(path);
    return found == by_path_.end() ? nullptr : found->second.get();
}

std::unique_ptr<Store> Store::clone() const {
    auto copy = std::make_unique<Store>(StoreDef{.on_error = on_error_});
    for (const Diagnostic* original : in_order_) copy->add(original->path(), {.history = 1})->copy_from(*original);
    return copy;
}

void Store::clear_histories() {
    for (Diagnostic* diagnostic : in_order_) diagnostic->clear();
}

}  // namespace strobe::diagnostics
