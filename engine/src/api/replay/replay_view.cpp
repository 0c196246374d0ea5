#include <strobe/replay.hpp>

#include "api/replay/player.hpp"

namespace strobe {

template <int D>
Replay<D>::Replay(const Recording<D>& recording, const ReplayDef& def)
    : player_(std::make_unique<detail::Player<D>>(recording.data_, def)) {}

template <int D>
Replay<D>::Replay(Replay&& other) noexcept = default;

template <int D>
Replay<D>& Replay<D>::operator=(Replay&& other) noexcept = default;

template <int D>
Replay<D>::~Replay() = default;

template <int D>
bool Replay<D>::step() {
    return player_ && player_->step();
}

template <int D>
bool Replay<D>::seek(std::int64_t step_number) {
    return player_ && player_->seek(step_number);
}

template <int D>
std::int64_t Replay<D>::position() const {
    return player_ ? player_->position() : 0;
}

template <int D>
bool Replay<D>::seek_position(std::int64_t position, std::optional<std::int64_t> most_steps) {
    return player_ && player_->seek_position(position, most_steps);
}

template <int D>
bool Replay<D>::resume(std::int64_t position, const Snapshot<D>& snapshot) {
    return player_ && player_->resume(position, snapshot.saved_.get());
}

template <int D>
World<D>& Replay<D>::world() {
    return player_->world;
}

template <int D>
const World<D>& Replay<D>::world() const {
    return player_->world;
}

template <int D>
std::optional<std::int64_t> Replay<D>::first_difference() const {
    return player_ && player_->divergence ? std::optional(player_->divergence->step_number) : std::nullopt;
}

template <int D>
std::optional<Difference> Replay<D>::difference() const {
    return player_ && player_->divergence ? std::optional(player_->divergence->difference) : std::nullopt;
}

template <int D>
const Error& Replay<D>::error() const {
    return player_->error;
}

template class Replay<2>;
template class Replay<3>;

}  // namespace strobe
