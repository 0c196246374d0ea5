#include "testbed/options.hpp"

#include "scenes/catalogue.hpp"
#include "testbed/search.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <vector>

namespace strobe::testbed {
namespace {

constexpr int least_window_side = 64;
constexpr int greatest_window_side = 8192;

/// What a flag needed in place of the value that it got. Empty if the value was good.
using Complaint = std::optional<std::string>;

std::optional<int> whole_number(std::string_view text, int least, int greatest) {
    int number = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    if (error != std::errc{} || stop != end || number < least || number > greatest) return std::nullopt;
    return number;
}

std::string range_text(int least, int greatest) {
    return "from " + std::to_string(least) + " to " + std::to_string(greatest);
}

template <auto member>
Complaint switch_on(Options& options, std::string_view /*value*/) {
    options.*member = true;
    return std::nullopt;
}

template <auto member>
Complaint set_name(Options& options, std::string_view value) {
    if (value.empty()) return "a name";
    options.*member = std::string(value);
    return std::nullopt;
}

template <auto member, int least, int greatest>
Complaint set_number(Options& options, std::string_view value) {
    const std::optional<int> number = whole_number(value, least, greatest);
    if (!number) return "a whole number " + range_text(least, greatest);
    options.*member = *number;
    return std::nullopt;
}

/// `names` spell the values of `Enum` in order.
template <auto member, class Enum, const auto& names>
Complaint set_choice(Options& options, std::string_view value) {
    std::string choices;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (value == names.at(i)) {
            options.*member = static_cast<Enum>(i);
            return std::nullopt;
        }
        if (i > 0) choices += i + 1 == names.size() ? " or " : ", ";
        choices += names.at(i);
    }
    return choices;
}

Complaint set_tab(Options& options, std::string_view value) {
    options.stats = true;
    return set_choice<&Options::tab, diagnostics::PanelTab, tab_names>(options, value);
}

Complaint set_size(Options& options, std::string_view value) {
    const auto side = [](std::string_view text) { return whole_number(text, least_window_side, greatest_window_side); };
    const std::size_t cross = value.find('x');
    const std::optional<int> width = side(value.substr(0, cross));
    const std::optional<int> height = cross == std::string_view::npos ? std::nullopt : side(value.substr(cross + 1));
    if (!width || !height) {
        return "a size such as 1280x720, each side " + range_text(least_window_side, greatest_window_side);
    }
    options.size = {*width, *height};
    return std::nullopt;
}

struct Flag {
    std::string_view name;
    std::string_view value;  ///< Its name in the help. Empty for a switch.
    std::string_view help;
    Complaint (*apply)(Options&, std::string_view value);
};

constexpr std::array flags{
    Flag{"--list", "", "Print the scenes' names and descriptions.", switch_on<&Options::list>},
    Flag{"--scene", "NAME", "Start with this scene, such as 3d/pyramid.", set_name<&Options::scene>},
    Flag{"--mesh", "FILE", "Start by dropping bodies on this OBJ model.", set_name<&Options::mesh>},
    Flag{"--hull", "", "Use the model's convex hull, not its triangles.", switch_on<&Options::hull>},
    Flag{"--threads", "N", "Step on N threads. Default: 1.", set_number<&Options::threads, 1, max_threads>},
    Flag{"--substeps", "N", "Take N substeps in a step. Default: the scene's.",
         set_number<&Options::substeps, 1, max_substeps>},
    Flag{"--steps", "N", "Exit after N steps of 1/60 s.",
         set_number<&Options::steps, 0, std::numeric_limits<int>::max()>},
    Flag{"--hold-space", "", "Act as if Space were held, which cures a planted fault.",
         switch_on<&Options::hold_space>},
    Flag{"--profile", "LEVEL", "Measure at this level: off, stages or detail.",
         set_choice<&Options::level, ProfileLevel, level_names>},
    Flag{"--trace", "FILE", "On exit, save the last steps as a trace that Perfetto opens.", set_name<&Options::trace>},
    Flag{"--color", "BY", "Colour by body, cost, island or sleep.",
         set_choice<&Options::coloring, Coloring, coloring_names>},
    Flag{"--select", "NAME", "Inspect the body of this name.", set_name<&Options::select>},
    Flag{"--stats", "", "Show the stats panel from the start.", switch_on<&Options::stats>},
    Flag{"--tab", "NAME", "Show this tab of the panel, such as why or costs.", set_tab},
    Flag{"--no-fps", "", "Leave the frame rate out of the panel.", switch_on<&Options::no_fps>},
    Flag{"--size", "WxH", "Open a window of this size.", set_size},
    Flag{"--watch", "", "Print the window's state after each frame, for a script.", switch_on<&Options::watch>},
    Flag{"--screenshot", "FILE", "Take the steps, save the window as a PNG, and exit.", set_name<&Options::screenshot>},
    Flag{"--headless", "", "Take the steps with no window, and print each stage's time.",
         switch_on<&Options::headless>},
    Flag{"--json", "", "Print JSON. Implies --headless.", switch_on<&Options::json>},
    Flag{"--why", "", "Print why each spike and the last step took so long. Implies --headless.",
         switch_on<&Options::why>},
    Flag{"--help", "", "Print this.", switch_on<&Options::help>},
};

Error refusal(std::string message) {
    return {ErrorCode::InvalidValue, std::move(message)};
}

std::string in_quotes(std::string_view text) {
    return '\'' + std::string(text) + '\'';
}

template <class Named>
std::string suggestion(std::string_view typed, const Named& items) {
    std::vector<std::string_view> names;
    names.reserve(items.size());
    for (const auto& item : items) names.emplace_back(item.name);
    const std::vector<std::string_view> near = near_names(typed, names);
    std::string text;
    for (std::size_t i = 0; i < near.size(); ++i) {
        text += i == 0 ? " Did you mean " : "";
        text += near[i];
        text += i + 1 == near.size() ? "?" : " or ";
    }
    return text;
}

Error unknown_argument(std::string_view argument, std::string_view name) {
    if (!argument.starts_with('-')) {
        return refusal("unexpected argument " + in_quotes(argument) + ". To choose a scene, use --scene NAME.");
    }
    return refusal("unknown option " + in_quotes(name) + "." + suggestion(name, flags) + " --help lists the options.");
}

/// Applies the first of `arguments` and drops it, along with its value.
std::optional<Error> take_flag(std::span<const std::string_view>& arguments, Options& options) {
    const auto take = [&] { return std::exchange(arguments, arguments.subspan(1)).front(); };
    const std::string_view argument = take();
    const std::size_t equals = argument.find('=');
    const std::string name(argument == "-h" ? "--help" : argument.substr(0, equals));
    const auto flag = std::find_if(flags.begin(), flags.end(), [&](const Flag& known) { return known.name == name; });
    if (flag == flags.end()) return unknown_argument(argument, name);

    std::string_view value;
    if (equals != std::string_view::npos) {
        if (flag->value.empty()) return refusal(name + " takes no value.");
        value = argument.substr(equals + 1);
    } else if (!flag->value.empty()) {
        if (arguments.empty() || arguments.front().starts_with("--")) {
            return refusal(name + " needs a value: " + name + " " + std::string(flag->value) + ".");
        }
        value = take();
    }
    if (const Complaint needed = flag->apply(options, value)) {
        return refusal(name + " needs " + *needed + ", not " + in_quotes(value) + ".");
    }
    return std::nullopt;
}

}  // namespace

