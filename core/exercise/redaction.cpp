#include "core/exercise/redaction.h"

#include <set>

namespace lanescope {
namespace {

/// As pairs of a file and a line.
using TracedLines = std::set<std::pair<std::uint32_t, std::uint32_t>>;

TracedLines tracedLinesOf(const Recording& recording) {
    TracedLines lines;
    for (const PassRecord& pass : recording.passes) {
        for (const Step& step : pass.trace->steps) {
            const Statement& statement = recording.program->statements[step.statement];
            const SourceLocation start = statement.location;
            for (std::uint32_t line = start.line; line <= std::max(start.line, statement.lastLine); ++line) {
                lines.emplace(start.file, line);
            }
        }
    }
    return lines;
}

/// The others stay as empty lines, so that locations still hold.
std::string onlyTracedLines(const std::string& text, std::uint32_t file, const TracedLines& traced) {
    std::string kept;
    std::uint32_t line = 1;
    for (std::size_t position = 0; position < text.size(); ++position) {
        if (text[position] == '\n' || (text[position] == '\r' && text[position + 1] != '\n')) {
            kept += '\n';
            ++line;
        } else if (traced.contains({file, line})) {
            kept += text[position];
        }
    }
    return kept.substr(0, kept.find_last_not_of('\n') + 1);
}

} // namespace

Recording redacted(Recording recording, const std::string& answerName) {
    const TracedLines traced = tracedLinesOf(recording);
    auto program = std::make_shared<ProgramMap>(*recording.program);
    for (std::vector<SourceFile>* files : {&program->files, &recording.plan.source.files}) {
        for (std::uint32_t position = 0; position < files->size(); ++position) {
            SourceFile& file = (*files)[position];
            file.path.clear();
            if (file.name != answerName) {
                file.text = onlyTracedLines(file.text, position, traced);
            }
        }
    }
    recording.program = std::move(program);
    return recording;
}

} // namespace lanescope
