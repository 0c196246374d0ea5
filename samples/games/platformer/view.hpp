#pragma once

#include "games/platformer/game.hpp"
#include "viewer/camera.hpp"
#include "viewer/input.hpp"
#include "viewer/renderer.hpp"

namespace strobe::platformer {

/// The platformer as a person sees and plays it.
class View {
public:
    static constexpr const char* title = "Strobe platformer";
    static constexpr bool looks_with_mouse = false;

    /// `game` must outlive it.
    View(const Game& game, bool autoplay);

    /// Adds a frame's keys to `input`. In controls.cpp.
    void read(const viewer::Input& devices, float seconds, Game::Input& input);
    /// Moves the camera on by a frame of `seconds`. `fraction` is the timestep's.
    void follow(float fraction, float seconds);
    void draw(viewer::Renderer& renderer, const viewer::Screen& screen, float fraction);
    /// In captions.cpp.
    void draw_captions() const;

private:
    const Game* game_;
    Position2 focus_;  ///< Where the camera would look if the level had no edges.
    viewer::Camera camera_;
};

}  // namespace strobe::platformer
