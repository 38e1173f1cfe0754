#include "ui/panels/source/current_source.h"

#include "ui/kit/controls/controls.h"
#include "ui/panels/source/listing.h"

namespace lanescope {
namespace {

QList<int> linesOfFinding(const Cursor& cursor, std::uint32_t file) {
    QList<int> lines;
    if (const auto finding = cursor.finding()) {
        for (const SourceLocation& location : cursor.recording()->findings[*finding].locations) {
            if (location.file == file) {
                lines << static_cast<int>(location.line);
            }
        }
    }
    return lines;
}

} // namespace

const SourceFile* showPositionIn(Listing& listing, const Cursor& cursor) {
    const Recording& recording = *cursor.recording();
    const ProgramMap& program = *recording.program;
    const auto show = [&](std::uint32_t file, Listing::Span current) {
        listing.setText(toQt(program.files[file].text));
        listing.mark(current, linesOfFinding(cursor, file));
        return &program.files[file];
    };
    if (const Step* step = cursor.step()) {
        const Statement& statement = program.statements[step->statement];
        const std::uint32_t first = statement.location.line;
        return show(statement.location.file,
                    {static_cast<int>(first), static_cast<int>(std::max(first, statement.lastLine))});
    }
    const auto kernel = std::ranges::find(program.kernels, recording.plan.passes[cursor.position().pass].kernel,
                                          &KernelSignature::name);
    if (kernel == program.kernels.end()) {
        return nullptr;
    }
    const SourceFile* file = show(kernel->location.file, {});
    listing.scrollToLine(static_cast<int>(kernel->location.line));
    return file;
}

} // namespace lanescope
