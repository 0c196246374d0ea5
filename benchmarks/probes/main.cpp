// strobe-probes. It is a program apart from strobe-bench, since it replaces `operator new` and links Dear ImGui, and
// neither should touch the peers' times or the process's memory.

#include "probes/probes.hpp"

int main(int argc, char** argv) {
    using namespace strobe::bench;
    return run_program(argc, argv, [](Cases& cases) {
        add_rollback_probes(cases);
        add_saving_probes(cases);
        add_shape_probes(cases);
        add_profiling_probes(cases);
        add_serial_share_probes(cases);
        add_decay_probes(cases);
        add_ray_batch_probes(cases);
        add_creation_probes(cases);
#ifdef STROBE_BENCH_PANEL
        add_panel_probes(cases);
#endif
    });
}
