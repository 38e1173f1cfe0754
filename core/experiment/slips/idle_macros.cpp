#include "core/data/number_text.h"
#include "core/experiment/slips/name_uses.h"
#include "core/experiment/slips/slips.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope::spec {
namespace {

std::vector<std::string> macrosDefinedBy(const std::vector<std::string>& options) {
    std::vector<std::string> names;
    std::string_view before;
    for (const std::string& option : options) {
        if (before == "-D" || (option.starts_with("-D") && option != "-D" && !option.starts_with("-DLANESCOPE_"))) {
            const std::string macro = before == "-D" ? option : option.substr(2);
            names.push_back(macro.substr(0, macro.find_first_of("=(")));
        }
        before = option;
    }
    return names;
}

/// Adds the macros that a source does without, if it is not given them.
void addOptionalMacrosIn(std::string_view text, NameSet& names) {
    constexpr std::size_t longestName = 80;
    for (const std::string_view test : {"ifdef ", "ifndef ", "defined(", "defined "}) {
        for (auto start = text.find(test); start != std::string_view::npos; start = text.find(test, start + 1)) {
            const std::string_view rest = text.substr(start + test.size(), longestName);
            addNamesIn(rest.substr(0, rest.find_first_of(")/&|\n")), names);
        }
    }
}

} // namespace

std::vector<Slip> idleMacros(const Definition& definition, const std::vector<std::string>& options,
                             const std::vector<SourceFile>& files) {
    const std::vector<std::string> defined = macrosDefinedBy(options);
    if (defined.empty()) {
        return {};
    }
    NameSet mentioned;
    NameSet optional;
    for (const SourceFile& file : files) {
        addNamesIn(file.text, mentioned);
        addOptionalMacrosIn(file.text, optional);
    }
    // One macro may stand in the value of another.
    for (const std::string& option : options) {
        addNamesIn(std::string_view(option).substr(std::min(option.find('='), option.size())), mentioned);
    }
    for (const std::string& name : defined) {
        optional.erase(name);
    }
    std::vector<Slip> slips;
    for (const std::string& name : defined) {
        if (name.empty() || mentioned.contains(name)) {
            continue;
        }
        const auto written = std::ranges::find_if(
            definition.options, [&name](const Text& text) { return text.text.find(name) != std::string::npos; });
        const auto meant = std::ranges::find_if(optional, [&](const auto& other) { return isMisspeltAs(other, name); });
        const std::string advice = meant == optional.end() ? "" : adviceToRespell(*meant);
        slips.push_back({written != definition.options.end() ? written->place : Place(),
                         fmt::format("The options define {}, which no source mentions.{}", quoteText(name), advice),
                         !advice.empty()});
    }
    return slips;
}

} // namespace lanescope::spec
