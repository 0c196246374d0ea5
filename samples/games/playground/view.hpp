#pragma once

#include "games/playground/game.hpp"
#include "viewer/camera.hpp"
#include "viewer/input.hpp"
#include "viewer/renderer.hpp"

namespace strobe::playground {

/// The playground as a person sees and plays it.
class View {
public:
    static constexpr const char* title = "Strobe playground";
    static constexpr bool looks_with_mouse = true;

    /// `game` must outlive it. With `autoplay`, the camera turns by itself.
    View(const Game& game, bool autoplay);

    /// Turns the camera, and adds a frame's keys and clicks to `input`. In controls.cpp.
    void read(const viewer::Input& devices, float seconds, Game::Input& input);
    /// Moves the camera on by a frame of `seconds`. `fraction` is the timestep's.
    void follow(float fraction, float seconds);
    void draw(viewer::Renderer& renderer, const viewer::Screen& screen, float fraction);
    /// In captions.cpp.
    void draw_captions() const;

private:
    /// What is under the crosshair.
    [[nodiscard]] Position3 aim() const;

    const Game* game_;
    bool autoplay_;
    bool has_mouse_ = false;
    float seconds_since_look_ = 0;
    Position3 focus_;  ///< Trails the player's head, which smooths out stairs and bumps.
    Position3 pivot_;  ///< Beside that, and on the line of sight.
    float boom_ = 0;   ///< How far behind the pivot the eye is, in metres.
    viewer::Camera camera_;
};

}  // namespace strobe::playground
