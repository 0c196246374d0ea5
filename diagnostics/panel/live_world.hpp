#pragma once

#include <strobe/panel.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace strobe::diagnostics::ui {

/// What the panel reads of the world's last step. Each reading can take as long as a step to work out, so it is
/// made only when asked for, and then kept for a while. That also holds the text still for long enough to read.
class LiveWorld {
public:
    using Source = decltype(PanelSources::world);

    /// For how long a reading is kept, in seconds.
    struct Interval {
        double least;
        double per_pair;
    };

    /// The rows of each list.
    static constexpr std::size_t list_length = 32;

    /// Call in each frame, with a clock in seconds. The world is used until the next call.
    void follow(const Source& world, double seconds);
    /// Takes every reading now, and keeps them until the next `follow`.
    void freeze(BodyId selected);
    /// Lets the level be set while frozen.
    void follow_frozen(const Source& world) { world_ = world; }

    [[nodiscard]] bool exists() const { return world_.index() != 0; }
    /// Calls `use(world)` with the world itself, if there is one.
    template <class Use>
    void visit(Use use) const {
        if (World2* const* flat = std::get_if<World2*>(&world_)) use(**flat);
        if (World3* const* solid = std::get_if<World3*>(&world_)) use(**solid);
    }
    [[nodiscard]] ProfileLevel level() const;
    void set_level(ProfileLevel level) const;

    /// Of the result, only `list` is up to date.
    const StepCosts& costs(CostList list);
    /// The step that `costs` last described.
    [[nodiscard]] const StepStats& costed_step() const { return costed_step_; }
    const Diagnosis& diagnosis();
    const std::vector<std::int64_t>& constraints_by_color();
    /// A sentence on the body, and why it is awake. Empty if it is not in the world.
    const std::string& describe(BodyId body);

private:
    /// When a reading was made.
    struct Stamp {
        double seconds = 0;
        std::int64_t step_number = 0;
    };

    /// Calls `read(world)` if the reading that `stamp` belongs to is due.
    template <class Read>
    void refresh(std::optional<Stamp>& stamp, Interval interval, Read read);
    void expire();

    Source world_;
    double seconds_ = 0;
    std::int64_t step_number_ = 0;
    std::int64_t pair_count_ = 0;
    bool has_detail_ = false;
    bool is_frozen_ = false;

    StepCosts costs_;
    StepStats costed_step_;
    CostList list_ = CostList::Bodies;
    Diagnosis diagnosis_;
    std::vector<std::int64_t> colors_;
    BodyId described_;
    std::string description_;
    std::optional<Stamp> costs_stamp_;
    std::optional<Stamp> diagnosis_stamp_;
    std::optional<Stamp> colors_stamp_;
    std::optional<Stamp> description_stamp_;
};

}  // namespace strobe::diagnostics::ui
