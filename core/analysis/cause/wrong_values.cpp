#include "core/analysis/cause/wrong_values.h"

#include "core/recording/shape/shapes.h"

#include <fmt/core.h>

#include <cmath>

namespace lanescope {

std::optional<WrongValues> WrongValues::of(const Recording& recording) {
    const std::optional<Verdict>& verdict = recording.verdict;
    if (!verdict || !verdict->isWrong() || !verdict->firstWrong || (!verdict->buffer && !recording.plan.result)) {
        return std::nullopt;
    }
    WrongValues compared;
    compared.m_recording = &recording;
    compared.m_verdict = &*verdict;
    compared.m_buffer = verdict->buffer ? *verdict->buffer : recording.plan.result->buffer;
    compared.m_offset = verdict->buffer ? 0 : recording.plan.result->first;
    const Array& all = verdict->buffer ? recording.finalBuffers[*verdict->buffer].values : recording.result;
    const std::size_t length = std::min(all.size(), verdict->expected.size());
    compared.m_got = all.slice(0, length);
    compared.m_wanted = verdict->expected.slice(0, length);
    compared.m_shape =
        (verdict->buffer ? shapeOf(recording, *verdict->buffer) : shapeOfResult(recording)).covering(length);
    compared.m_firstWrong = *verdict->firstWrong;
    if (compared.m_firstWrong >= length || all[compared.m_firstWrong] == verdict->expected[compared.m_firstWrong]) {
        return std::nullopt;
    }
    for (std::size_t position = 0; position < length; ++position) {
        compared.m_rightCount += verdict->isWrongAt(position) ? 0 : 1;
    }
    return compared;
}

BufferCell WrongValues::cellAt(std::size_t position) const {
    return {m_buffer, m_offset + position, m_recording->passes.endKey()};
}

std::optional<Footprint::Writer> WrongValues::writerAt(std::size_t position) const {
    const Footprints& footprints = m_recording->footprints;
    return footprints.empty() ? std::nullopt : footprints[m_buffer].writerOf(m_offset + position);
}

std::optional<std::size_t> WrongValues::rightPositionOf(BufferCell cell) const {
    const std::size_t position = cell.index - m_offset;
    return cell.buffer == m_buffer && position < size() && !isWrong(position) ? std::optional(position) : std::nullopt;
}

std::optional<BufferCell> WrongValues::nearestRightCell() const {
    for (std::size_t distance = 1; hasRightValues() && distance < size(); ++distance) {
        for (const std::size_t position : {m_firstWrong - distance, m_firstWrong + distance}) {
            if (position < size() && !isWrong(position) && writerAt(position)) {
                return cellAt(position);
            }
        }
    }
    return std::nullopt;
}

bool WrongValues::hasUnexpectedSpecialValue() const {
    for (std::size_t position = m_firstWrong; isFloating(m_got.type()) && position < size(); ++position) {
        if (isWrong(position) && !std::isfinite(m_got[position].toDouble())) {
            return true;
        }
    }
    return false;
}

std::string WrongValues::describeFirst() const {
    return fmt::format("{} is {} instead of {}", nameCell(*m_recording, m_buffer, m_offset + m_firstWrong),
                       m_got[m_firstWrong].toString(), m_wanted[m_firstWrong].toString());
}

bool isWrongCell(const Recording& recording, BufferCell cell) {
    const std::optional<Verdict>& verdict = recording.verdict;
    if (!verdict || !verdict->isWrong() || cell.before < recording.passes.endKey()) {
        return false;
    }
    const auto place = verdict->buffer ? ResultPlace{*verdict->buffer} : recording.plan.result;
    return place && place->buffer == cell.buffer && verdict->isWrongAt(cell.index - place->first);
}

} // namespace lanescope
