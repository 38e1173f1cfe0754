#pragma once

#include "core/recording/file/compression.h"
#include "core/recording/file/shapes.h"

namespace lanescope {

/// The most memory that a recording's buffers may take, and all the rest of it.
inline constexpr std::uint64_t maxRecordedArrayBytes = std::uint64_t{8} << 30;
inline constexpr std::uint64_t maxRecordedTableBytes = std::uint64_t{2} << 30;

/// Counts memory before it is taken. Saving counts the same way, so whatever is saved can be opened.
class MemoryBudget {
public:
    MemoryBudget(std::uint64_t limit, std::string_view what) : m_limit(limit), m_what(what) {}

    void charge(std::uint64_t count, std::uint64_t bytesEach) {
        if (count > (m_limit - m_used) / bytesEach) {
            throw FileFault("is over the limit of " + formatBytes(m_limit) + " of " + m_what);
        }
        m_used += count * bytesEach;
    }

private:
    std::uint64_t m_limit;
    std::string m_what;
    std::uint64_t m_used = 0;
};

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

/// Gives well-formed values or throws FileFault, whatever the bytes are.
class ArchiveReader {
public:
    explicit ArchiveReader(Decompressor& stream) : m_stream(stream) {}

    template <class Type>
    Type take() {
        Type value{};
        get(value);
        return value;
    }

private:
    static void require(bool condition) {
        if (!condition) {
            throw FileFault("is damaged: it holds a value that means nothing");
        }
    }

    template <class Type>
    void get(Type& value) {
        using namespace shapes;
        if constexpr (std::is_arithmetic_v<Type> || std::is_same_v<Type, std::byte>) {
            m_stream.read(std::as_writable_bytes(std::span(&value, 1)));
        } else if constexpr (std::is_enum_v<Type>) {
            const auto number = take<std::underlying_type_t<Type>>();
            require(number < enumeratorNames<Type>.size() && !enumeratorNames<Type>[number].empty());
            value = static_cast<Type>(number);
        } else if constexpr (Sequence<Type>) {
            // Grown item by item, so that a false length costs no memory.
            value.clear();
            for (auto count = takeLength<Type>(); count > 0; --count) {
                value.push_back(take<typename Type::value_type>());
            }
        } else if constexpr (isA<Type, std::map>) {
            for (auto count = takeLength<Type>(); count > 0; --count) {
                require(value.insert(take<std::pair<typename Type::key_type, typename Type::mapped_type>>()).second);
            }
        } else if constexpr (isA<Type, std::optional>) {
            value = take<bool>() ? Type(take<typename Type::value_type>()) : std::nullopt;
        } else if constexpr (isA<Type, std::shared_ptr>) {
            value =
                std::make_shared<typename Type::element_type>(take<std::remove_const_t<typename Type::element_type>>());
        } else if constexpr (isA<Type, std::variant>) {
            getChoice(value);
        } else {
            forEachField(value, [this](auto& field) { this->get(field); });
        }
    }

    template <class Container>
    std::uint64_t takeLength() {
        const auto length = take<std::uint64_t>();
        m_tables.charge(length, sizeof(typename Container::value_type));
        return length;
    }

    template <class... Choices>
    void getChoice(std::variant<Choices...>& value) {
        const auto chosen = take<std::uint8_t>();
        require(chosen < sizeof...(Choices));
        std::size_t index = 0;
        ((index++ == chosen ? void(value = take<Choices>()) : void()), ...);
    }

    void get(bool& value) {
        const auto byte = take<std::uint8_t>();
        require(byte <= 1);
        value = byte == 1;
    }

    void get(std::filesystem::path& /*path*/) {}

    void get(Array& array) {
        const auto number = take<std::uint64_t>();
        require(number <= m_known.size());
        if (number == m_known.size()) {
            const auto type = take<ScalarType>();
            const auto length = take<std::uint64_t>();
            m_arrays.charge(1, sizeof(Array));
            m_arrays.charge(length, sizeOf(type));
            m_known.push_back(Array::build(type, length, [&](std::span<std::byte> bytes) { m_stream.read(bytes); }));
        }
        array = m_known[number];
    }

    Decompressor& m_stream;
    MemoryBudget m_arrays{maxRecordedArrayBytes, "buffers"};
    MemoryBudget m_tables{maxRecordedTableBytes, "traces"};
    std::vector<Array> m_known;
};

} // namespace lanescope
