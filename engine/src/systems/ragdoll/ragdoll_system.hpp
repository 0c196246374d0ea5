#pragma once

#include "systems/ragdoll/ragdoll_motors.hpp"
#include "systems/ragdoll/stretch.hpp"
#include "systems/system.hpp"

namespace strobe::detail {

/// A ragdoll is bodies and joints, so all that is left for each step is to keep those together, and to set the motors
/// of those that are driven.
template <int D>
class RagdollSystem : public System<D> {
public:
    using Tables = RagdollTables<D>;
    static constexpr Stage stage = Stage::Ragdolls;

    RagdollSystem(State<D>& state, Tables& tables, const ContactRules<D>& /*rules*/, Memory& /*memory*/)
        : state_(state), ragdolls_(tables.ragdolls) {}

    [[nodiscard]] bool is_active() const { return ragdolls_.slots.count() > 0; }

    void before_solve(const SystemStep<D>& step) {
        ragdolls_.slots.for_each([&](Index ragdoll) {
            const RagdollRecord<D>& record = ragdolls_[ragdoll];
            RagdollMotors<D> motors(state_, ragdolls_, ragdoll);
            if (record.strength != record.final_strength) {
                blend(ragdolls_.records.edit(ragdoll), step.dt);
                if (record.is_driven) motors.wake();
            }
            if (!state_.bodies.awake.contains(record.body)) return;
            skip_strain_wait(state_, ragdolls_, ragdoll);
            if (!record.is_driven) return;
            const Index count = motors.drive(step.dt);
            step.stats.ragdolls.driven_bone_count += count;
            step.log.note({stage, record.body, count});
        });
    }

    void count_entities(EntityStats& entities) const { entities.ragdolls = ragdolls_.slots.count(); }
    void before_destroy(Index body) {
        const Index ragdoll = ragdolls_.on_body(body);
        if (ragdoll == no_index) return;
        RagdollMotors<D> motors(state_, ragdolls_, ragdoll);
        if (ragdolls_[ragdoll].is_driven) motors.wake();
        motors.go_limp();
        ragdolls_.remove(ragdoll);
    }

private:
    static void blend(RagdollRecord<D>& record, float dt) {
        const float left = max(record.blend_time - dt, 0.0f);
        record.strength = record.final_strength +
                          (record.strength - record.final_strength) * (left * inverse_or_zero(record.blend_time));
        record.strength = clamp(record.strength, 0.0f, 1.0f);
        record.blend_time = left;
    }

    State<D>& state_;
    Ragdolls<D>& ragdolls_;
};

}  // namespace strobe::detail
