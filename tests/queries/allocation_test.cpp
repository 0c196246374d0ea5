// Replaces the program's allocator, to see the global heap as well as a world's memory resource.

#include <atomic>
#include <cstdlib>
#include <memory_resource>
#include <new>

#include "queries/levels.hpp"

namespace {

std::atomic<std::size_t> allocations = 0;

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    return std::malloc(size + 1);
}
void* operator new(std::size_t size) {
    if (void* block = operator new(size, std::nothrow)) return block;
    throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* block) noexcept {
    std::free(block);
}
void operator delete(void* block, std::size_t /*size*/) noexcept {
    operator delete(block);
}

namespace strobe::test {
namespace {

struct CountedResource final : std::pmr::memory_resource {
    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        ++allocations;
        return std::pmr::new_delete_resource()->allocate(bytes, alignment);
    }
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
        std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

TEST_2D_3D(Queries, AllocateNothing) {
    CountedResource memory;
    World<D> world({.threads = 2, .memory = &memory});
    add_heap(world, 300);
    Random random(1);
    for (const Shape<D>& ground : grounds<D>(8, 0.3f, random)) add(world, ground, {.type = BodyType::Static});
    const Ray<D> ray{vec<D>(1, 5, 1), {0, -10}};
    const std::vector<Ray<D>> rays(500, ray);
    std::vector<std::optional<Hit<D>>> batch(rays.size());
    std::array<Hit<D>, 8> hits;
    const auto ignore = [](const Overlap<D>&) {};

    const std::size_t before = allocations;
    EXPECT_GT(before, 0U);
    const QueryFilter filter{.predicate = [&](ColliderId id) { return world.contains(id); }};
    world.cast_rays(rays, batch, filter);
    EXPECT_TRUE(world.cast_ray(ray.origin, ray.translation, filter));
    EXPECT_TRUE(world.cast_ray_any(ray.origin, ray.translation, filter));
    EXPECT_GT(world.cast_ray_all(ray.origin, ray.translation, hits, filter), 1U);
    EXPECT_TRUE(world.cast_shape(cube<D>(1), {ray.origin}, ray.translation, filter));
    EXPECT_GT(world.cast_shape_all(cube<D>(1), {ray.origin}, ray.translation, hits, filter), 1U);
    EXPECT_GT(world.overlap_point({0, -1}, ignore, filter), 0U);
    EXPECT_GT(world.overlap_box({vec<D>(-99, -99, -99), vec<D>(99, 99, 99)}, ignore, filter), 300U);
    EXPECT_GT(world.overlap_shape(Ball<D>{3}, {}, ignore, filter), 1U);
    EXPECT_TRUE(world.closest_point(ray.origin, infinity, filter));
    EXPECT_EQ(allocations, before);
}

}  // namespace
}  // namespace strobe::test
