#include "app/commands/terminal.h"

#include "core/base/error.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

namespace lanescope {
namespace {

/// The `errno` of the last write to standard output that failed.
int outputError = 0;

bool printPlain(std::FILE* stream, std::string_view text) {
    std::string plain(text);
    std::ranges::replace_if(
        plain, [](unsigned char byte) { return byte < ' ' && byte != '\n' && byte != '\t'; }, ' ');
    return std::fputs(plain.c_str(), stream) != EOF;
}

std::size_t characterCount(std::string_view text) {
    return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
}

} // namespace

void print(std::string_view text) {
    if (!printPlain(stdout, text)) {
        outputError = errno;
    }
}

void finishPrinting() {
    if (const int error = std::fflush(stdout) != 0 ? errno : outputError; error != 0) {
        throw InputError(fmt::format("Cannot write to standard output: {}.", std::generic_category().message(error)));
    }
}

void printError(std::string_view text) {
    printPlain(stderr, text);
}

void warn(std::string_view message) {
    printError(fmt::format("lanescope: {}\n", message));
}

void printTable(const std::vector<TableRow>& rows) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column + 1 < row.size(); ++column) {
            widths[column] = std::max(widths[column], characterCount(row[column]));
        }
    }
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            line += row[column];
            if (column + 1 < row.size()) {
                line.append(widths[column] - characterCount(row[column]) + 2, ' ');
            }
        }
        line.erase(line.find_last_not_of(' ') + 1);
        print(line + '\n');
    }
}

ProgressLine::~ProgressLine() {
    show("");
}

Supervision ProgressLine::supervision() {
    if (::isatty(STDERR_FILENO) == 0) {
        return {};
    }
    return {.report = [this](const Progress& progress) {
        show(progress.fraction ? fmt::format("{} {:.0f}%", progress.activity, 100 * *progress.fraction)
                               : progress.activity);
    }};
}

void ProgressLine::show(const std::string& text) {
    if (text != m_shown) {
        std::fputs("\r\033[K", stderr);
        printError(text);
        m_shown = text;
    }
}

} // namespace lanescope
