#pragma once

/// @file
/// The rules of the platformer.

#include "games/common/walker.hpp"
#include "games/platformer/history.hpp"
#include "games/platformer/level.hpp"

#include <strobe/strobe.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace strobe::platformer {

class Game {
public:
    /// What the player asks for in one step.
    struct Input {
        float run = 0;  ///< From -1, left, to 1, right.
        games::JumpButton jump{};
        bool drop = false;  ///< Through a one-way platform.
        bool rewind = false;
        bool save = false;
        bool load = false;

        void forget_presses() { jump.pressed = save = load = false; }
    };

    /// All that a rewind must undo besides the world. Ids need no care: a restore makes the old ones valid again.
    struct State {
        games::Walker<2> walker;
        int steps = 0;
        int coins = 0;
        float facing = 1;
        bool hurt = false;  ///< Time stands still until the player rewinds.
        bool won = false;
    };

    /// In the current folder.
    static constexpr std::string_view saved_game_path = "platformer.save";

    Game();

    void step(const Input& input);

    // In saved_game.cpp.
    [[nodiscard]] Result<std::size_t> save(std::string_view path) const;
    /// After an error nothing has changed.
    [[nodiscard]] std::optional<Error> load(std::string_view path);
    /// What came of saving or loading, for a moment afterwards.
    [[nodiscard]] const std::string& notice() const { return notice_.text; }

    [[nodiscard]] World2& world() { return world_; }
    [[nodiscard]] const World2& world() const { return world_; }
    [[nodiscard]] const Level& level() const { return level_; }
    [[nodiscard]] ConstCharacter2 hero() const { return world_.character(hero_); }
    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] Grid2 tile_map() const { return *world_.collider(level_.tile_map).shape().get_if<Grid2>(); }
    [[nodiscard]] bool has_key() const { return has_key_; }
    [[nodiscard]] bool is_won() const { return state_.won; }
    [[nodiscard]] bool is_rewinding() const { return rewinding_; }
    /// How far back a rewind can go.
    [[nodiscard]] float history_seconds() const { return games::seconds_of(static_cast<int>(history_.size())); }

private:
    struct Notice {
        std::string text;
        int steps_left = 0;
    };

    void use_saved_game(const Input& input);
    void move_hero(const Input& input);
    void break_brick(const CharacterContact2& ceiling);
    void touch(const ColliderPair& sensed);

    World2 world_;
    Level level_;
    CharacterId hero_;
    State state_;
    History<State> history_;
    bool has_key_ = false;  ///< Kept out of `State`, so that the key stays taken through a rewind.
    bool rewinding_ = false;
    Notice notice_;
};

}  // namespace strobe::platformer
