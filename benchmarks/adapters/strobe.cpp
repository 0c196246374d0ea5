#include "adapters/adapter.hpp"

#include <vector>

namespace strobe::bench {
namespace {

template <int D>
class StrobeAdapter final : public Adapter<D> {
public:
    StrobeAdapter(const scenes::Blueprint<D>& blueprint, int threads, Simd simd)
        : world_(
              {.threads = threads, .simd = simd, .on_error = [this](const Error& error) { failure_ = error.message; }}),
          bodies_(scenes::build(blueprint, world_)) {}

    void step(float dt) override {
        for (const Character<D>& character : characters_)
            character.move(character.velocity() + world_.gravity() * dt, dt);
        world_.step(dt);
    }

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

    Velocity<D> velocity(std::size_t body) const override {
        const ConstBody<D> view = world_.body(bodies_[body]);
        return {view.linear_velocity(), view.angular_velocity()};
    }

    void set_velocity(std::size_t body, const Vec<D>& linear) override {
        world_.body(bodies_[body]).set_linear_velocity(linear);
    }

    bool is_awake(std::size_t body) const override { return world_.body(bodies_[body]).is_awake(); }

    std::vector<Vec<D>> hit_normals() const override {
        std::vector<Vec<D>> normals;
        for (const Impact<D>& impact : world_.events().impact) normals.push_back(impact.normal);
        return normals;
    }

    bool explode(const Blast<D>& blast) override {
        world_.explode(
            {.position = blast.position, .radius = blast.radius, .impulse_per_area = blast.impulse_per_area});
        return true;
    }

    bool add_character(const Position<D>& feet, float mass) override {
        characters_.push_back(world_.character(world_.create_character({.position = feet, .mass = mass})));
        return true;
    }

    std::string failure() const override { return failure_; }
    const StepStats* stats() const override { return &world_.stats(); }
    World<D>& world() { return world_; }

private:
    std::string failure_;
    World<D> world_;
    std::vector<BodyId> bodies_;
    std::vector<Character<D>> characters_;
};

class StrobeCrowd final : public Crowd {
public:
    StrobeCrowd(const scenes::Blueprint<3>& level, std::span<const Position3> feet, Simd simd)
        : level_(level), adapter_(level, 1, simd) {
        World3& world = adapter_.world();
        for (const Position3& place : feet) characters_.push_back(world.character(world.create_character({place})));
    }

    void step(std::span<const Vec3> wishes) override {
        const float dt = level_.time_step;
        for (std::size_t i = 0; i < wishes.size(); ++i)
            characters_[i].move(wishes[i] + Vec3{0, characters_[i].velocity().y} + level_.gravity * dt, dt);
        adapter_.step(dt);
    }

    Position3 feet(std::size_t character) const override { return characters_[character].position(); }
    bool is_grounded(std::size_t character) const override { return characters_[character].is_grounded(); }
    std::string failure() const override { return adapter_.failure(); }
    const StepStats* stats() const override { return adapter_.stats(); }

private:
    const scenes::Blueprint<3>& level_;
    StrobeAdapter<3> adapter_;
    std::vector<Character3> characters_;
};

bool build_strobe_mesh(const scenes::MeshTriangles& mesh) {
    return Mesh::from_triangles(mesh.vertices, mesh.indices).has_value();
}

}  // namespace

template <int D>
Engine<D> strobe_engine(Simd simd) {
    const auto create = [simd](const scenes::Blueprint<D>& blueprint, int threads) {
        return std::make_unique<StrobeAdapter<D>>(blueprint, threads, simd);
    };
    Engine<D> engine{"strobe", STROBE_BENCH_VERSION, Hull<D>::max_vertices, create};
    engine.has_systems = true;
    if constexpr (D == 3) {
        engine.build_mesh = build_strobe_mesh;
        engine.create_crowd = [simd](const scenes::Blueprint<3>& level, std::span<const Position3> feet) {
            return std::make_unique<StrobeCrowd>(level, feet, simd);
        };
    }
    return engine;
}

template Engine<2> strobe_engine<2>(Simd);
template Engine<3> strobe_engine<3>(Simd);

}  // namespace strobe::bench