Result<Options> parse_options(std::span<const std::string_view> arguments, std::span<const scenes::Scene> catalogue) {
    const bool names_a_scene = std::any_of(arguments.begin(), arguments.end(), [](std::string_view argument) {
        return argument.substr(0, argument.find('=')) == "--scene";
    });
    Options options;
    while (!arguments.empty()) {
        if (std::optional<Error> error = take_flag(arguments, options)) return *std::move(error);
    }
    if (options.help || options.list) return options;

    if (options.why && options.json) return refusal("--why prints plain words, so it cannot go with --json.");
    const char* windowless = options.headless ? "--headless" : nullptr;
    if (options.json || options.why) windowless = options.json ? "--json" : "--why";
    for (const auto& [given, name] : {std::pair{options.screenshot.has_value(), "--screenshot"},
                                      {options.select.has_value(), "--select"},
                                      {options.watch, "--watch"}}) {
        if (!given || windowless == nullptr) continue;
        return refusal(std::string(name) + " needs a window, so it cannot go with " + windowless +
                       ". Without a display, use xvfb-run.");
    }
    if (options.hull && !options.mesh) return refusal("--hull needs a model: --mesh FILE.");
    if (options.mesh && names_a_scene) return refusal("--mesh makes a scene of its own, so it cannot go with --scene.");
    options.headless = windowless != nullptr;
    if (scenes::find_scene(catalogue, options.scene) == nullptr) {
        return refusal("there is no scene " + in_quotes(options.scene) + "." + suggestion(options.scene, catalogue) +
                       " --list prints them all.");
    }
    return options;
}

std::string usage() {
    constexpr std::size_t help_column = 22;
    std::string text = "Usage: strobe-testbed [OPTION]...\nShows Strobe's scenes, and what each step costs.\n\n";
    for (const Flag& flag : flags) {
        std::string line = "  " + std::string(flag.name) + " " + std::string(flag.value);
        line.resize(help_column, ' ');
        text += line + std::string(flag.help) + "\n";
    }
    return text + "\n--headless and --screenshot take " + std::to_string(default_steps) +
           " steps unless --steps is given. The default scene is " + Options{}.scene + ".\n";
}

}  // namespace strobe::testbed
