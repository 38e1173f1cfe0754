#include "ui/slides/slides.h"

#include "core/lecture/contrast.h"
#include "core/lecture/differing_lines.h"
#include "core/recording/completeness.h"
#include "core/recording/source_place.h"
#include "ui/figure/rows/picture_layout.h"
#include "ui/figure/verdict_words.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/duration_text.h"
#include "ui/slides/draw/slide_layout.h"

#include <algorithm>

namespace lanescope {
namespace {

using diagram::Role;

/// More than any slide has room for.
constexpr std::uint32_t mostRemoteLine = 60;

CodeLine codeLineOf(const SourceLine& line) {
    return {line.location.line, toQt(line.text).replace(u'\t', "    ")};
}

/// By how far each is from a marked one. Those that stand above one count as a little nearer.
void measureRemoteness(std::vector<CodeLine>& lines) {
    std::uint32_t distance = mostRemoteLine;
    for (CodeLine& line : lines) {
        distance = line.mark == CodeLine::Mark::None ? distance + 1 : 0;
        line.remoteness = 2 * distance;
    }
    distance = mostRemoteLine;
    for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
        distance = line->mark == CodeLine::Mark::None ? distance + 1 : 0;
        line->remoteness = std::min(line->remoteness, 2 * distance - std::min(distance, 1U));
    }
}

std::vector<CodeLine> linesAround(const ProgramMap& program, const SourcePlace& place) {
    std::vector<CodeLine> lines;
    for (const SourceLine& source : linesOfFile(program, place.file)) {
        if (place.isStatement || source.location.line >= place.firstLine || !place.faultyLines.empty()) {
            CodeLine& line = lines.emplace_back(codeLineOf(source));
            const bool isCurrent = line.number >= place.firstLine && line.number <= place.lastLine;
            line.mark = std::ranges::count(place.faultyLines, line.number) > 0 ? CodeLine::Mark::Faulty
                        : isCurrent                                            ? CodeLine::Mark::Current
                                                                               : CodeLine::Mark::None;
        }
    }
    measureRemoteness(lines);
    std::erase_if(lines, [](const CodeLine& line) { return line.remoteness > mostRemoteLine; });
    for (CodeLine& line : lines) {
        line.mark = line.mark == CodeLine::Mark::Current && !place.isStatement ? CodeLine::Mark::None : line.mark;
    }
    return lines;
}

Remark verdictOf(const Recording& recording) {
    if (!recording.verdict && !isFaulty(recording)) {
        return {};
    }
    return {verdictWords(recording), isFaulty(recording)     ? Role::Problem
                                     : isVerified(recording) ? Role::Verified
                                                             : Role::Text};
}

QString firstParagraphOf(const std::string& markdown) {
    return toQt(markdown).remove(u'\r').trimmed().section("\n\n", 0, 0);
}

} // namespace

Slides::Slides(ShownStop stop) : m_stop(std::move(stop)) {
    for (const ShownRun& run : m_stop.runs) {
        m_scenes.emplace_back(run.figures.value_or(diagram::Figures(run.recording)));
    }
    m_frames = framesOf(m_stop, m_scenes);
}

