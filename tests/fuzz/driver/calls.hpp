#pragma once

// The public API, by topic. Each function draws a call and its arguments from the session's input, and makes it.

#include "fuzz/driver/session.hpp"

namespace strobe::fuzz {

template <int D>
struct BodyCalls {
    static void create(Session<D>& session);
    /// A body of fluid that holds much of the scene.
    static void create_pool(Session<D>& session);
    static void edit_body(Session<D>& session);
    static void read_body(Session<D>& session);
    static void edit_collider(Session<D>& session);
    static void read_collider(Session<D>& session);
};

template <int D>
struct JointCalls {
    static void create(Session<D>& session);
    static void edit(Session<D>& session);
    static void read(Session<D>& session);
};

template <int D>
struct CharacterCalls {
    static void create(Session<D>& session);
    static void move(Session<D>& session);
    static void edit(Session<D>& session);
    static void read(Session<D>& session);
};

template <int D>
struct VehicleCalls {
    static void create(Session<D>& session);
    static void edit(Session<D>& session);
    static void read(Session<D>& session);
};

template <int D>
struct RagdollCalls {
    static void create(Session<D>& session);
    static void edit(Session<D>& session);
    static void read(Session<D>& session);
};

template <int D>
struct QueryCalls {
    static void query(Session<D>& session);
    static void explode(Session<D>& session);
};

template <int D>
struct ShapeCalls {
    static Shape<D> convex(Session<D>& session);
    /// These are of about `count` points, and are empty where the builder failed.
    static Shape<D> hull(Session<D>& session, std::size_t count);
    static Shape<D> level(Session<D>& session, std::size_t count);
    /// A compound or a grid.
    static Shape<D> composite(Session<D>& session, std::size_t count);
};

template <int D>
struct SavingCalls {
    /// Sends the world through bytes.
    static void reload(Session<D>& session);
    static void record(Session<D>& session);
    /// Plays what the world has recorded. A call that changed it and was not recorded shows as a difference.
    static void check_replay(Session<D>& session);
};

template <int D>
struct WorldCalls {
    /// Any call of any topic.
    static void any(Session<D>& session);
    static void step(Session<D>& session);
    static void draw(Session<D>& session);
};

template <int D>
void read_profile(Session<D>& session);

/// What needs no world: the maths, and the fixed timestep.
template <int D>
void call_helpers(Session<D>& session);

}  // namespace strobe::fuzz
