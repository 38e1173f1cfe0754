#include "ui/web/data/boards.h"

#include "ui/web/data/chart_image.h"

namespace lanescope::web {
namespace {

constexpr QSize boardChartSize(820, 380);

QJsonArray listingOf(const SlideSide& side, bool isNamed) {
    QJsonArray lines;
    for (const CodeLine& line : side.source) {
        lines.append(QJsonArray{line.mark == CodeLine::Mark::Differs ? "pre.differs" : "pre",
                                QJsonArray{"span.number", line.number > 0 ? QString::number(line.number) : ""},
                                line.text});
    }
    if (isNamed) {
        lines.prepend(QJsonArray{"h3", side.title});
    }
    return nodeOf("div.code", lines);
}

QJsonArray countsOf(const Slide& slide) {
    QJsonArray heads{"tr", QJsonArray{"td"}};
    for (const SlideSide& side : slide.sides) {
        heads.append(QJsonArray{"th", side.title});
    }
    QJsonArray table{"table.counts", heads};
    for (const CountRow& count : slide.counts) {
        QJsonArray row{"tr", QJsonArray{"th", count.name, QJsonArray{"small.muted", count.meaning}}};
        for (std::size_t side = 0; side < count.values.size(); ++side) {
            const double share = count.values.at(side) / std::max(std::ranges::max(count.values), 1e-9);
            row.append(QJsonArray{"td", count.texts.at(side), QJsonArray{"meter", QString::number(share)}});
        }
        table.append(row);
    }
    return table;
}

QString wordsFor(const ChartTable& table) {
    QStringList rows;
    for (const auto& row : table) {
        QStringList cells;
        for (const auto& cell : row) {
            const double* number = std::get_if<double>(&cell);
            cells << (number != nullptr ? QString::number(*number, 'g', 3) : std::get<QString>(cell));
        }
        cells.removeAll("");
        rows << cells.join(", ").replace(u'_', u' ');
    }
    return rows.join("; ");
}

} // namespace

QJsonArray chartNodeOf(const Chart& chart, QSize size, const Supervision& supervision) {
    return imageNodeOf(imageOf(chart, size, Theme::light(), supervision),
                       imageOf(chart, size, Theme::dark(), supervision), wordsFor(tableOf(chart)));
}

QJsonObject boardOf(const Slides& slides, const Frame& frame, const LessonLinks& links,
                    const Supervision& supervision) {
    const Slide slide = slides.slideOf(frame);
    QJsonArray prose;
    if (frame.kind == Frame::Kind::Words) {
        prose = proseOf(slide.note, links);
    } else if (frame.kind == Frame::Kind::Chart) {
        prose.append(chartNodeOf(slides.stop().chart.value().chart, boardChartSize, supervision));
    } else if (frame.kind == Frame::Kind::Counts) {
        prose.append(countsOf(slide));
    } else {
        QJsonArray columns;
        for (const SlideSide& side : slide.sides) {
            columns.append(listingOf(side, slide.sides.size() > 1));
        }
        if (slide.sides.size() == 1 && slides.stop().stop.note.empty()) {
            columns.append(nodeOf("div.prose", proseOf(slide.note, links)));
        }
        prose.append(nodeOf("div.columns", columns));
    }
    if (!slide.footnote.isEmpty()) {
        prose.append(QJsonArray{"small.muted", slide.footnote});
    }
    return {{"caption", slide.headline.isEmpty() ? slide.title : slide.headline}, {"prose", prose}};
}

} // namespace lanescope::web
