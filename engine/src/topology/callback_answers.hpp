#pragma once

#include <strobe/math.hpp>

#include <algorithm>
#include <array>
#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/index.hpp"

namespace strobe::detail {

/// What `edit_contact` left of a contact's surface.
template <int D>
struct EditedSurface {
    float friction = 0;
    float restitution = 0;
    float rolling_resistance = 0;
    Vec<D> velocity;

    friend bool operator==(const EditedSurface&, const EditedSurface&) = default;
};

/// By default, that of a callback which changes nothing.
template <int D>
struct Answer {
    bool passes = true;
    std::optional<EditedSurface<D>> surface{};

    friend bool operator==(const Answer&, const Answer&) = default;
};

/// Two colliders, and either the part that is to be edited or one of the kinds below.
using Question = std::array<Index, 3>;
inline constexpr Index asks_filter = no_index - 1;
inline constexpr Index asks_predicate = no_index - 2;

template <int D>
struct NotedAnswer {
    Question question{};
    Answer<D> answer;
};

/// Stands between the engine and the game's callbacks during one call: it notes their answers for a recording, or gives
/// those of one. Threads ask in any order, so answers are kept by question, and in order only within one.
template <int D>
class CallbackAnswers {
public:
    using List = std::vector<NotedAnswer<D>>;

    [[nodiscard]] bool is_idle() const { return !is_noting_ && !is_giving_; }
    /// Safe on many threads.
    template <class AskGame>
    Answer<D> ask(const Question& question, const AskGame& ask_game) {
        const Answer<D> answer = is_giving_ ? give(question) : ask_game();
        if (is_noting_) {
            const std::lock_guard lock(mutex_);
            noted_.push_back({question, answer});
        }
        return answer;
    }

    void start_noting() { is_noting_ = true; }
    /// Sorted by question. One that always got the same answer is listed once, or for the default answer not at all.
    List stop_noting() {
        is_noting_ = false;
        std::ranges::stable_sort(noted_, {}, &NotedAnswer<D>::question);
        List kept;
        for (auto first = noted_.begin(), end = first; first != noted_.end(); first = end) {
            end = std::find_if(first, noted_.end(), [&](const auto& one) { return one.question != first->question; });
            const bool is_steady =
                std::all_of(first, end, [&](const auto& one) { return one.answer == first->answer; });
            if (!is_steady || first->answer != Answer<D>{}) kept.insert(kept.end(), first, is_steady ? first + 1 : end);
        }
        noted_.clear();
        return kept;
    }

    /// From now on the game is not asked.
    void give_from(List answers) {
        is_giving_ = true;
        given_ = std::move(answers);
        std::ranges::stable_sort(given_, {}, &NotedAnswer<D>::question);
        times_asked_.assign(given_.size(), 0);
    }

private:
    Answer<D> give(const Question& question) {
        const std::span<const NotedAnswer<D>> answers(
            std::ranges::lower_bound(given_, question, {}, &NotedAnswer<D>::question),
            std::ranges::upper_bound(given_, question, {}, &NotedAnswer<D>::question));
        if (answers.empty()) return {};
        const std::lock_guard lock(mutex_);
        const std::ptrdiff_t turn = times_asked_[static_cast<std::size_t>(answers.data() - given_.data())]++;
        return answers[std::min(static_cast<std::size_t>(turn), answers.size() - 1)].answer;
    }

    bool is_noting_ = false;
    bool is_giving_ = false;
    std::mutex mutex_;
    List noted_;
    List given_;
    std::vector<std::ptrdiff_t> times_asked_;  ///< At the first answer to each question.
};

}  // namespace strobe::detail
