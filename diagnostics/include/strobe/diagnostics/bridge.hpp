#pragma once

/// @file
/// Copies stats structs, the engine's or a game's, into a store.

#include <strobe/diagnostics/store.hpp>
#include <strobe/export.hpp>
#include <strobe/stats.hpp>

#include <chrono>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace strobe::diagnostics {

/// What a `Bridge` is made with.
struct BridgeDef {
    std::string_view prefix = "physics";                   ///< Copied, and put before every path. May be empty.
    std::size_t history = default_history;                 ///< Samples kept of each field.
    double smoothing_seconds = default_smoothing_seconds;  ///< For every field but counters.
};

/// Publishes each field of a `StatsStruct` at `prefix/path`: a duration in ms, an integer as a counter that is not
/// smoothed, and a floating-point number as it is. Give each world a bridge with a prefix of its own.
///
/// The first `publish` of a type adds its diagnostics, and later ones allocate nothing. A path that is already in the
/// store keeps its settings. A field that the store refuses raises its error once, and is left out.
class STROBE_DIAGNOSTICS_API Bridge {
public:
    /// Adds nothing to the store until the first `publish`.
    explicit Bridge(Store& store, const BridgeDef& def = {});

    /// Publishes at simulated time: the sum of `stats.dt`, in seconds, which runs on through a restart or a rollback
    /// of the world. A `dt` that is negative or not finite counts as 0.
    template <StatsStruct Stats>
    requires std::floating_point<decltype(Stats::dt)>
    void publish(const Stats& stats) {
        Channel& channel = channel_for(stats);
        channel.advance(static_cast<double>(stats.dt));
        write(stats, channel, channel.simulated_seconds);
    }

    /// Publishes at the time `seconds` of the game's clock, which may stand still or go back: see
    /// `Diagnostic::smoothed`.
    template <StatsStruct Stats>
    void publish(const Stats& stats, double seconds) {
        write(stats, channel_for(stats), seconds);
    }

private:
    enum class FieldKind : std::uint8_t { Timer, Counter, Reading };

    /// Where the fields of one type go.
    struct Channel {
        /// The type's `add_fields`, which tells types apart without RTTI. If a linker folds two of these functions
        /// into one, the types have the same fields, and may as well share a channel.
        void (*key)(Bridge&, Channel&, const void*) = nullptr;
        std::vector<Diagnostic*> fields{};  // In the order of `for_each_stat`. Null where the store refused.
        double simulated_seconds = 0;

        STROBE_DIAGNOSTICS_API void advance(double dt);
        /// A large step leaves the fields out of the cache. This asks for all at once, where writing would wait for
        /// each.
        STROBE_DIAGNOSTICS_API void prefetch() const;
    };

    template <class Value>
    static constexpr FieldKind kind_of = std::is_integral_v<Value>         ? FieldKind::Counter
                                         : std::is_floating_point_v<Value> ? FieldKind::Reading
                                                                           : FieldKind::Timer;

    template <class Stats>
    static void add_fields(Bridge& bridge, Channel& channel, const void* stats) {
        for_each_stat(*static_cast<const Stats*>(stats), [&]<class Value>(const Value& /*value*/, auto... parts) {
            channel.fields.push_back(bridge.add_field(kind_of<Value>, {parts...}));
        });
    }

    template <class Stats>
    Channel& channel_for(const Stats& stats) {
        for (Channel& channel : channels_) {
            if (channel.key == &add_fields<Stats>) return channel;
        }
        Channel& channel = channels_.emplace_back(Channel{.key = &add_fields<Stats>});
        add_fields<Stats>(*this, channel, &stats);
        return channel;
    }

    template <class Stats>
    static void write(const Stats& stats, const Channel& channel, double seconds) {
        channel.prefetch();
        auto next = channel.fields.begin();
        for_each_stat(stats, [&]<class Value>(const Value& value, auto... /*parts*/) {
            Diagnostic* field = *next++;
            if (field == nullptr) return;
            if constexpr (kind_of<Value> == FieldKind::Timer) {
                field->add(std::chrono::duration<double, std::milli>(value).count(), seconds);
            } else {
                field->add(static_cast<double>(value), seconds);
            }
        });
    }

    Diagnostic* add_field(FieldKind kind, std::initializer_list<std::string_view> parts);

    Store* store_;
    std::string prefix_;
    std::size_t history_;
    double smoothing_seconds_;
    std::vector<Channel> channels_;
};

}  // namespace strobe::diagnostics
