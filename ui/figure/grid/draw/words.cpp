// The frame, the names and the counts.
#include "ui/figure/grid/draw/canvas.h"
#include "ui/figure/wording.h"

#include <QStringList>

namespace lanescope::diagram::grid {
namespace {

constexpr Font nameFont{14, Weight::Bold, true};

/// Slowest first, as in a declaration.
QString sizeText(const Place& size) {
    return (size[Deep] > 1 ? QString("%1 × ").arg(size[Deep]) : "") +
           QString("%1 × %2").arg(size[Down]).arg(size[Across]);
}

bool showsWholeGroup(const Canvas& canvas) {
    return canvas.tableau.crew.size == canvas.board.items.extent();
}

QString frameName(const Canvas& canvas) {
    const NdRange& range = canvas.tableau.range;
    const Place crew = canvas.board.items.turned(canvas.tableau.crew.size);
    const bool isLine = range.groupSize() == range.local[0];
    QStringList sizes;
    QStringList crewSizes;
    for (std::uint32_t dimension = 0; dimension < range.dimensions; ++dimension) {
        sizes << QString::number(range.local[dimension]);
        crewSizes << QString::number(crew.at(dimension));
    }
    const QString part = isLine ? QString::number(countOf(crew)) : crewSizes.join(" × ");
    return "work-group " + idText(canvas.board.group.value, range.groupCounts(), range.dimensions) + " · " +
           (showsWholeGroup(canvas) ? "" : part + " of its ") + sizes.join(" × ") +
           (range.dimensions == 1 ? " work-items" : "");
}

/// Of a small map of the group, beside its name, that says where the crew is.
QSizeF crewMapSize(const Canvas& canvas) {
    const Place extent = canvas.board.items.extent();
    return showsWholeGroup(canvas)
               ? QSizeF(0, 0)
               : QSizeF(extent[Across], extent[Down]).scaled(36, 12, Qt::KeepAspectRatio).expandedTo({5, 5});
}

void drawCrewMap(const Canvas& canvas, const QRectF& map) {
    const Place extent = canvas.board.items.extent();
    const Region& crew = canvas.tableau.crew;
    const QSizeF pitch(map.width() / extent[Across], map.height() / extent[Down]);
    canvas.box(map, 0, Role::Border);
    canvas.box({map.topLeft() + QPointF(crew.first[Across] * pitch.width(), crew.first[Down] * pitch.height()),
                QSizeF(crew.size[Across] * pitch.width(), crew.size[Down] * pitch.height()).expandedTo({2, 2})},
               0, Role::Text);
}

/// From the most to the least that may be said of a panel.
QStringList detailsOf(const Canvas& canvas, const View& view) {
    const Sheet& sheet = *view.sheet;
    const QString space = spaceName(sheet.space, canvas.tableau.program);
    const QString halo = view.showsHalo() ? ", with halo" : "";
    if (view.panel->kind == Panel::Kind::Lens && sheet.space != Space::Private) {
        const auto span = [&](Axis axis) {
            Place last = view.window.first;
            last[axis] = view.window.end(axis) - 1;
            const int low = sheet.plain(view.window.first)[axis];
            return view.window.size[axis] == 1 ? QString("[%1]").arg(low)
                                               : QString("[%1–%2]").arg(low).arg(sheet.plain(last)[axis]);
        };
        const QString part =
            sheet.isWrapped ? "in part" : (sheet.extent[Deep] > 1 ? span(Deep) : "") + span(Down) + span(Across);
        const QString whole = sheet.isShared() || sheet.isWrapped ? "" : " of " + sizeText(sheet.extent);
        return {space + " · " + part + whole + halo, space + " · " + part + halo, space + " · " + part, part, space};
    }
    const std::int64_t cells = canvas.flow.memories[sheet.memory].length / sheet.perCell;
    const QString size = sheet.isWrapped || sheet.space == Space::Private ? countText(cells) : sizeText(sheet.extent);
    if (sheet.space == Space::Private) {
        return {cells > 1 ? space + " · " + size + " each" : space, space};
    }
    if (!view.hasCells() && sheet.extent[Deep] > 1) {
        const QString slice = QString("slice %1").arg(view.window.first[Deep]);
        return {space + " · " + slice + " of " + size, slice + " of " + size, slice};
    }
    return {space + " · " + size + halo, space + " · " + size, view.hasCells() ? space : size, space};
}

/// Passes may swap the buffers behind a kernel's names, so a buffer's own name says more than that it is global.
QStringList withBufferName(const Canvas& canvas, const Sheet& sheet, const QString& name, const QStringList& details) {
    const Plan& plan = canvas.tableau.recording.plan;
    const std::optional<BufferIndex> buffer = canvas.flow.memories[sheet.memory].buffer;
    const QString own = buffer ? QString::fromStdString(plan.buffers[*buffer].name) : name;
    if (own == name || plan.passes.size() == 1 || sheet.space != Space::Global) {
        return details;
    }
    const QString space = spaceName(sheet.space, canvas.tableau.program);
    QStringList named;
    for (const QString& detail : details) {
        if (detail.startsWith(space)) {
            named << "in " + own + detail.mid(space.size());
        }
    }
    return named + details;
}

void drawLabel(const Canvas& canvas, const View& view) {
    const Tableau& tableau = canvas.tableau;
    const auto writes = [&](const Action& action) {
        return std::ranges::any_of(action.writes, [&](const Access& write) {
            return canvas.flow.values[write.value].memory == view.sheet->memory && tableau.isOfGroup(write.event);
        });
    };
    const Label& label = canvas.labelOf(view);
    const bool isWritten = view.sheet->firstWrite && std::ranges::any_of(tableau.actions(), writes);
    const QRectF line = label.rect.adjusted(0, 0, 1, 0);
    canvas.text(line, label.name, nameFont, isWritten ? Role::Written : Role::Text, Qt::AlignLeft);
    canvas.text(line.translated(0, 1), label.detail, smallFont, Role::MutedText, Qt::AlignRight);
    for (Region slice = view.window; view.window.size[Deep] > 1 && slice.first[Deep] < view.window.end(Deep);
         ++slice.first[Deep]) {
        const QRectF rect = view.rectOf(slice);
        const QString number = QString::number(view.sheet->plain(slice.first)[Deep]);
        canvas.text({rect.left() + 1, rect.top() - 14, rect.width() + 10, 13},
                    view.sheet->space == Space::Private ? "z = " + number : u'[' + number + u']', Font{11},
                    Role::MutedText, Qt::AlignLeft);
    }
}

struct Count {
    QString number;
    QString meaning;
};

std::vector<Count> countsOf(const Canvas& canvas) {
    const auto& all = canvas.board.counts;
    const Counts whole = all.empty() ? Counts() : all.back();
    const Counts now =
        canvas.tableau.endOnShow.value == 0 ? Counts() : all[StepIndex(canvas.tableau.endOnShow.value - 1)];
    std::vector<Count> counts{{countText(now.globalReads), "reads of global memory"}};
    if (whole.localReads > 0 || whole.constantReads == 0) {
        counts.push_back(
            {countText(now.localReads), "reads of " + spaceName(Space::Local, canvas.tableau.program) + " memory"});
    } else {
        counts.push_back({countText(now.constantReads), "reads of constant memory"});
    }
    const double uses = static_cast<double>(now.uses) / static_cast<double>(std::max<std::size_t>(now.globalReads, 1));
    counts.push_back({QString::number(uses, 'f', 1).remove(".0") + u'×', "use of each value loaded"});
    return counts;
}

} // namespace

Label makeLabel(const Canvas& canvas, const View& view) {
    const Object& object = canvas.tableau.program.objects[canvas.flow.memories[view.sheet->memory].object];
    Label label{QString::fromStdString(object.kind == Object::Kind::Result ? object.function + "()" : object.name)};
    const double room = view.panel->labelWidth;
    double width = std::min(canvas.widthOf(nameFont, label.name), room);
    for (const QString& detail : withBufferName(canvas, *view.sheet, label.name, detailsOf(canvas, view))) {
        if (const double whole = width + 6 + canvas.widthOf(smallFont, detail); whole <= room) {
            label.detail = detail;
            width = whole;
            break;
        }
    }
    label.rect = {view.panel->rect.left() + 1, view.panel->rect.top() - labelHeight + 1, width, 16};
    return label;
}

QRectF frameNameRect(const Canvas& canvas) {
    const double map = crewMapSize(canvas).width();
    QRectF rect(0, 0, canvas.widthOf(smallFont, frameName(canvas)) + (map > 0 ? map + 32 : 24), 18);
    rect.moveCenter({canvas.tableau.arrangement.frame.center().x(), canvas.tableau.arrangement.frame.top()});
    return rect;
}

void drawFrame(const Canvas& canvas) {
    const Step* barrier = canvas.barrier();
    const Stroke plain{{Role::Border, Role::Outline, 0.6}, 1};
    canvas.box(canvas.tableau.arrangement.frame, 10, Role::Inset,
               barrier == nullptr   ? plain
               : barrier->divergent ? dashed(Role::Problem, 2.5)
                                    : Stroke{Role::Written, 3});
    const QRectF name = frameNameRect(canvas);
    canvas.box(name, 9, Role::Card, plain);
    canvas.text(name.adjusted(12, 0, 0, 0), frameName(canvas), smallFont, Role::MutedText, Qt::AlignLeft);
    if (const QSizeF size = crewMapSize(canvas); !size.isEmpty()) {
        drawCrewMap(canvas, {{name.right() - 12 - size.width(), name.center().y() - size.height() / 2}, size});
    }
}

void drawLabels(const Canvas& canvas) {
    for (const View& view : canvas.tableau.views) {
        drawLabel(canvas, view);
    }
}

void drawCounts(const Canvas& canvas) {
    const Arrangement& arrangement = canvas.tableau.arrangement;
    const std::vector<Count> counts = countsOf(canvas);
    const QString title = "This work-group so far";
    const Font titleFont{13, Weight::DemiBold};
    if (!arrangement.hasStrips) {
        const Font font{arrangement.counts.width() < 210 ? 15 : 19, Weight::DemiBold};
        const double numbers = std::max({canvas.widthOf(font, counts[0].number), canvas.widthOf(font, counts[1].number),
                                         canvas.widthOf(font, counts[2].number), 2.2 * font.size});
        const double pitch = font.size + 10;
        QRectF line(arrangement.counts.left(), arrangement.counts.center().y() - 2 * pitch,
                    arrangement.counts.width() + 2, pitch);
        canvas.text(line, title, titleFont, Role::Text, Qt::AlignLeft);
        for (const Count& count : counts) {
            line.translate(0, pitch);
            const QRectF rest = line.adjusted(numbers + 7, 1, 0, 1);
            canvas.text({line.topLeft(), QSizeF(numbers, pitch)}, count.number, font, Role::Text, Qt::AlignRight);
            const bool fits = canvas.widthOf(smallFont, count.meaning) <= rest.width();
            canvas.text(rest, fits ? count.meaning : QString(count.meaning).remove(" memory").remove(" loaded"),
                        smallFont, Role::MutedText, Qt::AlignLeft);
        }
        return;
    }
    const Font font{15, Weight::DemiBold};
    // The strip may be wider than the panels above it.
    for (const bool isRoomy : {true, false}) {
        std::vector<std::tuple<QString, Font, Role>> parts;
        if (isRoomy) {
            parts.emplace_back(title + "     ", titleFont, Role::Text);
        }
        for (const Count& count : counts) {
            parts.emplace_back(count.number + u' ', font, Role::Text);
            parts.emplace_back((isRoomy ? count.meaning : QString(count.meaning).remove(" memory").remove(" loaded")) +
                                   "     ",
                               smallFont, Role::MutedText);
        }
        double width = 0;
        for (const auto& [words, face, role] : parts) {
            width += canvas.widthOf(face, words);
        }
        if (isRoomy && width > std::max(canvas.plot.width(), arrangement.counts.width())) {
            continue;
        }
        double x = std::max(arrangement.counts.center().x() - width / 2 + 8,
                            std::min(canvas.plot.left(), arrangement.counts.left()));
        for (const auto& [words, face, role] : parts) {
            const double advance = canvas.widthOf(face, words);
            const double middle = arrangement.counts.bottom() - 5 - 0.36 * face.size;
            canvas.text({x, middle - 10, advance + 1, 20}, words, face, role, Qt::AlignLeft);
            x += advance;
        }
        break;
    }
}

} // namespace lanescope::diagram::grid
