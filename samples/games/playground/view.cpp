#include "games/playground/view.hpp"

#include "games/common/easing.hpp"
#include "games/common/painter.hpp"
#include "games/playground/directions.hpp"
#include "games/playground/kind.hpp"
#include "games/playground/looks.hpp"

namespace strobe::playground {
namespace {

constexpr float focal_length = 1.9f;  // A view 56 degrees high.
// In metres.
constexpr float focus_height = 1.6f;
constexpr Vec3 over_shoulder{0.7f, 0.5f, 0};
constexpr float walking_boom = 5.5f;
constexpr float driving_boom = 9;
constexpr float lens_radius = 0.25f;
constexpr float clear_range = 45;

constexpr float patience_seconds = 1;  // After which a driver's camera swings back behind the car.

/// How much of `way` the camera can travel before it meets the ground or a wall. Anything smaller may pass in front.
float free_share(const World3& world, const Position3& from, const Vec3& way) {
    const auto is_large = [&](ColliderId collider) {
        const Kind kind = kind_of(world.collider(collider).user_data());
        return kind == Kind::Terrain || kind == Kind::Stair || kind == Kind::Stone;
    };
    const std::optional<Hit3> hit =
        world.cast_shape(Sphere{lens_radius}, {from}, way, {.predicate = is_large, .tag = "camera"});
    return hit ? hit->fraction : 1;
}

}  // namespace

View::View(const Game& game, bool autoplay)
    : game_(&game),
      autoplay_(autoplay),
      focus_(game.player().position() + focus_height * up),
      boom_(walking_boom),
      camera_{.reach = walking_boom / focal_length, .pitch = 0.15f, .focal_length = focal_length} {
    follow(1, 0);
}

void View::follow(float fraction, float seconds) {
    const bool driving = game_->is_driving();
    seconds_since_look_ += seconds;
    if (autoplay_ || (driving && seconds_since_look_ > patience_seconds)) {
        camera_.yaw += turn_between(camera_.yaw, game_->heading()) * games::easing(seconds, 0.4f);
        camera_.pitch += ((driving ? 0.25f : 0.18f) - camera_.pitch) * games::easing(seconds, 0.6f);
    }
    const Position3 head = game_->player().interpolated_pose(fraction).position + focus_height * up;
    focus_ = lerp(focus_, head, games::easing(seconds, 0.08f));

    const Vec3 aside = turn_to(camera_.yaw) * (driving ? Vec3{} : over_shoulder);
    pivot_ = focus_ + aside * free_share(game_->world(), focus_, aside);

    // It backs away gently, but comes forward at once rather than look through a wall.
    boom_ += ((driving ? driving_boom : walking_boom) - boom_) * games::easing(seconds, 0.3f);
    const Vec3 sight = camera_.eye().rotation * ahead;
    boom_ *= free_share(game_->world(), pivot_, -boom_ * sight);
    camera_.target = pivot_ + (camera_.distance() - boom_) * sight;
}

void View::draw(viewer::Renderer& renderer, const viewer::Screen& screen, float fraction) {
    camera_.viewport.size = screen.size;
    games::paint_world<3>(game_->world(), fraction,
                          [&](const DrawnShape3& drawn) { draw_thing(renderer, *game_, drawn); });
    renderer.render(camera_, screen, {.sky = sky, .range = clear_range});
}

}  // namespace strobe::playground
