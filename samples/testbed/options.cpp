#include "testbed/options.hpp"

#include "command_line/parser.hpp"
#include "command_line/suggestion.hpp"
#include "scenes/catalogue.hpp"

#include <limits>
#include <vector>

namespace strobe::testbed {
namespace {

using namespace command_line;

constexpr int least_window_side = 64;
constexpr int greatest_window_side = 8192;

/// Values that have a default in `Options`. Each is empty unless its flag was given.
struct Overrides {
    std::optional<std::string> scene;
    std::optional<int> threads;
};

Value window_size(std::optional<WindowSize>& target) {
    const auto store = [&target](std::string_view text) {
        const std::size_t cross = text.find('x');
        if (cross == std::string_view::npos) return false;
        const std::optional<int> width =
            to_whole_number(text.substr(0, cross), least_window_side, greatest_window_side);
        const std::optional<int> height =
            to_whole_number(text.substr(cross + 1), least_window_side, greatest_window_side);
        if (width && height) target = {*width, *height};
        return width && height;
    };
    return {"WxH",
            "a size such as 1280x720, each side from " + std::to_string(least_window_side) + " to " +
                std::to_string(greatest_window_side),
            store};
}

Syntax syntax(Options& options, Overrides& given) {
    const auto set_level = [&options](std::size_t index) { options.level = static_cast<ProfileLevel>(index); };
    const auto set_coloring = [&options](std::size_t index) { options.coloring = static_cast<Coloring>(index); };
    const auto show_tab = [&options](std::size_t index) {
        options.tab = static_cast<diagnostics::PanelTab>(index);
        options.stats = true;
    };
    std::vector<Flag> flags{
        {"--list", switch_on(options.list), "Print the scenes' names and descriptions."},
        {"--scene", name(given.scene), "Start with this scene, such as 3d/pyramid."},
        {"--open", file(options.open),
         "Start with this glTF or OBJ file, saved world or recording. --headless verifies a recording."},
        {"--save-world", file(options.save_world), "On exit, save the world."},
        {"--save-recording", file(options.save_recording), "On exit, save a recording of the scene."},
        {"--save-spikes", Value{"FOLDER", "the name of a folder", name(options.save_spikes).store},
         "Save the seconds before each spike as a recording, in this folder."},
        {"--mesh", file(options.mesh), "Start by dropping bodies on this OBJ model."},
        {"--hull", switch_on(options.hull), "Use the model's convex hull, not its triangles."},
        {"--threads", whole_number(given.threads, 1, max_threads), "Step on N threads. Default: 1."},
        {"--substeps", whole_number(options.substeps, 1, max_substeps),
         "Take N substeps in a step. Default: the scene's."},
        {"--steps", whole_number(options.steps, 0, std::numeric_limits<int>::max()), "Exit after N steps of 1/60 s."},
        {"--hold-space", switch_on(options.hold_space), "Act as if Space were held, which cures a planted fault."},
        {"--profile", choice("LEVEL", level_names, set_level), "Measure at this level: off, stages or detail."},
        {"--trace", file(options.trace), "On exit, save the last steps as a trace that Perfetto opens."},
        {"--color", choice("BY", coloring_names, set_coloring), "Colour by body, cost, island or sleep."},
        {"--select", name(options.select), "Inspect the body of this name."},
        {"--stats", switch_on(options.stats), "Show the stats panel from the start."},
        {"--tab", choice("NAME", tab_names, show_tab), "Show this tab of the panel, such as why or costs."},
        {"--no-fps", switch_on(options.no_fps), "Leave the frame rate out of the panel."},
        {"--size", window_size(options.size), "Open a window of this size."},
        {"--watch", switch_on(options.watch), "Print the window's state after each frame, for a script."},
        {"--screenshot", file(options.screenshot), "Take the steps, save the window as a PNG, and exit."},
        {"--headless", switch_on(options.headless), "Take the steps with no window, and print each stage's time."},
        {"--json", switch_on(options.json), "Print JSON. Implies --headless."},
        {"--why", switch_on(options.why),
         "Print why each spike and the last step took so long, and for a recording, prove it. Implies --headless."},
        {"-h,--help", switch_on(options.help), "Print this."},
    };
    return {.program = "strobe-testbed",
            .summary = "Shows Strobe's scenes, and what each step costs.",
            .flags = std::move(flags),
            .footer = "--headless and --screenshot take " + std::to_string(default_steps) +
                      " steps, or all of a recording's, unless --steps is given. The default scene is " +
                      Options{}.scene + ".",
            .stray_argument_advice = "To choose a scene, use --scene NAME."};
}

Error unknown_scene(const std::string& typed, std::span<const scenes::Scene> catalogue) {
    std::vector<std::string> names;
    names.reserve(catalogue.size());
    for (const scenes::Scene& scene : catalogue) names.push_back(scene.name);
    return refusal("there is no scene '" + typed + "'." + suggestion(typed, names) + " --list prints them all.");
}

}  // namespace

Result<Options> parse_options(std::span<const std::string_view> arguments, std::span<const scenes::Scene> catalogue) {
    Options options;
    Overrides given;
    if (std::optional<Error> error = parse(syntax(options, given), arguments)) return *std::move(error);
    options.scene = given.scene.value_or(options.scene);
    options.threads = given.threads.value_or(options.threads);
    if (options.help || options.list) return options;

    if (options.why && options.json) return refusal("--why prints plain words, so it cannot go with --json.");
    const char* windowless = options.headless ? "--headless" : nullptr;
    if (options.json || options.why) windowless = options.json ? "--json" : "--why";
    for (const auto& [is_given, name] : {std::pair{options.screenshot.has_value(), "--screenshot"},
                                         {options.select.has_value(), "--select"},
                                         {options.watch, "--watch"}}) {
        if (!is_given || windowless == nullptr) continue;
        return refusal(std::string(name) + " needs a window, so it cannot go with " + windowless +
                       ". Without a display, use xvfb-run.");
    }
    if (options.hull && !options.mesh) return refusal("--hull needs a model: --mesh FILE.");
    if (options.mesh && given.scene) return refusal("--mesh makes a scene of its own, so it cannot go with --scene.");
    if (options.open && (options.mesh || given.scene))
        return refusal("--open makes a scene of its own, so it cannot go with --scene or --mesh.");
    options.headless = windowless != nullptr;
    if (scenes::find_scene(catalogue, options.scene) == nullptr) return unknown_scene(options.scene, catalogue);
    return options;
}

std::string usage() {
    Options options;
    Overrides given;
    return help(syntax(options, given));
}

}  // namespace strobe::testbed
