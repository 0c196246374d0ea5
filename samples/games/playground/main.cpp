#include "games/common/headless.hpp"
#include "games/common/program.hpp"
#include "games/playground/walkthrough.hpp"

#ifdef STROBE_GAMES_HAVE_WINDOW
#include "games/common/game_loop.hpp"
#include "games/playground/view.hpp"
#endif

int main(int argc, char** argv) {
    using namespace strobe;
    games::Program program{
        .name = "strobe-playground",
        .summary = "Run, shoot and drive until the list of goals is done. The window shows the controls.",
        .headless = games::play_headless<playground::Game>};
#ifdef STROBE_GAMES_HAVE_WINDOW
    program.in_window = games::play_in_window<playground::Game, playground::View>;
#endif
    return games::run(program, argc, argv);
}
