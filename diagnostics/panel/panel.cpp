#include <strobe/panel.hpp>

#include "store_tab.hpp"
#include "tabs.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

namespace strobe::diagnostics {
namespace ui {
namespace {

/// Tightens the game's style for as long as it lives.
class CompactStyle {
public:
    CompactStyle() {
        ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, ImVec2(ems(0.35F), ems(0.14F)));
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(ems(0.2F), 0));
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(ems(0.5F), ems(0.4F)));
    }
    CompactStyle(const CompactStyle&) = delete;
    CompactStyle& operator=(const CompactStyle&) = delete;
    ~CompactStyle() { ImGui::PopStyleVar(3); }
};

Duration positive_or(Duration time, Duration fallback) {
    return time > Duration::zero() ? time : fallback;
}

FrameReadings find_frame_readings(const Store& store, std::string_view prefix) {
    const auto find = [&](std::string_view name) { return store.find(detail::join_path(prefix, name)); };
    return {find("fps"), find("time"), find("steps"), find("dropped_time"), find("data_age")};
}

/// A null pointer is no source.
template <class Flat, class Solid>
auto without_null(const std::variant<std::monostate, Flat*, Solid*>& source) {
    using Source = std::variant<std::monostate, Flat*, Solid*>;
    const bool is_null =
        source == Source(static_cast<Flat*>(nullptr)) || source == Source(static_cast<Solid*>(nullptr));
    return is_null ? Source() : source;
}

/// Finds the inspected step in the history, or else among those that spikes have captured.
void find_inspected_step(View& view) {
    std::uint64_t& serial = view.panel.inspected_step;
    if (view.history != nullptr) view.step = view.history->find(serial);
    for (const Spike& spike : view.spikes()) {
        const std::uint64_t index = serial - spike.steps.front().serial;
        if (index >= spike.steps.size()) continue;
        view.step = &spike.steps[static_cast<std::size_t>(index)];
        if (spike.serial == serial) view.spike = &spike;
    }
    view.is_live = view.step == nullptr;
    if (!view.is_live) return;
    serial = 0;
    if (!view.steps.empty()) view.step = view.steps.back();
}

void choose_level(const LiveWorld& world) {
    constexpr std::array<const char*, 3> labels{"Off", "Stages", "Detail"};
    float width = widgets::text_width("level");
    for (const char* label : labels) width += widgets::button_width(label) + ems(0.25F);
    widgets::same_line_if_room(width + ems(0.5F));
    const ImVec2 cursor = ImGui::GetCursorScreenPos();
    const float left = cursor.x + std::max(ImGui::GetContentRegionAvail().x - width - ems(0.25F), 0.0F);
    widgets::text_at(ImVec2(left, cursor.y + widgets::whole((ems(1.5F) - ImGui::GetTextLineHeight()) / 2)), "level",
                     faded_text(faint));
    ImGui::SetCursorScreenPos(ImVec2(left + widgets::whole(widgets::text_width("level")) + ems(0.5F), cursor.y));

    ImGui::PushID("level");
    for (std::size_t index = 0; index < labels.size(); ++index) {
        const auto level = static_cast<ProfileLevel>(index);
        if (index > 0) ImGui::SameLine(0, ems(0.25F));
        if (widgets::pill_button(labels[index], world.level() == level)) world.set_level(level);
    }
    ImGui::PopID();
}

bool has_source(const View& view, PanelTab tab) {
    if (tab == PanelTab::Store) return true;
    if (tab == PanelTab::Costs) return view.world.exists();
    if (tab == PanelTab::Spikes) return view.recorder != nullptr;
    return view.history != nullptr;
}

/// Returns the tab to show. ImGui's own tab bar would open the game's choice a frame late.
PanelTab choose_tab(const View& view) {
    constexpr std::array<const char*, 7> labels{"Stages", "Why", "Costs", "Timeline", "Spikes", "Counters", "Store"};
    std::optional<PanelTab> open;
    if (static_cast<std::size_t>(view.settings.tab) < labels.size() && has_source(view, view.settings.tab))
        open = view.settings.tab;

    bool is_first = true;
    for (std::size_t index = 0; index < labels.size(); ++index) {
        const auto tab = static_cast<PanelTab>(index);
        if (!has_source(view, tab)) continue;
        if (!open) open = tab;
        if (!std::exchange(is_first, false)) widgets::same_line_if_room(widgets::button_width(labels[index]));
        if (widgets::tab_button(labels[index], open == tab)) view.settings.tab = tab;
        if (tab == PanelTab::Spikes && !view.spikes().empty()) {
            const ImVec2 dot(ImGui::GetItemRectMax().x - ems(0.3F), ImGui::GetItemRectMin().y + ems(0.5F));
            ImGui::GetWindowDrawList()->AddCircleFilled(dot, ems(0.2F), widgets::alarm_colour());
        }
    }
    return open.value_or(PanelTab::Store);
}

