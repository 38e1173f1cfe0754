#include "core/capture/program_files.h"

#include "core/base/files.h"
#include "core/program/pointer_offsets.h"

#include <boost/algorithm/string/replace.hpp>
#include <boost/tokenizer.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sstream>

namespace lanescope::capture {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t largestHeader = 4 << 20;

struct BuildOptions {
    std::vector<std::string> definitions;
    std::vector<fs::path> includeFolders;
    /// Those that change the language or its arithmetic. The rest suit only the driver that they were written for.
    std::set<std::string> standard;
};

bool isStandardOption(const std::string& word) {
    static const std::set<std::string> options{"-cl-single-precision-constant",
                                               "-cl-denorms-are-zero",
                                               "-cl-fp32-correctly-rounded-divide-sqrt",
                                               "-cl-mad-enable",
                                               "-cl-no-signed-zeros",
                                               "-cl-unsafe-math-optimizations",
                                               "-cl-finite-math-only",
                                               "-cl-fast-relaxed-math",
                                               "-cl-opt-disable"};
    return options.contains(word) || word.starts_with("-cl-std=") || word.ends_with("-std=c++20");
}

bool isCudaUnit(const journal::Unit& unit) {
    return !unit.name.empty();
}

BuildOptions optionsOf(const journal::Unit& unit) {
    using Separator = boost::escaped_list_separator<char>;
    BuildOptions options;
    std::string word;
    const boost::tokenizer<Separator> split(unit.options, Separator("", " \t\r\n", "\""));
    std::vector<std::string> tokens = unit.words;
    tokens.insert(tokens.end(), split.begin(), split.end());
    for (const std::string& token : tokens) {
        word += token;
        if (word == "-D" || word == "-I") {
            continue;
        }
        if (word.starts_with("-D")) {
            options.definitions.push_back(word);
        } else if (word.starts_with("-I")) {
            options.includeFolders.push_back(fs::path(unit.folder) / word.substr(2));
        } else if (isStandardOption(word)) {
            options.standard.insert(word);
        }
        word.clear();
    }
    if (!isCudaUnit(unit)) {
        options.includeFolders.emplace_back(unit.folder);
    }
    return options;
}

/// Where the name stands in an #include line, with its quotes or brackets.
std::optional<std::pair<std::size_t, std::size_t>> includedNameIn(const std::string& line) {
    const std::size_t open = line.find_first_of("\"<");
    const std::size_t close = open == std::string::npos ? open : line.find_first_of("\">", open + 1);
    std::string directive = line.substr(0, open);
    std::erase_if(directive, [](char letter) { return letter == ' ' || letter == '\t'; });
    return directive == "#include" && close != std::string::npos ? std::optional(std::pair(open, close + 1 - open))
                                                                 : std::nullopt;
}

/// Copies a unit's files side by side, and points their #include lines at the copies.
class SourceCopier {
public:
    SourceCopier(NewFiles& files, const journal::Unit& unit, std::int64_t buildTime, std::vector<std::string>& notes)
        : m_files(files), m_unit(unit), m_buildTime(buildTime), m_notes(notes),
          m_includeFolders(optionsOf(unit).includeFolders) {}

    fs::path copy(const std::string& name) {
        return copyOnce(isCudaUnit(m_unit) ? fs::path(m_unit.folder) / name : "", name, m_unit.text);
    }

private:
    /// `original` is empty for an OpenCL program's own text.
    fs::path copyOnce(const fs::path& original, const fs::path& name, const std::string& text) {
        fs::path copy = m_files.nameFor(name);
        m_copies[original] = copy;
        std::string redirected;
        std::istringstream lines(text);
        for (std::string line; std::getline(lines, line); redirected += line + "\n") {
            const auto place = includedNameIn(line);
            if (const auto header = place ? copyHeader(line.substr(place->first, place->second), original) : "";
                !header.empty()) {
                line.replace(place->first, place->second, fmt::format("\"{}\"", header.string()));
            }
        }
        writeFile(m_files.folder() / copy, redirected);
        return copy;
    }