Slide Slides::slideOf(const Frame& frame) const {
    Slide slide{.kind = frame.kind, .title = toQt(m_stop.stop.title), .note = toQt(m_stop.stop.note)};
    if (m_stop.count > 0) {
        const auto shown = std::ranges::count_if(m_frames, [&](const Frame& each) { return !frame.precedes(each); });
        const double share = static_cast<double>(shown) / static_cast<double>(m_frames.size());
        slide.place = QString("%1 / %2").arg(m_stop.number).arg(m_stop.count);
        slide.progress = (static_cast<double>(m_stop.number - 1) + share) / static_cast<double>(m_stop.count);
    }
    const bool compares = m_stop.runs.size() > 1;
    if (slide.note.isEmpty() && m_stop.runs.size() == 1) {
        const std::string& explanation = m_stop.runs.front().explanation;
        slide.note = frame.kind == Frame::Kind::Listing ? toQt(explanation) : firstParagraphOf(explanation);
    } else if (slide.note.isEmpty() && compares && frame.kind != Frame::Kind::Counts) {
        slide.note = toQt(compareResults(*m_stop.runs.front().recording, *m_stop.runs.back().recording));
    }
    for (std::size_t side = 0; side < m_stop.runs.size(); ++side) {
        slide.sides.push_back({.title = titleOf(side), .moment = momentOf(frame, side)});
        if (frame.hasPictures()) {
            tellStep(slide, frame, side);
        }
    }
    slide.isTall = frame.hasPictures() && !compares && isTall(slide.sides.front().moment);
    if (frame.kind == Frame::Kind::Listing) {
        compares ? tellDifferences(slide) : tellListing(slide);
    } else if (frame.kind == Frame::Kind::Counts) {
        tellCounts(slide);
    } else if (m_stop.chart) {
        slide.headline = std::exchange(slide.title, "Measured");
        slide.footnote = m_stop.chart->notes.join(u' ');
    }
    return slide;
}

diagram::Moment Slides::momentOf(const Frame& frame, std::size_t side) const {
    const Position position = frame.positions.at(side);
    return {.position = position,
            .finding = frame.findingOf(side),
            .cost = m_stop.cost,
            .withheld = frame.withholds(side),
            .picture = m_stop.picture,
            .focus = m_stop.runs[side].focus,
            .firstStep = m_stop.runs[side].timeline.firstStepAt(position)};
}

/// Rows that would scroll above the source stand beside it, unless they would then be too wide.
bool Slides::isTall(const diagram::Moment& moment) const {
    const diagram::Scene& scene = m_scenes.front();
    if (scene.recording().passes.empty() || scene.pictureOf(moment) != Picture::Rows) {
        return false;
    }
    const auto layOut = [&](bool isTall) {
        const SlideLayout layout({.kind = Frame::Kind::Step, .sides = {{}}, .isTall = isTall}, slideSize);
        return layOutPicture(scene, {.position = {moment.position.pass}, .cost = moment.cost},
                             pictureIn(layout.sides.front().picture));
    };
    const auto [known, isNew] = m_isTall.try_emplace(moment.position.pass);
    if (isNew && !layOut(false).holdsHeight()) {
        known->second = layOut(true).holdsWidth();
    }
    return known->second;
}

QString Slides::titleOf(std::size_t side) const {
    const Recording& own = *m_stop.runs[side].recording;
    const Recording& other = *m_stop.runs[m_stop.runs.size() - 1 - side].recording;
    QStringList parts{toQt(own.plan.title)};
    if (own.device != other.device) {
        parts << toQt(own.device.name);
    }
    // A second run of a lecture names what it changes.
    for (const StopRun& run : m_stop.stop.runs) {
        for (const auto& [name, value] : own.plan.words) {
            const QString part = toQt(name) + " = " + toQt(value);
            if (run.settings.parameters.contains(name) && other.plan.words.contains(name) &&
                other.plan.words.at(name) != value && !parts.contains(part)) {
                parts << part;
            }
        }
    }
    return parts.join(" · ");
}

void Slides::tellStep(Slide& slide, const Frame& frame, std::size_t side) const {
    const ShownRun& run = m_stop.runs[side];
    SlideSide& told = slide.sides[side];
    const Position position = told.moment.position;
    const diagram::Heading heading = headingOf(m_scenes[side], run.timeline, told.moment);
    told.caption = {heading.caption.simplified(), heading.isProblem ? Role::Problem : Role::Text};
    told.detail = heading.detail;
    if (told.moment.finding) {
        slide.note = "**Remedy:** " + toQt(run.recording->findings[*told.moment.finding].remedy);
        told.detail.clear();
    } else if (told.moment.withheld) {
        const QString question = questionAt(m_scenes[side], run.timeline, position);
        told.caption = position.step ? Remark{question, Role::Written} : told.caption;
    } else if (!frame.moves.at(side)) {
        told.caption.role = Role::MutedText;
        told.detail = "Waiting for the other side";
    }
    if (!told.moment.withheld && (run.recording->passes.empty() || position >= run.timeline.stops().back())) {
        told.verdict = verdictOf(*run.recording);
    }
    if (run.recording->passes.empty()) {
        return;
    }
    if (const std::optional<SourcePlace> place = sourcePlaceOf(*run.recording, position, told.moment.finding)) {
        told.source = linesAround(*run.recording->program, *place);
        told.fileName = toQt(run.recording->program->files[place->file].name);
    }
}

