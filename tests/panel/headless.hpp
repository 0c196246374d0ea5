#pragma once

// Frames of the panel with no window. scripts/check-imgui runs these tests against a new Dear ImGui as well.

#include <strobe/panel.hpp>

#include "diagnostics/steps.hpp"

#include <gtest/gtest.h>
#include <imgui.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace strobe::diagnostics {

inline bool is_red(ImU32 colour) {
    const ImVec4 c = ImGui::ColorConvertU32ToFloat4(colour);
    return c.x > 0.9F && c.y < 0.4F && c.z < 0.4F;
}

inline bool is_green(ImU32 colour) {
    const ImVec4 c = ImGui::ColorConvertU32ToFloat4(colour);
    return c.y > 0.7F && c.x < 0.6F && c.z < 0.6F;
}

struct PanelTest : testing::Test {
    Store store;
    Panel panel{store, {.visible = true}};
    PanelSources sources;
    ImVec2 window_size{700, 2600};

    PanelTest() {
        ImGui::CreateContext();
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = ImVec2(2000, 2900);
        io.DeltaTime = 0.02F;
#if IMGUI_VERSION_NUM >= 19200
        io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
#else
        io.Fonts->Build();
#endif
    }
    ~PanelTest() override {
        ImGui::DestroyContext();
    }

    /// Draws a frame, and returns the text in it, with one space between words.
    std::string frame() {
        ImGui::NewFrame();
        ImGui::SetClipboardText("");
        ImGui::LogToClipboard(/*auto_open_depth=*/0);
        panel.draw(sources);
        ImGui::LogFinish();
        if (panel.settings.visible) ImGui::SetWindowSize("Strobe", window_size);
        ImGui::Render();

        const char* logged = ImGui::GetClipboardText();
        std::string text;
        for (const char character : std::string_view(logged == nullptr ? "" : logged)) {
            const bool is_gap = character == ' ' || character == '\n' || character == '|';
            if (!is_gap || (!text.empty() && text.back() != ' ')) text += is_gap ? ' ' : character;
        }
        return text;
    }

    /// A window and its tables take a few frames to find their size.
    std::string settled_frame() {
        for (int i = 0; i < 3; ++i) frame();
        return frame();
    }

    template <class Predicate>
    std::vector<ImVec2> vertices_where(Predicate has_colour) {
        std::vector<ImVec2> found;
        const ImDrawData& data = *ImGui::GetDrawData();
        for (int list = 0; list < data.CmdListsCount; ++list) {
            for (const ImDrawVert& vertex : data.CmdLists[list]->VtxBuffer) {
                if (has_colour(vertex.col)) found.push_back(vertex.pos);
            }
        }
        return found;
    }

    /// The middle of the first place where `label` is drawn. It is found by the texture coordinates of its letters.
    std::optional<ImVec2> find(const char* label) {
        settled_frame();
        ImGui::NewFrame();
        panel.draw(sources);
        ImDrawList& scrap = *ImGui::GetForegroundDrawList();
        scrap.AddText(ImVec2(0, 0), IM_COL32_WHITE, label);
        const std::vector<ImDrawVert> letters(scrap.VtxBuffer.begin(), scrap.VtxBuffer.end());
        ImGui::Render();

        const auto is_same_letter = [](const ImDrawVert& a, const ImDrawVert& b) {
            return a.uv.x == b.uv.x && a.uv.y == b.uv.y;
        };
        const ImDrawData& data = *ImGui::GetDrawData();
        for (int list = 0; list < data.CmdListsCount; ++list) {
            if (data.CmdLists[list] == &scrap) continue;
            const ImVector<ImDrawVert>& drawn = data.CmdLists[list]->VtxBuffer;
            const ImDrawVert* first =
                std::search(drawn.begin(), drawn.end(), letters.begin(), letters.end(), is_same_letter);
            if (letters.empty() || first == drawn.end()) continue;
            const ImDrawVert& last = first[letters.size() - 1];
            return ImVec2((first->pos.x + last.pos.x) / 2, (first->pos.y + last.pos.y) / 2);
        }
        return std::nullopt;
    }

    /// Returns the text that shows once the mouse has left again.
    std::string click(ImVec2 position) {
        ImGuiIO& io = ImGui::GetIO();
        io.MousePos = position;
        for (const bool is_down : {false, false, true, false}) {
            io.MouseDown[0] = is_down;
            frame();
        }
        io.MousePos = ImVec2(0, 0);
        return settled_frame();
    }

    std::string click(const char* label) {
        const std::optional<ImVec2> position = find(label);
        EXPECT_TRUE(position) << label << " is not in: " << frame();
        return position ? click(*position) : "";
    }
};

}  // namespace strobe::diagnostics
