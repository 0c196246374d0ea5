#include "testbed/app.hpp"

#include "scenes/catalogue.hpp"
#include "testbed/files/asset_scene.hpp"
#include "testbed/files/saved_files.hpp"
#include "testbed/recording.hpp"
#include "testbed/session/session.hpp"
#include "testbed/ui/captions.hpp"
#include "testbed/ui/frame_plots.hpp"
#include "testbed/ui/keys.hpp"
#include "testbed/ui/panel_place.hpp"
#include "testbed/ui/sidebar.hpp"
#include "testbed/ui/ui.hpp"
#include "testbed/ui/watch.hpp"
#include "viewer/renderer.hpp"
#include "viewer/window.hpp"

#include <strobe/panel.hpp>

#include <algorithm>
#include <iostream>
#include <thread>
#include <utility>

namespace strobe::testbed {
namespace {

/// In the first few frames the driver compiles shaders, and ImGui fits its windows and tables to their contents.
constexpr int settling_frames = 4;
constexpr std::chrono::milliseconds hitch_length{120};
constexpr std::int64_t steps_before_spike = 60;  // That are replayed, to tell what is usual.
constexpr float narrow_page = 700;               // CSS pixels. The sidebar would hide the scene.

class App {
public:
    App(viewer::Window& window, viewer::Renderer& renderer, const Options& options,
        std::span<const scenes::Scene> catalogue, OnScene on_scene)
        : window_(&window),
          renderer_(&renderer),
          options_(&options),
          catalogue_(catalogue),
          on_scene_(std::move(on_scene)),
          settings_{.scene = scenes::find_scene(catalogue, options.scene),
                    .threads = options.threads,
                    .substeps = options.substeps,
                    .coloring = options.coloring,
                    .show_stats = options.stats},
          session_(*settings_.scene, recorder_for(options).value_or(RecordingDef{})),
          camera_(session_.camera()),
          sidebar_(catalogue),
          steps_left_(options.steps),
          spikes_(make_spike_recorder(options.trace.has_value())),
          // A page hands the files of its working folder to the user.
          saver_({.folder = options.save_spikes.value_or(viewer::is_in_browser ? "" : "spikes")}) {
        settings_.show_sidebar = !viewer::is_in_browser || window.screen().size.x >= narrow_page;
        panel_.settings.show_fps = !options.no_fps;
        panel_.settings.tab = options.tab.value_or(panel_.settings.tab);
        settings_.level = options.profile_level();
        introduce_scene();
        settings_.level = options.level.value_or(settings_.level);
        session_.apply(settings_);
        if (!options.steps) go_to_marked_spike();
    }

    std::optional<Error> run() {
        if (std::optional<Error> error = select_by_name()) return error;
        window_->repeat([this] {
            const viewer::Input input = window_->begin_frame();
            apply_keys(input.keys, catalogue_, readout_.stats.step_number, settings_, requests_);
            const Requests requests = std::exchange(requests_, {});
            use_files(requests, input.dropped_file);
            act(requests, input);
            advance(requests, read_controls(input.keys, camera_));
            tick();
            draw(requests.search);
            window_->present();
            if (options_->watch) print_state();
            if constexpr (!viewer::is_in_browser) {
                if (requests.quit || steps_left_ == 0) window_->close();
            }
        });
        return std::nullopt;
    }

    /// The scene in the picture depends on the steps alone, not on the clock or the user.
    std::optional<Error> save_screenshot(const std::string& path) {
        int steps = settings_.paused ? 0 : options_->steps_for(session_.scene());
        ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NoMouse;
        std::optional<Error> missing_body;
        for (int frame = 0; frame < settling_frames; ++frame) {
            // With no steps the panel would take the scene for paused. The last frame is for windows to fit their text.
            while (steps > std::max(settling_frames - frame - 2, 0)) steps = step({}) != nullptr ? steps - 1 : 0;
            missing_body = select_by_name();
            if (frame > 0) window_->present();
            window_->begin_frame();
            ImGui::GetIO().DeltaTime = scenes::time_step;  // Or a slow renderer would make the scene look paused.
            if (!options_->no_fps) tick();
            draw(false);
        }
        return missing_body ? missing_body : viewer::save_png(window_->capture(), path);
    }

