#include <strobe/diagnostics/diagnostic.hpp>

#include "checker.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace strobe::diagnostics {
namespace {

/// How far a sample pulls the smoothed value, from 0 to 1, when it comes `dt` after the one before.
double smoothing_weight(double dt, double time_constant) {
    return time_constant == 0 ? 1 : std::clamp(dt / time_constant, 0.0, 1.0);
}

/// The mean of `term(value)`. It is summed afresh, since a running sum would keep the rounding error of a huge sample
/// after that sample had left.
template <class Term>
double mean_of(const std::vector<Sample>& samples, Term term) {
    const auto count = static_cast<double>(samples.size());
    double sum = 0;
    for (const Sample& sample : samples) sum += term(sample.value);
    if (std::isfinite(sum)) return sum / count;

    // Dividing first rounds more, but does not overflow.
    double mean = 0;
    for (const Sample& sample : samples) mean += term(sample.value) / count;
    return std::clamp(mean, std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max());
}

}  // namespace

Diagnostic::Diagnostic(const Store& store, std::string_view path, const DiagnosticDef& def)
    : history_(std::max<std::size_t>(def.history, 1)),
      smoothing_seconds_(def.smoothing_seconds),
      enabled_(def.enabled),
      mean_(def.mean),
      store_(&store),
      path_(path),
      unit_(def.unit) {
    samples_.reserve(history_);
}

void Diagnostic::copy_from(const Diagnostic& other) {
    samples_.reserve(other.history_);
    samples_ = other.samples_;
    oldest_ = other.oldest_;
    history_ = other.history_;
    smoothed_ = other.smoothed_;
    newest_seconds_ = other.newest_seconds_;
    smoothing_seconds_ = other.smoothing_seconds_;
    enabled_ = other.enabled_;
    mean_ = other.mean_;
    ignored_count_ = other.ignored_count_;
    unit_ = other.unit_;
}

void Diagnostic::add(double value, double seconds) {
    if (!enabled_) return;
    if (!std::isfinite(value) || !std::isfinite(seconds) || (mean_ == Mean::Harmonic && value <= 0)) {
        ++ignored_count_;
        return;
    }

    const double weight = samples_.empty() ? 1 : smoothing_weight(seconds - newest_seconds_, smoothing_seconds_);
    smoothed_ = std::lerp(smoothed_, value, weight);  // Exact at 0 and 1, and never overflows.
    newest_seconds_ = seconds;

    if (samples_.size() < history_) {
        samples_.push_back({value, seconds});
    } else {
        samples_[oldest_] = {value, seconds};
        if (++oldest_ == history_) oldest_ = 0;
    }
}

void Diagnostic::clear() {
    samples_.clear();
    oldest_ = 0;
    ignored_count_ = 0;
}

std::optional<double> Diagnostic::value() const {
    if (samples_.empty()) return std::nullopt;
    return (oldest_ == 0 ? samples_.back() : samples_[oldest_ - 1]).value;
}

std::optional<double> Diagnostic::average() const {
    if (samples_.empty()) return std::nullopt;
    if (mean_ == Mean::Harmonic) return 1 / mean_of(samples_, [](double value) { return 1 / value; });
    return mean_of(samples_, [](double value) { return value; });
}

std::optional<double> Diagnostic::smoothed() const {
    if (samples_.empty()) return std::nullopt;
    return smoothed_;
}

std::optional<double> Diagnostic::min() const {
    if (samples_.empty()) return std::nullopt;
    return std::ranges::min(samples_, {}, &Sample::value).value;
}

std::optional<double> Diagnostic::max() const {
    if (samples_.empty()) return std::nullopt;
    return std::ranges::max(samples_, {}, &Sample::value).value;
}

std::optional<double> Diagnostic::percentile(double fraction) const {
    if (!Checker(*store_, "Diagnostic::percentile", path_).fraction(fraction) || samples_.empty()) return std::nullopt;

    // 0.07 * 100 comes out just over 7, which must not round up to 8.
    constexpr double rounding_allowance = 1 - 4 * std::numeric_limits<double>::epsilon();
    const double rank = std::max(std::ceil(fraction * static_cast<double>(size()) * rounding_allowance), 1.0);

    std::vector<Sample> ranked = samples_;
    const auto nth = ranked.begin() + static_cast<std::ptrdiff_t>(rank) - 1;
    std::ranges::nth_element(ranked, nth, {}, &Sample::value);
    return nth->value;
}

void Diagnostic::set_history(std::size_t history) {
    if (!Checker(*store_, "Diagnostic::set_history", path_).history(history)) return;
    history_ = std::max<std::size_t>(history, 1);

    std::vector<Sample> kept;
    kept.reserve(history_);
    for (std::size_t index = size() - std::min(size(), history_); index < size(); ++index) {
        kept.push_back(*sample(index));
    }
    samples_ = std::move(kept);
    oldest_ = 0;
}

void Diagnostic::set_smoothing_seconds(double seconds) {
    if (!Checker(*store_, "Diagnostic::set_smoothing_seconds", path_).time_span("seconds", seconds)) return;
    smoothing_seconds_ = seconds;
}

}  // namespace strobe::diagnostics
