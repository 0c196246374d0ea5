#pragma once

#include <span>

#include "pipeline/direct/deep_piles.hpp"
#include "pipeline/direct/mass_scaling.hpp"
#include "pipeline/direct/mechanisms.hpp"

namespace strobe::detail {

/// Finds the contacts that soft springs cannot hold, and has their bodies held in the direct solve:
///
/// - those that carry a heavy body's load through light ones,
/// - those of a stack that is tall and narrow enough to buckle, and
/// - those behind a body that something bouncy strikes, which must not give way.
///
/// From each, it follows the load through the contacts beyond. Where the path widens into a pile, which would be slow
/// to factor, it hands over to `MassScaling` or `DeepPiles`.
template <int D>
class LoadPaths {
public:
    LoadPaths(State<D>& state, const Mechanisms<D>& mechanisms, MassScaling<D>& mass_scaling, Memory& memory)
        : state_(state),
          mechanisms_(mechanisms),
          mass_scaling_(mass_scaling),
          deep_piles_(state, memory),
          path_(memory),
          marks_(memory) {}

    /// `released` are the bodies whose hold has just run out.
    void update(std::span<const Index> awake_bodies, std::span<const Index> released, float dt);
    /// Whether the contact between two bodies that are held needs the direct solve. That of neighbouring columns does
    /// not, and would join them in one cluster.
    [[nodiscard]] bool bears_load(Index pair, Index a, Index b) const;

private:
    /// A body on the path, and the side of its start that it is on: 1 or -1.
    struct Stop {
        Index body;
        float side;
    };
    struct Path {
        Vector<D> direction;
        float load;
        bool is_stack;
        bool may_widen;  ///< Its island is small enough for the direct solve, whatever its shape.
        Index layers = 1;
        std::array<int, 2> widths{};  ///< Of the next layer on each side.
        int leaning = 0;              ///< Loaded contacts of a stack that are no part of it.
        bool is_flanked = false;      ///< A stack has others close beside it.
        bool is_supported = false;    ///< Its first body has a joint, or a contact that takes the load.
        bool is_firm = false;         ///< And that is not bouncy.
        bool is_pile = false;
        bool is_braced = false;  ///< So many bodies are side by side that they could share the load in many ways.
    };
    struct Mark {
        std::uint32_t search = 0;  ///< The last that reached the body.
        std::uint32_t settled =
            0;  ///< The last update in which a load's path through it was held, or found to be a pile.
        std::uint32_t stacked = 0;  ///< The last update in which its stack was looked after.
        bool is_pile = false;
    };

    void start_update();
    void check_pushes(float dt);
    void probe_for_stacks(std::span<const Index> awake_bodies);
    void check_pair(Index pair, float dt);
    void check_push(Index pair, Index pusher, Index pushed, float dt);
    /// Holds the bodies that bear the load, if there are any. Returns false if they are a pile, and holds none. An
    /// infinite load is a bounce.
    bool hold_path(Index pair, Index pusher, Index pushed, float load, bool may_widen);
    /// One that `was_standing` is looked after until it has fallen.
    void check_stack(Index body, bool was_standing);
    /// Fills `path_`, from `first` along `direction`, and against it too if `pusher` is `no_index`.
    Path follow(Index first, Index pusher, const Vector<D>& direction, float load, bool may_widen);
    /// Adds `other` to the path, if the load goes on to it.
    void extend(Path& path, const Stop& from, Index pair, Index other);
    void settle(bool is_pile);

    [[nodiscard]] bool is_in_pile(Index body) const;
    /// Whether the stack in `path_`, whose faces have this normal, is neither tumbling nor past its tipping point.
    [[nodiscard]] bool is_standing(const Vector<D>& normal, float layers) const;
    [[nodiscard]] bool is_steady(const Vector<D>& normal) const;
    /// The mean mass in `path_` over the least. Its weakest contact is that much softer for the load.
    [[nodiscard]] float unevenness() const;
    [[nodiscard]] float approach_of(Index pair, Index pusher, Index pushed, const Vector<D>& normal) const;
    /// A thin body also has speculative contacts with the neighbours of its neighbours.
    [[nodiscard]] bool is_close(Index pair, Index body) const;
    /// Corners and edges that only graze, as in a grid of cubes, are none.
    [[nodiscard]] bool is_face(Index pair, Index body) const;
    /// Of the dynamic ones. Stops counting at 3.
    [[nodiscard]] int close_neighbours(Index body) const;
    [[nodiscard]] bool is_downward(const Vector<D>& normal) const {
        return normal.dot(state_.settings.gravity) > tuning::followed_cosine * gravity_;
    }
    /// A body that is held stays so under a smaller load. It would else sink, be caught, and be let go again.
    [[nodiscard]] float limit_for(Index body, float limit) const {
        return state_.bodies.held.contains(body) ? tuning::hold_hysteresis * limit : limit;
    }
    [[nodiscard]] float weight_of(Index body) const { return gravity_ * mass_of(body); }
    [[nodiscard]] Index island_size(Index body) const { return state_.islands.size(state_.islands.island_of(body)); }
    [[nodiscard]] float mass_of(Index body) const { return state_.bodies[body].mass.mass; }
    [[nodiscard]] bool is_settled(Index body) const { return marks_[body].settled == update_; }

    State<D>& state_;
    const Mechanisms<D>& mechanisms_;
    MassScaling<D>& mass_scaling_;
    DeepPiles<D> deep_piles_;
    float gravity_ = 0;  ///< In which loads are weighed.
    std::uint32_t update_ = 0;
    std::uint32_t search_ = 0;
    Array<Stop> path_;
    Array<Mark> marks_;  ///< By body.
};

}  // namespace strobe::detail
