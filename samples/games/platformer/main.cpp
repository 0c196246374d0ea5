#include "games/common/headless.hpp"
#include "games/common/program.hpp"
#include "games/platformer/walkthrough.hpp"

#ifdef STROBE_GAMES_HAVE_WINDOW
#include "games/common/game_loop.hpp"
#include "games/platformer/view.hpp"
#endif

int main(int argc, char** argv) {
    using namespace strobe;
    games::Program program{.name = "strobe-platformer",
                           .summary = "Find the key and reach the flag. The window shows the controls.",
                           .headless = games::play_headless<platformer::Game>};
#ifdef STROBE_GAMES_HAVE_WINDOW
    program.in_window = games::play_in_window<platformer::Game, platformer::View>;
#endif
    return games::run(program, argc, argv);
}
