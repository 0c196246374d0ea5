#include "engine/systems/character/walker.hpp"

#include <algorithm>
#include <utility>

namespace strobe::test {
namespace {

constexpr float half_depth = 20;

template <int D>
void add_solids(World<D>& world, const std::vector<Vec2>& points) {
    const float bottom = std::ranges::min(points, {}, &Vec2::y).y - 1;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec2& a = points[i - 1];
        const Vec2& b = points[i];
        if (a.y == b.y) {
            add_block(world, {a.x, bottom}, b);
        } else if (a.x != b.x) {
            std::vector<Vec<D>> corners;
            for (const Vec2& corner : {a, b, Vec2{a.x, bottom}, Vec2{b.x, bottom}}) {
                for (const float z : {-half_depth, half_depth}) corners.push_back(vec<D>(corner.x, corner.y, z));
            }
            add_static(world, *Hull<D>::from_points(corners));
        }
    }
}

/// At a wall, the height of its top.
float height_at(const std::vector<Vec2>& points, float x) {
    constexpr float rounding = 1e-4f;
    float height = -infinity;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec2& a = points[i - 1];
        const Vec2& b = points[i];
        if (a.x == b.x || x < a.x - rounding || x > b.x + rounding) continue;
        height = std::max(height, a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x));
    }
    return height;
}

void add_heights(World3& world, const std::vector<Vec2>& points) {
    constexpr float cell = 0.05f;
    constexpr int rows = 5;
    const float left = points.front().x;
    const int columns = static_cast<int>((points.back().x - left) / cell);
    std::vector<float> heights;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column)
            heights.push_back(height_at(points, left + cell * static_cast<float>(column)));
    }
    add_static(world, *HeightField::from_heights(heights, columns, rows, {cell, 1, 2 * half_depth / (rows - 1)}),
               {left, 0, -half_depth});
}

}  // namespace

std::ostream& operator<<(std::ostream& out, Feed feed) {
    constexpr std::array names{"whole velocity fed back", "vertical velocity fed back", "own fall speed"};
    return out << names.at(static_cast<std::size_t>(feed));
}

std::ostream& operator<<(std::ostream& out, const Variant& variant) {
    constexpr std::array names{"solids", "chain or mesh", "height field"};
    return out << names.at(static_cast<std::size_t>(variant.build)) << ", " << variant.feed;
}

template <int D>
std::vector<Variant> variants() {
    std::vector<Variant> all;
    for (const Build build : {Build::Solids, Build::Surface, Build::Heights}) {
        if (D == 2 && build == Build::Heights) continue;
        for (const Feed feed : feeds) all.push_back({build, feed});
    }
    return all;
}

template <int D>
void add_terrain(World<D>& world, Build build, const std::vector<Vec2>& points) {
    if (build == Build::Solids) return add_solids(world, points);
    if constexpr (D == 3) {
        if (build == Build::Heights) return add_heights(world, points);
    }
    add_static(world, profile<D>(points, half_depth));
}

template <int D>
Body<D> add_block(World<D>& world, const Vec2& min, const Vec2& max, BodyType type, const ColliderDef<D>& def) {
    const Vec2 half = (max - min) / 2;
    ColliderDef<D> lowered = def;
    lowered.pose.position.y = -half.y;
    return add(world, Box<D>{vec<D>(half.x, half.y, half_depth)}, {.type = type, .position = {min.x + half.x, max.y}},
               lowered);
}

template <int D>
bool is_inside_something(const World<D>& world, const ConstCharacter<D>& character, float depth) {
    const float radius = character.radius();
    const Capsule<D> core{character.up() * radius, character.up() * (character.height() - radius), radius - depth};
    std::array<Overlap<D>, 1> found;
    return world.overlap_shape(core, {character.position()}, found, {.ignore = character.body()}) > 0;
}

template <int D>
Walker<D>::Walker(World<D>& world, const CharacterDef<D>& def, Feed feed)
    : Character<D>(world.character(world.create_character(def))), world_(world), feed_(feed) {}

template <int D>
void Walker<D>::steer(const Vec<D>& wish) {
    constexpr float acceleration = 60;  // m/s^2
    const float unit = world_.length_unit();
    const Vec<D> up = this->up();
    float rise = dot(this->velocity(), up);
    Vec<D> across = wish;
    if (feed_ == Feed::Whole) {
        across = this->velocity() - up * rise;
        const Vec<D> lacking = wish - across;
        // Only the ground brakes.
        if (this->is_grounded() || wish != Vec<D>{})
            across += lacking.normalized() * std::min(length(lacking), acceleration * unit * frame_time);
    } else if (feed_ == Feed::Own) {
        const bool is_stopped = this->is_grounded() || (this->ceiling() && own_rise_ > 0);
        rise = is_stopped ? 0 : own_rise_;
    }
    if (jump_speed_ > 0) rise = std::exchange(jump_speed_, 0.0f);
    own_rise_ = rise - g * unit * frame_time;
    this->move(across + up * own_rise_, frame_time);
}

template <int D>
void Walker<D>::frame(const Vec<D>& wish) {
    steer(wish);
    world_.step(frame_time);
}

template <int D>
bool Walker<D>::walk(const Vec<D>& wish, float seconds) {
    bool has_kept_ground = true;
    for (long frames = frames_in(seconds); frames > 0; --frames) {
        steer(wish);
        has_kept_ground &= this->is_grounded();
        world_.step(frame_time);
        has_kept_ground &= this->is_grounded();
    }
    return has_kept_ground;
}

template <int D>
float Walker<D>::jump(float speed, const Vec<D>& wish) {
    const Position<D> start = this->position();
    float height = 0;
    take_off(speed);
    for (long frames = frames_in(5); frames > 0; --frames) {
        frame(wish);
        height = std::max(height, dot(this->position() - start, this->up()));
        if (this->is_grounded()) break;
    }
    return height;
}

template <int D>
float Walker<D>::drift(const Vec<D>& wish, float seconds) {
    const Position<D> start = this->position();
    float farthest = 0;
    for (long frames = frames_in(seconds); frames > 0; --frames) {
        frame(wish);
        farthest = std::max(farthest, length(this->position() - start));
    }
    return farthest;
}

template std::vector<Variant> variants<2>();
template std::vector<Variant> variants<3>();
template void add_terrain(World2&, Build, const std::vector<Vec2>&);
template void add_terrain(World3&, Build, const std::vector<Vec2>&);
template Body2 add_block(World2&, const Vec2&, const Vec2&, BodyType, const ColliderDef2&);
template Body3 add_block(World3&, const Vec2&, const Vec2&, BodyType, const ColliderDef3&);
template bool is_inside_something(const World2&, const ConstCharacter2&, float);
template bool is_inside_something(const World3&, const ConstCharacter3&, float);
template class Walker<2>;
template class Walker<3>;

}  // namespace strobe::test