    [[nodiscard]] const Session& session() const { return session_; }
    [[nodiscard]] const diagnostics::SpikeRecorder& spikes() const { return spikes_; }

private:
    [[nodiscard]] bool plots_frames() const { return session_.scene().subject == scenes::Subject::Frames; }

    void introduce_scene() {
        window_->set_title(session_.scene().name + " - Strobe testbed");
        if (on_scene_) on_scene_(session_.scene());
        if (session_.scene().subject == scenes::Subject::Costs) {
            settings_.level = ProfileLevel::Detail;
            settings_.show_stats = true;
        }
        reset_camera();
    }

    /// Reruns the step that a recording was saved for at `Detail`, and pauses with its report open and its culprit
    /// selected.
    void go_to_marked_spike() {
        std::int64_t steps = session_.approach_mark(steps_before_spike);
        if (steps == 0) return;
        settings_.level = ProfileLevel::Detail;
        session_.apply(settings_);
        for (; steps > 1; --steps) step({});
        if (!session_.step({})) return;
        const diagnostics::Spike* spike = session_.visit_world([&](const auto& world) {
            bridge_.publish(world.stats());
            return spikes_.record_as_spike(world);
        });
        if (spike == nullptr) return;
        settings_.paused = settings_.show_stats = true;
        panel_.inspected_step = spike->serial;
        panel_.settings.tab = options_->tab.value_or(diagnostics::PanelTab::Why);
        if (spike->diagnosis.suspects.empty() || session_.has_vanished(*spike)) return;
        session_.select(spike->diagnosis.suspects.front().body);
        find_selected();
    }

    std::optional<Error> select_by_name() {
        if (!options_->select) return std::nullopt;
        session_.select(session_.find(*options_->select));
        if (session_.selected()) return std::nullopt;
        return Error{ErrorCode::InvalidValue, session_.scene().name + " has no body named '" + *options_->select + "'"};
    }

    void start_scene() {
        const bool is_new = settings_.scene != &session_.scene();
        session_ = Session(*settings_.scene, recorder_for(*options_).value_or(RecordingDef{}));
        store_.clear_histories();
        spikes_.clear();
        notice_.clear();
        if (is_new) introduce_scene();
    }

    void open(const std::string& path) {
        Result<scenes::Scene> scene = open_file(path);
        if (!scene) {
            notice_ = scene.error().message;
            // The page shows this above the panel, which may hide the caption.
            if (viewer::is_in_browser) std::cerr << notice_ << '\n';
            return;
        }
        // The session points to the last one until it is replaced.
        const auto last = std::exchange(dropped_scene_, std::make_unique<scenes::Scene>(*std::move(scene)));
        settings_.scene = dropped_scene_.get();
        start_scene();
        go_to_marked_spike();
    }

    void use_files(const Requests& requests, const std::string& dropped) {
        if (!dropped.empty()) open(dropped);
        if (!requests.save_world && !requests.save_recording) return;
        const std::string path = unused_file_name(session_.scene().name, requests.save_world ? ".world" : ".recording");
        const std::optional<Error> error = requests.save_world ? session_.save(path, {}) : session_.save({}, path);
        notice_ = error ? error->message : "Saved as " + path;
    }

    void act(const Requests& requests, viewer::Input input) {
        if (settings_.scene != &session_.scene() || requests.restart) start_scene();
        if (requests.seek) {
            settings_.paused = true;
            session_.seek(*requests.seek);
        }
        session_.apply(settings_);

        if (requests.deselect) session_.select({});
        if (requests.reset_camera) reset_camera();
        if (requests.find_selected) find_selected();
        camera_.viewport = viewport();
        if (session_.use_mouse(camera_, input)) input.left_drag = {};
        camera_.steer(input);
        if (requests.shoot) session_.shoot(camera_, input.cursor);
        if (requests.drop_box) session_.drop_box(camera_, input.cursor);
        if (requests.hitch) std::this_thread::sleep_for(hitch_length);
    }

