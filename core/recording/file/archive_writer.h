#pragma once

#include "core/recording/file/compression.h"
#include "core/recording/file/memory_budget.h"
#include "core/recording/file/shapes.h"

namespace lanescope {

class ArchiveWriter {
public:
    explicit ArchiveWriter(Compressor& stream) : m_stream(stream) {}

    template <class Type>
    void put(const Type& value) {
        using namespace shapes;
        if constexpr (std::is_arithmetic_v<Type> || std::is_enum_v<Type>) {
            m_stream.write(std::as_bytes(std::span(&value, 1)));
        } else if constexpr (Sequence<Type> || isA<Type, std::map>) {
            m_tables.charge(value.size(), sizeof(typename Type::value_type));
            put(std::uint64_t{value.size()});
            for (const auto& item : value) {
                put(item);
            }
        } else if constexpr (isA<Type, std::optional>) {
            put(value.has_value());
            if (value) {
                put(*value);
            }
        } else if constexpr (isA<Type, std::shared_ptr>) {
            put(*value);
        } else if constexpr (isA<Type, std::variant>) {
            put(static_cast<std::uint8_t>(value.index()));
            std::visit([this](const auto& choice) { this->put(choice); }, value);
        } else {
            forEachField(const_cast<Type&>(value), [this](const auto& field) { this->put(field); });
        }
    }

    /// A path means nothing on another computer, and must not lead the window to a file there.
    void put(const std::filesystem::path& /*path*/) {}

    /// An array's bytes are stored once, however many passes share them.
    void put(const Array& array) {
        const auto [entry, isNew] =
            m_numbers.try_emplace({array.bytes().data(), array.size(), array.type()}, m_numbers.size());
        put(entry->second);
        if (isNew) {
            m_arrays.charge(array.bytes().size() + sizeof(Array), 1);
            put(array.type());
            put(std::uint64_t{array.size()});
            m_stream.write(array.bytes());
        }
    }

private:
    Compressor& m_stream;
    MemoryBudget m_arrays{maxRecordedArrayBytes, "buffers"};
    MemoryBudget m_tables{maxRecordedTableBytes, "traces"};
    std::map<std::tuple<const std::byte*, std::size_t, ScalarType>, std::uint64_t> m_numbers;
};

} // namespace lanescope
