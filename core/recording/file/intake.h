#pragma once

#include "core/data/array.h"
#include "core/recording/file/memory_budget.h"

namespace lanescope {

/// Throws FileFault unless it holds.
void requireMeaningful(bool condition);

/// Takes a file's unpacked contents into memory, in any format, and believes no length that it is told.
class Intake {
public:
    /// Arrays beyond the first `promptArrayBytes` have their size but no contents until fillDeferredArrays(), so that
    /// a small file takes no memory for them until it has proved sound.
    Intake(Decompressor& stream, std::uint64_t promptArrayBytes)
        : m_stream(stream), m_promptArrayBytes(promptArrayBytes) {}

    /// What follows may repeat what came before, as one pass may repeat another.
    void beginPart();
    /// Counts the memory that a list is about to take.
    void charge(std::uint64_t count, std::uint64_t bytesEach);

    template <class Number>
    Number takeNumber() {
        Number number{};
        m_stream.read(std::as_writable_bytes(std::span(&number, 1)));
        return number;
    }

    /// A length and as many bytes. They are not charged for.
    std::string takeBytes();

    /// Arrays are numbered as they first appear. The contents of a new one come with the next takeContents().
    [[nodiscard]] bool isNewArray(std::uint64_t number) const { return number == m_known.size(); }
    void addArray(ScalarType type, std::uint64_t length);
    [[nodiscard]] const Array& array(std::uint64_t number) const;
    void takeContents();

    /// Reads them from the same file, opened a second time and now past its header.
    void fillDeferredArrays(FileReader& sameFile);

private:
    struct DeferredArray {
        std::uint64_t position = 0;
        std::span<std::byte> bytes;
    };

    void requireLikely(std::uint64_t unpackedBytes) const;

    Decompressor& m_stream;
    MemoryBudget m_arrays{maxRecordedArrayBytes, "buffers"};
    MemoryBudget m_tables{maxRecordedTableBytes, "traces"};
    std::vector<Array> m_known;
    std::vector<std::span<std::byte>> m_awaited;
    std::uint64_t m_promptArrayBytes;
    std::vector<DeferredArray> m_deferred;
    /// Where in the file the current part began, and the memory that its lists have taken.
    std::uint64_t m_partStart = 0;
    std::uint64_t m_partBytes = 0;
};

} // namespace lanescope
