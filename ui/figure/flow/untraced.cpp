#include "ui/figure/flow/draft.h"

#include <algorithm>
#include <set>

namespace lanescope::diagram {
namespace {

/// The buffer inspector has the rest.
constexpr std::size_t elementsShown = 256;

void addBufferRow(Figure& figure, const Buffer& buffer, BufferIndex index, const BufferState& state, bool source) {
    const auto size = static_cast<std::uint32_t>(sizeOf(buffer.type));
    const std::size_t shown = std::min(state.values.size(), elementsShown);
    const RowIndex row = figure.rows.endKey();
    const StorageIndex memory = figure.memories.add({.name = buffer.name,
                                                     .element = {.scalar = buffer.type, .bytes = size},
                                                     .buffer = index,
                                                     .length = static_cast<std::int64_t>(buffer.length),
                                                     .layout = Storage::Layout::Shared,
                                                     .stride = static_cast<std::int64_t>(shown),
                                                     .rows = {row}});
    figure.rows.add({.memory = memory, .source = source});
    for (std::size_t element = 0; element < shown; ++element) {
        figure.cells.add({.memory = memory,
                          .row = row,
                          .column = static_cast<int>(element),
                          .index = static_cast<std::int64_t>(element),
                          .firstByte = static_cast<std::uint32_t>(figure.bytes.size()),
                          .content = state.isWritten(element) ? Cell::Content::Value : Cell::Content::Unset,
                          .lastRead = row});
        std::ranges::copy(state.values.bytes().subspan(element * size, size), std::back_inserter(figure.bytes));
    }
    figure.columns = std::max(figure.columns, static_cast<int>(shown));
}

} // namespace

void outlineUntracedPass(Draft& draft) {
    std::set<BufferIndex> buffers;
    for (const PassArgument& argument : draft.launch.arguments) {
        if (const auto* buffer = std::get_if<BufferIndex>(&argument)) {
            buffers.insert(*buffer);
        } else if (const auto* image = std::get_if<ImageArgument>(&argument)) {
            buffers.insert(image->buffer);
        }
    }
    Figure& figure = draft.figure;
    const auto changed = [&](BufferIndex buffer) {
        return draft.record.before[buffer].values.bytes().data() != draft.record.after[buffer].values.bytes().data();
    };
    for (const BufferIndex buffer : buffers) {
        if (draft.plan.buffers[buffer].initial || !changed(buffer)) {
            addBufferRow(figure, draft.plan.buffers[buffer], buffer, draft.record.before[buffer], true);
        }
    }
    figure.firstFramedRow = figure.endFramedRow = figure.rows.endKey();
    for (const BufferIndex buffer : buffers) {
        if (changed(buffer)) {
            addBufferRow(figure, draft.plan.buffers[buffer], buffer, draft.record.after[buffer], false);
        }
    }
    figure.frameColumns = figure.columns;
}

} // namespace lanescope::diagram
