#include "ui/web/data/buffers.h"

#include "ui/kit/controls/controls.h"
#include "ui/panels/buffers/buffer_picture.h"
#include "ui/web/data/prose.h"

#include <numeric>

namespace lanescope::web {
namespace {

constexpr std::size_t mostCellsListed = 256;
constexpr QSizeF pictureRoom(192, 128);

QJsonValue lookOf(const ShownBuffers& shown, std::size_t row, std::size_t index) {
    const BufferRow& buffer = shown.rows()[row];
    if (buffer.differsAt(index)) {
        return buffer.isWrong ? "wrong" : "changed";
    }
    if (!buffer.state.isWritten(index)) {
        return "unset";
    }
    return qRound(100 * shown.summaryOf(row).value().shareOf(buffer.state.values[index].toDouble()));
}

QJsonValue pictureNodeOf(const ShownBuffers& shown, std::size_t row) {
    const BufferRow& buffer = shown.rows()[row];
    const QSizeF cells(static_cast<double>(buffer.shape.columns()), static_cast<double>(buffer.shape.rows()));
    const QSizeF room = buffer.shape.slices() == 1 ? pictureRoom.boundedTo(cells) : pictureRoom;
    const QImage image =
        pictureOf(buffer, PictureLayout(buffer.shape, room), levelsOf(shown, row).value(), 1, Qt::gray);
    return imageNodeOf(image, {}, toQt(buffer.title()) + " as a picture");
}

/// A result and its reference show the same stretch.
std::size_t firstListed(const ShownBuffers& shown) {
    const BufferRow& result = shown.rows().front();
    return result.isWrong ? result.nextDifference(0).value_or(0) / mostCellsListed * mostCellsListed : 0;
}

QJsonObject rowJson(const ShownBuffers& shown, std::size_t row, Pool& pool, Inquiries& inquiries, bool hasRoom) {
    const BufferRow& buffer = shown.rows()[row];
    const std::size_t size = buffer.state.values.size();
    const bool isPicture = buffer.shape.isGrid() && size > mostCellsListed;
    const std::size_t first = std::min(firstListed(shown), size);
    const std::size_t end = !hasRoom || isPicture ? first : std::min(size, first + mostCellsListed);
    QJsonArray cells;
    std::vector<int> things;
    for (std::size_t index = first; index < end; ++index) {
        cells.append(QJsonArray{shown.textOf(buffer, index), lookOf(shown, row, index)});
        const std::optional<BufferCell> cell = buffer.cellAt(index);
        things.push_back(cell && buffer.state.isWritten(index) ? inquiries.thingOf(*cell) : -1);
    }
    std::adjacent_difference(things.begin(), things.end(), things.begin());

    QJsonArray more;
    if (!hasRoom) {
        more.append(QJsonArray{"p", "The page has no room for the values."});
    } else if (isPicture) {
        more.append(pictureNodeOf(shown, row));
    } else if (end - first < size) {
        more.append(QJsonArray{"p", QString("Only %1 values are in the page.").arg(end - first)});
    }
    return {{"title", toQt(buffer.title())},
            {"details", shown.detailsOf(row)},
            {"first", static_cast<double>(first)},
            {"columns", buffer.shape.isGrid() ? static_cast<int>(buffer.shape.columns() * buffer.shape.channels) : 0},
            {"cells", pool.add(cells)},
            {"things", pool.addSequence(things, 1)},
            {"more", pool.add(more)}};
}

} // namespace

QJsonArray buffersJson(std::vector<BufferRow> rows, Pool& pool, Inquiries& inquiries, std::size_t mostBytes) {
    ShownBuffers shown(std::numeric_limits<std::size_t>::max());
    shown.setRows(std::move(rows));
    QJsonArray list;
    for (std::size_t row = 0; row < shown.rows().size(); ++row) {
        list.append(pool.add(rowJson(shown, row, pool, inquiries, pool.packedSize() < mostBytes)));
    }
    return list;
}

} // namespace lanescope::web
