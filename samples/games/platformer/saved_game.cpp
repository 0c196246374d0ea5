// A saved game is a line of the game's own state, and then the world's bytes. One file holds both, so that a crash
// cannot leave them from different moments.

#include "games/platformer/game.hpp"

#include <algorithm>
#include <sstream>

namespace strobe::platformer {
namespace {

constexpr std::string_view signature = "platformer-2";

}  // namespace

Result<std::size_t> Game::save(std::string_view path) const {
    std::ostringstream line;
    line << signature << ' ' << state_.steps << ' ' << state_.coins << ' ' << state_.facing << ' ' << state_.won << ' '
         << has_key_ << '\n';
    Snapshot2 snapshot;
    world_.save(snapshot);
    std::vector<std::byte> bytes = snapshot.to_bytes();
    const std::span<const std::byte> start = std::as_bytes(std::span(line.view()));
    bytes.insert(bytes.begin(), start.begin(), start.end());
    return write_bytes(path, bytes);
}

// Ids stay valid, so those that `build_level` gave still name the same things.
std::optional<Error> Game::load(std::string_view path) {
    const Result<std::vector<std::byte>> bytes = read_bytes(path);
    if (!bytes) return bytes.error();
    const auto line_end = std::ranges::find(*bytes, std::byte{'\n'});
    std::istringstream line(
        std::string(reinterpret_cast<const char*>(bytes->data()), static_cast<std::size_t>(line_end - bytes->begin())));
    std::string word;
    State state;
    bool has_key = false;
    line >> word >> state.steps >> state.coins >> state.facing >> state.won >> has_key;
    if (!line || word != signature || line_end == bytes->end())
        return Error{ErrorCode::InvalidData, "the file is not a saved game of the platformer"};
    const Result<Snapshot2> snapshot = Snapshot2::from_bytes({line_end + 1, bytes->end()});
    if (!snapshot) return snapshot.error();

    world_.restore(*snapshot);
    state_ = state;
    has_key_ = has_key;
    history_.clear();
    return std::nullopt;
}

void Game::use_saved_game(const Input& input) {
    constexpr int notice_steps = 120;
    const auto tell = [&](std::string text) { notice_ = {std::move(text), notice_steps}; };
    if (--notice_.steps_left <= 0) notice_ = {};
    if (input.save && state_.hurt) {
        tell("Rewind before you save.");  // A loaded game has nothing to rewind to.
    } else if (input.save) {
        const Result<std::size_t> saved = save(saved_game_path);
        tell(saved ? std::string("Saved as ").append(saved_game_path) : "Not saved: " + saved.error().message);
    } else if (input.load) {
        const std::optional<Error> error = load(saved_game_path);
        tell(error ? "Not loaded: " + error->message : "Loaded");
    }
}

}  // namespace strobe::platformer
