#include "persist/recording/step_digest.hpp"

#include <bit>

#include "core/hasher.hpp"
#include "persist/format/numbers.hpp"

namespace strobe::detail {
namespace {

/// Weaker than `Hasher`, but each number takes two cycles. Sequences that differ in one number never collide.
class QuickHasher {
public:
    void add(const auto& value) {
        for_each_number(value, [&]<class Number>(const Number& number) {
            sum_ = std::rotl(sum_, 13) + std::bit_cast<BitsOf<Number>>(number);
        });
    }
    [[nodiscard]] std::uint32_t value() const {
        Hasher hasher;
        hasher.add(sum_);
        return static_cast<std::uint32_t>(hasher.value());
    }

private:
    std::uint64_t sum_ = 0;
};

}  // namespace

template <int D>
StepDigest digest_of_step(const State<D>& state) {
    const EventLists<D>& events = state.events.published();
    // Apart from each other, so that they stay in registers.
    auto [awake, position, rotation, linear, angular, contacts] = std::array<QuickHasher, digest_fields.size()>{};
    for (Index i = 0; i < events.body_moved.size(); ++i) {
        const BodyMoved<D>& moved = events.body_moved.events[i];
        awake.add(moved.body.index);
        position.add(events.body_moved.points[i]);
        rotation.add(moved.pose.rotation);
        linear.add(state.bodies.velocities[moved.body.index].linear);
        angular.add(state.bodies.velocities[moved.body.index].angular);
    }
    awake.add(state.bodies.awake.count());
    contacts.add(std::array{state.pairs.touching.count(), events.contact_begin.size(), events.contact_end.size(),
                            events.sensor_begin.size(), events.sensor_end.size(), events.impact.size(),
                            events.joint_broken.size()});
    return {state.step_number,
            {awake.value(), position.value(), rotation.value(), linear.value(), angular.value(), contacts.value()}};
}

template StepDigest digest_of_step(const State<2>&);
template StepDigest digest_of_step(const State<3>&);

}  // namespace strobe::detail