    /// Empty if there is no such file, which a branch that is not compiled may well name.
    fs::path copyHeader(const std::string& spelling, const fs::path& includer) {
        const std::string name = spelling.substr(1, spelling.size() - 2);
        if (const auto given = m_unit.headers.find(name); given != m_unit.headers.end()) {
            return m_copies.contains(name) ? m_copies[name] : copyOnce(name, name, given->second);
        }
        std::vector<fs::path> folders = m_includeFolders;
        // A CUDA program's <vector> is not the `vector` that was built beside it.
        if (includer.is_absolute() && (spelling.starts_with('"') || !isCudaUnit(m_unit))) {
            folders.insert(folders.begin(), includer.parent_path());
        }
        for (const fs::path& folder : folders) {
            std::error_code ignored;
            if (const fs::path path = canonical(folder / name, ignored); is_regular_file(path, ignored)) {
                return m_copies.contains(path) ? m_copies[path] : copyOnce(path, name, readHeader(path));
            }
        }
        return {};
    }

    std::string readHeader(const fs::path& path) {
        std::string text = readFile(path, largestHeader);
        if (last_write_time(path).time_since_epoch().count() > m_buildTime) {
            m_notes.push_back(fmt::format("{} changed after a program was built with it. The experiment has its last "
                                          "contents, and so may compute something else.",
                                          path.filename().string()));
        }
        return text;
    }

    NewFiles& m_files;
    const journal::Unit& m_unit;
    std::int64_t m_buildTime;
    std::vector<std::string>& m_notes;
    std::vector<fs::path> m_includeFolders;
    std::map<fs::path, fs::path> m_copies;
};

/// The newest language version that any asks for, and the other options if all have them.
std::vector<spec::Text> sharedOptions(const std::vector<std::set<std::string>>& ofUnits,
                                      std::vector<std::string>& notes) {
    std::map<std::string, std::size_t> uses;
    for (const auto& options : ofUnits) {
        for (const std::string& option : options) {
            ++uses[option];
        }
    }
    std::vector<spec::Text> shared;
    std::string version;
    for (const auto& [option, count] : uses) {
        if (option.starts_with("-cl-std=")) {
            version = option;
        } else if (count == ofUnits.size()) {
            shared.emplace_back(option);
        } else {
            notes.push_back(fmt::format("Only some of the programs were built with `{}`, so it is left out.", option));
        }
    }
    if (!version.empty()) {
        shared.emplace_back(version);
    }
    return shared;
}

bool passesOffsets(const journal::Launch* launch) {
    return std::ranges::any_of(launch->arguments, [](const auto& argument) { return argument.second.offset != 0; });
}

} // namespace

std::map<journal::Id, std::size_t> writePrograms(const Journal& journal, NewFiles& files, spec::Definition& definition,
                                                 std::vector<std::string>& notes) {
    std::map<journal::Id, std::size_t> numbers;
    std::vector<std::vector<journal::Unit>> distinct;
    std::vector<std::set<std::string>> standardOptions;
    for (const journal::Launch* launch : journal.launches()) {
        const std::vector<journal::Unit>& units = journal.programs.at(launch->program).units;
        const auto known = std::ranges::find(distinct, units);
        numbers[launch->program] = known - distinct.begin() + 1;
        if (known != distinct.end()) {
            continue;
        }
        distinct.push_back(units);
        for (const journal::Unit& unit : units) {
            // Each unit has its own copies of headers, which `#pragma once` would otherwise keep from the later ones.
            SourceCopier copier(files, unit, journal.programs.at(launch->program).time, notes);
            spec::Source source{.file = copier.copy(isCudaUnit(unit) ? unit.name : launch->kernel + ".cl")};
            (&unit == &units.front() ? source.startsProgram : source.startsUnit) = true;
            const BuildOptions options = optionsOf(unit);
            standardOptions.push_back(options.standard);
            for (const std::string& word : options.definitions) {
                source.options.emplace_back(boost::replace_all_copy(word, "{", "{{"));
            }
            definition.sources.push_back(std::move(source));
        }
    }
    definition.options = sharedOptions(standardOptions, notes);
    if (std::ranges::any_of(journal.launches(), passesOffsets)) {
        definition.options.emplace_back(pointerOffsetsOption);
    }
    spec::Source& first = definition.sources.front();
    const auto hasSpace = [](const spec::Text& option) {
        return option.text.find_first_of(" \t") != std::string::npos;
    };
    if (definition.sources.size() == 1 && std::ranges::none_of(first.options, hasSpace)) {
        std::ranges::move(std::exchange(first.options, {}), std::back_inserter(definition.options));
        first.startsProgram = false;
    }
    return numbers;
}

} // namespace lanescope::capture
