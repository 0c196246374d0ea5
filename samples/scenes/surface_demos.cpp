#include "scenes/demos.hpp"

#include <cmath>

namespace strobe::scenes {
namespace {

template <int D>
Script<D> one_way(World<D>& world) {
    constexpr float storey = 2.2f;
    add_ground(world);
    std::vector<BodyId> crates;
    for (int level = 1; level <= 3; ++level) {
        const float height = storey * static_cast<float>(level);
        add_fixture(world, box<D>(5, 0.08f, 1.2f), {{0, height}}, {.one_way = Vec<D>{0, 1}});
        const float speed = std::sqrt(2 * length(world.gravity()) * (height + 0.6f));
        crates.push_back(
            add_body(world, box<D>(0.4f, 0.4f, 0.4f),
                     {.position = {3 * static_cast<float>(level - 2), 0.4f}, .linear_velocity = {0, speed}}));
    }
    return {.before_step = [crates](World<D>& stepped, const Controls& controls) {
        if (!controls.action) return;
        for (const BodyId id : crates) {
            if (!stepped.body(id).contacts().empty()) stepped.body(id).set_linear_velocity({0, 7.5f});
        }
    }};
}

template <int D>
Script<D> conveyors(World<D>& world) {
    constexpr int parcel_count = 12;
    constexpr std::int64_t steps_per_parcel = 70;
    add_ground(world);
    Script<D> script;
    for (const auto& [middle, speed] :
         {std::pair{Position<D>{-1.5f, 5.4f}, 2.0f}, {{1.5f, 3.4f}, -3.0f}, {{-1.5f, 1.4f}, 4.0f}}) {
        add_fixture(world, box<D>(4.5f, 0.15f, 1.2f), {middle},
                    {.material = {.friction = 1, .surface_velocity = {speed, 0}}});
        script.labels.push_back({middle + Vec<D>{0, -0.5f}, decimal(speed, 0) + " m/s"});
    }
    std::vector<BodyId> parcels(parcel_count);
    for (BodyId& parcel : parcels) parcel = add_body(world, box<D>(0.4f, 0.25f, 0.35f), {.enabled = false});
    script.before_step = [parcels](World<D>& stepped, const Controls& /*controls*/) {
        const std::int64_t step = stepped.stats().step_number;
        if (step % steps_per_parcel != 0) return;
        relaunch(stepped.body(parcels[static_cast<std::size_t>(step / steps_per_parcel % parcel_count)]), {-5, 6.5f});
    };
    return script;
}

/// Where lane `index` of `count` starts: they lie side by side in 3D, and above each other in 2D.
template <int D>
Position<D> add_lane(World<D>& world, int index, int count, const Material<D>& material) {
    const auto place = static_cast<float>(index);
    const Position<D> middle =
        vec<D>(0, D == 2 ? 1.8f * place + 0.1f : 0.1f, 2 * place - static_cast<float>(count - 1));
    const BodyId lane = add_fixture(world, box<D>(8, 0.1f, 0.8f), {middle}, {.material = material});
    world.create_collider(lane, box<D>(0.1f, 0.4f, 0.8f), {.pose = {{8.1f, 0.3f}}});
    return middle + Vec<D>{-7, 0.1f};
}

template <int D>
Script<D> rolling(World<D>& world) {
    constexpr float radius = 0.45f;
    constexpr float speed = 3;
    constexpr std::array resistances{0.0f, 0.06f, 0.12f, 0.24f};
    add_ground(world);
    Script<D> script;
    int lane = 0;
    for (const float resistance : resistances) {
        const Position<D> start = add_lane<D>(world, lane++, resistances.size(), {});
        add_body(world, Ball<D>{radius},
                 {.position = start + Vec<D>{0, radius},
                  .linear_velocity = {speed, 0},
                  .angular_velocity = angular<D>({0, 0, -speed / radius})},
                 {.material = {.rolling_resistance = resistance}});
        script.labels.push_back({start + Vec<D>{-2, 0.3f}, decimal(resistance, 2)});
    }
    return script;
}

template <int D>
Script<D> mixing(World<D>& world) {
    constexpr std::array<std::pair<const char*, Mix>, 5> rules{{{"product", Mix::Product},
                                                                {"minimum", Mix::Minimum},
                                                                {"geometric", Mix::GeometricMean},
                                                                {"average", Mix::Average},
                                                                {"maximum", Mix::Maximum}}};
    add_ground(world);
    Script<D> script;
    int lane = 0;
    for (const auto& [name, rule] : rules) {
        const Position<D> start = add_lane<D>(world, lane++, rules.size(), {.friction = 0.2f});
        add_body(world, box<D>(0.5f, 0.25f, 0.5f), {.position = start + Vec<D>{0, 0.25f}, .linear_velocity = {6, 0}},
                 {.material = {.friction = 0.8f, .friction_mix = rule}});
        script.labels.push_back({start + Vec<D>{-2.3f, 0.3f}, name});
    }
    return script;
}

/// The user data of the colliders in `callbacks`.
namespace tag {
constexpr std::uint64_t sieve = 1;
constexpr std::uint64_t small = 2;
}  // namespace tag

bool sieve_holds(const ColliderPair& pair) {
    return (pair.user_data_a | pair.user_data_b) != (tag::sieve | tag::small);
}

/// Makes one plain shelf bouncy on the right, and opens a gap in its middle.
template <int D>
void edit_shelf(ContactEdit<D>& contact) {
    contact.enabled = std::abs(contact.point.x) > 1.5f;
    if (contact.point.x > 0) contact.restitution = 0.7f;
}

template <int D>
Script<D> callbacks(World<D>& world) {
    add_ground(world);
    add_fixture(world, box<D>(6, 0.1f, 1), {{0, 6}}, {.user_data = tag::sieve});
    add_fixture(world, box<D>(6, 0.1f, 1), {{0, 2}}, {.edits_contacts = true});
    for (int i = -5; i <= 5; ++i) {
        const bool small = i % 2 == 0;
        add_body(world, Ball<D>{small ? 0.25f : 0.45f}, {.position = {static_cast<float>(i), 8}},
                 {.user_data = small ? tag::small : 0});
    }
    return {
        .labels = {
            {{-7.5f, 6}, "filter_pair"}, {{-7.5f, 2}, "edit_contact"}, {{0, 1.4f}, "vetoed"}, {{4, 1.4f}, "bouncy"}}};
}

}  // namespace

template <int D>
void add_surface_demos(std::vector<Scene>& scenes) {
    const Viewpoint lanes{{-0.8f, D == 2 ? 4.0f : 0.0f}, 9.5f, 0.1f, 0.7f};
    scenes.insert(
        scenes.end(),
        {
            make_scene<D>("one_way", "Crates jump up through the platforms, and land on them. Space jumps again.",
                          {{0, 4}, 6, 0.3f, 0.2f}, one_way<D>),
            make_scene<D>("conveyors", "Belts that stand still carry parcels at their surface velocity.",
                          {{0, 3.5f}, 6.5f, 0.3f, 0.25f}, conveyors<D>),
            make_scene<D>("rolling", "Twice the rolling resistance stops a ball in half the distance.", lanes,
                          rolling<D>),
            make_scene<D>("mixing", "Friction of 0.8 slides on 0.2, under each rule for mixing the two.", lanes,
                          mixing<D>),
            make_scene<D>(
                "callbacks",
                "One callback lets small balls through the top shelf. The other edits the contacts of the lower.",
                {{-0.5f, 4}, 7, 0.2f, 0.2f}, callbacks<D>, {.filter_pair = sieve_holds, .edit_contact = edit_shelf<D>}),
        });
}

template void add_surface_demos<2>(std::vector<Scene>&);
template void add_surface_demos<3>(std::vector<Scene>&);

}  // namespace strobe::scenes
