#include "core/lecture/differing_lines.h"

#include "core/data/number_text.h"
#include "core/lecture/alignment.h"

#include <sstream>

namespace lanescope {
namespace {

/// The lines that hold code, and that code without blanks.
struct Code {
    explicit Code(const Recording& recording) {
        for (SourceLine& line : linesThatRan(recording)) {
            std::string bare = line.text.substr(0, line.text.find("//"));
            std::erase_if(bare, [](char each) { return each == ' ' || each == '\t'; });
            if (!bare.empty()) {
                lines.push_back(std::move(line));
                essences.push_back(std::move(bare));
            }
        }
    }

    std::vector<SourceLine> lines;
    std::vector<std::string> essences;
};

} // namespace

std::vector<SourceLine> linesOfFile(const ProgramMap& program, std::uint32_t file) {
    std::vector<SourceLine> lines;
    std::istringstream stream(program.files[file].text);
    std::uint32_t number = 0;
    for (std::string text; std::getline(stream, text);) {
        ++number;
        std::erase(text, '\r');
        if (!trimBlanks(text).empty()) {
            lines.push_back({{file, number}, text});
        }
    }
    return lines;
}

std::vector<SourceLine> linesThatRan(const Recording& recording) {
    std::vector<SourceLine> lines;
    if (!recording.program) {
        return lines;
    }
    const ProgramMap& program = *recording.program;
    std::vector<std::uint32_t> files;
    const auto note = [&](std::uint32_t file) {
        if (!program.files[file].supplied && std::ranges::count(files, file) == 0) {
            files.push_back(file);
        }
    };
    for (PassIndex pass; pass < recording.passes.endKey(); ++pass) {
        for (const KernelSignature& kernel : program.kernels) {
            if (kernel.name == recording.plan.passes[pass].kernel) {
                note(kernel.location.file);
            }
        }
        for (const Step& step : recording.passes[pass].trace->steps) {
            note(program.statements[step.statement].location.file);
        }
    }
    for (const std::uint32_t file : files) {
        std::ranges::move(linesOfFile(program, file), std::back_inserter(lines));
    }
    return lines;
}

std::vector<LinePair> pairLines(const Recording& left, const Recording& right) {
    const Code one(left);
    const Code other(right);
    std::vector<LinePair> pairs;
    for (const auto& [first, second] : alignLists(one.essences, other.essences)) {
        pairs.push_back({{first ? std::optional(one.lines[*first]) : std::nullopt,
                          second ? std::optional(other.lines[*second]) : std::nullopt},
                         !first || !second || one.essences[*first] != other.essences[*second]});
    }
    return pairs;
}

} // namespace lanescope
