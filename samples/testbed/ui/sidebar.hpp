#pragma once

#include "testbed/session/session.hpp"
#include "testbed/settings.hpp"

#include <array>
#include <span>

namespace strobe::testbed {

/// The scene list and the controls, down the left of the window.
class Sidebar {
public:
    explicit Sidebar(std::span<const scenes::Scene> catalogue) : catalogue_(catalogue) {}

    /// In window coordinates.
    [[nodiscard]] static float width();
    void draw(const Readout& readout, Settings& settings, bool focus_search);

private:
    void draw_search(Settings& settings, bool take_focus);
    void draw_scene_list(Settings& settings);
    void draw_topic(const std::string& topic, Settings& settings);
    [[nodiscard]] bool is_listed(const scenes::Scene& scene) const;

    std::span<const scenes::Scene> catalogue_;
    std::array<char, 64> query_{};
    const scenes::Scene* scrolled_to_ = nullptr;
};

}  // namespace strobe::testbed
