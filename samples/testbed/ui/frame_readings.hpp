#pragma once

#include <strobe/diagnostics/store.hpp>

#include <algorithm>
#include <cstddef>
#include <deque>
#include <span>
#include <vector>

namespace strobe::testbed {

/// What a store would have read after each of the last frames, oldest first, in ms.
struct FrameReadings {
    std::vector<float> raw;
    std::vector<float> average;
    std::vector<float> smoothed;
};

/// 0 if there are none.
inline float peak_of(std::span<const float> values) {
    return values.empty() ? 0 : *std::max_element(values.begin(), values.end());
}

/// Keeps recent frame times, so that they can be read again with another time constant.
class FrameLog {
public:
    static constexpr std::size_t shown_frames = 240;

    void add(const diagnostics::Sample& frame_time) {
        samples_.push_back(frame_time);
        // The oldest frame that is shown has a full history behind it.
        if (samples_.size() > shown_frames + diagnostics::default_history) samples_.pop_front();
    }

    [[nodiscard]] FrameReadings replay(double smoothing_seconds) const {
        diagnostics::Store store;
        diagnostics::Diagnostic& time = *store.add("time", {.smoothing_seconds = smoothing_seconds});
        FrameReadings readings;
        for (std::size_t i = 0; i < samples_.size(); ++i) {
            time.add(samples_[i].value, samples_[i].seconds);
            if (i + shown_frames < samples_.size()) continue;
            readings.raw.push_back(static_cast<float>(time.value().value_or(0)));
            readings.average.push_back(static_cast<float>(time.average().value_or(0)));
            readings.smoothed.push_back(static_cast<float>(time.smoothed().value_or(0)));
        }
        return readings;
    }

private:
    std::deque<diagnostics::Sample> samples_;
};

}  // namespace strobe::testbed