void Slides::tellListing(Slide& slide) const {
    const ShownRun& run = m_stop.runs.front();
    SlideSide& side = slide.sides.front();
    std::vector<SourceLine> lines = linesThatRan(*run.recording);
    // Of several files, the one that the stop spends most steps in.
    std::map<std::uint32_t, std::size_t> steps;
    for (const Frame& frame : m_frames) {
        if (frame.positions[0].step) {
            ++steps[sourcePlaceOf(*run.recording, frame.positions[0], {}).value().file];
        }
    }
    if (!steps.empty()) {
        const auto most = std::ranges::max_element(steps, {}, [](const auto& each) { return each.second; });
        lines = linesOfFile(*run.recording->program, most->first);
    }
    for (const SourceLine& line : lines) {
        side.source.push_back(codeLineOf(line));
        side.source.back().remoteness = line.location.line;
    }
    if (m_stop.count == 0 && !m_stop.stop.predict) {
        side.verdict = verdictOf(*run.recording);
    }
}

void Slides::tellDifferences(Slide& slide) const {
    std::size_t count = 0;
    for (const LinePair& pair : pairLines(*m_stop.runs.front().recording, *m_stop.runs.back().recording)) {
        count += pair.differs ? 1 : 0;
        for (std::size_t side = 0; side < slide.sides.size(); ++side) {
            CodeLine line = pair.lines.at(side) ? codeLineOf(*pair.lines.at(side)) : CodeLine();
            line.mark = pair.differs ? CodeLine::Mark::Differs : CodeLine::Mark::None;
            slide.sides[side].source.push_back(std::move(line));
        }
    }
    for (SlideSide& side : slide.sides) {
        measureRemoteness(side.source);
    }
    slide.headline =
        count == 0 ? "Both run the same code" : counted(count, "line") + (count == 1 ? " differs" : " differ");
}

void Slides::tellCounts(Slide& slide) const {
    const ShownRun& left = m_stop.runs.front();
    const ShownRun& right = m_stop.runs.back();
    const auto add = [&](const char* name, const char* meaning, std::uint64_t first, std::uint64_t second) {
        if (first + second > 0) {
            slide.counts.push_back({name,
                                    meaning,
                                    {groupedNumber(first), groupedNumber(second)},
                                    {static_cast<double>(first), static_cast<double>(second)}});
        }
    };
    add("passes", "Kernel launches", left.recording->passes.size(), right.recording->passes.size());
    const Hardware& hardware = m_stop.cost.hardware;
    const std::array costs{costOfRun(*left.recording, hardware), costOfRun(*right.recording, hardware)};
    for (const ComparedCount& count : comparedCounts) {
        add(count.name, count.meaning, costs[0].*count.count, costs[1].*count.count);
    }
    add("traffic", "Bytes to and from global memory", costs[0].globalBytes, costs[1].globalBytes);
    if (left.timings && right.timings && !left.timings->emulated && !right.timings->emulated) {
        const std::array times{Measurement{.timings = left.timings}.deviceMicroseconds(),
                               Measurement{.timings = right.timings}.deviceMicroseconds()};
        slide.counts.push_back({"device time",
                                "Measured; for a small input, only overhead",
                                {formatMicroseconds(times[0]), formatMicroseconds(times[1])},
                                times});
    }
    slide.headline = toQt(compareResults(*left.recording, *right.recording));
    slide.footnote = toQt(scopeOfCounts(isWhollyTraced(*left.recording) && isWhollyTraced(*right.recording), hardware));
    slide.sides.front().verdict = verdictOf(*left.recording);
    slide.sides.back().verdict = verdictOf(*right.recording);
}

} // namespace lanescope
