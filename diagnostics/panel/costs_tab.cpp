#include "tabs.hpp"

#include <array>

namespace strobe::diagnostics::ui {
namespace {

using detail::body_text;

/// A line of any of the lists.
struct CostRow {
    std::string name;
    std::string detail;
    detail::ByPart<Duration> parts;
    BodyId body{};   ///< What a click selects.
    BodyId other{};  ///< What else marks it as selected.
};

std::string bare_name(std::string_view name, BodyId body) {
    return name.empty() ? body_text(name, body) : detail::printable(name);
}

CostRow row_of(const BodyCost& cost) {
    return {bare_name(cost.name, cost.body), detail::work_text(cost.work, cost.parts), detail::part_times(cost.parts),
            cost.body};
}

CostRow row_of(const PairCost& cost) {
    return {bare_name(cost.name_a, cost.body_a).append("  +  ").append(bare_name(cost.name_b, cost.body_b)),
            detail::work_text(cost.work, cost.parts), detail::part_times(cost.parts), cost.body_b, cost.body_a};
}

CostRow row_of(const ShapePairCost& cost) {
    return {std::string(detail::shape_name(cost.shape_a)).append("  +  ").append(detail::shape_name(cost.shape_b)),
            detail::count_text(cost.work.pairs, "pair", "pairs"), detail::part_times(cost.parts)};
}

CostRow row_of(const IslandCost& cost) {
    std::string name = bare_name(cost.name, cost.body);
    if (cost.body_count > 1) name.append(" and ").append(detail::count_text(cost.body_count - 1)).append(" more");
    return {name, detail::awake_text(cost.awake), detail::part_times(cost.parts),
            cost.awake.body ? cost.awake.body : cost.body, cost.body};
}

CostRow row_of(const QueryCost& cost) {
    CostRow row{cost.tag.empty() ? "(no tag)" : detail::printable(cost.tag),
                detail::count_text(cost.count, "query", "queries"),
                {}};
    row.parts[Part::Queries] = cost.time;
    return row;
}

CostRow row_of(const EditCost& cost) {
    std::string name =
        cost.has_several_bodies && cost.name.empty() ? "bodies with no name" : bare_name(cost.name, cost.body);
    CostRow row{cost.body ? std::move(name) : "the world",
                detail::count_text(cost.count).append(" x ").append(cost.call),
                {},
                cost.body};
    row.parts[cost.call == "Character::move" ? Part::CharacterMoves : Part::Edits] = cost.time;
    return row;
}

struct ListTitles {
    const char* subject;
    const char* detail = "main work";
    float detail_width = -0.8F;
};

/// Shares are of `whole_time`.
template <class Cost>
void draw_cost_list(const View& view, const std::vector<Cost>& costs, const ListTitles& titles, Duration whole_time) {
    if (costs.empty()) {
        widgets::note("There are none worth listing in this step.");
        return;
    }
    const widgets::Table table(titles.subject, {{titles.subject, -1},
                                                {titles.detail, titles.detail_width},
                                                {"estimate", 4.4F, true},
                                                {"share", 3.2F, true},
                                                {"", 5}});
    if (!table) return;
    BodyId& selected = view.panel.selected_body;
    int id = 0;
    for (const Cost& cost : costs) {
        const CostRow row = row_of(cost);
        const bool is_selected = selected && (row.body == selected || row.other == selected);
        if (table.selectable_row(id++, is_selected) && row.body) selected = row.body == selected ? BodyId{} : row.body;
        // The columns may have cut these short.
        if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s\n%s", row.name.c_str(), row.detail.c_str());
        widgets::text(row.name, faded_text(1));
        if (!widgets::is_line_in_window()) continue;
        if (ImGui::TableNextColumn()) widgets::text(row.detail, faded_text(0.6F));
        widgets::number_cell(detail::time_text(cost.time), faded_text(1));
        widgets::number_cell(std::string(NumberText(100 * detail::share_of(cost.time, whole_time), 1).view()) + '%',
                             faded_text(secondary));
        if (ImGui::TableNextColumn()) widgets::stacked_bar(row.parts, costs.front().time);
    }
}

void draw_wakers(const View& view, const std::vector<WakerCost>& wakers) {
    if (wakers.empty()) {
        widgets::note("Nothing has woken in the last few steps.");
        return;
    }
    const widgets::Table table("wakers",
                               {{"cause", -1}, {"how", -1.2F}, {"from step", 5, true}, {"woken", 4.4F, true}});
    if (!table) return;
    BodyId& selected = view.panel.selected_body;
    int id = 0;
    for (const WakerCost& waker : wakers) {
        const BodyId body = waker.first.cause;
        if (table.selectable_row(id++, body && body == selected) && body) selected = body == selected ? BodyId{} : body;
        widgets::text(body ? bare_name(waker.name, body) : "the world", faded_text(1));
        if (ImGui::TableNextColumn()) widgets::text(detail::wake_text(waker.first), faded_text(0.6F));
        widgets::number_cell(detail::count_text(waker.first.step_number), faded_text(secondary));
        widgets::number_cell(detail::count_text(waker.woken_count), faded_text(1));
    }
}

void choose_list(CostList& list) {
    constexpr std::array<const char*, 7> labels{"Bodies", "Pairs", "Shapes", "Islands", "Queries", "Edits", "Wakes"};
    if (static_cast<std::size_t>(list) >= labels.size()) list = CostList::Bodies;
    for (std::size_t index = 0; index < labels.size(); ++index) {
        if (index > 0) widgets::same_line_if_room(widgets::button_width(labels[index]));
        if (widgets::pill_button(labels[index], static_cast<std::size_t>(list) == index))
            list = static_cast<CostList>(index);
    }
}

}  // namespace

void draw_costs_tab(const View& view) {
    if (!view.is_live && view.spike == nullptr) {
        widgets::note("Costs are kept only for spikes and for the newest step.");
        return;
    }
    if (view.step != nullptr && view.step->slices.empty()) {
        ask_for_detail(view, "Sharing out the time");
        return;
    }

    CostList& list = view.settings.cost_list;
    choose_list(list);
    const StepCosts& costs = view.spike != nullptr ? view.spike->costs : view.world.costs(list);
    const StepStats& step = view.spike != nullptr ? view.step->stats : view.world.costed_step();
    const std::string& selection = view.world.describe(view.panel.selected_body);
    widgets::wrapped_text(std::string("Step ")
                              .append(detail::count_text(step.step_number))
                              .append(", shared out by the work done for each."),
                          faded_text(faint));
    widgets::wrapped_text(selection.empty() ? "Click a row to select its body." : selection,
                          selection.empty() ? faded_text(faint) : widgets::accent_colour());
    switch (list) {
        case CostList::Bodies: draw_cost_list(view, costs.bodies, {"body"}, step.step); break;
        case CostList::Pairs: draw_cost_list(view, costs.pairs, {"pair", "main work", -0.6F}, step.step); break;
        case CostList::ShapePairs: draw_cost_list(view, costs.shape_pairs, {"shapes"}, step.step); break;
        case CostList::Islands:
            draw_cost_list(view, costs.islands, {"island", "awake because", -1.7F}, step.step);
            break;
        case CostList::Queries:
            draw_cost_list(view, costs.queries, {"tag"}, detail::part_times(step)[Part::Queries]);
            break;
        case CostList::Edits:
            draw_cost_list(view, costs.edits, {"edited", "calls", -1.7F},
                           detail::total_time(step.edits) + step.characters.moves);
            break;
        case CostList::Wakes: draw_wakers(view, costs.wakers); break;
    }
    if (view.step == nullptr && view.world.level() != ProfileLevel::Detail)
        ask_for_detail(view, "Sharing out the time");
}

}  // namespace strobe::diagnostics::ui
