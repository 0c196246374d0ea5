#pragma once

#include <strobe/math.hpp>

namespace strobe::testbed {

/// Puts the stats panel at the top right. In a page it goes back there whenever the page's size changes, as when a
/// phone is turned, and its text shrinks if its tables would not fit.
class PanelPlace {
public:
    static constexpr float width = 45;  ///< As it first opens, in font sizes.

    /// Call these around the drawing of the panel.
    void begin(const Vec2& window);
    static void end();

private:
    Vec2 fitted_window_;
};

}  // namespace strobe::testbed
