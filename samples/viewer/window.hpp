#pragma once

#include "viewer/image.hpp"
#include "viewer/input.hpp"

#include <strobe/error.hpp>
#include <strobe/math.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <string>

struct GLFWwindow;

namespace strobe::viewer {

/// A page has one thread, and cannot close itself.
#ifdef __EMSCRIPTEN__
inline constexpr bool is_in_browser = true;
#else
inline constexpr bool is_in_browser = false;
#endif

struct Size {
    int width = 0;
    int height = 0;
};

/// The window's measures. The cursor and ImGui use window coordinates, which are not pixels on every system.
struct Screen {
    Vec2 size;                  ///< In window coordinates. At least 1 by 1.
    float pixels_per_unit = 1;  ///< Pixels in one unit of window coordinates.
    float ui_scale = 1;         ///< Window coordinates in one pixel of an ordinary, 96 dpi screen.
};

/// A window with an OpenGL 3.3 context and Dear ImGui. Only one may be open at a time. In a browser it is the page's
/// canvas, with WebGL2, and the loop below must be given to `repeat`.
///
///     while (window.is_open()) {
///         const Input input = window.begin_frame();
///         // Step, call ImGui, render.
///         window.end_frame();
///         window.present();
///     }
class Window {
public:
    /// Without a `size`, the window is made to suit the monitor. Fails if there is no display, or no OpenGL 3.3.
    static Result<std::unique_ptr<Window>> open(const std::string& title, std::optional<Size> size = {});

    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    Window(Window&&) = delete;
    Window& operator=(Window&&) = delete;
    ~Window();

    void set_title(const std::string& title);
    [[nodiscard]] Screen screen() const;

    // Only on a desktop.
    [[nodiscard]] bool is_open() const;
    void close();
    /// A locked cursor is hidden and kept from ImGui, and the mouse moves `Input::look` without end.
    void set_cursor_locked(bool locked);
    /// What has been drawn since the last `present`.
    [[nodiscard]] Image capture() const;

    /// Calls `frame` until the window closes. In a browser it never returns, and the caller's variables live on.
    void repeat(const std::function<void()>& frame) const;
    /// Reads events and starts an ImGui frame.
    Input begin_frame();
    /// Draws ImGui over what has been rendered.
    void end_frame();
    /// Shows the frame, at the monitor's next refresh.
    void present();

private:
    explicit Window(GLFWwindow* handle);

    void listen();
    /// Into `input_`, and into ImGui.
    void read_events();
    void move_cursor(const Vec2& to);

    GLFWwindow* handle_;  ///< Null in a browser.
    Input input_;
    float content_scale_ = 0;  ///< The one that the font was last built for.
};

}  // namespace strobe::viewer
