#pragma once

/// @file
/// What the bindings have and C++ has no need of.

#include <strobe/world.hpp>

#include <cstddef>
#include <memory_resource>
#include <span>

namespace strobe::c {

/// The game's own memory, for a world, a replay or a snapshot. It must outlive them.
class Allocator : public std::pmr::memory_resource {
public:
    /// Must not fail. `alignment` is a power of two.
    virtual void* acquire(std::size_t size, std::size_t alignment) = 0;
    /// Is given what `acquire` was.
    virtual void release(void* memory, std::size_t size, std::size_t alignment) = 0;

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override { return acquire(size, alignment); }
    void do_deallocate(void* memory, std::size_t size, std::size_t alignment) override {
        release(memory, size, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

/// Writes the pose of each of `bodies`, as `ConstBody::interpolated_pose` gives it, and returns how many that is. With
/// no `bodies` they are all of the world's, in the order of `World::bodies`. Too few `poses`, a stale id or a bad
/// `fraction` is misuse, and gives 0.
template <int D>
std::size_t read_poses(const World<D>& world, std::span<Pose<D>> poses, std::span<const BodyId> bodies = {},
                       float fraction = 1);

}  // namespace strobe::c
