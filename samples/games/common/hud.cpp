#include "games/common/hud.hpp"

#include "viewer/theme.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace strobe::games::hud {
namespace {

constexpr ImU32 white = IM_COL32(240, 243, 248, 255);
constexpr ImU32 gold = IM_COL32(255, 208, 84, 255);
constexpr ImU32 green = IM_COL32(120, 226, 140, 255);
constexpr ImU32 shade = IM_COL32(14, 17, 26, 205);

/// A length that follows the screen's scale.
float em(float count) {
    return std::round(count * ImGui::GetFontSize());
}

Vec2 window_size() {
    return {ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y};
}

Vec2 size_of(const std::string& text) {
    const ImVec2 size = ImGui::CalcTextSize(text.c_str());
    return {size.x, size.y};
}

/// Under every ImGui window, and so under the stats panel.
ImDrawList& canvas() {
    return *ImGui::GetBackgroundDrawList();
}

void write(const Vec2& corner, ImU32 color, const std::string& text) {
    canvas().AddText(ImGui::GetFont(), ImGui::GetFontSize(), corner.as<ImVec2>(), color, text.c_str());
}

/// A dark ground for text of this size.
void plate(const Vec2& corner, const Vec2& size, float padding) {
    const Vec2 margin{1.5f * padding, padding};
    canvas().AddRectFilled((corner - margin).as<ImVec2>(), (corner + size + margin).as<ImVec2>(), shade, em(0.4f));
}

}  // namespace

void goals(float seconds, std::initializer_list<Goal> goals) {
    const float line_height = em(1.5f);
    float width = 0;
    for (const Goal& goal : goals) width = std::max(width, size_of(goal.text).x + em(5.5f));
    Vec2 at{em(1.8f), em(1.5f)};
    plate(at, {width, line_height * static_cast<float>(goals.size()) + em(1)}, em(0.6f));

    const auto line = [&](ImU32 color, const std::string& left, const std::string& right) {
        write(at + Vec2{em(1.3f), 0}, color, left);
        write(at + Vec2{width - size_of(right).x, 0}, color, right);
        at.y += line_height;
    };
    for (const Goal& goal : goals) {
        const bool done = goal.count >= goal.needed;
        const auto bullet = (at + Vec2{em(0.4f), em(0.5f)}).as<ImVec2>();
        canvas().AddCircle(bullet, em(0.33f), done ? green : white);
        if (done) canvas().AddCircleFilled(bullet, em(0.33f), green);
        const std::string tally = std::to_string(goal.count) + " / " + std::to_string(goal.needed);
        line(done ? green : white, goal.text, goal.needed > 1 ? tally : "");
    }
    line(gold, "Time", clock_text(seconds));
}

void controls(std::initializer_list<Control> controls) {
    std::vector<Control> all(controls);
    all.insert(all.end(), {{"R", "restart"}, {"Tab", "stats"}});
    const float gap = em(0.4f);
    const float spacing = em(1.4f);
    float width = -spacing;
    for (const Control& control : all) width += size_of(control.keys).x + gap + size_of(control.action).x + spacing;

    Vec2 at{(window_size().x - width) / 2, window_size().y - em(2.3f)};
    plate(at, {width, em(1)}, em(0.5f));
    for (const Control& control : all) {
        write(at, gold, control.keys);
        at.x += size_of(control.keys).x + gap;
        write(at, white, control.action);
        at.x += size_of(control.action).x + spacing;
    }
}

void banner(const std::string& headline, const std::string& detail) {
    const Vec2 top{window_size().x / 2, window_size().y / 6};
    const Vec2 detail_size = size_of(detail);
    const float padding = em(1);

    ImGui::PushFont(viewer::title_font());
    const Vec2 headline_size = size_of(headline);
    const Vec2 size{std::max(headline_size.x, detail_size.x), headline_size.y + 1.5f * detail_size.y};
    plate(top - Vec2{size.x / 2, 0}, size, padding);
    write(top - Vec2{headline_size.x / 2, 0}, gold, headline);
    ImGui::PopFont();
    write(top + Vec2{-detail_size.x / 2, size.y - detail_size.y}, white, detail);
}

void label(const Vec2& at, const std::string& text) {
    const Vec2 corner = at - size_of(text) / 2;
    plate(corner, size_of(text), em(0.3f));
    write(corner, white, text);
}

void crosshair() {
    const auto center = (window_size() / 2).as<ImVec2>();
    canvas().AddCircle(center, em(0.45f), shade, 0, em(0.27f));
    canvas().AddCircle(center, em(0.45f), white, 0, em(0.12f));
}

std::string clock_text(float seconds) {
    const auto tenths = static_cast<int>(10 * seconds);
    const int whole = tenths / 10 % 60;
    return std::to_string(tenths / 600) + (whole < 10 ? ":0" : ":") + std::to_string(whole) + "." +
           std::to_string(tenths % 10);
}

}  // namespace strobe::games::hud
