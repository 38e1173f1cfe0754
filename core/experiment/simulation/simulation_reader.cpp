#include "core/base/files.h"
#include "core/data/number_text.h"
#include "core/data/text/text_file.h"
#include "core/experiment/plan/program.h"
#include "core/experiment/simulation/simulation.h"

#include <fmt/core.h>

#include <algorithm>
#include <climits>

namespace lanescope::spec {
namespace {

constexpr std::uint64_t largestSimulation = 256U << 20U;
constexpr std::size_t mostArguments = 1024;
constexpr std::size_t longestHeader = 4096;
constexpr std::string_view blanks = " \t\r\n\f\v";

/// Steps through a .sim file's words, past comments.
class SimulationText {
public:
    SimulationText(std::string_view text, std::string name) : m_rest(text), m_name(std::move(name)) {
        if (m_rest.find('\0') != std::string_view::npos) {
            refuse(place(), "This is not plain text. Save it as UTF-8.");
        }
        skip();
    }

    [[nodiscard]] bool atEnd() const { return m_rest.empty(); }
    [[nodiscard]] bool atHeader() const { return m_rest.starts_with('<'); }
    [[nodiscard]] Place place() const { return {fmt::format("{}:{}", m_name, m_line)}; }

    std::string_view word(std::string_view what) {
        if (atEnd() || atHeader()) {
            refuse(place(), fmt::format("{} should come here.", what));
        }
        return take(m_rest.find_first_of(" \t\r\n\f\v#<"));
    }

    /// A path with spaces in it, if the line holds one; otherwise a word.
    std::string_view path(const std::filesystem::path& folder) {
        const auto start = m_rest.substr(0, PATH_MAX);
        const auto line = trimBlanks(start.substr(0, start.find_first_of("\r\n#")));
        std::error_code ignored;
        return is_regular_file(folder / line, ignored) ? take(line.size()) : word("The path of the source");
    }

    /// What stands between < and >.
    std::string_view header() {
        const auto close = m_rest.substr(0, longestHeader).find_first_of("<>", 1);
        if (!atHeader() || close == std::string_view::npos || m_rest[close] != '>') {
            refuse(place(), "An argument's header should come here, such as <size=64 int fill=0>.");
        }
        return take(close + 1).substr(1, close - 1);
    }

private:
    void advance(std::size_t count) {
        const auto passed = m_rest.substr(0, count);
        m_line += std::ranges::count(passed, '\n');
        m_rest.remove_prefix(passed.size());
    }

    void skip() {
        advance(m_rest.find_first_not_of(blanks));
        while (m_rest.starts_with('#')) {
            advance(m_rest.find_first_of("\r\n"));
            advance(m_rest.find_first_not_of(blanks));
        }
    }

    std::string_view take(std::size_t count) {
        const auto taken = m_rest.substr(0, count);
        advance(count);
        skip();
        return taken;
    }

