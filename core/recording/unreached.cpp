#include "core/recording/unreached.h"

#include "core/recording/wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope {
namespace {

bool isAlwaysLogged(SiteKind kind) {
    using enum SiteKind;
    return kind == Load || kind == Store || kind == Atomic || kind == Barrier || kind == Assign || kind == Condition ||
           kind == Enter;
}

} // namespace

std::set<StatementId> visibleStatements(const ProgramMap& program) {
    std::set<StatementId> visible;
    for (const Site& site : program.sites) {
        const Statement& statement = program.statements[site.statement];
        const bool isWritten = statement.kind == Statement::Kind::Plain || statement.kind == Statement::Kind::Condition;
        if (isAlwaysLogged(site.kind) && isWritten && !program.files.at(statement.location.file).supplied) {
            visible.insert(site.statement);
        }
    }
    return visible;
}

std::set<StatementId> unreachedStatements(const Recording& recording) {
    std::set<StatementId> unreached;
    // What a runaway loop kept from running says nothing of the launch.
    if (std::ranges::count(recording.findings, FindingKind::RunawayLoop, &Finding::kind) == 0) {
        std::ranges::set_intersection(visibleStatements(*recording.program), recording.neverRun,
                                      std::inserter(unreached, unreached.end()));
    }
    return unreached;
}

std::set<std::uint32_t> unreachedLines(const Recording& recording, std::uint32_t file) {
    const std::set<StatementId> unreached = unreachedStatements(recording);
    std::set<std::uint32_t> lines;
    std::set<std::uint32_t> reached;
    for (const StatementId id : unreached.empty() ? unreached : visibleStatements(*recording.program)) {
        const Statement& statement = recording.program->statements[id];
        const std::uint32_t last = std::min(statement.lastLine, statement.location.line + 100);
        for (std::uint32_t line = statement.location.line; statement.location.file == file && line <= last; ++line) {
            (unreached.contains(id) ? lines : reached).insert(line);
        }
    }
    std::erase_if(lines, [&](std::uint32_t line) { return reached.contains(line); });
    return lines;
}

std::string describeUnreached(const Recording& recording) {
    const std::set<StatementId> unreached = unreachedStatements(recording);
    std::map<std::uint32_t, std::set<std::uint64_t>> linesByFile;
    for (const StatementId id : unreached) {
        const SourceLocation location = recording.program->statements[id].location;
        linesByFile[location.file].insert(location.line);
    }
    std::vector<std::string> places;
    places.reserve(linesByFile.size());
    for (const auto& [file, lines] : linesByFile) {
        places.push_back(fmt::format("line{} {} of {}", lines.size() == 1 ? "" : "s",
                                     listNumbers(std::vector(lines.begin(), lines.end())),
                                     recording.program->files.at(file).name));
    }
    return unreached.empty() ? ""
                             : fmt::format("{} never ran, and so went unchecked: {}.",
                                           countOf(unreached.size(), "statement"), fmt::join(places, "; "));
}

} // namespace lanescope
