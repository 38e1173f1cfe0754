#pragma once

#include "app/commands/commands.h"

#include <functional>

namespace lanescope {

/// As typed.
struct ExportOptions {
    std::filesystem::path file;
    std::optional<std::string> step;
    std::optional<std::string> steps;
    std::optional<std::string> overlay;
    /// The second side's target and device.
    std::optional<std::string> compared;
    std::string comparedDevice;
    /// "rows" or "grid".
    std::optional<std::string> picture;
    /// The chart of device times, in place of the diagram.
    bool chart = false;
    /// Every step of loops and routines, where some would be taken whole.
    bool unfold = false;
    bool predict = false;
    bool worksheet = false;
    bool key = false;

    [[nodiscard]] bool compares() const { return compared || !comparedDevice.empty(); }
};

/// Qt paints text only while an application lives. This one needs no display.
void withFonts(const std::function<void()>& paint);

ExitStatus exportCommand(const RunOptions& options, const ExportOptions& wanted, Format format);

} // namespace lanescope
