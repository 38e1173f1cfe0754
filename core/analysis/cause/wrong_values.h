#pragma once

#include "core/analysis/lineage.h"
#include "core/data/shape.h"

namespace lanescope {

/// The values that a verdict has found wrong, beside those that were expected. The recording must outlive it.
class WrongValues {
public:
    /// Gives nothing unless a value differs from the expected one.
    static std::optional<WrongValues> of(const Recording& recording);

    [[nodiscard]] const Recording& recording() const { return *m_recording; }
    [[nodiscard]] const Array& got() const { return m_got; }
    [[nodiscard]] const Array& wanted() const { return m_wanted; }
    [[nodiscard]] const ArrayShape& shape() const { return m_shape; }
    [[nodiscard]] std::size_t size() const { return m_got.size(); }
    [[nodiscard]] bool isWrong(std::size_t position) const { return m_verdict->isWrongAt(position); }
    [[nodiscard]] std::size_t firstWrong() const { return m_firstWrong; }

    [[nodiscard]] BufferCell cellAt(std::size_t position) const;
    [[nodiscard]] BufferCell firstWrongCell() const { return cellAt(m_firstWrong); }
    [[nodiscard]] std::optional<Footprint::Writer> writerAt(std::size_t position) const;
    /// The position of a cell that holds a right value.
    [[nodiscard]] std::optional<std::size_t> rightPositionOf(BufferCell cell) const;
    /// Of those that a kernel wrote, if enough are right for that to be no chance.
    [[nodiscard]] std::optional<BufferCell> nearestRightCell() const;
    [[nodiscard]] bool hasRightValues() const { return m_rightCount > 0 && m_rightCount * 16 >= size(); }
    [[nodiscard]] std::size_t wrongCount() const { return size() - m_rightCount; }
    [[nodiscard]] bool hasUnexpectedSpecialValue() const;
    /// "C[0][16] is 12 instead of 15"
    [[nodiscard]] std::string describeFirst() const;

private:
    const Recording* m_recording = nullptr;
    const Verdict* m_verdict = nullptr;
    BufferIndex m_buffer;
    std::size_t m_offset = 0;
    Array m_got;
    Array m_wanted;
    ArrayShape m_shape;
    std::size_t m_firstWrong = 0;
    std::size_t m_rightCount = 0;
};

/// Whether a cell ends with a value that the verdict has found wrong.
bool isWrongCell(const Recording& recording, BufferCell cell);

} // namespace lanescope