    std::string_view m_rest;
    std::string m_name;
    std::size_t m_line = 1;
};

std::size_t sizeFrom(std::size_t least, std::string_view text, const Place& place) {
    const auto parsed = parseNumber(ScalarType::UInt, text);
    if (parsed.misfit != Misfit::None || parsed.value.bits < least) {
        refuse(place, fmt::format("{} is not a size from {} to {}.", quoteText(text), least, UINT32_MAX));
    }
    return parsed.value.bits;
}

NdRange readRange(SimulationText& text) {
    NdRange range;
    const auto place = text.place();
    for (auto* extent : {&range.global, &range.local}) {
        for (auto& size : *extent) {
            const auto here = text.place();
            size = sizeFrom(1, text.word(extent == &range.global ? "A global size" : "A local size"), here);
        }
    }
    double items = 1;
    for (std::uint32_t dimension = 0; dimension < range.global.size(); ++dimension) {
        const auto global = range.global.at(dimension);
        if (global % range.local.at(dimension) != 0) {
            refuse(place, fmt::format("The global size {} is not a multiple of the local size {}.", global,
                                      range.local.at(dimension)));
        }
        range.dimensions = global > 1 ? dimension + 1 : range.dimensions;
        items *= static_cast<double>(global);
    }
    if (items > UINT32_MAX) {
        refuse(place, fmt::format("A launch has at most {} work-items.", UINT32_MAX));
    }
    return range;
}

void readHeaderWord(const std::string& word, SimulatedArgument& argument) {
    static const std::map<std::string, bool SimulatedArgument::*> flags{
        {"noinit", &SimulatedArgument::uninitialised}, {"null", &SimulatedArgument::null},
        {"hex", &SimulatedArgument::hexadecimal},      {"dump", &SimulatedArgument::dump},
        {"ro", &SimulatedArgument::readOnly},          {"wo", &SimulatedArgument::writeOnly}};
    const auto value = word.substr(word.find('=') + 1);
    if (const auto flag = flags.find(word); flag != flags.end()) {
        argument.*(flag->second) = true;
    } else if (const auto type = scalarTypeNamed(word)) {
        argument.type = type;
    } else if (word.starts_with("size=")) {
        argument.bytes = sizeFrom(0, value, argument.place);
    } else if (word.starts_with("fill=") && !value.empty()) {
        argument.fill = value;
    } else if (word.starts_with("range=") && !value.empty()) {
        argument.range = value;
    } else {
        refuse(argument.place, fmt::format("{} does not belong in a header. It takes size=, a type, fill=, range=, "
                                           "noinit, null, hex, dump, ro and wo.",
                                           quoteText(word)));
    }
}

SimulatedArgument readArgument(SimulationText& text) {
    SimulatedArgument argument{.place = text.place()};
    const auto words = wordsIn(text.header());
    for (const auto& word : words) {
        readHeaderWord(word, argument);
    }
    if (!argument.null && std::ranges::none_of(words, [](const auto& word) { return word.starts_with("size="); })) {
        refuse(argument.place, "This argument needs its size in bytes, such as size=64.");
    }
    while (!text.atEnd() && !text.atHeader()) {
        argument.values.append(text.word("A value")) += ' ';
        // Until the type is known, a value takes at least a byte. A few too many are left for a better message.
        if (++argument.valueCount > argument.bytes + 1024) {
            refuse(argument.place, fmt::format("There are more values than size={} can hold.", argument.bytes));
        }
    }
    const std::array contents{!argument.fill.empty(), !argument.range.empty(), !argument.values.empty(),
                              argument.uninitialised, argument.null};
    if (std::ranges::count(contents, true) > 1) {
        refuse(argument.place, "An argument takes only one of fill=, range=, noinit, null and a list of values.");
    }
    if (argument.readOnly && argument.writeOnly) {
        refuse(argument.place, "A buffer cannot be both ro and wo.");
    }
    return argument;
}

} // namespace

Simulation readSimulation(const std::filesystem::path& path) {
    const auto bytes = decodeText(readFile(path, largestSimulation));
    SimulationText text(bytes, path.filename().string());
    Simulation simulation;
    const auto sourcePlace = text.place();
    const std::filesystem::path source = text.path(path.parent_path());
    // Oclgrind itself looks in the working directory.
    std::error_code ignored;
    simulation.source = is_regular_file(path.parent_path() / source, ignored) ? source : absolute(source, ignored);
    if (!is_regular_file(path.parent_path() / simulation.source, ignored)) {
        refuse(sourcePlace, fmt::format("There is no source {} beside this file or in the working directory.",
                                        quoteText(source.string())));
    }
    simulation.kernel.place = text.place();
    simulation.kernel.text = text.word("The name of the kernel");
    simulation.range = readRange(text);
    while (!text.atEnd()) {
        if (simulation.arguments.size() == mostArguments) {
            refuse(text.place(), fmt::format("A .sim file gives at most {} arguments.", mostArguments));
        }
        simulation.arguments.push_back(readArgument(text));
    }
    return simulation;
}

} // namespace lanescope::spec
