#include <strobe/detail/stages.hpp>

#include <algorithm>
#include <array>
#include <type_traits>

namespace strobe {
namespace {

static_assert(std::ranges::all_of(detail::stage_table,
                                  [](const detail::StageRow& row) { return &row == &detail::row_of(row.stage); }),
              "The table must have a row for each stage, in order");

using PathText = std::array<char, 32>;

/// Each stage's path is that under which `StepStats` declares its timer.
constexpr std::array<PathText, stage_count> stage_paths = [] {
    std::array<PathText, stage_count> paths{};
    StepStats stats;
    for (std::size_t stage = 0; stage < stage_count; ++stage) {
        const Duration* timer = &detail::stage_table[stage].timer(stats);
        for_each_stat(stats, [&]<class Value>(Value& value, auto... parts) {
            if constexpr (std::is_same_v<Value, Duration>) {
                if (&value != timer) return;
                char* end = paths[stage].data();
                for (const std::string_view part : {parts...}) {
                    end = std::copy(part.begin(), part.end(), end);
                    *end++ = '/';
                }
                end[-1] = '\0';
            }
        });
    }
    return paths;
}();

bool is_stage(Stage stage) {
    return static_cast<std::size_t>(stage) < stage_count;
}

}  // namespace

std::string_view stage_path(Stage stage) {
    return is_stage(stage) ? stage_paths[static_cast<std::size_t>(stage)].data() : "";
}

Duration StepStats::time_in(Stage stage) const {
    return is_stage(stage) ? detail::row_of(stage).timer(*this) : Duration{};
}

}  // namespace strobe
