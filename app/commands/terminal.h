#pragma once

#include "core/device/supervision.h"

#include <string>
#include <string_view>
#include <vector>

namespace lanescope {

// Control characters other than line ends and tabs are printed as spaces, so that a file cannot steer the terminal.

void print(std::string_view text);
/// Throws InputError if not all that was printed has arrived.
void finishPrinting();
void printError(std::string_view text);
/// A line on standard error, after the program's name.
void warn(std::string_view message);

using TableRow = std::vector<std::string>;

/// Lines up the columns. The first row is usually their headings.
void printTable(const std::vector<TableRow>& rows);

/// Shows progress on one line of standard error, if that is a terminal, and clears the line when it goes.
class ProgressLine {
public:
    ProgressLine() = default;
    ~ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

    [[nodiscard]] Supervision supervision();

private:
    void show(const std::string& text);

    std::string m_shown;
};

} // namespace lanescope
