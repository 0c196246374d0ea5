// The panel's lists of edits and wakes, and its sources for saving and proving a spike.

#include "../0.1/stage.hpp"

#include <strobe/panel.hpp>

#include <variant>

namespace compatibility::release_0_2 {

using namespace release_0_1;

static_assert(are_in_order(diagnostics::CostList::Queries, diagnostics::CostList::Edits, diagnostics::CostList::Wakes));

USE(panel_sources_for_spikes) {
    const diagnostics::PanelSources none;
    CHECK(none.saver == nullptr && std::holds_alternative<std::monostate>(none.played));
}

}  // namespace compatibility::release_0_2
