#include "ui/web/data/run_panels.h"

#include "core/recording/timing_remark.h"
#include "core/recording/unreached.h"
#include "ui/figure/verdict_words.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/text/code_text.h"
#include "ui/panels/findings/finding_words.h"
#include "ui/plot/study/study.h"
#include "ui/web/data/boards.h"

namespace lanescope::web {
namespace {

constexpr int chartWidth = 400;

QJsonArray aboutOf(const ShownRun& run, const LessonLinks& links) {
    const Recording& recording = *run.recording;
    QJsonArray prose;
    for (const std::string& remark : recording.verdict ? recording.verdict->remarks : std::vector<std::string>()) {
        prose.append(QJsonArray{isVerified(recording) ? "p.remark" : "p.remark.bad", toQt(remark)});
    }
    for (const Note& note : recording.notes) {
        prose.append(QJsonArray{"p.remark", toQt(note.text)});
    }
    for (const auto& paragraph : proseOf(toQt(run.explanation), links)) {
        prose.append(paragraph);
    }
    prose.append(QJsonArray{"p.muted", "Everything here comes from a real run on " + toQt(recording.device.name) +
                                           ", recorded by Lanescope."});
    return prose;
}

QJsonArray findingsOf(const Recording& recording) {
    QJsonArray findings;
    for (const Finding& finding :
         std::span(recording.findings).first(std::min(recording.findings.size(), mostFindingsListed))) {
        findings.append(QJsonObject{{"heading", headingOf(finding, recording)},
                                    {"message", toQt(finding.message)},
                                    {"remedy", toQt(finding.remedy)}});
    }
    return findings;
}

QJsonArray checksOf(const Recording& recording) {
    static const std::map<std::string_view, QString> tags{
        {"muted", "p.muted"}, {"success", "p.good"}, {"problem", "p.bad"}, {"title", "h4"}, {"code", "pre"}};
    QJsonArray prose;
    for (const Clue& clue : recording.clues) {
        prose.append(QJsonArray{"p", toQt(clue.text)});
    }
    for (const CheckLine& line : checkLinesOf(recording)) {
        prose.append(QJsonArray{tags.contains(line.role) ? tags.at(line.role) : "p", line.text});
    }
    return prose;
}

QJsonArray timesOf(const ShownRun& run, const Supervision& supervision) {
    if (!run.timings) {
        return {};
    }
    constexpr int rowHeight = 28;
    constexpr int mostRows = 24;
    const std::vector<ChartBar> bars = passBars(*run.timings, {});
    const QSize size(chartWidth, rowHeight * std::min(static_cast<int>(bars.size()), mostRows));
    return {QJsonArray{"h4", "Time per pass in this run"},
            chartNodeOf({.columns = {{.bars = bars}}}, size, supervision),
            QJsonArray{"p.muted", "Each bar is the median of " + counted(run.timings->runs, "run") +
                                      remarkOn(*run.timings) +
                                      ". With a small input, nearly all of it is the cost of launching."}};
}

/// What the measurements that come with the lessons say of one. A lecture has stops for its charts.
void addShippedCharts(QJsonArray& prose, const ShownStop& stop, std::size_t side, const Supervision& supervision) {
    if (stop.count > 0 || side >= stop.stop.runs.size() || originOf(stop.stop.runs[side].target) != Origin::Lesson) {
        return;
    }
    const StopRun& named = stop.stop.runs[side];
    const RunRequest subject{openExperiment(named.target), named.settings, stop.runs[side].recording->device};
    for (const auto& [kind, title] :
         {std::pair(ChartKind::Ladder, "Beside the lessons like it"), {ChartKind::Bandwidth, "Bandwidth by size"}}) {
        if (const StudyReport report = shippedStudy(kind, subject); tableOf(report.chart).size() > 2) {
            prose.append(QJsonArray{"h4", title});
            prose.append(chartNodeOf(report.chart, {chartWidth, 260}, supervision));
            prose.append(QJsonArray{"p.muted", report.notes.join(u' ')});
        }
    }
}

} // namespace

QJsonArray chartsOf(const ShownStop& stop, std::size_t side, const Supervision& supervision) {
    QJsonArray prose;
    addShippedCharts(prose, stop, side, supervision);
    for (const auto& node : timesOf(stop.runs[side], supervision)) {
        prose.append(node);
    }
    return prose;
}

QJsonObject panelsOf(const ShownRun& run, const LessonLinks& links) {
    const Recording& recording = *run.recording;
    const char* tone = isFaulty(recording) ? "bad" : isVerified(recording) ? "good" : "muted";
    return {{"origin", toQt(recording.device.type + " · " + recording.device.name)},
            {"verdict", QJsonArray{verdictWords(recording), tone}},
            {"about", aboutOf(run, links)},
            {"findingsTitle", findingsTitleOf(&recording)},
            {"findings", findingsOf(recording)},
            {"checks", checksOf(recording)}};
}

Ref sourceFileOf(const Recording& recording, std::uint32_t file, Pool& pool) {
    const SourceFile& source = recording.program->files[file];
    const QString text = toQt(source.text).replace("\r\n", "\n").replace(u'\r', u'\n');
    const std::vector<bool> isComment = commentMask(text);
    QJsonArray lines;
    QJsonArray pieces;
    for (qsizetype start = 0, end = 0; start < text.size(); start = end) {
        while (end < text.size() && text[end] != u'\n' && isComment[end] == isComment[start]) {
            ++end;
        }
        const QString piece = text.sliced(start, end - start);
        pieces.append(isComment[start] ? QJsonValue(QJsonArray{"span.muted", piece}) : QJsonValue(piece));
        if (end == text.size() || text[end] == u'\n') {
            lines.append(std::exchange(pieces, {}));
            ++end;
        }
    }
    QJsonArray unreached;
    for (const std::uint32_t line : unreachedLines(recording, file)) {
        unreached.append(static_cast<int>(line));
    }
    return pool.add(QJsonObject{{"name", toQt(source.name)}, {"lines", lines}, {"unreached", unreached}});
}

} // namespace lanescope::web
