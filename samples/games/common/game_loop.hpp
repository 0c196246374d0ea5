#pragma once

/// @file
/// The loop of a game in a window: read the keys, take the steps that are due, and draw between the last two.

#include "games/common/options.hpp"
#include "games/common/stats_panel.hpp"
#include "games/common/time.hpp"
#include "viewer/renderer.hpp"
#include "viewer/window.hpp"

#include <strobe/strobe.hpp>

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <memory>
#include <optional>
#include <string>

namespace strobe::games {

/// `Game` has the rules, and `View` the controls, the camera and the looks.
template <class Game, class View>
class GameLoop {
public:
    GameLoop(viewer::Window& window, viewer::Renderer& renderer, const Options& options)
        : window_(&window), renderer_(&renderer), options_(options), stats_(options.stats) {}

    void run() {
        while (window_->is_open() && steps_ != options_.steps) {
            const viewer::Input devices = window_->begin_frame();
            const float frame_seconds = ImGui::GetIO().DeltaTime;
            if (devices.keys.pressed(GLFW_KEY_R)) round_ = std::make_unique<Round>(options_.autoplay);
            if (devices.keys.pressed(GLFW_KEY_TAB)) stats_.toggle();
            round_->view.read(devices, frame_seconds, round_->input);
            share_mouse(devices);

            for (int due = timestep_.advance(static_cast<double>(frame_seconds)); due > 0 && steps_ != options_.steps;
                 --due)
                step();

            round_->view.follow(timestep_.fraction(), frame_seconds);
            stats_.end_frame(timestep_);
            draw(timestep_.fraction());
            window_->present();
        }
    }

    /// The picture depends on the number of steps alone, not on the clock or the user.
    std::optional<Error> save_screenshot(const std::string& path) {
        while (steps_ != options_.steps.value_or(60)) {
            step();
            round_->view.follow(1, step_seconds);
        }
        // ImGui takes a few frames to fit its windows to their text.
        for (int frame = 0; frame < 3; ++frame) {
            window_->begin_frame();
            draw(1);
        }
        return viewer::save_png(window_->capture(), path);
    }

private:
    /// All that a restart replaces.
    struct Round {
        explicit Round(bool autoplay) : view(game, autoplay) {}

        Game game;
        View view;
        typename Game::Input input;  ///< A frame may have no step, so presses gather here until one has used them.
        decltype(walkthrough(game)) script = walkthrough(game);
    };

    void step() {
        Round& round = *round_;
        const std::int64_t before = round.game.world().stats().step_number;
        round.game.step(options_.autoplay ? round.script.next().value_or(typename Game::Input{}) : round.input);
        round.input.forget_presses();
        // A game may hold its world still, or rewind it.
        if (round.game.world().stats().step_number > before) stats_.record(round.game.world());
        ++steps_;
    }

    void draw(float fraction) {
        round_->view.draw(*renderer_, window_->screen(), fraction);
        round_->view.draw_captions();
        stats_.draw(round_->game.world());
        window_->end_frame();
    }

    /// A click takes the mouse for looking around. Escape gives it back, or else quits. The panel needs it too.
    void share_mouse(const viewer::Input& devices) {
        const bool escape = devices.keys.pressed(GLFW_KEY_ESCAPE);
        if (escape && !devices.cursor_locked) window_->close();
        if (escape || devices.keys.pressed(GLFW_KEY_TAB)) {
            window_->set_cursor_locked(false);
        } else if (View::looks_with_mouse && !options_.autoplay && devices.mouse.pressed(GLFW_MOUSE_BUTTON_LEFT)) {
            window_->set_cursor_locked(true);
        }
    }

    viewer::Window* window_;
    viewer::Renderer* renderer_;
    Options options_;
    std::unique_ptr<Round> round_ = std::make_unique<Round>(options_.autoplay);
    FixedTimestep timestep_{{.dt = step_seconds}};
    StatsPanel stats_;
    int steps_ = 0;
};

template <class Game, class View>
std::optional<Error> play_in_window(const Options& options) {
    const auto window = viewer::Window::open(View::title);
    if (!window) return Error{window.error().code, window.error().message + ". To run without one, use --headless."};
    const auto renderer = viewer::Renderer::create();
    if (!renderer) return renderer.error();

    GameLoop<Game, View> loop(**window, **renderer, options);
    if (options.screenshot) return loop.save_screenshot(*options.screenshot);
    loop.run();
    return std::nullopt;
}

}  // namespace strobe::games
