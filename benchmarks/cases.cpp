#include "cases.hpp"

#include <cstdio>
#include <sstream>

namespace strobe::bench {

void Cases::add(const Case& name, Body body) {
    std::ostringstream text;
    text << name.dimension << "d/" << name.scene << '/' << name.subject << "/threads:" << name.threads;
    if (options_.size != 1) text << "/size:" << options_.size;
    const auto run_body = [this, body = std::move(body)](benchmark::State& state) {
        const std::string failure = body(state);
        if (failure.empty()) return;
        state.SkipWithError(failure.c_str());
        sound_ = false;
    };
    benchmark::RegisterBenchmark(text.str().c_str(), run_body)
        ->Iterations(name.iterations)
        ->MeasureProcessCPUTime()
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
}

void Cases::refuse(const std::string& reason) {
    std::fprintf(stderr, "%s\n", reason.c_str());
    sound_ = false;
}

bool Cases::run() {
    return sound_ && benchmark::RunSpecifiedBenchmarks() > 0 && sound_;
}

int run_program(int argc, char** argv, void (*add_cases)(Cases&)) {
    benchmark::Initialize(&argc, argv, print_usage);
    const Result<Options> options = parse_options({argv + 1, argv + argc});
    if (!options) {
        std::fprintf(stderr, "%s: %s\n", argv[0], options.error().message.c_str());
        return 2;
    }
    benchmark::AddCustomContext("compiler", STROBE_BENCH_COMPILER);
    Cases cases(*options);
    add_cases(cases);
    const bool passed = cases.run();
    benchmark::Shutdown();
    return passed ? 0 : 1;
}

}  // namespace strobe::bench
