#pragma once

#include <array>
#include <string_view>

namespace strobe::platformer {

/// Each cell is a metre square, and the origin is at the bottom left.
///
///     #  grass   :  earth   =  one-way platform   ^  spikes   C  crate   o  coin   B  brick
///     F  ferry   L  lift    ~  rope bridge        K  key      G  gate    !  flag   @  start
inline constexpr std::array<std::string_view, 17> map{
    ":                              :                                                             :     :",
    ":                              :                                                             :     :",
    ":                              :                                                                   :",
    ":                              :                                                                   :",
    ":                              :                                                           o G  !  :",
    ":                              :                                                         ##########:",
    ":                              :                                                         :::::::::::",
    ":                        o     :                                                       o :::::::::::",
    ":                  ====#####===:                                                         :::::::::::",
    ":                   o  :::::   :                                      o                  :::::::::::",
    ":BB                ====::::: o :            o       o   o          o    C                :::::::::::",
    ":BB         o          :::::              ###### F          ####~~~~~~~~~~~~####   ### L :::::::::::",
    ":       o          ====::::: o            ::::::            ::::            ::::   :::###:::::::::::",
    ":  @   ##       o      :::::       C  C   ::::::            ::::            ::::   :::::::::::::::::",
    ":######::##   #########:::::##############::::::            ::::            :::: K :::::::::::::::::",
    ":::::::::::^^^::::::::::::::::::::::::::::::::::^^^^^^^^^^^^::::^^^^^^^^^^^^::::^^^:::::::::::::::::",
    "::::::::::::::::::::::::::::::::::::::::::::::::::::::::::::::::::::::::::::::::::::::::::::::::::::",
};

inline constexpr int map_width = static_cast<int>(map.front().size());
inline constexpr int map_height = static_cast<int>(map.size());

/// Rows count upwards. All around the map is empty.
constexpr char cell_at(int column, int row) {
    if (column < 0 || column >= map_width || row < 0 || row >= map_height) return ' ';
    return map.at(static_cast<std::size_t>(map_height - 1 - row)).at(static_cast<std::size_t>(column));
}

}  // namespace strobe::platformer
