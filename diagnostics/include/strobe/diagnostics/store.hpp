#pragma once

/// @file
/// Diagnostics by path. The store knows nothing of physics.

#include <strobe/diagnostics/diagnostic.hpp>
#include <strobe/error.hpp>
#include <strobe/export.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace strobe::diagnostics {

/// What a `Store` is made with.
struct StoreDef {
    /// Told of misuse of the store, and of all that is built on it. By default the first few errors go to standard
    /// error.
    std::function<void(const Error&)> on_error{};
};

/// Owns diagnostics, and never drops one. It must outlive the bridges, timers, sinks and panels that are given it, so
/// it can be neither copied nor moved. Use it, and them, from one thread at a time.
///
/// A path is one or more non-empty names joined by `/`, such as `game/ai/planning`. A name may hold any other
/// character.
class STROBE_DIAGNOSTICS_API Store {
public:
    /// Empty, and printing its first few errors.
    Store() = default;
    /// Empty.
    explicit Store(StoreDef def);
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;

    /// Makes a diagnostic, which lasts as long as the store. If the path is taken, returns the existing one unchanged.
    /// Null, with an error, if the path or the def is bad.
    Diagnostic* add(std::string_view path, const DiagnosticDef& def = {});

    /// @{
    /// Null if the path is unknown, which is not an error.
    [[nodiscard]] Diagnostic* find(std::string_view path);
    [[nodiscard]] const Diagnostic* find(std::string_view path) const;
    /// @}

    /// @{
    /// All of them, in the order in which they were added. The span holds until the next `add`.
    [[nodiscard]] std::span<Diagnostic* const> diagnostics() { return in_order_; }
    [[nodiscard]] std::span<const Diagnostic* const> diagnostics() const { return in_order_; }
    /// @}

    /// Clears every history. The diagnostics stay.
    void clear_histories();

    /// A store of its own with the same diagnostics, samples and settings, which stays as it is while this one goes on.
    [[nodiscard]] std::unique_ptr<Store> clone() const;

    /// How many errors have been raised.
    [[nodiscard]] std::uint64_t error_count() const { return error_count_; }

private:
    friend class Checker;

    std::unordered_map<std::string_view, std::unique_ptr<Diagnostic>> by_path_;  // A key views its diagnostic's path.
    std::vector<Diagnostic*> in_order_;
    std::function<void(const Error&)> on_error_;
    mutable std::uint64_t error_count_ = 0;
};

}  // namespace strobe::diagnostics