    void reset_camera() {
        camera_ = session_.camera();
        followed_ = session_.followed_position();
        if (followed_) camera_.target = {followed_->x, camera_.target.y, followed_->z};
    }

    /// Centres the selected body, and zooms in if it would be a speck. It never zooms out, which for the ground or a
    /// huge sensor would lose sight of everything else.
    void find_selected() {
        constexpr float most_reach = 8;  // In diagonals of its bounds.
        const std::optional<Bounds<3>> bounds = session_.selected_bounds();
        if (!bounds) return;
        camera_.target = (bounds->min + bounds->max) / 2;
        const float diagonal = length(bounds->max - bounds->min);
        if (diagonal > 0) camera_.reach = std::min(camera_.reach, most_reach * diagonal);
    }

    /// Keeps the camera in its place in the world, or moves it over the ground as far as the followed body has moved.
    void follow() {
        camera_.target -= session_.take_origin_shift();
        const std::optional<Position3> now = session_.followed_position();
        if (followed_ && now) camera_.target += Vec3{now->x - followed_->x, 0, now->z - followed_->z};
        followed_ = now;
    }

    /// Takes the steps that are due in real time.
    void advance(const Requests& requests, const scenes::Controls& controls) {
        if (requests.single_step) settings_.paused = true;
        int steps = requests.single_step ? 1 : 0;
        if (!settings_.paused) {
            steps = timestep_.advance(static_cast<double>(ImGui::GetIO().DeltaTime));
            frames_.count_dropped(timestep_.dropped_seconds());
        }
        for (; steps > 0 && steps_left_ != 0; --steps) {
            const StepStats* stats = step(controls);
            if (stats != nullptr) frames_.count_step(*stats);
            if (steps_left_) steps_left_ = stats != nullptr ? *steps_left_ - 1 : 0;
        }
        session_.set_blend(settings_.paused ? 1 : timestep_.fraction());
    }

    /// Null at the end of a recording, where it pauses.
    const StepStats* step(scenes::Controls controls) {
        controls.action = controls.action || options_->hold_space;
        if (!session_.step(controls)) {
            settings_.paused = true;
            return nullptr;
        }
        return session_.visit_world([&](const auto& world) {
            bridge_.publish(world.stats());
            const diagnostics::Spike* spike = spikes_.record(world);
            if (spike != nullptr && options_->save_spikes) saver_.save(world, *spike);
            return &world.stats();
        });
    }

    void tick() {
        frames_.tick();
        const diagnostics::Diagnostic& time = *store_.find("frame/time");
        // Pausing holds the plots still too, for a closer look.
        const std::optional<diagnostics::Sample> newest = time.sample(time.size() - 1);
        if (newest && !settings_.paused && ImGui::GetFrameCount() > settling_frames) frame_log_.add(*newest);
    }

    [[nodiscard]] float left_edge() const {
        return settings_.show_sidebar ? std::min(Sidebar::width(), window_->screen().size.x - 1) : 0;
    }

    /// The room between the sidebar and the stats panel's first place, above the bar and the plots.
    [[nodiscard]] viewer::Viewport viewport() const {
        const Vec2 room = window_->screen().size - Vec2{left_edge(), 0};
        const Vec2 taken{settings_.show_stats ? em(PanelPlace::width) + margin() : 0,
                         rewind_bar_height() + (plots_frames() ? frame_plots_height() : 0)};
        return {{left_edge(), 0}, {std::max(room.x - taken.x, room.x / 3), std::max(room.y - taken.y, room.y / 3)}};
    }

