// The testbed in a page. page.js gives it the link's parameters, as arguments of the form NAME=VALUE.

#include "command_line/suggestion.hpp"
#include "scenes/catalogue.hpp"
#include "testbed/app.hpp"

#include <emscripten/emscripten.h>

#include <iostream>
#include <string>
#include <vector>

namespace strobe::testbed {
namespace {

// clang-format off
EM_JS(void, tell_page_of_scene, (const char* name), { Module.onScene(UTF8ToString(name)); })
// clang-format on

/// A wrong link still opens the testbed. The page shows what is written to standard error.
void choose_scene(const std::string& name, std::span<const scenes::Scene> catalogue, Options& options) {
    if (scenes::find_scene(catalogue, name) != nullptr) {
        options.scene = name;
        return;
    }
    std::vector<std::string> names;
    names.reserve(catalogue.size());
    for (const scenes::Scene& scene : catalogue) names.push_back(scene.name);
    std::cerr << "There is no scene '" << name << "'." << command_line::suggestion(name, names) << '\n';
}

Options options_of(std::span<char* const> arguments, std::span<const scenes::Scene> catalogue) {
    constexpr std::string_view scene_prefix = "scene=";
    Options options;
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(scene_prefix))
            choose_scene(std::string(argument.substr(scene_prefix.size())), catalogue, options);
        options.stats = options.stats || argument.starts_with("stats=");
        options.watch = options.watch || argument.starts_with("watch=");
    }
    return options;
}

}  // namespace
}  // namespace strobe::testbed

int main(int argc, char** argv) {
    using namespace strobe;
    const std::vector<scenes::Scene> catalogue = scenes::catalogue();
    const testbed::Options options = testbed::options_of({argv + 1, argv + argc}, catalogue);
    const auto on_scene = [&](const scenes::Scene& scene) {
        // No link leads to the scene of a dropped file.
        testbed::tell_page_of_scene(scenes::find_scene(catalogue, scene.name) == &scene ? scene.name.c_str() : "");
    };
    // It returns only if it could not start.
    if (const std::optional<Error> error = testbed::run_in_window(options, catalogue, on_scene))
        std::cerr << "The testbed cannot start: " << error->message << '\n';
    return 1;
}
