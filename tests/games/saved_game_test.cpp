#include <gtest/gtest.h>

#include "games/platformer/game.hpp"
#include "support/scratch_folder.hpp"

namespace strobe::platformer {
namespace {

void run_and_jump(Game& game, int steps) {
    for (int step = 0; step < steps; ++step) game.step({.run = 1, .jump = {step % 60 == 10, true}});
}

TEST(SavedGame, GoesOnInANewGameAsTheOldOneDoes) {
    const test::ScratchFolder folder;
    Game first;
    run_and_jump(first, 120);
    ASSERT_TRUE(first.save(folder / "save"));
    Game second;
    ASSERT_FALSE(second.load(folder / "save"));
    EXPECT_EQ(second.state().coins, first.state().coins);
    for (Game* game : {&first, &second}) run_and_jump(*game, 120);
    EXPECT_EQ(second.state().steps, 240);
    EXPECT_EQ(second.world().state_hash(), first.world().state_hash());
    EXPECT_EQ(second.world().error_count(), 0U);
}

TEST(SavedGame, ADamagedOneChangesNothing) {
    const test::ScratchFolder folder;
    Game game;
    const std::size_t size = *game.save(folder / "save");
    run_and_jump(game, 30);
    const std::uint64_t hash = game.world().state_hash();
    for (const std::size_t kept : {size - 1, std::size_t{5}, std::size_t{0}}) {
        std::filesystem::resize_file(folder / "save", kept);
        EXPECT_EQ(game.load(folder / "save").value_or(Error{}).code, ErrorCode::InvalidData);
    }
    EXPECT_EQ(game.world().state_hash(), hash);
    EXPECT_EQ(game.state().steps, 30);
}

}  // namespace
}  // namespace strobe::platformer
