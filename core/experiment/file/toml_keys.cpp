#include "core/experiment/file/toml_keys.h"

#include "core/data/text/rows.h"
#include "core/experiment/file/source_file.h"

#include <toml++/toml.h>

#include <sstream>

namespace lanescope::spec {
namespace {

/// Empty if every `#` of the line stands in quotes.
std::string_view commentIn(std::string_view line) {
    while (!line.empty() && line.front() != '#') {
        const std::size_t last = line.front() == '"' || line.front() == '\'' ? line.find(line.front(), 1) : 0;
        line.remove_prefix(last == std::string_view::npos ? 1 : last + 1);
    }
    return line;
}

} // namespace

std::string tomlString(const std::string& text) {
    using enum toml::format_flags;
    std::ostringstream stream;
    stream << toml::toml_formatter(toml::value<std::string>(text), allow_unicode_strings);
    return stream.str();
}

std::string tomlValue(const Text& value) {
    const auto& text = value.text;
    const bool isCount = !text.empty() && text.size() < 18 && (text == "0" || text.front() != '0') &&
                         text.find_first_not_of("0123456789") == std::string::npos;
    return isCount ? text : tomlString(text);
}

std::string commentsMissingFrom(const std::string& text, const std::filesystem::path& file) {
    const std::string old = readSource(file).text;
    std::string comments;
    LineReader lines(old);
    while (const auto line = lines.next()) {
        // What stands in the new text too is part of a string of several lines.
        if (const std::string_view comment = commentIn(*line); text.find(comment) == std::string::npos) {
            comments += fmt::format("{}\n", comment);
        }
    }
    return comments;
}

} // namespace lanescope::spec
