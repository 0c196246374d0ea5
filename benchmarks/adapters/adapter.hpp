#pragma once

/// @file
/// The little that the benchmarks need from an engine.

#include "scenes/blueprint.hpp"

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace strobe::bench {

template <int D>
struct Velocity {
    Vec<D> linear{};
    Angular<D> angular{};
};

/// Gives its full impulse to each body within its radius.
template <int D>
struct Blast {
    Position<D> position{};
    float radius = 0;            ///< In metres.
    float impulse_per_area = 0;  ///< In N s per square metre, or per metre in 2D.
};

/// One engine's world, built from a blueprint that outlives it.
template <int D>
class Adapter {
public:
    Adapter() = default;
    Adapter(const Adapter&) = delete;
    Adapter& operator=(const Adapter&) = delete;
    virtual ~Adapter() = default;

    /// Does what the engine advises once a level is loaded.
    virtual void optimize() {}
    virtual void step(float dt) = 0;
    /// Destroys every body, and keeps the world. The blueprint must have no joints.
    virtual void destroy_bodies() = 0;
    /// Finds each ray's closest hit, with one call each. Returns how many hit.
    [[nodiscard]] virtual int cast_rays(std::span<const Ray<D>> rays) const = 0;
    /// Of the origin of the blueprint's body number `body`.
    [[nodiscard]] virtual Pose<D> pose(std::size_t body) const = 0;
    /// Of that body's centre of mass.
    [[nodiscard]] virtual Velocity<D> velocity(std::size_t body) const = 0;
    virtual void set_velocity(std::size_t body, const Vec<D>& linear) = 0;
    [[nodiscard]] virtual bool is_awake(std::size_t body) const = 0;
    /// The normal, of either sign, of each hit at over 1 m/s in the last step. The blueprint must have `hit_events`.
    [[nodiscard]] virtual std::vector<Vec<D>> hit_normals() const = 0;
    /// False if the engine has no explosions.
    [[nodiscard]] virtual bool explode(const Blast<D>& /*blast*/) { return false; }
    /// Adds a character of the size of a default `CharacterDef`, which does not walk. The mass is in kg. False if the
    /// engine has no character that bodies can run into.
    [[nodiscard]] virtual bool add_character(const Position<D>& /*feet*/, float /*mass*/) { return false; }
    /// Why the run is void, such as a buffer that overflowed. Empty if it is sound.
    [[nodiscard]] virtual std::string failure() const { return {}; }
    /// Of the last step. Null for a peer.
    [[nodiscard]] virtual const StepStats* stats() const { return nullptr; }
};

/// One engine's characters, each as a default `CharacterDef3` describes, in a blueprint that outlives them.
class Crowd {
public:
    Crowd() = default;
    Crowd(const Crowd&) = delete;
    Crowd& operator=(const Crowd&) = delete;
    virtual ~Crowd() = default;

    /// Moves each by its horizontal velocity and by gravity, for one step.
    virtual void step(std::span<const Vec3> wishes) = 0;
    [[nodiscard]] virtual Position3 feet(std::size_t character) const = 0;
    [[nodiscard]] virtual bool is_grounded(std::size_t character) const = 0;
    /// These two are as in `Adapter`.
    [[nodiscard]] virtual std::string failure() const { return {}; }
    [[nodiscard]] virtual const StepStats* stats() const { return nullptr; }
};

template <int D>
struct Engine {
    std::string_view name;
    std::string version;
    int max_hull_vertices = 0;
    /// `threads` includes the caller.
    std::function<std::unique_ptr<Adapter<D>>(const scenes::Blueprint<D>& blueprint, int threads)> create;
    /// In 3D. Builds a mesh as the adapter does, drops it, and returns whether that worked.
    bool (*build_mesh)(const scenes::MeshTriangles& mesh) = nullptr;
    /// In 3D, where the library has a character controller.
    std::function<std::unique_ptr<Crowd>(const scenes::Blueprint<3>& level, std::span<const Position3> feet)>
        create_crowd{};
    /// Whether the library has vehicles and ragdolls of its own.
    bool has_systems = false;
};

template <int D, class Concrete>
std::unique_ptr<Adapter<D>> create_adapter(const scenes::Blueprint<D>& blueprint, int threads) {
    return std::make_unique<Concrete>(blueprint, threads);
}

template <class Concrete>
std::unique_ptr<Crowd> create_crowd(const scenes::Blueprint<3>& level, std::span<const Position3> feet) {
    return std::make_unique<Concrete>(level, feet);
}

inline std::string version_text(int major, int minor, int patch) {
    return std::to_string(major) + '.' + std::to_string(minor) + '.' + std::to_string(patch);
}

template <int D>
Engine<D> strobe_engine(Simd simd);

// Each is defined only where CMake found the peer.
Engine<2> box2d_engine();
Engine<3> box3d_engine();
Engine<3> jolt_engine();

}  // namespace strobe::bench
