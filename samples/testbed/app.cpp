#include "testbed/app.hpp"

#include "scenes/catalogue.hpp"
#include "testbed/interface.hpp"
#include "testbed/keys.hpp"
#include "testbed/session.hpp"
#include "viewer/renderer.hpp"
#include "viewer/window.hpp"

#include <strobe/diagnostics.hpp>
#include <strobe/panel.hpp>

#include <imgui.h>

#include <algorithm>

namespace strobe::testbed {
namespace {

/// A slower frame runs the scene in slow motion, since catching up would only make the next frame slower still.
constexpr float most_steps_per_frame = 4;
/// Starting between two steps, the jitter of a 60 Hz monitor gives no frame none or two.
constexpr float steps_in_hand = 0.5f;
/// ImGui takes a few frames to fit its windows and tables to their contents.
constexpr int frames_before_screenshot = 4;
constexpr float panel_width = 46;  // With its margin, in font sizes.

class App {
public:
    App(viewer::Window& window, viewer::Renderer& renderer, const Options& options,
        std::span<const scenes::Scene> catalogue)
        : window_(&window),
          renderer_(&renderer),
          catalogue_(catalogue),
          settings_{.scene = scenes::find_scene(catalogue, options.scene),
                    .threads = options.threads,
                    .substeps = options.substeps,
                    .show_stats = options.stats},
          session_(*settings_.scene),
          camera_(session_.camera()),
          sidebar_(catalogue),
          steps_left_(options.steps) {
        if (!options.no_fps) frame_timer_.emplace(store_);
        panel_.settings.show_fps = !options.no_fps;
        session_.apply(settings_);
        show_title();
    }

    void run() {
        while (window_->is_open()) {
            const viewer::Input input = window_->begin_frame();
            Requests requests = apply_keys(input.keys, catalogue_, settings_);
            if (settings_.show_sidebar) sidebar_.draw(session_.readout(), settings_, requests);
            act(requests, input);
            advance(requests, read_controls(input.keys, camera_));
            draw();
            window_->present();
            if (requests.quit || steps_left_ == 0) window_->close();
        }
    }

    /// The picture depends on the steps alone, not on the clock or the user.
    std::optional<Error> save_screenshot(const std::string& path) {
        for (int i = 0, count = steps_left_.value_or(default_steps); i < count; ++i) step({});
        for (int frame = 0; frame < frames_before_screenshot; ++frame) {
            if (frame > 0) window_->present();
            window_->begin_frame();
            Requests ignored;
            sidebar_.draw(session_.readout(), settings_, ignored);
            draw();
        }
        return viewer::save_png(window_->capture(), path);
    }

private:
    void show_title() { window_->set_title(session_.scene().name + " - Strobe testbed"); }

    void act(const Requests& requests, viewer::Input input) {
        const bool new_scene = settings_.scene != &session_.scene();
        if (new_scene || requests.restart) {
            const std::optional<Position3> followed = session_.followed_position();
            session_ = Session(*settings_.scene);
            follow_from(followed);
            store_.clear_histories();
            show_title();
        }
        if (new_scene || requests.reset_camera) reset_camera();
        session_.apply(settings_);

        camera_.viewport = viewport();
        if (session_.drag(camera_, input)) input.left_drag = {};
        camera_.steer(input);
        if (requests.shoot) session_.shoot(camera_, input.cursor);
        if (requests.drop_box) session_.drop_box(camera_, input.cursor);
    }

    void reset_camera() {
        camera_ = session_.camera();
        if (const std::optional<Position3> followed = session_.followed_position()) {
            camera_.target = {followed->x, camera_.target.y, followed->z};
        }
    }

    /// Moves the camera over the ground as far as the followed body has moved.
    void follow_from(const std::optional<Position3>& before) {
        const std::optional<Position3> now = session_.followed_position();
        if (before && now) camera_.target += Vec3{now->x - before->x, 0, now->z - before->z};
    }

    /// Takes the steps that are due in real time.
    void advance(const Requests& requests, const scenes::Controls& controls) {
        if (requests.single_step) settings_.paused = true;
        if (settings_.paused) {
            steps_due_ = steps_in_hand + (requests.single_step ? 1.0f : 0.0f);
        } else {
            steps_due_ = std::min(steps_due_ + ImGui::GetIO().DeltaTime / scenes::time_step,
                                  most_steps_per_frame + steps_in_hand);
        }
        while (steps_due_ >= 1 && steps_left_ != 0) {
            step(controls);
            steps_due_ -= 1;
            if (steps_left_) --*steps_left_;
        }
    }

    void step(const scenes::Controls& controls) {
        const std::optional<Position3> followed = session_.followed_position();
        session_.step(controls);
        bridge_.publish(session_.stats());
        follow_from(followed);
    }

    /// The room between the sidebar and the stats panel's first place.
    [[nodiscard]] viewer::Viewport viewport() const {
        const Vec2 size = window_->screen().size;
        const float left = settings_.show_sidebar ? std::min(Sidebar::width(), size.x - 1) : 0;
        const float right = settings_.show_stats ? panel_width * ImGui::GetFontSize() : 0;
        return {{left, 0}, {std::max(size.x - left - right, (size.x - left) / 3), size.y}};
    }

    void draw() {
        if (frame_timer_) frame_timer_->tick();
        camera_.viewport = viewport();
        session_.draw(*renderer_, settings_);
        renderer_->render(camera_, window_->screen());
        draw_captions(settings_, session_.readout(), camera_);
        draw_panel();
        window_->end_frame();
    }

    void draw_panel() {
        if (!settings_.show_stats) return;
        const float margin = 0.8f * ImGui::GetFontSize();
        ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x - margin, margin}, ImGuiCond_Appearing, {1, 0});
        panel_.settings.visible = true;
        panel_.draw();
        settings_.show_stats = panel_.settings.visible;
    }

    viewer::Window* window_;
    viewer::Renderer* renderer_;
    std::span<const scenes::Scene> catalogue_;
    Settings settings_;
    Session session_;
    viewer::Camera camera_;
    Sidebar sidebar_;
    std::optional<int> steps_left_;  ///< Until the testbed exits.
    float steps_due_ = steps_in_hand;

    diagnostics::Store store_;
    std::optional<diagnostics::FrameTimer> frame_timer_;
    diagnostics::Bridge bridge_{store_};
    diagnostics::Panel panel_{store_};
};

}  // namespace

std::optional<Error> run_in_window(const Options& options, std::span<const scenes::Scene> catalogue) {
    std::optional<viewer::Size> size;
    if (options.size) size = {options.size->width, options.size->height};
    const auto window = viewer::Window::open("Strobe testbed", size);
    if (!window) {
        const char* advice = options.screenshot ? "Without a display, take a screenshot under xvfb-run."
                                                : "To run without a window, use --headless.";
        return Error{window.error().code, window.error().message + ". " + advice};
    }
    const auto renderer = viewer::Renderer::create();
    if (!renderer) return renderer.error();

    App app(**window, **renderer, options, catalogue);
    if (options.screenshot) return app.save_screenshot(*options.screenshot);
    app.run();
    return std::nullopt;
}

}  // namespace strobe::testbed
