#include "adapters/adapter.hpp"

#include <vector>

namespace strobe::bench {
namespace {

template <int D>
class StrobeAdapter final : public Adapter<D> {
public:
    StrobeAdapter(const scenes::Blueprint<D>& blueprint, int threads)
        : world_({.threads = threads, .on_error = [this](const Error& error) { failure_ = error.message; }}),
          bodies_(scenes::build(blueprint, world_)),
          time_step_(blueprint.time_step) {}

    void step() override { world_.step(time_step_); }

    void destroy_bodies() override {
        for (const BodyId body : bodies_) world_.destroy(body);
        bodies_.clear();
    }

    int cast_rays(std::span<const Ray<D>> rays) const override {
        int hits = 0;
        for (const Ray<D>& ray : rays) hits += world_.cast_ray(ray.origin, ray.translation) ? 1 : 0;
        return hits;
    }

    Pose<D> pose(std::size_t body) const override { return world_.body(bodies_[body]).pose(); }
    std::string failure() const override { return failure_; }
    const StepStats* stats() const override { return &world_.stats(); }

private:
    std::string failure_;
    World<D> world_;
    std::vector<BodyId> bodies_;
    float time_step_;
};

bool build_strobe_mesh(const scenes::MeshTriangles& mesh) {
    return Mesh::from_triangles(mesh.vertices, mesh.indices).has_value();
}

}  // namespace

template <int D>
Engine<D> strobe_engine() {
    return {"strobe", STROBE_BENCH_VERSION, Hull<D>::max_vertices, create_adapter<D, StrobeAdapter<D>>,
            D == 3 ? build_strobe_mesh : nullptr};
}

template Engine<2> strobe_engine<2>();
template Engine<3> strobe_engine<3>();

}  // namespace strobe::bench
