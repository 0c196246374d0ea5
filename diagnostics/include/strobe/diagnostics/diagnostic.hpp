#pragma once

/// @file
/// One measured quantity and its recent history.

#include <strobe/export.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// <windows.h> defines these as macros.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max

namespace strobe::diagnostics {

class Store;

/// Two seconds at 60 Hz, in samples.
inline constexpr std::size_t default_history = 120;
/// The longest history, in samples. It guards against a negative count that wrapped around.
inline constexpr std::size_t max_history = std::size_t{1} << 24;
/// The time constant of smoothing, in seconds. At 60 Hz it weighs a new sample by 0.175.
inline constexpr double default_smoothing_seconds = 2.0 / 21;

/// What `Diagnostic::average` computes.
enum class Mean : std::uint8_t {
    Arithmetic,  ///< The sum over the count.
    Harmonic,    ///< For rates such as FPS, where it is events over time. Samples must be positive.
};

/// What `Store::add` makes a diagnostic with.
struct DiagnosticDef {
    std::string_view unit{};                               ///< Copied. The panel shows "ms" as a time.
    std::size_t history = default_history;                 ///< Samples kept, up to `max_history`. 0 means 1.
    double smoothing_seconds = default_smoothing_seconds;  ///< Finite and not negative. 0 turns smoothing off.
    bool enabled = true;                                   ///< A disabled diagnostic takes no samples.
    Mean mean = Mean::Arithmetic;                          ///< How the history is averaged.
};

/// One value in a history.
struct Sample {
    double value = 0;    ///< In the diagnostic's unit.
    double seconds = 0;  ///< When it was taken, by the clock of whoever took it.
};

/// A series of samples, made by `Store::add`. Every reading is in `unit()`, and is empty until there is a sample.
/// A setter refuses what the def would, changes nothing, and raises the store's error.
class STROBE_DIAGNOSTICS_API Diagnostic {
public:
    Diagnostic(const Diagnostic&) = delete;
    Diagnostic& operator=(const Diagnostic&) = delete;

    /// Takes a sample at the time `seconds`, unless disabled, and never allocates. If either number is NaN or infinite,
    /// or the value of a harmonic diagnostic is not positive, the sample only raises `ignored_count()`.
    void add(double value, double seconds);
    /// Forgets the samples and the ignored count, and keeps the settings.
    void clear();

    /// The newest sample.
    [[nodiscard]] std::optional<double> value() const;
    /// The mean of the history.
    [[nodiscard]] std::optional<double> average() const;
    /// An exponential moving average. The first sample seeds it, and each later one pulls it by the fraction
    /// `clamp(dt / smoothing_seconds, 0, 1)`, where `dt` is the time since the sample before. So a sample for which
    /// the clock stood still or went back leaves it alone, unless smoothing is off.
    [[nodiscard]] std::optional<double> smoothed() const;
    /// The least sample in the history.
    [[nodiscard]] std::optional<double> min() const;
    /// The greatest sample in the history.
    [[nodiscard]] std::optional<double> max() const;
    /// The least sample that at least `fraction` of the history does not exceed (the nearest rank). Allocates a copy of
    /// the history. Empty, with an error, unless `fraction` is from 0 to 1.
    [[nodiscard]] std::optional<double> percentile(double fraction) const;

    /// How many samples the history holds now.
    [[nodiscard]] std::size_t size() const { return samples_.size(); }
    /// A sample of the history, 0 being the oldest. Empty from `size()` on.
    [[nodiscard]] std::optional<Sample> sample(std::size_t index) const {
        if (index >= size()) return std::nullopt;
        const std::size_t slot = oldest_ + index;
        return samples_[slot < size() ? slot : slot - size()];
    }
    /// How many samples `add` refused for their numbers.
    [[nodiscard]] std::uint64_t ignored_count() const { return ignored_count_; }

    /// Where it is in the store.
    [[nodiscard]] std::string_view path() const { return path_; }
    /// The unit of its samples, which may be empty.
    [[nodiscard]] std::string_view unit() const { return unit_; }
    /// How many samples the history can hold: at least 1.
    [[nodiscard]] std::size_t history() const { return history_; }
    /// Keeps the newest samples that fit.
    void set_history(std::size_t history);
    /// The time constant of `smoothed()`, in seconds.
    [[nodiscard]] double smoothing_seconds() const { return smoothing_seconds_; }
    /// Applies from the next sample on.
    void set_smoothing_seconds(double seconds);
    /// How `average()` is computed.
    [[nodiscard]] Mean mean() const { return mean_; }
    /// Whether it takes samples, and shows in the log and the panel.
    [[nodiscard]] bool is_enabled() const { return enabled_; }
    /// Disabling keeps the history.
    void set_enabled(bool enabled) { enabled_ = enabled; }

private:
    friend class Store;
    Diagnostic(const Store& store, std::string_view path, const DiagnosticDef& def);

    /// Takes all but the path and the store.
    void copy_from(const Diagnostic& other);

    std::vector<Sample> samples_;  // Fills up to `history_`, and is a ring from then on.
    std::size_t oldest_ = 0;
    std::size_t history_;
    double smoothed_ = 0;
    double newest_seconds_ = 0;  // A copy, so that `add` need not wait for the ring to come into the cache.
    double smoothing_seconds_;
    bool enabled_;
    Mean mean_;
    std::uint64_t ignored_count_ = 0;
    const Store* store_;
    std::string path_;
    std::string unit_;
};

}  // namespace strobe::diagnostics

#pragma pop_macro("max")
#pragma pop_macro("min")
