#include <cstdio>
#include <string_view>
#include <vector>

#include "check.hpp"

namespace compatibility {
namespace {

struct Use {
    const char* name;
    void (*run)();
};

struct Tally {
    std::vector<Use> uses;
    const char* running = "";
    int checks = 0;
    int failures = 0;
};

Tally& tally() {
    static Tally instance;
    return instance;
}

}  // namespace

bool add_use(const char* name, void (*run)()) {
    tally().uses.push_back({name, run});
    return true;
}

bool check(bool holds, const char* claim, const char* file, int line) {
    ++tally().checks;
    if (!holds) {
        ++tally().failures;
        std::printf("%s:%d: in %s, this no longer holds: %s\n", file, line, tally().running, claim);
    }
    return holds;
}

}  // namespace compatibility

int main(int argc, char** argv) {
    auto& tally = compatibility::tally();
    if (argc > 1 && std::string_view(argv[1]) == "--plant-a-failure") tally.uses = {{"planted", [] { CHECK(false); }}};
    for (const auto& [name, run] : tally.uses) {
        tally.running = name;
        run();
    }
    std::printf("%d of %d checks failed, in %zu uses\n", tally.failures, tally.checks, tally.uses.size());
    return tally.failures == 0 && tally.checks > 0 ? 0 : 1;
}