    /// What the user asks of the windows is done in the next frame.
    void draw(bool focus_search) {
        follow();
        camera_.viewport = viewport();
        session_.draw(*renderer_, settings_);
        renderer_->render(camera_, window_->screen());

        readout_ = session_.readout();
        readout_.notice = notice_;
        draw_captions(settings_, readout_, camera_, requests_);
        if (plots_frames()) draw_frame_plots(frame_log_, camera_.viewport, settings_, requests_);
        draw_rewind_bar(readout_, left_edge(), settings_, requests_);
        if (settings_.show_sidebar) sidebar_.draw(readout_, settings_, focus_search);
        if (settings_.show_stats) draw_panel();
        window_->end_frame();
    }

    void draw_panel() {
        panel_place_.begin(window_->screen().size);
        panel_.settings.visible = true;
        panel_.selected_body = session_.selected();
        session_.visit_world([&](auto& world) {
            const ProfileLevel level = world.profile_level();
            panel_.draw({.world = &world, .spikes = &spikes_, .saver = &saver_, .played = session_.played()});
            if (world.profile_level() != level) settings_.level = world.profile_level();
        });
        PanelPlace::end();
        settings_.show_stats = panel_.settings.visible;
        if (panel_.selected_body != session_.selected()) {
            session_.select(panel_.selected_body);
            requests_.find_selected = true;
        }
    }

    void print_state() {
        std::cout << "frame=" << ImGui::GetFrameCount() << '\t'
                  << describe_state(session_, settings_, camera_, frame_log_) << "stats=" << settings_.show_stats
                  << "\tnotice=" << notice_ << "\ttab=" << tab_names.at(static_cast<std::size_t>(panel_.settings.tab))
                  << '\n'
                  << std::flush;
    }

    viewer::Window* window_;
    viewer::Renderer* renderer_;
    const Options* options_;
    std::span<const scenes::Scene> catalogue_;
    OnScene on_scene_;
    Settings settings_;
    Requests requests_;
    std::unique_ptr<scenes::Scene> dropped_scene_;
    std::string notice_;
    Session session_;
    Readout readout_;  ///< As last drawn.
    viewer::Camera camera_;
    std::optional<Position3> followed_;
    Sidebar sidebar_;
    FixedTimestep timestep_{{.dt = scenes::time_step}};
    std::optional<int> steps_left_;  ///< Until the testbed exits.

    diagnostics::Store store_;
    diagnostics::FrameTimer frames_{store_};
    diagnostics::Bridge bridge_{store_};
    diagnostics::SpikeRecorder spikes_;
    diagnostics::SpikeSaver saver_;
    diagnostics::Panel panel_{store_};
    PanelPlace panel_place_;
    FrameLog frame_log_;
};

}  // namespace

std::optional<Error> run_in_window(const Options& options, std::span<const scenes::Scene> catalogue, OnScene on_scene) {
    std::optional<viewer::Size> size;
    if (options.size) size = {options.size->width, options.size->height};
    const auto window = viewer::Window::open("Strobe testbed", size);
    if (!window) {
        if (viewer::is_in_browser) return window.error();
        const char* advice = options.screenshot ? "Without a display, take a screenshot under xvfb-run."
                                                : "To run without a window, use --headless.";
        return Error{window.error().code, window.error().message + ". " + advice};
    }
    const auto renderer = viewer::Renderer::create();
    if (!renderer) return renderer.error();

    App app(**window, **renderer, options, catalogue, std::move(on_scene));
    if constexpr (viewer::is_in_browser) {
        return app.run();
    } else {
        if (std::optional<Error> error = options.screenshot ? app.save_screenshot(*options.screenshot) : app.run()) {
            return error;
        }
        if (std::optional<Error> error = app.session().save(options.save_world, options.save_recording)) return error;
        return options.trace ? save_trace(app.spikes(), *options.trace) : std::nullopt;
    }
}

}  // namespace strobe::testbed