void draw_inspection(const View& view) {
    if (view.is_live) return;
    if (widgets::pill_button("Back to the newest", true)) view.panel.inspected_step = 0;
    ImGui::SameLine();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + widgets::whole((ems(1.5F) - ImGui::GetTextLineHeight()) / 2));
    std::string words = std::string("Inspecting step ").append(detail::count_text(view.step->stats.step_number));
    widgets::text(words.append(view.spike != nullptr ? ", a spike of " : ", of ")
                      .append(detail::time_text(physics_time(view.step->stats))),
                  widgets::accent_colour());
}

/// What the panel shows while it is frozen.
struct FrozenCopy {
    std::unique_ptr<Store> store;
    std::unique_ptr<Store> own_store;
    std::optional<StepHistory> history{};
    std::optional<SpikeRecorder> recorder{};
    StoreTab store_tab{};
};

}  // namespace
}  // namespace ui

struct Panel::State {
    const PanelSettings defaults;

    // For a game that has no FrameTimer.
    Store own_store;
    FrameTimer own_timer{own_store};
    double own_seconds = 0;
    std::uint64_t newest_serial = 0;
    double idle_seconds = 0;

    std::optional<ui::FrozenCopy> frozen;
    ui::LiveWorld world;
    std::vector<const StepRecord*> steps;
    ui::StoreTab store_tab;
    ui::TimelineTab timeline_tab;
    ui::Exporter exporter;
    ui::ReplayTools replay_tools;

    State() { own_timer.tick(own_seconds); }

    /// Keeps time, and freezes or thaws.
    void follow(const Panel& owner, const PanelSources& sources, const StepHistory* history) {
        const auto elapsed = static_cast<double>(ImGui::GetIO().DeltaTime);
        own_seconds += elapsed;
        own_timer.tick(own_seconds);
        const std::uint64_t serial = history != nullptr && history->size() > 0 ? history->newest()->serial : 0;
        idle_seconds = std::exchange(newest_serial, serial) == serial && serial != 0 ? idle_seconds + elapsed : 0;

        if (!owner.settings.frozen) frozen.reset();
        if (frozen) {
            world.follow_frozen(ui::without_null(sources.world));
            return;
        }
        world.follow(ui::without_null(sources.world), own_seconds);
        if (!owner.settings.frozen) return;
        world.freeze(owner.selected_body);
        frozen = ui::FrozenCopy{owner.store_->clone(), own_store.clone()};
        if (sources.steps != nullptr) frozen->history = *sources.steps;
        if (sources.spikes != nullptr) frozen->recorder = *sources.spikes;
    }

    ui::View view_of(Panel& owner, const PanelSources& sources) {
        const StepHistory* history = sources.steps;
        const SpikeRecorder* recorder = sources.spikes;
        if (history == nullptr && recorder != nullptr) history = &recorder->history();
        follow(owner, sources, history);
        if (frozen) {
            recorder = frozen->recorder ? &*frozen->recorder : nullptr;
            history = recorder != nullptr ? &recorder->history() : nullptr;
            if (frozen->history) history = &*frozen->history;
        }

        const Store& store = frozen ? *frozen->store : *owner.store_;
        ui::FrameReadings frames = ui::find_frame_readings(store, owner.settings.frame_prefix);
        if (frames.fps == nullptr || frames.time == nullptr) {
            frames = ui::find_frame_readings(frozen ? *frozen->own_store : own_store, defaults.frame_prefix);
        }
        steps.resize(history != nullptr ? history->size() : 0);
        for (std::size_t index = 0; index < steps.size(); ++index) steps[index] = history->step(index);

        const Duration budget = ui::positive_or(owner.settings.budget, defaults.budget);
        const Duration frame_budget = ui::positive_or(owner.settings.frame_budget, defaults.frame_budget);
        ui::View view{.panel = owner,
                      .settings = owner.settings,
                      .budget = budget,
                      .scale = {detail::milliseconds(budget), false},
                      .frame_scale = {detail::milliseconds(frame_budget), true},
                      .store = store,
                      .frames = frames,
                      .history = history,
                      .recorder = recorder,
                      .world = world,
                      .saver = sources.saver,
                      .played = ui::without_null(sources.played),
                      .steps = steps};
        ui::find_inspected_step(view);
        return view;
    }

