#include "scenes/catalogue.hpp"
#include "testbed/app.hpp"
#include "testbed/files/asset_scene.hpp"
#include "testbed/files/model_scene.hpp"
#include "testbed/files/saved_files.hpp"
#include "testbed/options.hpp"
#include "testbed/recording.hpp"
#include "testbed/report.hpp"

#include <algorithm>
#include <iostream>

namespace strobe::testbed {
namespace {

constexpr int run_failed = 1;
constexpr int bad_usage = 2;

std::optional<Error> run_without_window(const scenes::Scene& scene, const Options& options) {
    const Report report = run_headless(scene, options);
    if (options.why) {
        print_why(std::cout, report);
    } else {
        (options.json ? print_json : print_table)(std::cout, report);
    }
    if (options.trace) {
        if (std::optional<Error> error = save_trace(report.recorder, *options.trace)) return error;
    }
    if (report.failure) return report.failure;
    // A replay raises again the errors that the game did.
    if (report.error_count == 0 || report.matches_recording) return std::nullopt;
    return Error{ErrorCode::InvalidValue, "errors raised by the world: " + std::to_string(report.error_count)};
}

std::optional<Error> run(Options options, std::vector<scenes::Scene> catalogue) {
    if (options.mesh && !options.help) {
        Result<scenes::Scene> scene = load_model_scene(*options.mesh, options.hull ? ModelUse::Hull : ModelUse::Ground);
        if (!scene) return scene.error();
        options.scene = catalogue.emplace_back(*std::move(scene)).name;
    }
    if (options.open && !options.help && !options.list) {
        Result<scenes::Scene> scene = open_file(*options.open);
        if (!scene) return scene.error();
        if (scene->plays_recording() && options.substeps)
            return Error{ErrorCode::InvalidValue, "a recording has its own substeps, so it cannot go with --substeps"};
        if (scene->plays_recording() && options.save_spikes)
            return Error{ErrorCode::InvalidValue, "a replay records nothing, so it cannot go with --save-spikes"};
        options.scene = catalogue.emplace_back(*std::move(scene)).name;
    }
    if (options.help) {
        std::cout << usage();
    } else if (options.list) {
        (options.json ? print_list_json : print_list)(std::cout, catalogue);
    } else if (options.headless) {
        if (std::optional<Error> error = run_without_window(*scenes::find_scene(catalogue, options.scene), options))
            return error;
    } else {
        return run_in_window(options, catalogue);
    }
    if (!std::cout.flush()) return Error{ErrorCode::Io, "cannot write to standard output"};
    return std::nullopt;
}

int fail(const Error& error, int status) {
    std::cerr << "strobe-testbed: " << error.message << '\n';
    return status;
}

}  // namespace
}  // namespace strobe::testbed

int main(int argc, char** argv) {
    using namespace strobe::testbed;
    const std::vector<std::string_view> arguments(argv + std::min(argc, 1), argv + argc);
    const std::vector<strobe::scenes::Scene> catalogue = strobe::scenes::catalogue();
    const strobe::Result<Options> options = parse_options(arguments, catalogue);
    if (!options) return fail(options.error(), bad_usage);
    if (const std::optional<strobe::Error> error = run(*options, catalogue)) return fail(*error, run_failed);
    return 0;
}