    /// Returns whether Reset was clicked.
    bool draw_toolbar(const ui::View& view, bool can_reset) {
        if (widgets::pill_button("Freeze", view.settings.frozen)) view.settings.frozen = !view.settings.frozen;
        if (can_reset) widgets::same_line_if_room(widgets::button_width("Reset"));
        const bool is_reset = can_reset && widgets::pill_button("Reset");
        widgets::same_line_if_room(widgets::button_width("Export"));
        if (widgets::pill_button("Export")) exporter.export_all(view);
        if (world.exists()) ui::choose_level(world);
        exporter.draw_outcome();
        return is_reset;
    }

    void draw_tab(const ui::View& view, PanelTab tab) {
        const bool needs_step = tab != PanelTab::Store && tab != PanelTab::Costs && tab != PanelTab::Spikes;
        if (needs_step && view.step == nullptr) {
            widgets::note("No step has been recorded yet.");
            return;
        }
        switch (tab) {
            case PanelTab::Stages: ui::draw_stages_tab(view); break;
            case PanelTab::Why: ui::draw_why_tab(view, replay_tools); break;
            case PanelTab::Costs: ui::draw_costs_tab(view); break;
            case PanelTab::Timeline: timeline_tab.draw(view); break;
            case PanelTab::Spikes: ui::draw_spikes_tab(view, exporter, replay_tools); break;
            case PanelTab::Counters: ui::draw_counters_tab(view); break;
            case PanelTab::Store: (frozen ? frozen->store_tab : store_tab).draw(view); break;
        }
    }

    void draw_contents(const ui::View& view) {
        if (view.history != nullptr) ui::draw_headline(view);
        ui::draw_status(view, idle_seconds);
        if (view.history == nullptr && !world.exists()) {
            draw_tab(view, PanelTab::Store);
            return;
        }
        if (view.history != nullptr && view.settings.show_plots) {
            ui::draw_step_chart(view, view.steps, view.history->capacity(), widgets::ems(6));
            ui::draw_legend();
        }
        const PanelTab tab = ui::choose_tab(view);
        ui::draw_inspection(view);

        ImGui::PushID(static_cast<int>(tab));
        if (ImGui::BeginChild("tab", ImVec2(0, 0))) draw_tab(view, tab);
        ImGui::EndChild();
        ImGui::PopID();
    }

    void reset(Panel& owner, const PanelSources& sources) {
        if (owner.resettable_store_ != nullptr) owner.resettable_store_->clear_histories();
        if (sources.steps != nullptr) sources.steps->clear();
        if (sources.spikes != nullptr) sources.spikes->clear();
        own_store.clear_histories();
        owner.inspected_step = 0;
        owner.settings.frozen = false;
    }
};

Panel::Panel(const Store& store, PanelSettings initial_settings)
    : settings(std::move(initial_settings)), store_(&store) {}
Panel::Panel(Store& store, PanelSettings initial_settings)
    : settings(std::move(initial_settings)), store_(&store), resettable_store_(&store) {}
Panel::Panel(Panel&& other) noexcept = default;
Panel& Panel::operator=(Panel&& other) noexcept = default;
Panel::~Panel() = default;

void Panel::draw_window(const PanelSources& sources) {
    if (ImGui::GetCurrentContext() == nullptr) return;
    if (!state_) state_ = std::make_unique<State>();
    State& state = *state_;
    const ui::View view = state.view_of(*this, sources);

    state.replay_tools.advance();

    const float em = ImGui::GetFontSize();
    ImGui::SetNextWindowSize(ImVec2(45 * em, std::min(75 * em, 0.9F * ImGui::GetIO().DisplaySize.y)),
                             ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowBgAlpha(settings.opacity > 0 ? std::min(settings.opacity, 1.0F) : 0);
    const std::string& title = settings.title.empty() ? state.defaults.title : settings.title;
    if (ImGui::Begin(title.c_str(), &settings.visible, ImGuiWindowFlags_NoFocusOnAppearing)) {
        const ui::CompactStyle compact;
        const bool is_reset = state.draw_toolbar(view, resettable_store_ != nullptr || view.history != nullptr);
        state.draw_contents(view);
        if (is_reset) state.reset(*this, sources);  // Last, since the view points into what it clears.
    }
    ImGui::End();
}

}  // namespace strobe::diagnostics
